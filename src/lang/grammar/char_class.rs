//! Character classes as lookup tables, for scanning a run of characters quickly.

use nom::Input;

use crate::base::words::plain_sign;
use crate::lang::syntax::{is_blank, is_name_char, is_word_char};

/// A set of characters. Scripts are nearly all ASCII, for which a table is quicker than decoding.
pub struct CharClass {
    ascii: [bool; 256],
    fits: fn(char) -> bool,
}

/// Declares the class of the characters that fit. The pattern names the ASCII ones among them.
macro_rules! class {
    ($name:ident, $ascii:pat, $fits:expr) => {
        pub static $name: CharClass = {
            let (mut ascii, mut byte) = ([false; 256], 0_u8);
            while byte < 128 {
                ascii[byte as usize] = matches!(byte, $ascii);
                byte += 1;
            }
            CharClass { ascii, fits: $fits }
        };
    };
}

class!(BLANK, b' ' | b'\t' | 0x0b | 0x0c, is_blank);
class!(NAME, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_', is_name_char);
class!(KEYWORD, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'-', |symbol| is_name_char(symbol) || symbol == '-');
class!(HYPHENATED, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'-', |symbol| is_name_char(symbol) || plain_sign(symbol) == '-');
class!(WORD, 0..=8 | 14..=31 | b'!' | b'$'..=b':' | b'<'..=b'z' | b'|' | b'~' | 127, is_word_char);
class!(ITEM, 0..=8 | 14..=31 | b'!' | b'$'..=b'+' | b'-'..=b':' | b'<'..=b'z' | b'|' | b'~' | 127, |symbol| symbol != ',' && is_word_char(symbol));

/// Splits off the leading characters of a class. Like nom's `take_while`, it returns the remainder
/// first.
#[inline(always)]
pub fn split_while<'a>(input: &'a str, class: &CharClass) -> (&'a str, &'a str) {
    let ascii = input
        .bytes()
        .position(|byte| !class.ascii[usize::from(byte)])
        .unwrap_or(input.len());
    match input.as_bytes().get(ascii) {
        Some(byte) if !byte.is_ascii() => split_beyond_ascii(input, class),
        _ => input.take_split(ascii),
    }
}

#[cold]
fn split_beyond_ascii<'a>(input: &'a str, class: &CharClass) -> (&'a str, &'a str) {
    input.take_split(input.len() - input.trim_start_matches(class.fits).len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_table_agrees_with_its_rule() {
        for class in [&BLANK, &NAME, &KEYWORD, &HYPHENATED, &WORD, &ITEM] {
            assert!(
                (0..128_u8).all(|byte| class.ascii[usize::from(byte)] == (class.fits)(byte.into()))
            );
        }
    }
}
