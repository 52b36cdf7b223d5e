//! Random sessions, recorded, replayed and exported.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use crate::support::{Folder, seeded};

const COMMANDS: &[&str] = &[
    "move w",
    "move a",
    "move s",
    "move d",
    "move w",
    "move d",
    "move x",
    "pass",
    "move s robots none",
    "move a robots 0,0>1,1",
    "autoplay rounds 2",
    "undo",
    "undo 3",
    "redo",
    "redo 2",
    "start",
    "end",
    "restart; start",
    "new",
    "place r 4 4",
    "place u 11 1",
    "remove 4 4",
    "layout { u }",
    "new random robots 3; start",
    "maze new 6 8 players 2",
    "maze l",
    "maze d",
    "maze moves r,u,r",
    "maze move r as 2",
    "maze move r as 12",
    "maze move q",
    "maze restart",
    "seed 9",
    "strategy random",
    "note \"a: b\"",
];

/// Random sessions. Each ends with a `move d` that gives another result when a test changes it to
/// `move a`.
fn sessions() -> impl Strategy<Value = String> {
    prop::collection::vec(select(COMMANDS), 0..30).prop_map(|commands| {
        format!("new random; start; maze new 7 7 players 3\n{}\nlayout fill . {{ .u. . . . m...r }}; start; move d\nundo 3", commands.join("\n"))
    })
}

/// What a cut has to keep of both games: all but the round and the last step's events.
fn positions(answers: &[Value]) -> [Value; 5] {
    let [space, maze] = final_states(answers).map(|state| state.cloned().unwrap_or_default());
    let is_unused =
        space["stage"] == "setup" && !space["board"].to_string().contains(char::is_alphabetic);
    let space = if is_unused { Value::Null } else { space };
    [
        space["board"].clone(),
        space["stage"].clone(),
        space["outcome"].clone(),
        space["cause"].clone(),
        maze,
    ]
}

fn final_states(answers: &[Value]) -> [Option<&Value>; 2] {
    ["space", "maze"].map(|game| answers.iter().rev().find_map(|answer| answer.get(game)))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_session_replays_and_exports_to_the_same_state(session in sessions()) {
        let folder = Folder::new();
        let played = folder.record(&session).json();
        let replayed = folder.run(&["replay", "game.replay.yaml", "--json"]).exits(0).json();
        prop_assert_eq!(final_states(&replayed), final_states(&played));
        for (name, flags) in [("plain.grid", &[][..]), ("live.grid", &["--live"]), ("clean.grid", &["--clean", "--live"])] {
            folder.run(&[&["export", "game.replay.yaml", "-o", name], flags].concat()).exits(0);
            let ran = folder.run(&["run", name, "--json"]).exits(0).json();
            // An undone game leaves no trace in a clean script, and is null in the session.
            let present = |answers| final_states(answers).map(|state| state.filter(|state| !state.is_null()));
            prop_assert_eq!(present(&ran)[1], present(&played)[1]);
            prop_assert!(present(&ran)[0].is_none() || present(&ran)[0] == present(&played)[0]);
        }
        folder.run(&["test", "."]).exits(0).prints("4 passed");

        for name in ["game.replay.yaml", "plain.grid", "live.grid"] {
            let mut text = folder.read(name);
            let at = text.rfind("move d").unwrap();
            text.replace_range(at..at + 6, "move a");
            folder.write(name, text);
        }
        folder.run(&["test", "."]).exits(1).prints("1 passed, 3 failed");
    }

    #[test]
    fn every_cut_verifies_and_ends_at_the_right_position(session in sessions(), ends: [[prop::sample::Index; 2]; 4]) {
        let folder = Folder::new();
        folder.record(&format!("{session}; undo 2; undo; undo; redo; undo; undo; undo"));
        let steps = folder.run(&["replay", "game.replay.yaml", "--json"]).exits(0).json();
        for ends in ends {
            let mut ends = ends.map(|end| end.index(steps.len() + 1));
            ends.sort_unstable();
            let [from, to] = ends;
            for (last, flags) in [(from, ""), (to, ""), (to, "--clean")] {
                let cut = format!("gridplay export game.replay.yaml --from {from} --to {last} {flags} -o cut.replay.yaml --force");
                let replayed = folder.shell(&format!("{cut} > /dev/null && gridplay replay cut.replay.yaml --json")).exits(0).json();
                prop_assert_eq!(positions(&replayed), positions(&steps[..last]), "{}", cut);
            }
        }
    }

    #[test]
    fn any_maze_move_with_another_result_fails_both_tests(moves in prop::collection::vec(select(&["u", "d", "l", "r"][..]), 1..8), other in select(&["u", "d", "l", "r"][..]), at: prop::sample::Index) {
        let (folder, at) = (Folder::new(), at.index(moves.len()));
        let mut changed = moves.clone();
        changed[at] = other;
        let session = |moves: &[&str]| format!("maze new 9 9 players 2; maze move {}", moves.join("; maze move "));
        let differs = folder.record(&session(&changed)).json()[at + 1]["maze"] != folder.record(&session(&moves)).json()[at + 1]["maze"];
        folder.run(&["export", "game.replay.yaml", "-o", "game.grid"]).exits(0);
        for name in ["game.replay.yaml", "game.grid"] {
            let mut text = folder.read(name);
            let letter = text.match_indices("maze move ").nth(at).unwrap().0 + "maze move ".len();
            text.replace_range(letter..=letter, other);
            folder.write(name, text);
        }
        folder.run(&["test", "."]).prints(if differs { "0 passed, 2 failed" } else { "2 passed, 0 failed" });
    }
}
