//! Marks web pages of the spaceship exercise.

use std::rc::Rc;

use rayon::prelude::*;

use super::progress::Running;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::cli::jobs::in_parallel;
use crate::cli::marking_args::GradeArgs;
use crate::cli::pages::{Pages, page_in_folder};
use crate::files::tree::{Content, Node};
use crate::host::Disk;
use crate::marking::Mark;
use crate::marking::exercises::page::{Operator, Site, is_page};
use crate::marking::exercises::page::{OwnChecks, PageExam, Played, Tabs};
use crate::marking::platforms::{Class, Student};
use crate::terminal::console::Console;

/// More tabs than this make one page no faster, since each has to be opened first.
const MAX_TABS: usize = 4;

/// The cores that a class leaves idle play one page's tests side by side.
struct SharedTabs<'a> {
    pages: &'a Pages,
    count: usize,
}

impl Tabs for SharedTabs<'_> {
    fn count(&self) -> usize {
        self.count
    }

    fn open(&self, site: Site) -> Operator {
        self.pages.open(site)
    }

    fn run_each(&self, play: &(dyn Fn(usize) -> Played + Sync)) -> Vec<Played> {
        (0..self.count).into_par_iter().with_max_len(1).map(play).collect()
    }
}

/// The marks, in the order of the students. After Ctrl-C, only those that were finished before it.
pub fn mark_pages(args: &GradeArgs, class: &Class, console: &mut Console) -> Result<Vec<Mark>, Problem> {
    let checks = args.checks.clone().map(|path| OwnChecks { path, disk: || Rc::new(Disk) });
    let exam = PageExam::new(checks, args.feedback.is_some()).inspect_err(|_| console.status = 2)?;
    let pages = Pages::new(&args.browser, args.timeout, console)?;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let tabs = SharedTabs { pages: &pages, count: (cores / class.students.len().max(1)).clamp(1, MAX_TABS) };
    let mark = |student: &Student| {
        let mut work = student.open();
        let mut only = None;
        // A page that is named by itself still needs the scripts and pictures beside it.
        if let Some((_, Node::File(Content::Stored(_, path)))) = student.files.entries.first_key_value()
            && args.submissions.contains(path)
            && is_page(&path.to_string_lossy())
        {
            let (name, folder) = page_in_folder(path)?;
            (only, work.files) = (Some(name), folder.files());
        }
        Ok(exam.mark(&work, only.as_deref(), &tabs)?.given_to(student, &work))
    };
    let marks: Vec<Result<Mark, Problem>> = in_parallel(0, class.students.len(), |bar| {
        let running = Running::shown_in(bar);
        let students = class.students.par_iter().with_max_len(1);
        students
            .map(|student| running.during(&student.identity.name, || mark(student)))
            .inspect(|_| bar.inc(1))
            .collect()
    })?;
    marks
        .into_iter()
        .filter(|mark| !mark.as_ref().is_err_and(|problem| problem.code == ErrorCode::Interrupted))
        .collect()
}
