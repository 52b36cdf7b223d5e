//! `gridplay test`.

use crate::support::{Folder, GAME, utf16};

#[test]
fn every_failure_is_reported_in_a_fixed_order() {
    let folder = Folder::new()
        .with("t/b/wrong.grid", "place u 1 1; expect user 1 2")
        .with("t/a.grid", "new")
        .with("t/c.grid", "oops")
        .with("t/notes.txt", "oops");
    let output = folder
        .run(&["test", "t", "t/a.grid", "-j", "3"])
        .exits(1)
        .prints("2 differing cells");
    let verdicts: Vec<&str> = output
        .stdout
        .lines()
        .filter(|line| !line.starts_with(' ') && !line.is_empty())
        .collect();
    assert_eq!(
        verdicts,
        [
            "ok      t/a.grid",
            "FAILED  t/b/wrong.grid",
            "FAILED  t/c.grid",
            "1 passed, 2 failed"
        ]
    );
    assert_eq!(folder.run(&["test", "t", "-j", "1"]).stdout, output.stdout);
}

#[test]
fn no_tests_and_a_missing_path_are_unusable() {
    Folder::new()
        .run(&["test", "."])
        .exits(2)
        .complains("no tests");
    Folder::new()
        .with("a.grid", "")
        .run(&["test", "a.grid", "missing"])
        .exits(2)
        .complains("missing");
}

#[test]
fn the_junit_report_is_xml_whatever_it_quotes() {
    let folder = Folder::new()
        .with("a<&\"\u{1}.grid", "oops ]]> \u{1b} \u{ffff} <b>")
        .with("b.grid", "")
        .with("r.xml", "");
    folder.run(&["test", ".", "--junit", "r.xml"]).exits(1);
    let text = folder.read("r.xml");
    let report = roxmltree::Document::parse(&text).unwrap();
    assert_eq!(
        (
            report.root_element().attribute("tests"),
            report.root_element().attribute("failures")
        ),
        (Some("2"), Some("1"))
    );
    let failure = report
        .descendants()
        .find(|node| node.has_tag_name("failure"))
        .unwrap();
    assert_eq!(
        failure.parent().unwrap().attribute("name"),
        Some("./a<&\"␁.grid")
    );
    assert!(failure.text().unwrap().contains("]]>"));
}

/// Pairs of a line that fails and what it becomes.
const UPDATES: &[(&str, &str)] = &[
    ("  EXPECT  round=7   # why", "  EXPECT  round=1   # why"),
    (
        "expect user 2,2; expect cell 1 1 r",
        "expect user 1,1; expect cell 1 1 u",
    ),
    (
        "expect stage end; expect outcome user; expect boxed-in",
        "expect stage play; expect outcome none; expect not boxed-in",
    ),
    (
        "expect cell 1 1*; expect user 2-2",
        "expect cell 1 1 u; expect user 1 1",
    ),
    (
        "expect (round 7); expect Maze  Solved",
        "expect (round 1); expect not Maze  Solved",
    ),
    (
        "expect error asteroid { move w }",
        "expect error off-grid { move w }",
    ),
    (
        "expect board fill . {\n\t.u.r  # first\n\t# between\n\tM...\n}",
        "expect board fill . {\n\tu..r  # first\n\t# between\n\tM...\n}",
    ),
    (
        "expect board fill . {\n  u  # only\n}",
        "expect board fill . {\n  u..r  # only\n  m...\n}",
    ),
    ("expect maze board { }", "expect maze board {\n  1-g\n}"),
    (
        "expect maze board { -,1,g x,x,x }",
        "expect maze board { 1,-,g }",
    ),
    (
        "if round 1 { expect maze player 1 9 9 }; expect maze winner 1",
        "if round 1 { expect maze player 1 1 1 }; expect maze winner none",
    ),
];

#[test]
fn update_rewrites_values_and_keeps_everything_else() {
    let script = |lines: Vec<&str>| {
        format!(
            "# é\nlayout fill . {{ u..r m }}; start; maze layout {{ 1-g }}\n{}",
            lines.join("\n")
        )
    };
    let (before, after): (Vec<_>, Vec<_>) = UPDATES.iter().copied().unzip();
    let (before, after) = (script(before), script(after));
    let encoders: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        utf16,
    ];
    for saved in encoders {
        let folder = Folder::new().with("a.grid", saved(&before));
        folder
            .run(&["test", "a.grid", "--update"])
            .exits(0)
            .prints("+  EXPECT  round=1")
            .prints("1 updated");
        let updated = std::fs::read(folder.path("a.grid")).unwrap();
        assert!(
            updated == saved(&after),
            "{}",
            String::from_utf8_lossy(&updated)
        );
        let modified = || {
            folder
                .path("a.grid")
                .metadata()
                .unwrap()
                .modified()
                .unwrap()
        };
        let when = modified();
        folder
            .run(&["test", "a.grid", "--update"])
            .exits(0)
            .prints("0 updated");
        assert_eq!(modified(), when);
    }
}

#[test]
fn what_cannot_be_updated_safely_still_fails() {
    let not_updatable = [
        "repeat 1 { expect round 7 }",
        "expect round > 7",
        "let n = 7; expect round $n",
        "expect round 7 or round 8",
        "source b.txt",
        "expect error { move w }; expect round 7",
        "move x; expect round 7",
    ];
    for script in not_updatable.map(|line| format!("{GAME}; {line}")) {
        let folder = Folder::new()
            .with("a.grid", &script)
            .with("b.txt", "expect round 7");
        folder
            .run(&["test", ".", "--update"])
            .exits(1)
            .prints("0 updated");
        assert_eq!(
            (folder.read("a.grid"), folder.read("b.txt").as_str()),
            (script, "expect round 7")
        );
    }
}

#[test]
fn an_update_is_run_before_it_is_written_and_its_files_are_written_once() {
    let folder = Folder::new().with(
        "a.grid",
        "place u 1 1; save out.txt; source out.txt; expect user 2 2",
    );
    folder
        .run(&["test", "a.grid", "--update"])
        .exits(0)
        .prints("1 updated");
    assert!(
        folder.read("a.grid").ends_with("user 1 1") && folder.read("out.txt").starts_with("layout")
    );

    // What fails for another reason is reported from the run of the new text.
    let script = "maze layout { 1-g }; expect maze board { 1-g }; expect round 7; start";
    let folder = Folder::new().with("b.grid", script);
    folder
        .run(&["test", "b.grid", "--update"])
        .exits(1)
        .prints("no-user");
    assert_eq!(folder.read("b.grid"), script.replace('7', "0"));
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_and_pipes_are_passed_over() {
    let folder = Folder::new()
        .with("elsewhere/bad.grid", "expect round 9")
        .with("t/ok.grid", "expect round 0");
    folder
        .shell("cd t; ln -s ../elsewhere a; ln -s ../elsewhere b; ln -s . loop; mkfifo x.grid")
        .exits(0);
    folder
        .run(&["test", "t"])
        .exits(1)
        .prints("FAILED  t/a/bad.grid")
        .prints("1 passed, 1 failed")
        .complains("x.grid");
    for tool in ["check", "fmt"] {
        folder.run(&[tool, "t"]).exits(0).complains("x.grid");
    }
}

#[test]
fn quitting_is_no_error() {
    let folder = Folder::new()
        .with("a.grid", "expect error { quit }")
        .with("b.grid", "expect error { source q }")
        .with("q", "quit");
    folder
        .run(&["test"])
        .exits(1)
        .prints("0 passed, 2 failed")
        .prints("was accepted");
}

#[test]
fn a_pass_that_may_mean_nothing_gets_a_warning() {
    let warning = |script: &str| {
        let folder = Folder::new()
            .with("a.grid", script)
            .with("more", "expect round 9");
        let warning = folder.run(&["test"]).exits(0).stderr;
        folder
            .run(&["test", "--strict"])
            .exits(i32::from(!warning.is_empty()));
        warning
    };
    for script in ["new", "repeat 0 { expect round 9 }"] {
        assert!(warning(script).contains("no expectation ran"), "{script}");
    }
    for rest in [
        "quit; expect round 9",
        "if round 0 { quit }; source more",
        "task \"x\" goal round 9 solution { quit }",
    ] {
        assert!(
            warning(&format!("expect round 0; {rest}")).contains("unreached"),
            "{rest}"
        );
    }
    for script in [
        "expect round 0; quit; new",
        "for n in 1..3 { if $n = 2 { quit }; expect round 0 }",
    ] {
        assert_eq!(warning(script), "");
    }
}

#[test]
fn a_merge_conflict_is_named_and_never_updated() {
    let whole = "<<<<<<< HEAD\n  1-g\n=======\n  -1g\n>>>>>>> other\n";
    for rows in [whole, "  1-g\n>>>>>>> other\n"] {
        let script =
            format!("maze layout {{ 1-g }}\nexpect maze board {{\n{rows}}}\nexpect round 7\n");
        let folder = Folder::new().with("a.grid", &script);
        folder
            .run(&["test", "--update"])
            .exits(1)
            .prints("merge conflict");
        folder
            .pipe(&["run", "-"], script.as_str())
            .exits(2)
            .complains("merge conflict");
        assert_eq!(folder.read("a.grid"), script);
    }
    Folder::new()
        .with("m.emf", whole)
        .run(&["emf", "m.emf"])
        .exits(2)
        .complains("merge conflict");
}

#[test]
fn update_rewrites_only_the_chosen_tests() {
    let script =
        "expect round 5\ntest \"first\" { expect round 6 }\ntest \"second\" { expect round 7 }\n";
    let folder = Folder::new()
        .with("both.grid", script)
        .with("plain.grid", "expect round 5\n");
    for filter in ["frist", "both"] {
        folder.run(&["test", "--update", "--filter", filter]);
        assert_eq!(
            [folder.read("both.grid"), folder.read("plain.grid")],
            [script, "expect round 5\n"]
        );
    }
    folder
        .run(&["test", "--update", "--filter", "first"])
        .exits(1);
    assert_eq!(folder.read("both.grid"), script.replace('6', "0"));
    folder
        .run(&["test", "--update", "plain.grid", "--filter", "plain"])
        .exits(0);
    assert_eq!(folder.read("plain.grid"), "expect round 0\n");
}

#[cfg(unix)]
#[test]
fn update_keeps_an_edit_that_is_saved_while_it_runs() {
    // The script waits at a pipe, which opens only once the script itself has been read. It is run
    // twice.
    let folder = Folder::new().with("a.grid", "source pipe; expect round 5\n");
    let edit = "(exec 3> pipe; echo '# new' >> a.grid); while :; do : > pipe; done";
    let line = format!("mkfifo pipe; ({edit}) >&- 2>&- & gridplay test a.grid --update; kill $!");
    folder
        .shell(&line)
        .prints("has been changed since it was read");
    assert_eq!(
        folder.read("a.grid"),
        "source pipe; expect round 5\n# new\n"
    );
}
