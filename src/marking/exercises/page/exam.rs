//! Finds the page in a submission, and plays a script of checks on it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::marks;
use super::{Comparing, Learned, Operator, Referee, Site, TabError, has_own_grid, is_page, learn};
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::words::quoted;
use crate::files::tree::Content;
use crate::files::{Files, MemoryFiles};
use crate::marking::Mark;
use crate::marking::copies::best_of;
use crate::marking::file_names::real_names;
use crate::marking::platforms::Work;
use crate::testing::{FileReport, Options, OutsideProgram, TestResult, test_file};

const BUILT_IN_NAME: &str = "spaceship.grid";
const BUILT_IN: &str = include_str!("../../../../scripts/checks/spaceship.grid");
/// How many of a submission's pages are looked into.
const MAX_PAGES: usize = 20;

/// The results of some of the tests.
pub type Played = Result<Vec<TestResult>, Problem>;

/// The browser's tabs, as many as one page is to be played in at once.
pub trait Tabs: Sync {
    fn count(&self) -> usize;

    fn open(&self, site: Site) -> Operator;

    /// Calls `play` with each number below [`Self::count`], all at the same time.
    fn run_each(&self, play: &(dyn Fn(usize) -> Played + Sync)) -> Vec<Played>;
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
    /// Runs the checks without a page first. They have to pass there, since no page could pass them otherwise.
    pub fn new(checks: Option<OwnChecks>, wants_attachments: bool) -> Result<Self, Problem> {
        let mut exam = Self { checks, tests: Vec::new(), wants_attachments };
        let report = exam.run(None);
        if let Some(mut problem) = report.cases.iter().flat_map(|case| &case.problems).next().cloned() {
            problem
                .trail
                .push("the checks have to pass `gridplay test` before a page is marked by them".into());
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
        test_file(Rc::new(files), path, Options::trusting(&Default::default()), referee)
    }

    /// Marks the page that has the grid. `only` is the page, if a person has named it.
    pub fn mark(&self, work: &Work, only: Option<&str>, tabs: &dyn Tabs) -> Result<Mark, Problem> {
        let mut pages: Vec<&str> = work
            .files
            .keys()
            .map(String::as_str)
            .filter(|&path| only.map_or(is_page(path), |only| only == path))
            .collect();
        // Folders of generated documentation can hold many pages, and the game is seldom deeper than they are.
        pages.sort_by_key(|path| path.matches('/').count());
        pages.truncate(MAX_PAGES);
        let open = |page: &str| tabs.open(site(page, &work.files));
        let mut with_grid = Vec::new();
        for &page in pages.iter().filter(|_| pages.len() > 1) {
            match has_own_grid(&mut open(page), page) {
                Ok(true) => with_grid.push(page),
                Err(TabError::Fatal(problem)) => return Err(problem),
                _ => {}
            }
        }
        let mut marks = Vec::new();
        // Where no page has a grid of its own, one may lead to a page that cannot be opened by itself.
        for &page in if with_grid.is_empty() { &pages } else { &with_grid } {
            let mut operator = open(page);
            let learned = learn(&mut operator)?;
            let results = if learned.is_ok() && tabs.count() > 1 && self.tests.len() > tabs.count() {
                drop(operator);
                let shares =
                    tabs.run_each(&|share| self.play_share(share, tabs.count(), open(page), &learned));
                shares.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect()
            } else {
                self.play_share(0, 1, operator, &learned)?
            };
            marks.push((
                learned.is_ok(),
                page.to_owned(),
                marks::of_page(page, &self.points(&results), self.wants_attachments),
            ));
        }
        let can_read_any = marks.iter().any(|(could_learn, ..)| *could_learn);
        let copies = marks
            .into_iter()
            .filter(|(could_learn, ..)| *could_learn || !can_read_any)
            .map(|(_, page, mark)| (page, mark));
        let best = best_of(copies.take(if can_read_any { MAX_PAGES } else { 1 }).collect(), |mark| {
            (mark.earned(), mark)
        });
        Ok(best
            .map_or_else(|| marks::without_page(&self.points(&[]), work), |best| best.into_mark(|mark| mark)))
    }

    /// Plays every `count`th test, beginning with the one at `first`.
    fn play_share(&self, first: usize, count: usize, operator: Operator, learned: &Learned) -> Played {
        let tests = self.tests.iter().skip(first).step_by(count).cloned().collect();
        let mut referee = Referee::new(operator, Arc::clone(learned), Comparing::Expectations { tests });
        referee.wants_pictures = self.wants_attachments;
        let report = self.run(Some(&mut referee));
        referee.fatal.map_or(Ok(report.cases), Err)
    }

    /// The name of each point, with the result of its test. A script without named tests is one point.
    fn points<'a>(&self, results: &'a [TestResult]) -> Vec<(String, Option<&'a TestResult>)> {
        // What stops the script outside its tests holds for each test that was not reached.
        let stopped = results.iter().find(|result| result.name.is_none());
        let point = |(name, _): &(String, bool)| {
            let result = results.iter().find(|result| result.name.as_ref() == Some(name)).or(stopped);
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
