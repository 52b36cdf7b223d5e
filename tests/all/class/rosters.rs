//! `--roster`: each platform's sheet, with only the marks changed.

use super::*;
use crate::support::{Output, as_saved, utf16};

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Maze (71),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
\"Right, Zoë\",1,007,r,A,=1+1,MARK1,80.00
\"Partial, P\",2,008,p,A,EX,MARK2,
\"Absent, A\",3,009,a,A,,6.00,
";

/// What is written of [`CANVAS`]: no other assignment, and nobody whose mark stays as it is.
const CANVAS_IMPORT: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Maze (71)
,,,,,Manual Posting
    Points Possible,,,,,10.00
\"Right, Zoë\",1,007,r,A,MARK1
\"Partial, P\",2,008,p,A,MARK2
";

fn canvas() -> Folder {
    with_cases(
        "d",
        &[
            right("other_1_1_"),
            partial("partialp_2_2_"),
            right("absenta_4_4_"),
        ]
        .concat(),
    )
}

fn with_marks(sheet: &str, marks: [&str; 2]) -> String {
    sheet.replace("MARK1", marks[0]).replace("MARK2", marks[1])
}

/// Fills in `sheet`, and returns what was printed and what was written.
fn filled(folder: &Folder, sheet: impl AsRef<[u8]>, args: &[&str]) -> (Output, Vec<u8>) {
    folder.write("roster.csv", sheet);
    let output = grade(
        folder,
        &[
            args,
            &["--roster", "roster.csv", "--csv", "out.csv", "--force"],
        ]
        .concat(),
    );
    (
        output,
        std::fs::read(folder.path("out.csv")).unwrap_or_default(),
    )
}

#[track_caller]
fn assert_filled(folder: &Folder, sheet: &str, args: &[&str], marks: [&str; 2]) -> Output {
    assert_written(folder, sheet, args, &with_marks(sheet, marks))
}

#[track_caller]
fn assert_written(folder: &Folder, sheet: &str, args: &[&str], expected: &str) -> Output {
    let (output, written) = filled(folder, with_marks(sheet, ["", ""]), args);
    assert_eq!(String::from_utf8(written).unwrap(), expected, "{output:?}");
    output
}

#[test]
fn students_are_matched_by_id_and_the_rest_are_listed() {
    assert_written(&canvas(), CANVAS, &["d.zip", "--column", "maze"], &with_marks(CANVAS_IMPORT, ["10", "7.5"]))
        .exits(1)
        .prints("Filled in 2 marks out of 10 under `Maze (71)`.\nNo submission, so the mark is left as it was:\n  Absent, A (3)\n")
        .prints("Not on the roster:\n  absenta (4), with 10\n");
}

#[test]
fn what_is_not_clear_is_asked_before_any_marking() {
    let folder = canvas();
    let refusal = |sheet: &str, args: &[&str], words: &str| {
        let (output, written) = filled(&folder, sheet, &[&["d"], args].concat());
        assert!(written.is_empty() && !output.exits(2).complains(words).stdout.contains("score"));
    };
    refusal(CANVAS, &[], "`--column`: `Quiz (70)`, `Maze (71)`");
    refusal(
        CANVAS,
        &["--column", "ID"],
        "no column for marks called `ID`",
    );
    refusal(
        "Student,ID,Section,Maze (1)\nother,9,A,\n",
        &[],
        "has none of these students",
    );
    refusal(
        "Identifier,Full name,Grade\nParticipant 1,other,\n",
        &[],
        "is from Moodle and the download is from Canvas",
    );
    refusal("PK\x03\x04", &[], "save the workbook as CSV");
    refusal(CANVAS, &["--out-of", "0"], "from 0.01");
}

#[test]
fn another_scale_and_a_replaced_mark_are_pointed_out() {
    let (output, _) = filled(
        &canvas(),
        with_marks(CANVAS, ["4.00", "9.00"]),
        &["d", "--column", "Maze (71)", "--out-of", "4"],
    );
    output
        .prints("Had another mark:\n  Partial, P (2): 9.00 is now 3\n")
        .prints("The column is out of 10, but the marks are out of 4.");
}

#[test]
fn a_sheet_keeps_the_way_that_it_was_saved() {
    let folder = canvas();
    let args = ["d", "--column", "Maze", "--out-of", "10"];
    // The last row is one that is written, so that what follows it is kept too.
    let sheet = CANVAS.replace("\"Absent, A\",3,009,a,A,,6.00,\n", "");
    let [empty, full] = [
        with_marks(&sheet, ["", ""]),
        with_marks(CANVAS_IMPORT, ["10", "7.5"]),
    ];
    for (sheet, expected) in as_saved(&empty).into_iter().zip(as_saved(&full)) {
        // Blanks at the ends of the lines belong to a column that is left out.
        let expected = String::from_utf8(expected.clone())
            .map_or(expected, |text| text.replace(" \t\n", "\n").into());
        assert_eq!(filled(&folder, sheet, &args).1, expected);
    }
    let [tabs, expected] = [&empty, &full].map(|sheet| utf16(&sheet.replace(',', "\t")));
    assert_eq!(filled(&folder, tabs, &args).1, expected);
    let [legacy, expected] =
        [&empty, &full].map(|sheet| sheet.chars().map(|symbol| symbol as u8).collect::<Vec<_>>());
    assert_eq!(filled(&folder, legacy, &args).1, expected);
    assert_written(
        &folder,
        &empty.replace(',', ";"),
        &args,
        &full.replace(',', ";"),
    );
    let [german, expected] =
        [empty, full].map(|sheet| format!("sep=;\n{}", sheet.replace(',', ";").replace('.', ",")));
    assert_written(&folder, &german, &args, &expected);
}

#[test]
fn only_an_earlier_copy_of_the_same_sheet_is_replaced() {
    let folder = canvas().with("roster.csv", with_marks(CANVAS, ["", ""]));
    let fill = |csv| {
        grade(
            &folder,
            &[
                "d",
                "--column",
                "Maze",
                "--roster",
                "roster.csv",
                "--csv",
                csv,
            ],
        )
    };
    fill("out.csv").exits(1);
    fill("out.csv").exits(1);
    folder.edit("roster.csv", "10.00", "20.00");
    fill("out.csv").exits(1);
    folder.edit("out.csv", "p,A,15", "p,A,16");
    fill("out.csv")
        .exits(2)
        .complains("would lose `16` in row 5");
    folder.edit("out.csv", "p,A,16", "p,A,15");
    folder.shell("rm d/partialp*").exits(0);
    fill("out.csv")
        .exits(2)
        .complains("would lose `15` in row 5");
    fill("roster.csv").exits(2).complains("is an input");
}

#[test]
fn moodle_in_any_language_and_with_teams() {
    let folder = with_cases(
        "d",
        &[
            right("R_21_assignsubmission_file/"),
            partial("P_22_assignsubmission_file/"),
        ]
        .concat(),
    );
    let english = "\u{feff}Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Last modified (grade)\",\"Feedback comments\"
\"Participant 21\",R,Submitted,MARK1,10.00,-,\"<p>Two\nlines</p>\"
\"Participant 22\",P,Submitted,MARK2,10.00,-,
\"Participant 221\",A,\"No submission\",,10.00,-,
";
    assert_filled(&folder, english, &["d", "--out-of", "10"], ["10", "7.5"]).prints("  A (221)");
    let german = "ID,Name,Bewertung,Bestwertung\nTeilnehmer/in21,R,MARK1,\"10,00\"\nTeilnehmer/in22,P,MARK2,\"10,00\"\n";
    assert_filled(&folder, german, &["d", "--out-of", "10"], ["10", "\"7,5\""]);
    let finnish = "Tunniste,Nimi,Tila,Arvosana,Enintään,a,b\nOsallistuja 21,R,,MARK1,4,,\nOsallistuja 22,P,,MARK2,4,,\n";
    assert_filled(&folder, finnish, &["d", "--column", "Arvosana"], ["4", "3"]);
    let teams = "Identifier,Full name,Group,Grade\nParticipant 22,a,R,MARK1\nParticipant 5,b,R,MARK1\nParticipant 21,c,P,MARK2\n";
    assert_filled(&folder, teams, &["d"], ["4", "3"]);
}

#[test]
fn blackboard() {
    let folder = with_cases(
        "d",
        &[
            right("HW_r1_attempt_2026-03-01-09-00-00_"),
            partial("HW_p2_attempt_2026-03-01-09-00-00_"),
        ]
        .concat(),
    );
    let sheet = "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Total [Total Pts: up to 4 Score] |1\"\t\"HW [Total Pts: 4 Score] |2\"\r
\"R\"\t\"r\"\t\"r1\"\t\"\"\t\"MARK1\"\r\n\"P\"\t\"p\"\t\"p2\"\t\"\"\t\"MARK2\"\r\n";
    let (output, written) = filled(
        &folder,
        utf16(&with_marks(sheet, ["Needs Grading", ""])),
        &["d.zip"],
    );
    let import = sheet
        .replace("\t\"Total [Total Pts: up to 4 Score] |1\"", "")
        .replace("\t\"\"", "");
    assert_eq!(written, utf16(&with_marks(&import, ["4", "3"])));
    assert!(output.stdout.ends_with("|2`.\n"), "{}", output.stdout);
}

#[test]
fn gradescope_into_its_own_sheet_or_into_that_of_canvas() {
    let record = |number, sid| {
        format!("submission_{number}:\n  :submitters:\n  - :name: S{number}\n    :sid: '{sid}'\n")
    };
    let metadata = [
        record(1, "007"),
        record(2, "008"),
        record(3, "009"),
        record(4, "009"),
    ]
    .concat();
    let files = [
        file("submission_metadata.yml", metadata),
        right("submission_1/"),
        partial("submission_2/"),
        right("submission_3/"),
        wrong("submission_4/"),
    ];
    let folder = with_cases("d", &files.concat());
    assert_filled(
        &folder,
        "Name,SID,Total Score,Max Points\nS1,007,MARK1,4.0\nS2,008,MARK2,4.0\n",
        &["d"],
        ["4", "3"],
    );
    assert_written(
        &folder,
        CANVAS,
        &["d", "--column", "Maze"],
        &with_marks(CANVAS_IMPORT, ["10", "7.5"]),
    )
    .prints("so no cell is filled in:\n  S3 (009), with 10\n  S4 (009), with 0\n");
}

#[test]
fn an_id_is_found_without_its_zeros_and_a_student_without_one_by_email() {
    let metadata = "submission_1:\n  :submitters:\n  - :sid: '007'\nsubmission_2:\n  :submitters:\n  - :email: p@example.org\n";
    let folder = with_cases(
        "d",
        &[
            file("submission_metadata.yml", metadata),
            right("submission_1/"),
            partial("submission_2/"),
        ]
        .concat(),
    );
    let sheet =
        "Name,SID,Email,Total Score\nR,7,,MARK1\nP,,P@example.org,MARK2\nA,,a@example.org,\n";
    assert_filled(&folder, sheet, &["d"], ["4", "3"]).prints("left as it was:\n  A\n");
}

#[test]
fn github_classroom_goes_by_the_repository() {
    let folder = with_cases(
        "hw-submissions",
        &[right("hw-r-1/"), partial("hw-team/")].concat(),
    );
    let sheet =
        "github_username,roster_identifier,student_repository_name,points_awarded,points_available
r,,hw-r-1,MARK1,4\np,,hw-team,MARK2,4\nq,,hw-team,MARK2,4\n";
    assert_filled(&folder, sheet, &["hw-submissions"], ["4", "3"]);
}

#[test]
fn a_plain_class_goes_by_the_names_of_its_folders() {
    let folder = with_cases("d", &[right("s1/"), partial("s2/")].concat());
    assert_filled(
        &folder,
        "id,name,mark\ns1,s2,MARK1\nS2,s1,MARK2\n",
        &["--class", "d"],
        ["4", "3"],
    );
    let marks = grade(
        &folder,
        &[
            "--class", "d", "--out-of", "2.5", "--json", "--csv", "own.csv",
        ],
    )
    .json();
    assert_eq!([&marks[1]["score"], &marks[1]["out_of"]], [1.88, 2.5]);
    assert!(
        folder
            .read("own.csv")
            .contains("\ns2,1.88,2.5,1,1,1,0,,missing\n")
    );
}

#[test]
fn titles_and_the_order_of_columns_change_nothing() {
    let reversed = |sheet: &str| {
        let rows = sheet
            .lines()
            .map(|row| row.rsplit(',').collect::<Vec<_>>().join(",") + "\n");
        rows.collect::<String>()
    };
    let title = "Grades of 2027,,\n\nExported,on Monday\n";
    let [sheet, import] = [CANVAS, CANVAS_IMPORT].map(|sheet| sheet.replace(", ", " "));
    let expected = with_marks(&import, ["10", "7.5"]);
    assert_written(
        &canvas(),
        &format!("{title}{}", reversed(&sheet)),
        &["d", "--column", "Maze"],
        &expected,
    );

    let folder = with_cases(
        "d",
        &[
            right("R_21_assignsubmission_file/"),
            partial("P_22_assignsubmission_file/"),
        ]
        .concat(),
    );
    let sheet = reversed(
        "Identifier,Full name,Grade,Maximum grade\nParticipant 21,R,MARK1,8\nParticipant 22,P,MARK2,8\n",
    );
    assert_written(
        &folder,
        &format!("{title}{sheet}"),
        &["d"],
        &with_marks(&sheet, ["8", "6"]),
    );
}

#[test]
fn an_excused_student_and_a_mark_that_may_be_our_fault_get_no_mark() {
    let lacking = |prefix: &str, then: &str| {
        let mut files = right(prefix);
        files[4]
            .1
            .extend(format!("\nrequire('os').cpus(); {then}").bytes());
        files
    };
    let files = [
        lacking("a/", ""),
        lacking("b/", "throw 1"),
        file("c/hw.rar", ""),
        right("d/"),
        wrong("e/"),
    ];
    let sheet = "id,mark\na,MARK1\nb,2\nc,\nd,EX\ne,MARK2\n";
    assert_filled(
        &with_cases("d", &files.concat()),
        sheet,
        &["--class", "d"],
        ["4", "0"],
    )
    .prints("The student is excused, so the cell is left as it was:\n  (d), with 4\n")
    .prints(
        "may be gridplay's fault, so the cell is left as it was:\n  (b), with 0\n  (c), with 0\n",
    );
}

#[test]
fn moodles_drafts_are_flagged_and_its_scales_refused() {
    let folder = with_cases("d", &right("R_21_assignsubmission_file/"));
    let sheet = "Identifier,Full name,Status,Grade,Maximum grade\nParticipant 21,R,Draft (not submitted),MARK1,4\n";
    assert_filled(&folder, sheet, &["d"], ["4", ""])
        .prints("R: It is a draft")
        .prints("before any feedback");
    let scale = sheet
        .replace("Maximum grade", "Scale")
        .replace(",4\n", ",\"Fail\nPass\"\n");
    filled(&folder, scale, &["d"])
        .0
        .exits(2)
        .complains("has a scale");
}

#[test]
fn a_team_in_moodle_is_known_by_its_name_and_never_by_its_number() {
    let files = [
        right("Bobs team_8_assignsubmission_file/"),
        partial("Blue_9_assignsubmission_file/"),
    ];
    let folder = with_cases("d", &files.concat());
    let rows = "Person 8,Al,,Blue,MARK2,4,\nPerson 9,Bo,,Bob's team,MARK1,4,\nPerson 10,Cy,,Bob's team,MARK1,4,\n";
    for headings in [
        "Identifier,Full name,Status,Group,Grade,Maximum grade,x",
        "Tunniste,Nimi,Tila,Ryhmä,Grade,Enintään,x",
    ] {
        assert_filled(&folder, &format!("{headings}\n{rows}"), &["d"], ["4", "3"]);
    }
    let without_teams = "Identifier,Full name,Grade\nParticipant 8,Al,\nParticipant 9,Bo,\n";
    assert_filled(
        &folder,
        without_teams,
        &["d", "--feedback", "f.zip"],
        ["", ""],
    )
    .prints("Participant 8 has another name");
    assert_eq!(unzipped(&folder, "f.zip")[0].0, "Blue.txt");
}

#[test]
fn an_id_on_two_rows_gets_no_mark() {
    let folder = with_cases("d", &[right("s1/"), partial("s2/")].concat());
    assert_filled(
        &folder,
        "id,mark\ns1,\ns2,MARK2\ns1,\n",
        &["--class", "d"],
        ["", "3"],
    )
    .prints("s1: The roster has the id s1 on several rows.");
}
