//! `def`, `return`, `break` and `continue`.

use crate::support::{Folder, GAME, printed, run};

#[test]
fn what_a_procedure_sets_is_its_own_and_reads_the_global_until_then() {
    let script = "let n = 1; let i = 7; def f(p) { print $n; let n = $p; for i in 1..2 { }; print $n + $i }; f(10); f(20); print [$n, $i]";
    assert_eq!(printed(script), "1\n12\n1\n22\n[1, 7]\n");
    run("def inner() { print $p }; def outer(p) { inner() }; outer(1)")
        .exits(2)
        .complains("unknown variable `$p`");
}

#[test]
fn return_break_and_continue_leave_what_they_should() {
    let script = "def first(list) { for n in $list { if $n < 0 { continue }; if $n = 0 { break }; while 1 = 1 { return $n } } }
        def odd(n) { return $n % 2 = 1 and stage setup }
        print [first([-1, 5, 6]), first([0, 5]), odd(3), odd(4)]; if odd(1) and not odd(2) { print \"yes\" }";
    assert_eq!(printed(script), "[5, [], 1, 0]\nyes\n");
    for misplaced in [
        "break",
        "return",
        "def f() { continue }",
        "repeat 1 { def f() { break } }",
        "def f() { test \"t\" { return } }",
        "def f() { def g() { } }",
    ] {
        assert_eq!(
            run(&format!("print 1; {misplaced}"))
                .exits(2)
                .complains("inside a")
                .stdout,
            ""
        );
    }
}

#[test]
fn a_procedure_may_call_itself_1024_deep_however_it_nests() {
    let sink = |depth: usize, blocks: usize| {
        let call = format!(
            "{} return 1 + {}sink($n - 1){} {}",
            "repeat 1 {".repeat(blocks),
            "(0 + ".repeat(blocks),
            ")".repeat(blocks),
            "}".repeat(blocks)
        );
        Folder::new().with(
            "a.grid",
            format!(
                "def sink(n) {{ if $n = 1 {{ return 1 }}; {call} }}; expect sink({depth}) = {depth}"
            ),
        )
    };
    for call in ["run", "test"] {
        sink(1024, 9).run(&[call, "a.grid"]).exits(0);
        assert!(
            sink(1024, 60)
                .shell(&format!("! gridplay {call} a.grid 2>&1"))
                .exits(0)
                .prints("error[limit]")
                .stdout
                .len()
                < 3000
        );
    }
    sink(1025, 0)
        .run(&["run", "a.grid"])
        .exits(2)
        .complains("limit of 1024");
    run("def f() { expect error { for n in [1] { task \"t\" goal f() solution { } } } }; f()")
        .exits(0)
        .prints("limit of 1024");
    run("def f() { test \"t\" { f() } }; f()")
        .exits(2)
        .complains("inside a test");
}

#[test]
fn a_procedure_outlives_its_file_and_an_error_shows_the_calls() {
    let folder = Folder::new()
        .with(
            "lib/a.grid",
            "def put(row) {\n  place a $row 1\n}\ndef load() { source b.grid }",
        )
        .with("lib/b.grid", "let n = 5");
    let typed = "source lib/a.grid\ndef twice(n) { load(); put($n); put($n) }\nfor i in 3..3 { twice($i) }\nprint $n";
    let answers = folder.pipe(&["--json", "-k"], typed).exits(1).json();
    let failure = answers.iter().find(|answer| answer["ok"] == false).unwrap();
    assert_eq!(
        (&failure["error"]["place"]["file"], &failure["line"]),
        (&"lib/a.grid".into(), &2.into())
    );
    let trail = [
        "in `put`, called from <stdin>:2",
        "in `twice`, called from <stdin>:3",
        "in the loop at line 3, with $i = 3",
    ];
    assert_eq!(failure["error"]["trail"], serde_json::json!(trail));
    assert_eq!(answers.last().unwrap()["text"], "5");
}

#[test]
fn a_procedure_may_take_a_functions_name_but_no_word_of_the_language() {
    assert_eq!(
        printed("print len([]); def len(a, b) { return $b }; print len(1, 2)"),
        "0\n2\n"
    );
    for word in [
        "undo", "Exit", "maze", "w", "left", "not", "error", "robots", "outcome", "def",
    ] {
        run(&format!("def {word}() {{ }}"))
            .exits(2)
            .complains("cannot be called");
    }
    run("new; undo(1); expect robots(0); autoplay rounds(1)")
        .exits(1)
        .complains("wrong-stage");
    run("def f(a) { }; f()")
        .exits(2)
        .complains("takes 1 argument, and is given 0");
    run("def wall() { }; wal()")
        .exits(2)
        .complains("did you mean `wall`");
}

#[test]
fn a_recording_holds_only_what_the_calls_came_to() {
    let [plain, computed] = [Folder::new(), Folder::new()];
    plain.record(&format!("{GAME}; move w; note \"2\""));
    computed.record(&format!(
        "def go(way) {{ move $way; note f\"$round\" }}; {GAME}; test \"t\" {{ end }}; go(legal()[1])"
    ));
    assert_eq!(
        plain.read("game.replay.yaml"),
        computed.read("game.replay.yaml")
    );
}

#[test]
fn a_failed_expectation_calls_nothing_twice() {
    let output = run("def next() { print \"called\"; return 1 }; expect next() + 1 = 3")
        .exits(1)
        .complains("2 = 3 is false");
    assert_eq!(output.stdout, "called\n");
}

#[test]
fn check_knows_procedures_and_their_variables() {
    let warnings = |script: &str| {
        Folder::new()
            .with("lib", "def known(a) { }")
            .with("a.grid", script)
            .run(&["check", "a.grid"])
            .exits(0)
            .stderr
    };
    assert_eq!(
        warnings(
            "source lib; def f(p) { let q = $p; return max($q, known([1, 2])) }; f(len(f\"$(abs(1))\"))"
        ),
        ""
    );
    for (script, warning) in [
        ("def f(p) { }; print $p", "nothing sets `$p`"),
        ("source lib; knwon(1)", "did you mean `known`"),
        ("source lib; known(1, [2, 3])", "is given 2"),
        ("print ship(1)", "`ship()`"),
        ("def f() { return; new }", "follows `return`"),
        ("def f() { print [1][2] }", "no item 2"),
        ("test \"t\" { move \"x\" }", "no direction"),
    ] {
        assert!(warnings(script).contains(warning), "{script}");
    }
}

#[test]
fn fmt_knows_the_new_forms() {
    let script = "def f (a,b){return[ $a ,- 1 ][1]+f( $b,f\" $( 1+2 ) \" )}\nplace $k [1,2]";
    let formatted =
        "def f(a, b) { return [$a, - 1][1] + f($b, f\" $( 1+2 ) \") }\nplace $k [1, 2]\n";
    assert_eq!(
        Folder::new().pipe(&["fmt", "-"], script).exits(0).stdout,
        formatted
    );
}
