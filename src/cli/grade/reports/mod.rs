//! The files that `grade` writes. Without `--force`, a report replaces only what gridplay wrote for
//! the same student, and what nobody has changed since.

mod former_names;

use std::collections::BTreeSet;
use std::fs::Metadata;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::wanted_reports::WantedReports;
use super::written::{Fingerprints, Written};
use crate::base::cause::Cause;
use crate::base::limits::INPUT_BYTES;
use crate::base::problem::Problem;
use crate::base::words::listed;
use crate::cli::jobs::in_parallel;
use crate::cli::marking_args::GradeArgs;
use crate::files::tree::{Content, has_ending};
use crate::files::{Files, Overwrite, check_name};
use crate::host::{Disk, outputs};
use crate::marking::Mark;
use crate::marking::platforms::Roster;
use crate::marking::platforms::{Class, Identity};
use crate::marking::reports::table::{self, EarlierTable};
use crate::marking::reports::{Item, feedback, gradescope};
use crate::view::{StyledText, Tone, json, printable};

/// How many of the things that would be lost a refusal names.
const LOSSES_TO_NAME: usize = 3;

/// How many files are written at once. Most of the time goes on waiting for the disk.
const WRITERS: usize = 8;

#[derive(Clone, Copy)]
enum Report {
    Table,
    /// The roster, with the marks.
    Sheet,
    FeedbackZip,
    /// The feedback of the student with this index.
    Feedback(usize),
    Gradescope,
}

pub struct Reports<'a> {
    args: &'a GradeArgs,
    wanted: &'a WantedReports,
    class: &'a Class,
    students: Vec<&'a Identity>,
    /// The exercise's own columns of the table. `None` where a scheme decides them, and may change.
    headings: Option<Vec<String>>,
    format: feedback::Format,
    /// The roster, and its column for the marks.
    roster: Option<(Roster, usize)>,
    files: Vec<(PathBuf, Report)>,
}

impl<'a> Reports<'a> {
    /// Checks that every report can be written, so that a bad path is found before the slow marking
    /// starts. The reports are for the students of `class` who have the indices `chosen`.
    pub fn new(
        args: &'a GradeArgs,
        wanted: &'a WantedReports,
        class: &'a Class,
        chosen: &[usize],
        headings: Option<Vec<String>>,
    ) -> Result<Self, Problem> {
        let with_column = |path: &PathBuf| {
            let mut roster = read_roster(path, class)?;
            roster.narrow(chosen);
            let column = roster.column(wanted.column.as_deref())?;
            Ok::<_, Problem>((roster, column))
        };
        let roster = wanted.roster.as_ref().map(with_column).transpose()?;
        let students: Vec<&Identity> = chosen
            .iter()
            .map(|&index| &class.students[index].identity)
            .collect();
        let format = feedback_format(args);
        let single = [
            (&wanted.table, Report::Table),
            (&wanted.sheet, Report::Sheet),
            (&args.gradescope, Report::Gradescope),
        ];
        let single = single
            .into_iter()
            .filter_map(|(path, report)| Some((path.clone()?, report)));
        let mut files = Vec::from_iter(single);
        match &wanted.feedback {
            Some(path) if has_ending(&path.to_string_lossy(), &[".zip"]) && !path.is_dir() => {
                files.push((path.clone(), Report::FeedbackZip));
            }
            Some(dir) => {
                let names = feedback::file_names(students.iter().copied(), format)
                    .into_iter()
                    .enumerate();
                files.extend(names.map(|(index, name)| (dir.join(name), Report::Feedback(index))));
            }
            None => {}
        }
        let reports = Self {
            args,
            wanted,
            class,
            students,
            headings,
            format,
            roster,
            files,
        };
        reports.check_targets()?;
        Ok(reports)
    }

    fn check_targets(&self) -> Result<(), Problem> {
        let (mut taken, mut written) = (BTreeSet::new(), Written::default());
        for (path, report) in &self.files {
            outputs::prepare(path)?;
            match report {
                Report::Table | Report::Sheet => check_name(path, ".csv")?,
                Report::Gradescope => check_name(path, ".json")?,
                Report::FeedbackZip | Report::Feedback(_) => {}
            }
            let items = self.earlier_items(path, *report, &Fingerprints::new())?;
            // One student's text does not hold up the class. Without a record, only the new marks
            // can tell.
            if let (Report::Table | Report::Sheet, Some(known)) =
                (report, written.fingerprints(path))
            {
                check_are_known(path, &items, known)?;
            }
            Disk.check_writable(path, Overwrite::Force)?;
            if !outputs::is_stream(path) && !taken.insert(Disk.real_path(path)) {
                let message = format!("two reports would both be written to {}", path.display());
                return Err(Problem::new(Cause::File, message));
            }
        }
        Ok(())
    }

    /// What full marks are worth: what `--out-of` says, or else the roster.
    pub fn worth(&self) -> Option<f64> {
        self.wanted.out_of.or(self
            .roster
            .as_ref()
            .and_then(|(roster, column)| roster.worth(*column)))
    }

    pub fn flag(&self, marks: &mut [Mark]) {
        self.roster
            .iter()
            .for_each(|(roster, _)| roster.flag(marks));
    }

    /// Writes the reports of the whole class's marks. It returns what there is to say about the
    /// roster, and a problem for each file that was left as it is.
    pub fn write(
        &self,
        marks: &[Mark],
        privacy: &gradescope::Privacy,
    ) -> (StyledText, Vec<Problem>) {
        let filled = self
            .roster
            .as_ref()
            .map(|(roster, column)| roster.fill(marks, *column));
        let (sheet, mut remarks) = filled.unwrap_or_default();
        if self.roster.is_some() && self.wanted.sheet.is_none() {
            remarks.line(
                Tone::Caution,
                "No sheet was written. To write it, use `--csv FILE`.",
            );
        }
        let write = |path: &Path, report: Report, last: &Fingerprints| {
            let bytes = match report {
                Report::Table => table::to_csv(marks)?,
                Report::Sheet => sheet.clone(),
                Report::FeedbackZip => {
                    feedback::to_zip(marks, self.class.platform, self.format, path)?
                }
                Report::Feedback(index) => self.format.file(&marks[index]).into(),
                Report::Gradescope => {
                    let visibility = self.args.results.visibility.as_deref();
                    json::line(&gradescope::results(&marks[0], privacy, visibility)).into()
                }
            };
            self.replace(path, report, &bytes, last)
        };
        // The feedback from before is of more use than one that says only that there is no mark.
        let has_news = |(_, report): &&(PathBuf, Report)| match report {
            Report::Feedback(index) => !marks[*index].is_unmarked(),
            _ => true,
        };
        let mut written = Written::default();
        let due = Vec::from_iter(self.files.iter().filter(has_news).map(|(path, report)| {
            let last = written.fingerprints(path).cloned().unwrap_or_default();
            (path, *report, last)
        }));
        // The first few may all be streams, so one thread has to write those in their order.
        let all = due.par_iter().with_min_len(WRITERS);
        let all = all.map(|(path, report, last)| write(path, *report, last));
        let results = in_parallel(due.len().clamp(1, WRITERS), 0, |_| all.collect());
        let results = results.unwrap_or_else(|problem| vec![Err(problem)]);
        let (mut problems, mut new_feedback) = (Vec::new(), Vec::new());
        for ((path, report, _), result) in due.into_iter().zip(results) {
            match result {
                Err(problem) => problems.push(problem),
                Ok(_) if outputs::is_stream(path) => {}
                Ok(fingerprints) => {
                    written.note(path, fingerprints);
                    if let Report::Feedback(index) = report {
                        new_feedback.push(self.students[index]);
                    }
                }
            }
        }
        self.remove_renamed_feedback(&new_feedback, &mut written);
        for path in self.outdated_feedback() {
            let remark = format!(
                "{} is out of date, since its name now has an id.",
                path.display()
            );
            remarks.line(Tone::Caution, printable(&remark));
        }
        written.store();
        (remarks, problems)
    }

    /// Returns the fingerprints of what the file now holds. Before, it had the `last` ones.
    fn replace(
        &self,
        path: &Path,
        report: Report,
        bytes: &[u8],
        last: &Fingerprints,
    ) -> Result<Fingerprints, Problem> {
        let items = self
            .items(report, bytes, &Fingerprints::new())
            .unwrap_or_default();
        let new: Fingerprints = items.iter().map(|item| item.fingerprint).collect();
        // Waiting for the disk a thousand times takes longer than making a thousand reports.
        if *last == new && has_bytes(path, bytes) {
            return Ok(new);
        }
        // The file is read again, because it may have been edited during the marking.
        let earlier = self.earlier_items(path, report, last)?;
        check_are_known(path, &earlier, &(last | &new))?;
        // Deleting a row is how a lecturer keeps a mark out of an import.
        let kept: Fingerprints = earlier.iter().map(|item| item.fingerprint).collect();
        let deleted = last - &kept;
        if let Some(item) = items
            .iter()
            .find(|item| !kept.is_empty() && deleted.contains(&item.fingerprint))
        {
            return Err(refusal(
                path,
                &format!("would get back {}, which was deleted", item.description),
            ));
        }
        outputs::prepare(path)?;
        Disk.write(path, bytes, Overwrite::Force)?;
        Ok(new)
    }

    /// `None` if the bytes are no such report.
    fn items(&self, report: Report, bytes: &[u8], known: &Fingerprints) -> Option<Vec<Item>> {
        let text = |index: usize| {
            vec![Item::new(
                &self.students[index].key(),
                bytes,
                "its text".into(),
            )]
        };
        match report {
            Report::Table => Some(EarlierTable::parse(bytes)?.items(&self.students)),
            Report::Sheet => Roster::items(bytes),
            Report::FeedbackZip => feedback::items_in_zip(
                bytes,
                &self.students,
                self.class.platform,
                self.format,
                known,
            ),
            Report::Feedback(index) => Some(text(index)),
            Report::Gradescope => bytes.starts_with(br#"{"output":"#).then(|| text(0)),
        }
    }

    /// What writing a report would replace. It fails if that is no such report, or has more than
    /// the new one will.
    fn earlier_items(
        &self,
        path: &Path,
        report: Report,
        known: &Fingerprints,
    ) -> Result<Vec<Item>, Problem> {
        if self.args.force || !path.is_file() || outputs::is_stream(path) {
            return Ok(Vec::new());
        }
        let no_report = || refusal(path, "is no earlier report");
        let bytes = read_report(path).ok_or_else(no_report)?;
        if bytes.is_empty() {
            return Ok(Vec::new());
        }
        let losses = match (report, &self.roster) {
            (Report::Sheet, Some((roster, column))) => roster.losses(&bytes, *column),
            (Report::Table, _) => EarlierTable::parse(&bytes)
                .map(|earlier| earlier.losses(&self.students, self.headings.as_deref())),
            _ => None,
        };
        match losses.filter(|losses| !losses.is_empty()) {
            Some(losses) => Err(refusal(
                path,
                &format!("would lose {}", listed(&losses, LOSSES_TO_NAME)),
            )),
            None => self.items(report, &bytes, known).ok_or_else(no_report),
        }
    }
}

pub fn feedback_format(args: &GradeArgs) -> feedback::Format {
    if args.exercise.page {
        feedback::Format::Page
    } else {
        feedback::Format::Text
    }
}

/// `Disk` would take the file for an input, which no output may replace.
fn read_report(path: &Path) -> Option<Vec<u8>> {
    let is_small = |file: Metadata| file.is_file() && file.len() <= 8 * INPUT_BYTES as u64;
    path.metadata()
        .is_ok_and(is_small)
        .then(|| std::fs::read(path).ok())?
}

fn has_bytes(path: &Path, bytes: &[u8]) -> bool {
    let is_as_long = |file: Metadata| file.is_file() && file.len() == bytes.len() as u64;
    path.metadata().is_ok_and(is_as_long) && std::fs::read(path).is_ok_and(|old| old == bytes)
}

fn check_are_known(path: &Path, items: &[Item], known: &Fingerprints) -> Result<(), Problem> {
    let unknown = items
        .iter()
        .filter(|item| !known.contains(&item.fingerprint));
    match &unknown.map(|item| &item.description).collect::<Vec<_>>()[..] {
        [] => Ok(()),
        lost => {
            let lost = listed(lost, LOSSES_TO_NAME);
            Err(refusal(
                path,
                &format!(
                    "would lose {lost}, which is not what gridplay last wrote for that student"
                ),
            ))
        }
    }
}

pub fn read_roster(path: &Path, class: &Class) -> Result<Roster, Problem> {
    let name = path.to_string_lossy();
    let bytes = Content::Stored(&Disk, path.into()).read(&name)?;
    Roster::new(&bytes, &name, class)
}

fn refusal(path: &Path, reason: &str) -> Problem {
    Problem::new(
        Cause::WouldLose,
        format!("{} {reason}, and was left as it is", path.display()),
    )
}
