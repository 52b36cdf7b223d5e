//! Lessons and tasks.

use crate::support::{Folder, run};

const LESSON: &str = "note Welcome
layout fill a { u..mm.r }; start
task \"Win.\" goal outcome user within 3 hint \"Go right.\" solution { move d,d,d }
expect round 3
note Goodbye";

fn take(typed: &str) -> crate::support::Output {
    Folder::new()
        .with("l.grid", LESSON)
        .pipe(&["tutorial", "l.grid"], typed)
        .exits(0)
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
    take("d\nsolution\n")
        .prints("move d; move d; move d")
        .prints("You win")
        .prints("Goodbye");
    assert!(!take("skip\n").prints("Goodbye").stdout.contains("You win"));
    assert!(!take("quit\nd\n").stdout.contains("Goodbye"));
}

#[test]
fn elsewhere_a_task_runs_its_solution_and_expects_its_goal() {
    run(LESSON).exits(0);
    run(&LESSON.replace("d,d,d", "d,d"))
        .exits(1)
        .complains("reach its goal");
    run(&LESSON.replace("within 3", "within 2"))
        .exits(1)
        .complains("within 2 moves");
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
        .pipe(
            &["tutorial"],
            "s\nrecord r\nretry\ns,s,d\ns,s,s\nnote still here\nrecord stop\nnote gone\n",
        )
        .exits(0);
    let replayed = folder
        .run(&["replay", "r"])
        .exits(0)
        .prints("The mine at 6,2 is now active")
        .prints("still here");
    assert!(!replayed.stdout.contains("gone"));
}

fn lesson(script: &str, typed: &str) -> crate::support::Output {
    Folder::new()
        .with("l.grid", script)
        .with("cheat", "end")
        .pipe(&["tutorial", "l.grid"], typed)
        .exits(0)
}

#[test]
fn a_liberty_is_the_learners_only_if_the_solution_takes_it_too() {
    let setup = "maze layout { 1--g 2xxx }; layout fill . { u..r . . m }; start; move s; undo";
    let ways = [
        "new",
        "new random",
        "maze layout { 1g }",
        "place a 9 9",
        "remove 1 1",
        "restart",
        "maze restart",
        "end",
        "undo",
        "redo",
        "seed 1",
        "strategy random",
        "move s robots 1,4>1,3",
        "maze r as 1",
        "autoplay",
    ];
    for way in ways {
        for typed in [way.to_owned(), format!("def f() {{ {way} }}; f()")] {
            lesson(
                &format!("{setup}; task \"t\" goal round 2 solution {{ move s }}"),
                &typed,
            )
            .complains("error[not-allowed]");
        }
        let guarded = if way.starts_with(['p', 'r']) && way.contains(' ') {
            format!("restart; {way}")
        } else {
            way.into()
        };
        let output = lesson(
            &format!("{setup}; task \"t\" goal 1 = 1 solution {{ {guarded} }}"),
            &format!("repeat 1 {{ {guarded} }}"),
        );
        assert_eq!(output.prints("Well done").stderr, "", "{way}");
    }
    lesson(LESSON, "source cheat").complains("does not allow `end`");
    assert_eq!(
        lesson(LESSON, "d; undo; redo; d,d")
            .prints("Well done")
            .stderr,
        ""
    );
}

#[test]
fn a_goal_reads_the_lessons_own_names() {
    let script = "let target = 2; def there() { return user $target 1 }; layout fill . { u..r . . m }; start; task \"t\" goal there() solution { move s }";
    assert!(
        !lesson(script, "let target = 1\ndef there() { return 1 }")
            .stdout
            .contains("Well done")
    );
    lesson(script, "let target = 1\ns").prints("Well done");
}

#[test]
fn a_failed_try_says_what_happened() {
    let output = lesson(
        "layout fill . { u.r . m }; start; task \"t\" goal round 2 within 1 solution { move s }",
        "d",
    );
    assert!(
        !output
            .prints("short of the goal. The computer wins: a robot captured")
            .stdout
            .contains("did not do it")
    );
    let maze = "maze layout { 1-g-2 }; task \"t\" goal maze winner 1 within 1 solution { maze r }";
    lesson(&maze.replace("within 1", ""), "u\nl").prints("player 2 wins. That is not the goal");
    lesson(maze, "maze moves u,u,r").prints("but in 3 moves");
}

#[test]
fn bare_letters_move_in_a_maze_and_a_loop_draws_one_board() {
    let script = "maze layout { 1--x xx-- gx-x ---x }; task \"t\" goal maze solved solution { maze moves r,d }";
    for typed in ["r\nd", "R, down", "rd", "move r,d"] {
        assert_eq!(lesson(script, typed).prints("Well done").stderr, "");
    }
    for typed in ["for c in 1..10 { place a 5 $c }", "solution"] {
        let output = Folder::new().pipe(&["tutorial", "5"], typed).stdout;
        assert_eq!(
            output
                .split("A game also needs")
                .next()
                .unwrap()
                .matches("Setup:")
                .count(),
            2,
            "{output}"
        );
    }
}

#[test]
fn a_lesson_ends_with_its_table_and_progress_is_saved() {
    let folder = Folder::new();
    let output = folder
        .pipe(
            &["tutorial", "3"],
            "d,a,d\nd,d,d\nhint\nd,d\nsolution\nskip\nquit",
        )
        .exits(0)
        .prints("Lesson 3 of 8");
    output
        .prints(" 1 solved   2 tries   3 moves  Destroy")
        .prints(" 2 helped     1 try   2 moves")
        .prints(" 3 shown ");
    folder
        .pipe(&["tutorial", "2"], "s\nprint best()\nd")
        .prints(" 2 helped");
    let list = folder.run(&["tutorial", "--list"]).exits(0).stdout;
    let states: Vec<&str> = list.lines().map(|line| &line[32..]).collect();
    assert_eq!(
        states[..5],
        [
            "not begun",
            "done: 1 solved, 1 helped",
            "begun: 1 solved, 1 helped, 1 shown",
            "begun: 1 skipped",
            "not begun"
        ]
    );
    folder.run(&["tutorial", "9"]).exits(2).complains("1 to 8");
}

#[cfg(target_os = "linux")]
#[test]
fn progress_that_cannot_be_read_is_left_alone() {
    for stored in ["{\"version\": 2}", "oops"] {
        let folder = Folder::new().with("state/gridplay/progress.json", stored);
        assert_eq!(
            folder
                .pipe(&["tutorial"], "skip\nskip")
                .exits(0)
                .stderr
                .matches("not saved")
                .count(),
            1
        );
        assert_eq!(folder.read("state/gridplay/progress.json"), stored);
    }
}

#[test]
fn a_hand_in_is_one_recording_that_is_continued() {
    let folder = Folder::new()
        .with("l.grid", LESSON)
        .with("other.grid", LESSON.replace("Win.", "Go."));
    folder
        .pipe(
            &["tutorial", "l.grid", "--record", "me"],
            "end\nhint\nd,a,d\nquit",
        )
        .exits(0);
    folder.write(
        "l.grid",
        format!("# a remark\r\n{}", LESSON.replace('\n', "\r\n")),
    );
    folder
        .pipe(&["tutorial", "l.grid", "--record", "me"], "d,d,d")
        .exits(0)
        .prints("helped");
    folder.run(&["test", "me"]).exits(0);
    let text = folder.read("me");
    let mut parts: Vec<String> = text
        .split("\ntask: 1\ntry: ")
        .skip(1)
        .map(|rest| rest.split("\n...").next().unwrap().replace("\npart:", ""))
        .collect();
    parts.dedup();
    assert_eq!(
        parts,
        [
            "1 task",
            "1 setup",
            "1 refusal",
            "1 help",
            "1 play",
            "1 missed",
            "2 task",
            "2 setup",
            "2 play",
            "2 helped"
        ]
    );
    folder
        .pipe(&["tutorial", "other.grid", "--record", "me"], "")
        .exits(2)
        .complains("no hand-in of this lesson");
    folder
        .pipe(&["tutorial", "l.grid", "--record", "l.grid", "--force"], "")
        .exits(2)
        .complains("an input");
    assert_eq!(folder.read("me"), text);
}
