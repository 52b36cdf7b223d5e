//! The encodings that text files are saved in.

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

    /// The bytes of a whole file, BOM included.
    pub fn file(self, text: &str) -> Vec<u8> {
        let bom = if self == Self::Utf8 { "" } else { "\u{feff}" };
        [self.encode(bom), self.encode(text)].concat()
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 | Self::Utf8WithBom => text.into(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
