//! What can be typed into Command, and cannot stand in a script.

use serde_json::json;

use super::{Stored, Tab};

const MAZE: &str = "maze layout { xxxxxxx x1---gx x-xxx-x x--2--x xxxxxxx }";

/// A tab into which each of the lines has been typed.
fn after(lines: &[&str]) -> Tab {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    for line in lines {
        tab.type_in(line, stored);
    }
    tab
}

fn steps_after(lines: &[&str]) -> Vec<String> {
    let tab = after(lines);
    tab.app
        .controller
        .free_play
        .journal()
        .entries()
        .iter()
        .map(|entry| entry.action.to_string())
        .collect()
}

#[test]
fn a_value_is_printed_as_a_script_writes_it() {
    let setup = "let x = 4; place u 2 3; def quiet() { ship() }; def none() { return [] }";
    for (typed, printed) in [
        ("1 + 2", "3\n"),
        ("-$x * 2", "-8\n"),
        ("ship()", "[2, 3]\n"),
        ("ship()[1] + 1", "3\n"),
        ("cells(\"r\")", "[]\n"),
        ("outcome()", "\"none\"\n"),
        ("f\"x is $x\"", "\"x is 4\"\n"),
        ("for i in 1..2 { $i * $x }", "4\n8\n"),
        ("$x == 4; $x > 4; 4 in [$x] and 1 < 2", "1\n0\n1\n"),
        ("quiet()", ""),
        ("none()", "[]\n"),
    ] {
        assert_eq!(after(&[setup, typed]).log, printed, "{typed}");
    }
}

#[test]
fn a_slip_gets_the_command_that_was_meant() {
    for (typed, help) in [
        ("load t.grid", "`source t.grid`"),
        ("run \"my t.GRID\"", "`source \"my t.GRID\"`"),
        ("load t.emf", "`maze load`"),
        ("x = 3", "`let x = VALUE`"),
        ("$x = 3", "`let NAME = VALUE`"),
        ("ship", "`ship()`"),
        ("round", "`$round`"),
        ("total", "`$total`"),
        ("histroy", "`history`"),
        ("def f() { vars }", "cannot stand in a script"),
    ] {
        let log = after(&[typed]).log.replace('\n', " ");
        assert!(log.contains(help), "{typed}: {log}");
    }
}

#[test]
fn short_words_mean_the_game_in_view_and_are_recorded_in_full() {
    for (typed, step) in [
        ("d", "maze move d"),
        ("Down", "maze move d"),
        ("l,u", "maze moves l,u"),
        ("l u", "maze moves l,u"),
        ("lu", "maze moves l,u"),
        ("l as 2", "maze move l as 2"),
        ("repeat 1 { u }", "maze move u"),
        ("restart", "maze restart"),
        ("spaceship; restart", "restart"),
        ("strategy master; d", "maze move d"),
        ("if round 9 { new }; d", "maze move d"),
        (
            "layout fill . { u..m ar }; start; d robots 2,2>1,2",
            "move d robots 2,2>1,2",
        ),
        ("def again() { restart }; again()", "restart"),
    ] {
        assert_eq!(steps_after(&[MAZE, typed]).last().unwrap(), step, "{typed}");
    }
    assert_eq!(steps_after(&[&format!("{MAZE}; d")])[1], "maze move d");
    assert_eq!(
        steps_after(&[MAZE, "spaceship", "maze", "d"])[1],
        "maze move d"
    );
    assert!(
        after(&[MAZE, "solve"])
            .log
            .starts_with("A shortest solution")
    );
    let saved = after(&[MAZE, "save m.emf", "maze load m.emf"]);
    assert!(!saved.log.contains("error"), "{}", saved.log);
    assert!(after(&[MAZE, "w"]).log.contains("`spaceship`"));
}

#[test]
fn a_reload_keeps_the_game_that_short_words_mean() {
    let stored = &mut Stored::new();
    let mut tab = after(&["new random; start", MAZE]).reloaded(stored);
    tab.type_in("w", stored);
    assert!(tab.log.contains("a bare `w`"), "{}", tab.log);
    let mut tab = after(&[MAZE, "spaceship"]).reloaded(stored);
    tab.type_in("l", stored);
    assert!(tab.log.contains("`l` is no command"), "{}", tab.log);
}

#[test]
fn the_new_words_can_name_procedures() {
    for name in [
        "vars",
        "history",
        "clear",
        "puzzles",
        "export",
        "spaceship",
        "lrd",
    ] {
        assert_eq!(
            after(&[
                MAZE,
                &format!("def {name}() {{ return 7 }}"),
                &format!("{name}()")
            ])
            .log,
            "7\n"
        );
    }
}

#[test]
fn vars_and_history_list_the_session() {
    let played = "let b = \"x\"; let a = [1]; def walk(way, n) { }; place u 1 1; place m 2 2; undo; remove 0 0";
    assert_eq!(
        after(&[played, "vars"]).log,
        "$a = [1]\n$b = \"x\"\ndef walk(way, n)\n"
    );
    assert_eq!(
        after(&[played, "history"]).log,
        "1  place u 1 1\n2  place m 2 2  # undone\n3  undo\n4  remove 0 0  # refused\n"
    );
    assert_eq!(
        after(&[played, "history 1"]).log,
        "(3 earlier steps left out)\n4  remove 0 0  # refused\n"
    );
}

#[test]
fn clear_empties_the_log_and_puzzles_begin() {
    let stored = &mut Stored::new();
    let mut tab = after(&[MAZE]);
    assert_eq!(
        tab.ask(json!({"input": {"type": "1; clear; 2"}}), stored)["clearsLog"],
        true
    );
    assert_eq!(tab.log, "2\n");
    tab.type_in("puzzles", stored);
    assert_eq!(
        (&tab.screen["isLesson"], &tab.screen["inputMode"]),
        (&json!(true), &json!("sliding"))
    );
}

#[test]
fn export_takes_the_options_of_the_command_line_and_overwrites_only_by_force() {
    let stored = &mut Stored::new();
    let mut tab = after(&["new random; start; autoplay rounds 1", "move x"]);
    let mut written = |typed: &str| {
        tab.ask(json!({"input": {"type": typed}}), stored)["written"][0][1]
            .as_str()
            .map(String::from)
    };
    assert!(
        written("export t.grid")
            .is_some_and(|text| text.contains("expect error") && text.contains(" robots "))
    );
    assert_eq!(written("export t.grid clean"), None);
    assert!(
        written("export --clean t.grid --live force")
            .is_some_and(|text| !text.contains("expect error") && !text.contains(" robots "))
    );
    assert!(written("export t.html review").is_some_and(|text| text.contains("<html")));
    for refused in [
        "export u.txt",
        "export u.html live",
        "export u.grid review",
        "export u.grid clena",
    ] {
        assert_eq!(written(refused), None, "{refused}");
    }
    assert!(after(&["export t.grid"]).log.contains("nothing to export"));
}

#[test]
fn help_and_completion_know_the_words_and_an_editor_does_not_offer_them() {
    let stored = &mut Stored::new();
    let mut tab = after(&["let total = 1", "help export"]);
    assert!(tab.log.starts_with("export FILE"), "{}", tab.log);
    let script = json!({"name": "a.grid", "text": ""});
    for (typed, document, options) in [
        ("hi", json!(null), json!(["hint ", "history "])),
        ("$to", json!(null), json!(["$total"])),
        ("export t.grid c", json!(null), json!(["clean "])),
        ("maze lo", json!(null), json!(["load "])),
        ("hi", script, json!(["hint "])),
    ] {
        assert_eq!(
            tab.ask(json!({"complete": [typed, document]}), stored)["completion"]["options"],
            options,
            "{typed}"
        );
    }
}

#[test]
fn a_shared_word_means_the_game_that_is_in_view_when_it_runs() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    let game = "place u 1 1; place m 5 5; place r 9 9; start";
    tab.type_in(&format!("maze layout {{ 1-x x-g }}; r; {game}"), stored);
    tab.type_in("undo 5; hint", stored);
    assert!(tab.status().starts_with("Player 1"), "{}", tab.log);
    tab.type_in(&format!("if 1 = 1 {{ {game} }}; d"), stored);
    assert!(tab.log.contains("You move to 1,2"), "{}", tab.log);
}

#[test]
fn what_is_asked_is_kept_and_an_expectation_that_held_is_exported_as_one() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    for typed in [
        "layout fill a { .r.r aaaa u..m }; start; move d robots 1,2>1,3",
        "expect proper",
        "let at = [3, 2]; def two() { return 2 }; expect ship() = $at and len(cells(\"r\")) = two()",
        "analyze; repeat 3 { expect round 2 }",
    ] {
        tab.type_in(typed, stored);
    }
    assert_eq!(
        tab.recording.matches("asked:").count(),
        3,
        "{}",
        tab.recording
    );
    assert!(tab.recording.contains("`expect proper` fails: ") && tab.recording.contains("rule 6"));
    assert!(tab.recording.contains("`analyze`: With best play"));
    let response = tab.ask(
        json!({"input": {"type": "export a.grid from 0 to 6"}}),
        stored,
    );
    let script = response["written"][0][1].as_str().unwrap();
    assert!(
        script.contains("\nexpect ship() = [3, 2] and len(cells(\"r\")) = 2\n"),
        "{script}"
    );
    assert!(script.contains("note \"`expect proper` fails"), "{script}");
}

#[test]
fn a_picture_is_downloaded_and_a_note_in_the_viewer_is_saved_in_a_copy() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    let response = tab.ask(
        json!({"input": {"type": "maze new 5 5; l; save a.png; save b.svg"}}),
        stored,
    );
    assert_eq!(response["downloads"][0]["name"], "a.png");
    assert!(
        response["written"][0][1]
            .as_str()
            .unwrap()
            .contains("<title>maze move l")
    );
    let recording = tab.recording.clone();
    tab.open(&[("game.replay.yaml", &recording)], stored);
    for (step, text, notes) in [(1, "first", 1), (3, "second", 2), (2, "", 1)] {
        let written = &tab.ask(json!({"note": [step, text]}), stored)["written"];
        assert_eq!(written[0][0], "game-2.replay.yaml");
        assert_eq!(
            written[0][1].as_str().unwrap().matches("note").count(),
            notes
        );
    }
}
