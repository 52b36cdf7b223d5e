//! `gridplay cases`, and reading a folder of cases.

use std::path::Path;

use rayon::prelude::*;

use super::marking_args::CasesArgs;
use crate::base::code::ErrorCode;
use crate::base::problem::{Problem, Warning};
use crate::base::rng::Seed;
use crate::base::words::counted;
use crate::files::{Files, Overwrite, io_problem};
use crate::host::walk::Walk;
use crate::host::{Disk, outputs};
use crate::interp::{Frontend, Stop};
use crate::lang::load::{load_maze, load_moves};
use crate::marking::{self, Case, Part, coverage};
use crate::maze::emf::write_moves;
use crate::terminal::console::Console;
use crate::view::printable;

const MAZE_SUFFIX: &str = ".maze.emf";

pub fn cases(args: &CasesArgs, console: &mut Console) -> Result<(), Stop> {
    let cases = if args.check { check(&args.dir, console)? } else { write(args, console)? };
    console.print_styled(&coverage(&cases))
}

pub fn generate(counts: [usize; 4], seed: Seed) -> Vec<Case> {
    Part::ALL
        .into_par_iter()
        .zip(counts)
        .flat_map(|(part, count)| marking::cases(part, count, seed))
        .collect()
}

fn write(args: &CasesArgs, console: &mut Console) -> Result<Vec<Case>, Stop> {
    let cases = generate(args.counts, Seed(args.seed));
    let mut files = Vec::new();
    for case in &cases {
        let texts = [
            (MAZE_SUFFIX, case.maze_file()),
            (".moves.emf", write_moves(&case.moves)),
            (".solution", case.expected().join("\n") + "\n"),
        ];
        files.extend(texts.map(|(suffix, text)| (args.dir.join(format!("{}{suffix}", case.name)), text)));
    }
    let differs = |path: &Path, text: &str| {
        path.exists() && !std::fs::read(path).is_ok_and(|old| old == text.as_bytes())
    };
    if let Some((path, _)) = files.iter().find(|(path, text)| !args.force && differs(path, text)) {
        let problem = Problem::new(
            ErrorCode::Io,
            format!("{} is there already, so nothing was written", path.display()),
        );
        return Err(problem.with_help("choose another folder, or overwrite its cases with `--force`").into());
    }
    for (path, text) in &files {
        outputs::prepare(path)?;
        Disk.write(path, text.as_bytes(), Overwrite::Force)?;
    }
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
    let (cases, wrong_solutions) = read(dir, console)?;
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
    walk.add(dir, |path| path.to_string_lossy().to_ascii_lowercase().ends_with(MAZE_SUFFIX))?;
    Ok(walk)
}

/// Returns the cases in a folder, and a problem for each wrong `.solution` file. That file is optional.
pub fn read(dir: &Path, console: &mut Console) -> Result<(Vec<Case>, Vec<Problem>), Problem> {
    std::fs::read_dir(dir).map_err(|error| io_problem("read", dir, &error))?;
    let mut cases = Vec::new();
    let mut wrong_solutions = Vec::new();
    let unusable = |message| Problem::new(ErrorCode::BadMaze, message);
    for path in mazes_in(dir)?.files {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let name = &file[..file.len() - MAZE_SUFFIX.len()];
        let part = Part::in_name(name).ok_or_else(|| {
            unusable(format!("{} names no part, as part01test01{MAZE_SUFFIX} does", path.display()))
        })?;
        let [moves_path, solution] =
            ["moves.emf", "solution"].map(|suffix| path.with_file_name(format!("{name}.{suffix}")));
        let (maze, warnings) = load_maze(&Disk, &path)?;
        let (moves, more_warnings) = load_moves(&Disk, &moves_path)?;
        console.warnings([warnings, more_warnings].concat());
        if moves.is_empty() && !part.has_many_moves() {
            return Err(unusable(format!("{} has no move, and this part needs one", moves_path.display())));
        }
        let case = Case::new(name.into(), part, &maze, moves);
        if solution.exists() {
            let problem = Problem::new(ErrorCode::Expectation, format!("{} is wrong", solution.display()));
            match load_maze(&Disk, &solution).map(|(maze, _)| maze.rows()) {
                Ok(rows) if rows == case.expected() => {}
                Ok(rows) => wrong_solutions.push(problem.with_boards(case.expected(), rows)),
                Err(unreadable) => wrong_solutions.push(problem.with_help(&unreadable.message)),
            }
        }
        cases.push(case);
    }
    if cases.is_empty() {
        return Err(Problem::new(ErrorCode::Io, format!("{} has no cases", dir.display()))
            .with_help("`gridplay cases DIR` writes some"));
    }
    cases.sort_by_key(|case| case.part);
    Ok((cases, wrong_solutions))
}
