//! `gridplay cases`, and reading a folder of cases.

use std::path::Path;

use rayon::prelude::*;

use super::marking_args::CasesArgs;
use super::{autograder, usage_error};
use crate::base::cause::Cause;
use crate::base::problem::{Problem, Warning};
use crate::base::rng::Seed;
use crate::base::words::counted;
use crate::files::{Files, Overwrite, io_problem};
use crate::host::walk::Walk;
use crate::host::{Disk, outputs};
use crate::interp::{Frontend, Stop};
use crate::marking::exercises::maze;
use crate::marking::exercises::maze::case_files::{CaseFiles, MAZE_SUFFIX, UNFINISHED, files_of};
use crate::marking::exercises::maze::{Case, coverage};
use crate::maze::Part;
use crate::terminal::console::Console;
use crate::view::printable;

pub fn cases(args: &CasesArgs, console: &mut Console) -> Result<(), Stop> {
    match &args.gradescope {
        Some(path) => autograder::prepare(path, args.force)?,
        None if args.results.out_of.is_some() => usage_error("--out-of is for --gradescope"),
        None => {}
    }
    let cases = if args.check {
        check(&args.dir, console)?
    } else {
        write(args, console)?
    };
    if let Some(path) = &args.gradescope {
        let report = autograder::write(path, &read(&args.dir, console)?.into_exam()?, args)?;
        console.remark(&format!("{}\n", printable(&report)))?;
    }
    console.print_styled(&coverage(&cases))
}

pub fn generate(counts: [usize; 4], seed: Seed) -> Vec<Case> {
    Part::ALL
        .into_par_iter()
        .zip(counts)
        .flat_map(|(part, count)| maze::cases(part, count, seed))
        .collect()
}

fn write(args: &CasesArgs, console: &mut Console) -> Result<Vec<Case>, Stop> {
    let cases = generate(args.counts, Seed(args.seed));
    let files: Vec<_> = cases
        .iter()
        .flat_map(files_of)
        .map(|(name, text)| (args.dir.join(name), text))
        .collect();
    let differs = |path: &Path, text: &str| {
        path.exists() && !std::fs::read(path).is_ok_and(|old| old == text.as_bytes())
    };
    if let Some((path, _)) = files
        .iter()
        .find(|(path, text)| !args.force && differs(path, text))
    {
        let problem = Problem::new(
            Cause::WouldLose,
            format!(
                "{} is there already, so nothing was written",
                path.display()
            ),
        );
        return Err(problem
            .with_help("choose another folder, or overwrite its cases with `--force`")
            .into());
    }
    let marker = args.dir.join(UNFINISHED);
    let why = "`gridplay cases` has not finished writing this folder. Run it again.\n".to_owned();
    for (path, text) in [&(marker.clone(), why)].into_iter().chain(&files) {
        outputs::prepare(path)?;
        Disk.write(path, text.as_bytes(), Overwrite::Force)?;
    }
    std::fs::remove_file(&marker).map_err(|error| io_problem("remove", &marker, &error))?;
    console.remark(&format!(
        "Wrote {} to {}.\n",
        counted(cases.len(), "case"),
        printable(&args.dir.to_string_lossy())
    ))?;
    let older_cases = mazes_in(&args.dir)?.files.len().saturating_sub(cases.len());
    if older_cases > 0 {
        console.warning(Warning::new(format!(
            "{} has {} from before, which `grade` uses too",
            args.dir.display(),
            counted(older_cases, "case")
        )));
    }
    Ok(cases)
}

fn check(dir: &Path, console: &mut Console) -> Result<Vec<Case>, Stop> {
    let CaseFiles {
        cases,
        wrong_solutions,
        ..
    } = read(dir, console)?;
    for case in &cases {
        if let Some(ruling) = case.ruling() {
            console.warning(Warning::new(format!(
                "{} has {ruling}, which the exercise does not settle",
                case.name
            )));
        }
    }
    for problem in wrong_solutions {
        console.report(problem);
    }
    Ok(cases)
}

fn mazes_in(dir: &Path) -> Result<Walk, Problem> {
    let mut walk = Walk::default();
    walk.add(dir, |path| {
        path.to_string_lossy()
            .to_ascii_lowercase()
            .ends_with(MAZE_SUFFIX)
    })?;
    Ok(walk)
}

/// Reads the cases in a folder, and shows their warnings.
pub fn read(dir: &Path, console: &mut Console) -> Result<CaseFiles, Problem> {
    std::fs::read_dir(dir).map_err(|error| io_problem("read", dir, &error))?;
    let mut read = CaseFiles::read(&Disk, &mazes_in(dir)?.files)?;
    console.warnings(std::mem::take(&mut read.warnings));
    if read.cases.is_empty() {
        return Err(Problem::new(
            Cause::NothingFound,
            format!("{} has no cases", dir.display()),
        )
        .with_help("`gridplay cases DIR` writes some"));
    }
    Ok(read)
}
