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

const MOST_FIELDS: usize = 64;

pub enum Next {
    /// A document, without its `...` line.
    Whole(Source),
    /// What follows the last whole document, where that is more than comments.
    Unclosed(Source),
    End,
}

pub struct Documents<R> {
    lines: LineReader<R>,
    path: PathBuf,
    name: String,
    next_line: usize,
    /// The header has no `...` line and steps follow, so a tool has rewritten the file whole. Its
    /// documents end at the next `---` line.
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

    pub fn next(&mut self) -> Result<Next, Problem> {
        let (first_line, mut bytes, mut read) = (self.next_line, Vec::with_capacity(256), 0);
        let mut has_field = false;
        loop {
            let start = bytes.len();
            let line = self
                .lines
                .read(&mut bytes, INPUT_BYTES)
                .map_err(|error| io_problem("read", &self.path, &error))?;
            let Some(line_end) = line else {
                let rest = Source::new(&self.name, String::from_utf8_lossy(&bytes), first_line);
                let has_content = content(&rest).next().is_some();
                return match has_content {
                    false => Ok(Next::End),
                    true if self.is_rewritten => self.whole(&bytes, first_line),
                    true => Ok(Next::Unclosed(rest)),
                };
            };
            self.next_line += 1;
            read += bytes.len() - start + line_end;
            if read > INPUT_BYTES {
                return Err(too_large(&format!("the step at {}:{first_line}", self.name)));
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

    fn whole(&mut self, bytes: &[u8], first_line: usize) -> Result<Next, Problem> {
        self.has_header = true;
        let (text, has_bad_bytes) = encoding_rs::UTF_8.decode_without_bom_handling(bytes);
        let source = Source::new(&self.name, text, first_line);
        check_text(&source, has_bad_bytes, ErrorCode::BadRecording)?;
        Ok(Next::Whole(source))
    }
}

/// A recording that a tool has rewritten, with each document closed again and nothing else changed.
pub fn with_closing_lines(mut stream: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes)?;
    let (old, ..) = encoding_rs::UTF_8.decode(&bytes);
    let line_end = line_end_of(&old);
    let (mut new, mut is_open) = (String::new(), false);
    for (_, line) in lines_with_offsets(old.trim_end()) {
        let [opens, closes] = [b"---", b"..."].map(|marker| is_marker(line.as_bytes(), marker));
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

fn is_marker(line: &[u8], marker: &[u8]) -> bool {
    line.strip_prefix(marker).is_some_and(|rest| match rest.trim_ascii_start() {
        [] => true,
        remark => remark[0] == b'#' && remark.len() < rest.len(),
    })
}

/// The lines that are neither blank nor comments, as the YAML library parts them.
fn content(source: &Source) -> impl Iterator<Item = &str> {
    let is_ascii = source.text.is_ascii();
    let lines = source.text.split('\n').flat_map(move |line| {
        line.splitn(if is_ascii { 1 } else { usize::MAX }, ['\u{85}', '\u{2028}', '\u{2029}'])
    });
    lines.filter(|line| !matches!(line.trim_ascii_start().bytes().next(), None | Some(b'#')))
}

/// The place of one of a document's own lines.
pub fn place_of(source: &Source, line: &str) -> Place {
    let start = nom::Offset::offset(source.text.as_str(), line);
    source.place(start..start + line.len())
}

pub fn damage(source: &Source, line: &str, message: impl std::fmt::Display) -> Problem {
    let mut problem = Problem::new(ErrorCode::BadRecording, message);
    problem.place = Some(place_of(source, line));
    problem
}

/// The line of a document on which a field begins, or else its first line.
pub fn field_line<'a>(source: &'a Source, field: &str) -> &'a str {
    let named = content(source)
        .find(|line| line.strip_prefix(field).is_some_and(|rest| rest.trim_start().starts_with(':')));
    named.or_else(|| content(source).next()).unwrap_or(&source.text)
}

/// Accepts an unclosed end only if a crash can have left it: the beginning of one step.
pub fn check_cut_short(source: &Source) -> Result<(), Problem> {
    let mut lines = content(source);
    match lines.next() {
        Some(first) if !"---".starts_with(first) && !is_marker(first.as_bytes(), b"---") => {
            Err(damage(source, first, "this is no step: a step begins with `---` and ends with `...`"))
        }
        _ => lines
            .find(|line| is_marker(line.as_bytes(), b"---"))
            .map_or(Ok(()), |line| Err(unclosed(source, line))),
    }
}

fn unclosed(source: &Source, line: &str) -> Problem {
    damage(source, line, "the step before this line is not closed by a `...` line")
}

pub fn parse<T: DeserializeOwned>(source: &Source) -> Result<T, Problem> {
    check_flat(source)?;
    serde_yaml::from_str(&source.text).map_err(|error| {
        let message = error.to_string();
        // The library counts lines from the start of the document, so its own words on them mislead.
        let cause = message.split(" at line ").next().unwrap_or_default();
        let at = error.location().map_or(0, |location| location.index());
        let message = format!("the recording is damaged here: {}", brief(cause, 200));
        Problem::new(ErrorCode::BadRecording, message).at(source, at..source.text.len())
    })
}

fn check_flat(source: &Source) -> Result<(), Problem> {
    let mut fields = 0;
    for line in content(source) {
        if is_marker(line.as_bytes(), b"---") || line.starts_with("%YAML") {
            if fields > 0 {
                return Err(unclosed(source, line));
            }
        } else if fields == 0 || !line.starts_with([' ', '\t', '\'']) {
            fields += 1;
            let is_name = |name: &str| {
                name.starts_with(char::is_alphabetic)
                    && name.chars().all(|symbol| symbol.is_alphanumeric() || "_- ".contains(symbol))
            };
            let Some((_, value)) = line.split_once(':').filter(|(name, _)| is_name(name)) else {
                return Err(damage(
                    source,
                    line,
                    "the recording is damaged here: expected a field, as in `command: start`",
                ));
            };
            let value = value.trim_ascii_start();
            let nests = ["- ", "? ", "-\t", "?\t"].iter().any(|sign| value.starts_with(sign))
                || value.starts_with(['[', '{', '&', '*', '!', '#']);
            if value.is_empty() || nests {
                let message =
                    "a field holds one plain value, on its own line: no list, mapping, tag, anchor or alias";
                return Err(damage(source, line, message));
            }
            if fields > MOST_FIELDS {
                return Err(damage(source, line, format!("a step is limited to {MOST_FIELDS} fields")));
            }
        }
    }
    Ok(())
}
