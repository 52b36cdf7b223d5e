//! Converts between byte offsets and LSP positions, which count lines from 0 and columns in UTF-16
//! units.

use lsp_types::{Position, Range};

use crate::base::source::Source;

pub fn offset_of(source: &Source, at: Position) -> usize {
    let start = source.line_start(at.line as usize);
    let mut column = 0;
    let end = source.text[start..].find(|symbol: char| {
        column += symbol.len_utf16();
        column > at.character as usize || matches!(symbol, '\n' | '\r')
    });
    end.map_or(source.text.len(), |end| start + end)
}

pub fn position_of(source: &Source, offset: usize) -> Position {
    let line = source.line_index(offset);
    Position::new(
        line as u32,
        utf16_len(&source.text[source.line_start(line)..offset]),
    )
}

pub fn range_of(source: &Source, bytes: std::ops::Range<usize>) -> Range {
    Range::new(
        position_of(source, bytes.start),
        position_of(source, bytes.end),
    )
}

pub fn utf16_len(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}
