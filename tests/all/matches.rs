//! `gridplay match`, the condition `correct`, and what JSON says of fouls and slides.

use serde_json::{Value, json};

use crate::support::{Folder, last, project, run};

/// Appended to a robots program, makes it answer with the resulting board rather than with steps.
const AS_BOARD: &str = "const steps = exports.robots;
exports.robots = (board) => {
  const grid = board.map((row) => row.split(''));
  const isActive = (row, col) => /[*@]/.test(board[row - 1]?.[col - 1] ?? '');
  const blasts = (row, col) => [-1, 0, 1].some((r) => [-1, 0, 1].some((c) => (r || c) && isActive(row + r, col + c)));
  for (const [[fromRow, fromCol], [row, col]] of steps(board)) {
    grid[fromRow - 1][fromCol - 1] = '.';
    grid[row - 1][col - 1] = blasts(row, col) ? '.' : 'r';
  }
  return grid.map((row) => row.join(''));
};";

fn example() -> String {
    std::fs::read_to_string(project("scripts/class/robots.js")).unwrap()
}

fn played(robots: &str) -> Value {
    Folder::new()
        .with("r.js", robots)
        .run(&[
            "match", "--robots", "r.js", "--games", "20", "--alone", "--json",
        ])
        .json()
        .remove(0)
}

fn rules(report: &Value) -> Vec<&str> {
    report["fouls"]
        .as_array()
        .unwrap()
        .iter()
        .map(|foul| foul["rule"].as_str().unwrap())
        .collect()
}

#[test]
fn built_in_players_commit_no_foul_and_their_games_replay() {
    let folder = Folder::new();
    let report = folder
        .run(&["match", "--games", "5", "--record", "games", "--json"])
        .exits(0)
        .json()
        .remove(0);
    assert_eq!(
        report["outcomes"]
            .as_object()
            .unwrap()
            .values()
            .map(|count| count.as_u64().unwrap())
            .sum::<u64>(),
        5
    );
    folder.run(&["test", "games"]).exits(0).prints("5 passed");
    folder
        .run(&["match", "--games", "5", "--record", "games"])
        .exits(2)
        .complains("--force");
}

#[test]
fn each_foul_has_its_rule_and_a_small_script_that_fails_by_it() {
    let faults = [
        (
            "1",
            r#"around("m").length ? around("m") : around(".")"#,
            r#"around(".")"#,
        ),
        ("2", r#"around("."))"#, r#"around(".a"))"#),
        (
            "4",
            "if (!to) continue;",
            "if (!to || steps.length) continue;",
        ),
        (
            "capture",
            "if (gap(robot, ship) < 2) return [...steps, [robot, ship]];",
            "",
        ),
        ("step", "gap(cell, robot) < 2", "gap(cell, robot) < 3"),
    ];
    for (rule, old, new) in faults {
        let report = played(&example().replace(old, new));
        let foul = &report["fouls"][rules(&report)
            .iter()
            .position(|&found| found == rule)
            .expect(rule)];
        let script = foul["script"].as_str().unwrap();
        assert_eq!(
            last(script.trim_end_matches("expect correct\n"))["error"]["rule"],
            rule,
            "{script}"
        );
        assert!(
            script
                .lines()
                .skip(1)
                .take(10)
                .flat_map(str::chars)
                .filter(|glyph| !". ".contains(*glyph))
                .count()
                <= 5,
            "{script}"
        );
        assert_ne!(report["forfeits"], 0);
    }
}

#[test]
fn a_board_is_judged_as_its_steps_are_and_rule_5_forfeits_nothing() {
    let (steps, boards) = (played(&example()), played(&(example() + AS_BOARD)));
    assert_eq!((rules(&steps), &steps["forfeits"]), (vec!["5"], &json!(0)));
    assert_eq!(
        (rules(&boards), &boards["outcomes"]),
        (vec!["5"], &steps["outcomes"])
    );
    assert!(
        rules(&played(
            &(example() + &AS_BOARD.replace("blasts(row, col) ? '.' : ", ""))
        ))
        .contains(&"3")
    );
}

#[test]
fn the_steps_of_a_board_are_said_to_be_inferred() {
    let messages = |robots: &str| played(robots)["fouls"].to_string();
    assert!(!messages(&example()).contains("inferred"));
    assert!(messages(&(example() + AS_BOARD)).contains("the steps are inferred"));
    let report = played("exports.robots = (board) => board");
    assert!(
        rules(&report)
            .iter()
            .all(|rule| ["4", "capture"].contains(rule)),
        "{report}"
    );
    assert!(
        report["first_forfeit"]
            .as_str()
            .unwrap()
            .contains("the steps are inferred"),
        "{report}"
    );
}

#[test]
fn robots_that_step_onto_free_cells_are_not_blamed_for_a_jump_or_a_collision() {
    let every_other_steps_down = "exports.robots = (board) => {
      const grid = board.map((row) => [...row]);
      let count = 0;
      board.forEach((line, row) => [...line].forEach((glyph, col) => {
        if (glyph === 'r' && count++ % 2 && grid[row + 1]?.[col] === '.') [grid[row][col], grid[row + 1][col]] = '.r';
      }));
      return grid;
    };";
    let call = [
        "match", "--robots", "r.js", "--count", "10", "--games", "20", "--alone", "--json",
    ];
    let report = Folder::new()
        .with("r.js", every_other_steps_down)
        .run(&call)
        .exits(1)
        .json()
        .remove(0);
    assert!(
        rules(&report)
            .iter()
            .all(|rule| !["2", "step"].contains(rule)),
        "{report}"
    );
}

#[test]
fn a_crash_or_an_answer_that_is_none_forfeits() {
    for (body, words) in [
        ("null.x", "r.js:1: TypeError"),
        ("return 7", "7 is not a list of steps"),
    ] {
        let report = played(&format!("exports.robots = () => {{ {body} }}"));
        assert!(
            report["forfeits"].as_u64() > Some(15)
                && report["first_forfeit"].as_str().unwrap().contains(words),
            "{report}"
        );
    }
    Folder::new()
        .with("r.js", "")
        .run(&["match", "--robots", "r.js"])
        .exits(2)
        .complains("does not export a function robots");
    Folder::new()
        .run_programs(&["match", "--robots", "huntre"])
        .exits(2)
        .complains("hunter");
}

#[cfg(unix)]
#[test]
fn a_command_flies_the_ship() {
    let folder = Folder::new().with("up.sh", "while read line; do echo '\"w\"'; done");
    folder
        .run_programs(&["match", "--ship", "sh up.sh", "--games", "9"])
        .exits(1)
        .prints("move w")
        .prints("cautious");
    folder
        .run(&[
            "match",
            "--ship",
            "sleep 9",
            "--games",
            "2",
            "--timeout",
            "0.1",
        ])
        .exits(1)
        .prints("2 forfeits");
}

#[test]
fn correct_allows_steps_before_a_capture_if_they_keep_rule_5() {
    let game = "layout fill a { u.r aaaa r.m }; start; move d robots 3,1>3,2 1,3>1,2";
    run(&format!("{game}; expect correct; expect not proper")).exits(0);
    let careless =
        "layout fill a { u.r a a .r.* a m }; start; move d robots 4,2>4,3 1,3>1,2; expect correct";
    assert_eq!(last(careless)["error"]["rule"], "5");
}

#[test]
fn a_slide_says_why_it_stopped() {
    let mazes = [
        ("1-g-", "goal"),
        ("1-2g", "dead-end"),
        ("1--x x-xg", "junction"),
        ("1-x --x xxg", "ring"),
        ("1-x --x -xg", "junction"),
    ];
    for (maze, reason) in mazes {
        assert_eq!(
            last(&format!("maze layout {{ {maze} }}; maze r"))["events"][0]["reason"],
            reason,
            "{maze}"
        );
    }
}
