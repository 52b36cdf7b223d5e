//! Completion, highlighting, hints and unfinished blocks, for the line editor.

use std::borrow::Cow;

use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Result};

use super::paths::complete_path;
use crate::base::source::Source;
use crate::lang::{self, Highlight, KnownNames};
use crate::terminal::colour::Palette;
use crate::terminal::signals;
use crate::view::Tone;

pub struct Helper {
    pub palette: Palette,
    pub known: KnownNames,
}

impl rustyline::Helper for Helper {}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(&self, line: &str, pos: usize, _: &Context) -> Result<(usize, Vec<Pair>)> {
        let completion = lang::complete(&line[..pos], &self.known);
        let pair = |word: &&str| Pair {
            display: (*word).into(),
            replacement: format!("{word} "),
        };
        let mut pairs: Vec<Pair> = completion.words.iter().map(pair).collect();
        pairs.extend(completion.names.into_iter().map(|name| Pair {
            display: name.clone(),
            replacement: name,
        }));
        if completion.path {
            pairs.extend(complete_path(
                &line[completion.start..pos],
                &Source::new("", "", 1),
            ));
        }
        Ok((completion.start, pairs))
    }
}

/// The grey text after the cursor: the rest of a word, which the right arrow accepts, or a usage
/// line, which is only shown.
pub struct GreyHint {
    text: String,
    ends_word: bool,
}

impl Hint for GreyHint {
    fn display(&self) -> &str {
        &self.text
    }

    fn completion(&self) -> Option<&str> {
        self.ends_word.then_some(&self.text)
    }
}

impl Hinter for Helper {
    type Hint = GreyHint;

    fn hint(&self, line: &str, pos: usize, _: &Context) -> Option<GreyHint> {
        // rustyline calls this on every redraw, so this also runs when it resumes after Ctrl-Z.
        signals::set_terminal_changed(true);
        // Without grey, a hint would look like typed text.
        if !self.palette.colour || pos != line.len() {
            return None;
        }
        let text = lang::usage_hint(line, self.known.dialect)?;
        Some(GreyHint {
            text,
            ends_word: !line.ends_with(' '),
        })
    }
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        let mut painted = String::new();
        let mut done = 0;
        for (span, highlight) in
            lang::highlights(&Source::new("", line, 1).in_dialect(self.known.dialect))
        {
            painted += &line[done..span.start()];
            painted += &self.palette.paint(tone(highlight), &line[span.range()]);
            done = span.end();
        }
        (painted + &line[done..]).into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        self.palette.paint(Tone::Strong, prompt).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        self.palette.paint(Tone::Faint, hint).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.palette.colour && kind != CmdKind::MoveCursor
    }
}

fn tone(highlight: Highlight) -> Tone {
    match highlight {
        Highlight::Command | Highlight::Procedure => Tone::Accent,
        Highlight::Keyword => Tone::Strong,
        Highlight::Number | Highlight::Variable => Tone::Caution,
        Highlight::Text => Tone::Good,
        Highlight::Comment => Tone::Faint,
    }
}

impl Validator for Helper {
    fn validate(&self, context: &mut ValidationContext) -> Result<ValidationResult> {
        Ok(if lang::open_braces(context.input(), 0) > 0 {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}

#[cfg(test)]
mod tests {
    use rustyline::history::DefaultHistory;

    use super::*;

    #[test]
    fn completion_and_highlighting_work_at_every_cursor_position_of_non_ascii_input() {
        let helper = Helper {
            palette: Palette { colour: true },
            known: KnownNames::default(),
        };
        let history = DefaultHistory::new();
        let context = Context::new(&history);
        for line in [
            "note héllo 🚀; İ",
            "maze load \"größe 迷路/é\" # ünd",
            "let größe\u{a0}= ($ß + 1); stratéİ \u{212a}",
        ] {
            for pos in (0..=line.len()).filter(|&pos| line.is_char_boundary(pos)) {
                let (start, _) = helper.complete(line, pos, &context).unwrap();
                assert!(start <= pos && line.is_char_boundary(start));
                helper.hint(&line[..pos], pos, &context);
                let painted = helper.highlight(&line[..pos], pos);
                assert_eq!(
                    anstream::adapter::strip_str(&painted).to_string(),
                    line[..pos]
                );
            }
        }
    }
}
