//! Brings the results up to date with the submissions.

use std::collections::BTreeSet;

use super::hashes::{self, FileHashes};
use super::lecturer::{LecturersFiles, first_files};
use super::register::Register;
use super::reporting::Run;
use super::store::{SCHEME, Store};
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::words::{counted, listed};
use crate::cli::grade::inputs::{self, OwnPaths};
use crate::cli::grade::progress::mark_class;
use crate::cli::grade::reports::{Reports, feedback_format};
use crate::cli::grade::warn_of_mistakes;
use crate::cli::marking_args::GradeArgs;
use crate::interp::Stop;

use crate::marking::{Exercise, Mark};
use crate::terminal::console::Console;
use crate::view::{StyledText, Tone, printable};

/// How many students a sentence names.
const STUDENTS_TO_NAME: usize = 10;

/// Everything that can be refused is checked before anything is stored.
pub fn mark(
    args: &GradeArgs,
    exercise: &dyn Exercise,
    earlier: Option<&Register>,
    register: &mut Register,
    store: &Store,
    console: &mut Console,
) -> Result<Run, Stop> {
    let everyone = inputs::read_class(args, &register.reports, exercise, console)?;
    let class = everyone.narrowed(&everyone.index().choose(&args.only)?);
    let mut entries = register.enrol(&class)?;
    let own = OwnPaths::new(args, &register.reports);
    let files = class
        .students
        .iter()
        .map(|student| hashes::of_files(student, exercise, &own));
    let files = files.collect::<Result<Vec<FileHashes>, _>>()?;
    if args.anew {
        drop_absent(register, &entries, args.force)?;
        entries = register.enrol(&class)?;
    }
    let may_be_missing = |name: &str| earlier.is_none() || (args.anew && name == SCHEME);
    let tests = &earlier.unwrap_or(register).setup.tests;
    let lecturers =
        console.ok_or_report(LecturersFiles::read(store, register, tests, may_be_missing))?;
    let all = Vec::from_iter(0..register.students.len());
    Reports::new(args, &register.reports, &register.class(), &all, None)?;

    register.keep_stamps(&lecturers.decisions);
    // An old download is easily named again, while a plain folder holds what its owner has put there.
    let may_go_back = args.force || class.platform.is_none();
    let replaced = take_work(register, &entries, &files, may_go_back)?;

    let mut notes = Vec::new();
    for (name, bytes) in first_files(register)? {
        if store.offer(name, &bytes)? {
            notes.push(format!(
                "Wrote {}, which is yours to edit.",
                store.dir.join(name).display()
            ));
        }
    }
    store.write_register(register)?;
    let mut marks = store.marks(register);
    let is_asked_for = args.anew || !args.only.is_empty();
    let due =
        (0..entries.len()).filter(|&student| is_asked_for || marks[entries[student]].is_none());
    let due = Vec::from_iter(due);
    notes.extend(plan(register, due.len(), entries.len(), &replaced, args));
    console.notice(&StyledText::of_line(
        Tone::Plain,
        notes
            .iter()
            .map(|note| printable(note) + "\n")
            .collect::<String>(),
    ))?;

    let (class, format) = (class.narrowed(&due), feedback_format(args));
    let keep = |index: usize, mark: &Mark| {
        let entry = &register.students[entries[due[index]]];
        store.write_result(entry, &register.setup, &files[due[index]], mark, format)
    };
    let mut new = mark_class(exercise, &class, &keep)?;
    if new.len() < due.len() {
        let left = counted(due.len() - new.len(), "submission");
        let problem = Problem::new(
            ErrorCode::Interrupted,
            format!("stopped by Ctrl-C, with {left} still to mark"),
        );
        return Err(problem
            .with_help("what is finished is kept, so mark again to go on")
            .into());
    }
    warn_of_mistakes(&mut new, &class, args, console)?;
    for (&student, mark) in due.iter().zip(new) {
        marks[entries[student]] = Some(mark);
    }
    entries.sort_unstable();
    let shown = if args.only.is_empty() { all } else { entries };
    Ok(Run { marks, shown })
}

/// Notes each of the `files` as the latest work of one of the `entries`, and names the students
/// who had other work before.
fn take_work(
    register: &mut Register,
    entries: &[usize],
    files: &[FileHashes],
    may_go_back: bool,
) -> Result<Vec<String>, Problem> {
    let (mut replaced, mut gone_back) = (Vec::new(), Vec::new());
    for (&index, files) in entries.iter().zip(files) {
        let (entry, work) = (&mut register.students[index], hashes::of_work(files));
        if let Some(old) = entry.work.replace(work.clone()).filter(|old| *old != work) {
            gone_back.extend(
                entry
                    .earlier_work
                    .contains(&work)
                    .then(|| entry.identity.described()),
            );
            entry.earlier_work.push(old);
            replaced.push(entry.identity.name.clone());
        }
    }
    if gone_back.is_empty() || may_go_back {
        return Ok(replaced);
    }
    let students = listed(&gone_back, STUDENTS_TO_NAME);
    let message = format!("this download has work of {students} that newer work has replaced");
    Err(Problem::new(Cause::WouldLose, message)
        .with_help("name the newer work after it, or add `--force` to go back"))
}

/// Whoever is not marked anew would have a mark by other rules.
fn drop_absent(register: &mut Register, present: &[usize], force: bool) -> Result<(), Problem> {
    let present = BTreeSet::from_iter(
        present
            .iter()
            .map(|&index| register.students[index].stem.clone()),
    );
    let absent = register
        .students
        .extract_if(.., |entry| !present.contains(&entry.stem));
    let absent = Vec::from_iter(absent.map(|entry| entry.identity.described()));
    if absent.is_empty() || force {
        return Ok(());
    }
    let message = format!(
        "these submissions lack {}, whose marks would be lost",
        listed(&absent, STUDENTS_TO_NAME)
    );
    Err(Problem::new(Cause::WouldLose, message)
        .with_help("name their work too, or add `--force` to drop them from the class"))
}

/// Says what is going to be marked, of the submissions that were `given`.
fn plan(
    register: &Register,
    due: usize,
    given: usize,
    replaced: &[String],
    args: &GradeArgs,
) -> Vec<String> {
    let mut lines = vec![match (due, given - due) {
        (0, _) => "No submission has changed.".to_owned(),
        (_, 0) => format!(
            "Marking {} with {}.",
            counted(due, "submission"),
            register.flags.description()
        ),
        (_, unchanged) => format!(
            "Marking {} with {}, and keeping the results of {unchanged} unchanged.",
            counted(due, "submission"),
            register.flags.description()
        ),
    }];
    if !replaced.is_empty() {
        lines.push(format!(
            "This replaces the earlier work of {}.",
            listed(replaced, STUDENTS_TO_NAME)
        ));
    }
    let others = register.students.len() - given;
    if others > 0 && args.only.is_empty() {
        lines.push(format!(
            "The class keeps {} from before.",
            counted(others, "other submission")
        ));
    }
    lines
}
