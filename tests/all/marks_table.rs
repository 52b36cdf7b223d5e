//! What `grade --csv` writes, and which earlier tables it replaces.

use crate::support::{Folder, Output, utf16};

/// A table that gridplay has no record of.
const EARLIER: &str =
    "name,score,out_of,part 1,part 2,misreadings\nada,2,2,1,1,\nMüller,2,2,1,1,\n";

fn class() -> Folder {
    let folder = Folder::new()
        .with("ada/notes.txt", "")
        .with("Müller/notes.txt", "");
    folder.run(&["cases", "c", "--counts", "1,1,0,0"]);
    folder
}

fn grade(folder: &Folder, args: &[&str]) -> Output {
    folder.run(&[&["grade", "--cases", "c", "--csv", "m.csv"], args].concat())
}

/// A table in each of the ways that Excel saves it.
fn as_excel_saves(table: &str) -> [Vec<u8>; 5] {
    let crlf = table.replace('\n', "\r\n");
    [
        table.into(),
        format!("\u{feff}{crlf}").into(),
        format!("\u{feff}{}", crlf.replace(',', ";")).into(),
        utf16(&crlf.replace(',', "\t")),
        encoding_rs::WINDOWS_1252.encode(&crlf).0.into(),
    ]
}

#[test]
fn an_earlier_table_that_loses_nothing_is_replaced() {
    let folder = class();
    folder.write("ada/csce322homeWork02part01.js", "syntax error");
    grade(&folder, &["ada", "Müller", "--out-of", "2.5"]).exits(1);
    let earlier = folder
        .read("m.csv")
        .replace('\u{feff}', "")
        .replace("2.5", "2.50");
    let record = folder.read(".gridplay-reports.json");
    let padded = earlier.replace('\n', ",,\n") + ",,,\n";
    for saved in [&*earlier, &padded].into_iter().flat_map(as_excel_saves) {
        folder.write(".gridplay-reports.json", &record);
        folder.write("m.csv", saved);
        grade(&folder, &["Müller", "ada"]).exits(1);
        assert!(
            folder
                .read("m.csv")
                .contains("misreadings,attention\nMüller,0,2,")
        );
    }
    grade(&folder, &["ada", "Müller"]).exits(1);
}

#[test]
fn a_row_or_column_that_would_be_lost_needs_force_before_anything_is_marked() {
    let folder = class();
    let tables = [
        (format!("{EARLIER}bob,1,2,1,0,\n"), "the row `bob`"),
        (format!("{EARLIER}ada,1,2,1,0,\n"), "the row `ada`"),
        (format!("{EARLIER},4\n"), "a row without a name"),
        (
            EARLIER.replace("misreadings", "misreadings,late"),
            "the column `late`",
        ),
        (
            EARLIER.replace("misreadings", "misreadings,score"),
            "the column `score`",
        ),
        (
            EARLIER.replace("misreadings", "misreadings,helped"),
            "the column `helped`",
        ),
        (
            EARLIER.replace("ada,2,2,1,1,", "ada,2,2,1,1,,ill"),
            "column 7",
        ),
    ];
    for (table, loss) in tables {
        for saved in as_excel_saves(&table) {
            folder.write("m.csv", &saved);
            let refused = grade(&folder, &["ada", "Müller"])
                .exits(2)
                .complains(loss)
                .complains("--force");
            assert_eq!(
                (refused.stdout, std::fs::read(folder.path("m.csv")).unwrap()),
                (String::new(), saved)
            );
        }
    }
    grade(&folder, &["ada", "--force"]).exits(1);
    assert_eq!(folder.read("m.csv").lines().count(), 2);
}

#[test]
fn only_a_table_that_is_not_ascii_has_a_byte_order_mark() {
    let folder = class();
    grade(&folder, &["ada"]).exits(1);
    assert!(folder.read("m.csv").starts_with("name,"));
    grade(&folder, &["ada", "Müller"]).exits(1);
    assert!(folder.read("m.csv").starts_with("\u{feff}name,"));
}

#[test]
fn what_a_person_has_changed_stays() {
    let folder = class();
    let again = || grade(&folder, &["ada", "Müller", "--feedback", "f"]);
    again().exits(1);
    folder.edit("f/ada.txt", "\n", "\nSee me.\n");
    folder.write("Müller/csce322homeWork02part01.js", "syntax error");
    again().exits(2).complains("ada.txt would lose its text");
    assert!(
        folder.read("f/ada.txt").contains("See me.")
            && folder.read("f/Müller.txt").contains("does not load")
    );
    for mark in ["ada,1,", "ada,,"] {
        let table = folder.read("m.csv");
        folder.edit("m.csv", "ada,0,", mark);
        again().exits(2).complains("m.csv would lose");
        assert!(folder.read("m.csv").contains(mark));
        folder.write("m.csv", table);
    }
    // Without a record, only a table that says the same is replaced.
    folder.write("m.csv", EARLIER);
    std::fs::remove_file(folder.path(".gridplay-reports.json")).unwrap();
    again().exits(2).complains("would lose `2` in row 2");
}

#[test]
fn a_namesake_replaces_neither_a_row_nor_a_feedback() {
    let folder = class()
        .with("one/ada_11_1_a.js", "")
        .with("other/ada_12_2_b.js", "");
    for feedback in ["f", "f.zip"] {
        let only_feedback =
            |class| folder.run(&["grade", class, "--cases", "c", "--feedback", feedback]);
        only_feedback("one").exits(1);
        only_feedback("other").exits(2).complains("would lose");
    }
    grade(&folder, &["one"]).exits(1);
    grade(&folder, &["other"])
        .exits(2)
        .complains("would lose the row `ada`");
}

#[test]
fn a_deleted_row_does_not_come_back() {
    let folder = class();
    grade(&folder, &["ada", "Müller"]).exits(1);
    folder
        .shell("grep -v ada m.csv > kept; mv kept m.csv")
        .exits(0);
    grade(&folder, &["ada", "Müller"])
        .exits(2)
        .complains("which was deleted");
    assert!(!folder.read("m.csv").contains("ada"));
    grade(&folder, &["Müller"]).exits(1);
}

#[test]
fn names_that_are_the_same_number_each_keep_their_row() {
    let folder = class().with("007/notes.txt", "").with("7/notes.txt", "");
    for _ in 0..2 {
        grade(&folder, &["007", "7"]).exits(1);
    }
}

#[test]
fn feedback_under_an_old_name_goes_unless_it_was_changed() {
    let folder = class()
        .with("d/lee_1_10_a.js", "")
        .with("d/kim_3_12_a.js", "");
    let call = ["grade", "d", "--cases", "c", "--feedback", "f"];
    folder.run(&call).exits(1);
    folder.write("f/lee.txt", folder.read("f/lee.txt") + "See me.\n");
    folder.write("d/lee_2_11_a.js", "");
    folder.run(&call).exits(1).prints("lee.txt is out of date");
    assert!(folder.read("f/lee.txt").ends_with("See me.\n"));
    folder.write("renamed/park_3_13_a.js", "");
    let call = ["grade", "renamed", "--cases", "c", "--feedback", "f"];
    folder.run(&call).exits(1);
    let exists = |name| folder.path(&format!("f/{name}.txt")).exists();
    assert_eq!(
        ["kim", "park", "lee (1)", "lee (2)"].map(exists),
        [false, true, true, true]
    );
}

#[test]
fn a_zip_of_feedback_follows_a_student_who_has_changed_their_name() {
    let folder = class()
        .with("old/Kim_3_assignsubmission_file/a.js", "")
        .with("new/Park_3_assignsubmission_file/a.js", "");
    for download in ["old", "new"] {
        folder
            .run(&["grade", download, "--cases", "c", "--feedback", "f.zip"])
            .exits(1);
    }
    let zip = std::fs::read(folder.path("f.zip")).unwrap();
    assert!(String::from_utf8_lossy(&zip).contains("Park_3_"));
}

#[test]
fn a_roster_that_has_been_through_other_programs_is_read_alike() {
    let folder = class()
        .with("d/lee_1_10_a.js", "")
        .with("d/kim_3_12_a.js", "");
    folder.write(
        "r.csv",
        "Student,ID,Maze (5)\nPoints\u{a0}Possible,,20\nLee,1.0,\nKim,3.0,\n",
    );
    let marks = folder
        .run(&["grade", "d", "--cases", "c", "--roster", "r.csv", "--json"])
        .exits(1)
        .json();
    assert_eq!(marks[0]["out_of"], 20);
    let folder = class()
        .with("d/Lee_1_assignsubmission_file/a.js", "")
        .with("d/Kim_3_assignsubmission_file/a.js", "");
    folder.write(
        "r.csv",
        "Identifier,Full name,Grade\nParticipant 1,Lee,\nParticipant 3,Kim,\nTotal,,\n",
    );
    grade(&folder, &["d", "--roster", "r.csv"]).exits(1);
    assert!(
        folder
            .read("m.csv")
            .ends_with("Lee,0\nParticipant 3,Kim,0\nTotal,,\n")
    );
}
