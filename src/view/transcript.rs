//! Output that is kept, for a front end to show later.

use std::collections::VecDeque;

use super::text::{self, Audience};
use super::{StyledText, Tone, diagnostic, printable};
use crate::base::limits::{INPUT_BYTES, too_large};
use crate::base::problem::{Problem, Warning};
use crate::base::words::counted;
use crate::interp::{Answer, Body, Stop};
use crate::session::{Action, Effect, GameKind, Games};

/// Of many commands in a row, only the last so many sentences are told, and so many boards kept.
const TOLD_SENTENCES: usize = 7;
const KEPT_SNAPSHOTS: usize = 64;

#[derive(Clone, Debug)]
pub enum TranscriptItem {
    Text(StyledText),
    /// The board after each of some commands. As text only the last is shown, unless it was the last time too.
    Boards {
        snapshots: Vec<BoardSnapshot>,
        is_repeat: bool,
    },
    /// What came before is to be read before the rest takes its place.
    Break,
    Problem(Problem),
    Warning(Warning),
}

/// One of the games, and what led to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardSnapshot {
    pub games: Games,
    pub which: GameKind,
    pub effect: Option<Effect>,
    /// It was asked for, so all of a large maze is shown.
    pub is_whole: bool,
}

impl BoardSnapshot {
    /// The game that was used last.
    pub fn of(games: &Games) -> Self {
        Self { games: games.clone(), which: games.last_used, effect: None, is_whole: false }
    }
}

impl TranscriptItem {
    pub fn to_text(&self) -> StyledText {
        match self {
            Self::Text(text) => text.clone(),
            Self::Boards { snapshots, is_repeat: false } => {
                snapshots.last().map(text::snapshot).unwrap_or_default()
            }
            Self::Boards { .. } | Self::Break => StyledText::default(),
            Self::Problem(problem) => diagnostic::problem(problem),
            Self::Warning(warning) => diagnostic::warning(warning),
        }
    }
}

/// It draws one board for a run of commands, and no board twice in a row.
#[derive(Default)]
pub struct Transcript {
    said: Vec<TranscriptItem>,
    sentences: VecDeque<String>,
    untold: usize,
    snapshots: VecDeque<BoardSnapshot>,
    bytes: usize,
}

impl Transcript {
    pub fn answer(&mut self, answer: &Answer) -> Result<(), Stop> {
        let games = answer.session.games();
        match &answer.body {
            Body::Done => {}
            Body::Show(which) => self.snapshots.push_back(BoardSnapshot {
                which: *which,
                is_whole: true,
                ..BoardSnapshot::of(games)
            }),
            Body::Applied(Action::Note(_), _) => self.text(text::answer_alone(answer, Audience::Interactive)),
            Body::Applied(..) | Body::Autoplayed(_) => {
                let effect =
                    if let Body::Applied(_, effect) = &answer.body { Some(effect.clone()) } else { None };
                self.sentences.extend(text::sentences(answer));
                if effect != Some(Effect::Nothing) {
                    self.snapshots.push_back(BoardSnapshot { effect, ..BoardSnapshot::of(games) });
                }
            }
            _ => self.text(text::answer_alone(answer, Audience::Interactive)),
        }
        self.untold += self.sentences.drain(..self.sentences.len().saturating_sub(TOLD_SENTENCES)).count();
        self.snapshots.drain(..self.snapshots.len().saturating_sub(KEPT_SNAPSHOTS));
        self.check_size()
    }

    pub fn check_size(&self) -> Result<(), Stop> {
        check_output_size(self.bytes)
    }

    /// Puts a break after the last board, unless there is one. What was said since is about the next.
    pub fn break_after_board(&mut self) {
        self.settle();
        let last = self
            .said
            .iter()
            .rposition(|said| matches!(said, TranscriptItem::Boards { .. } | TranscriptItem::Break));
        if let Some(last) = last.filter(|&last| !matches!(self.said[last], TranscriptItem::Break)) {
            self.said.insert(last + 1, TranscriptItem::Break);
        }
    }

    pub fn text(&mut self, text: StyledText) {
        self.say(TranscriptItem::Text(text));
    }

    /// An empty line, and the tutor's own words.
    pub fn paragraph(&mut self, tone: Tone, words: &str) {
        let mut text = StyledText::of_line(Tone::Plain, "");
        text.line(tone, printable(words));
        self.text(text);
    }

    pub fn board(&mut self, games: &Games) {
        self.say(TranscriptItem::Boards { snapshots: vec![BoardSnapshot::of(games)], is_repeat: false });
    }

    /// A board that the next command's board takes the place of, if it has one.
    pub fn show_unless_followed(&mut self, games: &Games) {
        self.snapshots.push_back(BoardSnapshot::of(games));
    }

    pub fn say(&mut self, mut said: TranscriptItem) {
        self.settle();
        if let TranscriptItem::Boards { snapshots, is_repeat } = &mut said {
            let since_break =
                self.said.iter().rev().take_while(|earlier| !matches!(earlier, TranscriptItem::Break));
            let last = since_break.take(8).find_map(|earlier| {
                if let TranscriptItem::Boards { snapshots, .. } = earlier { snapshots.last() } else { None }
            });
            *is_repeat = last
                .zip(snapshots.last())
                .is_some_and(|(last, next)| (&last.games, last.which) == (&next.games, next.which));
        }
        self.bytes += match &said {
            TranscriptItem::Text(text) => text.as_str().len(),
            TranscriptItem::Boards { snapshots, .. } => size_of_val(snapshots.as_slice()),
            TranscriptItem::Break | TranscriptItem::Problem(_) | TranscriptItem::Warning(_) => 0,
        } + size_of::<TranscriptItem>();
        self.said.push(said);
    }

    /// Tells the commands so far, and draws their board.
    fn settle(&mut self) {
        let (mut text, snapshots) = (StyledText::default(), Vec::from(std::mem::take(&mut self.snapshots)));
        if self.untold > 0 {
            text.line(
                Tone::Faint,
                format_args!("({} left out)", counted(std::mem::take(&mut self.untold), "line")),
            );
        }
        for sentence in std::mem::take(&mut self.sentences) {
            text.line(Tone::Plain, printable(&sentence));
        }
        if !text.as_str().is_empty() {
            self.text(text);
        }
        if !snapshots.is_empty() {
            self.say(TranscriptItem::Boards { snapshots, is_repeat: false });
        }
    }

    /// All that was said since it was last taken.
    pub fn take(&mut self) -> Vec<TranscriptItem> {
        self.settle();
        std::mem::take(&mut self.said)
    }
}

/// Ends a run that would fill the memory with the output that is kept of it.
pub fn check_output_size(bytes: usize) -> Result<(), Stop> {
    if bytes > INPUT_BYTES { Err(Stop::Fatal(too_large("the output"))) } else { Ok(()) }
}
