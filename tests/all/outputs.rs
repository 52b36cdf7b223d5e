//! Writing an output never destroys a file that the user did not mean to replace.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use crate::support::{Folder, GAME};

const PASSING: &str = "expect round 0";

#[test]
fn a_report_replaces_only_an_empty_file_or_an_earlier_report() {
    let folder = Folder::new()
        .with("a.grid", PASSING)
        .with("b.grid", PASSING)
        .with("c.xml", "<?xml?><testsuites/>");
    for report in ["a.grid", "c.xml"] {
        assert_eq!(
            folder
                .run(&["test", "--junit", report, "b.grid"])
                .exits(2)
                .complains("--force")
                .stdout,
            ""
        );
    }
    assert_eq!(folder.read("a.grid"), PASSING);
    folder
        .run(&["test", "--junit", "c.xml", "--force", "b.grid"])
        .exits(0);
    folder.run(&["test", "--junit", "c.xml", "."]).exits(0);
    assert!(folder.read("c.xml").contains("a.grid"));
}

#[test]
fn no_output_replaces_an_input_of_the_same_call() {
    let folder = Folder::new()
        .with("a.grid", "source lib.txt")
        .with("lib.txt", "maze load m.emf")
        .with("m.emf", "1-g");
    folder
        .shell("ln a.grid twin.grid; ln -s a.grid link.grid")
        .exits(0);
    folder.record(GAME);
    let contents =
        || ["a.grid", "lib.txt", "m.emf", "game.replay.yaml"].map(|name| folder.read(name));
    let before = contents();
    for line in [
        "test a.grid --junit a.grid",
        "test . --junit game.replay.yaml",
        "test a.grid --junit m.emf",
        "export a.grid -o twin.grid",
        "export a.grid -o link.grid",
        "run a.grid --record ./a.grid",
        "run a.grid --record m.emf",
        "run - --record a.grid < a.grid",
    ] {
        folder
            .shell(&format!("gridplay {line} --force"))
            .exits(2)
            .complains("an input of this call");
        assert_eq!(contents(), before, "{line}");
    }
}

#[test]
fn a_named_output_gets_its_folders_and_any_other_names_the_missing_one() {
    let folder = Folder::new().with("a.grid", PASSING);
    for line in [
        "test a.grid --junit 1/2/r.xml",
        "export a.grid -o 3/4/r.html",
        "run a.grid --record 5/6/r",
    ] {
        folder.shell(&format!("gridplay {line}")).exits(0);
        assert!(folder.path(line.rsplit(' ').next().unwrap()).is_file());
    }
    for command in ["save no/x", "record no/x", "maze new 3 3; maze save no/x"] {
        folder
            .run(&["run", "-e", command])
            .exits(2)
            .complains("in the folder no: No such file or directory");
    }
    folder
        .run(&["test", "a.grid", "--junit", "a.grid/r.xml"])
        .exits(2)
        .complains("in the folder a.grid");
}

#[test]
fn an_output_that_leads_to_a_redirected_stream_adds_to_it() {
    let folder = Folder::new().with("a.grid", PASSING);
    for line in [
        "test a.grid --junit /dev/stdout >> log",
        "test a.grid --junit /dev/fd/3 3>> log",
        "run -e 'save /dev/stderr force' 2>> log",
        "run -e 'record /dev/stdout force; new' >> log",
    ] {
        folder.write("log", "earlier\n");
        folder.shell(&format!("gridplay {line}")).exits(0);
        assert!(
            folder.read("log").starts_with("earlier\n") && folder.read("log").len() > 100,
            "{line}"
        );
    }
}

#[test]
fn a_rewritten_file_keeps_its_names_and_owner_and_a_read_only_one_is_left() {
    for (call, rewritten) in [
        ("test --update", "expect  round 0"),
        ("fmt", "expect round 10\n"),
    ] {
        let folder = Folder::new()
            .with("a.grid", "expect  round 10")
            .with("b.grid", "expect  round 10");
        fs::hard_link(folder.path("a.grid"), folder.path("twin")).unwrap();
        // Only an administrator can give a file away.
        let _ = std::os::unix::fs::chown(folder.path("b.grid"), Some(1234), Some(1234));
        let owner = || {
            folder
                .path("b.grid")
                .metadata()
                .map(|file| (file.uid(), file.gid()))
                .unwrap()
        };
        let before = owner();
        folder
            .shell(&format!("gridplay {call} a.grid b.grid"))
            .exits(0);
        assert_eq!([folder.read("twin"), folder.read("b.grid")], [rewritten; 2]);
        assert_eq!(owner(), before);

        folder.write("c.grid", "expect  round 10");
        fs::set_permissions(folder.path("c.grid"), fs::Permissions::from_mode(0o444)).unwrap();
        folder
            .shell(&format!("! gridplay {call} c.grid 2>&1"))
            .exits(0)
            .prints("read-only");
        assert_eq!(folder.read("c.grid"), "expect  round 10");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_old_recording_outlives_a_new_one_that_finds_no_room() {
    for link in ["true", "ln old twin"] {
        let folder = Folder::new().with("old", "precious");
        let call = "gridplay run -qe 'repeat 100 { new }; record old force'";
        folder
            .shell(&format!("{link}; trap '' XFSZ; ulimit -f 3; {call}"))
            .exits(2)
            .complains("cannot write old");
        assert_eq!(folder.read("old"), "precious");
        assert_eq!(folder.shell("ls -A | grep -v twin").stdout, "old\n");
    }
}

#[test]
fn a_running_recording_is_not_saved_over() {
    let folder = Folder::new();
    let script = "record q; new random; save q force; maze new 3 3; maze save ./q force; record q force; start";
    assert_eq!(
        folder
            .run(&["run", "-ke", script])
            .exits(2)
            .stderr
            .matches("being recorded")
            .count(),
        3
    );
    folder
        .run(&["replay", "q"])
        .exits(0)
        .prints("Verified 3 steps");
}

#[test]
fn a_write_to_standard_output_comes_after_what_was_printed() {
    let script = r#"maze layout { 1-g }; print "first"; maze save /dev/stdout force; print "last""#;
    assert_eq!(
        Folder::new().run(&["run", "-q", "-e", script]).stdout,
        "first\n1,-,g\nlast\n"
    );
    let recorded =
        Folder::new().run(&["run", "-q", "-e", "print 7; new", "--record", "/dev/stdout"]);
    recorded.prints("...\n7\n---\ncommand: new");
}

#[test]
fn nothing_is_written_under_a_misleading_name() {
    let folder = Folder::new().with("a.grid", "expect round 0");
    for command in [
        "save b.jpg",
        "save b.emf",
        "maze save b.grid",
        "record b.GIF",
        "record b.grid",
        "save -",
    ] {
        folder
            .run(&["run", "-e", &format!("maze layout {{ 1-g }}; {command}")])
            .exits(2)
            .complains("name");
    }
    for flag in [
        "--record=b.html",
        "--record=-",
        "--record=~nobody/b.replay.yaml",
    ] {
        folder.run(&["run", "a.grid", flag]).exits(2);
    }
    folder
        .run(&["test", "a.grid", "--junit", "-"])
        .exits(2)
        .complains("/dev/stdout");
    folder
        .run(&["cases", "-", "--counts", "1,0,0,0"])
        .exits(2)
        .complains("/dev/stdout");
    assert_eq!(folder.shell("ls -A").stdout, "a.grid\n");
    folder
        .shell("mkdir here; cd here; gridplay run -e new --record=~/r.replay.yaml; rmdir ../here")
        .exits(0);
    assert!(folder.read("r.replay.yaml").contains("command: new"));
}

#[test]
fn an_old_recording_stays_until_the_first_step_of_the_new_one_is_written() {
    let folder = Folder::new();
    folder.record("new");
    let old = folder.read("game.replay.yaml");
    for call in [
        "-e 'maze new 99 99' --record game.replay.yaml --force",
        "-e 'record game.replay.yaml force; maze new 99 99'",
    ] {
        folder
            .shell(&format!(
                "trap '' XFSZ; ulimit -f 1; gridplay run -q {call}"
            ))
            .exits(2)
            .complains("too large");
        assert_eq!(folder.read("game.replay.yaml"), old);
    }
    folder.record("print 1");
    folder
        .run(&["replay", "game.replay.yaml"])
        .prints("Verified 0 steps");
}

#[test]
fn the_zero_bytes_of_a_power_cut_cost_no_whole_step() {
    for rest in ["", "--", "---\ncommand: st"] {
        let folder = Folder::new();
        folder.record("place u 1 1");
        let whole = folder.read("game.replay.yaml");
        folder.write(
            "game.replay.yaml",
            format!("{whole}{rest}{}", "\0".repeat(4096)),
        );
        folder
            .run(&["export", "game.replay.yaml", "-o", "a.grid"])
            .exits(0)
            .complains("cut short");
        folder
            .run(&["resume", "game.replay.yaml"])
            .exits(0)
            .prints("after 1 step");
        assert_eq!(folder.read("game.replay.yaml"), whole);
    }
}

#[test]
fn files_are_written_although_nobody_reads_the_output() {
    let folder = Folder::new().with("class/ada/notes.txt", "");
    let unread = |args: &[&str]| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        folder
            .command(crate::support::BINARY, args)
            .stdout(writer)
            .status()
            .unwrap()
            .code()
    };
    assert_eq!(unread(&["cases", "c", "--counts", "1,0,0,0"]), Some(0));
    assert_eq!(
        unread(&[
            "grade", "--class", "class", "--cases", "c", "--csv", "m.csv"
        ]),
        Some(1)
    );
    assert!(folder.read("m.csv").contains("\nada,0,1,"));
    assert_eq!(
        unread(&[
            "run",
            "-e",
            "repeat 500 { new }",
            "--record",
            "r.replay.yaml"
        ]),
        Some(0)
    );
    folder
        .run(&["replay", "r.replay.yaml"])
        .prints("Verified 500 steps");
}

#[test]
fn cases_that_were_cut_short_are_refused_until_they_are_written_again() {
    // A folder in the place of a later file stops the writing, as a signal or a full disk would.
    let folder = Folder::new()
        .with("ada/notes.txt", "")
        .with("c/part02test01.maze.emf/in the way", "");
    let write = ["cases", "c", "--counts", "1,1,0,0", "--force"];
    folder.run(&write).exits(2);
    folder
        .run(&["grade", "ada", "--cases", "c"])
        .exits(2)
        .complains("cut short");
    folder.shell("rm -r c/part02test01.maze.emf").exits(0);
    folder.run(&write).exits(0);
    folder
        .run(&["grade", "ada", "--cases", "c"])
        .prints("0 of 2");
}
