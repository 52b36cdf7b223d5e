//! Small helpers for the wording of messages.

use std::borrow::Cow;
use std::fmt::{Display, Write};

/// Declares an enum whose variants are words of the language, with `ALL`, `name`, `from_name`
/// and `Display`.
macro_rules! vocabulary {
    ($(#[$meta:meta])* $vis:vis enum $type:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $type {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $type {
            /// All the variants, in the order of their declaration.
            $vis const ALL: &[Self] = &[$(Self::$variant),+];

            /// The word for it in scripts, recordings and JSON.
            $vis fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl $crate::base::words::Named for $type {
            fn names() -> Vec<&'static str> {
                Self::ALL.iter().map(|item| item.name()).collect()
            }

            fn from_name(word: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|item| word.eq_ignore_ascii_case(item.name()))
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
pub(crate) use vocabulary;

/// A closed set of words, read in any letter case.
pub trait Named: Sized {
    fn names() -> Vec<&'static str>;
    fn from_name(word: &str) -> Option<Self>;
}

/// `1 robot`, `2 robots`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        let _ = write!(text, "{}{item}", if index == 0 { "" } else { separator });
    }
    text
}

/// The first `most` items, and how many more there are: `a, b and 3 more`.
pub fn listed(items: &[impl Display], most: usize) -> String {
    let named = joined(items.iter().take(most), ", ");
    if items.len() > most {
        format!("{named} and {} more", items.len() - most)
    } else {
        named
    }
}

/// `a, b or c`.
pub fn alternatives(words: &[impl Display]) -> String {
    match words {
        [first @ .., last] if !first.is_empty() => format!("{} or {last}", joined(first, ", ")),
        _ => joined(words, ""),
    }
}

/// Cuts text that is too long to quote in a message.
pub fn brief(text: &str, max_chars: usize) -> Cow<'_, str> {
    match text.char_indices().nth(max_chars) {
        Some((cut, _)) => format!("{}…", &text[..cut]).into(),
        None => text.into(),
    }
}

/// A word from the user's input, in backticks and cut short if it is long.
pub fn quoted(word: &str) -> String {
    format!("`{}`", brief(word, 40))
}

/// The known word that `word` is probably a typo for.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = brief(word, 40).to_lowercase();
    let max_typos = (word.chars().count() / 3).clamp(1, 2);
    known
        .into_iter()
        .map(|candidate| {
            (
                strsim::damerau_levenshtein(&word, &candidate.to_lowercase()),
                candidate,
            )
        })
        .filter(|&(typos, candidate)| typos <= max_typos && typos < candidate.len())
        .min_by_key(|&(typos, _)| typos)
        .map(|(_, candidate)| candidate)
}

/// The FNV-1a hash. It is stored, so unlike that of the standard library it must never change.
pub fn fnv1a(bytes: impl IntoIterator<Item = u8>) -> u64 {
    let add = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, add)
}

/// The lines of a text with their offsets. LF, CRLF and a lone CR all end a line.
pub fn lines_with_offsets(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let rest = &text[start..];
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes());
        next = end.map(|end| {
            start
                + end
                + if rest[end..].starts_with("\r\n") {
                    2
                } else {
                    1
                }
        });
        Some((start, &rest[..end.unwrap_or(rest.len())]))
    })
}

/// The line end that a text uses first, or else LF.
pub fn line_end_of(text: &str) -> &str {
    let mut lines = lines_with_offsets(text);
    match (lines.next(), lines.next()) {
        (Some((_, first)), Some((second_start, _))) => &text[first.len()..second_start],
        _ => "\n",
    }
}

/// Maps a typographic dash or star, as pasted from a PDF or a word processor, to its ASCII form.
pub fn plain_sign(symbol: char) -> char {
    match symbol {
        '−' | '–' | '—' => '-',
        '∗' => '*',
        _ => symbol,
    }
}

pub fn plain_signs(text: &str) -> Cow<'_, str> {
    let is_plain = text.is_ascii() || text.chars().all(|symbol| plain_sign(symbol) == symbol);
    if is_plain {
        text.into()
    } else {
        text.chars().map(plain_sign).collect()
    }
}

/// A file's name as a person can paste it into a shell.
pub fn shell_word(name: &str) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "._-/".contains(symbol);
    if name.chars().all(is_plain) {
        name.into()
    } else if name.contains(['"', '$', '`', '!']) {
        format!("'{}'", name.replace('\'', "'\\''"))
    } else {
        format!("\"{name}\"")
    }
}
