//! The scripts that are open in the editor.

use std::rc::Rc;

use lsp_server::Notification;
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument,
    Notification as NotificationType,
};
use lsp_types::{TextDocumentPositionParams, Url};

use super::positions::offset_of;
use crate::base::source::Source;
use crate::files::MemoryFiles;
use crate::host::Disk;

#[derive(Default)]
pub struct Workspace {
    /// The URI and the version of each open script.
    pub documents: Vec<(Url, i32)>,
    /// The text of each open script, in the order of `documents`.
    pub sources: Vec<Source>,
    /// Whether the editor shows Markdown in a hover, and not only plain text.
    pub takes_markdown: bool,
}

/// The notification's parameters, if it is of type `N` and they are well formed.
fn params<N: NotificationType>(notification: &Notification) -> Option<N::Params> {
    if notification.method != N::METHOD {
        return None;
    }
    serde_json::from_value(notification.params.clone()).ok()
}

impl Workspace {
    /// Opens, changes or closes a script. Returns its URI if it was closed.
    pub fn handle_notification(&mut self, notification: Notification) -> Option<Url> {
        if let Some(opened) =
            params::<DidOpenTextDocument>(&notification).map(|params| params.text_document)
        {
            self.set(opened.uri, opened.version, opened.text);
        } else if let Some(mut changed) = params::<DidChangeTextDocument>(&notification) {
            self.set(
                changed.text_document.uri,
                changed.text_document.version,
                changed.content_changes.pop()?.text,
            );
        }
        let closed = params::<DidCloseTextDocument>(&notification)?
            .text_document
            .uri;
        self.close(&closed);
        Some(closed)
    }

    fn set(&mut self, uri: Url, version: i32, text: String) {
        self.close(&uri);
        self.sources.push(match uri.to_file_path() {
            Ok(path) => Source::of_file(&path, text, Default::default()),
            Err(()) => Source::new(uri.as_str(), text, 1),
        });
        self.documents.push((uri, version));
    }

    fn close(&mut self, uri: &Url) {
        if let Some(index) = self.index(uri) {
            self.documents.remove(index);
            self.sources.remove(index);
        }
    }

    fn index(&self, uri: &Url) -> Option<usize> {
        self.documents.iter().position(|(open, _)| open == uri)
    }

    pub fn source(&self, uri: &Url) -> Option<&Source> {
        self.index(uri).map(|index| &self.sources[index])
    }

    /// The script that an LSP position is in, and the position as a byte offset.
    pub fn cursor(&self, at: &TextDocumentPositionParams) -> Option<(&Source, usize)> {
        self.source(&at.text_document.uri)
            .map(|source| (source, offset_of(source, at.position)))
    }

    /// The files on disk, with each open script's unsaved text in place of its saved text. Writes
    /// stay in memory.
    pub fn files(&self) -> MemoryFiles {
        let mut files = MemoryFiles::over(Rc::new(Disk));
        files.refuses_streams = true;
        for source in &self.sources {
            if let Some(path) = &source.path {
                files.insert(path, source.text.clone().into());
            }
        }
        files
    }
}
