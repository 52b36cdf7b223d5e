//! `gridplay test` on somebody else's program.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Instant;

use clap::Args;

use super::Timed;
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::base::words::listed;
use crate::cli::grade::runner;
use crate::cli::pages::{BrowserArgs, PAGE_GROUP, Pages, write_attachments};
use crate::cli::players::RobotsArgs;
use crate::cli::{cases, usage_error};
use crate::files::tree::{Node, has_ending};
use crate::files::{MemoryFiles, io_problem};
use crate::host::Disk;
use crate::interp::Frontend;
use crate::marking::exercises::maze::{COURSE_COUNTS, Exam, Runner, SolutionCheck};
use crate::marking::exercises::page::{
    Referee, Tabs, attachments, judge, learn, page_in_folder, site,
};
use crate::marking::matches::Robots;
use crate::marking::platforms::{Class, Student};
use crate::terminal::console::Console;
use crate::terminal::signals;
use crate::testing::{FileReport, Options, StepByStep, StepCheck, test_file};
use crate::view::{StyledText, Tone, printable};

#[derive(Args)]
pub struct OutsideArgs {
    /// Play the scripts on this web page of the spaceship exercise, and compare it after each step
    #[arg(long, value_name = "FILE", group = PAGE_GROUP, conflicts_with_all = ["update", "robots"])]
    page: Option<PathBuf>,
    /// Write a picture of the page and a recording of each failure into this folder
    #[arg(long, value_name = "DIR", requires = "page")]
    feedback: Option<PathBuf>,
    #[command(flatten)]
    browser: BrowserArgs,
    /// Play each maze on this solution of the maze exercise too
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["update", "page", "robots"])]
    solution: Option<PathBuf>,
    /// Run the solution with this command, as `grade --run` does
    #[arg(long, value_name = "COMMAND", requires = "solution")]
    run: Option<String>,
    /// Run the solution in the installed Node
    #[arg(long, requires = "solution", conflicts_with = "run")]
    node: bool,
    #[command(flatten)]
    players: RobotsArgs,
}

impl OutsideArgs {
    /// A page can play no recording, and its own feedback has many.
    pub fn wants_only_scripts(&self) -> bool {
        self.page.is_some()
    }

    /// `None` if no program is named.
    pub fn run(
        &self,
        paths: &[PathBuf],
        options: Options,
        console: &mut Console,
    ) -> Option<Result<Vec<Timed>, Problem>> {
        if let Some(page) = &self.page {
            return Some(self.run_on_page(page, paths, options, console));
        }
        if let Some(folder) = &self.solution {
            return Some(self.run_on_solution(folder, paths, options, console));
        }
        let program = self
            .players
            .program(options.seed, options.trust)
            .transpose()?;
        if options.update {
            usage_error("--update changes the tests, so it does not go with --robots");
        }
        Some(
            program.and_then(|program| {
                step_by_step(paths, options, || Robots::new(Rc::clone(&program)))
            }),
        )
    }

    fn run_on_solution(
        &self,
        folder: &Path,
        paths: &[PathBuf],
        options: Options,
        console: &mut Console,
    ) -> Result<Vec<Timed>, Problem> {
        signals::expect_child_processes();
        folder
            .metadata()
            .map_err(|error| io_problem("read", folder, &error))?;
        if self.run.is_some()
            && folder.is_file()
            && !has_ending(&folder.to_string_lossy(), &[".zip"])
        {
            let message = format!("{} is a file, and --run needs a folder", folder.display());
            return Err(Problem::new(Cause::UnusableInput, message)
                .with_help("give the folder that holds it to --solution"));
        }
        let confinement = self.players.confinement(options.trust);
        if self.run.is_some() || self.node {
            console.warnings(Vec::from_iter(confinement.warning()));
        }
        let (tests, solution) = (Vec::from_iter(paths), folder.to_owned());
        let confine = |named: &[_]| confinement.confinement(named, &tests, &[&solution]);
        let runner = runner(
            self.run.as_deref(),
            self.node,
            self.players.timeout,
            confine,
        )?;
        let work = Student::named_after("", &Node::at(&Disk, folder)?).open();
        let exam = Exam::new(cases::generate(COURSE_COUNTS, Seed::default()));
        let (copies, _folder) = runner.programs(&work, &exam, &Class::default())?;
        let [(_, solution)] = &copies[..] else {
            let names: Vec<_> = copies.iter().map(|(name, _)| name).collect();
            let message = format!(
                "{} holds several solutions: {}",
                folder.display(),
                listed(&names, 5)
            );
            return Err(Problem::new(Cause::UnusableInput, message)
                .with_help("name a folder that has only one"));
        };
        let reports = step_by_step(paths, options, || SolutionCheck::new(solution));
        runner.check_usable().and(reports)
    }

    /// The scripts share one tab, so that the page is learned only once.
    fn run_on_page(
        &self,
        page: &Path,
        paths: &[PathBuf],
        options: Options,
        console: &mut Console,
    ) -> Result<Vec<Timed>, Problem> {
        signals::expect_child_processes();
        page.metadata()
            .map_err(|error| io_problem("read", page, &error))?;
        let (name, folder) = page_in_folder(&Disk, page)?;
        let pages = Pages::new(&self.browser, self.players.timeout, console)?;
        let mut operator = pages.open(site(&name, &folder.files()));
        let learned = learn(&mut operator)?;
        let mut referee = Referee::new(operator, learned);
        referee.wants_pictures = self.feedback.is_some();
        let timed = |path: &PathBuf| {
            let start = Instant::now();
            // The script is run several times, so what it writes stays in memory.
            let files = || Rc::new(MemoryFiles::over(Rc::new(Disk)));
            let alone = |seed| {
                test_file(
                    files(),
                    path,
                    Options {
                        seed,
                        strict: false,
                        ..options
                    },
                    None,
                )
                .cases
            };
            let cases = judge(options.seed, false, &alone, &mut |seed, plan| {
                referee.prepare(seed, plan);
                let report = test_file(
                    files(),
                    path,
                    Options { seed, ..options },
                    Some(&mut referee),
                );
                referee.fatal.take().map_or(Ok(report.cases), Err)
            })?;
            Ok((
                FileReport {
                    path: path.clone(),
                    cases,
                    ..FileReport::default()
                },
                start.elapsed(),
            ))
        };
        paths.iter().map(timed).collect()
    }

    /// Writes what `--feedback` asks for, and says so in `report`.
    pub fn write_evidence(
        &self,
        files: &[Timed],
        force: bool,
        report: &mut StyledText,
    ) -> Result<(), Problem> {
        let Some(folder) = &self.feedback else {
            return Ok(());
        };
        let cases = (1..).zip(files.iter().flat_map(|(file, _)| &file.cases));
        let files: Vec<_> = cases
            .flat_map(|(number, case)| attachments(number, case))
            .collect();
        write_attachments(folder, &files, force)?;
        if !files.is_empty() {
            report.line(
                Tone::Plain,
                printable(&format!(
                    "The pictures and recordings are in {}.",
                    folder.display()
                )),
            );
        }
        Ok(())
    }
}

fn step_by_step<C: StepCheck>(
    paths: &[PathBuf],
    options: Options,
    check: impl Fn() -> C,
) -> Result<Vec<Timed>, Problem> {
    let timed = |path: &PathBuf| {
        let start = Instant::now();
        let file_report = test_file(
            Rc::new(Disk),
            path,
            options,
            Some(&mut StepByStep::new(check())),
        );
        if signals::is_interrupted() {
            return Err(Problem::new(ErrorCode::Interrupted, "stopped by Ctrl-C"));
        }
        Ok((file_report, start.elapsed()))
    };
    paths.iter().map(timed).collect()
}
