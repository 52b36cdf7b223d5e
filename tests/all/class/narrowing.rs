//! `--only` and `--case`.

use super::{brief, grade, partial, right, with_cases, wrong};
use crate::support::Folder;

fn download() -> Folder {
    let files = [
        right("ann_101_1_"),
        partial("ann_102_2_"),
        wrong("bob_103_3_"),
    ];
    with_cases("canvas", &files.concat())
}

#[test]
fn a_student_of_a_download_is_named_by_id_or_by_a_name_that_only_one_has() {
    let folder = download();
    let only = |more: &[&str]| grade(&folder, &[&["canvas.zip", "--only"], more].concat());
    only(&["101"])
        .exits(0)
        .prints("Feedback for ann (101): 4 of 4");
    let marks = only(&["Bob", "--only", "ann (102)", "--json"]).json();
    assert_eq!(brief(&marks), ["ann (102) #102 3 missing", "bob #103 0"]);
    only(&["ann"])
        .exits(2)
        .complains("one of `ann (101)`, `ann (102)`");
    only(&["bbo"]).exits(2).complains("the nearest is `bob`");
}

#[test]
fn a_sheet_for_one_student_does_not_call_the_others_absent() {
    let roster = "Student,ID,Maze (7)\nAnn,101,\nAnn,102,\nBob,103,\nCy,104,\n";
    let folder = download().with("roster.csv", roster);
    let flags = [
        "canvas",
        "--only",
        "102",
        "--roster",
        "roster.csv",
        "--csv",
        "one.csv",
    ];
    grade(&folder, &flags).prints("left as it was:\n  Cy (104)\n");
    assert_eq!(folder.read("one.csv"), "Student,ID,Maze (7)\nAnn,102,3\n");
}

#[test]
fn one_case_of_one_student_is_shown_from_a_download() {
    let folder = download();
    let show = |case| grade(&folder, &["canvas.zip", "--only", "bob", "--case", case]);
    let shown = show("Part02Test01")
        .exits(1)
        .prints("bob fails part02test01.");
    assert!(!shown.stdout.contains("ann"), "{}", shown.stdout);
    show("part2test01")
        .exits(2)
        .complains("the nearest is `part02test01`");
}
