//! `--solution` and `--robots`.

use crate::support::{Folder, project};

/// Its border is open, its players have a gap, and they move in turn and out of it.
const MAZE: &str = "maze layout { 1---x x-x-- 3---x xxx-g }\nmaze r\nmaze r\nmaze move l as 3\nundo\nmaze moves r,u,l\n";
/// The robot at 1,2 has to move first, or else it has no free cell.
const ORDER: &str = "layout fill a { .r.r aaaa u..m }; start\nmove d\n";
const LAZY_ROBOTS: &str = "exports.robots = () => [[[1, 2], [1, 3]]];";

fn with_solution(edit: impl Fn(String) -> String) -> Folder {
    let folder = Folder::new().with("a.grid", MAZE);
    for file in project("scripts/class/right")
        .read_dir()
        .unwrap()
        .map(Result::unwrap)
    {
        let text = std::fs::read_to_string(file.path()).unwrap();
        folder.write(&format!("work/{}", file.file_name().display()), edit(text));
    }
    folder.record(MAZE);
    folder
}

#[test]
fn a_right_solution_passes_whatever_the_exercise_would_not_set() {
    let folder = with_solution(|text| text);
    folder
        .run(&["test", "--solution", "work", "--strict"])
        .exits(0)
        .prints("2 passed");
}

#[test]
fn a_wrong_solution_fails_at_the_step_that_shows_it() {
    let folder = with_solution(|text| text.replace("(index % players) + 1", "1"));
    for (file, place) in [
        ("a.grid", "a.grid:3:1"),
        ("game.replay.yaml", "game.replay.yaml:"),
    ] {
        folder
            .run(&["test", file, "--solution", "work"])
            .exits(1)
            .prints("step 3, `maze move r`: the solution gives another maze")
            .prints(place)
            .prints("expected")
            .prints("part 4");
    }
}

#[test]
fn a_test_that_asks_the_program_nothing_says_so() {
    let folder = with_solution(|text| text).with("b.grid", ORDER);
    folder
        .run(&["test", "b.grid", "--solution", "work"])
        .exits(0)
        .complains("no move in a maze");
}

#[cfg(unix)]
#[test]
fn a_command_is_run_as_grade_runs_it() {
    let folder = with_solution(|text| text);
    folder
        .run_programs(&[
            "test",
            "a.grid",
            "--solution",
            "work",
            "--run",
            "cat {maze}",
        ])
        .exits(1)
        .prints("step 2");
}

#[test]
fn robots_are_judged_by_the_rules_and_not_by_the_recorded_turn() {
    let folder = Folder::new().with("lazy.js", LAZY_ROBOTS);
    folder.record(ORDER);
    folder
        .run(&["test", "--robots", "lazy.js"])
        .exits(1)
        .prints("step 3, `move d`")
        .prints("rule 6");
    folder.record("new random robots 3; start; autoplay rounds 5");
    let right = project("scripts/bots/robots.grid");
    for robots in ["random", right.to_str().unwrap()] {
        folder
            .run(&["test", "game.replay.yaml", "--strict", "--robots", robots])
            .exits(0);
    }
}

#[test]
fn a_foul_is_named_as_it_happens_and_the_game_goes_on() {
    let folder = Folder::new().with("lazy.js", LAZY_ROBOTS);
    let script = format!("{ORDER}expect cell 1 3 r; expect cell 1 4 r; move d; expect round 3");
    folder
        .run(&[
            "run",
            "-e",
            &script,
            "--robots",
            "lazy.js",
            "--record",
            "a.replay.yaml",
        ])
        .exits(0)
        .complains("A foul by the robots: rule 6")
        .complains("The strategy played in their place");
    assert_eq!(
        folder
            .read("a.replay.yaml")
            .matches("A foul by the robots")
            .count(),
        2
    );
}

#[test]
fn a_match_keeps_each_foul_as_a_note() {
    let folder = Folder::new();
    let robots = project("scripts/class/robots.js");
    folder
        .run(&[
            "match",
            "--robots",
            robots.to_str().unwrap(),
            "--games",
            "20",
            "--alone",
            "--record",
            "games",
        ])
        .exits(1);
    let after_moves = folder.shell("cat games/* | grep ^command | grep -B1 'A foul by the robots: rule [56]' | grep -c ': move'");
    assert!(after_moves.exits(0).stdout.trim().parse::<usize>().unwrap() > 0);
    folder.run(&["test", "games"]).exits(0);
}
