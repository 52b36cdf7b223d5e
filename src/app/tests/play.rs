//! The buttons of free play, and links.

use serde_json::{Value, json};

use super::{Stored, Tab};

fn after(commands: &str) -> Tab {
    let mut tab = Tab::new(&mut Stored::new());
    tab.type_in(commands, &mut Stored::new());
    tab
}

/// Follows the link that `tab` makes, in another browser. Returns that tab, and the response that
/// opened it.
fn follow(tab: &mut Tab, what: &str, stored: &mut Stored) -> (Tab, Value) {
    let pack: Value = serde_json::from_str(
        tab.ask(json!({ "share": what }), stored)["text"]
            .as_str()
            .unwrap(),
    )
    .unwrap();
    let mut visitor = Tab::new(&mut Stored::new());
    let response = visitor.ask(json!({ "unpack": pack }), &mut Stored::new());
    (visitor, response)
}

fn commands_in(response: &Value) -> Vec<String> {
    let steps: Value = serde_json::from_str(response["steps"].as_str().unwrap()).unwrap();
    steps["steps"].as_array().unwrap()[1..]
        .iter()
        .map(|step| step["command"].as_str().unwrap().into())
        .collect()
}

#[test]
fn a_position_link_shows_what_the_sender_saw() {
    let stored = &mut Stored::new();
    let positions = [
        "layout fill a { u..mm.r }; start; move d,d,d",
        "seed 5; strategy random; new random; start; autoplay rounds 2",
        "place u 1 1; place m 3 3; place r 9 9; start; move d; end",
        "place u 1 1; place r 5 5; remove 5 5",
        "new random; maze layout { 1--x xx-x 2--g }; maze r",
    ];
    for commands in positions {
        let mut sender = after(commands);
        let (mut visitor, _) = follow(&mut sender, "position", stored);
        assert_eq!(visitor.status(), sender.status(), "{commands}");
        assert_eq!(
            visitor.screen["scenes"].as_array().unwrap().len(),
            1,
            "{commands}"
        );
        for tab in [&mut sender, &mut visitor] {
            tab.type_in("autoplay rounds 3", stored);
        }
        assert_eq!(
            (visitor.status(), visitor.screen["title"].clone()),
            (sender.status(), sender.screen["title"].clone()),
            "{commands}"
        );
    }
    let (mut visitor, _) = follow(&mut after(positions[1]), "position", stored);
    assert!(visitor.recording.contains("seed 5") && visitor.recording.contains("strategy random"));
    visitor.press("undo", stored);
    assert!(visitor.status().starts_with("Round 2"));
}

#[test]
fn a_game_link_holds_the_game_in_view_alone() {
    let stored = &mut Stored::new();
    let mut tab = after(
        "new random; start; note \"private\"; layout fill a { u..mm.r }; maze new 5 5; start; move d,a; undo",
    );
    assert_eq!(
        commands_in(&follow(&mut tab, "game", stored).1),
        ["layout", "start", "move d robots 1,7>1,6"]
    );

    tab.open(
        &[(
            "l.grid",
            "maze layout { 1-x-g x---x }; task \"t\" goal maze solved solution { maze r }",
        )],
        stored,
    );
    tab.type_in("maze u", stored);
    assert_eq!(
        commands_in(&follow(&mut tab, "game", stored).1),
        ["maze layout", "maze move u"]
    );
    tab.press("solution", stored);
    assert_eq!(
        commands_in(&follow(&mut tab, "game", stored).1),
        ["maze layout", "maze move r"]
    );
}

#[test]
fn undo_and_redo_name_their_move_and_keep_to_the_game_in_view() {
    let stored = &mut Stored::new();
    let mut tab = after(
        "layout fill a { u..mm.r }; start; move d; maze layout { 1--x xx-x 2--g }; maze r; spaceship",
    );
    tab.press("undo", stored);
    assert_eq!(
        (tab.log.as_str(), &tab.screen["title"]),
        ("Undid `move d`.\n", &json!("Spaceship"))
    );
    tab.press("maze", stored);
    tab.press("redo", stored);
    assert_eq!(tab.log, "There is nothing to redo in this game.\n");
    tab.press("undo", stored);
    assert_eq!(tab.log, "Undid `maze move r`.\n");
    tab.press("undo", stored);
    assert_eq!(
        (tab.log.as_str(), &tab.screen["title"]),
        ("There is nothing to undo in this game.\n", &json!("Maze"))
    );
    tab.press("redo", stored);
    assert_eq!(tab.log, "Redid `maze move r`.\n");
    tab.type_in("expect round 1", stored);
    assert_eq!(tab.log, "");
}

#[test]
fn undo_in_one_game_keeps_redo_in_the_other() {
    let stored = &mut Stored::new();
    let ship = "layout fill a { u....mm.r }; start; move d; move d";
    let maze = "maze layout { 1--x xx-x 2--g }; maze r; maze r";
    for commands in [format!("{ship}; {maze}"), format!("{maze}; {ship}")] {
        for redone in [
            ["spaceship", "maze", "maze", "spaceship"],
            ["maze", "spaceship", "spaceship", "maze"],
        ] {
            let mut tab = after(&commands);
            let both_games = |tab: &Tab| {
                let session = tab.app.controller.free_play.session();
                (*session.game(), session.maze().cloned())
            };
            let before = both_games(&tab);
            let undos =
                ["spaceship", "maze", "spaceship", "maze"].map(|game| (game, "undo", "Undid"));
            for (game, button, answer) in undos
                .into_iter()
                .chain(redone.map(|game| (game, "redo", "Redid")))
            {
                tab.press(game, stored);
                tab.press(button, stored);
                assert!(
                    tab.log.starts_with(answer),
                    "{commands}: {button} in {game}: {}",
                    tab.log
                );
                tab = tab.reloaded(stored);
                assert_eq!(tab.screen["title"].as_str().unwrap().to_lowercase(), game);
            }
            assert_eq!(both_games(&tab), before);
        }
    }
}

#[test]
fn a_hint_on_a_touch_screen_names_no_letter() {
    let mut tab = after("layout fill a { u..mm.r }; start");
    let envelope =
        json!({"request": {"input": {"press": "hint"}}, "stored": [], "drawn": 7, "isTouch": true});
    let response = tab.app.answer(&envelope.to_string());
    assert!(response.contains("Go right: "), "{response}");
}

#[test]
fn a_loss_is_explained_against_the_robots_that_were_played() {
    let stored = &mut Stored::new();
    let mut tab = after("seed 8; new random; start");
    for letter in ["w", "a", "s", "d"] {
        tab.type_in(&format!("restart; start; move {letter}"), stored);
        if tab.status().contains("The computer wins") {
            break;
        }
    }
    assert!(tab.status().starts_with("Round 1"), "{}", tab.status());
    tab.press("review", stored);
    let words = "turned a win into a loss against the hunter robots. Better was ";
    assert!(
        tab.log.contains(words) && tab.log.contains(": a win in 9 moves."),
        "{}",
        tab.log
    );
    tab.press("hint", stored);
    assert!(
        tab.log
            .contains("begins a win against the hunter robots, in 9 moves"),
        "{}",
        tab.log
    );
}

#[test]
fn words_name_buttons_and_not_commands() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    assert!(
        tab.screen["buttons"]
            .as_array()
            .unwrap()
            .iter()
            .all(|button| button["isPrimary"] == (button["id"] == "play-now"))
    );
    tab.press("start", stored);
    assert!(
        tab.log.contains("Random board") && !tab.log.contains("ROW"),
        "{}",
        tab.log
    );
    for topic in ["help", "help session"] {
        tab.type_in(topic, stored);
        let words: Vec<&str> = tab.log.split(['\n', ',']).map(str::trim).collect();
        assert!(
            words.contains(&"tutorial") && !words.contains(&"quit") && !words.contains(&"play"),
            "{}",
            tab.log
        );
    }
    tab.type_in("maze layout { 1--g }", stored);
    tab.press("hint", stored);
    assert_eq!(tab.log, "Go right: a shortest solution takes 1 move.\n");
}

#[test]
fn a_reload_keeps_the_size_of_a_new_maze() {
    let stored = &mut Stored::new();
    let mut tab = after("maze new 5 5");
    tab.press("maze-size", stored);
    assert!(
        tab.reloaded(stored).screen["buttons"]
            .to_string()
            .contains("Maze size: 31 x 47")
    );
}

#[test]
fn going_to_the_losing_move_leaves_the_maze_as_it_is() {
    let mut tab =
        after("seed 2; new random; start; move w; maze layout { 1-g }; maze r; spaceship");
    tab.press("review", &mut Stored::new());
    assert!(tab.status().starts_with("Round 1"), "{}", tab.status());
    assert!(
        tab.app
            .controller
            .free_play
            .session()
            .maze()
            .unwrap()
            .is_solved()
    );
}

#[test]
fn taking_over_at_the_first_step_keeps_the_board_in_view() {
    let stored = &mut Stored::new();
    let (mut visitor, response) = follow(
        &mut after("seed 5; maze layout { 1-g }; maze r"),
        "game",
        stored,
    );
    let steps: Value = serde_json::from_str(response["steps"].as_str().unwrap()).unwrap();
    visitor.ask(
        json!({"take-over": [steps["steps"][1]["played"], 0]}),
        stored,
    );
    assert!(
        visitor.status().starts_with("Player 1 to move"),
        "{}",
        visitor.status()
    );
}

#[test]
fn play_now_deals_a_board_that_master_loses() {
    let (mut tab, stored) = (after("strategy master"), &mut Stored::new());
    tab.press("play-now", stored);
    tab.type_in("solve", stored);
    assert!(tab.log.contains("shortest win"), "{}", tab.log);
}
