//! The few lines of a failed program's standard error that say what went wrong.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use crate::base::words::{brief, joined};

const LINES_TO_KEEP: usize = 4;
const CHARS_PER_LINE: usize = 240;
/// The rest of a longer line is skipped, so that output without line ends cannot fill the memory.
const BYTES_PER_LINE: u64 = 4096;
/// What Node, Python, Java and GHC print around an error, whatever the error is.
const BOILERPLATE: [&str; 7] = [
    "Node.js v",
    "(Use `node --trace-",
    "Traceback (most recent call last):",
    "[Previous line repeated",
    "Picked up ",
    "CallStack (from ",
    "HasCallStack backtrace:",
];

/// Reads the stream to its end, and joins the lines that hold the error into one.
pub fn error_summary(stderr: impl Read) -> String {
    let mut stderr = BufReader::new(stderr);
    let mut summary = Summary::default();
    let mut line = Vec::new();
    while let Ok(1..) = (&mut stderr)
        .take(BYTES_PER_LINE)
        .read_until(b'\n', &mut line)
    {
        summary.add(String::from_utf8_lossy(&line).trim_end());
        if !line.ends_with(b"\n") && stderr.skip_until(b'\n').is_err() {
            break;
        }
        line.clear();
    }
    summary.finish()
}

#[derive(Default)]
struct Summary {
    /// A compiler's first error and the lines after it. Its later errors often only follow from
    /// that one.
    compile_error: Vec<String>,
    /// The last line that names an exception. A long message can push it out of `last_lines`.
    exception: Option<String>,
    last_lines: VecDeque<String>,
    /// Whether the last line that was kept is a stack frame. One frame is enough to find the place.
    has_frame: bool,
    /// Whether the lines are the properties of an error, which Node prints in braces after the
    /// stack.
    is_in_properties: bool,
}

impl Summary {
    fn add(&mut self, line: &str) {
        if self.is_in_properties {
            self.is_in_properties = line.starts_with(' ');
            if self.is_in_properties || line == "}" {
                return;
            }
        }
        if is_stack_frame(line) {
            self.is_in_properties = line.ends_with(" {");
            if self.has_frame || is_library_frame(line) {
                return;
            }
        } else if is_boilerplate(line.trim_start()) {
            return;
        }
        self.has_frame = is_stack_frame(line);
        let kept = brief(line.trim_start(), CHARS_PER_LINE).into_owned();
        if (1..LINES_TO_KEEP).contains(&self.compile_error.len())
            || (self.compile_error.is_empty() && is_compile_error(line))
        {
            self.compile_error.push(kept.clone());
        }
        if names_exception(line) {
            self.exception = Some(kept.clone());
        }
        if self.last_lines.len() == LINES_TO_KEEP {
            self.last_lines.pop_front();
        }
        self.last_lines.push_back(kept);
    }

    fn finish(self) -> String {
        if !self.compile_error.is_empty() {
            return joined(self.compile_error, " | ");
        }
        let exception = self
            .exception
            .filter(|line| !self.last_lines.contains(line));
        joined(exception.into_iter().chain(self.last_lines), " | ")
    }
}

/// Node and Java write `at f (file:1)`, and GHC `f, called at file:1`. Python's frames come before
/// its error, so they push nothing out.
fn is_stack_frame(line: &str) -> bool {
    let text = line.trim_start();
    text.len() < line.len() && (text.starts_with("at ") || text.contains(", called at "))
}

fn is_library_frame(frame: &str) -> bool {
    [
        "(node:",
        "at node:",
        "(<anonymous>)",
        "at java.",
        "at jdk.",
        "called at libraries/",
    ]
    .iter()
    .any(|sign| frame.contains(sign))
}

fn is_boilerplate(text: &str) -> bool {
    let only_points_at_source = text.chars().all(|symbol| "^~| ".contains(symbol));
    let counts_hidden_frames = text.starts_with("... ") && text.ends_with(" more");
    only_points_at_source
        || counts_hidden_frames
        || BOILERPLATE.iter().any(|start| text.starts_with(start))
}

/// Such as `Main.java:3: error: ...` or `Main.hs:(3,1)-(4,9): error:`.
fn is_compile_error(line: &str) -> bool {
    line.split_once(": error:").is_some_and(|(place, _)| {
        place.contains(':') && place.ends_with(|last: char| last.is_ascii_digit() || last == ')')
    })
}

/// Such as `TypeError: ...`, `AssertionError [ERR_ASSERTION]: ...` or `Exception in thread "main"
/// ...`.
fn names_exception(line: &str) -> bool {
    let first_word = line
        .trim_start_matches("Caused by: ")
        .split([' ', ':'])
        .next()
        .unwrap_or_default();
    first_word.ends_with("Error") || first_word.ends_with("Exception")
}

#[cfg(test)]
mod tests {
    fn summary(stderr: &str) -> String {
        super::error_summary(stderr.as_bytes())
    }

    #[test]
    fn node_keeps_its_error_and_the_first_frame_of_the_program() {
        let thrown = "/s/a.js:1\nreturn m[9][0]\n   ^\n\nTypeError: Cannot read properties of undefined\n    \
            at f (/s/a.js:1:26)\n    at Object.<anonymous> (/s/a.js:2:1)\n    \
            at node:internal/main/run_main_module:28:49\n\nNode.js v20.20.2\n";
        assert_eq!(
            summary(thrown),
            "/s/a.js:1 | return m[9][0] | TypeError: Cannot read properties of undefined | at f (/s/a.js:1:26)"
        );
        let missing = "node:internal/modules/cjs/loader:1210\n  throw err;\n  ^\n\n\
            Error: Cannot find module './no'\nRequire stack:\n- /s/b.js\n- /s/a.js\n    \
            at require (node:internal/modules/helpers:182:18)\n    at Object.<anonymous> (/s/b.js:1:1)\n    \
            at Module.load (node:internal/modules/cjs/loader:1266:32) {\n  code: 'MODULE_NOT_FOUND',\n  \
            requireStack: [ '/s/b.js' ]\n}\n\nNode.js v20.20.2\n";
        assert_eq!(
            summary(missing),
            "Error: Cannot find module './no' | Require stack: | - /s/b.js | - /s/a.js | \
            at Object.<anonymous> (/s/b.js:1:1)"
        );
    }

    #[test]
    fn python_keeps_its_error_after_any_amount_of_output() {
        let stderr = format!(
            "{}{}\nTraceback (most recent call last):\r\n  File \"a.py\", line 4, in <module>\r\n    [][2]\r\n    \
            ~~^^^\r\nIndexError: list index out of range\r\n",
            "debug\n".repeat(20_000),
            "x".repeat(100_000)
        );
        assert!(summary(&stderr).ends_with(
            "x… | File \"a.py\", line 4, in <module> | [][2] | IndexError: list index out of range"
        ));
    }

    #[test]
    fn java_keeps_its_exception_and_the_cause() {
        let stderr = format!(
            "Exception in thread \"main\" java.lang.RuntimeException: bad\n\tat A.main(A.java:1)\n\
            Caused by: java.lang.StackOverflowError\n\tat java.base/java.util.ArrayList.get(ArrayList.java:427)\n\
            {}\t... 1 more\n",
            "\tat A.slide(A.java:7)\n".repeat(1024)
        );
        assert_eq!(
            summary(&stderr),
            "Exception in thread \"main\" java.lang.RuntimeException: bad | at A.main(A.java:1) | \
            Caused by: java.lang.StackOverflowError | at A.slide(A.java:7)"
        );
    }

    #[test]
    fn ghc_keeps_its_error_and_a_compiler_its_first() {
        let crash = "Main.hs: Prelude.head: empty list\nCallStack (from HasCallStack):\n  \
            error, called at libraries/base/GHC/List.hs:1644:3 in base:GHC.List\n  \
            badHead, called at libraries/base/GHC/List.hs:81:28 in base:GHC.List\n  \
            head, called at Main.hs:3:8 in main:Main\n";
        assert_eq!(
            summary(crash),
            "Main.hs: Prelude.head: empty list | head, called at Main.hs:3:8 in main:Main"
        );
        let compiled = "\nMain.hs:3:8: error: [GHC-88464]\n    Variable not in scope: slid\n    \
            Suggested fix: use slide\n  |\n3 | main = slid\n  |        ^^^^\n\nMain.hs:9:1: error:\n    other\n";
        assert_eq!(
            summary(compiled),
            "Main.hs:3:8: error: [GHC-88464] | Variable not in scope: slid | Suggested fix: use slide | \
            3 | main = slid"
        );
    }
}
