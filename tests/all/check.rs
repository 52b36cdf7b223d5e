//! The warnings of `gridplay check`.

use crate::support::{Folder, project};

/// Statements that fail whenever they are reached, with the code that they fail with.
const CERTAIN_FAILURES: &[(&str, &str)] = &[
    ("maze layout { 1-q }", "bad-maze"),
    ("place r 11 1", "off-grid"),
    ("remove $n (5 * 3)", "off-grid"),
    ("help nosuch", "syntax"),
    ("maze u as 10", "no-such-player"),
    ("maze solve as 0", "no-such-player"),
    ("maze new 4097 $n", "limit"),
    ("maze new 1 1", "bad-maze"),
    ("new random mines 0", "bad-layout"),
    ("new random asteroids 90 mines 10", "bad-layout"),
    ("new puzzle moves 17", "limit"),
    ("undo -1", "syntax"),
    ("undo 10001", "nothing-to-undo"),
    ("print ($n / (1 - 1))", "limit"),
    ("expect 1 = 2 and round 0", "expectation"),
    ("expect user 0 1 or mines < -1", "expectation"),
    ("expect board { u }", "expectation"),
    ("expect maze board { 1-q }", "expectation"),
    ("if cell 11 1 a { }", "off-grid"),
    ("print $never", "syntax"),
    ("source missing.grid", "io"),
    ("source broken.txt", "syntax"),
    ("source a.grid", "limit"),
    ("maze load missing.emf", "io"),
    ("maze moves from broken.txt", "bad-maze"),
];

#[test]
fn what_must_fail_is_a_warning_with_the_code_that_it_fails_with() {
    for (statement, code) in CERTAIN_FAILURES {
        let folder = Folder::new().with("broken.txt", "oops");
        folder.write(
            "a.grid",
            format!("let n = 1; maze new 5 5\nrepeat 1 {{ {statement} }}"),
        );
        assert_eq!(
            folder
                .run(&["check", "a.grid", "--json"])
                .exits(0)
                .complains("a.grid:2:")
                .stdout,
            ""
        );
        let found = folder
            .run(&["check", "a.grid", "--strict", "--json"])
            .exits(1)
            .json();
        let failed = folder
            .run(&["run", "a.grid", "--json"])
            .json()
            .pop()
            .unwrap();
        assert_eq!(found.len(), 1, "{statement}");
        assert_eq!(
            [&found[0]["error"]["code"], &failed["error"]["code"]],
            [code; 2],
            "{statement}"
        );

        folder.write(
            "a.grid",
            format!("let n = 1; expect error {{ {statement} }}"),
        );
        assert_eq!(
            folder.run(&["check", "a.grid", "--strict"]).exits(0).stderr,
            ""
        );
    }
}

#[test]
fn statements_after_quit_are_named_once() {
    let output = Folder::new()
        .pipe(&["check", "-"], "if round 0 { quit }\nexit\nnew\nnew")
        .exits(0);
    assert_eq!(
        output
            .complains("<stdin>:3:1")
            .stderr
            .matches("never reached")
            .count(),
        1
    );
}

#[test]
fn variables_and_files_are_followed_through_source() {
    let folder = Folder::new()
        .with(
            "t/main.grid",
            "let given = 1; source lib/helper.grid; print $taken; save kept.grid; source kept.grid",
        )
        .with("t/lib/helper.grid", "let taken = $given");
    assert_eq!(folder.run(&["check", "--strict", "t"]).exits(0).stderr, "");
    folder
        .run(&["check", "t/lib"])
        .exits(0)
        .complains("nothing sets `$given`");
    folder.edit("t/lib/helper.grid", "$given", "$gven");
    folder
        .run(&["check", "t/main.grid"])
        .exits(0)
        .complains("helper.grid:1:13")
        .complains("did you mean `$given`");
}

#[test]
fn the_projects_scripts_have_no_warning() {
    Folder::new()
        .run(&["check", "--strict", project("scripts").to_str().unwrap()])
        .exits(0);
}

#[test]
fn a_file_that_a_computed_name_fits_is_not_missed() {
    let warns = |saved: &str, read: &str| {
        let script = format!("let n = 1; let name = \"a\"; save {saved}; source {read}");
        Folder::new()
            .with("a.grid", script)
            .run(&["check", "a.grid"])
            .exits(0)
            .stderr
            .contains("cannot read")
    };
    for saved in [
        r#"f"g-$n.grid""#,
        r#"f"./sub/../g-$n.grid""#,
        r#"f"g-$($n + 0).$name""#,
        r#"f"$name""#,
        r#"f"$name/g-1.grid""#,
    ] {
        assert!(!warns(saved, "g-1.grid"), "{saved}");
    }
    for read in ["other.grid", "g-1.txt"] {
        assert!(warns(r#"f"g-$n.grid""#, read), "{read}");
    }
}

#[test]
fn every_unknown_name_is_reported_but_only_the_first_get_a_suggestion() {
    let script: String = (1000..1200)
        .map(|number| format!("let total{number} = $totl{number}\n"))
        .collect();
    let warnings = Folder::new()
        .with("a.grid", script)
        .run(&["check", "a.grid"])
        .exits(0)
        .stderr;
    assert_eq!(
        [
            warnings.matches("nothing sets").count(),
            warnings.matches("did you mean").count()
        ],
        [200, 50]
    );
}
