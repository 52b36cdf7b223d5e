//! The scripts that are open in the editor.

use std::rc::Rc;

use lsp_server::Notification;
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, Notification as Kind,
};
use lsp_types::{TextDocumentPositionParams, Url};

use super::positions::offset_of;
use crate::base::source::Source;
use crate::files::MemoryFiles;
use crate::host::Disk;

#[derive(Default)]
pub struct Workspace {
    /// Each with its version.
    pub addresses: Vec<(Url, i32)>,
    /// In the same order.
    pub sources: Vec<Source>,
}

fn params<N: Kind>(note: &Notification) -> Option<N::Params> {
    (note.method == N::METHOD).then(|| serde_json::from_value(note.params.clone()).ok()).flatten()
}

impl Workspace {
    /// Returns the script that was closed, if one was.
    pub fn hear(&mut self, note: Notification) -> Option<Url> {
        if let Some(opened) = params::<DidOpenTextDocument>(&note).map(|params| params.text_document) {
            self.set(opened.uri, opened.version, opened.text);
        } else if let Some(mut changed) = params::<DidChangeTextDocument>(&note) {
            self.set(
                changed.text_document.uri,
                changed.text_document.version,
                changed.content_changes.pop()?.text,
            );
        }
        let closed = params::<DidCloseTextDocument>(&note)?.text_document.uri;
        self.close(&closed);
        Some(closed)
    }

    fn set(&mut self, uri: Url, version: i32, text: String) {
        self.close(&uri);
        self.sources.push(match uri.to_file_path() {
            Ok(path) => Source::of_file(&path, text, Default::default()),
            Err(()) => Source::new(uri.as_str(), text, 1),
        });
        self.addresses.push((uri, version));
    }

    fn close(&mut self, uri: &Url) {
        if let Some(index) = self.index(uri) {
            self.addresses.remove(index);
            self.sources.remove(index);
        }
    }

    fn index(&self, uri: &Url) -> Option<usize> {
        self.addresses.iter().position(|(open, _)| open == uri)
    }

    pub fn source(&self, uri: &Url) -> Option<&Source> {
        self.index(uri).map(|index| &self.sources[index])
    }

    /// A script, and the offset in it.
    pub fn cursor(&self, at: &TextDocumentPositionParams) -> Option<(&Source, usize)> {
        self.source(&at.text_document.uri).map(|source| (source, offset_of(source, at.position)))
    }

    /// The disk, with what is open in place of what is saved. Nothing is written through to it.
    pub fn files(&self) -> MemoryFiles {
        let mut files = MemoryFiles::over(Rc::new(Disk));
        files.shuns_streams = true;
        for source in &self.sources {
            if let Some(path) = &source.path {
                files.insert(path, source.text.clone().into());
            }
        }
        files
    }
}
