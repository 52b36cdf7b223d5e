//! The boards of the prompt: each once for an input, as that leaves it, and the first with a legend.

use super::console::Console;
use crate::interp::{Answer, Body, Frontend, Stop};
use crate::session::GameKind;
use crate::view::{BoardSnapshot, help, printable, text};

#[derive(Default)]
pub struct Boards {
    /// The games that have changed since they were drawn, the latest last.
    waiting: Vec<BoardSnapshot>,
    explained: Vec<GameKind>,
}

impl Boards {
    /// Prints an answer, but keeps back the board of a command that plays.
    pub fn answer(&mut self, answer: &Answer, console: &mut Console) -> Result<(), Stop> {
        let effect = match &answer.body {
            Body::Applied(_, effect) => Some(effect),
            Body::Autoplayed(_) => None,
            Body::Show(game) => {
                self.waiting.retain(|board| board.game_kind != *game);
                return console
                    .answer(answer)
                    .and_then(|()| self.explain(*game, console));
            }
            _ => return console.answer(answer),
        };
        let games = answer.session.games();
        for game_kind in [GameKind::Space, GameKind::Maze] {
            if effect.map_or(game_kind == GameKind::Space, |effect| {
                effect.changed(game_kind)
            }) {
                self.waiting.retain(|board| board.game_kind != game_kind);
                if game_kind == GameKind::Space || games.maze.is_some() {
                    let effect = effect.cloned();
                    self.waiting.push(BoardSnapshot {
                        game_kind,
                        effect,
                        ..BoardSnapshot::of(games)
                    });
                }
            }
        }
        let sentences = text::sentences(answer);
        sentences
            .iter()
            .try_for_each(|sentence| console.remark(&printable(sentence)))
    }

    pub fn draw(&mut self, console: &mut Console) -> Result<(), Stop> {
        for board in std::mem::take(&mut self.waiting) {
            console.styled_remark(&text::snapshot(&board))?;
            self.explain(board.game_kind, console)?;
        }
        Ok(())
    }

    fn explain(&mut self, game: GameKind, console: &mut Console) -> Result<(), Stop> {
        if self.explained.contains(&game) {
            return Ok(());
        }
        self.explained.push(game);
        console.styled_remark(&help::legend(game))
    }
}
