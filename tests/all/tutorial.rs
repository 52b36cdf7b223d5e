//! Lessons and tasks.

use crate::support::{Folder, run};

const LESSON: &str = "note Welcome
layout fill a { u..mm.r }; start
task \"Win.\" goal outcome user within 3 hint \"Go right.\" solution { move d,d,d }
expect round 3
note Goodbye";

fn take(typed: &str) -> crate::support::Output {
    Folder::new().with("l.grid", LESSON).pipe(&["tutorial", "l.grid"], typed).exits(0)
}

#[test]
fn a_learner_may_slip_fail_retry_and_ask_for_the_hint() {
    let output = take("w\noops\nmove d,a,d\nd\nretry\nhint\nd\na\nundo\nd\nd\n")
        .complains("off-grid")
        .complains("`oops`");
    output
        .prints("within 3 moves. Try again")
        .prints("Once more")
        .prints("Go right.")
        .prints("Well done!")
        .prints("Goodbye");
}

#[test]
fn a_learner_may_see_the_solution_skip_or_leave() {
    take("d\nsolution\n").prints("move d; move d; move d").prints("You win").prints("Goodbye");
    assert!(!take("skip\n").prints("Goodbye").stdout.contains("You win"));
    assert!(!take("quit\nd\n").stdout.contains("Goodbye"));
}

#[test]
fn elsewhere_a_task_runs_its_solution_and_expects_its_goal() {
    run(LESSON).exits(0);
    run(&LESSON.replace("d,d,d", "d,d")).exits(1).complains("reach its goal");
    run(&LESSON.replace("within 3", "within 2")).exits(1).complains("within 2 moves");
}

#[test]
fn the_built_in_lessons_run_to_their_end() {
    let output = Folder::new()
        .pipe(&["tutorial"], "solution\n".repeat(20))
        .exits(0)
        .prints("Luring a robot")
        .prints("end of the tutorial");
    assert_eq!(output.stderr, "");
}

#[test]
fn a_recording_goes_on_from_try_to_try_and_task_to_task() {
    let folder = Folder::new();
    folder
        .pipe(&["tutorial"], "s\nrecord r\nretry\ns,s,d\ns,s,s\nnote still here\nrecord stop\nnote gone\n")
        .exits(0);
    let replayed =
        folder.run(&["replay", "r"]).exits(0).prints("The mine at 6,2 is now active").prints("still here");
    assert!(!replayed.stdout.contains("gone"));
}
