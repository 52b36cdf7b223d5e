//! Statements, their errors, and the ways to run them.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{BINARY, Folder, GAME, as_saved, json, last, printed, run};

#[test]
fn variables_sums_and_loops() {
    assert_eq!(
        printed(
            "let a = (2 + 3 * -4 - 7 / 2 % 2); let A = 1; print \"$a $A costs $5, \"\"$round\"\"\""
        ),
        "-11 1 costs $5, \"0\"\n"
    );
    assert_eq!(
        printed(
            "for i in -1..1 { print $i }; for i in 2..1 { print \"never\" }; repeat 2 { print ($i + 1) }"
        ),
        "-1\n0\n1\n2\n2\n"
    );
    assert_eq!(
        printed(
            "let n = 0\nwhile $n < 3 {\n let n = $n + 1\n if $n = 1 { print \"a\" } else if $n = 2 { print \"b\" } else { print \"c\" }\n}"
        ),
        "a\nb\nc\n"
    );
    assert_eq!(printed("print \"a\"; quit; print \"b\""), "a\n");
}

#[test]
fn not_binds_before_and_and_that_before_or() {
    run("expect 1 = 1 or 1 = 2 and 1 = 2; expect not (not 1 = 2 and 1 = 2); expect not ((1 = 1 or 1 = 2) and (1 + 1) = 3)").exits(0);
}

#[test]
fn a_note_without_quotes_takes_the_whole_line() {
    assert_eq!(last("NOTE a; b # c } \"d\"  ")["text"], "a; b # c } \"d\"");
}

#[test]
fn rendered_errors() {
    let folder = Folder::new()
        .with("inner/a.grid", "for i in 1..3 {\n  source b.grid\n}\n")
        .with("inner/b.grid", "place a $i 1\nplace m 2 $i\n");
    let scripts = [
        "plcae u 1 1\nplace u 1\nrepeat 2 {\n  maze laod x\n}\nelse { }\nexpect rond 3\nnote \"open\nwhile stage play {",
        "move l",
        "source inner/a.grid",
        "let total = 1; print \"$totl\"",
        "layout fill a { .r.r aaaa u.am }; start; move d robots 1,2>1,3; expect proper",
        "layout fill . { u.r m }\nexpect board fill . { .ur m }",
        "maze layout { 1-g }; d",
    ];
    insta::assert_snapshot!(
        scripts
            .map(|script| folder.run(&["run", "-e", script]).stderr)
            .join("\n")
    );
}

#[test]
fn rendered_play() {
    insta::assert_snapshot!(run("layout fill . { . .u.m ....m .....m ......r }; start; analyze; move d,d; maze layout { 1-- x-2 xgx }; maze moves u,l,r").exits(0).stdout);
}

#[test]
fn an_error_gives_its_status_from_a_file_from_standard_input_and_inline() {
    for (script, status) in [
        ("start", 1),
        ("expect round 3", 1),
        ("expect error { new }", 1),
        ("expect error io { start }", 1),
        ("strat", 2),
        ("maze load none", 2),
        ("print $x", 2),
    ] {
        let folder = Folder::new().with("a.grid", script);
        for output in [
            folder.run(&["run", "a.grid"]),
            folder.run(&["run", "-e", script]),
            folder.pipe(&[], script),
        ] {
            assert!(!output.exits(status).stderr.is_empty());
        }
    }
}

#[test]
fn a_file_is_parsed_whole_but_standard_input_runs_as_it_comes() {
    let script = "print \"one\"; oops; print \"two\"\nstart\nprint \"three\"";
    assert_eq!(run(script).exits(2).stdout, "");
    assert_eq!(
        Folder::new().pipe(&["run", "-"], script).exits(2).stdout,
        "one\n"
    );
    assert_eq!(
        Folder::new()
            .pipe(&["run", "-", "--keep-going"], script)
            .exits(2)
            .stdout,
        "one\ntwo\nthree\n"
    );
}

#[test]
fn each_file_has_a_fresh_session_and_the_worst_status_wins() {
    let folder = Folder::new()
        .with("a.grid", "place u 1 1; print \"a\"")
        .with("refused.grid", "start");
    assert_eq!(
        folder
            .run(&["run", "-q", "a.grid", "a.grid"])
            .exits(0)
            .stdout,
        "a\na\n"
    );
    assert_eq!(
        folder
            .run(&["run", "-q", "refused.grid", "a.grid", "missing.grid"])
            .exits(2)
            .stdout,
        ""
    );
    assert_eq!(
        folder
            .run(&["run", "-qk", "refused.grid", "a.grid"])
            .exits(1)
            .stdout,
        "a\n"
    );
}

#[test]
fn check_reports_every_error_and_runs_nothing() {
    let folder = Folder::new().with(
        "a.grid",
        "save x\nplcae\nrepeat 2 { move l }\nexpect error { place z 1 1 }\nplace q 1 1\nmaze move\n",
    );
    let lines: Vec<_> = folder
        .run(&["check", "a.grid", "--json"])
        .exits(2)
        .json()
        .iter()
        .map(|error| error["line"].as_u64().unwrap())
        .collect();
    assert_eq!(lines, [2, 3, 5, 6]);
    assert!(!folder.path("x").exists());
}

#[test]
fn a_line_that_comes_again_means_the_same_and_keeps_its_own_place() {
    let lines = "maze layout { 1--2 xxxg }\nmaze r\nmaze l; maze r\nw,a\nmaze r # on\nmove q\nundo 2\nlayout fill . {\nu\n}\n";
    let script = lines.repeat(3);
    let never_alike: String = script
        .lines()
        .enumerate()
        .map(|(number, line)| format!("{line}{}\n", " ".repeat(number + 1)))
        .collect();
    assert_eq!(json(&script).len(), 30);
    assert_eq!(json(&script), json(&never_alike));
    run("new\nnew\nnew new\n")
        .exits(2)
        .complains("script.grid:3:5");
}

#[test]
fn a_script_is_the_same_however_it_was_saved() {
    let script =
        "# größe\nlayout fill . {\n\tu.r   # a row\n\tm\n}\n  START ;move  S\nnote héllo 🚀\n";
    for bytes in as_saved(script) {
        let folder = Folder::new().with("ü.grid", &bytes);
        assert_eq!(
            folder.run(&["run", "ü.grid"]).exits(0).stdout,
            run(script).stdout
        );
        assert_eq!(
            folder.pipe(&["run", "-"], bytes).exits(0).stdout,
            run(script).stdout
        );
    }
}

#[test]
fn a_bot_is_answered_before_more_is_awaited() {
    let folder = Folder::new();
    let mut command = folder.command(BINARY, &["run", "-", "--json", "--keep-going"]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (said, heard) in [
        ("w\n", "wrong-stage"),
        ("oops\r\n", "syntax"),
        ("layout fill . {\nu\n}\n", "\"user\":[1,1]"),
    ] {
        child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(said.as_bytes())
            .unwrap();
        assert!(answers.next().unwrap().unwrap().contains(heard));
    }
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
#[ignore = "needs python3"]
fn the_example_bot_plays_whole_games() {
    let bot = crate::support::project("scripts/bot.py");
    let output = Folder::new()
        .shell(&format!("python3 '{}' --games 20", bot.display()))
        .exits(0);
    assert_eq!(
        output
            .stdout
            .lines()
            .filter(|line| line.starts_with("seed "))
            .count(),
        20
    );
}

#[test]
fn one_history_serves_both_games() {
    run(&format!(
        "{GAME}; maze layout {{ 1-g }}; move w; maze r; strategy random; seed 4; note x
         expect error nothing-to-undo {{ undo 9 }}
         undo 2; expect user 5 5 and not maze solved
         expect error nothing-to-redo {{ redo 3 }}
         redo; expect user 4 5
         new; expect error nothing-to-redo {{ redo }}
         undo 3; expect error no-maze {{ maze show }}"
    ))
    .exits(0);
}

#[test]
fn the_same_move_after_undo_gets_the_same_reply() {
    for strategy in ["random", "hunter", "master"] {
        let answers = json(&format!(
            "strategy {strategy}; {GAME}; move w; undo; move s; undo; move w"
        ));
        assert_eq!(answers[6], answers[10]);
    }
}

#[test]
fn a_saved_position_lays_itself_out() {
    let folder = Folder::new().with(
        "in/a.grid",
        "layout fill . { um . . ..r.m }; start; move d; save \"my \"\"game\"\".grid\"",
    );
    let played = folder
        .run(&["run", "in/a.grid", "--json"])
        .exits(0)
        .json()
        .pop()
        .unwrap();
    assert_eq!(
        folder.run(&["run", "in/my \"game\".grid", "--json"]).json()[0]["space"]["board"],
        played["space"]["board"]
    );
}

#[test]
fn help_and_completions_come_from_the_tables() {
    run("help; help move; help maze; help maze solve; help conditions")
        .exits(0)
        .prints("maze move WAY")
        .prints("boxed-in");
    run("help plcae").exits(2).complains("help place");
    Folder::new()
        .run(&["completions", "bash"])
        .exits(0)
        .prints("--keep-going");
}
