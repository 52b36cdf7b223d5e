//! `gridplay export`.

use std::path::Path;
use std::rc::Rc;

use super::args::ExportArgs;
use super::scripts::{is_stdin, load};
use super::usage_error;
use crate::base::problem::Warning;
use crate::export::pack::Packed;
use crate::export::{AnnotatedSession, Format};
use crate::files::{Files, MemoryFiles, Overwrite};
use crate::host::{Disk, outputs};
use crate::interp::{Frontend, Stop, Watcher};
use crate::lang::load::{FileKind, Script};
use crate::terminal::console::Console;
use crate::terminal::prompt::STDIN_NAME;
use crate::view::printable;

pub fn export(args: &ExportArgs, console: &mut Console) -> Result<(), Stop> {
    let format = Format::of(&args.output, args.options).unwrap_or_else(|why| usage_error(why));
    match &args.app {
        Some(app) if format == Format::Page => return export_app(args, app, console),
        Some(_) => usage_error("--app writes a page, so OUT has to end in .html"),
        None => {}
    }
    let (mut files, mut input, mut title) =
        (args.trust.files_for(&args.file), &*args.file, &args.file);
    if is_stdin(input) {
        // As a file it can be read twice: for its kind, and for its steps.
        let (text, memory) = (
            load(FileKind::Script, input)?.text,
            MemoryFiles::over(files),
        );
        (input, title) = (Path::new(STDIN_NAME), &args.output);
        memory.insert(input, text.into());
        files = Rc::new(memory);
    }
    let annotated = AnnotatedSession::of_file(input, files, args.options.to, |warning| {
        console.warning(warning)
    });
    let annotated = console.ok_or_report(annotated)?;
    let exported = format.export(annotated, args.options, title, &args.output, &|| {
        console.watch()
    })?;
    console.warnings(Vec::from_iter(exported.warning));
    write(args, &exported.bytes, console)
}

fn export_app(args: &ExportArgs, app: &Path, console: &mut Console) -> Result<(), Stop> {
    let lesson = console.ok_or_report(Script::load(&Disk, &args.file))?;
    let packed = Packed::new(
        lesson.source.rewritten(lesson.source.text.clone()),
        Rc::new(Disk),
    )?;
    let pack = packed.passing()?;
    let app = FileKind::Script.text(&Disk, app)?;
    let copy = pack.in_app(&app.text).map_err(|mut problem| {
        problem.message = format!("{}: {}", app.name, problem.message);
        problem
    })?;
    for path in &packed.left_out {
        let why = "it is hidden, or not in the lesson's folder, so the lesson will fail where it reads it";
        console.warning(Warning::new(format!(
            "{} is not packed: {why}",
            path.display()
        )));
    }
    for name in pack.files.keys() {
        console.remark(&format!("Packed {}.", printable(name)))?;
    }
    write(args, copy.as_bytes(), console)
}

fn write(args: &ExportArgs, bytes: &[u8], console: &mut Console) -> Result<(), Stop> {
    outputs::prepare(&args.output)?;
    Disk.write(&args.output, bytes, Overwrite::when(args.force))?;
    console.remark(&format!(
        "Wrote {}.",
        printable(&args.output.to_string_lossy())
    ))
}
