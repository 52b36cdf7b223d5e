//! `gridplay tutorial` and `gridplay puzzles`.

use std::rc::Rc;

use super::args::{PuzzlesArgs, TutorialArgs};
use super::usage_error;
use crate::base::rng::Seed;
use crate::files::{Files, Overwrite};
use crate::host::storage::learner_store;
use crate::host::{Disk, outputs, random_seed};
use crate::interp::{Frontend, Interpreter, Stop};
use crate::lang::check::files_read_by;
use crate::lang::load::Script;
use crate::lesson::{Course, Lesson, Position, PuzzleSeries, built_in_completion, contents};
use crate::terminal::screen;
use crate::terminal::shell::Shell;
use crate::terminal::tutorial::Tutor;

pub fn tutorial(args: &TutorialArgs, Shell { console, input, .. }: &mut Shell) -> Result<(), Stop> {
    let mut tutor = Tutor { console, input };
    if args.list {
        let store = learner_store();
        let completions = built_in_completion(&store);
        tutor.console.warnings(store.take_warnings());
        return tutor.console.print_styled(&contents(&completions));
    }
    let number = args
        .lesson
        .as_ref()
        .filter(|path| !path.is_file())
        .and_then(|path| path.to_str()?.parse::<usize>().ok());
    let (lessons, files): (_, Rc<dyn Files>) = match (&args.lesson, number) {
        (_, Some(number)) if !(1..=Lesson::BUILT_IN).contains(&number) => usage_error(&format!(
            "there is no lesson {number}: they run from 1 to {}, and --list shows them",
            Lesson::BUILT_IN
        )),
        (Some(path), None) => (
            Script::load(&Disk, path).map(|script| vec![Lesson::own(script)]),
            args.trust.files_for(path),
        ),
        _ => (Lesson::built_in(), Rc::new(Disk)),
    };
    let lessons = tutor.console.ok_or_report(lessons)?;
    if let Some(path) = &args.record {
        for (input, _) in lessons
            .iter()
            .flat_map(|lesson| files_read_by(&lesson.script.source, &Disk))
        {
            outputs::note_input(&input);
        }
        outputs::prepare(path)?;
    }
    let mut course = Course::of_lessons(lessons, files, learner_store());
    if let Some(path) = &args.record {
        course.record(path, Overwrite::when(args.force))?;
    }
    if let Some(number) = number {
        course.start_at(Position::at(number - 1, 0));
    } else {
        let should_begin = tutor.offer_to_resume(&mut course, args.lesson.is_none())?;
        if !should_begin {
            return Ok(());
        }
    }
    run_course(course, tutor, args.full_screen)
}

pub fn puzzles(args: &PuzzlesArgs, Shell { console, input, .. }: &mut Shell) -> Result<(), Stop> {
    let tutor = Tutor { console, input };
    let series = PuzzleSeries::new(
        args.game,
        args.seed.map_or_else(random_seed, Seed),
        args.seed.is_some(),
    );
    run_course(
        Course::of_puzzles(series, Rc::new(Disk), learner_store()),
        tutor,
        args.full_screen,
    )
}

fn run_course(course: Course, mut tutor: Tutor, is_full_screen: bool) -> Result<(), Stop> {
    if !is_full_screen {
        return tutor.run_course(course);
    }
    let warnings = screen::play(
        &mut Interpreter::new(random_seed(), Rc::new(Disk)),
        Some(course),
    )?;
    tutor.console.warnings(warnings);
    Ok(())
}
