//! `gridplay grade --lesson`.

use crate::support::Folder;

const LESSON: &str = "layout fill a { u..mm.r }; start
task \"Win.\" goal outcome user within 3 hint \"Right.\" solution { move d,d,d }
maze layout { 1--x xx-g }
task \"Slide.\" goal maze solved solution { maze r }
";

fn handed_in(lesson: &str, typed: &str) -> Folder {
    let folder = Folder::new().with("l.grid", LESSON).with("taken.grid", lesson);
    folder.pipe(&["tutorial", "taken.grid", "--record", "ada.replay.yaml"], typed);
    folder
}

const GRADE: [&str; 4] = ["grade", "--lesson", "l.grid", "ada.replay.yaml"];

#[test]
fn a_task_earns_its_point_by_being_played() {
    handed_in(LESSON, "move d,a,d\nhint\nretry\nmove d,d,d\nr\n")
        .run(&GRADE)
        .exits(0)
        .prints("ada: 2 of 2")
        .prints("helped, by the learner's own claim");
    handed_in(LESSON, "solution\nr\n").run(&GRADE).exits(1).prints("1 of 2").prints("not met; shown");
}

#[test]
fn a_forged_verdict_or_an_easier_board_earns_nothing() {
    let folder = handed_in(LESSON, "skip\nskip\n");
    folder.write("ada.replay.yaml", folder.read("ada.replay.yaml").replace("skipped", "solved"));
    folder.run(&GRADE).exits(1).prints("0 of 2").prints("although the hand-in says so");
    let easier = LESSON.replace("u..mm.r", "umr").replace("move d,d,d", "move d");
    handed_in(&easier, "move d\nr\n").run(&GRADE).exits(1).prints("1 of 2").prints("another lesson");
    let replaced = LESSON.replace("{ move d,d,d }", "{ layout fill a { umr }; start; move d }");
    handed_in(&replaced, "layout fill a { umr }; start; move d\n").run(&GRADE).exits(1).prints("0 of 2");
}

#[test]
fn a_damaged_hand_in_does_not_stop_the_others() {
    let folder = handed_in(LESSON, "move d,d,d\nr\n").with("bob.replay.yaml", "an essay");
    folder
        .run(&[&GRADE[..], &["bob.replay.yaml", "--csv", "marks.csv"]].concat())
        .exits(2)
        .complains("bob.replay.yaml");
    assert_eq!(
        folder.read("marks.csv"),
        "name,score,out_of,helped,shown,misreadings\nada,2,2,0,0,\nbob,0,2,0,0,\n"
    );
}
