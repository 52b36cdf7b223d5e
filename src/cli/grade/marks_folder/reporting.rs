//! Derives the reports from the results, the scheme and the decisions.

use super::lecturer::LecturersFiles;
use super::register::Register;
use super::store::{self, DECISIONS, SCHEME, Store, TO_DECIDE};
use crate::base::problem::Problem;
use crate::base::words::{counted, joined, listed, shell_word};
use crate::cli::grade::reports::{Reports, feedback_format};
use crate::cli::grade::wanted_reports::WantedReports;
use crate::cli::grade::written::Written;
use crate::cli::grade::{one_case, show};
use crate::cli::marking_args::GradeArgs;
use crate::interp::Stop;
use crate::marking::assessment::{Subject, assess};
use crate::marking::reports::gradescope::Privacy;
use crate::marking::reports::to_decide;
use crate::marking::{Attention, AttentionCode, Mark, Point, PointOutcome, Test};
use crate::terminal::console::Console;
use crate::view::{StyledText, Tone, printable};

pub struct Run {
    /// gridplay's own, for each student of the register.
    pub marks: Vec<Option<Mark>>,
    /// The indices of those to print. The files are always for the whole class.
    pub shown: Vec<usize>,
}

/// A mark for each student, under the identity that they have now.
fn whole_class(register: &Register, marks: Vec<Option<Mark>>) -> Vec<Mark> {
    const WHY: &str = "It has not been marked yet. Mark the submissions again.";
    let headings = marks
        .iter()
        .flatten()
        .take(1)
        .flat_map(|mark| &mark.columns);
    let undecided = |test: &Test| Point::new(&test.name, PointOutcome::Undecided, WHY);
    let unmarked = Mark {
        points: register.tests.iter().map(undecided).collect(),
        columns: headings
            .map(|(heading, _)| (heading.clone(), String::new()))
            .collect(),
        attention: vec![Attention {
            code: AttentionCode::NotMarked,
            message: WHY.into(),
        }],
        ..Mark::default()
    };
    let marks = marks
        .into_iter()
        .map(|mark| mark.unwrap_or_else(|| unmarked.clone()));
    let mut marks = Vec::from_iter(marks);
    for (mark, entry) in marks.iter_mut().zip(&register.students) {
        mark.student = entry.identity.clone();
        mark.attention
            .retain(|one| one.code != AttentionCode::UnclearIdentity);
        mark.attention.splice(..0, entry.identity.attention());
    }
    marks
}

pub fn report(
    args: &GradeArgs,
    mut register: Register,
    Run { marks, shown }: Run,
    store: &Store,
    console: &mut Console,
) -> Result<(), Stop> {
    // They are read now, since the lecturer may have worked on them during the marking.
    let lecturers = console.ok_or_report(LecturersFiles::read(
        store,
        &register,
        &register.setup.tests,
        |_| false,
    ))?;
    register.keep_stamps(&lecturers.decisions);
    let register = &register;
    let (class, all) = (register.class(), Vec::from_iter(0..marks.len()));
    let reports = Reports::new(args, &register.reports, &class, &all, None)?;
    store.write_register(register)?;
    let mut marks = whole_class(register, marks);
    reports.flag(&mut marks);
    let worth = reports.worth();
    for (mark, decisions) in marks.iter_mut().zip(&lecturers.decisions) {
        assess(mark, &lecturers.scheme, decisions);
        mark.worth = worth;
    }
    let (mut remarks, mut problems) = reports.write(&marks, &Privacy::Public);
    // The paths may have been remembered from long ago.
    let WantedReports {
        table,
        sheet,
        feedback,
        ..
    } = &register.reports;
    let paths = joined(
        [sheet, table, feedback]
            .into_iter()
            .flatten()
            .map(|path| path.display()),
        ", ",
    );
    if !paths.is_empty() && problems.is_empty() {
        remarks.line(Tone::Plain, printable(&format!("Up to date: {paths}")));
    }
    problems.extend(write_to_decide(args, &marks, &lecturers, register, store).err());
    remarks.append(&remarks_on(&marks, &lecturers, store));
    if shown.len() < marks.len() {
        marks = shown.iter().map(|&index| marks[index].clone()).collect();
    }
    show(&marks, !args.only.is_empty(), &remarks, problems, console)
}

fn write_to_decide(
    args: &GradeArgs,
    marks: &[Mark],
    LecturersFiles { scheme, decisions }: &LecturersFiles,
    register: &Register,
    store: &Store,
) -> Result<(), Problem> {
    let path = store.dir.join(TO_DECIDE);
    let mut written = Written::default();
    let offered = written.fingerprints(&path).cloned().unwrap_or_default();
    if let Some(old) = store.read(TO_DECIDE)?.filter(|_| !args.force) {
        let (name, students) = (path.to_string_lossy(), register.index());
        to_decide::check_has_no_lone_decision(&old, &name, scheme, &students, decisions, &offered)?;
    }
    let evidence = register
        .students
        .iter()
        .map(|entry| Store::evidence(entry, feedback_format(args)));
    let bases = register.bases(&register.setup.tests);
    let list = to_decide::to_csv(marks, &Vec::from_iter(evidence), &bases, scheme)?;
    store::write(&path, &list)?;
    written.note(&path, to_decide::filled_rows(&list));
    written.store();
    Ok(())
}

/// What the lecturer has yet to do, and what they may not have meant.
fn remarks_on(marks: &[Mark], lecturers: &LecturersFiles, store: &Store) -> StyledText {
    let path = |name| store.dir.join(name).display().to_string();
    let mut lines = Vec::new();
    if let left_out @ [_, ..] = &lecturers.scheme.left_out()[..] {
        let left_out = Vec::from_iter(left_out.iter().map(|name| format!("`{name}`")));
        lines.push(format!(
            "What {} has no row for counts for nothing: {}.",
            path(SCHEME),
            listed(&left_out, 10)
        ));
    }
    let assessments = marks.iter().flat_map(|mark| &mark.assessment);
    for (row, wider) in assessments.flat_map(|one| &one.overridden_rows) {
        lines.push(format!(
            "In {}, row {wider} takes the place of the points in row {row}.",
            path(DECISIONS)
        ));
    }
    let waiting = marks.iter().filter(|mark| mark.is_incomplete()).count();
    if let unmarked @ 1.. = marks.iter().filter(|mark| mark.is_unmarked()).count() {
        let count = counted(unmarked, "submission");
        lines.push(format!(
            "There is no result for {count}. To go on marking, name the submissions again."
        ));
    } else if waiting > 0 {
        let questions = marks.iter().map(|mark| mark.questions().len()).sum();
        lines.push(format!(
            "To complete {}, copy the {} of {} to {}, give the points, and run `gridplay grade --marks {}`.",
            counted(waiting, "mark"),
            counted(questions, "row"),
            path(TO_DECIDE),
            path(DECISIONS),
            shell_word(&store.dir.to_string_lossy()),
        ));
    }
    let mut text = StyledText::default();
    if !lines.is_empty() {
        text.end_line();
    }
    lines
        .iter()
        .for_each(|line| text.line(Tone::Caution, printable(line)));
    text
}

/// Shows gridplay's stored verdicts on one test.
pub fn show_case(
    wanted: &str,
    args: &GradeArgs,
    register: &Register,
    store: &Store,
    console: &mut Console,
) -> Result<(), Stop> {
    let test = Test::find(&register.tests, wanted)?;
    let marks = whole_class(register, store.marks(register));
    let chosen = register.index().choose(&args.only)?;
    chosen
        .into_iter()
        .try_for_each(|index| one_case::show_verdict(test, &marks[index], console))?;
    show_decisions_on(wanted, args, register, store, console)
}

/// Says where the lecturer has overruled the verdicts on one test.
pub fn show_decisions_on(
    wanted: &str,
    args: &GradeArgs,
    register: &Register,
    store: &Store,
    console: &mut Console,
) -> Result<(), Stop> {
    let test = Subject::Test(Test::find(&register.tests, wanted)?);
    // The verdicts are of use even while the lecturer's files have a mistake.
    let lecturers = LecturersFiles::read(store, register, &register.setup.tests, |_| false);
    let (Ok(lecturers), Ok(chosen)) = (lecturers, register.index().choose(&args.only)) else {
        return Ok(());
    };
    let (mut text, path) = (StyledText::default(), store.dir.join(DECISIONS));
    for index in chosen {
        let decisions = lecturers.decisions[index].iter();
        for decision in decisions.filter(|one| one.subject == test && one.points.is_some()) {
            let (name, row) = (&register.students[index].identity.name, decision.row);
            let words = format!(
                "{}, row {row}, gives {name} {} for it.",
                path.display(),
                decision.written_points
            );
            text.line(Tone::Caution, printable(&words));
        }
    }
    console.notice(&text)
}
