//! Each documented limit, and output that is unsafe to show or cannot be written.

use crate::support::{Folder, GAME, run};

#[test]
fn nesting_is_limited_to_64() {
    let nestings: [fn(usize) -> String; 4] = [
        |depth| "repeat 1 {".repeat(depth) + &"}".repeat(depth),
        |depth| format!("let a = {}1{}", "(".repeat(depth), ")".repeat(depth)),
        |depth| format!("expect {} round 0 {}", "(".repeat(depth), ")".repeat(depth)),
        |depth| format!("expect {} round 0", "not ".repeat(depth)),
    ];
    for nested in nestings {
        run(&nested(64)).exits(0);
        run(&nested(65)).exits(2).complains("limit of 64");
        run(&nested(200_000)).exits(2).complains("limit of 64");
    }
}

#[test]
fn source_is_limited_to_64_even_with_blocks_at_every_level() {
    let folder = Folder::new().with("65.grid", "print \"deep\"");
    for level in 0..65 {
        folder.write(
            &format!("{level}.grid"),
            format!(
                "{} source {}.grid {}",
                "repeat 1 {".repeat(64),
                level + 1,
                "}".repeat(64)
            ),
        );
    }
    folder.run(&["run", "1.grid"]).exits(0).prints("deep");
    folder.run(&["test", "1.grid"]).exits(0);
    folder
        .run(&["run", "0.grid"])
        .exits(2)
        .complains("limit of 64");
}

#[test]
fn scripts_that_source_each_other_get_a_located_error() {
    let folder = Folder::new()
        .with("a.grid", "print \"a\"\nsource b.grid")
        .with("b.grid", "source ./a.grid");
    let output = folder
        .run(&["run", "a.grid"])
        .exits(2)
        .complains("cycle")
        .complains("b.grid:1:1")
        .complains("sourced from a.grid:2");
    assert_eq!(output.stdout, "a\n");
}

#[test]
fn a_file_with_the_name_that_messages_give_inline_commands_is_no_cycle() {
    Folder::new()
        .with("-e", "print 1")
        .run(&["run", "-e", "source -e; source -e"])
        .exits(0);
}

#[test]
fn long_chains_are_no_deep_trees() {
    run(&format!(
        "expect (0{}) = 200000 {}",
        " + 1".repeat(200_000),
        "and 1 = 1 ".repeat(200_000)
    ))
    .exits(0);
}

#[test]
fn numbers_that_do_not_fit_are_refused() {
    for script in [
        "seed 9223372036854775808",
        "let a = (9223372036854775807 + 1)",
        "let a = (-9223372036854775808 / -1)",
        "let a = (1 % 0)",
        "maze new 4097 5",
        "new puzzle moves 99",
    ] {
        run(script)
            .exits(2)
            .complains("error[limit]")
            .complains("script.grid:1:");
    }
    run("expect error off-grid { place u 9223372036854775807 -1 }; expect error nothing-to-undo { undo 9223372036854775807 }").exits(0);
    run("for i in 9223372036854775806..9223372036854775807 { }").exits(0);
}

#[test]
fn an_endless_loop_is_stopped() {
    run("new\nwhile 1 = 1 { }")
        .exits(2)
        .complains("limit of 10000000")
        .complains("script.grid:2:1");
    let steps = |limit: &str| {
        Folder::new().run(&["run", "-k", "--max-steps", limit, "-e", "repeat 2 { new }"])
    };
    steps("5").exits(0);
    steps("4").exits(2).complains("--max-steps");
}

#[test]
fn undo_reaches_exactly_10000_commands() {
    let script = "repeat 10001 { new }; expect error nothing-to-undo { undo 10001 }; undo 10000; expect error nothing-to-undo { undo }; redo 10000";
    Folder::new().run(&["run", "-qe", script]).exits(0);
}

#[test]
fn a_note_has_4096_characters() {
    run(&format!("note {}", "é".repeat(4096))).exits(0);
    run(&format!("note {}", "é".repeat(4097)))
        .exits(2)
        .complains("4,096");
}

#[test]
fn a_maze_has_4096_rows_and_columns() {
    let check = |maze: String| {
        Folder::new()
            .with("m", maze)
            .with("l", "")
            .run(&["emf", "m", "l"])
    };
    check(format!("1{}", "-".repeat(4095))).exits(0);
    check(format!("1{}", "\n-".repeat(4095))).exits(0);
    check(format!("1{}", "-".repeat(4096)))
        .exits(2)
        .complains("4096 x 4096");
    check(format!("1{}", "\n-".repeat(4096)))
        .exits(2)
        .complains("4096 x 4096");
    run(&format!("maze layout {{ 1{} }}", " -".repeat(5000)))
        .exits(2)
        .complains("4096 x 4096");
}

#[cfg(unix)]
#[test]
fn an_endless_stream_is_refused() {
    for line in [
        "gridplay run /dev/zero",
        "gridplay emf /dev/zero",
        "gridplay replay /dev/zero",
        "gridplay < /dev/zero",
        "yes '# nothing at all' | gridplay",
    ] {
        Folder::new().shell(line).exits(2).complains("64 MB");
    }
}

#[test]
fn yaml_that_nests_or_aliases_is_refused_unread() {
    let many_fields: String = (0..100).map(|number| format!("f{number}: x\n")).collect();
    let nested = "{a: ".repeat(100_000);
    for step in [
        format!("x: {nested}\n"),
        format!("x:\n  {nested}\n"),
        format!("x: y\u{85}z: {nested}\n"),
        "x: &a b\ny: *a\n".into(),
        many_fields,
    ] {
        let text = format!(
            "format: gridplay-recording\nversion: 1\n...\n---\ncommand: seed 1\n{step}...\n"
        );
        Folder::new()
            .with("r", text)
            .run(&["replay", "r"])
            .exits(2)
            .complains("error[bad-recording]");
    }
}

#[test]
fn an_error_far_into_a_long_line_is_shown_briefly() {
    let output = run(&format!(
        "{}plcae{}",
        "new;".repeat(250_000),
        ";new".repeat(1000)
    ))
    .exits(2)
    .complains("script.grid:1:1000001");
    assert!(output.stderr.len() < 1000);
    assert!(run(&"x".repeat(1_000_000)).exits(2).stderr.len() < 2000);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let evil = "\u{1b}[2J\u{7}\u{9b}";
    let name = format!("a{evil}.grid");
    let folder = Folder::new()
        .with(
            &name,
            format!("note \"{evil}\"; print \"{evil}\"; move \u{1b}x; maze load \"{evil}\""),
        )
        .with("b.grid", evil);
    let runs = [
        vec!["run", "-k", &name, "b.grid", "--json"],
        vec!["run", "-k", &name, "--record", "r"],
        vec!["replay", "r"],
        vec!["test", "."],
    ];
    for output in runs.map(|args| folder.run(&args)) {
        let shown = output.stdout + &output.stderr;
        assert!(
            shown.contains("[2J") && !shown.contains(['\u{1b}', '\u{7}', '\u{9b}']),
            "{shown:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let output = Folder::new()
        .shell("(gridplay run -e 'repeat 1000000 { show }'; echo status $? >&2) | head -1");
    assert_eq!(
        (output.stdout.as_str(), output.stderr.as_str()),
        ("> show\n", "status 0\n")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_and_loses_nothing_already_written() {
    let folder = Folder::new().with(
        "a.grid",
        format!("{GAME}; record r; repeat 5 {{ move w; undo }}; expect round 1; print \"alive\""),
    );
    folder
        .shell("gridplay run a.grid > /dev/full")
        .exits(2)
        .complains("cannot write to standard output");
    // A limit on the size of files stands in for the disk.
    folder
        .shell("rm r; trap '' XFSZ; ulimit -f 3; gridplay run -qk a.grid")
        .exits(2)
        .complains("the game is not lost")
        .prints("alive");
    assert_eq!(
        folder
            .run(&["replay", "r"])
            .exits(0)
            .prints("Verified 8 steps")
            .stderr,
        ""
    );
}

#[test]
fn a_session_that_is_full_ends_the_run() {
    let script = format!(
        "repeat 1000000 {{ note \"{}\" }}; print \"after\"",
        "🚀".repeat(4096)
    );
    assert_eq!(
        Folder::new()
            .run(&["run", "-qke", &script])
            .exits(2)
            .complains("700 MB")
            .stdout,
        ""
    );
}

#[test]
fn after_a_hundred_failures_each_gets_one_line() {
    let output = Folder::new()
        .pipe(&["run", "-", "-k"], "w\n".repeat(150))
        .exits(1);
    assert_eq!(
        (
            output.stderr.matches("error[wrong-stage]").count(),
            output.stderr.matches("help:").count()
        ),
        (150, 100)
    );
    output.complains("<stdin>:150:1: error");
}
