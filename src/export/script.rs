//! A session as a script that checks itself.

use std::rc::Rc;

use super::AnnotatedSession;
use crate::base::budget::{Interrupted, Watch};
use crate::base::code::ErrorCode;
use crate::base::source::Source;
use crate::base::words::joined;
use crate::files::MemoryFiles;
use crate::interp::{Interpreter, OnFailure, Run, Silent};
use crate::lang::load::Script;
use crate::lang::{Arg, Command, Cond, StmtKind};
use crate::maze::{self, Maze};
use crate::session::{Action, Effect, GameKind, Journal, Picture, Session};
use crate::space::{Game, Solver, Stage};

/// Writes the session as commands and expectations. With `live`, a robots' turn is left out
/// wherever the strategy would choose the same one.
pub fn script(
    annotated: &AnnotatedSession,
    live: bool,
    watch: Watch,
) -> Result<String, Interrupted> {
    let seed = annotated.journal.first_seed;
    let mut script = ScriptWriter {
        text: format!("{}\n", Action::Seed(seed)),
        is_board_checked: true,
    };
    let mut before = Game::default();
    let mut solver = Solver::default();
    let session = annotated.journal.replay(|entry, result, session| {
        let action = &entry.action;
        match result {
            Ok(_)
                if let Some(asked) = &entry.asked
                    && let Some(expectation) = holding_expectation(asked, session) =>
            {
                script.line(expectation)
            }
            Err(refusal) if refusal.code() == ErrorCode::IllegalRobotTurn => {
                script.refused(refusal.code(), action)
            }
            Err(refusal) => script.refused(refusal.code(), action.typed()),
            Ok(effect) => {
                let matches_strategy = match action {
                    Action::Round(user_move, steps) if live => {
                        session.strategy().reply(
                            &before,
                            *user_move,
                            session.seed(),
                            &mut solver,
                            watch,
                        )? == **steps
                    }
                    _ => false,
                };
                if matches!(action, Action::New | Action::Layout(_) | Action::Restart)
                    || action.rewinds()
                {
                    script.expect_board(&before);
                }
                script.line(format_args!(
                    "{:#}",
                    if matches_strategy {
                        action.typed()
                    } else {
                        action
                    }
                ));
                script.expect(action, &effect, session, live);
            }
        }
        before = *session.game();
        Ok(())
    })?;
    script.expect_board(session.game());
    Ok(script.text)
}

/// The command, if it is one `expect` that holds in this session. It comes from a file that anybody
/// may have edited, so nothing else gets into a script.
fn holding_expectation(command: &str, session: &Session) -> Option<String> {
    let script = Script::parse(Source::new("", command, 1)).ok()?;
    let [stmt] = &script.statements[..] else {
        return None;
    };
    if !matches!(&stmt.kind, StmtKind::Command(command) if matches!(**command, Command::Expect(_)))
    {
        return None;
    }
    let files = Rc::new(MemoryFiles::default());
    let mut interpreter = Interpreter::continuing(session.clone(), Journal::default(), None, files);
    Run::new(&mut interpreter, &mut Silent, OnFailure::Stop)
        .script(&script)
        .ok()?;
    Some(format!("{stmt:#}"))
}

struct ScriptWriter {
    text: String,
    /// Whether the script already has an `expect board` for the present board, or has just laid it
    /// out.
    is_board_checked: bool,
}

impl ScriptWriter {
    fn line(&mut self, line: impl std::fmt::Display) {
        self.text += &format!("{line}\n");
    }

    fn refused(&mut self, code: ErrorCode, command: &dyn std::fmt::Display) {
        self.line(format_args!("expect error {code} {{ {command} }}"));
    }

    /// Writes an `expect board`, unless the present board is checked already.
    fn expect_board(&mut self, game: &Game) {
        if !self.is_board_checked {
            self.is_board_checked = true;
            self.line(format_args!(
                "expect {:#}",
                Cond::Board(Picture::whole(game.board().rows()).into())
            ));
        }
    }

    fn expect(&mut self, action: &Action, effect: &Effect, session: &Session, live: bool) {
        if effect.changed(GameKind::Space) {
            self.expect_space(action, session.game(), live);
        }
        if effect.changed(GameKind::Maze)
            && *effect != Effect::MazeSet
            && let Some(maze) = session.maze()
        {
            self.expect_maze(effect, maze);
        }
    }

    fn expect_space(&mut self, action: &Action, game: &Game, live: bool) {
        self.is_board_checked = matches!(action, Action::New | Action::Layout(_));
        match (action, game.board().user(), game.outcome()) {
            (Action::Place(..) | Action::Remove(_) | Action::New | Action::Layout(_), ..) => {}
            // The script dictates the robots' turn, so the ship's position determines the rest of
            // the board.
            (Action::Round(..), Some(user), None) if !live => {
                self.line(format_args!(
                    "expect user {} {}",
                    user.coord().row,
                    user.coord().col
                ));
            }
            (.., outcome) => {
                let stage = if game.stage() == Stage::End {
                    Cond::Outcome(Arg::Written(outcome))
                } else {
                    Cond::Stage(Arg::Written(game.stage()))
                };
                self.line(format_args!(
                    "expect {stage}; expect round {}",
                    game.round()
                ));
                self.expect_board(game);
            }
        }
    }

    fn expect_maze(&mut self, effect: &Effect, maze: &Maze) {
        let mut movers = std::collections::BTreeSet::new();
        for event in effect
            .slides()
            .into_iter()
            .flat_map(|slides| slides.events())
        {
            if let maze::Event::Slid { player, .. } | maze::Event::Blocked { player, .. } = event {
                movers.insert(player);
            }
        }
        let players = maze
            .players()
            .filter(|(player, _)| movers.is_empty() || movers.contains(player));
        let places = players
            .map(|(player, at)| format!("expect maze player {player} {} {}", at.row, at.col));
        let winner_or_turn = match maze.winner() {
            Some(winner) => Some(format!("expect maze winner {winner}")),
            None => {
                (maze.players().count() > 1).then(|| format!("expect maze turn {}", maze.turn()))
            }
        };
        self.line(joined(places.chain(winner_or_turn), "; "));
    }
}
