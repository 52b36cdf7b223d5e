//! Reading and writing zips, in memory.

use std::io::{self, Cursor, Read, Write};
use std::path::Path;
use std::sync::Arc;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::io_problem;
use super::tree::{Content, Node, Tree};
use crate::base::cause::Cause;
use crate::base::problem::Problem;

/// A file in a zip.
#[derive(Clone)]
pub struct Zipped {
    archive: ZipArchive<Cursor<Arc<[u8]>>>,
    index: usize,
    /// The unpacked size, as the zip states it. The library reads no more, so limits can be checked
    /// before unpacking.
    pub size: u64,
    /// Why it cannot be unpacked, if that is known beforehand.
    pub obstacle: Option<&'static str>,
}

impl Zipped {
    pub fn read(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.archive
            .clone()
            .by_index(self.index)?
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// Lists a zip, and unpacks nothing. An error calls the zip `name`.
pub fn open(bytes: Arc<[u8]>, name: &str) -> Result<Tree, Problem> {
    let list = || {
        let archive = ZipArchive::new(Cursor::new(bytes))?;
        let mut tree = Tree::default();
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index)?;
            let obstacle = match entry.compression() {
                _ if entry.encrypted() => Some("it needs a password"),
                CompressionMethod::Stored | CompressionMethod::Deflated => None,
                _ => Some("it is compressed in an unusual way"),
            };
            let node = if entry.is_dir() {
                Node::Folder(Tree::default())
            } else if entry.is_symlink() {
                Node::Special
            } else {
                Node::File(Content::Zipped(Zipped {
                    archive: archive.clone(),
                    index,
                    size: entry.size(),
                    obstacle,
                }))
            };
            tree.insert(&entry.name()?, node);
        }
        zip::result::ZipResult::Ok(tree)
    };
    list().map_err(|error| {
        Problem::new(
            Cause::UnusableInput,
            format!("{name} is damaged, or is no zip ({error})"),
        )
    })
}

/// A file to put into a zip.
pub struct NewFile {
    pub path: String,
    pub bytes: Vec<u8>,
    pub is_executable: bool,
}

impl NewFile {
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            path: path.into(),
            bytes: bytes.into(),
            is_executable: false,
        }
    }
}

/// The bytes of a zip. They hold no date, so the same files always give the same zip.
pub fn pack(files: &[NewFile], name: &Path) -> Result<Vec<u8>, Problem> {
    let write = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for file in files {
            let mode = if file.is_executable { 0o755 } else { 0o644 };
            zip.start_file(
                &file.path,
                SimpleFileOptions::default().unix_permissions(mode),
            )?;
            zip.write_all(&file.bytes)?;
        }
        io::Result::Ok(zip.finish()?.into_inner())
    };
    write().map_err(|error| io_problem("write", name, &error))
}
