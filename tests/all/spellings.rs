//! Input as people type or paste it: spaced pictures, typographic signs and common mistakes.

use crate::support::{Folder, GAME, json, last, run};

#[test]
fn a_spaced_picture_has_a_row_on_each_line() {
    for rows in [
        "x x x x x\nx 1 - g x\nx x x x x",
        "\n x, x, x, x, x # top\r\n x, 1, –, g, x\n\n X, x, x, x, x,\n",
    ] {
        run(&format!("maze layout {{ {rows} }}; expect maze board {{ xxxxx x1-gx xxxxx }}; expect maze board {{ {rows} }}")).exits(0);
    }
    run("layout fill a {\n u . r\n . ∗ .\n}")
        .exits(1)
        .complains("blast zone");
    run("layout fill a {\n u . r\n . m .\n}; expect board fill a { u.r .m. }").exits(0);
    run(&format!(
        "layout {{\n{}}}; expect mines 10",
        "m . . . . . . . . .\n".repeat(10)
    ))
    .exits(0);
}

#[test]
fn any_other_picture_keeps_its_reading() {
    for rows in ["1 - g x", "1\n-\ng\nx", "1 - g\nx", "1; -\ng; x"] {
        run(&format!(
            "maze layout {{ {rows} }}; expect maze board {{ 1 - g x }}; expect maze player 1 1 1"
        ))
        .exits(0);
    }
}

#[test]
fn an_update_keeps_a_picture_spaced() {
    let folder = Folder::new().with(
        "a.grid",
        "maze layout { 1- xg }; expect maze board {\n  - 1\n  x g\n}",
    );
    folder.run(&["test", "--update"]).exits(0);
    assert!(folder.read("a.grid").ends_with("{\n  1 -\n  x g\n}"));
}

#[test]
fn typographic_dashes_and_stars_are_the_plain_ones() {
    let folder = Folder::new()
        .with(
            "both",
            "@maze /∗ << xxxxx | x1−gx >> ∗/\n@directions /∗ // l ∗ r −−> ∗/",
        )
        .with("maze", "—1—\n–x–\n−−g")
        .with("wrong", "—1—\n–q–")
        .with("moves", "r");
    assert_eq!(
        folder.run(&["emf", "both"]).exits(0).stdout,
        "xxxxx\nx--1x\n"
    );
    assert_eq!(
        folder.run(&["emf", "maze", "moves"]).exits(0).stdout,
        "---\n-x-\n--1\n"
    );
    folder
        .run(&["emf", "wrong", "moves"])
        .exits(2)
        .complains("wrong:2:2");
    run("let n = 7 − 2 ∗ –3; expect $n = 13 and not boxed–in; expect error off—grid { place u −1 1 }")
        .exits(0);
    assert_eq!(last("note a − b")["text"], "a − b");
}

#[test]
fn text_may_stand_in_curly_quotes() {
    run("note “Check”; expect round 99").exits(1);
    let texts = json(
        "note “a; “b” #c”  # d\nnote “Check” is what you say\nlet n = 2; print “$n $ \"”\nnote “open",
    );
    let texts: Vec<_> = texts
        .iter()
        .filter_map(|answer| answer["text"].as_str())
        .collect();
    assert_eq!(
        texts,
        ["a; “b” #c", "“Check” is what you say", "2 $ \"", "“open"]
    );
    run("task “Go” goal round 0 hint “so” solution { save “a b” }; source \"a b\"").exits(0);
}

#[test]
fn common_slips_get_the_command_that_was_meant() {
    for (typed, meant) in [
        ("ssd", "`s,s,d`"),
        ("s s s", "`s,s,s`"),
        ("move ssd", "`move s,s,d`"),
        ("move up left", "`move up,left`"),
        ("maze l r", "`maze moves l,r`"),
        ("move w robots 0,1>0,0", "count from 1"),
    ] {
        run(&format!("{GAME}; {typed}")).complains(meant);
    }
}

#[test]
fn emf_warns_of_another_part_and_of_a_maze_without_a_goal() {
    let folder = Folder::new()
        .with("Part03test01.maze.emf", "1--g\n2xxx")
        .with("l", "r")
        .with("m", "1--");
    folder
        .run(&["emf", "Part03test01.maze.emf", "l", "--part", "4"])
        .exits(0)
        .complains("says part 3");
    assert_eq!(
        folder
            .run(&["emf", "Part03test01.maze.emf", "l", "--part", "3"])
            .exits(0)
            .stderr,
        ""
    );
    folder.run(&["emf", "m", "l"]).exits(0).complains("no goal");
    folder
        .run(&["run", "-e", "maze load m; maze moves from l"])
        .exits(0)
        .complains("no goal");
}
