//! From bytes to text, and back.

use std::io::Read;
use std::path::Path;

use super::{Files, Overwrite, io_problem};
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::encoding::Encoding;
use crate::base::limits::{INPUT_BYTES, too_large};
use crate::base::problem::Problem;
use crate::base::source::Source;

/// Reads all the text of the file at `path`. What is no text is refused with the code `unusable`.
pub fn read_text(stream: impl Read, path: &Path, unusable: ErrorCode) -> Result<Source, Problem> {
    let mut bytes = Vec::new();
    stream
        .take(INPUT_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| io_problem("read", path, &error))?;
    if bytes.len() > INPUT_BYTES {
        return Err(too_large(&path.display().to_string()));
    }
    let (text, _, has_bad_bytes) = encoding_rs::UTF_8.decode(&bytes);
    let source = Source::of_file(path, text.into_owned(), Encoding::of(&bytes));
    check_text(&source, has_bad_bytes, unusable)?;
    Ok(source)
}

/// Gives the file that `source` was read from a new text, unless somebody has saved it since.
pub fn rewrite(files: &dyn Files, path: &Path, source: &Source, text: &str) -> Result<(), Problem> {
    if read_text(files.open(path)?, path, ErrorCode::Io)?.text != source.text {
        let message = format!(
            "{} has been changed since it was read, and was left as it is",
            source.name
        );
        return Err(Problem::new(Cause::File, message).with_help("run this again"));
    }
    files.write(path, &source.encoding.file(text), Overwrite::Force)
}

/// Refuses decoded text that came from a binary file or from another encoding, or that has a merge
/// conflict.
pub fn check_text(
    source: &Source,
    has_bad_bytes: bool,
    unusable: ErrorCode,
) -> Result<(), Problem> {
    let problem = if source.text.contains('\0') {
        Problem::new(
            unusable,
            format!("{} is a binary file, not text", source.name),
        )
    } else if has_bad_bytes {
        let at = source
            .text
            .find(char::REPLACEMENT_CHARACTER)
            .unwrap_or_default();
        Problem::new(unusable, "this is not UTF-8 text")
            .at(source, at..at + char::REPLACEMENT_CHARACTER.len_utf8())
    } else {
        return source
            .merge_conflict(0..source.text.len(), unusable)
            .map_or(Ok(()), Err);
    };
    Err(problem.with_help("save it as plain text, in UTF-8"))
}

/// A stream as UTF-8, without its BOM. Bad bytes pass, for the reader to point at.
pub fn decoded<R: Read>(stream: R) -> impl Read + use<R> {
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(stream)
}
