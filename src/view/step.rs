//! A recorded step as the viewers and the pictures show it.

use super::{Scene, narrate};
use crate::base::code::ErrorCode;
use crate::maze::Event;
use crate::recording::TimelineStep;
use crate::session::{Action, Effect, Moves};

impl TimelineStep {
    /// The command, with the robots' steps, or with who moved if there are several players.
    pub fn label(&self) -> String {
        let action = &self.step.action;
        match (action, &self.result) {
            (Action::Round(_, steps), _) if !steps.is_empty() || self.is_illegal_turn() => {
                action.to_string()
            }
            (Action::MazeMoves(Moves::One(_), None), Ok(Effect::MazeMoved(slides)))
                if let Some((
                    before,
                    Event::Slid { player, .. } | Event::Blocked { player, .. },
                )) = slides.replay().next()
                    && before.players().count() > 1 =>
            {
                format!("{action} (player {player})")
            }
            _ => action.label(),
        }
    }

    pub fn sentences(&self) -> Vec<String> {
        match &self.result {
            Ok(effect) => narrate::action(
                &self.step.action,
                effect,
                &self.games,
                self.rewound.as_ref(),
            ),
            Err(refusal) => vec![format!("Refused: {refusal}.")],
        }
    }

    /// The board after the step. For a refused robots' turn it has arrows for what was tried.
    pub fn scene(&self) -> Scene {
        match &self.step.action {
            Action::Round(user_move, steps) if self.is_illegal_turn() => {
                Scene::of_tried(&self.games.space.game, *user_move, steps)
            }
            _ => Scene::new(&self.games, self.games.last_used, self.result.as_ref().ok()),
        }
    }

    /// Each move of a list in the maze, as a step of its own.
    pub fn single_moves(&self) -> impl Iterator<Item = Self> {
        let slides = self.result.iter().filter_map(Effect::slides);
        slides
            .flat_map(|slides| slides.single_moves())
            .map(|(action, effect, maze)| {
                let mut single = Self {
                    step: self.step.clone(),
                    result: Ok(effect),
                    games: self.games.clone(),
                    rewound: None,
                };
                (single.step.action, single.games.maze) = (action, Some(maze));
                single
            })
    }

    fn is_illegal_turn(&self) -> bool {
        self.result
            .as_ref()
            .is_err_and(|refusal| refusal.code() == ErrorCode::IllegalRobotTurn)
    }
}
