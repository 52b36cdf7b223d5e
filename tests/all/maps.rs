//! Maps, slices, and the functions of lists and texts.

use crate::support::{Folder, run};

#[test]
fn each_expression_has_its_value() {
    for (expression, value) in [
        (
            "sort([[2, 1], \"b\", 10, [1, 9], 9, \"a\", [1]])",
            "[9, 10, \"a\", \"b\", [1], [1, 9], [2, 1]]",
        ),
        ("[reverse([1, 2]), reverse(\"äb\")]", "[[2, 1], \"bä\"]"),
        (
            "[join([1, \"a\"], \", \"), join(split(\"äb\"))]",
            "[\"1, a\", \"äb\"]",
        ),
        ("split(\"a,,b\", \",\")", "[\"a\", \"\", \"b\"]"),
        (
            "[number(\" -12\"), number(\"1x\"), text(7)]",
            "[-12, [], \"7\"]",
        ),
        (
            "[[1, 2, 3][2..9], [1, 2][2..1], [1][5..6], \"aäöb\"[2..3], \"äö\"[2]]",
            "[[2, 3], [], [], \"äö\", \"ö\"]",
        ),
        (
            "map([[[1, 2], 1], [0, 2], [[1, 2], 3]])",
            "map([[[1, 2], 3], [0, 2]])",
        ),
    ] {
        assert_eq!(
            run(&format!("print {expression}"))
                .exits(0)
                .stdout
                .trim_end(),
            value
        );
    }
}

#[test]
fn setting_an_item_changes_no_other_variable() {
    let script = "let m = map(); let m[\"b\"] = [1, 2]; let m[[1, 1]] = map(); let old = $m
        let m[\"b\"][2] = 5; let m[[1, 1]][0] = $old[\"b\"]; print $m; print $old
        expect [1, 1] in $m and not 1 in $m and len($m) = 2 and keys($m) = [\"b\", [1, 1]]
        expect map([[1, 2], [3, 4]]) = map([[3, 4], [1, 2]])";
    assert_eq!(
        run(script).exits(0).stdout,
        "map([[\"b\", [1, 5]], [[1, 1], map([[0, [1, 2]]])]])\nmap([[\"b\", [1, 2]], [[1, 1], map()]])\n"
    );
}

#[test]
fn a_wrong_item_is_named_and_leaves_the_variable_as_it_was() {
    for (statement, why) in [
        ("let l[3] = 0", "has no item 3"),
        ("let l[1][1] = 0", "a list or a map to set an item of"),
        ("let l[2][1][1] = 0", "the map has no key 1"),
        ("print $l[0..1]", "lists count from 1"),
        ("let n[1] = 0", "unknown variable `$n`"),
        ("let d = map(); repeat 999 { let d[1] = $d }", "limit"),
    ] {
        let script = format!("let l = [1, map()]; {statement}; print $l");
        Folder::new()
            .run(&["run", "-k", "-e", &script])
            .exits(2)
            .complains(why)
            .prints("[1, map()]");
    }
}

#[test]
fn check_warns_of_a_change_to_a_global_that_is_lost() {
    for (body, is_lost) in [
        ("let n = $n + 1", true),
        ("let n[1] = 0", true),
        ("let n = 0; let n = $n + 1", false),
        ("for n in 1..2 { print $n }", false),
    ] {
        let folder = Folder::new().with("a.grid", format!("let n = 0\ndef f() {{ {body} }}\n"));
        folder
            .run(&["check", "--strict", "a.grid"])
            .exits(is_lost.into());
    }
}
