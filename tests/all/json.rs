//! The shapes that programs read.

use serde_json::json;

use crate::support::{GAME, json, last};

#[test]
fn a_move_has_its_events_its_robot_steps_and_the_game() {
    let mut answer = last("layout fill a { um.aa aaarm ma.aa }; start\nmove right");
    assert_eq!(
        answer["space"]
            .as_object_mut()
            .unwrap()
            .remove("board")
            .unwrap()[0],
        ".@.aaaaaaa"
    );
    let expected = json!({
        "ok": true, "command": "move d", "line": 2,
        "events": [
            {"type": "move", "ship": "user", "from": [1, 1], "to": [1, 2]},
            {"type": "mine-activated", "at": [1, 2]},
            {"type": "move", "ship": "robot", "from": [2, 4], "to": [2, 5]},
            {"type": "mine-taken", "at": [2, 5]},
        ],
        "robot_steps": [[[2, 4], [2, 5]]],
        "space": {"stage": "play", "round": 2, "mines": 1, "robots": 1, "outcome": null, "cause": null, "user": [1, 2], "legal": ["a", "d"], "boxed_in": false},
    });
    assert_eq!(answer, expected);
}

#[test]
fn maze_moves_have_their_slides_and_the_maze() {
    let expected = json!({
        "ok": true, "command": "maze moves u,r", "line": 1,
        "events": [
            {"type": "blocked", "player": 1, "move": "u", "at": [1, 1]},
            {"type": "slide", "player": 3, "move": "r", "from": [1, 2], "to": [1, 4], "reason": "goal"},
            {"type": "solved", "player": 3},
        ],
        "maze": {"players": {"1": [1, 1], "3": [1, 4]}, "turn": 1, "solved": true, "winner": 3},
    });
    assert_eq!(last("maze layout { 13-g }; maze moves u,r"), expected);
}

#[test]
fn there_is_one_object_for_each_simple_statement() {
    let answers = json(&format!(
        "{GAME}; move w,x,s; repeat 2 {{ let a = 1 }}; expect error {{ start }}; autoplay rounds 2; print \"a\""
    ));
    let summary: Vec<String> = answers[5..]
        .iter()
        .map(|answer| format!("{} {}", answer["command"].as_str().unwrap(), answer["ok"]))
        .collect();
    let expected = [
        "move w true",
        "move x false",
        "move s true",
        "let a = 1 true",
        "let a = 1 true",
        "expect error { start } true",
        "autoplay cautious rounds 2 true",
        "print \"a\" true",
    ];
    assert_eq!(summary, expected);
}

#[test]
fn undo_has_the_games_that_it_changed() {
    let answers = json("new; maze layout { 1g }; undo; redo; undo 2");
    let games: Vec<_> = answers[2..]
        .iter()
        .map(|answer| (answer.get("space").is_some(), answer.get("maze").is_some()))
        .collect();
    assert_eq!(games, [(false, true), (false, true), (true, true)]);
}

#[test]
fn searches_answer_in_any_stage_and_change_nothing() {
    let answers = json(
        "layout fill a { umr }; hint; start; solve; analyze; move d; hint; solve; maze layout { 1xg }; maze solve; maze hint",
    );
    assert_eq!(
        (&answers[1]["move"], &answers[1]["space"]["stage"]),
        (&json!("d"), &json!("setup"))
    );
    assert_eq!(
        (&answers[3]["moves"], &answers[3]["exact"]),
        (&json!(["d"]), &json!(true))
    );
    assert_eq!(
        (&answers[4]["value"], &answers[4]["options"]),
        (
            &json!("user"),
            &json!([{"move": "d", "value": "user", "in": 1}])
        )
    );
    assert_eq!(
        (&answers[6]["move"], &answers[7]["moves"]),
        (&json!(null), &json!([]))
    );
    assert_eq!(
        (
            &answers[9]["moves"],
            &answers[9]["exact"],
            &answers[10]["move"]
        ),
        (&json!(null), &json!(true), &json!(null))
    );
}

#[test]
fn a_refused_command_is_named_whole() {
    for command in [
        "maze moves l,x as 2",
        "maze move x as $n",
        "move x robots 1,1>2,2",
    ] {
        assert_eq!(crate::support::last(command)["command"], command);
    }
}
