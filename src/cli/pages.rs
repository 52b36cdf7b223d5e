//! What `test --page` and `grade --page` share: the browser, the hints, and the files of evidence.

use std::path::{Path, PathBuf};

use clap::Args;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::marking_args::TimeoutArgs;
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::files::{Files, Folders, Overwrite, PathKind, io_problem};
use crate::host::runners::browser::Browser;
use crate::host::{Disk, outputs};
use crate::interp::Frontend;
use crate::lang::load::FileKind;
use crate::marking::exercises::page::{Hints, Operator, Played, Site, Tabs};
use crate::marking::reports::feedback::Attachment;
use crate::terminal::console::Console;

/// More tabs than this make one page no faster, since each has to be opened first.
const MAX_TABS: usize = 4;

/// The flags of which one has to be there for the flags about pages to make sense.
pub const PAGE_GROUP: &str = "some_page";

#[derive(Args, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct BrowserArgs {
    /// The Chrome, Chromium or Edge to open pages in [default: one that is installed]
    #[arg(long, value_name = "FILE", requires = PAGE_GROUP)]
    pub browser: Option<PathBuf>,
    /// Selectors and words for what cannot be learned from a page, as JSON
    #[arg(long, value_name = "FILE", requires = PAGE_GROUP)]
    pub hints: Option<PathBuf>,
}

/// A running browser, and the hints for every page in it.
pub struct Pages {
    browser: Browser,
    hints: Hints,
}

impl Pages {
    pub fn new(
        args: &BrowserArgs,
        timeout: TimeoutArgs,
        console: &mut Console,
    ) -> Result<Self, Problem> {
        let hints = match &args.hints {
            Some(path) => Hints::parse(&FileKind::Script.text(&Disk, path)?)?,
            None => Hints::default(),
        };
        let (browser, warning) = Browser::start(args.browser.as_deref(), timeout.bounds())?;
        console.warnings(Vec::from_iter(warning));
        Ok(Self { browser, hints })
    }
}

impl Tabs for Pages {
    /// The cores that a class leaves idle play one page's tests side by side.
    fn count(&self, students: usize) -> usize {
        (std::thread::available_parallelism().map_or(1, usize::from) / students.max(1))
            .clamp(1, MAX_TABS)
    }

    fn open(&self, site: Site) -> Operator {
        Operator::new(self.browser.tab(site), &self.hints)
    }

    fn run_each(&self, count: usize, play: &(dyn Fn(usize) -> Played + Sync)) -> Vec<Played> {
        (0..count)
            .into_par_iter()
            .with_max_len(1)
            .map(play)
            .collect()
    }
}

/// Writes pictures and recordings into a folder. Those of an earlier run are removed, since they
/// may show a fault that has been mended.
pub fn write_attachments(
    folder: &Path,
    attachments: &[Attachment],
    force: bool,
) -> Result<(), Problem> {
    for (path, _) in Disk
        .list(folder)
        .unwrap_or_default()
        .into_iter()
        .filter(|(_, kind)| *kind == PathKind::File)
    {
        if Attachment::is_name(&path.file_name().unwrap_or_default().to_string_lossy())
            && replaceable(&path, false).is_ok()
        {
            std::fs::remove_file(&path).map_err(|error| io_problem("remove", &path, &error))?;
            // This succeeds only once the folder is empty.
            let _ = std::fs::remove_dir(folder);
        }
    }
    for Attachment { name, bytes } in attachments {
        let path = folder.join(name);
        replaceable(&path, force)?;
        Disk.write(&path, bytes, Overwrite::Force)?;
    }
    Ok(())
}

fn replaceable(path: &Path, force: bool) -> Result<(), Problem> {
    outputs::prepare_report(path, force, Attachment::may_begin_with, || {
        Problem::new(
            Cause::WouldLose,
            format!(
                "{} is no earlier picture or recording, and was left as it is",
                path.display()
            ),
        )
        .with_help("choose another folder, or overwrite it with `--force`")
    })
}
