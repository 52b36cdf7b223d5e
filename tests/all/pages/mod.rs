//! `test --page` and `grade --page`. Most of these need a browser, and the ones called `slow_` take
//! minutes.

mod dialogs;
mod faults;
mod feedback;
mod isolation;
mod marks;
mod scripts;
mod verdicts;

use serde_json::Value;

use crate::support::{Folder, project};

/// A folder with one of the pages of `tests/pages/shared` as `game.html`.
fn with_page(name: &str) -> Folder {
    let read = |file: &str| std::fs::read(project(&format!("tests/pages/shared/{file}"))).unwrap();
    Folder::new()
        .with("game.html", read(&format!("{name}.html")))
        .with("rules.js", read("rules.js"))
}

/// Adds a script to the end of the page.
fn add_script(folder: &Folder, script: &str) {
    folder.write(
        "game.html",
        format!("{}<script>{script}</script>", folder.read("game.html")),
    );
}

fn mark(folder: &Folder, more: &[&str]) -> Value {
    folder
        .run(&[&["grade", "--page", "--json"], more].concat())
        .json()
        .remove(0)
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|name| name.as_str().unwrap())
        .collect()
}

fn assert_full_marks(pages: &[&str]) {
    for page in pages {
        let mark = mark(
            &Folder::new(),
            &[project(&format!("tests/pages/{page}")).to_str().unwrap()],
        );
        assert_eq!(
            mark["score"],
            mark["out_of"],
            "{page}: {}",
            mark["feedback"].as_str().unwrap()
        );
    }
}

#[test]
#[ignore = "needs a browser"]
fn two_right_pages_get_full_marks() {
    assert_full_marks(&["neon", "dialogs"]);
}

#[test]
#[ignore = "needs a browser"]
fn slow_every_other_right_page_gets_full_marks() {
    assert_full_marks(&[
        "shared/letters.html",
        "shared/boxes.html",
        "shared/asking.html",
        "cockpit",
        "logbook",
        "shared/colours.html",
        "pictures",
        "plain",
    ]);
}

#[test]
fn without_a_browser_the_error_says_what_to_install() {
    let folder = with_page("letters").with("a.grid", "start");
    let with_none = |args: &[&str]| {
        let mut command = folder.command(crate::support::BINARY, args);
        let output = command
            .env("PATH", folder.path("nowhere"))
            .output()
            .unwrap();
        (
            output.status.code(),
            String::from_utf8(output.stderr).unwrap(),
        )
    };
    // On macOS a browser is found without the PATH.
    if cfg!(target_os = "linux") {
        let (status, said) = with_none(&["grade", "--page", "game.html"]);
        assert!(
            status == Some(2) && said.contains("install Chrome, Chromium or Edge"),
            "{said}"
        );
    }
    folder
        .run(&[
            "test",
            "a.grid",
            "--page",
            "game.html",
            "--browser",
            "nothing",
        ])
        .exits(2)
        .complains("browser nothing is not there");
    folder
        .run(&["grade", "--page", "game.html", "--browser", "true"])
        .exits(2)
        .complains("cannot start the browser");
}

#[test]
fn bad_checks_and_hints_are_refused_before_a_browser_starts() {
    let folder = with_page("letters");
    let grade = |flag: &str, text: &str| {
        folder.write("given", text);
        folder
            .run(&[
                "grade",
                "--page",
                "game.html",
                "--browser",
                "nothing",
                flag,
                "given",
            ])
            .exits(2)
    };
    grade("--checks", "test \"a\" { expect round 5 }").complains("have to pass");
    grade(
        "--checks",
        "test \"a\" { expect round 0 }\ntest \"a\" { expect round 0 }",
    )
    .complains("two tests called `a`");
    grade("--hints", "{\n\"strat\": \"#go\"}")
        .complains("unknown field `strat`")
        .complains("given:2");
    grade("--hints", "{\"version\": 2}").complains("has version 2");
    folder.write("a.grid", "start");
    folder
        .run(&["test", "a.grid", "--page", "rules.js"])
        .exits(2)
        .complains("no .html file");
}

#[test]
fn the_built_in_checks_hold_under_every_strategy() {
    let checks = std::fs::read_to_string(project("scripts/checks/spaceship.grid")).unwrap();
    for (strategy, seed) in [
        ("random", "1"),
        ("random", "2"),
        ("random", "3"),
        ("hunter", "0"),
    ] {
        let folder = Folder::new().with("a.grid", format!("strategy {strategy}\n{checks}"));
        folder
            .run(&["test", "a.grid", "--strict", "--seed", seed])
            .exits(0);
    }
}

#[test]
fn a_page_that_is_marked_as_a_maze_solution_points_to_the_flag() {
    let folder = with_page("letters");
    folder
        .run(&["grade", "game.html"])
        .exits(2)
        .complains("a web page `--page`");
    folder.run(&["grade", "."]).exits(1).prints("use `--page`");
}
