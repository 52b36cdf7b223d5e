//! `test "NAME" { }`, and the flags that go with it.

use crate::support::{Folder, GAME, printed, run};

fn suite() -> Folder {
    let tests = "test \"moves <up>\" { move w; expect user 4 5 }
        test \"fails\" { let n = 3; print \"n is $n\"; expect [$n] = ship() }
        test \"loops\" { while 1 = 1 { } }
        for way in [\"a\", \"d\"] { test f\"moves $way\" { move $way; expect round 2 } }";
    Folder::new()
        .with("a.grid", format!("{GAME}\n{tests}"))
        .with("plain.grid", "expect round 0")
}

fn verdicts(stdout: &str) -> Vec<&str> {
    stdout
        .lines()
        .filter(|line| !line.starts_with(' ') && !line.is_empty())
        .collect()
}

#[test]
fn each_test_is_reported_by_name_and_a_failure_stops_no_other() {
    let folder = suite();
    let output = folder
        .run(&[
            "test",
            "a.grid",
            "plain.grid",
            "--max-steps",
            "1000",
            "--junit",
            "r.xml",
        ])
        .exits(1);
    let output = output.prints("[3] = [5, 5] is false").prints("n is 3");
    let expected = [
        "ok      a.grid: moves <up>",
        "FAILED  a.grid: fails",
        "FAILED  a.grid: loops",
        "ok      a.grid: moves a",
        "ok      a.grid: moves d",
        "ok      plain.grid",
        "4 passed, 2 failed",
    ];
    assert_eq!(verdicts(&output.stdout), expected);
    let text = folder.read("r.xml");
    let report = roxmltree::Document::parse(&text).unwrap();
    let names: Vec<_> = report
        .descendants()
        .filter(|node| node.has_tag_name("testcase"))
        .filter_map(|case| case.attribute("name"))
        .collect();
    assert_eq!(
        names,
        [
            "moves <up>",
            "fails",
            "loops",
            "moves a",
            "moves d",
            "plain.grid"
        ]
    );
}

#[test]
fn a_filter_picks_tests_by_name_and_other_files_by_path() {
    let folder = suite().with("broken.grid", "oops");
    folder
        .run(&["test", "--filter", "moves"])
        .exits(0)
        .prints("3 passed, 0 failed");
    folder
        .run(&["test", "--filter", "plain"])
        .exits(0)
        .prints("1 passed, 0 failed");
    folder
        .run(&["test", "--filter", "nothing"])
        .exits(2)
        .complains("`nothing`");
}

#[test]
fn a_test_leaves_no_trace_and_under_run_its_failure_is_ordinary() {
    let inside =
        "move w; seed 5; strategy random; let n = 2; def f() { return 2 }; print random(1, 1)";
    let after = "expect round 1; print [$n, f(), random(1, 999)]; undo; expect stage setup";
    let script = |test: &str| {
        printed(&format!(
            "{GAME}; let n = 1; def f() {{ return 1 }}; {test}; {after}"
        ))
    };
    assert_eq!(
        script(&format!("test \"t\" {{ {inside} }}")),
        script("print 1")
    );
    assert_eq!(
        printed("def f(n) { test \"t\" { let n = 2 }; print $n }; f(1)"),
        "1\n"
    );
    assert_eq!(
        run("test \"t\" { start }; print 1")
            .exits(1)
            .complains("in the test \"t\"")
            .stdout,
        ""
    );
}

#[test]
fn a_failure_outside_the_tests_and_a_test_without_an_expectation_are_told() {
    let folder = Folder::new().with("a.grid", "test \"idle\" { new }; start");
    let output = folder
        .run(&["test", "a.grid"])
        .exits(1)
        .complains("\"idle\" passes, but no expectation ran");
    assert_eq!(
        verdicts(&output.stdout),
        [
            "ok      a.grid: idle",
            "FAILED  a.grid",
            "1 passed, 1 failed"
        ]
    );
}

#[test]
fn update_works_inside_tests_but_not_inside_procedures() {
    let script = |a, b| {
        format!(
            "def f() {{ expect round 7 }}\ntest \"a\" {{ expect round {a}; start }}\ntest \"b\" {{ expect mines {b}; f() }}"
        )
    };
    let folder = Folder::new().with("a.grid", script(7, 7));
    folder
        .run(&["test", "--update"])
        .exits(1)
        .prints("1 updated");
    assert_eq!(folder.read("a.grid"), script(0, 0));
}

#[test]
fn variables_and_the_seed_come_from_the_command_line() {
    let folder = Folder::new().with("a.grid", "expect [$n, $way, $at, $odd] = [-3, \"w\", [1, 2], \"1 + ; #=\"]; let first = random(1, 9999); seed 4; expect random(1, 9999) = $first");
    for call in ["run", "test"] {
        folder
            .run(&[
                call,
                "a.grid",
                "--seed",
                "4",
                "--var",
                "n=-3",
                "--var",
                "way=w",
                "--var=at=[1,2]",
                "--var",
                "odd=1 + ; #=",
            ])
            .exits(0);
        for wrong in ["n", "round=1", "a b=1", "=1"] {
            folder
                .run(&[call, "a.grid", "--var", wrong])
                .exits(2)
                .complains("NAME=VALUE");
        }
    }
}

#[test]
fn run_i_goes_on_where_the_script_failed() {
    let folder = Folder::new().with(
        "a.grid",
        "let n = 4; def f() { return $n }; start; let n = 5",
    );
    assert_eq!(
        folder
            .pipe(&["run", "-qi", "a.grid"], "print f()")
            .exits(1)
            .stdout,
        "4\n"
    );
}
