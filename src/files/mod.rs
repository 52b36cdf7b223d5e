//! Reading text, and writing files so that nothing is lost.

pub mod lines;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::base::code::ErrorCode;
use crate::base::limits::{INPUT_BYTES, INPUT_SIZE};
use crate::base::problem::Problem;
use crate::base::source::Source;

/// How a file was saved, so that it can be written back the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8WithBom,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// The encoding that a file's first bytes announce.
    pub fn of(bytes: &[u8]) -> Self {
        match encoding_rs::Encoding::for_bom(bytes) {
            None => Self::Utf8,
            Some((encoding, _)) if encoding == encoding_rs::UTF_16LE => Self::Utf16Le,
            Some((encoding, _)) if encoding == encoding_rs::UTF_16BE => Self::Utf16Be,
            Some(_) => Self::Utf8WithBom,
        }
    }

    pub fn bom(self) -> Vec<u8> {
        self.encode(if self == Self::Utf8 { "" } else { "\u{feff}" })
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 | Self::Utf8WithBom => text.into(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

pub fn io_problem(verb: &str, path: &Path, error: &io::Error) -> Problem {
    let name = path.display();
    match error.kind() {
        _ if path.is_dir() => Problem::new(ErrorCode::Io, format!("cannot {verb} {name}: it is a folder, not a file")),
        io::ErrorKind::AlreadyExists => Problem::new(ErrorCode::Io, format!("{name} exists already, and was left as it is"))
            .with_help("choose another name, or overwrite it: `force` after the name in a command, `--force` on the command line"),
        _ => Problem::new(ErrorCode::Io, format!("cannot {verb} {name}: {error}")),
    }
}

pub fn too_large(what: &str) -> Problem {
    Problem::new(ErrorCode::Limit, format!("{what} is larger than the limit of {INPUT_SIZE}"))
}

/// Reads a whole text file. One that is no text is refused with the code `unusable`.
pub fn read_text(path: &Path, unusable: ErrorCode) -> Result<(Source, Encoding), Problem> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| {
            bytes.reserve(file.metadata()?.len().min(INPUT_BYTES as u64) as usize + 1);
            file.take(INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)
        })
        .map_err(|error| io_problem("read", path, &error))?;
    if bytes.len() > INPUT_BYTES {
        return Err(too_large(&path.display().to_string()));
    }
    let (text, _, has_bad_bytes) = encoding_rs::UTF_8.decode(&bytes);
    let source = Source::of_file(path, text.into_owned());
    check_text(&source, has_bad_bytes, unusable)?;
    Ok((source, Encoding::of(&bytes)))
}

/// Refuses decoded text that came from a binary file, or from another encoding.
pub fn check_text(source: &Source, has_bad_bytes: bool, unusable: ErrorCode) -> Result<(), Problem> {
    let problem = if source.text.contains('\0') {
        Problem::new(unusable, format!("{} is a binary file, not text", source.name))
    } else if has_bad_bytes {
        let at = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        Problem::new(unusable, "this is not UTF-8 text")
            .at(source, at..at + char::REPLACEMENT_CHARACTER.len_utf8())
    } else {
        return Ok(());
    };
    Err(problem.with_help("save it as plain text, in UTF-8"))
}

/// A stream as UTF-8, without its BOM. Bad bytes pass, for the reader to point at.
pub fn decoded<R: Read>(stream: R) -> impl Read + use<R> {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    Never,
    Force,
}

impl Overwrite {
    pub fn when(force: bool) -> Self {
        if force { Self::Force } else { Self::Never }
    }
}

/// Writes a file whole or not at all. A file that is replaced keeps its permissions and links.
pub fn write_atomically(path: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<(), Problem> {
    let write = || -> io::Result<()> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            // A device or a pipe, such as /dev/stdout, is written to and never replaced.
            return fs::write(path, bytes);
        }
        let target = if existing.is_some() { path.canonicalize()? } else { std::path::absolute(path)? };
        let folder = target.parent().unwrap_or(&target);
        let mut file = tempfile::Builder::new()
            .make_in(folder, |name| File::create_new(name))
            .map_err(|error| error.kind())?;
        file.as_file_mut().write_all(bytes)?;
        existing.map_or(Ok(()), |existing| file.as_file().set_permissions(existing.permissions()))?;
        let kept = if overwrite == Overwrite::Force {
            file.persist(&target)
        } else {
            file.persist_noclobber(&target)
        };
        kept.map(drop).map_err(|failed| failed.error)
    };
    write().map_err(|error| io_problem("write", path, &error))
}
