//! What a call has to show.

use crate::base::problem::{Problem, Warning};
use crate::interp::{Answer, Frontend, Stop, Watcher};
use crate::view::text::{self, Audience};
use crate::view::{StyledText, Tone, TranscriptItem, check_output_size, diagnostic, help, json};

/// What a call has to show. A run whose output passes 64 MB fails with the code `limit`.
#[derive(Clone, Debug, Default)]
pub struct Output {
    text: StyledText,
    json: String,
    status: u8,
}

impl Output {
    /// The answers, warnings and errors, as the program prints them.
    pub fn text(&self) -> &str {
        self.text.as_str()
    }

    /// The same text in pieces, each with the tone to colour it by.
    pub fn spans(&self) -> impl Iterator<Item = (Tone, &str)> {
        self.text.spans()
    }

    /// The answers and errors, as `--json` prints them. Of a lesson, only its script's errors.
    pub fn json(&self) -> &str {
        &self.json
    }

    /// The exit status that the program would have: 0, 1 for a failure, or 2 for unusable input.
    pub fn status(&self) -> u8 {
        self.status
    }

    pub(super) fn collector(&mut self) -> impl Frontend {
        Collector(self)
    }

    pub(super) fn say(&mut self, all: Vec<TranscriptItem>) {
        for said in all {
            self.text.append(&said.to_text().wrapped(help::WIDTH));
        }
    }

    pub(super) fn fail(&mut self, problems: impl IntoIterator<Item = Problem>) {
        for problem in problems {
            self.text.append(&diagnostic::problem(&problem));
            self.json += &json::failure(&problem);
            self.status = self.status.max(problem.code().exit_status());
        }
    }
}

struct Collector<'a>(&'a mut Output);

impl Watcher for Collector<'_> {}

impl Frontend for Collector<'_> {
    fn answer(&mut self, answer: &Answer) -> Result<(), Stop> {
        text::answer(&mut self.0.text, answer, Audience::Batch);
        self.0.json += &json::answer(answer);
        check_output_size(self.0.text().len().max(self.0.json.len()))
    }

    fn wants_empty_answers(&self) -> bool {
        true
    }

    fn warning(&mut self, warning: Warning) {
        self.0.text.append(&diagnostic::warning(&warning));
    }
}
