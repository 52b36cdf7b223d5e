//! The front end of the commands that are given in free play.

use super::Device;
use crate::base::budget::Interrupted;
use crate::base::problem::Warning;
use crate::export;
use crate::files::tree::has_ending;
use crate::interp::{Answer, Body, Exporter, Frontend, Interpreter, Stop, TerminalMode, Watcher};
use crate::lang::load::FileKind;
use crate::space::{Hint, UserMove};
use crate::view::{Tone, Transcript, TranscriptItem, narrate, text};

pub struct FreePlayFrontend<'a> {
    pub out: Transcript,
    watcher: &'a dyn Watcher,
    device: Device,
    /// The mode that a command has asked for. It is entered when the commands have run.
    pub wanted_mode: Option<TerminalMode>,
}

impl<'a> FreePlayFrontend<'a> {
    pub fn new(device: Device, watcher: &'a dyn Watcher) -> Self {
        let mut out = Transcript::default();
        out.cannot_quit = device != Device::Terminal;
        Self {
            out,
            watcher,
            device,
            wanted_mode: None,
        }
    }
}

impl Watcher for FreePlayFrontend<'_> {
    fn is_interrupted(&self) -> bool {
        self.watcher.is_interrupted()
    }

    fn watch(&self) -> Result<(), Interrupted> {
        self.watcher.watch()
    }
}

impl Frontend for FreePlayFrontend<'_> {
    fn answer(&mut self, answer: &Answer) -> Result<(), Stop> {
        let words = match (&answer.body, self.device) {
            // A touch screen has arrows and no letters to press.
            (
                Body::Hint(Some(Hint {
                    user_move: UserMove::Go(direction),
                    reason,
                    ..
                })),
                Device::TouchScreen,
            ) => {
                format!("Go {}: {}.", direction.word(), narrate::reason(*reason))
            }
            // A browser has no shell to run the file in.
            (Body::Exported(path), Device::Browser | Device::TouchScreen) => {
                let advice = match FileKind::by_name(path) {
                    Some(FileKind::Script) => "Open it under Files, and press Test to run it",
                    Some(_) => "Open it under Files to step through it",
                    None if has_ending(&path.to_string_lossy(), &[".png", ".gif"]) => {
                        "It is among your downloads"
                    }
                    None => "Download it under Files, and open it in a browser",
                };
                format!("Wrote {}. {advice}.", path.display())
            }
            _ => return self.out.answer(answer),
        };
        self.out.say(TranscriptItem::line(Tone::Plain, &words));
        self.out.check_size()
    }

    fn warning(&mut self, warning: Warning) {
        self.out.say(TranscriptItem::Warning(warning));
    }

    fn enter_mode(&mut self, mode: TerminalMode, _: &mut Interpreter) -> Result<(), Stop> {
        match mode {
            TerminalMode::Replay(_) if self.device == Device::Terminal => {
                self.out.say(TranscriptItem::line(
                    Tone::Plain,
                    "`replay` works at the prompt, and as `gridplay replay --step`.",
                ))
            }
            TerminalMode::Tutorial | TerminalMode::Puzzles(_) | TerminalMode::Replay(_) => {
                self.wanted_mode = Some(mode)
            }
            TerminalMode::Play => self.out.say(TranscriptItem::line(
                Tone::Plain,
                "The board is in view already.",
            )),
        }
        Ok(())
    }

    fn wording(&self) -> Option<fn(&Answer) -> Vec<String>> {
        Some(text::sentences)
    }

    fn exporter(&self) -> Option<Exporter> {
        Some(export::of_session)
    }
}
