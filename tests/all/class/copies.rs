//! Which of a student's files are marked.

use serde_json::json;

use super::*;

fn marked(files: &[Files]) -> Value {
    grade(&with_cases("s", &files.concat()), &["s", "--json"])
        .json()
        .remove(0)
}

fn outcome(files: &[Files]) -> String {
    brief(&[marked(files)]).remove(0)
}

fn only(files: Files, names: &[&str]) -> Files {
    files
        .into_iter()
        .filter(|(path, _)| names.iter().any(|name| path.contains(name)))
        .collect()
}

#[test]
fn the_best_folder_counts_and_all_are_named() {
    for (backup, last, score, best) in [
        (wrong("backup/"), right("final/"), 4, "final/"),
        (partial("backup/"), wrong("final/"), 3, "backup/"),
    ] {
        let mark = marked(&[backup, last]);
        assert_eq!(mark["score"], score);
        assert!(
            mark["files"]
                .as_array()
                .unwrap()
                .iter()
                .all(|path| path.as_str().unwrap().starts_with(best))
        );
        let message = mark["attention"][0]["message"].as_str().unwrap();
        assert!(
            message.contains("backup/ (score")
                && message.contains("final/ (score")
                && !message.contains("--class"),
            "{message}"
        );
    }
    assert_eq!(outcome(&[wrong(""), right("v2/")]), "s 4 several-copies");
}

#[test]
fn the_files_of_two_folders_are_never_mixed() {
    let [one, other] = [
        only(right("one/"), &["part01", "part02", "helpers"]),
        only(right("two/"), &["part02", "part03", "part04", "helpers"]),
    ];
    assert_eq!(outcome(&[one, other]), "s 3 several-copies missing");
    assert_eq!(
        marked(&[
            only(right("final/"), &["csce"]),
            only(right("backup/"), &["helpers"])
        ])["score"],
        0
    );
}

#[test]
fn a_folder_for_each_part_is_one_solution() {
    let parts: Vec<Files> = ["01", "02", "03", "04"]
        .map(|part| {
            only(
                right(&format!("p{part}/")),
                &[&format!("part{part}"), "helpers"],
            )
        })
        .into();
    assert_eq!(outcome(&parts), "s 4");
    assert_eq!(
        outcome(&[
            parts.concat(),
            only(wrong("p02/old/"), &["part02", "helpers"])
        ]),
        "s 4 several-copies"
    );
}

#[test]
fn a_file_is_found_under_its_real_name() {
    for ending in ["-1.js", " (1).js", " (2)-1.JS", " - Copy.js"] {
        assert_eq!(
            outcome(&[renamed(right(""), ".js", ending)]),
            "s 4",
            "{ending}"
        );
    }
    let mark = marked(&[
        wrong(""),
        renamed(only(right(""), &["helpers"]), ".js", " (1).js"),
    ]);
    assert_eq!(
        (&mark["score"], &mark["files"][4]),
        (&json!(4), &json!("helpers (1).js"))
    );
    assert_eq!(
        mark["attention"][0]["message"],
        "It has 2 copies: helpers.js (score 0), helpers (1).js (score 4). The mark is that of helpers (1).js, the best."
    );
}

#[test]
fn a_file_with_a_wrong_name_counts_if_it_exports_the_function() {
    let misnamed = |prefix| renamed(right(prefix), "csce322homeWork02", "");
    let mark = marked(&[
        misnamed(""),
        file(
            "test.js",
            "// exports nothing\nrequire('./part01').onePlayerOneMove;",
        ),
    ]);
    assert_eq!(brief(std::slice::from_ref(&mark)), ["s 4 wrong-name"]);
    assert_eq!(
        mark["attention"][0]["message"],
        "part01.js exports onePlayerOneMove, and was marked in place of csce322homeWork02part01.js."
    );
    assert_eq!(
        outcome(&[wrong("backup/"), misnamed("final/")]),
        "s 4 several-copies wrong-name"
    );
    let swapped = renamed(
        renamed(renamed(right(""), "part01", "partXX"), "part02", "part01"),
        "partXX",
        "part02",
    );
    assert_eq!(outcome(&[swapped]), "s 4 wrong-name");
}

#[test]
fn a_library_that_exports_the_function_too_is_no_copy() {
    let library = renamed(
        only(right("lib/"), &["01", "helpers"]),
        "csce322homeWork02part01",
        "one",
    );
    let part = file(
        "csce322homeWork02part01.js",
        "module.exports = require('./lib/one');",
    );
    assert_eq!(
        outcome(&[
            only(right(""), &["part02", "part03", "part04", "helpers"]),
            library,
            part
        ]),
        "s 4"
    );
}

#[test]
fn a_folder_of_students_is_not_passed_off_as_one() {
    let folder = with_cases("class", &[wrong("hasty/"), right("right/")].concat());
    let printed = grade(&folder, &["class"]).stdout;
    let first_line = printed.lines().next().unwrap();
    assert!(
        first_line.contains("several students") && first_line.contains("`--class`"),
        "{printed}"
    );
    assert!(
        grade(&folder, &["class", "--json"])
            .complains("`--class`")
            .stdout
            .contains("`--class`")
    );
    grade(&folder, &["class", "--case", "part01test01"])
        .exits(0)
        .prints("The mark is that of right/");
}
