//! What the scheme and the decisions make of the verdicts.

use serde_json::{Value, json};

use super::{file, grade, partial, right, with_cases, wrong};
use crate::support::{Folder, Output, as_saved};

pub const HEADINGS: &str = "student,item,points,comment\n";
pub const ROSTER: &str = "Student,ID,Maze (7)\nPoints Possible,,20\nAnn,101,\nBob,102,\nCy,103,\n";
const SCHEME: &str =
    "item,points,by\npart 1,1,gridplay\npart 2,1,gridplay\npart 3,1,gridplay\npart 4,1,gridplay\n";

/// A Canvas download that has been marked into `m`. Its students pass 4, 3 and 0 of 4 cases.
pub fn marked() -> Folder {
    let files = [
        right("ann_101_1_"),
        partial("bob_LATE_102_2_"),
        wrong("cy_103_3_"),
    ];
    let folder = with_cases("canvas", &files.concat()).with("roster.csv", ROSTER);
    grade(&folder, &["canvas", "--marks", "m"]).exits(1);
    folder
}

pub fn again(folder: &Folder, more: &[&str]) -> Output {
    folder.run(&[&["grade", "--marks", "m"], more].concat())
}

/// Each score, with `?` after one that is incomplete.
pub fn scores(output: &Output) -> String {
    assert_ne!(output.status, Some(2), "{output:?}");
    let score = |mark: &Value| {
        format!(
            "{}{}",
            mark["score"],
            if mark["incomplete"] == true { "?" } else { "" }
        )
    };
    Vec::from_iter(output.json().iter().map(score)).join(" ")
}

pub fn decide(folder: &Folder, rows: &str) -> Output {
    folder.write("m/decisions.csv", format!("{HEADINGS}{rows}"));
    again(folder, &["--json"])
}

#[test]
fn the_first_run_writes_the_lecturers_files_and_no_later_run_changes_them() {
    let folder = marked();
    assert_eq!(
        [folder.read("m/scheme.csv"), folder.read("m/decisions.csv")],
        [SCHEME, HEADINGS]
    );
    let scheme = "By;Item;Points;Why\r\ngridplay;Part 1;2,5;easy\r\ngridplay;part 4;7,5;\r\n";
    folder.write("m/scheme.csv", scheme);
    let output = again(&folder, &["canvas", "--anew", "--json"]);
    assert_eq!(scores(&output), "10 2.5 0");
    output.complains("counts for nothing: `part 2`, `part 3`");
    assert_eq!(folder.read("m/scheme.csv"), scheme);
}

#[test]
fn the_wider_decision_wins_and_a_mark_stays_within_its_bounds() {
    let folder = marked();
    for (rows, expected) in [
        ("bob,part04test01,1,\n", "4 4 0"),
        ("101,PART01TEST01,0.5,\ncy,part 2,100%,\n", "3.5 3 1"),
        ("cy,part02test01,1,\ncy,part 2,0.25,\n", "4 3 0.25"),
        (
            "bob,adjustment,-25%,\ncy,adjustment,-1,\nann,adjustment,+1,\n",
            "4 2 0",
        ),
        ("bob,adjustment,−1,\nbob,adjustment,-1.0,twice\n", "4 2 0"),
        ("bob,adjustment,-1,\nbob,total,3.5,\n", "4 3.5 0"),
        (
            "bob,total,,Only a comment.\nann,part 1,,\ncy,,,Another.\n",
            "4 3 0",
        ),
        (
            "\u{feff}student,item,points,comment,out_of\ncy,part 1,1,,1\n",
            "4 3 1",
        ),
    ] {
        assert_eq!(scores(&decide(&folder, rows)), expected, "{rows}");
    }
    decide(&folder, "bob,adjustment,-1,\nbob,total,3.5,\n")
        .complains("row 3 takes the place of the points in row 2");
}

#[test]
fn a_test_with_a_row_of_its_own_leaves_its_group() {
    let folder = with_cases("class", &[right("ann/"), partial("bob/")].concat());
    folder.run(&["cases", "d", "--counts", "1,0,0,4"]).exits(0);
    let scheme = "item,points,by\npart 4,1,gridplay\npart04test02,5,gridplay\npart 1,4,gridplay\n";
    folder.write("m/scheme.csv", scheme);
    let output = again(&folder, &["--class", "class", "--cases", "d", "--json"]);
    assert_eq!(scores(&output), "10 4");
    let thirds = "bob,part04test01,0.33,\nbob,part04test03,0.33,\nbob,part04test04,0.33,\n";
    let bob = decide(&folder, thirds).json().remove(1);
    assert_eq!(
        (&bob["score"], &bob["failed"]),
        (&json!(5), &json!(["part04test02"]))
    );
}

#[test]
fn every_report_follows_the_decisions() {
    let folder = marked();
    folder.write("m/scheme.csv", format!("{SCHEME}style,6,person\n"));
    let reports = [
        "--roster",
        "roster.csv",
        "--csv",
        "import.csv",
        "--feedback",
        "texts",
    ];
    again(&folder, &reports)
        .exits(1)
        .prints("Filled in 0 marks");
    let rows = "ann,style,6,\nbob,style,4,\"Terse, but clear.\"\nbob,part04test01,1,Sent by email.\nbob,adjustment,-2,\n";
    assert_eq!(scores(&decide(&folder, rows)), "20 12 0?");
    let sheet = "Student,ID,Maze (7)\nPoints Possible,,20\nAnn,101,20\nBob,102,12\n";
    assert_eq!(folder.read("import.csv"), sheet);
    let feedback = folder.read("texts/bob.txt");
    for line in [
        "Feedback for bob: 12 of 20\n",
        "Points: 6 of 10, scaled to a mark out of 20\n",
        "  style: 4 of 6\n    Terse, but clear.\n",
        "  part04test01: 1 of 1, in place of 0\n    Sent by email.\n",
        "  adjustment: -2\n",
    ] {
        assert!(feedback.contains(line), "no {line} in {feedback}");
    }
    again(&folder, &["--csv", "table.csv"]).exits(1);
    let table = folder.read("table.csv");
    assert!(table.contains("part 4,style,adjustment,"), "{table}");
    assert!(table.contains("\nbob,12,20,1,1,1,1,4,-2,"), "{table}");
    assert_eq!(folder.read("import.csv"), sheet);
    folder.edit("m/scheme.csv", "style", "layout");
    decide(&folder, &rows.replace("style", "layout")).exits(1);
    assert_eq!(folder.read("table.csv"), table.replace("style", "layout"));
    folder.edit("table.csv", "layout", "my notes");
    again(&folder, &[])
        .exits(2)
        .complains("table.csv would lose");
}

#[test]
fn what_is_to_decide_can_be_pasted_and_a_doubt_waits_for_a_person() {
    let files = [
        right("ann_101_1_"),
        file("bob_102_2_work.rar", "?"),
        file("=cy_103_3_work.7z", "?"),
    ];
    let folder = with_cases("canvas", &files.concat()).with("roster.csv", ROSTER);
    folder.write("m/scheme.csv", format!("{SCHEME}style,1,person\n"));
    grade(
        &folder,
        &[
            "canvas",
            "--marks",
            "m",
            "--roster",
            "roster.csv",
            "--csv",
            "import.csv",
        ],
    )
    .prints("To complete 3 marks, copy the 5 rows");
    let list = folder.read("m/to-decide.csv");
    let rows = Vec::from_iter(list.lines().map(|row| Vec::from_iter(row.split(','))));
    let starts = Vec::from_iter(rows.iter().map(|row| row[..2].join(" ")));
    let expected = [
        "student item",
        "103 not-opened",
        "102 not-opened",
        "103 style",
        "101 style",
        "102 style",
    ];
    assert_eq!(starts, expected);
    assert_eq!(rows[1][5], "'=cy");
    assert!(
        folder
            .read(&format!("m/{}", rows[2].last().unwrap()))
            .contains("work.rar")
    );
    assert_eq!(scores(&decide(&folder, &list)), "0? 16? 0?");
    let filled = list
        .replace("style,,", "style,1,")
        .replace("102,not-opened,,", "102,not-opened,3,");
    assert_eq!(scores(&decide(&folder, &filled)), "4? 20 16");
    assert!(
        folder
            .read("import.csv")
            .ends_with("Ann,101,20\nBob,102,16\n")
    );
    assert_eq!(folder.read("m/to-decide.csv").lines().count(), 2);
}

#[test]
fn a_decision_that_was_typed_into_the_wrong_file_is_not_lost() {
    let folder = marked();
    folder.write("m/scheme.csv", format!("{SCHEME}style,1,person\n"));
    again(&folder, &[]).exits(1);
    folder.edit("m/to-decide.csv", "102,style,,", "102,style,1,");
    let list = folder.read("m/to-decide.csv");
    again(&folder, &[])
        .exits(2)
        .complains("to-decide.csv, row 3: this decision would be lost");
    assert_eq!(folder.read("m/to-decide.csv"), list);
    assert_eq!(scores(&decide(&folder, &list)), "4? 4 0?");
}

#[test]
fn a_person_can_say_whose_work_it_is() {
    let files = [right("ann_101_1_"), partial("anne_101_2_")];
    let folder = with_cases("canvas", &files.concat()).with("roster.csv", ROSTER);
    grade(
        &folder,
        &[
            "canvas",
            "--marks",
            "m",
            "--roster",
            "roster.csv",
            "--csv",
            "import.csv",
        ],
    );
    decide(&folder, "101,total,1,\n")
        .exits(2)
        .complains("can be several students");
    for (rows, last_row) in [
        ("anne,total,1,\n", "Points Possible,,20"),
        ("anne,unclear-identity,0,\n", "Ann,101,15"),
        (
            "anne,unclear-identity,0,\nann,unclear-identity,0,\n",
            "Points Possible,,20",
        ),
    ] {
        decide(&folder, rows).exits(1);
        assert_eq!(
            folder.read("import.csv").lines().last(),
            Some(last_row),
            "{rows}"
        );
    }
}

#[test]
fn a_mistake_is_named_with_its_row_and_changes_no_report() {
    let folder = marked();
    again(&folder, &["--csv", "table.csv"]);
    let table = folder.read("table.csv");
    for (rows, complaint, help) in [
        (
            "\nbbo,total,1,\n",
            "row 3: there is no student `bbo`",
            "nearest is `bob`",
        ),
        (
            "bob,ajustment,1,\n",
            "row 2: there is no item `ajustment`",
            "nearest is `adjustment`",
        ),
        (
            "bob,part 1,1.5,\n",
            "row 2: `part 1` takes 0 to 1 points",
            "1.5",
        ),
        (
            "bob,total,-1,\n",
            "row 2: `total` takes 0 to 4 points",
            "-1",
        ),
        ("bob,total,NaN,\n", "row 2: `NaN` is no number", ""),
        (
            "bob,total,1,\"a\nb\"\n102,total,2,\n",
            "row 3: it disagrees with row 2",
            "",
        ),
        (
            "bob,total,1,good, but late\n",
            "row 2: it has more cells",
            "quotes",
        ),
        (
            "bob,total,1,\"good\ncy,total,1,\n",
            "row 2: a quote is not closed",
            "",
        ),
        (
            ",total,1,\n",
            "row 2: it needs both a student and an item",
            "",
        ),
        (
            "bob;total;1;\n",
            "row 2: it is all in one cell",
            "the same sign",
        ),
        ("bob,-2\n", "row 2: there is no item `-2`", "`adjustment`"),
    ] {
        let output = decide(&folder, &format!("{rows}ann,total,0,\n")).exits(2);
        output
            .complains(&format!("decisions.csv, {complaint}"))
            .complains(help);
    }
    folder.write("m/decisions.csv", format!("bob,total,1,\n{HEADINGS}"));
    again(&folder, &[])
        .exits(2)
        .complains("does not begin with the headings");
    folder.write("m/decisions.csv", HEADINGS);
    for (row, complaint) in [
        ("prat 1,1,gridplay", "the nearest is `part 1`"),
        ("part 1,2,gridplay", "row 6: it disagrees with row 2"),
        ("style,2,me", "row 6: `by` has to be `gridplay` or `person`"),
        ("Total,2,person", "row 6: `Total` has a meaning of its own"),
        ("style,-2,person", "row 6: an item cannot be worth less"),
        (
            "part01test01,2,gridplay",
            "row 2: each test of `part 1` has a row of its own",
        ),
    ] {
        folder.write("m/scheme.csv", format!("{SCHEME}{row}\n"));
        again(&folder, &[]).exits(2).complains(complaint);
    }
    folder.write("m/scheme.csv", SCHEME);
    std::fs::remove_file(folder.path("m/decisions.csv")).unwrap();
    again(&folder, &["canvas"])
        .exits(2)
        .complains("decisions.csv is missing");
    assert_eq!(folder.read("table.csv"), table);
}

#[test]
fn the_decisions_are_read_as_editors_and_spreadsheets_save_them() {
    let folder = marked();
    let plain = format!("{HEADINGS}bob,total,2.5,Très bien\n");
    let mut files = as_saved(&plain);
    files.extend([
        format!("The maze in spring,,,\n\n{plain}").into(),
        "sep=;\r\nStudent;Item;Points;Comment;;\r\n;;;;;\r\n0102;Total;2,50;Très bien;;\r\n".into(),
        "comment\tstudent\titem\tpoints\nTrès bien\tBob\ttotal\t62.5%\n".into(),
        b"student,item,points,comment\r\nbob,total,2.5,Tr\xe8s bien\r\n".to_vec(),
    ]);
    for bytes in files {
        folder.write("m/decisions.csv", &bytes);
        let bob = again(&folder, &["--json", "--only", "bob"])
            .exits(1)
            .json()
            .remove(0);
        let read = (&bob["score"], &bob["decisions"][0]["comment"]);
        assert_eq!(read, (&json!(2.5), &json!("Très bien")), "{bytes:?}");
    }
}

#[test]
fn a_lessons_task_can_be_overruled() {
    let lesson =
        "maze layout { 1--x xx-g }\ntask \"Slide.\" goal maze solved solution { maze r }\n";
    let folder = Folder::new().with("l.grid", lesson);
    folder.pipe(
        &["tutorial", "l.grid", "--record", "ada.replay.yaml"],
        "skip\n",
    );
    again(&folder, &["--lesson", "l.grid", "ada.replay.yaml"]).exits(1);
    assert_eq!(
        folder.read("m/scheme.csv"),
        "item,points,by\nTask 1,1,gridplay\n"
    );
    assert_eq!(scores(&decide(&folder, "ada,task 1,1,\n").exits(0)), "1");
    again(&folder, &["ada.replay.yaml"])
        .exits(0)
        .prints("No submission has changed.");
    folder.edit("l.grid", "Slide.", "Go.");
    again(&folder, &["ada.replay.yaml"])
        .exits(2)
        .complains("those tests have changed");
}
