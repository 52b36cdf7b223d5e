//! The files that `grade` writes. Without `--force`, each replaces only an empty file or an earlier report,
//! and the CSV only one that loses no row and no added column.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::base::code::ErrorCode;
use crate::base::limits::INPUT_BYTES;
use crate::base::problem::Problem;
use crate::base::words::listed;
use crate::cli::marking_args::GradeArgs;
use crate::cli::pages::write_attachments;
use crate::files::tree::{Content, has_ending};
use crate::files::{Files, Overwrite};
use crate::host::{Disk, outputs};
use crate::marking::Mark;
use crate::marking::class::{Class, Identity};
use crate::marking::gradebook::table::{self, EarlierTable};
use crate::marking::gradebook::{Roster, feedback, titled_list};
use crate::view::{StyledText, Tone, json};

/// How many of the rows and columns that would be lost a refusal names.
const LOSSES_TO_NAME: usize = 3;

pub struct Reports<'a> {
    args: &'a GradeArgs,
    class: &'a Class,
    /// The roster, and its column for the marks.
    roster: Option<(Roster, usize)>,
}

impl<'a> Reports<'a> {
    /// Checks that every report can be written, so that a bad path is found before the slow marking starts.
    pub fn new(args: &'a GradeArgs, class: &'a Class) -> Result<Self, Problem> {
        let roster =
            args.roster.as_ref().map(|path| read_roster(path, args.column.as_deref(), class)).transpose()?;
        let reports = Self { args, class, roster };
        let students: Vec<&Identity> = class.students.iter().map(|student| &student.identity).collect();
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
            reports.check_nothing_is_lost(path, &students, &[])?;
            Disk.check_writable(path, Overwrite::Force)?;
            take(path)?;
        }
        if let Some(path) = reports.feedback_zip() {
            outputs::prepare(path)?;
            if reports.earlier(path)?.is_some_and(|bytes| !feedback::is_earlier_zip(bytes.into())) {
                return Err(no_report(path));
            }
            Disk.check_writable(path, Overwrite::Force)?;
            take(path)?;
        }
        let gradescope = args.gradescope.iter().map(|path| (path.clone(), r#"{"output":"Feedback for "#));
        let feedback = reports.feedback_paths(students).into_iter().map(|path| (path, feedback::BEGINNING));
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

    /// Writes the reports of these marks, and returns what there is to say about the roster. If the CSV is
    /// refused, the other reports are still written.
    pub fn write(&self, marks: &[Mark]) -> Result<StyledText, Problem> {
        let Some(first) = marks.first() else { return Ok(StyledText::default()) };
        let csv_written = self.write_csv(marks);
        if let Some(path) = &self.args.gradescope {
            let results = first.for_gradescope(self.args.results.visibility.as_deref());
            write_file(path, json::line(&results).as_bytes())?;
        }
        if let Some(path) = self.feedback_zip() {
            write_file(path, &feedback::to_zip(marks, self.class.platform, path)?)?;
        }
        for (mark, path) in marks.iter().zip(self.feedback_paths(marks.iter().map(|mark| &mark.student))) {
            write_file(&path, mark.feedback_with_heading().as_str().as_bytes())?;
            let folder = feedback::attachment_folder(&path.to_string_lossy());
            write_attachments(Path::new(&folder), &mark.attachments, self.args.force)?;
        }
        csv_written
    }

    fn feedback_zip(&self) -> Option<&'a Path> {
        self.args
            .feedback
            .as_deref()
            .filter(|path| has_ending(&path.to_string_lossy(), &[".zip"]) && !path.is_dir())
    }

    /// A file for each student, if the feedback goes to a folder.
    fn feedback_paths<'s>(&self, students: impl IntoIterator<Item = &'s Identity>) -> Vec<PathBuf> {
        match &self.args.feedback {
            Some(dir) if self.feedback_zip().is_none() => {
                feedback::file_names(students).iter().map(|name| dir.join(name)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn write_csv(&self, marks: &[Mark]) -> Result<StyledText, Problem> {
        let (bytes, mut report) = match &self.roster {
            Some((roster, column)) => roster.fill(marks, *column, "`--out-of`"),
            None => (
                table::to_csv(marks).map_err(|error| Problem::new(ErrorCode::Io, error))?,
                StyledText::default(),
            ),
        };
        if let Some(path) = &self.args.csv {
            // The check is repeated because the file may have been edited meanwhile.
            self.check_nothing_is_lost(
                path,
                &marks.iter().map(|mark| &mark.student).collect::<Vec<_>>(),
                marks,
            )?;
            if let Some(((roster, column), earlier)) = self.roster.as_ref().zip(self.earlier(path)?) {
                let title = format!("Had another mark in the earlier {}:", path.display());
                report.append(&titled_list(&title, &roster.changed_marks(&earlier, &bytes, *column)));
            }
            write_file(path, &bytes)?;
        } else if self.roster.is_some() {
            report.line(Tone::Caution, "No sheet was written. To write it, use `--csv FILE`.");
        }
        Ok(report)
    }

    /// What a report would replace, unless that needs no thought.
    fn earlier(&self, path: &Path) -> Result<Option<Vec<u8>>, Problem> {
        if self.args.force || !path.is_file() || outputs::is_stream(path) {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(INPUT_BYTES as u64).read_to_end(&mut bytes)) {
            Ok(0) => Ok(None),
            Ok(..INPUT_BYTES) => Ok(Some(bytes)),
            _ => Err(no_report(path)),
        }
    }

    /// Refuses to replace a file that holds more than a table for `students` would.
    fn check_nothing_is_lost(
        &self,
        path: &Path,
        students: &[&Identity],
        marks: &[Mark],
    ) -> Result<(), Problem> {
        let Some(bytes) = self.earlier(path)? else { return Ok(()) };
        let losses = match &self.roster {
            Some((roster, column)) => roster.losses(&bytes, *column, marks),
            None => EarlierTable::parse(&bytes).map(|earlier| earlier.losses(students)),
        };
        match &losses.ok_or_else(|| no_report(path))?[..] {
            [] => Ok(()),
            losses => Err(refusal(path, &format!("would lose {}", listed(losses, LOSSES_TO_NAME)))),
        }
    }
}

fn read_roster(path: &Path, column: Option<&str>, class: &Class) -> Result<(Roster, usize), Problem> {
    let name = path.to_string_lossy();
    let roster = Roster::new(&Content::Stored(&Disk, path.into()).read(&name)?, &name, class)?;
    let column = roster.column(column)?;
    Ok((roster, column))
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
    use crate::files::tree::{Node, Tree};
    use crate::marking::class::Student;

    #[test]
    fn the_marks_of_part_of_a_class_drop_no_row_and_reach_their_own_files() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name).display().to_string();
        let earlier = "name,score,out_of,misreadings\nada,1,1,\nbob,1,1,\n";
        std::fs::write(path("m.csv"), earlier).unwrap();
        let cli =
            Cli::parse_from(["gridplay", "grade", "x", "--csv", &path("m.csv"), "--feedback", &path("")]);
        let Some(CliCommand::Grade(args)) = cli.command else { unreachable!() };
        let students = ["ada", "bob"].map(|name| Student::named_after(name, &Node::Folder(Tree::default())));
        let bobs = Mark { student: students[1].identity.clone(), ..Mark::default() };
        let class = Class { students: students.into(), ..Class::default() };
        let reports = Reports::new(&args, &class).unwrap();
        let refusal = reports.write(&[bobs]).unwrap_err();
        assert!(refusal.message.contains("would lose the row `ada`"), "{}", refusal.message);
        assert_eq!(std::fs::read_to_string(path("m.csv")).unwrap(), earlier);
        assert!(std::fs::read_to_string(path("bob.txt")).unwrap().starts_with("Feedback for bob"));
        assert!(!folder.path().join("ada.txt").exists());
    }
}
