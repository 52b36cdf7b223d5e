//! `gridplay export`.

use std::path::Path;
use std::rc::Rc;

use super::args::ExportArgs;
use super::replay::{load_journal, title};
use super::usage_error;
use crate::base::limits::{INPUT_BYTES, INPUT_SIZE};
use crate::base::problem::Warning;
use crate::export::pack::Pack;
use crate::export::{self, AnnotatedSession};
use crate::files::{Files, Overwrite};
use crate::host::{Disk, outputs};
use crate::interp::{Frontend, Stop, Watcher};
use crate::lang::load::{FileKind, Script};
use crate::terminal::console::Console;
use crate::view::printable;

pub fn export(args: &ExportArgs, console: &mut Console) -> Result<(), Stop> {
    let is_page = match args.output.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "html" || extension == "htm" => true,
        Some(extension) if extension == "grid" => false,
        _ => usage_error("OUT has to end in .grid for a script, or in .html for a page"),
    };
    if (args.live && is_page) || (args.review && !is_page) {
        usage_error("--live is for a script (.grid), and --review is for a page (.html)");
    }
    match &args.app {
        Some(app) if is_page => return export_app(args, app, console),
        Some(_) => usage_error("--app writes a page, so OUT has to end in .html"),
        None => {}
    }
    let annotated = match FileKind::of(&Disk, &args.file) {
        FileKind::Recording => AnnotatedSession::of_journal(load_journal(&args.file, console)?),
        _ => {
            let script = console.ok_or_report(Script::load(&Disk, &args.file))?;
            AnnotatedSession::of_script(&script, args.trust.files_for(&args.file), |warning| {
                console.warning(warning)
            })?
        }
    };
    let annotated = if args.clean { annotated.cleaned() } else { annotated };
    let watch = &|| console.watch();
    let text = if is_page {
        export::page(&annotated, &title(&args.file), args.review, watch)?
    } else {
        export::script(&annotated, args.live, watch)?
    };
    if !is_page && text.len() > INPUT_BYTES {
        let name = args.output.display();
        let message = format!(
            "{name} is larger than {INPUT_SIZE}, so `run` and `test` will refuse it; the recording has no such limit"
        );
        console.warning(Warning::new(message));
    }
    write(args, &text, console)
}

fn export_app(args: &ExportArgs, app: &Path, console: &mut Console) -> Result<(), Stop> {
    let lesson = console.ok_or_report(Script::load(&Disk, &args.file))?;
    let (pack, left_out) = Pack::of_lesson(&lesson, Rc::new(Disk))?;
    let app = FileKind::Script.text(&Disk, app)?;
    let copy = pack.in_app(&app.text).map_err(|mut problem| {
        problem.message = format!("{}: {}", app.name, problem.message);
        problem
    })?;
    for path in left_out {
        let why = "it is hidden, or not in the lesson's folder, so the lesson will fail where it reads it";
        console.warning(Warning::new(format!("{} is not packed: {why}", path.display())));
    }
    for name in pack.files.keys() {
        console.remark(&format!("Packed {}.", printable(name)))?;
    }
    write(args, &copy, console)
}

fn write(args: &ExportArgs, text: &str, console: &mut Console) -> Result<(), Stop> {
    outputs::prepare(&args.output)?;
    Disk.write(&args.output, text.as_bytes(), Overwrite::when(args.force))?;
    console.remark(&format!("Wrote {}.", printable(&args.output.to_string_lossy())))
}
