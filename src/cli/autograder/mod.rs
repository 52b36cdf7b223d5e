//! `gridplay cases --gradescope`: a zip that Gradescope runs to mark each submission.

use std::path::Path;

use super::marking_args::CasesArgs;
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::base::words::counted;
use crate::files::zip::{self, NewFile};
use crate::files::{Files, Overwrite, check_name, io_problem};
use crate::host::{Disk, outputs};
use crate::marking::exercises::maze::Exam;
use crate::marking::exercises::maze::case_files::files_of;

/// An earlier autograder is known by its first file, whose name is near the start of the zip.
const PROGRAM: &str = "gridplay";

/// Fails if the autograder cannot be written, so that this is known before any case is.
pub fn prepare(path: &Path, force: bool) -> Result<(), Problem> {
    if !cfg!(all(
        target_os = "linux",
        target_arch = "x86_64",
        feature = "js"
    )) {
        let message = "an autograder holds this very program, which has to be built for Linux on x86-64, with the feature `js`";
        return Err(Problem::new(Cause::Unavailable, message)
            .with_help("run this command on such a machine, or in a container"));
    }
    check_name(path, ".zip")?;
    let is_autograder =
        |start: &str| start.starts_with("PK") && start.contains(&format!("\0{PROGRAM}"));
    outputs::prepare_report(path, force, is_autograder, || {
        Problem::new(
            Cause::WouldLose,
            format!(
                "{} is no earlier autograder, and was left as it is",
                path.display()
            ),
        )
    })
}

/// Writes the autograder, and returns what to tell the person.
pub fn write(path: &Path, exam: &Exam, args: &CasesArgs) -> Result<String, Problem> {
    let program = std::env::current_exe().and_then(std::fs::read);
    let program =
        program.map_err(|error| io_problem("read", Path::new("the running program"), &error))?;
    let mut report = format!(
        "Wrote an autograder with {} to {}.",
        counted(exam.cases.len(), "case"),
        path.display()
    );
    if let Some(version) = newest_glibc(&program) {
        report += &format!(" Its base image needs glibc 2.{version} or later.");
    }
    let out_of = args
        .results
        .out_of
        .map(|worth| format!(" --out-of {worth}"));
    let visibility = args
        .results
        .visibility
        .as_ref()
        .map(|when| format!(" --visibility {when}"));
    let flags: String = [out_of, visibility].into_iter().flatten().collect();
    let executable = |path, bytes: Vec<u8>| NewFile {
        is_executable: true,
        ..NewFile::new(path, bytes)
    };
    let mut files = vec![
        executable(PROGRAM, program),
        NewFile::new("NOTICES.txt", super::NOTICES),
        executable("setup.sh", include_str!("setup.sh").into()),
        executable(
            "run_autograder",
            include_str!("run_autograder")
                .replace("flags=()", &format!("flags=({})", flags.trim()))
                .into(),
        ),
    ];
    let mut names = std::collections::BTreeSet::new();
    for (number, case) in exam.cases.iter().enumerate() {
        // Cases from different subfolders can have the same name.
        let folder = if names.insert(&case.name) {
            "cases".into()
        } else {
            format!("cases/{number}")
        };
        files.extend(
            files_of(case).map(|(name, text)| NewFile::new(format!("{folder}/{name}"), text)),
        );
    }
    Disk.write(path, &zip::pack(&files, path)?, Overwrite::Force)?;
    Ok(report)
}

/// The highest N among the symbol versions `GLIBC_2.N` that a program names. One that is linked
/// statically has none.
fn newest_glibc(program: &[u8]) -> Option<u32> {
    const NAME: &[u8] = b"\0GLIBC_2.";
    let version = |at: usize| {
        let digits = program[at + NAME.len()..]
            .split(|byte| !byte.is_ascii_digit())
            .next()?;
        str::from_utf8(digits).ok()?.parse().ok()
    };
    memchr::memmem::find_iter(program, NAME)
        .filter_map(version)
        .max()
}
