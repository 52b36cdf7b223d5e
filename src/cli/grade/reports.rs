//! The files that `grade` writes. Without `--force`, each replaces only an empty file or an earlier report.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::cli::marking_args::GradeArgs;
use crate::files::{Files, Overwrite};
use crate::host::{Disk, outputs};
use crate::marking::Mark;
use crate::view::{json, printable};

pub struct Reports<'a> {
    args: &'a GradeArgs,
    feedback_paths: Vec<PathBuf>,
}

impl<'a> Reports<'a> {
    /// Checks that every report can be written, so that a bad path is found before the slow marking starts.
    pub fn new(args: &'a GradeArgs, names: &[String]) -> Result<Self, Problem> {
        let file = |name: &String| format!("{}.txt", name.replace(['/', '\\', ':'], "_"));
        let feedback_paths: Vec<PathBuf> =
            args.feedback.iter().flat_map(|dir| names.iter().map(|name| dir.join(file(name)))).collect();
        let tables = args
            .csv
            .iter()
            .map(|path| (path, "name,score,out_of"))
            .chain(args.gradescope.iter().map(|path| (path, r#"{"output":"Feedback for "#)));
        let mut taken = BTreeSet::new();
        for (path, prefix) in tables.chain(feedback_paths.iter().map(|path| (path, "Feedback for "))) {
            let refusal = || {
                Problem::new(
                    ErrorCode::Io,
                    format!("{} is no earlier report, and was left as it is", path.display()),
                )
                .with_help("choose another name, or overwrite it with `--force`")
            };
            outputs::prepare_report(path, args.force, |start| start.starts_with(prefix), refusal)?;
            if !outputs::is_stream(path) && !taken.insert(Disk.real_path(path)) {
                return Err(Problem::new(
                    ErrorCode::Io,
                    format!("two reports would both be written to {}", path.display()),
                ));
            }
        }
        Ok(Self { args, feedback_paths })
    }

    pub fn write(&self, marks: &[Mark]) -> Result<(), Problem> {
        let write = |path: &Path, bytes: &[u8]| {
            outputs::prepare(path).and_then(|()| Disk.write(path, bytes, Overwrite::Force))
        };
        if let Some(path) = &self.args.csv {
            write(path, &table(marks).map_err(|error| Problem::new(ErrorCode::Io, error))?)?;
        }
        if let Some((path, mark)) = self.args.gradescope.as_ref().zip(marks.first()) {
            write(path, json::line(&mark.for_gradescope()).as_bytes())?;
        }
        for (path, mark) in self.feedback_paths.iter().zip(marks) {
            write(path, mark.feedback_with_heading().as_str().as_bytes())?;
        }
        Ok(())
    }
}

fn table(marks: &[Mark]) -> csv::Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    let headings = marks.iter().take(1).flat_map(|mark| &mark.columns).map(|(heading, _)| heading.as_str());
    table.write_record(["name", "score", "out_of"].into_iter().chain(headings).chain(["misreadings"]))?;
    for mark in marks {
        // A spreadsheet would run a name that starts with one of these signs as a formula.
        let escape = if mark.name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        let first = [
            format!("{escape}{}", printable(&mark.name)),
            mark.score().to_string(),
            mark.points.len().to_string(),
        ];
        table.write_record(
            first
                .iter()
                .chain(mark.columns.iter().map(|(_, value)| value))
                .chain([&mark.misreadings.join(" ")]),
        )?;
    }
    table.into_inner().map_err(|error| error.into_error().into())
}
