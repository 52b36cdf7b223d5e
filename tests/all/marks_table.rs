//! What `grade --csv` writes, and which earlier tables it replaces.

use crate::support::{Folder, Output, utf16};

/// A table as the first release wrote it, without the column `attention`.
const EARLIER: &str = "name,score,out_of,part 1,part 2,misreadings\nada,2,2,1,1,\nMüller,2,2,1,1,\n";

fn class() -> Folder {
    let folder = Folder::new().with("ada/notes.txt", "").with("Müller/notes.txt", "");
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
    let padded = EARLIER.replace('\n', ",,\n") + ",,,\n";
    for saved in [EARLIER, &padded].into_iter().flat_map(as_excel_saves) {
        folder.write("m.csv", saved);
        grade(&folder, &["Müller", "ada"]).exits(1);
        assert!(folder.read("m.csv").contains("misreadings,attention\nMüller,0,2,"));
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
        (EARLIER.replace("misreadings", "misreadings,late"), "the column `late`"),
        (EARLIER.replace("misreadings", "misreadings,score"), "the column `score`"),
        (EARLIER.replace("misreadings", "misreadings,helped"), "the column `helped`"),
        (EARLIER.replace("ada,2,2,1,1,", "ada,2,2,1,1,,ill"), "column 7"),
    ];
    for (table, loss) in tables {
        for saved in as_excel_saves(&table) {
            folder.write("m.csv", &saved);
            let refused = grade(&folder, &["ada", "Müller"]).exits(2).complains(loss).complains("--force");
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
