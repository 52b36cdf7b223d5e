//! Finds the page in a submission, and plays a script of checks on it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::marks;
use super::{
    Learned, Operator, Plan, Referee, Site, TabError, has_own_grid, is_page, judge, learn,
};
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::base::words::quoted;
use crate::files::tree::{Content, Tree, file_name, folder_part};
use crate::files::{Files, Folders, MemoryFiles, PathKind, folder_of};
use crate::marking::file_names::real_names;
use crate::marking::platforms::{Class, Student, Work};
use crate::marking::{Exercise, Mark, Test, WorkCopy};
use crate::testing::{FileReport, Options, OutsideProgram, TestResult, test_file};

const BUILT_IN_NAME: &str = "spaceship.grid";
pub const BUILT_IN_CHECKS: &str = include_str!("../../../../scripts/checks/spaceship.grid");
/// The exercise asks for an uglified script, and for a readable one beside it.
const UGLIFIED: &str = "game.js";
const READABLE: &str = "game.pretty.js";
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
    fn tests(&self) -> Vec<Test> {
        let points = self.exam.points(&[]).into_iter();
        points.map(|(name, _)| Test::named(name)).collect()
    }

    fn narrow(&mut self, test: usize) {
        self.exam.only = self
            .exam
            .tests
            .get(test)
            .cloned()
            .filter(|name| !name.is_empty());
    }

    fn is_submission(&self, name: &str) -> bool {
        is_page(name)
    }

    fn headings(&self) -> Vec<String> {
        Mark::COUNTING_COLUMNS.map(String::from).into()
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
            let learned = learn(&mut open(page))?;
            learned_pages.push((page, learned));
        }
        if learned_pages.iter().any(|(_, learned)| learned.is_ok()) {
            learned_pages.retain(|(_, learned)| learned.is_ok());
        } else {
            learned_pages.truncate(1);
        }
        let count = tabs.count(class.students.len());
        // It takes all the tests to tell which of several pages is the best.
        let only = exam.only.as_ref().filter(|_| learned_pages.len() == 1);
        let copy = |(page, learned): (&'a str, Learned)| {
            WorkCopy::new(page, move || {
                let play = |files: &BTreeMap<String, Content>,
                            is_wanted: &dyn Fn(&TestResult) -> bool| {
                    let alone = |seed| {
                        Vec::from_iter(exam.run(seed, None).cases.into_iter().filter(is_wanted))
                    };
                    judge(
                        Seed::default(),
                        only.is_some(),
                        &alone,
                        &mut |seed, plan| {
                            let count = if learned.is_ok() && plan.0.len() > count {
                                count
                            } else {
                                1
                            };
                            let shares = tabs.run_each(count, &|share| {
                                let tests = plan.0.clone().into_iter().skip(share).step_by(count);
                                let operator = tabs.open(site(page, files));
                                exam.play(seed, Plan(tests.collect()), operator, &learned)
                            });
                            Ok(shares
                                .into_iter()
                                .collect::<Result<Vec<_>, _>>()?
                                .into_iter()
                                .flatten()
                                .collect())
                        },
                    )
                };
                let is_wanted = |test: &TestResult| only.is_none() || test.name.as_ref() == only;
                let mut results = play(&work.files, &is_wanted)?;
                let [uglified, readable] =
                    [UGLIFIED, READABLE].map(|name| script_beside(page, name, work));
                if let Some((uglified, readable)) = uglified.zip(readable)
                    && results.iter().any(has_error_in_script)
                {
                    let mut files = work.files.clone();
                    files.insert(uglified.clone(), work.files[readable].clone());
                    let is_wanted = |test: &TestResult| {
                        results
                            .iter()
                            .any(|one| one.name == test.name && has_error_in_script(one))
                    };
                    let again = play(&files, &is_wanted)?;
                    take_readable_lines(&mut results, again);
                }
                let lacking = (uglified.is_some() && readable.is_none()).then_some(READABLE);
                Ok(marks::of_page(page, &exam.points(&results), lacking))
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

/// The path of the script with this name that is nearest to the page.
fn script_beside<'a>(page: &str, name: &str, work: &'a Work) -> Option<&'a String> {
    let has_name = |path: &&String| {
        let mut names = real_names(path).chain([path.to_string()]);
        names.any(|real| file_name(&real).eq_ignore_ascii_case(name))
    };
    let paths = work
        .files
        .keys()
        .filter(|path| path.starts_with(folder_part(page)));
    paths.filter(has_name).min_by_key(|path| path.len())
}

fn has_error_in_script(result: &TestResult) -> bool {
    let mut trail = result.problems.iter().flat_map(|problem| &problem.trail);
    trail.any(|line| line.contains(&format!("{UGLIFIED}:")))
}

/// Where the readable script fails just as the uglified one does, its lines are of more use.
fn take_readable_lines(results: &mut [TestResult], with_readable: Vec<TestResult>) {
    for other in with_readable.into_iter().filter(has_error_in_script) {
        let same_test = results
            .iter_mut()
            .filter(|result| result.name == other.name);
        for (own, other) in same_test
            .flat_map(|result| &mut result.problems)
            .zip(&other.problems)
        {
            if own.message == other.message {
                let renamed =
                    |line: &String| line.replace(&format!("{UGLIFIED}:"), &format!("{READABLE}:"));
                own.trail = other.trail.iter().map(renamed).collect();
            }
        }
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
    /// The name of each test.
    tests: Vec<String>,
    /// The name of the only test that is wanted.
    only: Option<String>,
    wants_pictures: bool,
}

impl PageExam {
    /// Runs the checks without a page first. They have to pass there, since no page could pass them
    /// otherwise.
    pub fn new(checks: Option<OwnChecks>, wants_pictures: bool) -> Result<Self, Problem> {
        let mut exam = Self {
            checks,
            tests: Vec::new(),
            only: None,
            wants_pictures,
        };
        let report = exam.run(Seed::default(), None);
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
            .map(|case| case.name.clone().unwrap_or_default())
            .collect();
        let mut names = BTreeSet::new();
        match exam.tests.iter().find(|&name| !names.insert(name)) {
            Some(name) => Err(Problem::new(
                ErrorCode::Syntax,
                format!("the checks have two tests called {}", quoted(name)),
            )),
            None => Ok(exam),
        }
    }

    fn run(&self, seed: Seed, referee: Option<&mut dyn OutsideProgram>) -> FileReport {
        let (files, path) = match &self.checks {
            Some(checks) => (MemoryFiles::over((checks.disk)()), checks.path.as_path()),
            None => (MemoryFiles::default(), Path::new(BUILT_IN_NAME)),
        };
        if self.checks.is_none() {
            files.insert(path, BUILT_IN_CHECKS.into());
        }
        test_file(
            Rc::new(files),
            path,
            Options {
                seed,
                ..Options::trusting(&Default::default())
            },
            referee,
        )
    }

    fn play(&self, seed: Seed, plan: Plan, operator: Operator, learned: &Learned) -> Played {
        let mut referee = Referee::new(operator, Arc::clone(learned));
        referee.prepare(seed, plan);
        referee.wants_pictures = self.wants_pictures;
        let report = self.run(seed, Some(&mut referee));
        referee.fatal.map_or(Ok(report.cases), Err)
    }

    /// The name of each point, with the result of its test. A script without named tests is one
    /// point.
    fn points<'a>(&self, results: &'a [TestResult]) -> Vec<(String, Option<&'a TestResult>)> {
        // What stops the script outside its tests holds for each test that was not reached.
        let stopped = results.iter().find(|result| result.name.is_none());
        let point = |name: &String| {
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
