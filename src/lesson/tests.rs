//! The course, its hand-in and its judge, without a front end.

use crate::marking::exercises::lesson::Examiner;
use std::rc::Rc;

use super::*;
use crate::base::source::Source;
use crate::files::MemoryFiles;
use crate::interp::Unwatched;
use crate::lang::load::Script;
use crate::view::TranscriptItem;

const FIELD: &str = "layout fill . { u . . . . . . .........m ........aa ........ar }; start";

fn lesson(text: &str) -> Lesson {
    Lesson::own(Script::parse(Source::new("l.grid", text, 1)).unwrap())
}

fn text_of(items: &[TranscriptItem]) -> String {
    items
        .iter()
        .map(|item| item.to_text().as_str().to_owned())
        .collect()
}

/// Opens a lesson, types these lines, and returns all that was shown.
fn take(text: &str, store: &Rc<Store>, lines: &[&str]) -> String {
    let mut course = Course::of_lessons(
        vec![lesson(text)],
        Rc::new(MemoryFiles::default()),
        Rc::clone(store),
    );
    let mut shown = text_of(&course.read_on(&Unwatched).concat());
    for line in lines {
        shown += &text_of(&course.handle(
            LessonInput::typed(Source::new("input", *line, 1)),
            &Unwatched,
        ));
        shown += &text_of(&course.read_on(&Unwatched).concat());
    }
    shown
}

fn hand_in_after(text: &str, lines: &[&str]) -> (String, HandIn) {
    let store = Rc::new(Store::in_memory());
    (take(text, &store, lines), store.hand_in(&lesson(text).key))
}

fn score(text: &str, hand_in: &HandIn) -> usize {
    Examiner::new(&lesson(text), Rc::new(MemoryFiles::default()))
        .unwrap()
        .mark(hand_in)
        .earned()
}

#[test]
fn a_statement_that_makes_several_moves_is_judged_after_each() {
    let ship = format!("{FIELD}; task \"t\" goal user 1 3 within 3 solution {{ move d,d }}");
    let maze = "maze layout { 1---g xx-xx }; task \"t\" goal maze player 1 1 3 within 2 solution { maze r }";
    let tries = [
        (&*ship, "for i in 1..3 { move d }"),
        (&ship, "def go() { move d,d,d }; go()"),
        (&ship, "let way = [\"d\", \"d\", \"d\"]; move $way"),
        (&ship, "while 1 = 1 { move d }"),
        (maze, "maze moves r,r"),
        (maze, "maze moves r,l,l,l"),
    ];
    for (text, typed) in tries {
        let (shown, hand_in) = hand_in_after(text, &[typed]);
        assert!(
            shown.contains("Well done!")
                && shown.contains("earns 1 of 1")
                && !shown.contains("error"),
            "{typed}\n{shown}"
        );
        assert_eq!(score(text, &hand_in), 1, "{typed}");
    }
}

#[test]
fn a_miss_ends_its_statement_so_that_no_later_step_earns_a_point() {
    let text = format!("{FIELD}; task \"t\" goal user 1 2 within 1 solution {{ move d }}");
    let (shown, hand_in) = hand_in_after(&text, &["repeat 1 { move s; undo; move d }"]);
    assert!(
        shown.contains("did not do it") && !shown.contains("Well done"),
        "{shown}"
    );
    assert_eq!(score(&text, &hand_in), 0);
}

#[test]
fn an_endless_try_is_a_miss() {
    let text = format!("{FIELD}; task \"t\" goal user 5 5 solution {{ move d,d,d,d,s,s,s,s }}");
    let (shown, _) = hand_in_after(&text, &["while 1 = 1 { note \"a\" }"]);
    assert!(shown.contains("A try is limited to 10000 commands."));
}

#[test]
fn help_is_remembered_and_a_later_try_never_lowers_a_result() {
    let text = format!("{FIELD}; task \"t\" goal user 1 2 hint \"Right.\" solution {{ move d }}");
    let store = Rc::new(Store::in_memory());
    assert!(take(&text, &store, &["solution"]).contains("earns 0 of 1"));
    let helped = take(&text, &store, &["d"]);
    assert!(
        helped.contains(" 1 helped   2 tries") && helped.contains("earns 1 of 1"),
        "{helped}"
    );
    let skipped = take(&text, &store, &["skip"]);
    assert!(
        skipped.contains("that still counts") && skipped.contains(" 1 helped "),
        "{skipped}"
    );
}

#[test]
fn merging_keeps_every_try_once_and_numbers_them_anew() {
    let text = format!("{FIELD}; task \"t\" goal user 1 3 within 2 solution {{ move d,d }}");
    let (_, mut merged) = hand_in_after(&text, &["s,s", "s,s", "d"]);
    let (_, other) = hand_in_after(&text, &["s,s", "s,d", "d,d"]);
    merged.merge(other.clone());
    let written = merged.to_text().unwrap();
    merged.merge(other);
    assert_eq!(merged.to_text().unwrap(), written);
    // `s,s` twice, `d` grown into `d,d`, and `s,d`.
    let openings: Vec<&str> = written
        .lines()
        .filter_map(|line| line.split_once("Task 1, try "))
        .map(|(_, rest)| &rest[..1])
        .collect();
    assert_eq!(openings, ["1", "2", "3", "4"]);
    assert_eq!(
        HandIn::parse(&written, "written")
            .unwrap()
            .to_text()
            .unwrap(),
        written
    );
    assert_eq!(score(&text, &merged), 1);
}

#[test]
fn a_try_counts_only_for_a_task_that_begins_from_the_same_position() {
    let text = format!("{FIELD}; task \"t\" goal round 2 solution {{ move s }}");
    let (_, hand_in) = hand_in_after(&text, &["s"]);
    assert_eq!(score(&text.replace("\"t\"", "\"Reworded.\""), &hand_in), 1);
    assert_eq!(score(&text.replace("{ u .", "{ .u ."), &hand_in), 0);
}

/// Storage that can be read and not written.
struct ReadOnly;

impl Storage for ReadOnly {
    fn read(&self, _: &str) -> Result<Option<String>, String> {
        Ok(None)
    }

    fn update(&self, _: &str, _: Change) -> Result<(), String> {
        Err("the disk is full".into())
    }
}

#[test]
fn a_hand_in_that_cannot_be_saved_is_never_called_safe() {
    let text = format!("{FIELD}; task \"t\" goal user 1 3 solution {{ move d,d }}");
    let shown = take(&text, &Rc::new(Store::new(Rc::new(ReadOnly))), &["d", "d"]);
    assert_eq!(shown.matches("is not saved").count(), 1, "{shown}");
    assert!(
        shown.contains("the disk is full") && shown.contains("lost when you leave"),
        "{shown}"
    );
}

#[test]
fn a_lesson_that_fails_announces_no_mark() {
    let text = format!("{FIELD}; task \"t\" goal user 1 2 solution {{ move d }}; expect round 9");
    assert!(
        !hand_in_after(&text, &["d"])
            .0
            .contains("Your hand-in earns")
    );
}

const PREDICTION: &str = "maze layout { 1--x xx-x x--- xxxg }
task \"Where?\" predict player(1) hint \"Down.\" solution { maze r; note It is 3,3.\n}";

#[test]
fn a_prediction_shows_its_commands_and_then_plays_them_with_their_reasons() {
    let (before, _) = hand_in_after(PREDICTION, &[]);
    assert!(
        before.contains("This will be played: maze move r\n") && !before.contains("3,3"),
        "{before}"
    );
    let (after, hand_in) = hand_in_after(PREDICTION, &["answer 3,3"]);
    assert!(
        after.contains("It turns 1 corner, and stops at a junction."),
        "{after}"
    );
    assert!(hand_in.to_text().unwrap().contains("Answer: 3,3"));
}

#[test]
fn only_the_first_answer_counts_on_the_screen_and_in_the_mark() {
    for (sittings, points) in [
        (&[&["3 3"][..]][..], 1),
        (
            &[&[
                "hint",
                "answer",
                "answer 3",
                "answer player(1)",
                "answer 3,3",
            ]],
            1,
        ),
        (&[&["skip"], &["answer 3,3"], &["answer 1,1"]], 1),
        (&[&["answer 1,3"], &["answer 3,3"]], 0),
        (&[&["solution"], &["answer 3,3"]], 0),
    ] {
        let store = Rc::new(Store::in_memory());
        let mut shown = String::new();
        for lines in sittings {
            shown = take(PREDICTION, &store, lines);
        }
        assert!(shown.contains(&format!("earns {points} of 1")), "{shown}");
        assert_eq!(
            score(PREDICTION, &store.hand_in(&lesson(PREDICTION).key)),
            points
        );
    }
}

#[test]
fn a_prediction_cannot_be_played_out_or_computed() {
    let (shown, _) = hand_in_after(
        PREDICTION,
        &["r", "maze r", "print 41 + 1", "hint; maze solve", "vars"],
    );
    assert_eq!(shown.matches("That was not run").count(), 5, "{shown}");
    assert!(
        !shown.contains("slides") && !shown.contains("42"),
        "{shown}"
    );
    let (_, hand_in) = hand_in_after(PREDICTION, &["answer 1,3"]);
    let forged = hand_in
        .to_text()
        .unwrap()
        .replace("part: wrong", "part: solved");
    assert_eq!(
        score(PREDICTION, &HandIn::parse(&forged, "forged").unwrap()),
        0
    );
}

#[test]
fn a_task_whose_solution_dictates_is_for_the_learner_to_dictate() {
    let text = "layout fill a { .r.r aaaa u..m }; start; task \"t\" goal round 2 and proper solution { move d robots 1,2>1,1 1,4>1,3 }";
    let (shown, hand_in) = hand_in_after(text, &["d"]);
    assert!(
        shown.contains("give their steps") && !shown.contains("Well done"),
        "{shown}"
    );
    assert_eq!(score(text, &hand_in), 0);
    assert_eq!(
        score(
            text,
            &hand_in_after(text, &["d", "d robots 1,4>1,3 1,2>1,1"]).1
        ),
        1
    );
    // A move that ends the game leaves nothing to dictate.
    let text = "layout fill a { umr }; start; task \"t\" goal outcome user solution { move d robots none }";
    assert_eq!(score(text, &hand_in_after(text, &["d"]).1), 1);
}

#[test]
fn a_question_with_few_answers_lists_them_and_takes_no_other() {
    let lesson =
        "layout fill a { umr }; start; task \"Who?\" predict outcome() solution { move d }";
    let store = Rc::new(Store::in_memory());
    let shown = take(lesson, &store, &["answer you", "answer user"]);
    assert!(
        shown.contains("user, computer, draw or none") && shown.contains("earns 1 of 1"),
        "{shown}"
    );
}
