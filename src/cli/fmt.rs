//! `gridplay fmt`.

use std::path::{Path, PathBuf};

use super::scripts::{is_stdin, load, scripts_under};
use crate::files::rewrite;
use crate::host::Disk;
use crate::interp::Stop;
use crate::lang;
use crate::lang::load::FileKind;
use crate::terminal::console::Console;
use crate::view::printable;

pub fn fmt(paths: &[PathBuf], check_only: bool, console: &mut Console) -> Result<(), Stop> {
    for path in scripts_under(paths, console)? {
        let result = format_file(&path, check_only, console);
        console.report_if_failed(result);
    }
    Ok(())
}

fn format_file(path: &Path, check_only: bool, console: &mut Console) -> Result<(), Stop> {
    let source = load(FileKind::Script, path)?;
    let formatted = lang::format(&source).map_err(|problems| {
        match FileKind::Script.wrong_kind_error(&source) {
            Some(wrong_kind_of_file) => vec![wrong_kind_of_file],
            None => problems,
        }
    });
    let text = console.ok_or_report(formatted)?;
    let name = printable(&source.name);
    if is_stdin(path) && !check_only {
        return console.print_bytes(&source.encoding.file(&text));
    }
    if text == source.text {
        return Ok(());
    }
    if check_only {
        console.status = console.status.max(1);
        return console.remark(&format!("Would format {name}."));
    }
    rewrite(&Disk, path, &source, &text)?;
    console.remark(&format!("Formatted {name}."))
}
