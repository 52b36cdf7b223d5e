//! `gridplay puzzles`.

use crate::support::Folder;

/// The solutions of the first puzzles of seed 1, each as a line to type.
fn solutions(game: &str, count: usize) -> Vec<String> {
    let shown = Folder::new()
        .pipe(
            &["puzzles", game, "--seed", "1"],
            "solution\n".repeat(count),
        )
        .exits(0)
        .stdout;
    shown
        .lines()
        .filter_map(|line| line.strip_prefix("A solution: "))
        .map(|line| format!("{line}\n"))
        .collect()
}

#[test]
fn the_level_rises_and_falls_and_is_saved_with_the_streak() {
    for game in ["spaceship", "maze"] {
        let (folder, solutions) = (Folder::new(), solutions(game, 4));
        let output = folder
            .pipe(
                &["puzzles", game, "--seed", "1"],
                solutions[..3].concat() + "skip\n",
            )
            .exits(0);
        output
            .prints("Puzzle 4. Level 4, streak 3.")
            .prints("Puzzle 5. Level 3, streak 0.");
        folder
            .pipe(
                &["puzzles", game, "--seed", "1"],
                format!("hint\n{}{}", solutions[0], solutions[1]),
            )
            .prints("Puzzle 2. Level 3, streak 0.");
        folder
            .pipe(&["puzzles", game], "")
            .exits(0)
            .prints("Puzzle 1. Level 4, streak 1.");
    }
}

#[test]
fn a_move_that_throws_the_win_away_is_told_at_once_and_refuted() {
    let solution = &solutions("spaceship", 3)[2];
    let tried = |typed: &str| {
        Folder::new()
            .pipe(&["puzzles", "--seed", "1"], format!("skip\nskip\n{typed}"))
            .exits(0)
    };
    let first = solution.split(';').next().unwrap();
    assert!(
        !tried(first)
            .prints("Win in 3: 3 left")
            .prints("Win in 3: 2 left")
            .stdout
            .contains("away")
    );
    let others = ["w", "a", "s", "d"]
        .into_iter()
        .filter(|way| !first.ends_with(way));
    let missed: Vec<_> = others
        .map(|way| tried(&format!("{way}\nwhy\nretry\n{solution}")))
        .filter(|output| output.stderr.is_empty())
        .collect();
    assert!(!missed.is_empty());
    for output in missed {
        let output = output
            .prints("`why` shows the refutation")
            .prints("Well done");
        assert!(
            output.stdout.contains("ship is destroyed")
                || output
                    .prints("throws the win away")
                    .stdout
                    .contains("Your best try")
        );
    }
}

#[test]
fn a_maze_has_a_par() {
    let output = Folder::new()
        .pipe(&["puzzles", "maze", "--seed", "1"], "u,l,d,r\nwhy\n")
        .exits(0);
    output
        .prints("Par 3: 3 left")
        .prints("throws par away")
        .prints("the shortest way is");
}

#[test]
fn a_solve_that_does_not_raise_the_level_says_why() {
    let solution = &solutions("maze", 1)[0];
    let tried = |typed: &str| {
        Folder::new()
            .pipe(
                &["puzzles", "maze", "--seed", "1"],
                format!("{typed}\n{solution}"),
            )
            .exits(0)
    };
    tried("hint").prints("since you had help");
    tried("u,l,d,r")
        .prints("You are now at level 1, with a streak of 0.")
        .prints("since it was not your first try");
}
