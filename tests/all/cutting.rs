//! `export --from` and `--to`. `sessions.rs` cuts random sessions.

use crate::support::{Folder, GAME};

fn commands_of_cut(session: &str, flags: &str) -> Vec<String> {
    let folder = Folder::new();
    folder.record(session);
    folder
        .shell(&format!(
            "gridplay export game.replay.yaml {flags} -o cut.replay.yaml"
        ))
        .exits(0);
    folder.run(&["test", "cut.replay.yaml"]).exits(0);
    let cut = folder.read("cut.replay.yaml");
    let commands = cut
        .lines()
        .filter_map(|line| line.strip_prefix("command: "));
    commands
        .map(|command| command.replace("|-", "layout"))
        .collect()
}

#[test]
fn a_cut_lays_out_its_first_position_and_keeps_an_undo_that_stays_inside() {
    let session = format!("{GAME}; move w; move a; move s; undo; undo; move d");
    assert_eq!(
        commands_of_cut(&session, "--from 7"),
        [
            "layout", "start", "move s", "undo", "layout", "start", "move d"
        ]
    );
}

#[test]
fn the_players_before_the_one_to_move_pass_or_else_make_their_last_move_again() {
    let session = "maze layout { xxxxx x1-2x x-x-x x--3x xgxxx }; maze l; maze d";
    assert_eq!(
        commands_of_cut(session, "--from 2"),
        ["layout", "maze move u", "maze move d"]
    );
    // Player 1 stops at a crossing, where no wall is at hand.
    let session = "maze layout { xx-xx x1--x xx-xx x2--g xxx-x }; maze r; maze r";
    assert_eq!(
        commands_of_cut(session, "--from 2"),
        ["layout", "maze move r", "maze move r"]
    );
}

#[test]
fn a_clean_cut_drops_the_note_on_a_dropped_move() {
    let session = format!(
        "{GAME}; note stays\nmove w; note a blunder\nundo; move x; note a typo\nmove s; note better"
    );
    assert_eq!(
        commands_of_cut(&session, "--clean")[5..],
        ["note \"stays\"", "move s", "note \"better\""]
    );
}

#[test]
fn the_good_part_of_a_damaged_recording_is_saved_by_the_command_that_the_error_gives() {
    for (old, new, status) in [
        ("command: move a", "command: move d", 1),
        ("command: move a", "cmmnd", 2),
    ] {
        let folder = Folder::new();
        folder.record(&format!("{GAME}; move w; move a; move s"));
        folder.edit("game.replay.yaml", old, new);
        let command = "gridplay export game.replay.yaml --to 6 -o good.replay.yaml";
        folder
            .run(&["replay", "game.replay.yaml"])
            .exits(status)
            .complains(command);
        folder.shell(command).exits(0);
        folder
            .run(&["replay", "good.replay.yaml"])
            .prints("Verified 6 steps");
    }
}

#[test]
fn a_script_is_run_no_further_than_the_last_step() {
    let folder = Folder::new().with(
        "a.grid",
        format!("{GAME}; move w; move a; save late.grid; expect round 9"),
    );
    folder
        .shell("gridplay export a.grid --from 5 --to 6 -o cut.grid && gridplay test cut.grid")
        .exits(0);
    assert!(
        folder.read("cut.grid").ends_with("}\n") && !folder.read("cut.grid").contains("move a")
    );
    assert!(!folder.path("late.grid").exists());
}

#[test]
fn a_range_that_the_session_lacks_is_refused() {
    let folder = Folder::new();
    folder.record(GAME);
    for (flags, error) in [
        ("--to 6 -o a.grid", "no step 6: the session has 5 steps"),
        ("--from 6 -o a.gif", "no step 6"),
        ("--from 3 --to 2 -o a.grid", "comes after"),
        ("--from 3 -o a.png", "shows one position"),
    ] {
        folder
            .shell(&format!("gridplay export game.replay.yaml {flags}"))
            .exits(2)
            .complains(error);
    }
}

#[test]
fn only_an_expectation_that_holds_gets_from_the_field_asked_into_a_test() {
    for (asked, is_kept) in [
        ("expect round 1", true),
        ("expect round 2", false),
        ("expect round 1; save x.grid", false),
        ("new", false),
    ] {
        let folder = Folder::new();
        folder.record(&format!("{GAME}; note asked"));
        folder.edit(
            "game.replay.yaml",
            "\"asked\"\n",
            &format!("\"asked\"\nasked: {asked}\n"),
        );
        folder
            .shell("gridplay export game.replay.yaml -o a.grid && gridplay test a.grid")
            .exits(0);
        assert!(folder.read("a.grid").ends_with(&if is_kept {
            format!("}}\n{asked}\n")
        } else {
            "note \"asked\"\n".into()
        }));
    }
}

#[test]
fn a_script_records_no_question() {
    let folder = Folder::new();
    folder
        .run(&[
            "run",
            "-e",
            &format!("record demo.replay.yaml; {GAME}; expect round 1; analyze; review"),
        ])
        .exits(0);
    folder
        .run(&["replay", "demo.replay.yaml"])
        .prints("Verified 5 steps");
}

#[test]
fn a_cut_that_counts_the_rounds_anew_drops_the_answers_that_name_them() {
    let folder = Folder::new();
    folder.record(&format!("{GAME}; move w; move a; note asked"));
    folder.edit(
        "game.replay.yaml",
        "\"asked\"\n",
        "\"asked\"\nasked: expect round 3\n",
    );
    for (from, is_kept) in [(5, true), (6, false)] {
        let command =
            format!("gridplay export game.replay.yaml --from {from} -o {from}.replay.yaml");
        folder.shell(&command).exits(0);
        assert_eq!(
            folder
                .read(&format!("{from}.replay.yaml"))
                .contains("round 3\n"),
            is_kept
        );
    }
}
