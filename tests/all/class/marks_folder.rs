//! What a folder of marks keeps from one run to the next.

use super::decisions::{HEADINGS, again, decide, marked, scores};
use super::{brief, file, grade, partial, right, with_cases, wrong, zipped};
use crate::support::Folder;

#[test]
fn the_cases_and_the_flags_are_remembered_and_others_are_refused() {
    let folder = marked().with("new.zip", zipped(&right("cy_103_4_")));
    folder
        .run(&["cases", "other", "--counts", "2,2,2,2"])
        .exits(0);
    for flags in [
        &["canvas", "--cases", "other"][..],
        &["--cases", "other"],
        &["canvas", "--timeout", "9"],
        &[
            "canvas",
            "--only",
            "bob",
            "--case",
            "part01test01",
            "--timeout",
            "9",
        ],
    ] {
        again(&folder, flags)
            .exits(2)
            .complains("m was marked with `--cases c`")
            .complains("--anew");
    }
    assert_eq!(
        scores(&again(&folder, &["new.zip", "--json", "--timeout", "5"])),
        "4 3 4"
    );
    std::fs::rename(folder.path("c"), folder.path("moved")).unwrap();
    assert_eq!(scores(&again(&folder, &["--json"])), "4 3 4");
    again(&folder, &["canvas"])
        .exits(2)
        .complains("there is no c, which is the `--cases`");
    again(&folder, &["new.zip", "--cases", "moved"]).prints("No submission has changed.");
    folder.write("moved/part01test01.moves.emf", "u,u\n");
    std::fs::remove_file(folder.path("moved/part01test01.solution")).unwrap();
    again(&folder, &["canvas"])
        .exits(2)
        .complains("those tests have changed");
    again(
        &folder,
        &["canvas", "new.zip", "--cases", "other", "--anew"],
    )
    .prints("Marking 3 submissions");
    let ann = again(&folder, &["--json"]).json().remove(0);
    assert_eq!(ann["points"].as_array().unwrap().len(), 8);
}

#[cfg(unix)]
#[test]
fn a_course_can_be_moved_and_marked_from_another_folder() {
    let folder = marked();
    again(&folder, &["--csv", "table.csv"]);
    folder.write("m/decisions.csv", format!("{HEADINGS}cy,total,1,\n"));
    folder
        .shell("mkdir course; mv c m canvas table.csv .gridplay-* course; cd course/m; gridplay grade ../canvas --marks .")
        .exits(1)
        .prints("No submission has changed.");
    assert!(folder.read("course/table.csv").contains("\ncy,1,4,"));
}

#[test]
fn only_changed_work_is_marked_again_and_nobody_is_dropped() {
    let later = [
        right("ann_101_7_"),
        right("robert_LATE_102_8_"),
        partial("ann_104_9_"),
    ];
    let folder = marked().with("later.zip", zipped(&later.concat()));
    let output = again(&folder, &["later.zip", "--json"])
        .complains(
            "Marking 2 submissions with `--cases c`, and keeping the results of 1 unchanged.",
        )
        .complains("This replaces the earlier work of robert.");
    let class = [
        "ann (101) #101 4",
        "ann (104) #104 3 missing",
        "cy #103 0",
        "robert #102 4 late",
    ];
    assert_eq!(brief(&output.json()), class);
    for (name, bytes) in right("103/") {
        folder.write(&name, bytes);
    }
    assert_eq!(
        brief(&again(&folder, &["103", "--json"]).json())[2],
        "cy #103 4"
    );
    again(&folder, &["later.zip", "--anew"])
        .exits(2)
        .complains("lack cy (103)");
    assert_eq!(scores(&again(&folder, &["--json"])), "4 3 4 4");
    assert_eq!(
        scores(&again(
            &folder,
            &["later.zip", "--anew", "--force", "--json"]
        )),
        "4 3 4"
    );
}

#[test]
fn the_work_named_last_counts_and_an_old_download_does_not_undo_a_new_one() {
    let folder = marked().with("new.zip", zipped(&right("cy_103_4_")));
    for (name, bytes) in right("102/") {
        folder.write(&name, bytes);
    }
    let output = again(&folder, &["canvas", "new.zip", "102", "--anew", "--json"]);
    assert_eq!(
        brief(&output.json()),
        ["ann #101 4", "bob #102 4 late", "cy #103 4"]
    );
    again(&folder, &["canvas"])
        .exits(2)
        .complains("work of bob (102), cy (103) that newer work");
    again(&folder, &["canvas", "--only", "ann"]).exits(0);
    assert_eq!(scores(&again(&folder, &["--json"])), "4 4 4");
    assert_eq!(
        scores(&again(&folder, &["canvas", "--force", "--json"])),
        "4 3 0"
    );
}

#[test]
fn a_folder_called_by_an_id_reaches_moodles_worksheet_also_for_a_member_of_a_team() {
    let worksheet = "Identifier,Full name,Group,Grade,Maximum grade\n\
        Participant 201,Ann,Red,,4\nParticipant 202,Bob,Red,,4\nParticipant 203,Cy,,,4\n";
    let files = [partial("Red_7_assignsubmission_file/")];
    let folder = with_cases("moodle", &files.concat()).with("sheet.csv", worksheet);
    grade(
        &folder,
        &[
            "moodle",
            "--marks",
            "m",
            "--roster",
            "sheet.csv",
            "--csv",
            "up.csv",
        ],
    );
    for (name, bytes) in [right("202/"), file("203/notes.txt", "An oral exam.")].concat() {
        folder.write(&name, bytes);
    }
    folder.write("m/decisions.csv", format!("{HEADINGS}203,total,2,\n"));
    again(&folder, &["202", "203"]).prints("Filled in 2 marks");
    assert!(
        folder
            .read("m/to-decide.csv")
            .contains("\n202,unclear-identity,")
    );
    folder.write(
        "m/decisions.csv",
        format!("{HEADINGS}203,total,2,\n202,unclear-identity,0,\n"),
    );
    again(&folder, &[]).prints("Filled in 3 marks");
    let rows =
        "Participant 201,Ann,Red,3,4\nParticipant 202,Bob,Red,4,4\nParticipant 203,Cy,,2,4\n";
    assert!(
        folder.read("up.csv").ends_with(rows),
        "{}",
        folder.read("up.csv")
    );
}

/// Team Red has handed in, and has the number of Cy, whose team Blue has not.
fn teams() -> Folder {
    let worksheet = "Identifier,Full name,Group,Grade,Maximum grade\n\
        Participant 201,Ann,Red,,4\nParticipant 202,Bob,Blue,,4\nParticipant 203,Cy,Blue,,4\n";
    let folder = with_cases("moodle", &right("Red_203_assignsubmission_file/"));
    let reports = ["--roster", "sheet.csv", "--csv", "up.csv"];
    folder.write("sheet.csv", worksheet);
    grade(
        &folder,
        &[&["moodle", "--marks", "m"], &reports[..]].concat(),
    )
    .exits(0);
    folder
}

/// Marks these files, and returns the marks in the worksheet.
fn hand_in(folder: &Folder, name: &str, files: Vec<(String, Vec<u8>)>) -> String {
    for (path, bytes) in files {
        folder.write(&path, bytes);
    }
    assert_ne!(again(folder, &[name]).status, Some(2));
    let sheet = folder.read("up.csv");
    let marks = sheet
        .lines()
        .skip(1)
        .filter_map(|row| row.split(',').nth(3));
    Vec::from_iter(marks).join(",")
}

#[test]
fn what_is_meant_for_a_participant_does_not_reach_the_team_with_that_number() {
    let folder = teams();
    decide(&folder, "203,adjustment,-1,\n")
        .exits(2)
        .complains("there is no student `203`");
    assert_eq!(hand_in(&folder, "203", partial("203/")), "4,,2");
    assert_eq!(hand_in(&folder, "moodle", Vec::new()), "4,,2");
    assert_eq!(scores(&decide(&folder, "Red,adjustment,-2,\n")), "3 2");
}

#[test]
fn a_team_that_hands_in_later_does_not_replace_the_participant_with_its_number() {
    let folder = teams();
    folder.write(
        "sheet.csv",
        folder.read("sheet.csv") + "Participant 204,Di,Gold,,4\n",
    );
    assert_eq!(hand_in(&folder, "202", partial("202/")), "4,3,,");
    let late = right("moodle/Gold_202_assignsubmission_file/");
    assert_eq!(hand_in(&folder, "moodle", late), "4,3,,4");
}

#[test]
fn a_members_own_folder_is_doubted_once_the_team_hands_in() {
    let folder = teams();
    assert_eq!(hand_in(&folder, "202", wrong("202/")), "4,0,");
    let late = right("moodle/Blue_9_assignsubmission_file/");
    assert_eq!(hand_in(&folder, "moodle", late), "4,,4");
    assert!(
        folder
            .read("m/to-decide.csv")
            .contains("team has handed in too")
    );
}

#[test]
fn a_team_can_send_its_work_by_email_and_upload_it_later() {
    let folder = teams();
    assert_eq!(hand_in(&folder, "Blue", partial("Blue/")), "4,3,3");
    let late = right("moodle/Blue_9_assignsubmission_file/");
    assert_eq!(hand_in(&folder, "moodle", late), "4,4,4");
}

#[test]
fn a_decision_on_replaced_work_waits_to_be_confirmed() {
    let folder = marked().with("new.zip", zipped(&wrong("bob_102_5_")));
    let rows = "bob,part 4,1,\"Fine, really.\"\nann,adjustment,-1,\n";
    assert_eq!(scores(&decide(&folder, rows)), "3 4 0");
    let output = again(&folder, &["new.zip", "--json"]);
    assert_eq!(scores(&output), "3 1? 0");
    assert_eq!(brief(&output.json())[1], "bob #102 1 outdated-decision");
    let list = folder.read("m/to-decide.csv");
    let resaved = "ann,adjustment,-1,\r\n102,Part 4,1.00,\"Fine, truly.\"\r\n";
    assert_eq!(scores(&decide(&folder, resaved)), "3 1? 0");
    let output = decide(&folder, &format!("{rows}bob,part 4,1,Still fine.\n"));
    assert_eq!(scores(&output), "3 1 0");
    assert_eq!(output.json()[1]["decisions"][0]["comment"], "Still fine.");
    assert_eq!(scores(&decide(&folder, rows)), "3 1 0");
    let newer = [wrong("bob_102_6_"), file("bob_102_7_notes.txt", "New.")];
    folder.write("newer.zip", zipped(&newer.concat()));
    assert_eq!(scores(&again(&folder, &["newer.zip", "--json"])), "3 1? 0");
    assert_eq!(scores(&decide(&folder, &list)), "4 1? 0");
    assert_eq!(
        scores(&decide(&folder, &folder.read("m/to-decide.csv"))),
        "4 1 0"
    );
}

#[test]
fn a_decision_holds_again_once_its_work_is_back() {
    let folder = with_cases("class", &partial("bob/"));
    let mark = || {
        scores(&grade(
            &folder,
            &["--class", "class", "--marks", "m", "--json"],
        ))
    };
    mark();
    folder.write("m/decisions.csv", format!("{HEADINGS}bob,part 4,1,\n"));
    folder.write("class/bob/notes.txt", "New.");
    assert_eq!(mark(), "4?");
    assert_eq!(
        scores(&decide(&folder, "bob,part 4,1,\nbob,part 4,0.5,\n")),
        "3.5"
    );
    std::fs::remove_file(folder.path("class/bob/notes.txt")).unwrap();
    assert_eq!(mark(), "4");
}

#[test]
fn an_upheld_appeal_does_not_shrink_when_its_part_gets_more_points() {
    let folder = marked();
    let rows = "bob,part04test01,1,\ncy,part04test01,100%,\nann,part04test01,0,\n";
    assert_eq!(scores(&decide(&folder, rows)), "3 4 1");
    folder.edit("m/scheme.csv", "part 4,1", "part 4,10");
    assert_eq!(scores(&again(&folder, &["--json"])), "3 4? 10");
    let confirmed = format!("{rows}{}", folder.read("m/to-decide.csv"));
    assert_eq!(scores(&decide(&folder, &confirmed)), "3 13 10");
    assert_eq!(
        scores(&decide(&folder, "bob,part 4,5,\ncy,total,6.5,\n")),
        "13 8 6.5"
    );
    folder.edit("m/scheme.csv", "part 4,10", "part 4,20");
    assert_eq!(scores(&again(&folder, &["--json"])), "23 8? 6.5?");
    assert_eq!(
        scores(&decide(&folder, &folder.read("m/to-decide.csv"))),
        "23 13 11.5"
    );
}

/// The list to decide, with full points for everybody's style. gridplay has not yet read it.
fn with_style_filled_in() -> (Folder, String) {
    let folder = marked();
    folder.edit("m/scheme.csv", "part 4,", "style,5,person\npart 4,");
    again(&folder, &[]).exits(1);
    let list = folder
        .read("m/to-decide.csv")
        .replace("style,,", "style,5,");
    (folder, list)
}

#[test]
fn a_row_that_is_pasted_after_new_work_has_come_waits_to_be_confirmed() {
    let (folder, list) = with_style_filled_in();
    folder.write("new.zip", zipped(&wrong("bob_102_5_")));
    again(&folder, &["new.zip"]).exits(1);
    for _ in 0..2 {
        assert_eq!(scores(&decide(&folder, &list)), "9 5? 5");
    }
    let confirmed = format!("{list}{}", folder.read("m/to-decide.csv"));
    for _ in 0..2 {
        assert_eq!(scores(&decide(&folder, &confirmed)), "9 5 5");
    }
    let changed = list.replace("102,style,5,", "102,style,2,");
    for _ in 0..2 {
        assert_eq!(scores(&decide(&folder, &changed)), "9 2 5");
    }
}

#[test]
fn a_row_that_is_pasted_as_its_item_gets_more_points_keeps_its_share() {
    let (folder, list) = with_style_filled_in();
    folder.edit("m/scheme.csv", "style,5", "style,20");
    let list = list.replace("102,style,5,", "102,style,18,");
    let list = list.replace("103,style,5,", "103,style,50%,");
    assert_eq!(scores(&decide(&folder, &list)), "9? 21 10");
    let confirmed = format!("{list}{}", folder.read("m/to-decide.csv"));
    assert_eq!(scores(&decide(&folder, &confirmed)), "24 21 10");
}

#[test]
fn other_cases_outdate_the_decisions_on_tests_alone() {
    let folder = marked();
    decide(&folder, "bob,part04test01,1,\nann,adjustment,-1,\n");
    let anew = |more: &[&str]| {
        scores(&again(
            &folder,
            &[&["canvas", "--anew", "--json"], more].concat(),
        ))
    };
    assert_eq!(anew(&["--timeout", "9"]), "3 4 0");
    folder
        .run(&["cases", "d", "--counts", "1,1,1,1", "--seed", "5"])
        .exits(0);
    assert!(anew(&["--cases", "d"]).starts_with("3 4? "));
}

#[test]
fn an_appeal_marks_one_student_and_keeps_the_reports_whole() {
    let folder = marked();
    again(&folder, &["canvas", "--only", "102", "--csv", "table.csv"])
        .prints("Marking 1 submission")
        .prints("Feedback for bob: 3 of 4");
    assert_eq!(folder.read("table.csv").lines().count(), 4);
    let case = ["--only", "cy", "--case", "part02test01"];
    decide(&folder, "cy,part02test01,100%,\n");
    again(&folder, &case).prints("row 2, gives cy 100% for it.");
    again(&folder, &["canvas", "--only", "cy", "--timeout", "9"])
        .complains("without `--marks`, with `--cases c --timeout 9`");
    again(&folder, &case)
        .exits(1)
        .prints("cy fails part02test01.\n  The maze is not");
    again(&folder, &[&case[..], &["canvas"]].concat())
        .exits(1)
        .prints("expected");
}

#[test]
fn the_folders_own_files_are_no_students_and_no_reports() {
    let folder = with_cases("class", &[right("ann/"), partial("bob/")].concat());
    let flags = [
        "--class",
        "class",
        "--marks",
        "class/m",
        "--feedback",
        "class/texts",
        "--json",
    ];
    assert_eq!(scores(&grade(&folder, &flags)), "4 3");
    assert_eq!(scores(&grade(&folder, &flags)), "4 3");
    for report in [
        "class/m/decisions.csv",
        "class/m/to-decide.csv",
        "class/m/results/a.csv",
    ] {
        grade(&folder, &["--marks", "class/m", "--csv", report, "--force"])
            .exits(2)
            .complains("belongs to the folder of marks");
    }
    let within = ["class/ann", "--marks", "class/ann/m"];
    grade(&folder, &within).exits(0);
    grade(&folder, &within).prints("No submission has changed.");
    folder.write("mine/results/ann.txt", "My notes.");
    grade(&folder, &["class/ann", "--marks", "mine"])
        .exits(2)
        .complains("choose another folder");
    grade(&folder, &["--marks", "nowhere"])
        .exits(2)
        .complains("nowhere has no marks");
    assert!(!folder.path("nowhere").exists());
}

#[test]
fn a_damaged_result_is_no_mark_until_it_is_marked_again() {
    let folder = marked();
    again(&folder, &["--feedback", "texts"]).prints("Up to date: texts");
    let whole = folder.read("m/results/bob.json");
    folder.write("m/results/bob.json", &whole[..whole.len() / 2]);
    assert_eq!(
        brief(&again(&folder, &["--json"]).json())[1],
        "bob #102 0 late not-marked"
    );
    again(&folder, &[]).prints("There is no result for 1 submission.");
    assert!(
        folder
            .read("texts/bob.txt")
            .starts_with("Feedback for bob: 3 of 4")
    );
    again(&folder, &["canvas"]).prints("Marking 1 submission");
    assert_eq!(folder.read("m/results/bob.json"), whole);
    folder.edit(
        "m/results/assignment.json",
        "\"version\":1",
        "\"version\":2",
    );
    again(&folder, &["canvas"])
        .exits(2)
        .complains("has version 2");
}

#[test]
fn stored_results_give_the_reports_that_a_single_run_gives() {
    let folder = marked();
    let once = grade(&folder, &["canvas", "--json"]).json();
    for (mut kept, once) in again(&folder, &["--json"]).json().into_iter().zip(once) {
        let own = ["items", "decisions", "to_decide"];
        kept.as_object_mut()
            .unwrap()
            .retain(|key, _| !own.contains(&key.as_str()));
        assert_eq!(kept, once);
    }
}

/// A class whose program is a shell script, so that a student can hold up the marking.
#[cfg(unix)]
fn scripted(scripts: [&str; 3]) -> Folder {
    let folder = Folder::new();
    folder.run(&["cases", "c", "--counts", "1,0,0,0"]).exits(0);
    for (name, script) in ["ann", "bob", "cy"].into_iter().zip(scripts) {
        let answer = "cat \"$HOME/c/part01test01.solution\"";
        folder.write(
            &format!("class/{name}/s.sh"),
            format!("{script}\n{answer}\n"),
        );
    }
    folder
}

#[cfg(unix)]
const GRADE: &str =
    "gridplay grade --class class --cases c --marks m --run 'sh {dir}/s.sh' --trust --timeout 600";

#[cfg(unix)]
#[test]
fn a_signal_loses_only_the_submission_in_hand() {
    for signal in ["INT", "KILL"] {
        let wait = "until test -e \"$HOME/go\"; do touch \"$HOME/waits\"; sleep 0.05; done";
        let folder = scripted(["", "", wait]);
        let are_done = "test -e m/results/ann.json -a -e m/results/bob.json -a -e waits";
        let stop = format!("until {are_done}; do sleep 0.05; done; kill -{signal} $$");
        folder.shell(&format!("({stop}) & exec {GRADE} --csv table.csv"));
        assert!(!folder.path("table.csv").exists());
        folder.write("go", "");
        assert_eq!(scores(&again(&folder, &["--json"])), "1 1 0?");
        again(&folder, &["--class", "class"])
            .exits(0)
            .prints("Marking 1 submission");
        assert!(folder.read("table.csv").contains("\ncy,1,1,"));
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_loses_no_earlier_result() {
    let folder = marked().with("new.zip", zipped(&right("cy_103_4_")));
    folder
        .shell("trap '' XFSZ; ulimit -f 0; gridplay grade new.zip --marks m")
        .exits(2)
        .complains("cannot write");
    assert_eq!(scores(&again(&folder, &["--json"])), "4 3 0");
}

#[cfg(unix)]
#[test]
fn a_second_run_waits_for_the_first() {
    let wait = "touch \"$HOME/waits\"; until grep -q Waiting \"$HOME/second\"; do sleep 0.05; done";
    let folder = scripted(["", wait, ""]).with("second", "");
    let second = format!("until test -e waits; do sleep 0.05; done; {GRADE} > second");
    folder
        .shell(&format!("{GRADE} & {second}; wait"))
        .prints("3 with full marks");
    assert!(folder.read("second").contains("No submission has changed."));
}
