//! What `grade` says about everyday bugs that are no misreading of the rules.

use serde_json::{Value, json};

use crate::javascript::submit;
use crate::support::Folder;

/// Replaces a part's function by `function`, in which `right` is the right one.
fn replace(folder: &Folder, part: u8, function: &str) {
    let file = format!("s/csce322homeWork02part0{part}.js");
    let wrapper = format!(
        "\nfor (const [name, right] of Object.entries(module.exports)) module.exports[name] =\n{function};"
    );
    folder.write(&file, folder.read(&file) + &wrapper);
}

fn class(counts: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&["cases", "c", "--counts", counts]).exits(0);
    submit(&folder, "s", str::to_owned);
    folder
}

fn mark(folder: &Folder) -> Value {
    folder
        .run(&["grade", "s", "--cases", "c", "--json"])
        .json()
        .remove(0)
}

#[test]
fn each_observation_is_made_of_its_own_bug_and_of_no_other() {
    let edited = |edit: &str| {
        format!(
            "(maze) => (moves) => right(maze)(moves).map((row, r, all) => row.map((cell, c) => {edit}))"
        )
    };
    let turned = |table: &str| {
        format!("(maze) => (moves) => right(maze)(moves.map((move) => ({table})[move] ?? move))")
    };
    let bugs = [
        ("player-twice", edited("cell == '-' ? '1' : cell")),
        ("player-vanished", edited("cell == '1' && all.flat().includes('g') ? '-' : cell")),
        ("goal-changed", edited("cell == 'g' ? '-' : cell")),
        ("wall-changed", edited("r + c ? cell : '-'")),
        ("wrong-size", edited("cell == '1' ? undefined : cell")),
        ("rows-the-same", edited("all[1][c]")),
        (
            "rows-and-columns-swapped",
            "(maze) => (moves) => (m = right(maze)(moves))[0].map((_, c) => m.map((row) => row[c]))".into(),
        ),
        ("rows-and-columns-swapped", turned("{u: 'l', l: 'u', d: 'r', r: 'd'}")),
        ("unchanged", "(maze) => () => maze".into()),
        ("last-move-ignored", "(maze) => (moves) => right(maze)(moves.slice(0, -1))".into()),
        ("directions-swapped", turned("{u: 'd', d: 'u'}")),
        ("returns-nothing", "(maze) => (moves) => { right(maze)(moves); }".into()),
        ("returns-nothing", "(maze) => {}".into()),
        ("not-curried", "(maze, moves) => right(maze)(moves)".into()),
        ("not-curried", "(maze, moves) => maze".into()),
    ];
    let folder = class("0,10,0,0");
    for (code, function) in bugs {
        submit(&folder, "s", str::to_owned);
        replace(&folder, 2, &function);
        let mark = mark(&folder);
        let codes: Value = mark["observations"]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| one["code"].clone())
            .collect();
        assert_eq!(
            codes,
            json!([code]),
            "{function}\n{}",
            mark["feedback"].as_str().unwrap()
        );
    }
}

#[test]
fn two_bugs_get_two_examples_with_the_line_and_what_was_printed() {
    let folder = class("3,0,0,3");
    replace(&folder, 1, "(maze) => () => maze");
    replace(
        &folder,
        4,
        "(maze) => () => { console.log('size', [2, 'a']); return maze[99][0]; }",
    );
    let mark = mark(&folder);
    let [first, second] = &mark["examples"].as_array().unwrap()[..] else {
        panic!("{mark}")
    };
    assert_eq!((&first["part"], &second["part"]), (&json!(1), &json!(4)));
    let feedback = mark["feedback"].as_str().unwrap();
    assert!(
        feedback.contains(" | (maze) => () => { console.log("),
        "{feedback}"
    );
    assert!(
        feedback.contains("It printed:\n    size [ 2, 'a' ]\n"),
        "{feedback}"
    );
}

#[test]
fn one_case_is_shown_with_its_first_wrong_move() {
    let folder = Folder::new()
        .with("c/part02test01.maze.emf", "xxxxxxx\nx1--xgx\nxxxxxxx\n")
        .with("c/part02test01.moves.emf", "r,l,r,u,l,r\n");
    submit(&folder, "s", str::to_owned);
    let show = |case: &str| folder.run(&["grade", "s", "--cases", "c", "--case", case]);
    show("part02test01")
        .exits(0)
        .prints("s passes part02test01.");
    replace(
        &folder,
        2,
        "(maze) => (moves) => right(maze)(moves.slice(0, 2))",
    );
    show("part02test01")
        .exits(1)
        .prints("first wrong after move 3 (r)")
        .prints("x1--xgx    x--1xgx    x1--xgx");
    show("part09").exits(2).complains("no case `part09`");
    folder
        .run(&["grade", "s", "--cases", "c"])
        .prints("In part02test01 the program is first wrong after move 3 of 6 (r).");
}

#[test]
fn no_move_is_blamed_because_a_brief_run_was_cut_short() {
    let folder = Folder::new()
        .with("c/part02test01.maze.emf", "xxxxxxx\nx1--xgx\nxxxxxxx\n")
        .with("c/part02test01.moves.emf", "r,l,r\n");
    submit(&folder, "s", str::to_owned);
    let slow_on_one_move = "(maze) => (moves) => { if (moves.length == 1) for (let step = 0; step < 1e6; step++); return right(maze)(moves.slice(0, 2)); }";
    replace(&folder, 2, slow_on_one_move);
    let shown = folder
        .run(&["grade", "s", "--cases", "c", "--case", "part02test01"])
        .exits(1)
        .stdout;
    assert!(!shown.contains("after move 1"), "{shown}");
}
