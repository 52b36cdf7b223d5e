//! Splits a command line into words.

/// Splits a line as a POSIX shell would, except that the backslashes of Windows paths stay. `None`
/// if a quote is not closed.
pub fn split(line: &str) -> Option<Vec<String>> {
    shlex::split(&with_path_separators_escaped(line, cfg!(windows)))
}

/// Doubles each backslash that separates folders, since `shlex` would take it for an escape.
fn with_path_separators_escaped(line: &str, is_windows: bool) -> String {
    let mut escaped = String::new();
    let mut open_quote = None;
    let mut word_start = 0;
    let mut symbols = line.chars().peekable();
    while let Some(symbol) = symbols.next() {
        escaped.push(symbol);
        match (symbol, open_quote) {
            ('\\', None | Some('"')) => {
                let has_drive = starts_with_drive(&escaped[word_start..]);
                let is_escaped = |&next: &char| match (is_windows, has_drive) {
                    (true, _) => next == '"',
                    (false, true) => matches!(next, '"' | '\'' | '\\' | ' '),
                    (false, false) => true,
                };
                escaped.push(symbols.next_if(is_escaped).unwrap_or('\\'));
            }
            ('"' | '\'', None) => open_quote = Some(symbol),
            (_, Some(quote)) if symbol == quote => open_quote = None,
            (_, None) if symbol.is_whitespace() => word_start = escaped.len(),
            _ => {}
        }
    }
    escaped
}

fn starts_with_drive(word: &str) -> bool {
    matches!(word.as_bytes(), [letter, b':', b'\\', ..] if letter.is_ascii_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::with_path_separators_escaped;

    fn words(line: &str, is_windows: bool) -> Vec<String> {
        shlex::split(&with_path_separators_escaped(line, is_windows)).unwrap()
    }

    #[test]
    fn a_path_with_a_drive_keeps_its_backslashes_everywhere() {
        for is_windows in [true, false] {
            assert_eq!(
                words(
                    r#"C:\Python312\python.exe "D:\My Class\a.py" 'E:\b c' "say \"hi\"""#,
                    is_windows
                ),
                [
                    r"C:\Python312\python.exe",
                    r"D:\My Class\a.py",
                    r"E:\b c",
                    r#"say "hi""#
                ]
            );
        }
    }

    #[test]
    fn on_windows_every_path_keeps_its_backslashes() {
        let paths = [
            r".\venv\python",
            r"{dir}\main.py",
            r"\\server\share\",
            r"..\",
        ];
        assert_eq!(words(&paths.join(" "), true), paths);
    }

    #[test]
    fn elsewhere_a_backslash_still_escapes() {
        let line = r#"my\ file it\'s \$x a\\b "a\nb" 'a\' C:\\Python312\\a\ b"#;
        assert_eq!(words(line, false), shlex::split(line).unwrap());
    }
}
