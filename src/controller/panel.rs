//! The words beside the board.

use super::{Activity, Controller, Device, InputMode};
use crate::base::code::ErrorCode;
use crate::lesson::{AnswerKind, Course, FIRST_ANSWER_COUNTS};
use crate::session::GameKind;
use crate::view::{StyledText, Tone, TranscriptItem, printable};

pub fn caution(words: &str) -> Vec<TranscriptItem> {
    vec![TranscriptItem::Text(StyledText::of_line(
        Tone::Caution,
        words,
    ))]
}

pub fn plain(words: &str) -> Vec<TranscriptItem> {
    vec![TranscriptItem::line(Tone::Plain, words)]
}

/// What to do about an error that a key, a tap or a button has caused, where the usual advice names
/// a command.
pub fn advice_for(code: ErrorCode, device: Device, is_free_play: bool) -> Option<&'static str> {
    let is_touch = device == Device::TouchScreen;
    Some(match code {
        ErrorCode::NoUser if is_free_play => {
            "Put your ship, u, on a cell first, or press Random board."
        }
        ErrorCode::NoUser => "Put your ship, u, on a cell first.",
        ErrorCode::Occupied | ErrorCode::SecondUser if is_touch => {
            "To empty a cell, choose Clear and tap it."
        }
        ErrorCode::Occupied | ErrorCode::SecondUser => {
            "To empty a cell, click it and press Delete."
        }
        ErrorCode::BoxedIn => "Pass gives up the turn.",
        _ => return None,
    })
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
            TranscriptItem::Boards { .. } | TranscriptItem::ClearScreen => continue,
            TranscriptItem::Problem(problem) => {
                (Tone::Bad, "Error", &problem.message, &problem.help)
            }
            TranscriptItem::Warning(warning) => {
                (Tone::Caution, "Warning", &warning.message, &warning.help)
            }
        };
        text.line(tone, format_args!("{kind}: {}.", printable(message)));
        if let Some(help) = help {
            text.line(Tone::Faint, printable(help));
        }
    }
    text
}

/// A phone has little room beside a task, so it is not told what to type where a tap will do.
fn how_to_answer(course: &Course, is_touch: bool) -> Option<String> {
    let typed = course.how_to_type()?;
    Some(match (course.answer_kind(), is_touch) {
        (Some(AnswerKind::Cell), true) => {
            format!("Tap a cell, and press Answer. {FIRST_ANSWER_COUNTS}")
        }
        (Some(AnswerKind::Cells), true) => {
            format!("Tap the cells and press Answer, or type `answer none`. {FIRST_ANSWER_COUNTS}")
        }
        (Some(AnswerKind::Cell | AnswerKind::Cells), false) => {
            format!("{typed} You can also choose on the board, and press Answer.")
        }
        (Some(_), _) => typed,
        (None, true) => "Make your move, and then tap the robots' steps in order.".into(),
        (None, false) => {
            format!("{typed} Or make your move, and then choose their steps on the board.")
        }
    })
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
        let is_touch = self.device == Device::TouchScreen;
        let advice = match (&self.activity, self.input_mode()) {
            (Activity::Learning(_), _) | (Activity::Free, InputMode::Choosing) => {
                let mut text = without_boards(&self.page.items);
                if let Some(how) = self
                    .course()
                    .and_then(|course| how_to_answer(course, is_touch))
                {
                    text.line(Tone::Faint, how);
                }
                return text;
            }
            (Activity::ChoosingLesson(_), _) => {
                "Choose a lesson, or go on where you left. A ✓ marks one that is done, and a … one that is begun."
            }
            (_, InputMode::Placing) if is_touch => {
                "Choose a piece, and tap a cell to put it there."
            }
            (_, InputMode::Placing) => "Click a cell and type a, m, r or u. Delete clears it.",
            (_, InputMode::Flying) if is_touch => {
                "Swipe, or tap an arrow. Step on a mine while a robot is next to it, and keep off the ! cells."
            }
            (_, InputMode::Flying) => {
                "Move with w a s d or the arrows. Step on a mine while a robot is next to it, and keep off the ! cells."
            }
            (_, InputMode::Sliding) if is_touch => {
                "Tap the arrows to slide to the goal. A slide follows corners, and stops at a junction or a dead end."
            }
            (_, InputMode::Sliding) => {
                "Slide to the goal with the arrow keys. A slide follows corners, and stops at a junction or a dead end."
            }
            (_, InputMode::Idle) if self.device == Device::Terminal => {
                return StyledText::default();
            }
            (_, InputMode::Idle) => {
                "The game is over. You can take moves back, restart it, or begin another."
            }
        };
        let mut text = StyledText::of_line(Tone::Plain, advice);
        text.append(&without_boards(&self.page.items));
        text
    }

    pub fn short_reply(&self) -> StyledText {
        without_boards(&self.reply)
    }
}
