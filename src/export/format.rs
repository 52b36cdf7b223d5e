//! What an export's file name and options ask for.

use std::path::Path;

use super::picture::{self, Still};
use super::{AnnotatedSession, page, script};
use crate::base::budget::Watch;
use crate::base::code::ErrorCode;
use crate::base::limits::{INPUT_BYTES, INPUT_SIZE};
use crate::base::problem::{Problem, Warning};
use crate::interp::Exported;
use crate::lang::ExportOptions;
use crate::lang::load::FileKind;
use crate::recording;
use crate::session::Journal;

const ENDINGS: &str = "the name of the output has to end in .grid for a script, .replay.yaml for a recording, \
    .html for a page, .svg or .png for a picture, or .gif for an animation";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Script,
    Recording,
    Page,
    Still(Still),
    Animation,
}

impl Format {
    /// The format that a file's name asks for. It fails if there is none, or if an option is for
    /// another format.
    pub fn of(path: &Path, options: ExportOptions) -> Result<Self, &'static str> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let format = match (FileKind::by_name(path), extension.to_str()) {
            (Some(FileKind::Script), _) => Self::Script,
            (Some(FileKind::Recording), _) => Self::Recording,
            (_, Some("html" | "htm")) => Self::Page,
            (_, Some("svg")) => Self::Still(Still::Svg),
            (_, Some("png")) => Self::Still(Still::Png),
            (_, Some("gif")) => Self::Animation,
            _ => return Err(ENDINGS),
        };
        if (options.live && format != Self::Script) || (options.review && format != Self::Page) {
            Err("--live is for a script (.grid), and --review is for a page (.html)")
        } else if options.from.is_some() && matches!(format, Self::Still(_)) {
            Err("an .svg or a .png shows one position, which --to chooses; a .gif plays a range")
        } else if options
            .from
            .zip(options.to)
            .is_some_and(|(from, to)| from > to)
        {
            Err("the step of --from comes after that of --to")
        } else {
            Ok(format)
        }
    }

    /// The content of the file `output`. A page is headed with the name of `titled_after`.
    pub fn export(
        self,
        mut annotated: AnnotatedSession,
        options: ExportOptions,
        titled_after: &Path,
        output: &Path,
        watch: Watch,
    ) -> Result<Exported, Problem> {
        if let Some(last) = options.to {
            annotated.check_has(last)?;
            annotated = annotated.up_to(last);
        }
        let mut first = options.from.unwrap_or_default();
        annotated.check_has(first)?;
        // An animation can begin at any position as it is, with its round.
        if first > 0 && self != Self::Animation {
            annotated = annotated.after(std::mem::take(&mut first));
        }
        if options.clean {
            let lengths;
            (annotated, lengths) = annotated.cleaned();
            first = lengths[first];
        }
        let text = match self {
            Self::Still(format) => return picture::still(&annotated.journal, options.game, format),
            Self::Animation => return picture::animation(&annotated.journal, first, watch),
            Self::Page => page(&annotated, &title(titled_after), options.review, watch)?,
            Self::Script => script(&annotated, options.live, watch)?,
            Self::Recording => recording::to_text(&annotated.journal, None)?,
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
