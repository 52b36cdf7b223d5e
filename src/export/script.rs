//! A session as a script that checks itself.

use super::AnnotatedSession;
use crate::base::budget::{Interrupted, Watch};
use crate::base::code::ErrorCode;
use crate::base::words::joined;
use crate::lang::{Arg, Cond};
use crate::maze::{self, Maze};
use crate::session::{Action, Effect, GameKind, Picture, Session};
use crate::space::{Game, Solver, Stage};

/// With `live`, the robots' turns are left to the strategy wherever it plays the same ones.
pub fn script(annotated: &AnnotatedSession, live: bool, watch: Watch) -> Result<String, Interrupted> {
    let seed = annotated.journal.first_seed;
    let mut script = Writer { text: format!("{}\n", Action::Seed(seed)), is_board_checked: true };
    let (mut before, mut solver) = (Game::default(), Solver::default());
    let session = annotated.journal.replay(|entry, result, session| {
        let action = &entry.action;
        match result {
            Err(refusal) if refusal.code() == ErrorCode::IllegalRobotTurn => {
                script.refused(refusal.code(), action)
            }
            Err(refusal) => script.refused(refusal.code(), action.typed()),
            Ok(effect) => {
                let is_strategys = match action {
                    Action::Round(user_move, steps) if live => {
                        session.strategy().reply(&before, *user_move, session.seed(), &mut solver, watch)?
                            == **steps
                    }
                    _ => false,
                };
                if matches!(action, Action::New | Action::Layout(_) | Action::Restart) || action.rewinds() {
                    script.settle(&before);
                }
                script.line(format_args!("{:#}", if is_strategys { action.typed() } else { action }));
                script.expect(action, &effect, session, live);
            }
        }
        before = *session.game();
        Ok(())
    })?;
    script.settle(session.game());
    Ok(script.text)
}

struct Writer {
    text: String,
    /// Whether the board as it is now has been expected in full.
    is_board_checked: bool,
}

impl Writer {
    fn line(&mut self, line: impl std::fmt::Display) {
        self.text += &format!("{line}\n");
    }

    fn refused(&mut self, code: ErrorCode, command: &dyn std::fmt::Display) {
        self.line(format_args!("expect error {code} {{ {command} }}"));
    }

    /// Checks the whole board before it is lost from sight.
    fn settle(&mut self, game: &Game) {
        if !std::mem::replace(&mut self.is_board_checked, true) {
            self.line(format_args!("expect {:#}", Cond::Board(Picture::whole(game.board().rows()).into())));
        }
    }

    fn expect(&mut self, action: &Action, effect: &Effect, session: &Session, live: bool) {
        if effect.changed(GameKind::Space) {
            self.expect_space(action, session.game(), live);
        }
        if let Some(maze) =
            session.maze().filter(|_| effect.changed(GameKind::Maze) && *effect != Effect::MazeSet)
        {
            self.expect_maze(effect, maze);
        }
    }

    fn expect_space(&mut self, action: &Action, game: &Game, live: bool) {
        self.is_board_checked = matches!(action, Action::New | Action::Layout(_));
        match (action, game.board().user(), game.outcome()) {
            (Action::Place(..) | Action::Remove(_) | Action::New | Action::Layout(_), ..) => {}
            // With the robots' turn dictated, where the ship is settles all the rest.
            (Action::Round(..), Some(user), None) if !live => {
                self.line(format_args!("expect user {} {}", user.coord().row, user.coord().col));
            }
            (.., outcome) => {
                let stage = if game.stage() == Stage::End {
                    Cond::Outcome(Arg::Written(outcome))
                } else {
                    Cond::Stage(Arg::Written(game.stage()))
                };
                self.line(format_args!("expect {stage}; expect round {}", game.round()));
                self.settle(game);
            }
        }
    }

    fn expect_maze(&mut self, effect: &Effect, maze: &Maze) {
        let mut movers = std::collections::BTreeSet::new();
        for event in effect.slides().into_iter().flat_map(|slides| slides.events()) {
            if let maze::Event::Slid { player, .. } | maze::Event::Blocked { player, .. } = event {
                movers.insert(player);
            }
        }
        let players = maze.players().filter(|(player, _)| movers.is_empty() || movers.contains(player));
        let places = players.map(|(player, at)| format!("expect maze player {player} {} {}", at.row, at.col));
        let standing = match maze.winner() {
            Some(winner) => Some(format!("expect maze winner {winner}")),
            None => (maze.players().count() > 1).then(|| format!("expect maze turn {}", maze.turn())),
        };
        self.line(joined(places.chain(standing), "; "));
    }
}
