//! Each platform's download, as a zip and as a folder.

use serde_json::json;

use super::*;

/// Both the zip and the folder have to give these marks, and say which platform they are from.
fn assert_marks(name: &str, files: &[Files], platform: &str, expected: &[&str]) -> Folder {
    let folder = with_cases(name, &files.concat());
    for path in [name.to_owned(), format!("{name}.zip")] {
        let output =
            grade(&folder, &[&path, "--json"]).complains(&format!("Found a {platform} download"));
        assert_eq!(brief(&output.json()), expected, "{path}");
    }
    folder
}

#[test]
fn canvas() {
    let files = [
        right("plain_11_100_"),
        renamed(right("second_try_LATE_12_200_"), ".js", "-1.js"),
        // A download has only the present attempt, so no file in it replaces another.
        right("worse_13_300_"),
        file(
            "worse_13_301_helpers-1.js",
            "exports.play = (maze) => maze;",
        ),
        file(
            "zipped_14_400_hw_2.zip",
            zipped(&[right("hw/"), file("__MACOSX/hw/._helpers.js", "\0")].concat()),
        ),
        file("text_15_text.html", "<p>later</p>"),
        file("rar_16_600_hw.rar", "Rar!"),
        right("plain_17_700_"),
        right("LATE_anon_Xy3k9_800_"),
        file("notes.txt", ""),
        file("__MACOSX/._plain_11_100_helpers.js", "\0"),
    ];
    let expected = [
        "anon_Xy3k9 #Xy3k9 4 late",
        "plain (11) #11 4",
        "plain (17) #17 4",
        "rar #16 0 not-opened missing",
        "second_try #12 4 late",
        "text #15 0 missing",
        "worse #13 4 several-copies",
        "zipped #14 4",
    ];
    let folder = assert_marks("submissions", &files, "Canvas", &expected);
    let output = grade(
        &folder,
        &[
            "submissions.zip",
            "--json",
            "--csv",
            "m.csv",
            "--feedback",
            "f",
        ],
    );
    let marks = output
        .complains("Passed over, as no student's: notes.txt.")
        .json();
    assert_eq!(
        [&marks[1]["late"], &marks[4]["files"][4]],
        [&json!(false), &json!("helpers-1.js")]
    );
    assert!(
        folder
            .read("f/zipped.txt")
            .contains("Marked: hw_2.zip/hw/csce322homeWork02part01.js, ")
    );
    assert!(
        folder
            .read("m.csv")
            .contains("\nsecond_try,4,4,1,1,1,1,,,12,yes\n")
    );
    grade(
        &folder,
        &["submissions.zip", "--csv", "m.csv", "--feedback", "f"],
    )
    .exits(1);
}

#[test]
fn moodle() {
    let files = [
        right("Zoë New_21_assignsubmission_file/"),
        wrong("Old Layout_22_assignsubmission_file_/src/"),
        right("No Folders_23_assignsubmission_file_"),
        file(
            "No Folders_23_assignsubmission_onlinetext_onlinetext.html",
            "",
        ),
        file(
            "Only Text_24_assignsubmission_onlinetext/onlinetext.html",
            "",
        ),
    ];
    let expected = [
        "No Folders #23 4",
        "Old Layout #22 0",
        "Only Text #24 0 missing",
        "Zoë New #21 4",
    ];
    let folder = assert_marks("course", &files, "Moodle", &expected);
    for _ in 0..2 {
        grade(&folder, &["course.zip", "--feedback", "back.zip"]).exits(1);
    }
    let (path, text) = unzipped(&folder, "back.zip").remove(3);
    assert_eq!(path, "Zoë New_21_assignsubmission_file_/feedback.txt");
    assert!(text.starts_with("Feedback for Zoë New: 4 of 4"));
    grade(&folder, &["course", "--feedback", "course.zip"])
        .exits(2)
        .complains("is no earlier report");
    grade(
        &folder,
        &["course.zip", "--feedback", "course.zip", "--force"],
    )
    .exits(2)
    .complains("is an input");
}

#[test]
fn blackboard() {
    let files = [
        right("HW_2_s_1_attempt_2026-03-01-09-00-00_"),
        partial("HW_2_s_1_attempt_2026-03-02-08-00-00_"),
        file(
            "HW_2_s_1_attempt_2026-03-02-08-00-00.txt",
            "Name: Two Tries (s_1)\r\nAssignment: HW_2\r\n",
        ),
        right("HW_2_s_2_attempt_2026-03-01-10-00-00_"),
        file(
            "HW_2_s_3_attempt_2026-03-01-11-00-00.txt",
            "Name: Only (a) Comment (s_3)\n",
        ),
    ];
    assert_marks(
        "gradebook",
        &files,
        "Blackboard",
        &[
            "Only (a) Comment #s_3 0 missing",
            "s_2 #s_2 4",
            "Two Tries #s_1 3 missing",
        ],
    );
    let without_receipts = [
        right("HW_2_a_b_attempt_2026-03-01-09-00-00_"),
        wrong("HW_2_c_attempt_2026-03-01-09-00-00_"),
    ];
    assert_marks(
        "gradebook",
        &without_receipts,
        "Blackboard",
        &["a_b #a_b 4", "c #c 0"],
    );
}

#[test]
fn gradescope() {
    let metadata = "---\nsubmission_1:\n  :submitters:\n  - :name: First\n    :sid: '007'\n  - :name: Second\n    :sid: 8\n  \
        :created_at: 2026-03-01 09:00:00.000000000 Z\n  :score: 0.0\n...\nsubmission_2:\n  :submitters:\n  - :name: Third\n    \
        :sid:\n    :email: third@example.org\n";
    let files = [
        file("assignment_5_export/submission_metadata.yml", metadata),
        right("assignment_5_export/submission_1/"),
        wrong("assignment_5_export/submission_2/"),
        right("assignment_5_export/submission_3/"),
    ];
    let expected = [
        "First #007 4",
        "Second #8 4",
        "Third #third@example.org 0",
        "submission_3 4",
    ];
    let folder = assert_marks("export", &files, "Gradescope", &expected);
    folder.write("export/assignment_5_export/submission_metadata.yml", "[");
    grade(&folder, &["export"])
        .exits(2)
        .complains("submission_metadata.yml is damaged");
}

#[test]
fn github_classroom() {
    let files = [
        right("hw-2-one/"),
        file("hw-2-one/.git/config", ""),
        wrong("hw-2-two-b/src/"),
        file("grades.csv", ""),
    ];
    assert_marks(
        "hw-2-submissions",
        &files,
        "GitHub Classroom",
        &["one #one 4", "two-b #two-b 0"],
    );
}

#[test]
fn a_plain_class_has_a_folder_or_a_zip_for_each_student() {
    let files = [
        right("a/"),
        file("b.zip", zipped(&wrong("b/"))),
        file("c/notes.md", ""),
        file("list.txt", ""),
    ];
    let wrapped = files
        .concat()
        .into_iter()
        .map(|(path, bytes)| (format!("class/{path}"), bytes))
        .collect();
    let folder = with_cases("class", &files.concat()).with("wrapped.zip", zipped(&wrapped));
    for path in ["class", "class.zip", "wrapped.zip"] {
        assert_eq!(
            brief(&grade(&folder, &["--class", path, "--json"]).json()),
            ["a 4", "b 0", "c 0 missing"],
            "{path}"
        );
    }
    grade(&folder, &["--class", "class/a"])
        .exits(2)
        .complains("leave out `--class`");
}

#[test]
fn names_that_only_look_like_those_of_canvas_merge_no_students() {
    let folder = with_cases(
        "d",
        &[
            file("a_2026_03_maze.zip", zipped(&right(""))),
            file("b_2026_03_maze.zip", zipped(&wrong(""))),
        ]
        .concat(),
    );
    assert_eq!(
        brief(&grade(&folder, &["--class", "d", "--json"]).json()),
        ["a_2026_03_maze 4", "b_2026_03_maze 0"]
    );
    grade(&folder, &["d"]).prints("seems to hold several students");
}

#[test]
fn a_person_is_told_what_there_is_where_nothing_can_be_marked() {
    let files = [
        right("HW_a_attempt_2026-03-01-09-00-00_"),
        file("HW_a_attempt_2026-03-02-09-00-00.txt", "Name: A (a)"),
        file("HW_b_attempt_2026-03-01-09-00-00_part01.js.txt", ""),
    ];
    grade(&with_cases("d", &files.concat()), &["d"])
        .prints("A: The latest attempt has no files. That of 2026-03-01-09-00-00 has some, and was not marked.")
        .prints("b: There is no file csce322homeWork02part01.js. Nor is there one for another part. It holds part01.js.txt.\n");
}

#[test]
fn one_students_files_are_no_download_whatever_they_are_called() {
    let mazes = (10..19).map(|size| file(&format!("maze_{size}_{size}_open.emf"), ""));
    let folder = with_cases(
        "hw-submissions",
        &mazes.chain([right("src/")]).collect::<Vec<_>>().concat(),
    );
    for path in ["hw-submissions", "hw-submissions.zip"] {
        assert!(
            grade(&folder, &[path])
                .exits(0)
                .stdout
                .starts_with("Feedback for hw-submissions: 4 of 4")
        );
    }
}

/// A zip of one file, whose size it states to be `size`.
fn claiming(size: u32, path: &str, bytes: &[u8]) -> Vec<u8> {
    let mut zip = zipped(&file(path, bytes));
    let directory = zip
        .windows(4)
        .rposition(|window| window == b"PK\x01\x02")
        .unwrap();
    zip[directory + 24..directory + 28].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn an_archive_past_a_limit_costs_only_its_student() {
    let nested = |depth| (0..depth).fold(right(""), |files, _| file("in.zip", zipped(&files)));
    let many: Files = (0..5_000)
        .flat_map(|number| file(&format!("{number}"), ""))
        .chain(right(""))
        .collect();
    let installed: Files = many
        .clone()
        .into_iter()
        .map(|(path, bytes)| {
            (
                if path.ends_with(".js") {
                    path
                } else {
                    format!("node_modules/{path}")
                },
                bytes,
            )
        })
        .collect();
    let files = [
        file("deep_1_1_a.zip", zipped(&nested(3))),
        file("fine_2_2_a.zip", zipped(&nested(2))),
        file("installed_3_3_a.zip", zipped(&installed)),
        file("large_4_4_a.zip", claiming(300 << 20, "a.js", b"")),
        file(
            "liar_5_5_a.zip",
            claiming(
                1,
                "csce322homeWork02part01.js",
                b"exports.onePlayerOneMove = 1;",
            ),
        ),
        file("many_6_6_a.zip", zipped(&many)),
        file("torn_7_7_a.zip", &zipped(&right(""))[..900]),
    ];
    let folder = Folder::new()
        .with("d.zip", zipped(&files.concat()))
        .with("torn.zip", "PK")
        .with("d.rar", "Rar!");
    folder.run(&["cases", "c", "--counts", "1,1,1,1"]);
    let marks = grade(&folder, &["d.zip", "--json"]).exits(1).json();
    let scores: Vec<&Value> = marks.iter().map(|mark| &mark["score"]).collect();
    assert_eq!(scores, [0, 4, 4, 0, 0, 0, 0]);
    for (index, words) in [
        (0, "at most 3 zips"),
        (3, "256 MB"),
        (4, "larger than its declared"),
        (5, "5000 zipped files"),
        (6, "damaged"),
    ] {
        assert!(
            marks[index]["attention"].to_string().contains(words),
            "{}",
            marks[index]["attention"]
        );
    }
    grade(&folder, &["torn.zip"])
        .exits(2)
        .complains("torn.zip is damaged");
    grade(&folder, &["d.rar"]).exits(2).complains("unpack it");
}

#[cfg(unix)]
#[test]
fn a_command_gets_a_zipped_submission_as_a_folder_with_the_real_names() {
    let script = format!("{} emf $2 --part $1", env!("CARGO_BIN_EXE_gridplay"));
    let inner = [
        file("hw/main.sh", script.clone()),
        file("../outside", ""),
        file("hw/../../outside", ""),
    ]
    .concat();
    let files = [
        file("a_1_1_main (1)-2.sh", script.clone()),
        file("b_2_2_hw.zip", zipped(&inner)),
    ];
    let folder = with_cases("d", &files.concat());
    let output = grade(
        &folder,
        &["d.zip", "--json", "--run", "sh {dir}/main.sh {part} {both}"],
    );
    assert_eq!(brief(&output.json()), ["a #1 4", "b #2 4"]);
    assert_eq!(output.json()[1]["files"], json!(["hw.zip/hw/main.sh"]));
    folder.write("class/c/c/main.sh", script);
    grade(
        &folder,
        &[
            "--class",
            "class",
            "--run",
            "sh {dir}/main.sh {part} {both}",
        ],
    )
    .exits(0);
}

#[test]
#[ignore = "needs Node"]
fn node_marks_a_download_as_the_embedded_engine_does() {
    let files = [
        renamed(right("a_1_1_"), ".js", "-1.js"),
        file(
            "b_2_2_hw.zip",
            zipped(&[wrong("old/"), right("new/")].concat()),
        ),
    ];
    let folder = with_cases("d", &files.concat());
    assert_eq!(
        grade(&folder, &["d", "--json", "--node"]).exits(0).json(),
        grade(&folder, &["d", "--json"]).json()
    );
}

#[test]
fn hand_ins_of_a_lesson_come_in_downloads_too() {
    let folder = Folder::new().with(
        "l.grid",
        "maze layout { 1--x xx-g }\ntask \"Go.\" goal maze solved solution { maze r }",
    );
    folder.pipe(&["tutorial", "l.grid", "--record", "met.yaml"], "r\n");
    folder.pipe(&["tutorial", "l.grid", "--record", "unmet.yaml"], "l\n");
    let [met, unmet] = ["met.yaml", "unmet.yaml"].map(|name| folder.read(name));
    let files = [
        file("a_1_1_l.replay.yaml", met.clone()),
        file("a_1_2_l-1.replay.yaml", unmet.clone()),
        file(
            "b_2_3_both.zip",
            zipped(
                &[
                    file("l.replay.yaml", unmet),
                    file("l.replay (1).yaml", met.clone()),
                ]
                .concat(),
            ),
        ),
        file("c_3_4_essay.pdf", ""),
    ];
    folder.write("d.zip", zipped(&files.concat()));
    let marks = folder
        .run(&["grade", "--lesson", "l.grid", "d.zip", "--json"])
        .exits(1)
        .json();
    assert_eq!(
        brief(&marks),
        [
            "a #1 1 several-copies",
            "b #2 1 several-copies",
            "c #3 0 missing"
        ]
    );
    assert_eq!(marks[1]["files"], json!(["both.zip/l.replay (1).yaml"]));
    folder.write("class/d.replay.yaml", &met);
    folder.write("class/e/any.yaml", &met);
    assert_eq!(
        brief(
            &folder
                .run(&["grade", "--lesson", "l.grid", "--class", "class", "--json"])
                .json()
        ),
        ["d 1", "e 1"]
    );
}
