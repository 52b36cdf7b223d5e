//! Values, computed arguments and the built-in functions.

use serde_json::json;

use crate::support::{Folder, GAME, json, last, printed, run};

#[test]
fn values_are_joined_indexed_compared_and_printed() {
    for (expression, shown) in [
        (r#"[1, "a""b", [2, []]]"#, r#"[1, "a""b", [2, []]]"#),
        (r#""ab" + "c""#, "abc"),
        ("[1] + [2, 3]", "[1, 2, 3]"),
        ("[[1, 2], [3, 4]][2][$n - 1] * 2", "6"),
        (
            r#""größe"[3] + f"$n$(len("größe") + 1)$ $([$n, "x"])""#,
            r#"ö26$ [2, "x"]"#,
        ),
        (r#""$n[1] $(1+2)""#, "2[1] $(1+2)"),
        ("abs(-3) + min(4, 2, 9) + max([5, 7]) + len([])", "12"),
    ] {
        assert_eq!(
            printed(&format!("let n = 2; print {expression}")),
            format!("{shown}\n")
        );
    }
    run(r#"expect [1, "a"] = [1, "a"] and "1" != 1 and [2] in [1, [2]] and not 2 in [] and 1 + 1 < 2 * 2"#)
        .exits(0);
    assert_eq!(
        printed("let n = 2; for i in $n - 1..$n + 1 { print $i }"),
        "1\n2\n3\n"
    );
}

#[test]
fn a_wrong_type_or_index_is_located_and_shows_the_value() {
    for (script, column, shown) in [
        ("print [4, 5][3]", 7, "[4, 5] has no item 3"),
        ("print [4][0]", 7, "count from 1"),
        ("print 1 + (\"a\" * 2)", 11, "\"a\" * 2"),
        ("seed \"x\"", 6, "the text \"x\""),
        ("place u [1]", 9, "the list [1]"),
        ("strategy (\"clever\")", 10, "\"clever\""),
        ("for n in \"ab\" { }", 10, "\"ab\""),
        ("if \"a\" < 1 { }", 4, "\"a\" < 1"),
        ("if outcome() { }", 4, "\"none\""),
        ("print len(7)", 7, "the number 7"),
        ("print pick([])", 7, "the list []"),
    ] {
        run(script)
            .exits(2)
            .complains("error[syntax]")
            .complains(&format!("script.grid:1:{column}]"))
            .complains(shown);
    }
}

#[test]
fn a_value_may_stand_for_any_argument() {
    let script = r#"
        let kind = "robot"; let at = [9, 9]; let dot = "."; let s = "random"
        layout fill $dot ["u.m"]; place $kind $at; place pick(["a"]) 5 $at[1]; remove cells("a")[1]; strategy $s
        expect cell $at "r" and cell $at r and cell $at[1] $at[2] glyph($at) and user ship() and board fill . ["u.m", ".", ".", ".", ".", ".", ".", ".", "........r"]
        start; move ["s", "right"]; let stage = "play"; expect stage $stage and outcome outcome() and user 2 2
        let from = cells("r")[1]; let to = [6, 6]; restart; start; move "s" robots $at>[8, 8]; move w robots [[[8, 8], [7, 7]]]
        autoplay $s rounds 0; let code = "no-maze"; expect error $code { maze show }
        maze layout ["1-x", "x-2", "g-x"]; maze move maze_best(); maze moves ["u", "left"], r as 2; maze restart
        maze moves maze_solution(); expect maze solved and maze winner (1) and player(1) = goal()
    "#;
    run(script).exits(0);
}

#[test]
fn each_move_of_a_list_is_a_command() {
    let answers = json(&format!("{GAME}; move [\"w\", \"a\", 7, \"w\"]; move []"));
    let commands: Vec<_> = answers[5..]
        .iter()
        .map(|answer| (answer["command"].as_str().unwrap(), answer["ok"] == true))
        .collect();
    assert_eq!(
        commands,
        [
            ("move w", true),
            ("move a", true),
            ("move [\"w\", \"a\", 7, \"w\"]", false),
            ("move []", true)
        ]
    );
}

#[test]
fn whatever_is_wrong_with_a_direction_or_a_kind_is_a_wrong_letter_also_in_a_recording() {
    let folder = Folder::new();
    let wrong = [
        "$unset",
        "$n",
        "\"x y\"",
        "[1][2]",
        "(1 + \"a\")",
        "nosuch()",
        "[[\"w\"]]",
        "\"\"",
    ];
    let commands = wrong
        .map(|value| format!("move {value}; maze move {value}; place {value} 1 1\n"))
        .concat();
    let answers = folder
        .record(&format!("let n = 5; maze layout {{ 1-g }}\n{commands}"))
        .json();
    let codes: Vec<_> = answers[2..]
        .iter()
        .map(|answer| answer["error"]["code"].clone())
        .collect();
    assert_eq!(
        codes,
        ["bad-direction", "bad-direction", "bad-kind"].repeat(wrong.len())
    );
    assert!(
        answers[5]["error"]["message"]
            .as_str()
            .unwrap()
            .starts_with("`5`")
    );
    folder
        .run(&["export", "game.replay.yaml", "-o", "x.grid"])
        .exits(0);
    folder.run(&["test", "."]).exits(0).prints("2 passed");
}

#[test]
fn only_a_text_with_an_f_computes_a_note_or_a_file_name() {
    let texts = json("let i = 3; note f\"at $i\"; note \"$i\"; note $i\nnote f\"a\" b");
    assert_eq!(
        texts[1..]
            .iter()
            .map(|answer| answer["text"].clone())
            .collect::<Vec<_>>(),
        ["at 3", "$i", "$i", "f\"a\" b"]
    );
    let folder = Folder::new();
    folder
        .run(&[
            "run",
            "-e",
            "let i = 3; save f\"t$i.grid\"; save \"u$i\"; save $i.grid; source f\"t$($i).grid\"",
        ])
        .exits(0);
    assert!(
        ["t3.grid", "u$i", "$i.grid"]
            .iter()
            .all(|name| folder.path(name).exists())
    );
}

#[test]
fn the_functions_give_what_json_gives() {
    let game = "layout fill a { u..mm.r }; start; maze layout { 1-- x-x x-g }";
    let value = |call: &str| {
        serde_json::from_str::<serde_json::Value>(&printed(&format!("{game}; print [{call}]")))
            .unwrap()[0]
            .clone()
    };
    let answer = |command: &str| last(&format!("{game}; {command}"));
    assert_eq!(
        value("[ship(), legal()]"),
        json!([
            answer("status")["space"]["user"],
            answer("status")["space"]["legal"]
        ])
    );
    assert_eq!(
        value("[best(), solution()]"),
        json!([answer("hint")["move"], answer("solve")["moves"]])
    );
    assert_eq!(
        value("[maze_best(), maze_solution()]"),
        json!([answer("maze hint")["move"], answer("maze solve")["moves"]])
    );
    assert_eq!(
        value("[cells(\"m\"), glyph(1, 7), outcome(), cause(), player(1), goal()]"),
        json!([[[1, 4], [1, 5]], "r", "none", "none", [1, 1], [3, 3]])
    );
    let ended = printed(
        "layout fill a { uram }; start; d; print [outcome(), cause(), ship(), legal(), best(), solution()]",
    );
    assert_eq!(ended, "[\"computer\", \"rammed\", [], [], [], []]\n");
}

#[test]
fn random_choices_follow_the_seed_and_disturb_no_other() {
    let draws = "print [random(1, 1000), pick([1, 2, 3, 4, 5, 6, 7, 8, 9]), random(-9223372036854775808, 9223372036854775807)]";
    let lines = printed(&format!(
        "{draws}; {draws}; seed 1; {draws}; seed 0; {draws}"
    ));
    let lines: Vec<&str> = lines.lines().collect();
    assert!(
        lines[0] == lines[3] && lines[0] != lines[1] && lines[0] != lines[2],
        "{lines:?}"
    );
    assert_eq!(
        last(&format!("{draws}; new random"))["space"],
        last("new random")["space"]
    );
    run("let seen = []; repeat 99 { let seen = $seen + [random(2, 4)] }; expect min($seen) = 2 and max($seen) = 4 and 3 in $seen").exits(0);
}

#[test]
fn values_are_limited_in_size_and_depth() {
    for (script, limit) in [
        ("let a = \"x\"; repeat 99 { let a = $a + $a }", "1000000"),
        ("let a = [1]; repeat 99 { let a = [$a, $a] }", "1000000"),
        ("let a = []; repeat 99 { let a = [$a] }", "64"),
        (
            "let a = [1]; repeat 19 { let a = $a + $a }; def f(list) { f($list + [1]) }; f($a)",
            "256 MB",
        ),
    ] {
        run(script)
            .exits(2)
            .complains("error[limit]")
            .complains(limit);
    }
}

#[test]
fn appending_to_a_variable_changes_no_other_and_a_failure_changes_nothing() {
    let script = r#"
        let l = [1]; let kept = $l; let l = $l + [2] + $l; let l = $l + [$l]
        expect $l = [1, 2, 1, [1, 2, 1]] and $kept = [1]
        let s = "a"; let t = $s; let s = f"$s-$s"; let s = $s + "!"
        expect $s = "a-a!" and $t = "a"
        let kept = f"$kept."; expect $kept = "[1]."
        def grown(list) { let list = $list + [0]; let s = $s + "?"; return [len($list), $s] }
        expect grown($l) = [5, "a-a!?"] and len($l) = 4 and $s = "a-a!"
        repeat 2 { let c = [7]; let c = $c + [8]; expect $c = [7, 8] }
        expect error syntax { let s = $s + "b" + 1 }
        expect error limit { let s = f"$s$(1 / 0)" }
        let s = "x"; repeat 19 { let s = $s + $s }
        expect error limit { let s = $s + $s }
        expect len($s) = 524288
    "#;
    crate::support::run(script).exits(0);
    crate::support::run("let l = [1]; let l = $l + [2] + 3").complains("this is [1, 2] + 3");
}

/// If each round copied the value, this would not end within hours.
#[test]
fn a_list_and_a_text_can_be_built_up_to_their_limit() {
    let script = r#"let l = []; let s = ""; for i in 1..1000000 { let l = $l + [$i]; let s = f"$s." }
        expect $l[1000000] = len($s); expect error limit { let l = $l + [0] }"#;
    crate::support::run(script).exits(0);
}
