//! What `grade --page` reports.

use super::{mark, names, with_page};
use crate::support::Folder;

const CHECKS: &str = "def begin() { place u 1 1; place m 10 1; place r 10 10; start }
    test \"moves\" { begin(); move d; expect user 1 2 }
    test \"counts\" { begin(); move d; expect round 2 }
    test \"ends\" { begin(); end; expect outcome draw }";

/// Puts a copy of the page `letters` into a student's folder.
fn hand_in(class: &Folder, student: &str, edits: &[(&str, &str)]) {
    let page = with_page("letters");
    for (right, wrong) in edits {
        page.edit("game.html", right, wrong);
    }
    for file in ["game.html", "rules.js"] {
        class.write(&format!("class/{student}/{file}"), page.read(file));
    }
}

#[test]
#[ignore = "needs a browser"]
fn an_unreadable_page_is_incomplete_in_every_report_and_leaves_its_roster_cell() {
    let roster = "Student,ID,SIS Login ID,Section,Game (71)\nAda,ada,ada,A,\nBo,bo,bo,A,9\nCy,cy,cy,A,\nDi,di,di,A,\n";
    let folder = Folder::new()
        .with("checks.grid", CHECKS)
        .with("roster.csv", roster);
    hand_in(&folder, "ada", &[]);
    folder.write("class/ada/index.html", "<a href=game.html>Play</a>");
    hand_in(&folder, "bo", &[("It is a draw.", "Unentschieden")]);
    hand_in(
        &folder,
        "cy",
        &[("It is a draw.", ""), ("${game.round}", "1")],
    );
    folder.write("class/di/game.html", "<canvas></canvas>");
    let grade = |more: &[&str]| {
        folder.run(
            &[
                &[
                    "grade",
                    "--page",
                    "--class",
                    "class",
                    "--checks",
                    "checks.grid",
                ],
                more,
            ]
            .concat(),
        )
    };

    let marks = grade(&["--json", "--csv", "marks.csv", "--feedback", "out"])
        .exits(1)
        .json();
    let summary: Vec<_> = marks
        .iter()
        .map(|mark| {
            (
                mark["score"].as_u64().unwrap(),
                names(&mark["failed"]),
                names(&mark["undecided"]),
            )
        })
        .collect();
    assert_eq!(
        summary,
        [
            (3, vec![], vec![]),
            (2, vec![], vec!["ends"]),
            (1, vec!["counts", "ends"], vec![]),
            (0, vec![], vec!["moves", "counts", "ends"])
        ]
    );
    assert_eq!(
        (&marks[0]["files"][0], &marks[0]["out_of"]),
        (&"game.html".into(), &3.into())
    );
    assert!(
        marks[1]["attention"].to_string().contains("Unentschieden")
            && marks[3]["attention"].to_string().contains("canvas")
    );
    assert!(
        folder
            .read("marks.csv")
            .contains("bo,2,3,0,1,,incomplete unreadable")
    );
    assert!(
        folder
            .read("out/bo.html")
            .contains("<h1>Feedback for bo: 2 of 3, incomplete")
    );
    assert_eq!(
        folder.read("out/cy.html").matches("data:image/png").count(),
        2
    );
    assert!(!folder.path("out/cy files").exists());

    let output = grade(&[
        "--roster",
        "roster.csv",
        "--csv",
        "import.csv",
        "--feedback",
        "out",
    ])
    .exits(1);
    output
        .prints("incomplete, unreadable")
        .prints("The mark is incomplete, so the cell is left as it was:\n  Bo");
    assert_eq!(
        folder.read("import.csv"),
        "Student,ID,SIS Login ID,Section,Game (71)\nAda,ada,ada,A,3\nCy,cy,cy,A,1\n"
    );
}

#[test]
#[ignore = "needs a browser"]
fn hints_fill_a_gap_and_are_never_taken_from_a_submission() {
    let folder = with_page("letters").with("checks.grid", CHECKS).with(
        "hints.json",
        r##"{"draw": ["unentschieden"], "round": "#none"}"##,
    );
    folder.edit("game.html", "It is a draw.", "Unentschieden!");
    assert_eq!(
        names(&mark(&folder, &[".", "--checks", "checks.grid"])["undecided"]),
        ["ends"]
    );
    assert_eq!(
        mark(
            &folder,
            &[".", "--checks", "checks.grid", "--hints", "hints.json"]
        )["score"],
        3
    );
    folder.write("hints.json", r#"{"start": "<button>"}"#);
    folder
        .run(&["grade", "--page", ".", "--hints", "hints.json"])
        .exits(2)
        .complains("no CSS selector");
}

#[test]
#[ignore = "needs a browser"]
fn a_grid_behind_a_title_screen_counts_beside_an_old_copy_and_a_link_to_it_does_not() {
    let folder = with_page("letters").with("checks.grid", CHECKS);
    folder.write(
        "old.html",
        folder.read("game.html").replace("${game.round}", "1"),
    );
    folder.write("menu.html", "<a href=old.html>Play</a>");
    let title = "<button id=title onclick='this.remove(); grid.hidden = false'>Play</button>";
    folder.edit(
        "game.html",
        "<table id=\"grid\">",
        &format!("{title}<table id=grid hidden>"),
    );
    let mark = mark(&folder, &[".", "--checks", "checks.grid"]);
    assert_eq!(
        (&mark["score"], &mark["files"][0]),
        (&3.into(), &"game.html".into())
    );
    let attention = mark["attention"].to_string();
    assert!(
        attention.contains("old.html") && !attention.contains("menu.html"),
        "{attention}"
    );
}

#[test]
#[ignore = "needs a browser"]
fn one_test_is_shown_with_its_steps() {
    let folder = Folder::new().with("checks.grid", CHECKS);
    hand_in(&folder, "ada", &[]);
    hand_in(&folder, "cy", &[("${game.round}", "1")]);
    let show = |test| {
        let class = [
            "grade",
            "--page",
            "--class",
            "class",
            "--checks",
            "checks.grid",
        ];
        folder.run(&[&class[..], &["--only", "cy", "--case", test, "--json"]].concat())
    };
    assert_eq!(show("moves").exits(0).json()[0]["earned"], true);
    let shown = show("counts").exits(1).json();
    assert_eq!((shown.len(), &shown[0]["undecided"]), (1, &false.into()));
    assert!(
        shown[0]["evidence"].to_string().contains("type d"),
        "{shown:?}"
    );
}

#[test]
#[ignore = "needs a browser"]
fn an_undecided_test_reaches_the_gradebook_once_a_person_has_decided_it() {
    let folder = Folder::new()
        .with("checks.grid", CHECKS)
        .with("roster.csv", "id,mark\nada,\nbo,\n");
    hand_in(&folder, "ada", &[]);
    hand_in(&folder, "bo", &[("It is a draw.", "Unentschieden")]);
    let grade = |more: &[&str]| folder.run(&[&["grade", "--marks", "m"], more].concat());
    grade(&["--page", "--class", "class", "--checks", "checks.grid"]).exits(1);
    let list = folder.read("m/to-decide.csv");
    assert!(
        list.contains("\nbo,ends,,,1,bo,") && list.ends_with(",results/bo.html\n"),
        "{list}"
    );
    assert!(
        folder
            .read("m/results/bo.html")
            .contains("data:image/png;base64,iVBOR")
    );
    folder.write(
        "m/decisions.csv",
        list.replace("bo,ends,,", "bo,ends,1,<b>A draw</b>"),
    );
    grade(&[
        "--roster",
        "roster.csv",
        "--csv",
        "import.csv",
        "--feedback",
        "texts",
    ])
    .exits(0);
    assert_eq!(folder.read("import.csv"), "id,mark\nada,3\nbo,3\n");
    let feedback = folder.read("texts/bo.html");
    assert!(feedback.contains("&lt;b>A draw") && !feedback.contains("Undecided"));
    grade(&["--class", "class"])
        .exits(0)
        .prints("No submission has changed.");
    folder.write("hints.json", r#"{"draw": ["Unentschieden"]}"#);
    grade(&["--class", "class", "--hints", "hints.json"])
        .exits(2)
        .complains("--anew");
}
