//! `gridplay test` on somebody else's program.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Instant;

use clap::Args;

use super::Timed;
use crate::base::problem::Problem;
use crate::cli::marking_args::TimeoutArgs;
use crate::cli::pages::{BrowserArgs, Pages, write_attachments};
use crate::files::io_problem;
use crate::host::Disk;
use crate::marking::exercises::page::{
    Comparing, Referee, Tabs, attachments, learn, page_in_folder, site,
};
use crate::terminal::console::Console;
use crate::terminal::signals;
use crate::testing::{Options, test_file};
use crate::view::{StyledText, Tone, printable};

#[derive(Args)]
pub struct OutsideArgs {
    /// Play the scripts on this web page of the spaceship exercise, and compare it after each step
    #[arg(long, value_name = "FILE", conflicts_with = "update")]
    page: Option<PathBuf>,
    /// Write a picture of the page and a recording of each failure into this folder
    #[arg(long, value_name = "DIR", requires = "page")]
    feedback: Option<PathBuf>,
    #[command(flatten)]
    browser: BrowserArgs,
    #[command(flatten)]
    timeout: TimeoutArgs,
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
        Some(self.run_on_page(self.page.as_ref()?, paths, options, console))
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
        let pages = Pages::new(&self.browser, self.timeout, console)?;
        let mut operator = pages.open(site(&name, &folder.files()));
        let learned = learn(&mut operator)?;
        let mut referee = Referee::new(operator, learned, Comparing::Everything);
        referee.wants_pictures = self.feedback.is_some();
        let timed = |path: &PathBuf| {
            let start = Instant::now();
            let file_report = test_file(Rc::new(Disk), path, options, Some(&mut referee));
            referee
                .fatal
                .take()
                .map_or(Ok((file_report, start.elapsed())), Err)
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
