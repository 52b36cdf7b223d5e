//! A replay says why.

use crate::support::{Folder, GAME, run};

#[test]
fn a_slide_says_its_corners_its_stop_and_who_was_in_the_way() {
    for (maze, words) in [
        (
            "1-x x-x --- xxg",
            "It turns 1 corner, and stops at a junction.",
        ),
        (
            "1-x x-- xxx xxg",
            "It turns 2 corners, and stops at a dead end.",
        ),
        ("1-g", "It stops at the goal."),
        ("1--2g", "It stops at a dead end. Player 2 is in the way."),
        (
            "1--g x2xx",
            "It stops at the goal. Player 2 closes a way at 1,2, so that is no junction.",
        ),
        (
            "12g",
            "cannot go right, and stays at 1,1. Player 2 is in the way.",
        ),
        (
            "1-x --x xxg",
            "back to 1,1. It turns 3 corners, and stops where it began.",
        ),
    ] {
        run(&format!("maze layout {{ {maze} }}; maze r"))
            .exits(0)
            .prints(&format!("{words}\n"));
    }
    run("maze layout { 1-x x-x --- xxg }; maze r").prints(" 1 → ↓ x\n 2 x ↓ x\n 3 - 1 -");
}

#[test]
fn undo_and_redo_name_what_they_rewind() {
    run(&format!(
        "{GAME}; note oops\nundo; redo; move w; undo 2; redo 2"
    ))
    .prints("Undid `start`.")
    .prints("Redid `start`.")
    .prints("Undid 2 commands, back to before `start`.")
    .prints("Redid 2 commands, up to `move w`.");
}

#[test]
fn a_turn_is_shown_with_its_steps_and_numbered_where_their_order_matters() {
    let folder = Folder::new();
    let start = "layout fill a { rr.. aaaa u..m }; start";
    folder.record(&format!(
        "{start}; d robots 1,1>1,2 1,2>1,3; d robots 1,2>1,3 1,1>1,2; d robots 1,3>1,4 1,2>1,1"
    ));
    folder
        .run(&["replay", "game.replay.yaml"])
        .prints("> move d robots 1,1>1,2 1,2>1,3\nRefused");
    folder
        .run(&["export", "game.replay.yaml", "-o", "a.html"])
        .exits(0);
    let page = folder.read("a.html");
    let data = page
        .split_once("application/json\">")
        .unwrap()
        .1
        .split_once("</script>")
        .unwrap()
        .0;
    let data: serde_json::Value = serde_json::from_str(data).unwrap();
    let step = |number: usize| {
        (
            &data["steps"][number]["command"],
            data["steps"][number]["picture"]["numbered"] == true,
        )
    };
    assert_eq!(step(3), (&"move d robots 1,1>1,2 1,2>1,3".into(), true));
    assert_eq!([step(4).1, step(5).1], [true, false]);
}

#[test]
fn test_warns_of_a_prediction_that_the_robots_decide() {
    let lesson = "layout fill a { .r.a aaaa u..m }; start; task \"Where?\" predict cells(\"r\") solution { move d }";
    let folder = crate::support::Folder::new().with("a.grid", lesson);
    folder
        .run(&["test"])
        .exits(0)
        .complains("the rules also allow the answer");
}
