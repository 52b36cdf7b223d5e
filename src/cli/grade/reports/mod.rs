//! The files that `grade` writes. Without `--force`, each replaces only an empty file or an earlier report,
//! and the CSV only one that loses no row and no added column.

mod table;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::base::code::ErrorCode;
use crate::base::limits::INPUT_BYTES;
use crate::base::problem::Problem;
use crate::cli::marking_args::GradeArgs;
use crate::files::{Files, Overwrite};
use crate::host::{Disk, outputs};
use crate::marking::Mark;
use crate::view::json;
use table::EarlierTable;

/// How many of the rows and columns that would be lost a refusal names.
const LOSSES_TO_NAME: usize = 3;

pub struct Reports<'a> {
    args: &'a GradeArgs,
}

impl<'a> Reports<'a> {
    /// Checks that every report can be written, so that a bad path is found before the slow marking starts.
    pub fn new(args: &'a GradeArgs, names: &[String]) -> Result<Self, Problem> {
        let reports = Self { args };
        let mut taken = BTreeSet::new();
        let mut take = |path: &Path| {
            if outputs::is_stream(path) || taken.insert(Disk.real_path(path)) {
                return Ok(());
            }
            Err(Problem::new(
                ErrorCode::Io,
                format!("two reports would both be written to {}", path.display()),
            ))
        };
        if let Some(path) = &args.csv {
            outputs::prepare(path)?;
            reports.check_nothing_is_lost(path, &names.iter().map(String::as_str).collect::<Vec<_>>())?;
            Disk.check_writable(path, Overwrite::Force)?;
            take(path)?;
        }
        let gradescope = args.gradescope.iter().map(|path| (path.clone(), r#"{"output":"Feedback for "#));
        let feedback = names.iter().filter_map(|name| Some((reports.feedback_path(name)?, "Feedback for ")));
        for (path, prefix) in gradescope.chain(feedback) {
            outputs::prepare_report(
                &path,
                args.force,
                |start| start.starts_with(prefix),
                || no_report(&path),
            )?;
            take(&path)?;
        }
        Ok(reports)
    }

    /// Writes the reports of these marks. If the CSV is refused, the other reports are still written.
    pub fn write(&self, marks: &[Mark]) -> Result<(), Problem> {
        let Some(first) = marks.first() else { return Ok(()) };
        let csv_written = self.args.csv.as_ref().map_or(Ok(()), |path| self.write_csv(path, marks));
        if let Some(path) = &self.args.gradescope {
            write_file(path, json::line(&first.for_gradescope()).as_bytes())?;
        }
        for mark in marks {
            if let Some(path) = self.feedback_path(&mark.name) {
                write_file(&path, mark.feedback_with_heading().as_str().as_bytes())?;
            }
        }
        csv_written
    }

    fn feedback_path(&self, name: &str) -> Option<PathBuf> {
        Some(self.args.feedback.as_ref()?.join(format!("{}.txt", name.replace(['/', '\\', ':'], "_"))))
    }

    fn write_csv(&self, path: &Path, marks: &[Mark]) -> Result<(), Problem> {
        // The check is repeated because the file may have been edited meanwhile.
        self.check_nothing_is_lost(path, &marks.iter().map(|mark| mark.name.as_str()).collect::<Vec<_>>())?;
        write_file(path, &table::to_csv(marks).map_err(|error| Problem::new(ErrorCode::Io, error))?)
    }

    /// Refuses to replace a file that holds more than a table for `names` would.
    fn check_nothing_is_lost(&self, path: &Path, names: &[&str]) -> Result<(), Problem> {
        if self.args.force || !path.is_file() || outputs::is_stream(path) {
            return Ok(());
        }
        let mut bytes = Vec::new();
        let earlier =
            match File::open(path).and_then(|file| file.take(INPUT_BYTES as u64).read_to_end(&mut bytes)) {
                Ok(0) => return Ok(()),
                Ok(..INPUT_BYTES) => EarlierTable::parse(&bytes),
                _ => None,
            };
        let mut losses = earlier.ok_or_else(|| no_report(path))?.losses(names);
        if losses.is_empty() {
            return Ok(());
        }
        let unnamed = losses.len().saturating_sub(LOSSES_TO_NAME);
        losses.truncate(LOSSES_TO_NAME);
        let more = if unnamed > 0 { format!(" and {unnamed} more") } else { String::new() };
        Err(refusal(path, &format!("would lose {}{more}", losses.join(", "))))
    }
}

fn no_report(path: &Path) -> Problem {
    refusal(path, "is no earlier report")
}

fn refusal(path: &Path, reason: &str) -> Problem {
    Problem::new(ErrorCode::Io, format!("{} {reason}, and was left as it is", path.display()))
        .with_help("choose another name, or overwrite it with `--force`")
}

fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    outputs::prepare(path).and_then(|()| Disk.write(path, bytes, Overwrite::Force))
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::cli::args::{Cli, CliCommand};
    use crate::marking::{Case, CaseResult, Effort, Exam, Run, Submission};

    struct Absent;

    impl Submission for Absent {
        fn run(&self, _: &Case, _: Effort) -> Run {
            CaseResult::Missing(String::new()).into()
        }
    }

    #[test]
    fn the_marks_of_part_of_a_class_drop_no_row_and_reach_their_own_files() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name).display().to_string();
        let earlier = "name,score,out_of,misreadings\nada,1,1,\nbob,1,1,\n";
        std::fs::write(path("m.csv"), earlier).unwrap();
        let cli =
            Cli::parse_from(["gridplay", "grade", "x", "--csv", &path("m.csv"), "--feedback", &path("")]);
        let Some(CliCommand::Grade(args)) = cli.command else { unreachable!() };
        let reports = Reports::new(&args, &["ada".into(), "bob".into()]).unwrap();
        let refusal = reports.write(&[Exam::new(Vec::new()).mark("bob", &Absent, &[])]).unwrap_err();
        assert!(refusal.message.contains("would lose the row `ada`"), "{}", refusal.message);
        assert_eq!(std::fs::read_to_string(path("m.csv")).unwrap(), earlier);
        assert!(std::fs::read_to_string(path("bob.txt")).unwrap().starts_with("Feedback for bob"));
        assert!(!folder.path().join("ada.txt").exists());
    }
}
