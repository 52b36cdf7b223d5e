//! What an export's file name and options ask for.

use std::path::Path;

use super::{AnnotatedSession, page, script};
use crate::base::budget::Watch;
use crate::base::code::ErrorCode;
use crate::base::limits::{INPUT_BYTES, INPUT_SIZE};
use crate::base::problem::{Problem, Warning};
use crate::interp::Exported;
use crate::lang::ExportOptions;
use crate::lang::load::FileKind;
use crate::session::Journal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Script,
    Page,
}

impl Format {
    /// The format that a file's name asks for. It fails if there is none, or if an option is of the
    /// other format.
    pub fn of(path: &Path, options: ExportOptions) -> Result<Self, &'static str> {
        let is_page = path.extension().is_some_and(|ending| {
            ending.eq_ignore_ascii_case("html") || ending.eq_ignore_ascii_case("htm")
        });
        if !is_page && FileKind::by_name(path) != Some(FileKind::Script) {
            Err("the name of the output has to end in .grid for a script, or in .html for a page")
        } else if (options.live && is_page) || (options.review && !is_page) {
            Err("--live is for a script (.grid), and --review is for a page (.html)")
        } else {
            Ok(if is_page { Self::Page } else { Self::Script })
        }
    }

    /// The text for the file `output`. A page is headed with the name of `titled_after`.
    pub fn export(
        self,
        annotated: AnnotatedSession,
        options: ExportOptions,
        titled_after: &Path,
        output: &Path,
        watch: Watch,
    ) -> Result<Exported, Problem> {
        let annotated = if options.clean {
            annotated.cleaned()
        } else {
            annotated
        };
        let text = match self {
            Self::Page => page(&annotated, &title(titled_after), options.review, watch)?,
            Self::Script => script(&annotated, options.live, watch)?,
        };
        let warning = (self == Self::Script && text.len() > INPUT_BYTES).then(|| {
            let name = output.display();
            Warning::new(format!("{name} is larger than {INPUT_SIZE}, so `run` and `test` will refuse it; the recording has no such limit"))
        });
        Ok(Exported {
            bytes: text.into(),
            warning,
        })
    }
}

/// What `export FILE` at a prompt writes.
pub fn of_session(
    journal: &Journal,
    path: &Path,
    options: ExportOptions,
    watch: Watch,
) -> Result<Exported, Problem> {
    let format = Format::of(path, options).map_err(|why| Problem::new(ErrorCode::Syntax, why))?;
    format.export(
        AnnotatedSession::of_journal(journal.clone()),
        options,
        path,
        path,
        watch,
    )
}

/// A file's name without its folder and its endings.
pub fn title(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.strip_suffix(".replay").unwrap_or(&stem).to_owned()
}
