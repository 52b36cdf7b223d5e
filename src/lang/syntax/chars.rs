//! Which characters are blanks, and which make a name, a word or a path.

pub fn is_line_end(symbol: char) -> bool {
    symbol == '\n' || symbol == '\r'
}

/// White space within a line. A BOM counts, because joining two files leaves one in the middle.
#[inline(always)]
pub fn is_blank(symbol: char) -> bool {
    match symbol {
        ' ' | '\t' | '\x0b' | '\x0c' | '\u{feff}' | '\u{200b}' => true,
        _ => !symbol.is_ascii() && symbol.is_whitespace(),
    }
}

pub fn is_word_char(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric()
        || !(is_blank(symbol)
            || is_line_end(symbol)
            || matches!(symbol, ';' | '#' | '{' | '}' | '"'))
}

pub fn is_name_char(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

/// Whether a path can be written without quotes.
pub fn is_plain_path(path: &str) -> bool {
    !path.is_empty()
        && !path.starts_with(['“', '$'])
        && !path.ends_with([')', ']'])
        && path.chars().all(is_word_char)
        && !path.eq_ignore_ascii_case("stop")
}
