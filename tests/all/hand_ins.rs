//! `gridplay grade --lesson`.

use crate::support::{Folder, project};

const LESSON: &str = "layout fill a { u..mm.r }; start
task \"Win.\" goal outcome user within 3 hint \"Right.\" solution { move d,d,d }
maze layout { 1--x xx-g }
task \"Slide.\" goal maze solved solution { maze r }
";

fn handed_in(lesson: &str, typed: &str) -> Folder {
    let folder = Folder::new()
        .with("l.grid", LESSON)
        .with("taken.grid", lesson);
    folder.pipe(
        &["tutorial", "taken.grid", "--record", "ada.replay.yaml"],
        typed,
    );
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
    handed_in(LESSON, "solution\nr\n")
        .run(&GRADE)
        .exits(1)
        .prints("1 of 2")
        .prints("not met; shown");
}

#[test]
fn a_forged_verdict_or_an_easier_board_earns_nothing() {
    let folder = handed_in(LESSON, "skip\nskip\n");
    folder.write(
        "ada.replay.yaml",
        folder.read("ada.replay.yaml").replace("skipped", "solved"),
    );
    folder
        .run(&GRADE)
        .exits(1)
        .prints("0 of 2")
        .prints("although the hand-in says so");
    let easier = LESSON
        .replace("u..mm.r", "umr")
        .replace("move d,d,d", "move d");
    handed_in(&easier, "move d\nr\n")
        .run(&GRADE)
        .exits(1)
        .prints("1 of 2")
        .prints("another lesson");
    let replaced = LESSON.replace("{ move d,d,d }", "{ layout fill a { umr }; start; move d }");
    handed_in(&replaced, "layout fill a { umr }; start; move d\n")
        .run(&GRADE)
        .exits(1)
        .prints("0 of 2");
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
        "name,score,out_of,helped,shown,misreadings,attention\nada,2,2,0,0,,\nbob,0,2,0,0,,not-opened\n"
    );
}

fn built_in(name: &str) -> String {
    project(&format!("scripts/lessons/{name}.grid"))
        .display()
        .to_string()
}

#[test]
fn a_lesson_that_was_never_opened_earns_nothing_and_is_flagged() {
    let folder = Folder::new();
    folder
        .pipe(&["tutorial", "1", "--record", "ada"], "s,s,d\ns,s,s\nquit")
        .exits(0);
    folder
        .pipe(&["tutorial", "2", "--record", "bob"], "s\nd\nquit")
        .exits(0);
    let grade = ["grade", "--lesson", &built_in("2-robots"), "ada", "bob"];
    let table = folder.run(&grade).exits(1).stdout;
    let rows: Vec<Vec<&str>> = table
        .lines()
        .map(|line| line.split_whitespace().collect())
        .collect();
    assert_eq!(
        (&rows[1][..], &rows[2][..]),
        (
            &["ada", "0/2", "0", "0", "other-wording"][..],
            &["bob", "2/2", "0", "0"][..]
        )
    );
    let marks = folder.run(&[&grade[..], &["--json"]].concat()).json();
    assert_eq!(marks[0]["attention"][0]["code"], "other-wording");
    assert_eq!(marks[1]["attention"], serde_json::json!([]));
}

#[test]
fn a_hand_in_of_version_1_is_marked_and_continued() {
    let folder = Folder::new().with(
        "me",
        std::fs::read(project("tests/frozen/stored/hand-in-1.recording")).unwrap(),
    );
    let marked = |lesson: &str| {
        folder
            .run(&["grade", "--lesson", &built_in(lesson), "me", "--json"])
            .json()
            .remove(0)
    };
    for (lesson, score) in [("1-flying", 2), ("2-robots", 1), ("3-luring", 1)] {
        assert_eq!(
            (&marked(lesson)["score"], &marked(lesson)["attention"]),
            (&score.into(), &serde_json::json!([]))
        );
    }
    folder
        .pipe(&["tutorial", "2", "--record", "me"], "skip\nd\nquit")
        .exits(0)
        .prints("still counts")
        .prints("earns 2 of 2");
    assert_eq!(marked("2-robots")["score"], 2);
    folder.run(&["test", "me"]).exits(0);
}

#[test]
fn with_record_the_results_are_those_of_the_file_and_record_stop_does_not_end_it() {
    let folder = Folder::new().with("l.grid", LESSON);
    folder
        .pipe(&["tutorial", "l.grid"], "d,d,d\nr\n")
        .exits(0)
        .prints("earns 2 of 2");
    folder
        .pipe(
            &["tutorial", "l.grid", "--record", "ada.replay.yaml"],
            "record other; record stop\nskip\nr\n",
        )
        .exits(0)
        .prints("earns 1 of 2");
    folder.run(&GRADE).prints("1 of 2");
}

#[cfg(target_os = "linux")]
#[test]
fn terminals_at_work_together_keep_each_others_tries() {
    let folder = Folder::new().with("l.grid", LESSON);
    let typed = [
        "d,a,d\nd,d,d\nskip\n",
        "d,a,d\nd,a,d\nskip\nr\n",
        "d,d,a\nd,a,d\nquit\n",
    ];
    std::thread::scope(|scope| {
        for typed in typed {
            let folder = &folder;
            scope.spawn(move || folder.pipe(&["tutorial", "l.grid"], typed).exits(0));
        }
    });
    let stored = std::fs::read_dir(folder.path("state/gridplay/hand-ins"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    folder
        .run(&["grade", "--lesson", "l.grid", stored.to_str().unwrap()])
        .exits(0)
        .prints("2 of 2");
    folder.run(&["test", stored.to_str().unwrap()]).exits(0);
    assert_eq!(
        std::fs::read_to_string(stored)
            .unwrap()
            .matches("part: missed")
            .count(),
        5
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_result_without_a_try_stays_in_the_list_and_is_said_not_to_be_in_the_hand_in() {
    let progress = std::fs::read_to_string(project("tests/frozen/stored/progress-1.json")).unwrap();
    let folder = Folder::new().with("state/gridplay/progress.json", &progress);
    folder
        .run(&["tutorial", "--list"])
        .exits(0)
        .prints("done: 1 solved, 1 helped (2 not in the hand-in)");
    folder
        .pipe(&["tutorial", "1"], "s,s,d\nskip\nquit")
        .prints("Earlier result: helped. That is not in the hand-in.")
        .prints("earns 1 of 2");
    folder
        .run(&["tutorial", "--list"])
        .prints("done: 1 solved, 1 helped (1 not in the hand-in)");
    folder.pipe(&["puzzles"], "skip").exits(0);
    folder
        .run(&["tutorial", "--list"])
        .prints("begun: 1 solved, 1 skipped (2 not in the hand-in)");
}

#[test]
fn test_plays_each_solution_as_a_learner_would() {
    let board = "layout fill a { u..mm.r }; start";
    let warnings = [
        (
            "let x = 0; task \"t\" goal $x = 3 solution { let x = 3 }",
            "never meets its goal",
        ),
        (
            "task \"t\" goal round 1 solution { show }",
            "holds before any move",
        ),
        (
            "task \"t\" goal user 1 2 within 1 solution { move d,d; undo }",
            "",
        ),
        (
            "task \"t\" goal user 1 3 within 2 solution { move d,a; undo; move d }",
            "misses the task",
        ),
        (
            "def set(n) { task \"t\" goal user 1 2 solution { repeat $n { move d } } }; set(1)",
            "",
        ),
        (
            "task \"t\" goal user 1 2 solution { save here.grid; move d }",
            "",
        ),
    ];
    for (task, warning) in warnings {
        let output = Folder::new()
            .with("l.grid", format!("{board}\n{task}"))
            .run(&["test", "l.grid"])
            .exits(0);
        assert_eq!(
            output.stderr.is_empty(),
            warning.is_empty(),
            "{task}\n{}",
            output.stderr
        );
        output.complains(warning);
    }
    assert_eq!(
        Folder::new()
            .run(&[
                "test",
                "--strict",
                project("scripts/lessons").to_str().unwrap()
            ])
            .exits(0)
            .stderr,
        ""
    );
}

#[test]
fn one_task_is_shown_by_its_number() {
    let folder = handed_in(LESSON, "solution\nr\n");
    let show = |task| folder.run(&[&GRADE[..], &["--case", task]].concat());
    show("task 2")
        .exits(0)
        .prints("ada passes Task 2: Slide.\n");
    show("Task 1: Win.")
        .exits(1)
        .prints("ada fails Task 1: Win.\n  not met; shown");
}
