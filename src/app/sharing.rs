//! Links, and copies of the app that open on a lesson.

use std::rc::Rc;

use super::protocol::{Response, ScriptFile, Shared};
use super::{Answered, App, as_list};
use crate::base::words::joined;
use crate::export::pack::{Pack, Packed};
use crate::recording;
use crate::session::{Action, Entry, GameKind, Journal, Session};
use crate::view::{StyledText, Tone, printable};

/// The name of the script in a link to a position. The app runs it without showing it.
pub const POSITION_NAME: &str = "position.grid";

impl App {
    pub(super) fn share(&mut self, shared: Shared, response: &mut Response) -> Answered {
        let pack = match shared {
            Shared::Position => {
                let lines = self
                    .game_in_view()
                    .into_iter()
                    .map(|action| format!("{action:#}\n"));
                Pack::of_one(POSITION_NAME, joined(lines, ""))
            }
            Shared::Game => {
                let mut journal = Journal::default();
                for action in self.game_in_view() {
                    journal.push(Entry::of(action));
                }
                Pack::of_one(
                    "game.replay.yaml",
                    recording::to_text(&journal, None).map_err(as_list)?,
                )
            }
            Shared::Script(document) => self.pack(&document, response)?.pack,
        };
        response.text = serde_json::to_string(&pack).ok();
        Ok(())
    }

    pub(super) fn hand_out(
        &mut self,
        document: &ScriptFile,
        app: &str,
        response: &mut Response,
    ) -> Answered {
        let packed = self.pack(document, response)?;
        response.text = Some(
            packed
                .passing()
                .and_then(|pack| pack.in_app(app))
                .map_err(as_list)?,
        );
        Ok(())
    }

    fn pack(&self, document: &ScriptFile, response: &mut Response) -> Answered<Packed> {
        let packed =
            Packed::new(document.source()?, Rc::new(self.files_with(document))).map_err(as_list)?;
        let mut text = StyledText::default();
        for name in packed.pack.files.keys() {
            text.line(Tone::Plain, format_args!("Packed {}.", printable(name)));
        }
        for path in &packed.left_out {
            text.line(
                Tone::Caution,
                format_args!(
                    "{} is left out, since it is not in the script's folder.",
                    printable(&path.to_string_lossy())
                ),
            );
        }
        for path in &packed.missing {
            text.line(
                Tone::Caution,
                printable(&format!("{} is not among your files.", path.display())),
            );
        }
        response.log.extend(text.lines());
        Ok(packed)
    }

    /// The actions that lead an empty session to the board in view: that game alone, with its seed
    /// and its robots.
    fn game_in_view(&self) -> Vec<Action> {
        let (kind, journal) = (self.controller.game_in_view(), self.journal_in_view());
        let Ok(session) = journal.replay(|_, _, _| Ok::<(), std::convert::Infallible>(()));
        let mut actions = Vec::new();
        if session.seed() != Session::default().seed() {
            actions.push(Action::Seed(session.seed()));
        }
        if kind == GameKind::Space && session.strategy() != Session::default().strategy() {
            actions.push(Action::Strategy(session.strategy()));
        }
        actions.extend(journal.actions_of(kind));
        actions
    }

    /// The steps that have led to the board in view. It has none after it, which would give a
    /// task's solution away.
    pub(super) fn journal_in_view(&self) -> Journal {
        match self.controller.course() {
            // A lesson shows boards of the learner's tries and of its own script, at any step of
            // either.
            Some(course) => course
                .journals()
                .find_map(|journal| self.up_to_board_in_view(journal))
                .unwrap_or_default(),
            None => self.controller.free_play.journal().clone(),
        }
    }

    /// The journal as far as the last step after which it had the board in view, if it ever had.
    fn up_to_board_in_view(&self, journal: &Journal) -> Option<Journal> {
        let shown = &self.controller.snapshot.games;
        let (mut steps, mut matching) = (0, None);
        let Ok(_) = journal.replay(|_, _, session| {
            steps += 1;
            let is_shown = match self.controller.game_in_view() {
                GameKind::Space => *session.game() == shown.space.game,
                GameKind::Maze => session.maze() == shown.maze.as_ref(),
            };
            if is_shown {
                matching = Some(steps);
            }
            Ok::<(), std::convert::Infallible>(())
        });
        let steps = matching?;
        Some(journal.filtered(|index| index < steps))
    }
}
