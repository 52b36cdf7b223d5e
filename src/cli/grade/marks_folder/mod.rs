//! `grade --marks`: a folder that keeps the marking of one assignment.
//!
//! The `register` says who is in the class, and remembers the `flags`. By its `hashes`, `marking`
//! runs only the submissions that have no result in the `store`. `reporting` then derives every
//! report from the results and the `lecturer`'s files.

mod flags;
mod hashes;
mod lecturer;
mod marking;
mod register;
mod reporting;
mod store;

use std::path::Path;

use super::exercises::{self, Assignment};
use super::one_case;
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::cli::marking_args::{ExerciseArgs, GradeArgs};
use crate::cli::usage_error;
use crate::interp::Stop;
use crate::marking::Exercise;
use crate::terminal::console::Console;
use hashes::Setup;
use register::Register;
use store::Store;

pub fn grade(mut args: GradeArgs, dir: &Path, console: &mut Console) -> Result<(), Stop> {
    if args.anew && !args.has_submissions() {
        usage_error("--anew needs the submissions");
    }
    let store = Store::open(dir, args.has_submissions(), console)?;
    let earlier = store.register()?;
    let mut register = earlier.clone().unwrap_or_default();
    // Flags that are given with no submissions are still compared with the remembered ones.
    let needs_exercise = args.has_submissions() || args.exercise != ExerciseArgs::default();
    args.exercise.complete_with(&register.flags);
    register.reports = register.reports.with_flags(&args);
    check_flags(&args, &register, needs_exercise, &store)?;
    register.note_shared_numbers();
    let exercise = needs_exercise
        .then(|| set_up(&args, earlier.as_ref(), &mut register, &store, console))
        .transpose()?;
    match (exercise.filter(|_| args.has_submissions()), &args.case) {
        (Some(exercise), Some(case)) => {
            // It may hold a browser, and the case starts its own.
            drop(exercise);
            one_case::run(case, &args, &register.reports, console)?;
            reporting::show_decisions_on(case, &args, &register, &store, console)
        }
        (None, Some(case)) => reporting::show_case(case, &args, &register, &store, console),
        (Some(exercise), None) => {
            let run = marking::mark(
                &args,
                &*exercise,
                earlier.as_ref(),
                &mut register,
                &store,
                console,
            )?;
            reporting::report(&args, register, run, &store, console)
        }
        (None, None) => {
            let run = reporting::Run {
                marks: store.marks(&register),
                shown: register.index().choose(&args.only)?,
            };
            reporting::report(&args, register, run, &store, console)
        }
    }
}

/// Checks what clap cannot, since it does not know the remembered flags.
fn check_flags(
    args: &GradeArgs,
    register: &Register,
    needs_exercise: bool,
    store: &Store,
) -> Result<(), Problem> {
    let (mut flags, reports) = (args.exercise.clone(), &register.reports);
    if !flags.page && (flags.checks.is_some() || flags.browser != Default::default()) {
        usage_error("--checks, --hints and --browser are for --page");
    }
    if reports.column.is_some() && reports.roster.is_none() {
        usage_error("--column is for --roster");
    }
    let mut roster = reports.roster.clone().filter(|_| args.case.is_none());
    let inputs = flags.paths_mut().filter(|_| needs_exercise);
    let mut inputs = inputs.chain(roster.as_mut().map(|path| ("--roster", path)));
    if let Some((flag, path)) = inputs.find(|(_, path)| !path.exists()) {
        let message = format!(
            "there is no {}, which is the `{flag}` of these marks",
            path.display()
        );
        return Err(
            Problem::new(Cause::File, message).with_help(format!("say where it is, with `{flag}`"))
        );
    }
    reports
        .paths()
        .try_for_each(|path| store.check_is_not_own(path))
}

/// Makes the exercise, and notes it in the register. It has to be the `earlier` one, unless
/// everything is marked anew.
fn set_up(
    args: &GradeArgs,
    earlier: Option<&Register>,
    register: &mut Register,
    store: &Store,
    console: &mut Console,
) -> Result<Box<dyn Exercise>, Stop> {
    let Assignment {
        exercise, sources, ..
    } = exercises::assignment(args, console)?;
    let setup = Setup::new(&args.exercise, sources);
    if let Some(earlier) = earlier.filter(|earlier| earlier.setup != setup && !args.anew) {
        let (before, now) = (earlier.flags.description(), args.exercise.description());
        let difference = if before != now {
            format!("and this run would use {now}")
        } else if earlier.setup.tests != setup.tests {
            "and those tests have changed since".into()
        } else {
            "and a file that this names is not as it was".into()
        };
        let message = format!(
            "{} was marked with {before}, {difference}",
            store.dir.display()
        );
        // Without the folder, the cases would be the practice ones unless they are named again.
        let help = format!(
            "to mark everybody so, add `--anew`; to try it and store nothing, mark without `--marks`, with {now}"
        );
        return Err(Problem::new(Cause::UnusableInput, message)
            .with_help(help)
            .into());
    }
    register.flags = args.exercise.clone();
    register.setup = setup;
    register.tests = exercise.tests();

    Ok(exercise)
}
