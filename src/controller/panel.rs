//! The words beside the board.

use super::{Activity, Controller, InputMode};
use crate::session::GameKind;
use crate::view::{StyledText, Tone, TranscriptItem, printable};

pub fn caution(words: &str) -> Vec<TranscriptItem> {
    vec![TranscriptItem::Text(StyledText::of_line(Tone::Caution, words))]
}

/// The text of the items without their boards, and with each problem in a line or two.
fn without_boards(items: &[TranscriptItem]) -> StyledText {
    let mut text = StyledText::default();
    for item in items {
        let (tone, kind, message, help) = match item {
            TranscriptItem::Text(words) => {
                text.append(words);
                continue;
            }
            TranscriptItem::Boards { .. } => continue,
            TranscriptItem::Problem(problem) => (Tone::Bad, "Error", &problem.message, &problem.help),
            TranscriptItem::Warning(warning) => (Tone::Caution, "Warning", &warning.message, &warning.help),
        };
        text.line(tone, format_args!("{kind}: {}.", printable(message)));
        if let Some(help) = help {
            text.line(Tone::Faint, printable(help));
        }
    }
    text
}

impl Controller {
    pub fn title(&self) -> String {
        match (&self.activity, self.game_in_view()) {
            (Activity::Learning(course), _) => course.heading().unwrap_or_default(),
            (Activity::ChoosingLesson(_), _) => "Lessons".into(),
            (Activity::Free, GameKind::Space) => "Spaceship".into(),
            (Activity::Free, GameKind::Maze) => "Maze".into(),
        }
    }

    /// How many moves a task has left.
    pub fn banner(&self) -> Option<String> {
        self.course().filter(|_| self.is_trying())?.banner()
    }

    /// A lesson's notes and its task; or else what to do now.
    pub fn instructions(&self) -> StyledText {
        let advice = match (&self.activity, self.input_mode()) {
            (Activity::Learning(_), _) => return without_boards(&self.page.items),
            (Activity::ChoosingLesson(_), _) => {
                "Choose a lesson, or go on where you left. A ✓ marks one that is done, and a … one that is begun."
            }
            (_, InputMode::Placing) => "Click a cell and type a, m, r or u. Delete clears it.",
            (_, InputMode::Flying) => {
                "Move with w a s d or the arrows. Step on a mine while a robot is next to it, and keep off the ! cells."
            }
            (_, InputMode::Sliding) => {
                "Slide to the goal with the arrow keys. A slide follows corners, and stops at a junction or a dead end."
            }
            (_, InputMode::Idle) => return StyledText::default(),
        };
        let mut text = StyledText::of_line(Tone::Plain, advice);
        text.append(&without_boards(&self.page.items));
        text
    }

    pub fn short_reply(&self) -> StyledText {
        without_boards(&self.reply)
    }
}
