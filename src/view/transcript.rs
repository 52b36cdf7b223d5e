//! Output that is kept, for a front end to show later.

use std::collections::VecDeque;

use super::text::{self, Audience};
use super::{Scene, StyledText, Tone, diagnostic, help, narrate, printable};
use crate::base::budget::Solution;
use crate::base::limits::{INPUT_BYTES, too_large};
use crate::base::problem::{Problem, Warning};
use crate::base::words::counted;
use crate::interp::{Answer, Body, Stop};
use crate::session::{Action, Effect, GameKind, Games};

/// Only this many sentences at the end of a run of commands are kept.
const MAX_SENTENCES: usize = 7;
/// Only this many boards at the end of a run of commands are kept.
const MAX_SNAPSHOTS: usize = 64;

/// One piece of output in a [`Transcript`].
#[derive(Clone, Debug)]
pub enum TranscriptItem {
    Text(StyledText),
    /// The board after each of a run of commands. As text, only the last board is shown, and none
    /// if `is_repeat` says that the same position was just shown.
    Boards {
        snapshots: Vec<BoardSnapshot>,
        is_repeat: bool,
    },
    Problem(Problem),
    Warning(Warning),
    /// `clear` asks that all earlier output be taken out of view.
    ClearScreen,
}

/// One of the games at one moment, and the effect that led to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardSnapshot {
    pub games: Games,
    pub game_kind: GameKind,
    pub effect: Option<Effect>,
    /// Whether to draw all of a large maze, as `maze show` does, and not just the part around the
    /// player.
    pub is_whole: bool,
}

impl BoardSnapshot {
    pub fn scene(&self) -> Scene {
        Scene::new(&self.games, self.game_kind, self.effect.as_ref())
    }

    /// A snapshot of the game that was used last.
    pub fn of(games: &Games) -> Self {
        Self {
            games: games.clone(),
            game_kind: games.last_used,
            effect: None,
            is_whole: false,
        }
    }
}

impl TranscriptItem {
    pub fn line(tone: Tone, words: &str) -> Self {
        Self::Text(StyledText::of_line(tone, printable(words)))
    }

    /// An empty line, and then a lesson's own text.
    pub fn paragraph(tone: Tone, words: &str) -> Self {
        let mut text = StyledText::of_line(Tone::Plain, "");
        text.line(tone, printable(words));
        Self::Text(text)
    }

    pub fn to_text(&self) -> StyledText {
        match self {
            Self::Text(text) => text.clone(),
            Self::Boards {
                snapshots,
                is_repeat: false,
            } => snapshots.last().map(text::snapshot).unwrap_or_default(),
            Self::Boards { .. } | Self::ClearScreen => StyledText::default(),
            Self::Problem(problem) => diagnostic::problem(problem),
            Self::Warning(warning) => diagnostic::warning(warning),
        }
    }
}

/// Collects output for a front end to show later. Consecutive commands are merged into one text and
/// one item of boards, and the same board is not drawn twice in a row.
#[derive(Default)]
pub struct Transcript {
    /// The pages that have ended. Only a lesson has more than one page.
    pages: Vec<Vec<TranscriptItem>>,
    /// The items of the last page.
    items: Vec<TranscriptItem>,
    /// The sentences of the latest commands, which are not yet in `items`.
    sentences: VecDeque<String>,
    /// How many sentences were dropped from the front of `sentences`.
    omitted: usize,
    /// The boards of the latest commands, which are not yet in `items`.
    snapshots: VecDeque<BoardSnapshot>,
    bytes: usize,
    /// Whether `help` leaves out `quit`, as it does in a browser.
    pub cannot_quit: bool,
}

impl Transcript {
    pub fn answer(&mut self, answer: &Answer) -> Result<(), Stop> {
        let games = answer.session.games();
        match &answer.body {
            Body::Done => {}
            Body::ClearScreen => self.say(TranscriptItem::ClearScreen),
            Body::Show(game_kind) => self.snapshots.push_back(BoardSnapshot {
                game_kind: *game_kind,
                is_whole: true,
                ..BoardSnapshot::of(games)
            }),
            Body::Applied(Action::Note(_), _) => {
                self.text(text::answer_text(answer, Audience::Interactive))
            }
            Body::Applied(..) | Body::Autoplayed(_) => {
                let effect = if let Body::Applied(_, effect) = &answer.body {
                    Some(effect.clone())
                } else {
                    None
                };
                self.sentences.extend(text::sentences(answer));
                if effect != Some(Effect::Nothing) {
                    self.snapshots.push_back(BoardSnapshot {
                        effect,
                        ..BoardSnapshot::of(games)
                    });
                }
            }
            // With a board in view the maze is played with the arrows, so its hint names no letter.
            Body::MazeHint(Solution {
                moves: Some(moves),
                exact,
            }) if !moves.is_empty() => {
                self.say(TranscriptItem::line(
                    Tone::Plain,
                    &format!(
                        "Go {}: {}.",
                        moves[0].word(),
                        narrate::maze_hint_reason(moves.len(), *exact)
                    ),
                ));
            }
            Body::Help(topic) => {
                // `play` works only at the prompt, whose output is not kept in a transcript.
                let hidden: &[&str] = if self.cannot_quit {
                    &["play", "quit"]
                } else {
                    &["play"]
                };
                self.text(help::page_without(topic.as_deref(), hidden));
            }
            Body::Saved(..)
            | Body::Hint(_)
            | Body::Analysis(_)
            | Body::Solution(_)
            | Body::Review(_)
            | Body::MazeHint(_)
            | Body::MazeSolution(_)
            | Body::Print(_)
            | Body::Listing(_)
            | Body::Exported(_)
            | Body::Recording(_)
            | Body::Refused(_)
            | Body::RefusedAsRecorded(..)
            | Body::MazeAnalysis(_)
            | Body::MazeReview(_)
            | Body::Supposed
            | Body::Status(_) => self.text(text::answer_text(answer, Audience::Interactive)),
        }
        let excess = self.sentences.len().saturating_sub(MAX_SENTENCES);
        self.sentences.drain(..excess);
        self.omitted += excess;
        self.snapshots
            .drain(..self.snapshots.len().saturating_sub(MAX_SNAPSHOTS));
        self.check_size()
    }

    pub fn check_size(&self) -> Result<(), Stop> {
        check_output_size(self.bytes)
    }

    /// Ends the page after its last board, if it has one. Any text since that board goes to the
    /// next page, because it is about the next board.
    pub fn end_page_after_board(&mut self) {
        self.flush();
        if let Some(last) = self
            .items
            .iter()
            .rposition(|item| matches!(item, TranscriptItem::Boards { .. }))
        {
            let next_page = self.items.split_off(last + 1);
            self.pages
                .push(std::mem::replace(&mut self.items, next_page));
        }
    }

    pub fn text(&mut self, text: StyledText) {
        self.say(TranscriptItem::Text(text));
    }

    pub fn paragraph(&mut self, tone: Tone, words: &str) {
        self.say(TranscriptItem::paragraph(tone, words));
    }

    pub fn board(&mut self, games: &Games) {
        self.say(TranscriptItem::Boards {
            snapshots: vec![BoardSnapshot::of(games)],
            is_repeat: false,
        });
    }

    /// Adds a board that is drawn only if no command adds a newer one before the next item.
    pub fn show_unless_followed(&mut self, games: &Games) {
        self.snapshots.push_back(BoardSnapshot::of(games));
    }

    pub fn say(&mut self, mut item: TranscriptItem) {
        self.flush();
        if let TranscriptItem::Boards {
            snapshots,
            is_repeat,
        } = &mut item
        {
            let last = self.items.iter().rev().take(8).find_map(|earlier| {
                if let TranscriptItem::Boards { snapshots, .. } = earlier {
                    snapshots.last()
                } else {
                    None
                }
            });
            *is_repeat = last.zip(snapshots.last()).is_some_and(|(last, next)| {
                (&last.games, last.game_kind) == (&next.games, next.game_kind)
            });
        }
        self.bytes += match &item {
            TranscriptItem::Text(text) => text.as_str().len(),
            TranscriptItem::Boards { snapshots, .. } => size_of_val(snapshots.as_slice()),
            TranscriptItem::Problem(_)
            | TranscriptItem::Warning(_)
            | TranscriptItem::ClearScreen => 0,
        } + size_of::<TranscriptItem>();
        self.items.push(item);
    }

    /// Moves the pending sentences and boards into `items`.
    fn flush(&mut self) {
        let mut text = StyledText::default();
        let snapshots = Vec::from(std::mem::take(&mut self.snapshots));
        if self.omitted > 0 {
            text.line(
                Tone::Faint,
                format_args!(
                    "({} left out)",
                    counted(std::mem::take(&mut self.omitted), "line")
                ),
            );
        }
        for sentence in std::mem::take(&mut self.sentences) {
            text.line(Tone::Plain, printable(&sentence));
        }
        if !text.as_str().is_empty() {
            self.text(text);
        }
        if !snapshots.is_empty() {
            self.say(TranscriptItem::Boards {
                snapshots,
                is_repeat: false,
            });
        }
    }

    /// Takes all the items that were added since the last call.
    pub fn take(&mut self) -> Vec<TranscriptItem> {
        self.take_pages().into_iter().flatten().collect()
    }

    /// Takes the same items page by page. There is always a last page, even if it is empty.
    pub fn take_pages(&mut self) -> Vec<Vec<TranscriptItem>> {
        self.flush();
        self.pages.push(std::mem::take(&mut self.items));
        std::mem::take(&mut self.pages)
    }
}

/// Ends a run that would fill the memory with the output that is kept of it.
pub fn check_output_size(bytes: usize) -> Result<(), Stop> {
    if bytes > INPUT_BYTES {
        Err(Stop::Fatal(too_large("the output")))
    } else {
        Ok(())
    }
}
