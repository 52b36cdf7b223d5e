//! Marks a web page by a script of checks. Each test is a point.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::{FileReport, Options, TestResult, test_file};
use crate::base::code::ErrorCode;
use crate::base::limits::STEPS;
use crate::base::problem::Problem;
use crate::base::words::{counted, listed, quoted};
use crate::files::tree::Content;
use crate::files::{Files, MemoryFiles};
use crate::marking::class::Work;
use crate::marking::copies::best_of;
use crate::marking::file_names::real_names;
use crate::marking::gradebook::feedback::Attachment;
use crate::marking::{Attention, AttentionCode, Mark, Passage, Point};
use crate::view::{StyledText, Tone, diagnostic, printable};
use crate::webpage::{Comparing, Learned, Mishap, Operator, Referee, Site, is_page, learn, shows_grid};

const BUILT_IN_NAME: &str = "spaceship.grid";
const BUILT_IN: &str = include_str!("../../scripts/checks/spaceship.grid");
/// How many of a submission's pages are looked into.
const MAX_PAGES: usize = 20;
/// How many different things that were not found the attention names.
const MAX_GAPS: usize = 6;

/// The results of some of the tests.
pub type Played = Result<Vec<TestResult>, Problem>;

/// The browser's tabs, as many as one page is to be played in at once.
pub trait Tabs: Sync {
    fn count(&self) -> usize;

    fn open(&self, site: Site) -> Operator;

    /// Calls `play` with each number below [`Self::count`], all at the same time.
    fn run_each(&self, play: &(dyn Fn(usize) -> Played + Sync)) -> Vec<Played>;
}

pub struct PageExam {
    /// The lecturer's own checks, and the disk that they are on.
    checks: Option<(PathBuf, fn() -> Rc<dyn Files>)>,
    /// The name of each test, and whether it has an expectation.
    tests: Vec<(String, bool)>,
    wants_attachments: bool,
}

impl PageExam {
    /// Runs the checks without a page first. They have to pass there, since no page could pass them otherwise.
    pub fn new(
        checks: Option<(PathBuf, fn() -> Rc<dyn Files>)>,
        wants_attachments: bool,
    ) -> Result<Self, Problem> {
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

    fn run(&self, referee: Option<&mut Referee>) -> FileReport {
        let (files, path) = match &self.checks {
            Some((path, disk)) => (MemoryFiles::over(disk()), path.as_path()),
            None => (MemoryFiles::default(), Path::new(BUILT_IN_NAME)),
        };
        if self.checks.is_none() {
            files.insert(path, BUILT_IN.into());
        }
        // Whatever the checks write stays in memory, so they need no guard.
        let options = Options {
            update: false,
            strict: false,
            trust: true,
            tests: &Default::default(),
            filter: "",
            variables: &[],
            seed: Default::default(),
            max_steps: STEPS,
        };
        test_file(Rc::new(files), path, options, referee)
    }

    /// Marks the page that has the grid. `only` is the page, if a person has named it.
    pub fn mark(&self, work: &Work, only: Option<&str>, tabs: &dyn Tabs) -> Result<Mark, Problem> {
        let pages: Vec<&str> = work
            .files
            .keys()
            .map(String::as_str)
            .filter(|&path| only.map_or(is_page(path), |only| only == path))
            .take(MAX_PAGES)
            .collect();
        let open = |page: &str| tabs.open(site(page, &work.files));
        let mut with_grid = Vec::new();
        for &page in pages.iter().filter(|_| pages.len() > 1) {
            match shows_grid(&mut open(page)) {
                Ok(true) => with_grid.push(page),
                Err(Mishap::Fatal(problem)) => return Err(problem),
                _ => {}
            }
        }
        let mut marks = Vec::new();
        // Where no page shows a grid at once, one may behind its title screen.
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
            marks.push((learned.is_ok(), page.to_owned(), self.mark_of(page, &results)));
        }
        let can_read_any = marks.iter().any(|(could_learn, ..)| *could_learn);
        let copies = marks
            .into_iter()
            .filter(|(could_learn, ..)| *could_learn || !can_read_any)
            .map(|(_, page, mark)| (page, mark));
        let best = best_of(copies.take(if can_read_any { MAX_PAGES } else { 1 }).collect(), |mark| {
            (mark.earned(), mark)
        });
        Ok(best.map_or_else(|| self.without_page(work), |best| best.into_mark(|mark| mark)))
    }

    /// Plays every `count`th test, beginning with the one at `first`.
    fn play_share(&self, first: usize, count: usize, operator: Operator, learned: &Learned) -> Played {
        let tests = self.tests.iter().skip(first).step_by(count).cloned().collect();
        let mut referee = Referee::new(operator, Arc::clone(learned), Comparing::Expectations { tests });
        referee.wants_pictures = self.wants_attachments;
        let report = self.run(Some(&mut referee));
        referee.fatal.map_or(Ok(report.cases), Err)
    }

    fn name_of(&self, test: &str) -> String {
        match &self.checks {
            Some((path, _)) if test.is_empty() => path.display().to_string(),
            _ => test.into(),
        }
    }

    /// A page may be in what could not be opened, and then nothing is decided.
    fn without_page(&self, work: &Work) -> Mark {
        let is_undecided = work.attention.iter().any(|one| one.code == AttentionCode::NotOpened);
        let point = |(name, _): &(String, bool)| Point {
            name: self.name_of(name),
            is_earned: false,
            is_undecided,
            remark: "There is no page.".into(),
        };
        let missing = Attention { code: AttentionCode::Missing, message: "There is no .html file.".into() };
        finished(Mark {
            points: self.tests.iter().map(point).collect(),
            attention: vec![missing],
            ..Mark::default()
        })
    }

    fn mark_of(&self, page: &str, results: &[TestResult]) -> Mark {
        let mut mark = Mark { files: vec![page.into()], ..Mark::default() };
        let mut text = StyledText::default();
        let mut gaps: Vec<(String, Vec<String>, Vec<String>)> = Vec::new();
        // What stops the script outside its tests holds for each test that was not reached.
        let stopped = results.iter().find(|case| case.name.is_none());
        for (index, (name, _)) in self.tests.iter().enumerate() {
            let case = results.iter().find(|case| case.name.as_ref() == Some(name)).or(stopped);
            let name = self.name_of(name);
            let failure = case.and_then(|case| case.problems.first());
            let gap = case.map_or(Some("The test was not reached."), |case| {
                case.undecided.as_ref().map(|why| why.message.as_str())
            });
            let is_new_gap = gap.is_some_and(|gap| gaps.iter().all(|(known, ..)| known != gap));
            // One picture is enough for all the tests that are undecided for one reason.
            let files = case
                .filter(|_| self.wants_attachments && (failure.is_some() || is_new_gap))
                .map(|case| attachments(index + 1, case))
                .unwrap_or_default();
            let file_names: Vec<String> = files.iter().map(|file| file.name.clone()).collect();
            mark.attachments.extend(files);
            if let Some(problem) = failure {
                text.line(Tone::Bad, format_args!("Failed: {}", printable(&name)));
                text.line(Tone::Plain, format_args!("  {}", printable(&problem.message)));
                text.append(&diagnostic::context(problem));
                name_files(&mut text, &file_names);
                text.end_line();
            } else if let Some(gap) = gap {
                match gaps.iter_mut().find(|(known, ..)| known == gap) {
                    Some((_, tests, _)) => tests.push(name.clone()),
                    None => gaps.push((gap.into(), vec![name.clone()], file_names)),
                }
            }
            let remark = failure
                .map(|problem| problem.message.clone())
                .or(gap.map(|gap| format!("Undecided. {gap}")))
                .unwrap_or_default();
            mark.points.push(Point {
                name,
                is_earned: failure.is_none() && gap.is_none(),
                is_undecided: failure.is_none() && gap.is_some(),
                remark,
            });
        }
        for (gap, tests, files) in &gaps {
            let tests: Vec<String> = tests.iter().map(|test| format!("\"{test}\"")).collect();
            text.line(Tone::Caution, format_args!("Undecided: {}", printable(&listed(&tests, 8))));
            text.line(Tone::Plain, format_args!("  {}", printable(gap)));
            name_files(&mut text, files);
            text.end_line();
        }
        text.line(
            Tone::Plain,
            format_args!("The page passes {} of {}.", mark.earned(), counted(mark.points.len(), "test")),
        );
        if !mark.is_full() && !self.wants_attachments {
            text.line(
                Tone::Faint,
                "With `--feedback DIR`, each failure has a picture of the page and a recording.",
            );
        }
        mark.passages.push(Passage::Text(text));
        mark.attention.extend(
            gaps.into_iter()
                .take(MAX_GAPS)
                .map(|(message, ..)| Attention { code: AttentionCode::Unreadable, message }),
        );
        finished(mark)
    }
}

/// A page among the files that it may load.
pub fn site(page: &str, files: &BTreeMap<String, Content>) -> Site {
    Site::new(page, files, |path| real_names(path).collect())
}

fn name_files(text: &mut StyledText, names: &[String]) {
    if !names.is_empty() {
        text.line(Tone::Faint, format_args!("  see {}", names.join(" and ")));
    }
}

/// Adds the columns of the class table.
fn finished(mut mark: Mark) -> Mark {
    let counts = [("failed", mark.failed().count()), ("undecided", mark.undecided().count())];
    mark.columns = counts.map(|(heading, count)| (heading.into(), count.to_string())).into();
    mark
}

/// The picture and the recording of a test that has not passed. Their names hold its `number`.
pub fn attachments(number: usize, case: &TestResult) -> Vec<Attachment> {
    let Some(evidence) = &case.evidence else { return Vec::new() };
    let file =
        |ending, bytes| Attachment::new(number, case.name.as_deref().unwrap_or("script"), ending, bytes);
    let picture = evidence.picture.clone().map(|bytes| file(".png", bytes));
    let recording = evidence.recording.clone().map(|text| file(".replay.yaml", text.into()));
    picture.into_iter().chain(recording).collect()
}
