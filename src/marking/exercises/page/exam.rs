//! Finds the page in a submission, and plays a script of checks on it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::marks;
use super::{Comparing, Learned, Operator, Referee, Site, TabError, has_own_grid, is_page, learn};
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::words::quoted;
use crate::files::tree::{Content, Tree};
use crate::files::{Files, Folders, MemoryFiles, PathKind, folder_of};
use crate::marking::file_names::real_names;
use crate::marking::platforms::{Class, Student, Work};
use crate::marking::{Exercise, WorkCopy};
use crate::testing::{FileReport, Options, OutsideProgram, TestResult, test_file};

const BUILT_IN_NAME: &str = "spaceship.grid";
const BUILT_IN: &str = include_str!("../../../../scripts/checks/spaceship.grid");
/// How many of a submission's pages are looked into.
const MAX_PAGES: usize = 20;

/// The results of some of the tests.
pub type Played = Result<Vec<TestResult>, Problem>;

/// The browser's tabs.
pub trait Tabs: Sync {
    /// In how many at once to play one page of a class with so many students.
    fn count(&self, students: usize) -> usize;

    fn open(&self, site: Site) -> Operator;

    /// Calls `play` with each number below `count`, all at the same time.
    fn run_each(&self, count: usize, play: &(dyn Fn(usize) -> Played + Sync)) -> Vec<Played>;
}

/// The spaceship exercise, as it is handed in.
pub struct PageExercise<T> {
    pub exam: PageExam,
    pub tabs: T,
    /// The paths that a person has named.
    pub named: Vec<PathBuf>,
}

impl<T: Tabs> Exercise for PageExercise<T> {
    fn is_submission(&self, name: &str) -> bool {
        is_page(name)
    }

    fn headings(&self) -> Vec<String> {
        marks::HEADINGS.map(String::from).into()
    }

    /// A page that is named by itself still needs the scripts and pictures beside it.
    fn open(&self, student: &Student) -> Result<Work, Problem> {
        let mut work = student.open();
        if let Some((name, content)) = student.files.files().first_key_value()
            && let Some((files, path)) = content.named_among(&self.named).filter(|_| is_page(name))
        {
            let (name, folder) = page_in_folder(files, path)?;
            (work.named, work.files) = (Some(name), folder.files());
        }
        Ok(work)
    }

    fn copies<'a>(&'a self, work: &'a Work, class: &Class) -> Result<Vec<WorkCopy<'a>>, Problem> {
        let Self { exam, tabs, .. } = self;
        let open = |page: &str| tabs.open(site(page, &work.files));
        let pages = pages_with_grid(work, open)?;
        let mut learned_pages = Vec::new();
        for &page in &pages {
            let mut operator = open(page);
            let learned = learn(&mut operator)?;
            // A tab for each of many pages would fill the memory.
            learned_pages.push((page, learned, (pages.len() == 1).then_some(operator)));
        }
        if learned_pages.iter().any(|(_, learned, _)| learned.is_ok()) {
            learned_pages.retain(|(_, learned, _)| learned.is_ok());
        } else {
            learned_pages.truncate(1);
        }
        let count = tabs.count(class.students.len());
        let copy = |(page, learned, operator): (&'a str, Learned, Option<Operator>)| {
            WorkCopy::new(page, move || {
                let results = if learned.is_ok() && count > 1 && exam.tests.len() > count {
                    drop(operator);
                    let shares = tabs.run_each(count, &|share| {
                        exam.play_share(share, count, open(page), &learned)
                    });
                    shares
                        .into_iter()
                        .collect::<Result<Vec<_>, _>>()?
                        .into_iter()
                        .flatten()
                        .collect()
                } else {
                    exam.play_share(0, 1, operator.unwrap_or_else(|| open(page)), &learned)?
                };
                Ok(marks::of_page(
                    page,
                    &exam.points(&results),
                    exam.wants_attachments,
                ))
            })
        };
        let mut copies: Vec<WorkCopy> = learned_pages.into_iter().map(copy).collect();
        if copies.is_empty() {
            copies.push(WorkCopy::new("", || {
                Ok(marks::without_page(&exam.points(&[]), work))
            }));
        }
        Ok(copies)
    }

    fn for_threads(&self) -> Option<&(dyn Exercise + Sync)> {
        Some(self)
    }
}

/// The pages that may be the game.
fn pages_with_grid(work: &Work, open: impl Fn(&str) -> Operator) -> Result<Vec<&str>, Problem> {
    let is_wanted = |&path: &&str| {
        work.named
            .as_ref()
            .map_or(is_page(path), |named| named == path)
    };
    let mut pages: Vec<&str> = work
        .files
        .keys()
        .map(String::as_str)
        .filter(is_wanted)
        .collect();
    // Folders of generated documentation can hold many pages, and the game is seldom deeper than
    // they are.
    pages.sort_by_key(|path| path.matches('/').count());
    pages.truncate(MAX_PAGES);
    let mut with_grid = Vec::new();
    for &page in pages.iter().filter(|_| pages.len() > 1) {
        match has_own_grid(&mut open(page), page) {
            Ok(true) => with_grid.push(page),
            Err(TabError::Fatal(problem)) => return Err(problem),
            _ => {}
        }
    }
    // Where no page has a grid of its own, one may lead to a page that cannot be opened by itself.
    Ok(if with_grid.is_empty() {
        pages
    } else {
        with_grid
    })
}

/// The name of a page that a person has named, and the files of its folder, which it may load.
pub fn page_in_folder(files: &'static dyn Folders, path: &Path) -> Result<(String, Tree), Problem> {
    let real = files.real_path(path);
    let name = real
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    if files.find(path) != PathKind::File || !is_page(&name) {
        return Err(Problem::new(
            Cause::UnusableInput,
            format!("{} is no .html file", path.display()),
        )
        .with_help("name the page itself, such as game/index.html"));
    }
    Ok((name, Tree::of_folder(files, folder_of(&real))?))
}

/// A lecturer's script of checks.
pub struct OwnChecks {
    pub path: PathBuf,
    /// Gives each thread its own handle on the files that the script is among.
    pub disk: fn() -> Rc<dyn Files>,
}

pub struct PageExam {
    checks: Option<OwnChecks>,
    /// The name of each test, and whether it has an expectation.
    tests: Vec<(String, bool)>,
    wants_attachments: bool,
}

impl PageExam {
    /// Runs the checks without a page first. They have to pass there, since no page could pass them
    /// otherwise.
    pub fn new(checks: Option<OwnChecks>, wants_attachments: bool) -> Result<Self, Problem> {
        let mut exam = Self {
            checks,
            tests: Vec::new(),
            wants_attachments,
        };
        let report = exam.run(None);
        if let Some(mut problem) = report
            .cases
            .iter()
            .flat_map(|case| &case.problems)
            .next()
            .cloned()
        {
            problem.trail.push(
                "the checks have to pass `gridplay test` before a page is marked by them".into(),
            );
            return Err(problem);
        }
        exam.tests = report
            .cases
            .iter()
            .map(|case| (case.name.clone().unwrap_or_default(), case.has_expectation))
            .collect();
        let mut names = BTreeSet::new();
        match exam.tests.iter().find(|(name, _)| !names.insert(name)) {
            Some((name, _)) => Err(Problem::new(
                ErrorCode::Syntax,
                format!("the checks have two tests called {}", quoted(name)),
            )),
            None => Ok(exam),
        }
    }

    fn run(&self, referee: Option<&mut dyn OutsideProgram>) -> FileReport {
        let (files, path) = match &self.checks {
            Some(checks) => (MemoryFiles::over((checks.disk)()), checks.path.as_path()),
            None => (MemoryFiles::default(), Path::new(BUILT_IN_NAME)),
        };
        if self.checks.is_none() {
            files.insert(path, BUILT_IN.into());
        }
        test_file(
            Rc::new(files),
            path,
            Options::trusting(&Default::default()),
            referee,
        )
    }

    /// Plays every `count`th test, beginning with the one at `first`.
    fn play_share(
        &self,
        first: usize,
        count: usize,
        operator: Operator,
        learned: &Learned,
    ) -> Played {
        let tests = self
            .tests
            .iter()
            .skip(first)
            .step_by(count)
            .cloned()
            .collect();
        let mut referee = Referee::new(
            operator,
            Arc::clone(learned),
            Comparing::Expectations { tests },
        );
        referee.wants_pictures = self.wants_attachments;
        let report = self.run(Some(&mut referee));
        referee.fatal.map_or(Ok(report.cases), Err)
    }

    /// The name of each point, with the result of its test. A script without named tests is one
    /// point.
    fn points<'a>(&self, results: &'a [TestResult]) -> Vec<(String, Option<&'a TestResult>)> {
        // What stops the script outside its tests holds for each test that was not reached.
        let stopped = results.iter().find(|result| result.name.is_none());
        let point = |(name, _): &(String, bool)| {
            let result = results
                .iter()
                .find(|result| result.name.as_ref() == Some(name))
                .or(stopped);
            match &self.checks {
                Some(checks) if name.is_empty() => (checks.path.display().to_string(), result),
                _ => (name.clone(), result),
            }
        };
        self.tests.iter().map(point).collect()
    }
}

/// A page among the files that it may load.
pub fn site(page: &str, files: &BTreeMap<String, Content>) -> Site {
    Site::new(page, files, |path| real_names(path).collect())
}
