//! Recording, replaying and resuming.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use crate::support::{BINARY, Folder, GAME, as_saved};

const FILE: &str = "game.replay.yaml";

fn recorded(commands: &str) -> Folder {
    let folder = Folder::new();
    folder.record(commands);
    folder
}

/// A session that has answered these commands and waits for more.
fn waiting(folder: &Folder, commands: &[&str]) -> Child {
    let mut command = folder.command(BINARY, &["run", "-", "--json", "--record", FILE]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "{}", commands.join("\n")).unwrap();
    assert_eq!(
        BufReader::new(child.stdout.as_mut().unwrap())
            .lines()
            .take(commands.len())
            .count(),
        commands.len()
    );
    child
}

#[test]
fn recording_late_gives_the_same_bytes_as_recording_from_the_start() {
    let session = format!("note first\n{GAME}; move w,x; undo; maze new 5 7; maze l; seed 3");
    let folder = recorded(&format!("{session}; record late; new; record stop; new"));
    assert_eq!(
        folder.read("late"),
        recorded(&format!("{session}; new")).read(FILE)
    );
}

#[test]
fn a_replay_needs_no_other_file_and_asks_no_strategy() {
    let folder = Folder::new()
        .with("m.emf", "1--g")
        .with("l.emf", "r")
        .with("s.grid", format!("{GAME}; move w,a"));
    folder.record("strategy random; maze load m.emf; maze moves from l.emf; source s.grid");
    folder.edit(FILE, "strategy random", "strategy master");
    Folder::new()
        .with("copy", folder.read(FILE))
        .run(&["replay", "copy"])
        .exits(0)
        .prints("Player 1 reaches the goal")
        .prints("Verified 10 steps");
}

#[test]
fn a_changed_move_is_reported_with_its_step_its_line_and_both_boards() {
    let folder = recorded(&format!("{GAME}; move w,a; maze layout {{ -1-g }}; maze l"));
    folder.edit(FILE, "maze move l", "maze move r");
    folder
        .run(&["replay", FILE])
        .exits(1)
        .complains("step 9")
        .complains(">1  -  - >g     1 >-  -  - >1");
    folder.edit(FILE, "move a", "move d");
    let line = folder
        .read(FILE)
        .lines()
        .position(|line| line == "command: move d")
        .unwrap()
        + 1;
    folder
        .run(&["replay", FILE])
        .exits(1)
        .complains("step 7")
        .complains(&format!("{FILE}:{line}:1"))
        .complains("2 differing cells");
    folder.edit(FILE, "10,10>9,9", "10,10>8,8");
    let answer = folder
        .run(&["replay", FILE, "--json"])
        .exits(1)
        .complains("exactly one cell")
        .json()
        .pop()
        .unwrap();
    assert_eq!(answer["error"]["code"], "diverged");
}

#[test]
fn a_long_recording_replays_in_order_and_reports_its_first_fault() {
    let (rounds, long_list) = ("repeat 6000 { maze r; maze l }", "rl".repeat(100_000));
    let folder = recorded(&format!(
        "maze layout {{ 1-xg }}; {rounds}; maze moves {long_list}; {rounds}; maze u; {rounds}; maze restart"
    ));
    folder.run(&["replay", FILE, "--quiet"]).exits(0);
    folder.run(&["test", FILE, "--jobs", "1"]).exits(0);
    folder.edit(FILE, "command: maze restart", "command: [");
    folder
        .run(&["replay", FILE, "--quiet"])
        .exits(2)
        .complains("one plain value");
    folder.edit(FILE, "maze move u", "maze move r");
    folder
        .run(&["replay", FILE, "--quiet"])
        .exits(1)
        .complains("step 24003");
}

#[test]
fn a_step_that_asks_for_more_than_playing_is_refused() {
    for command in [
        "save x",
        "source x",
        "maze load x",
        "record x",
        "new random",
        "autoplay",
        "new; new",
        "w,w",
        "repeat 2 { new }",
        "seed $x",
    ] {
        let folder = recorded("new");
        folder.edit(FILE, "command: new", &format!("command: {command}"));
        folder
            .run(&["replay", FILE])
            .exits(2)
            .complains("error[bad-recording]: step 1");
        assert!(!folder.path("x").exists());
    }
}

#[test]
fn a_newer_version_is_refused_by_name() {
    let folder = recorded("new");
    folder.edit(FILE, "version: 1", "version: 7");
    folder
        .run(&["replay", FILE])
        .exits(2)
        .complains("version 7")
        .complains("version 1");
}

#[test]
fn a_last_step_cut_at_any_byte_is_dropped_and_nothing_else() {
    for last_step in ["move w", "note \"é ... 🚀\""] {
        let whole = recorded(&format!("{GAME}; {last_step}")).read(FILE);
        let before = recorded(GAME).read(FILE);
        for cut in before.len() + 1..whole.len() - 1 {
            let folder = Folder::new().with(FILE, &whole.as_bytes()[..cut]);
            assert_eq!(
                folder
                    .run(&["replay", FILE, "--json"])
                    .exits(0)
                    .complains("cut short")
                    .json()
                    .len(),
                5,
                "at {cut}"
            );
            if cut % 10 == 0 {
                folder.run(&["test", FILE]).exits(1).prints("cut short");
                folder
                    .pipe(&["resume", FILE], last_step)
                    .exits(0)
                    .complains("cut short");
                assert_eq!(folder.read(FILE), whole);
            }
        }
        Folder::new()
            .with(FILE, whole.trim_end())
            .run(&["test", FILE])
            .exits(0);
    }
}

#[test]
fn damage_anywhere_else_is_an_error_and_resume_leaves_it_alone() {
    let whole = recorded(GAME).read(FILE);
    let unclosed = whole.rfind("...\n---").unwrap();
    let damaged = [
        whole.replacen("command: start", "command start", 1),
        whole.replacen("board:", "baord:", 1),
        format!("{}{}", &whole[..unclosed], &whole[unclosed + 4..]),
        format!("{whole}a remark without a hash\n"),
        whole[..30].to_owned(),
        String::new(),
    ];
    for text in damaged {
        let folder = Folder::new().with(FILE, &text);
        folder
            .run(&["replay", FILE])
            .exits(2)
            .complains("bad-recording");
        folder.pipe(&["resume", FILE], "new").exits(2);
        assert_eq!(folder.read(FILE), text);
    }
}

#[test]
fn a_recording_may_be_annotated_and_saved_any_way_and_still_be_resumed() {
    let annotated = recorded(&format!("{GAME}; note no: é\nmaze layout {{ 1-g }}"))
        .read(FILE)
        .replace(
            "command: start",
            "# here we go\nwhy: [x\ncommand:   start  # now",
        );
    for bytes in as_saved(&annotated.replace("[x", "to play")) {
        for cut in [0, 20] {
            let folder = Folder::new().with(FILE, &bytes[..bytes.len() - cut]);
            assert_eq!(
                folder
                    .pipe(&["resume", FILE, "--json"], "move w; note ü")
                    .exits(0)
                    .json()
                    .len(),
                2
            );
            let output = folder
                .run(&["replay", FILE])
                .exits(0)
                .prints("no: é")
                .prints("ü");
            assert_eq!(
                output
                    .prints(if cut == 0 { "Verified 9" } else { "Verified 8" })
                    .stderr,
                ""
            );
        }
    }
}

#[test]
fn any_note_survives_and_is_plain_yaml() {
    let notes = [
        "no",
        "12:30",
        "...",
        "--- ",
        "a: [b",
        " \"q\" 'r' #s",
        "\u{1b}\t\u{85}\u{2028}... x\u{2029}",
        "\u{feff}é🚀",
        "tail\u{2028}",
        "",
    ];
    let folder = recorded(
        &notes
            .map(|note| format!("note \"{}\"\n", note.replace('"', "\"\"")))
            .concat(),
    );
    let replayed: Vec<_> = folder
        .run(&["replay", FILE, "--json"])
        .exits(0)
        .json()
        .iter()
        .map(|answer| answer["text"].clone())
        .collect();
    assert_eq!(replayed, notes);
    let text = folder.read(FILE);
    let documents = serde_yaml::Deserializer::from_str(&text).map(|document| {
        <serde_yaml::Mapping as serde::Deserialize>::deserialize(document).unwrap()
    });
    assert_eq!(documents.count(), notes.len() + 1);
}

#[test]
fn a_resumed_session_is_the_session_that_was_left() {
    let (first, second) = (
        "seed 5; strategy random; new random; maze new 7 7; start; autoplay rounds 2; undo",
        "redo; new random; start; autoplay rounds 3",
    );
    let folder = recorded(first);
    folder.pipe(&["resume", FILE], second).exits(0);
    assert_eq!(
        folder.read(FILE),
        recorded(&format!("{first}; {second}")).read(FILE)
    );
}

#[test]
fn after_a_kill_every_answered_command_replays() {
    let folder = Folder::new();
    let mut child = waiting(
        &folder,
        &["new random", "start", "note x", "maze new 9 9", "maze l"],
    );
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(
        folder
            .run(&["replay", FILE])
            .exits(0)
            .prints("Verified 5 steps")
            .stderr,
        ""
    );
}

#[test]
fn two_processes_cannot_write_one_recording() {
    let folder = Folder::new();
    let mut child = waiting(&folder, &["new"]);
    let before = folder.read(FILE);
    folder
        .pipe(&["resume", FILE], "new")
        .exits(2)
        .complains("being recorded");
    folder
        .run(&["run", "-e", "new", "--record", FILE, "--force"])
        .exits(2)
        .complains("being recorded");
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.read(FILE), before);
}

#[test]
fn recording_onto_an_existing_file_is_refused() {
    let folder = Folder::new().with("r", "precious");
    folder
        .run(&["run", "-e", "record r"])
        .exits(2)
        .complains("exists already");
    folder
        .run(&["run", "-e", "new", "--record", "r"])
        .exits(2)
        .complains("--force");
    assert_eq!(folder.read("r"), "precious");
    folder.run(&["run", "-e", "new; record r force"]).exits(0);
    folder.run(&["replay", "r"]).exits(0);
}

#[test]
fn after_resume_a_bare_move_is_refused_if_the_maze_was_used_last() {
    let played = format!("{GAME}; maze new 5 5");
    let typed = "expect error bad-direction { s }; show; s; expect user 6 5";
    recorded(&played).pipe(&["resume", FILE], typed).exits(0);
}
