//! Names under which a file would pass for something else.

use std::path::Path;

use super::tree::has_ending;
use crate::base::cause::Cause;
use crate::base::problem::Problem;

/// Endings by which people and programs know what a file is.
const KINDS: [(&str, &[&str]); 9] = [
    ("a script", &[".grid"]),
    ("a maze", &[".emf"]),
    (
        "a recording",
        &[".replay.yaml", ".replay.yml", ".yaml", ".yml"],
    ),
    (
        "a picture",
        &[".png", ".svg", ".gif", ".jpg", ".jpeg", ".webp", ".bmp"],
    ),
    ("a video", &[".mp4", ".webm"]),
    ("a web page", &[".html", ".htm"]),
    ("a document", &[".pdf", ".docx", ".odt"]),
    ("a workbook", &[".xlsx", ".ods"]),
    ("a zip", &[".zip"]),
];

/// Refuses to write a file whose usual ending is `ending` under the ending of another kind, or as
/// `-`.
pub fn check_name(path: &Path, ending: &str) -> Result<(), Problem> {
    check_is_no_dash(path)?;
    let name = path.to_string_lossy();
    match KINDS
        .iter()
        .find(|(_, endings)| has_ending(&name, endings) && !endings.contains(&ending))
    {
        Some((kind, _)) => Err(Problem::new(
            Cause::UnusableInput,
            format!("{name} is the name of {kind}, which this does not write"),
        )
        .with_help(format!("end the name in {ending}"))),
        None => Ok(()),
    }
}

/// Many programs take `-` for standard output, so nobody who writes that wants a file of that name.
pub fn check_is_no_dash(path: &Path) -> Result<(), Problem> {
    if !path.starts_with("-") {
        return Ok(());
    }
    Err(
        Problem::new(Cause::UnusableInput, "`-` is no name for an output")
            .with_help("write /dev/stdout for standard output, or ./- for a file of that name"),
    )
}
