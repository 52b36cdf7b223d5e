//! What somebody else's script may write.

use crate::support::{Folder, Output};

const CALLS: [&str; 3] = ["test", "tutorial", "export --force -o ../out.html"];

/// A home folder that holds `thesis.txt`, the current folder `here`, and the lesson in `course`.
fn home(lesson: &str) -> Folder {
    let folder = Folder::new()
        .with("thesis.txt", "precious")
        .with("course/lesson.grid", lesson);
    for name in ["here/notes.txt", "here/old.emf", "course/.git/config"] {
        folder.write(name, "precious");
    }
    folder
        .shell("cd course; ln -s ../thesis.txt link.grid; ln -s ../new dangling.grid; ln -s .. up")
        .exits(0);
    folder
}

fn call(folder: &Folder, call: &str) -> Output {
    folder.shell(&format!("cd here; gridplay {call} ../course/lesson.grid"))
}

fn listing(folder: &Folder) -> String {
    folder
        .shell("find . -type f ! -name out.html ! -name progress.json | sort | xargs cksum")
        .exits(0)
        .stdout
}

#[test]
fn a_write_that_is_not_allowed_stays_in_memory_and_the_script_passes() {
    let paths = [
        "~/thesis.txt",
        "../new",
        "link.grid",
        "dangling.grid",
        "up/new",
        ".profile",
        ".git/new",
        "../here/notes.txt",
        "lesson.grid",
    ];
    for path in paths {
        let reread = if path == "lesson.grid" {
            "place u 2 2".into()
        } else {
            format!("source {path}")
        };
        // No recording is written under a script's name.
        let record = if path.ends_with(".grid") {
            "save"
        } else {
            "record"
        };
        let folder = home(&format!(
            "place u 2 2; save {path} force; new; {reread}; expect user 2 2; {record} {path} force; new"
        ));
        let before = listing(&folder);
        for command in CALLS {
            let warnings = call(&folder, command)
                .exits(0)
                .complains(path.trim_start_matches('~'))
                .stderr;
            assert_eq!(warnings.matches("--trust").count(), 1, "{warnings}");
            assert_eq!(listing(&folder), before, "{command} {path}");
        }
        call(&folder, "test --strict").exits(1).prints("--trust");
        assert_eq!(call(&folder, "test --trust").exits(0).stderr, "");
        assert_ne!(listing(&folder), before);
    }
}

#[test]
fn new_files_reach_the_disk_and_only_a_test_replaces_a_game_file() {
    for command in CALLS {
        let folder = home(
            "maze layout { 1g }; save a.txt; save ../here/b.txt; maze save old.emf force; expect round 0",
        )
        .with("course/old.emf", "precious");
        call(&folder, command).exits(0);
        assert!(folder.path("course/a.txt").exists() && folder.path("here/b.txt").exists());
        assert_eq!(
            folder.read("course/old.emf"),
            if command == "test" {
                "1,g\n"
            } else {
                "precious"
            }
        );
    }
}

#[test]
fn a_write_that_would_have_failed_still_fails() {
    let folder = home(
        "expect error io { save ~/thesis.txt }; expect error io { save ~/no/x }; expect error io { save ~/here force }",
    );
    assert_eq!(call(&folder, "test").exits(0).stderr, "");
}

#[test]
fn what_a_person_types_and_what_run_runs_is_trusted() {
    let folder =
        home("save ~/thesis.txt force; task \"Go\" goal user 1 1 solution { place u 1 1 }");
    folder
        .shell("cd here; echo 'save ~/mine.txt' | gridplay tutorial ../course/lesson.grid")
        .exits(0);
    assert!(folder.path("mine.txt").exists() && folder.read("thesis.txt") == "precious");
    assert_eq!(call(&folder, "run").exits(0).stderr, "");
    assert!(folder.read("thesis.txt").starts_with("layout"));
}

#[test]
fn a_test_replaces_no_other_test_nothing_outside_its_folder_and_no_hard_link() {
    let saves = "place u 2 2; save z.grid force; save ../mine.grid force; save linked.grid force; expect user 2 2";
    let folder = Folder::new()
        .with("t/a.grid", saves)
        .with("t/z.grid", "expect round 7")
        .with("mine.grid", "precious");
    folder.write("thesis.txt", "precious");
    std::fs::hard_link(folder.path("thesis.txt"), folder.path("t/linked.grid")).unwrap();
    let before = listing(&folder);
    folder
        .run(&["test", "t", "-j", "1"])
        .exits(1)
        .prints("1 passed, 2 failed")
        .complains("z.grid is kept in memory only, since it is being tested");
    folder
        .run(&["test", "t/a.grid", "t/z.grid"])
        .complains("outside the script's folder")
        .complains("through a hard link");
    assert_eq!(listing(&folder), before);
}
