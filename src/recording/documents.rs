//! Cuts a stream into YAML documents, and lets only whole, flat ones reach the YAML library.
//!
//! That library reads a cut scalar as a shorter value, takes quadratic time over deep nesting, and
//! expands aliases without bound. So a document needs its `...` line, and a field is one scalar.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::base::code::ErrorCode;
use crate::base::encoding::Encoding;
use crate::base::limits::{INPUT_BYTES, too_large};
use crate::base::problem::Problem;
use crate::base::source::{Place, Source};
use crate::base::words::{brief, line_end_of, lines_with_offsets};
use crate::files::lines::LineReader;
use crate::files::{check_text, io_problem};

const MAX_FIELDS: usize = 64;

/// What [`Documents::next`] has read.
pub enum NextDocument {
    /// A document, without its `...` line.
    Whole(Source),
    /// Text after the last whole document that has no `...` line and is not just comments.
    Unclosed(Source),
    End,
}

/// Reads the YAML documents of a recording one at a time.
pub struct Documents<R> {
    lines: LineReader<R>,
    path: PathBuf,
    pub name: String,
    next_line: usize,
    /// Whether a tool, such as a YAML formatter, has rewritten the file without its `...` lines.
    /// That shows when a step follows a header that has none. Each document then ends at the next
    /// `---` line.
    pub is_rewritten: bool,
    has_header: bool,
}

impl<R: Read> Documents<R> {
    pub fn new(stream: R, path: &Path) -> Self {
        Self {
            lines: LineReader::new(stream),
            path: path.into(),
            name: path.display().to_string(),
            next_line: 1,
            is_rewritten: false,
            has_header: false,
        }
    }

    pub fn next(&mut self) -> Result<NextDocument, Problem> {
        let first_line = self.next_line;
        let mut bytes = Vec::with_capacity(256);
        let mut bytes_read = 0;
        let mut has_field = false;
        loop {
            let start = bytes.len();
            let line = self
                .lines
                .read(&mut bytes, INPUT_BYTES)
                .map_err(|error| io_problem("read", &self.path, &error))?;
            let Some(line_end) = line else {
                let rest = Source::new(&self.name, String::from_utf8_lossy(&bytes), first_line);
                let has_content = content_lines(&rest).next().is_some();
                return if !has_content {
                    Ok(NextDocument::End)
                } else if self.is_rewritten {
                    self.whole(&bytes, first_line)
                } else {
                    Ok(NextDocument::Unclosed(rest))
                };
            };
            self.next_line += 1;
            bytes_read += bytes.len() - start + line_end;
            if bytes_read > INPUT_BYTES {
                return Err(too_large(&format!(
                    "the step at {}:{first_line}",
                    self.name
                )));
            }
            let line = &bytes[start..];
            let opens_another =
                has_field && (self.is_rewritten || !self.has_header) && is_marker(line, b"---");
            if opens_another || is_marker(line, b"...") {
                self.is_rewritten |= opens_another;
                return self.whole(&bytes[..start], first_line);
            }
            has_field |= is_field(line);
            // YAML allows no tab on an otherwise empty line, and editors leave them.
            bytes.truncate(start + bytes[start..].trim_ascii_end().len());
            bytes.push(b'\n');
        }
    }

    fn whole(&mut self, bytes: &[u8], first_line: usize) -> Result<NextDocument, Problem> {
        self.has_header = true;
        let (text, has_bad_bytes) = encoding_rs::UTF_8.decode_without_bom_handling(bytes);
        let source = Source::new(&self.name, text, first_line);
        check_text(&source, has_bad_bytes, ErrorCode::BadRecording)?;
        Ok(NextDocument::Whole(source))
    }
}

/// A recording that a tool has rewritten, with each document closed again and nothing else changed.
pub fn with_closing_lines(mut stream: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes)?;
    let (old, ..) = encoding_rs::UTF_8.decode(&bytes);
    let line_end = line_end_of(&old);
    let mut new = String::new();
    let mut is_open = false;
    for (_, line) in lines_with_offsets(old.trim_end()) {
        let opens = is_marker(line.as_bytes(), b"---");
        let closes = is_marker(line.as_bytes(), b"...");
        if is_open && opens {
            new.extend(["...", line_end]);
        }
        is_open = !opens && !closes && (is_open || is_field(line.as_bytes()));
        new.extend([line, line_end]);
    }
    if is_open {
        new.extend(["...", line_end]);
    }
    Ok(Encoding::of(&bytes).file(&new))
}

fn is_field(line: &[u8]) -> bool {
    line.first().is_some_and(u8::is_ascii_alphabetic)
}

/// Whether `line` is `marker`, alone or followed by a comment.
fn is_marker(line: &[u8], marker: &[u8]) -> bool {
    line.strip_prefix(marker)
        .is_some_and(|rest| match rest.trim_ascii_start() {
            [] => true,
            remark => remark[0] == b'#' && remark.len() < rest.len(),
        })
}

/// The lines that are neither blank nor comments, split at every character that the YAML library
/// takes for a line end.
fn content_lines(source: &Source) -> impl Iterator<Item = &str> {
    let is_ascii = source.text.is_ascii();
    let lines = source.text.split('\n').flat_map(move |line| {
        line.splitn(
            if is_ascii { 1 } else { usize::MAX },
            ['\u{85}', '\u{2028}', '\u{2029}'],
        )
    });
    lines.filter(|line| !matches!(line.trim_ascii_start().bytes().next(), None | Some(b'#')))
}

/// The place of `line`, which must be a slice of the text of `source`.
pub fn place_of(source: &Source, line: &str) -> Place {
    let start = nom::Offset::offset(source.text.as_str(), line);
    source.place(start..start + line.len())
}

/// The error for a damaged recording, pointing at `line`.
pub fn damage_problem(source: &Source, line: &str, message: impl std::fmt::Display) -> Problem {
    let mut problem = Problem::new(ErrorCode::BadRecording, message);
    problem.place = Some(place_of(source, line));
    problem
}

/// The line of a document on which a field begins, or else its first line.
pub fn field_line<'a>(source: &'a Source, field: &str) -> &'a str {
    let named = content_lines(source).find(|line| {
        line.strip_prefix(field)
            .is_some_and(|rest| rest.trim_start().starts_with(':'))
    });
    named
        .or_else(|| content_lines(source).next())
        .unwrap_or(&source.text)
}

/// Accepts an unclosed end only if a crash can have left it: the beginning of one step.
pub fn check_cut_short(source: &Source) -> Result<(), Problem> {
    // After a power cut, what was not yet on the disk reads as zero bytes.
    let mut lines = content_lines(source).map(|line| line.trim_end_matches('\0'));
    match lines.next() {
        Some(first) if !"---".starts_with(first) && !is_marker(first.as_bytes(), b"---") => {
            Err(damage_problem(
                source,
                first,
                "this is no step: a step begins with `---` and ends with `...`",
            ))
        }
        _ => match lines.find(|line| is_marker(line.as_bytes(), b"---")) {
            Some(line) => Err(unclosed(source, line)),
            None => Ok(()),
        },
    }
}

fn unclosed(source: &Source, line: &str) -> Problem {
    damage_problem(
        source,
        line,
        "the step before this line is not closed by a `...` line",
    )
}

pub fn parse<T: DeserializeOwned>(source: &Source) -> Result<T, Problem> {
    check_flat(source)?;
    serde_yaml::from_str(&source.text).map_err(|error| {
        let message = error.to_string();
        // The library counts lines from the start of the document, not of the file, so its line
        // number is cut from the message.
        let cause = message.split(" at line ").next().unwrap_or_default();
        let at = error.location().map_or(0, |location| location.index());
        let message = format!("the recording is damaged here: {}", brief(cause, 200));
        Problem::new(ErrorCode::BadRecording, message).at(source, at..source.text.len())
    })
}

/// Checks that each field is a single scalar, and that there are not too many fields.
fn check_flat(source: &Source) -> Result<(), Problem> {
    let mut fields = 0;
    for line in content_lines(source) {
        if is_marker(line.as_bytes(), b"---") || line.starts_with("%YAML") {
            if fields > 0 {
                return Err(unclosed(source, line));
            }
        } else if fields == 0 || !line.starts_with([' ', '\t', '\'']) {
            fields += 1;
            let is_name = |name: &str| {
                name.starts_with(char::is_alphabetic)
                    && name
                        .chars()
                        .all(|symbol| symbol.is_alphanumeric() || "_- ".contains(symbol))
            };
            let Some((_, value)) = line.split_once(':').filter(|(name, _)| is_name(name)) else {
                return Err(damage_problem(
                    source,
                    line,
                    "the recording is damaged here: expected a field, as in `command: start`",
                ));
            };
            let value = value.trim_ascii_start();
            let nests = ["- ", "? ", "-\t", "?\t"]
                .iter()
                .any(|sign| value.starts_with(sign))
                || value.starts_with(['[', '{', '&', '*', '!', '#']);
            if value.is_empty() || nests {
                let message = "a field holds one plain value, on its own line: no list, mapping, tag, anchor or alias";
                return Err(damage_problem(source, line, message));
            }
            if fields > MAX_FIELDS {
                return Err(damage_problem(
                    source,
                    line,
                    format!("a step is limited to {MAX_FIELDS} fields"),
                ));
            }
        }
    }
    Ok(())
}
