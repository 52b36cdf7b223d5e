//! The ways to a goal other than playing for it. A learner is permitted one only if the task's
//! solution uses it too.

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::interp::{Intent, Interpreter};
use crate::session::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Permission {
    Replacing,
    Editing,
    Restarting,
    Ending,
    Rewinding,
    Seeding,
    ChoosingRobots,
    Dictating,
    /// Leaving the robots' turn to their strategy. Only a task that dictates it forbids that.
    NotDictating,
    MovingOutOfTurn,
    Autoplaying,
}

impl Permission {
    /// The permission that `intent` needs, if any, in a task that began at `first_step`.
    pub fn needed_for(
        intent: Intent,
        interpreter: &Interpreter,
        first_step: usize,
    ) -> Option<Self> {
        let robots_reply = |user_move| {
            matches!(
                interpreter.session().game().robots_face(user_move),
                Ok(Some(_))
            )
        };
        let action = match intent {
            Intent::Act(action) => action,
            Intent::Autoplay => return Some(Self::Autoplaying),
            Intent::Move(user_move) => {
                return robots_reply(user_move).then_some(Self::NotDictating);
            }
            Intent::Write | Intent::Search => return None,
        };
        let has_turns = || {
            interpreter
                .session()
                .maze()
                .is_some_and(|maze| maze.players().count() > 1)
        };
        Some(match action {
            Action::New | Action::Layout(_) | Action::MazeLayout(_) => Self::Replacing,
            Action::Place(..) | Action::Remove(_) => Self::Editing,
            Action::Restart | Action::MazeRestart => Self::Restarting,
            Action::End => Self::Ending,
            Action::Undo(_) | Action::Redo(_)
                if interpreter.journal().rewinds_before(action, first_step) =>
            {
                Self::Rewinding
            }
            Action::Seed(_) => Self::Seeding,
            Action::Strategy(_) => Self::ChoosingRobots,
            // A move that the robots' strategy answers is an `Intent::Move` instead.
            Action::Round(user_move, _) if robots_reply(*user_move) => Self::Dictating,
            Action::MazeMoves(_, Some(_)) if has_turns() => Self::MovingOutOfTurn,
            Action::Start
            | Action::Round(..)
            | Action::MazeMoves(..)
            | Action::Undo(_)
            | Action::Redo(_)
            | Action::Note(_)
            | Action::Invalid(_) => return None,
        })
    }

    pub fn refusal(self) -> Problem {
        let (what, instead) = match self {
            Self::Replacing => (
                "replacing the board",
                "it is to be met on the board that it gives you",
            ),
            Self::Editing => (
                "editing the board",
                "it is to be met on the board that it gives you",
            ),
            Self::Restarting => ("`restart`", "`retry` goes back to where the task began"),
            Self::Ending => ("`end`", "`skip` leaves the task"),
            Self::Rewinding => (
                "undoing or redoing the lesson's own steps",
                "`undo` takes back only your own moves",
            ),
            Self::Seeding => (
                "setting the seed",
                "it is to be met against the lesson's own robots",
            ),
            Self::ChoosingRobots => (
                "setting the strategy",
                "it is to be met against the lesson's own robots",
            ),
            Self::Dictating => ("dictating the robots' turn", "give just your own move"),
            Self::NotDictating => (
                "leaving the robots' turn to them",
                "give their steps in order after your move, as in `move d robots 1,2>1,3 4,4>3,3`",
            ),
            Self::MovingOutOfTurn => ("moving out of turn", "leave out `as`"),
            Self::Autoplaying => ("`autoplay`", "the moves are yours to find; `hint` helps"),
        };
        Problem::new(
            ErrorCode::NotAllowed,
            format!("this task does not allow {what}, since its own solution does without"),
        )
        .with_help(instead)
    }
}
