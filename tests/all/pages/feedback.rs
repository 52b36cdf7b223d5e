//! What the feedback tells a student about a fault.

use super::{mark, with_page};

const GAME: &str = "place u 2 2; place m 9 2; place r 9 9; start";

/// The feedback on one test, for the page `letters` with one edit.
fn feedback(file: &str, right: &str, wrong: &str, test: &str) -> String {
    let folder = with_page("letters").with("checks.grid", format!("test \"a\" {{ {test} }}"));
    folder.edit(file, right, wrong);
    mark(&folder, &["game.html", "--checks", "checks.grid"])["feedback"]
        .as_str()
        .unwrap()
        .into()
}

#[track_caller]
fn assert_has(feedback: &str, parts: &[&str]) {
    assert!(
        parts.iter().all(|part| feedback.contains(part)),
        "{feedback}"
    );
}

#[test]
#[ignore = "needs a browser"]
fn a_wrong_turn_is_told_in_the_exercises_words() {
    let said = feedback(
        "rules.js",
        "if (best.moved === waiting.length) return best;",
        "return best;",
        "layout fill . { . .m . . . . . .......u aaaaa .r.ra }; start; move d; expect cell 10 1 r",
    );
    assert_has(
        &said,
        &[
            "1. A robot stays although it could have moved",
            "1 of the robots where 2 can move",
            "costs 1 test",
        ],
    );
    assert!(!said.contains("rule 6"), "{said}");
}

#[test]
#[ignore = "needs a browser"]
fn a_robot_that_outlives_a_blast_is_named() {
    let said = feedback(
        "rules.js",
        "for (const other of around(to)) if",
        "for (const other of [to - 1, to + 1, to - 10, to + 10]) if",
        "layout fill . { . .um ...r . . . . .m.....r }; start; move d; expect cell 3 4 .",
    );
    assert_has(
        &said,
        &[
            "the computer wins",
            "the blast has to destroy each robot at 3,4",
        ],
    );
}

#[test]
#[ignore = "needs a browser"]
fn a_step_that_should_be_refused_shows_what_it_changed() {
    let test = "layout fill . { . .ua . . . . . .m.....r }; start; expect error { move d }; expect cell 8 8 r";
    let said = feedback(
        "rules.js",
        "if (this.things[to] === \"a\") return \"asteroid\";",
        "",
        test,
    );
    assert_has(
        &said,
        &[
            "no error message, and another board",
            "click \"Start game\"; type d",
        ],
    );
    let said = feedback(
        "game.html",
        "if (!error) game.moveRobots();",
        "game.moveRobots();",
        test,
    );
    assert_has(&said, &["A move that fails still changes the board", "8,8"]);
}

#[test]
#[ignore = "needs a browser"]
fn an_outcome_is_quoted_once() {
    let wrong = "game.stage = 'end'; OUTCOMES.draw = 'You win!'; alert('You win!');";
    let said = feedback(
        "game.html",
        "game.stage = \"end\";",
        wrong,
        &format!("{GAME}; end; expect outcome draw"),
    );
    assert_has(
        &said,
        &["by the rules it is a draw, but the page says that the user wins: \"You win!\"\n"],
    );
}

#[test]
#[ignore = "needs a browser"]
fn an_error_in_the_page_itself_names_the_file_as_it_is_called() {
    let said = feedback(
        "game.html",
        "game.stage = \"end\";",
        "oops();",
        &format!("{GAME}; end; expect stage end"),
    );
    assert_has(&said, &["oops is not defined (game.html:"]);
}

#[test]
#[ignore = "needs a browser"]
fn an_undecided_test_has_its_clicks_and_a_recording_with_its_last_move() {
    let folder = with_page("letters").with(
        "checks.grid",
        "place u 6 5; place m 1 1; place r 1 9; start; move d",
    );
    folder.edit("game.html", "? \"U\" :", "? (at === 55 ? \"?\" : \"U\") :");
    let mark = mark(&folder, &["game.html", "--checks", "checks.grid"]);
    assert_has(
        mark["feedback"].as_str().unwrap(),
        &["Undecided", "looks unlike", "click \"Start game\"; type d"],
    );
    folder
        .run(&[
            "test",
            "checks.grid",
            "--page",
            "game.html",
            "--feedback",
            "out",
        ])
        .exits(1);
    folder
        .run(&["replay", "out/page-test-01-script.replay.yaml"])
        .exits(0)
        .prints("You move to 6,6.");
}
