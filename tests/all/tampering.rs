//! Recordings that another program has touched.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{BINARY, Folder, GAME, as_saved};

const FILE: &str = "game.replay.yaml";

/// Runs a shell line in the middle of a recorded session of three steps, and returns the warnings.
#[cfg(unix)]
fn meanwhile(folder: &Folder, line: &str) -> String {
    let mut command = folder.command(BINARY, &["run", "-", "--json", "--record", FILE]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut answers) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()).lines(),
    );
    for (command, then) in [
        ("place u 1 1", "cp game.replay.yaml early"),
        ("place m 5 5", line),
        ("place r 9 9", "true"),
    ] {
        writeln!(input, "{command}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains("\"ok\":true"));
        folder.shell(then).exits(0);
    }
    drop(input);
    String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap()
}

#[cfg(unix)]
#[test]
fn no_step_is_lost_when_an_editor_replaces_the_file() {
    for edit in [
        "echo '# mine' >> early; mv early game.replay.yaml",
        "(cat early; echo '# mine') > game.replay.yaml",
    ] {
        let folder = Folder::new();
        assert!(meanwhile(&folder, edit).contains("no step is lost"));
        folder
            .run(&["replay", FILE])
            .exits(0)
            .prints("Verified 3 steps");
        assert!(folder.read(FILE).contains("# mine"));
    }
    let folder = Folder::new();
    assert!(meanwhile(&folder, "rm game.replay.yaml").contains("anew"));
    folder
        .run(&["replay", FILE])
        .exits(0)
        .prints("Verified 3 steps");

    let folder = Folder::new();
    assert!(
        meanwhile(&folder, "echo mine > new; mv new game.replay.yaml")
            .contains("game-2.replay.yaml")
    );
    folder
        .run(&["replay", "game-2.replay.yaml"])
        .exits(0)
        .prints("Verified 3 steps");
    assert_eq!(folder.read(FILE), "mine\n");
}

#[test]
fn a_recording_without_its_closing_lines_is_read_and_resume_puts_them_back() {
    let folder = Folder::new();
    folder.record(&format!("{GAME}; maze layout {{ 1-g }}"));
    let whole = folder
        .read(FILE)
        .replace("command: start", "# why\ncommand: start");
    let rewritten = whole.replace("\n...\n", "\n");
    for bytes in as_saved(&rewritten)
        .into_iter()
        .chain([rewritten["---\n".len()..].into()])
    {
        folder.write(FILE, bytes);
        folder.run(&["test", FILE]).exits(0);
        folder.pipe(&["resume", FILE], "move w").exits(0);
        folder
            .run(&["replay", FILE])
            .exits(0)
            .prints("Verified 7 steps");
    }
    folder.write(FILE, &rewritten);
    folder.pipe(&["resume", FILE], "").exits(0);
    assert_eq!(folder.read(FILE), whole);
    folder.write(FILE, rewritten.replace("round 1", "round 2"));
    folder.pipe(&["resume", FILE], "").exits(1);
    assert!(!folder.read(FILE).contains("\n...\n"));
}

#[test]
fn what_only_some_readers_take_for_a_line_end_is_escaped() {
    let folder = Folder::new();
    folder.record("note \"a\u{2028} \\b\u{2029}\"\nnote \"c\u{85}d\"");
    assert!(
        folder.read(FILE).is_ascii()
            && folder
                .read(FILE)
                .contains(r#""note \"a\u2028 \\b\u2029\"""#)
    );
}

#[test]
fn replay_without_a_file_takes_the_last_session() {
    let folder = Folder::new();
    folder
        .run(&["replay"])
        .exits(2)
        .complains("no earlier session");
    if cfg!(target_os = "linux") {
        folder
            .run(&[
                "run",
                "-e",
                GAME,
                "--record",
                "state/gridplay/sessions/1.replay.yaml",
            ])
            .exits(0);
        folder.run(&["replay"]).exits(0).prints("Verified 5 steps");
    }
}
