//! Lessons and puzzles.

use std::collections::BTreeSet;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::{Stored, Tab};
use crate::base::source::Source;
use crate::files::MemoryFiles;
use crate::lang::load::Script;
use crate::lesson::{HandIn, Lesson};
use crate::marking::exercises::lesson::Examiner;

const LESSON: &str = r#"layout fill . { u . . . . . . .........m ........aa ........ar }; start
task "One." goal user 1 3 within 3 hint "Right." solution { move d,d }
task "Two." goal user 2 3 solution { move s }
move d; show; maze layout { 1-x-g x-x-x x---- xxx-x }
task "Three." goal maze player 1 3 4 within 2 solution { maze r }
layout fill a { u..mm.r }; start
task "Four." goal outcome user within 3 solution { move d,d,d }"#;
/// The same, with a prediction and a dictated turn in place of the first two tasks.
const QUIZ: &str = r#"layout fill . { u . . . . . . .........m ........aa ........ar }; start
task "One." predict ship() hint "Right." solution { move d,d }
layout fill a { .r.r aaaa u..m }; start
task "Two." goal round 2 and proper solution { move d robots 1,2>1,1 1,4>1,3 }
maze layout { 1-x-g x-x-x x---- xxx-x }
task "Three." goal maze player 1 3 4 within 2 solution { maze r }
layout fill a { u..mm.r }; start
task "Four." goal outcome user within 3 solution { move d,d,d }"#;
const TASKS: [&str; 4] = ["One.", "Two.", "Three.", "Four."];
const SOLUTIONS: [&str; 4] = ["move d,d", "move s", "maze r", "move d,d,d"];
const QUIZ_SOLUTIONS: [&str; 4] = [
    "answer 1,3",
    "d robots 1,2>1,1 1,4>1,3",
    "maze r",
    "move d,d,d",
];

impl Tab {
    /// The index of the task in view.
    fn task(&self) -> Option<usize> {
        TASKS
            .iter()
            .position(|text| self.instructions().contains(&format!("Task: {text}")))
    }

    fn solve(&mut self, task: usize, stored: &mut Stored) {
        while self.offers("continue") {
            self.press("continue", stored);
        }
        assert_eq!(self.task(), Some(task));
        self.type_in(SOLUTIONS[task], stored);
        assert!(self.log.contains("Well done"), "{}", self.log);
    }

    fn download(&mut self, stored: &mut Stored) -> Option<String> {
        self.ask(json!({ "hand-ins": null }), stored)["handIns"][0]["file"]["text"]
            .as_str()
            .map(String::from)
    }

    /// The tasks for which `grade` gives the downloaded hand-in a point.
    fn marked(&mut self, stored: &mut Stored) -> BTreeSet<usize> {
        self.marked_in(LESSON, stored)
    }

    fn marked_in(&mut self, lesson: &str, stored: &mut Stored) -> BTreeSet<usize> {
        let hand_in = self
            .download(stored)
            .map(|text| HandIn::parse(&text, "download").unwrap())
            .unwrap_or_default();
        let lesson = Lesson::own(Script::parse(Source::new("l.grid", lesson, 1)).unwrap());
        let mark = Examiner::new(&lesson, Rc::new(MemoryFiles::default()))
            .unwrap()
            .mark(&hand_in);
        assert_eq!(mark.attention, []);
        (0..TASKS.len())
            .filter(|&task| mark.points[task].is_earned())
            .collect()
    }
}

#[derive(Clone, Debug)]
enum Move {
    Type(&'static str),
    TypeSolution,
    Press(&'static str),
    Choose(usize, usize),
    Reload,
    Duplicate,
    SwitchTab,
    BeginAfresh,
    /// Opens the lesson again, after its teacher has changed a comment.
    Reopen(u8),
}

fn moves() -> impl Strategy<Value = Move> {
    let commands = vec![
        "d",
        "s",
        "a",
        "move d,s,w",
        "for i in 1..3 { move d }",
        "repeat 9 { move d }",
        "undo",
        "redo",
        "show",
        "oops",
        "end",
        "hint",
        "repeat 1 { move s; undo; move d,d }",
        "maze moves r,r",
        "maze moves r,l,r",
        "maze moves u,u,r",
        "maze l",
        "let x = best()",
        "test \"t\" { move d,d }",
        "record stop",
        "answer 1,2",
        "answer x",
        "d robots 1,2>1,3",
    ];
    prop_oneof![
        8 => prop::sample::select(commands).prop_map(Move::Type),
        3 => Just(Move::TypeSolution),
        5 => Just(Move::Press("continue")),
        4 => prop::sample::select(vec!["hint", "skip", "solution", "retry", "undo", "submit"]).prop_map(Move::Press),
        2 => (1..3_usize, 1..5_usize).prop_map(|(row, col)| Move::Choose(row, col)),
        2 => Just(Move::Reload),
        1 => Just(Move::Duplicate),
        2 => Just(Move::SwitchTab),
        1 => Just(Move::BeginAfresh),
        1 => any::<u8>().prop_map(Move::Reopen),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 80, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 300, ..Config::default() })]

    #[test]
    fn what_a_learner_is_shown_is_the_mark_of_their_hand_in(moves in prop::collection::vec(moves(), 40), is_quiz: bool) {
        let (lesson, solutions) = if is_quiz { (QUIZ, QUIZ_SOLUTIONS) } else { (LESSON, SOLUTIONS) };
        let stored = &mut Stored::new();
        let (mut tab, mut other) = (Tab::new(stored), Tab::new(stored));
        tab.open(&[("l.grid", lesson)], stored);
        other.open(&[("l.grid", lesson)], stored);
        let mut shown_as_solved = BTreeSet::new();
        for one in moves {
            let page_before = tab.instructions(); let stored_before = stored.clone();
            match one {
                Move::Type(command) => tab.type_in(command, stored),
                Move::TypeSolution => tab.type_in(solutions[tab.task().unwrap_or_default()], stored),
                Move::Choose(row, col) => drop(tab.ask(json!({"input": {"choose": [row, col]}}), stored)),
                Move::Press(id) => tab.press(id, stored),
                Move::Reload => {
                    let reloaded = tab.reloaded(stored);
                    if tab.offers("skip") {
                        prop_assert_eq!(&reloaded.screen["buttons"], &tab.screen["buttons"]);
                        prop_assert_eq!(&reloaded.screen["banner"], &tab.screen["banner"]);
                    }
                    tab = reloaded;
                }
                Move::Duplicate => other = tab.reloaded(stored),
                Move::SwitchTab => std::mem::swap(&mut tab, &mut other),
                Move::BeginAfresh => {
                    tab = Tab::new(stored);
                    tab.open(&[("l.grid", lesson)], stored);
                }
                Move::Reopen(edition) => {
                    tab.open(&[("l.grid", &format!("# edition {edition}\n{lesson}"))], stored);
                }
            }
            if tab.log.contains("Well done") {
                shown_as_solved.insert(tab.task().unwrap());
            }
            let is_new_page = !matches!(one, Move::SwitchTab) && tab.instructions() != page_before;
            if is_new_page && tab.instructions().contains("Your hand-in earns") {
                let total = format!("earns {} of 4", shown_as_solved.len());
                prop_assert!(tab.instructions().contains(&total), "{}", tab.instructions());
            }
            if *stored != stored_before || tab.log.contains("Well done") { prop_assert_eq!(&tab.marked_in(lesson, stored), &shown_as_solved); }
        }
    }
}

#[test]
fn tasks_that_are_solved_in_two_tabs_are_in_one_hand_in() {
    let stored = &mut Stored::new();
    let mut first = Tab::new(stored);
    first.open(&[("week 1.grid", LESSON)], stored);
    assert_eq!(first.screen["title"], "Lesson: week 1");
    assert_eq!(*stored, Stored::new());
    first.solve(0, stored);
    let mut second = first.reloaded(stored);
    second.solve(1, stored);
    second.solve(2, stored);
    first.open(&[("week 1.grid", LESSON)], stored);
    first.solve(3, stored);
    first.press("continue", stored);
    assert!(
        first
            .instructions()
            .contains("Your hand-in earns 4 of 4 points.")
    );
    let listed = first.ask(json!({ "hand-ins": null }), stored)["handIns"][0].clone();
    assert_eq!(
        (&listed["key"], &listed["file"]["name"]),
        (&first.screen["handIn"], &json!("week 1.replay.yaml"))
    );
    assert_eq!(second.marked(stored).len(), 4);
}

#[test]
fn a_hand_in_from_another_computer_is_continued() {
    let at_home = &mut Stored::new();
    let mut tab = Tab::new(at_home);
    tab.open(&[("l.grid", LESSON)], at_home);
    tab.solve(0, at_home);
    let hand_in = tab.download(at_home).unwrap();

    for is_opened_together in [true, false] {
        let at_school = &mut Stored::new();
        let mut tab = Tab::new(at_school);
        if is_opened_together {
            tab.open(
                &[("l.replay.yaml", &hand_in), ("l.grid", LESSON)],
                at_school,
            );
        } else {
            tab.open(&[("l.grid", LESSON)], at_school);
            tab.open(&[("l.replay.yaml", &hand_in)], at_school);
        }
        assert!(
            tab.log.contains("now part of your hand-in") && tab.log.contains("earns 1 of 4"),
            "{}",
            tab.log
        );
        tab.solve(1, at_school);
        assert_eq!(tab.marked(at_school), BTreeSet::from([0, 1]));
    }

    let at_school = &mut Stored::new();
    let mut tab = Tab::new(at_school);
    tab.open(
        &[
            ("l.replay.yaml", &hand_in),
            ("l.grid", &LESSON.replace("One.", "First.")),
        ],
        at_school,
    );
    assert!(tab.log.contains("is not continued"), "{}", tab.log);
    assert_eq!(*at_school, Stored::new());
    tab.open(&[("l.grid", &LESSON.replace("One.", "First."))], at_home);
    assert!(tab.log.contains("worded differently"), "{}", tab.log);
}

#[test]
fn an_older_tab_of_puzzles_changes_the_level_that_is_stored_now() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    tab.press("maze-puzzles", stored);
    assert_eq!(
        tab.screen["title"], "Spaceship",
        "a button that is not on offer does nothing"
    );
    tab.press("puzzles", stored);
    let progress =
        r#"{"version":1,"lessons":{},"puzzles":{"spaceship":{"level":5,"streak":4}},"last":null}"#;
    stored.insert("progress.json".into(), progress.into());
    tab.press("skip", stored);
    assert!(tab.log.contains("Skipped."));
    assert_eq!(tab.screen["title"], "Puzzle 1. Level 4, streak 0.");
    assert!(stored["progress.json"].contains(r#""level":4"#));
    tab.press("skip", stored);
    assert_eq!(
        tab.screen["title"], "Puzzle 1. Level 4, streak 0.",
        "a second click on Skip skips nothing"
    );
}

#[test]
fn sessions_of_storage_version_1_open_with_their_tries() {
    let samples: Value = serde_json::from_str(include_str!(
        "../../../tests/frozen/stored/app-storage-1.json"
    ))
    .unwrap();
    let restore = |name: &str, stored: &mut Stored| {
        let session = &samples["sessions"][name];
        Tab::restoring(json!([session["saved"], session["recording"]]), stored)
    };

    // Its first task was missed by a loop, and then solved. The third is under way.
    let stored = &mut Stored::new();
    let mut tab = restore("in a lesson", stored);
    assert_eq!(
        (tab.task(), &tab.screen["banner"]),
        (Some(2), &json!("1 move left"))
    );
    assert_eq!(tab.marked(stored), BTreeSet::from([0, 1]));
    let once = stored.clone();
    restore("in a lesson", stored);
    assert_eq!(*stored, once);
    tab.type_in("maze r", stored);
    assert_eq!(tab.marked(stored), BTreeSet::from([0, 1, 2]));

    let stored = &mut Stored::new();
    let mut tab = restore("after a lesson", stored);
    assert_eq!(tab.marked(stored), BTreeSet::from([0, 1]));
    assert_eq!(
        tab.ask(json!({ "hand-ins": null }), stored)["handIns"][0]["file"]["name"],
        "l.replay.yaml"
    );
    tab.type_in("print $n; expect user 1 2", stored);
    assert_eq!(tab.log, "7\n");

    let stored = &mut Stored::new();
    let tab = restore("in a puzzle", stored);
    assert_eq!(
        tab.screen["scenes"][0]["rows"],
        samples["sessions"]["in a puzzle"]["rows"]
    );
    assert!(
        tab.screen["title"]
            .as_str()
            .unwrap()
            .starts_with("Puzzle 2.")
    );
}

#[test]
fn nothing_that_is_typed_reaches_a_task_that_is_not_in_view() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    let task = "maze layout { 1-g }; task \"Go.\" goal maze solved solution { maze r }\n";
    tab.open(&[("Lesson 1.2", &task.repeat(2))], stored);
    assert_eq!(tab.screen["title"], "Lesson: Lesson 1.2");
    for typed in ["maze r", "solution", "maze l", "", "maze r", ""] {
        tab.type_in(typed, stored);
    }
    assert!(
        tab.instructions().contains("earns 2 of 2"),
        "{}",
        tab.instructions()
    );
}

#[test]
fn a_point_that_a_changed_file_takes_away_is_named() {
    let stored = &mut Stored::new();
    let script = (
        "l.grid",
        "maze load m.emf; task \"Go.\" goal maze solved solution { maze r }",
    );
    let mut tab = Tab::new(stored);
    tab.open(&[script, ("m.emf", "1-g\nxx-")], stored);
    tab.type_in("maze r", stored);
    tab.open(&[script, ("m.emf", "1-g\nxxx")], stored);
    tab.type_in("skip", stored);
    tab.press("continue", stored);
    assert!(
        tab.instructions()
            .contains("Task 1 has changed since you solved it"),
        "{}",
        tab.instructions()
    );
}

#[test]
fn a_puzzle_in_two_tabs_counts_once() {
    let stored = &mut Stored::new();
    stored.insert(
        "progress.json".into(),
        r#"{"version":1,"lessons":{},"puzzles":{"spaceship":{"level":5,"streak":4}}}"#.into(),
    );
    let mut tab = Tab::new(stored);
    tab.press("puzzles", stored);
    let mut other = tab.reloaded(stored);
    tab.press("skip", stored);
    other.press("skip", stored);
    assert_eq!(other.screen["title"], "Puzzle 1. Level 4, streak 0.");
}

#[test]
fn a_lessons_last_page_follows_another_tab() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    tab.open(
        &[(
            "l.grid",
            "maze layout { 1-g }; task \"Go.\" goal maze solved solution { maze r }",
        )],
        stored,
    );
    let mut other = tab.reloaded(stored);
    tab.press("skip", stored);
    tab.press("continue", stored);
    other.type_in("maze r", stored);
    tab.ask(json!({"refresh": null}), stored);
    assert!(
        tab.instructions().contains("earns 1 of 1"),
        "{}",
        tab.instructions()
    );
}

#[test]
fn a_cell_and_a_robots_turn_are_chosen_on_the_board() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    let choose = |tab: &mut Tab, cells: &[[usize; 2]], stored: &mut Stored| {
        for cell in cells {
            tab.ask(json!({"input": {"choose": cell}}), stored);
        }
    };
    tab.open(&[("l.grid", QUIZ)], stored);
    tab.ask(json!({"input": {"go": "right"}}), stored);
    choose(&mut tab, &[[5, 5], [1, 3]], stored);
    assert_eq!(tab.screen["scenes"][0]["chosen"], json!([[1, 3]]));
    tab.press("submit", stored);
    tab.press("continue", stored);
    tab.ask(json!({"input": {"key": ["d", 1, 1]}}), stored);
    choose(&mut tab, &[[1, 2], [2, 2]], stored);
    assert!(tab.log.contains("rule 2"), "{}", tab.log);
    choose(&mut tab, &[[1, 2], [1, 3]], stored);
    tab.press("undo", stored);
    choose(&mut tab, &[[1, 4], [1, 3], [1, 2], [1, 1]], stored);
    assert_eq!(tab.screen["scenes"][0]["numbered"], true);
    tab.press("submit", stored);
    assert_eq!(tab.marked_in(QUIZ, stored), BTreeSet::from([0, 1]));
}
