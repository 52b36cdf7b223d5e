//! What an accepted action did.

use super::{Action, GameKind, Moves};
use crate::base::grid::Coord;
use crate::maze::{self, Maze, Player};
use crate::space;

/// What an accepted action did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// The spaceship game changed, and this happened in it.
    Space(Vec<space::Event>),
    /// A maze was loaded or restarted.
    MazeSet,
    /// Maze players moved.
    MazeMoved(Slides),
    /// `undo` or `redo` changed these games.
    Rewound {
        /// The spaceship game changed.
        space: bool,
        /// The maze changed.
        maze: bool,
    },
    /// Neither game changed.
    Nothing,
}

impl Effect {
    pub(crate) fn changed(&self, kind: GameKind) -> bool {
        match (self, kind) {
            (Self::Space(_), GameKind::Space)
            | (Self::MazeSet | Self::MazeMoved(_), GameKind::Maze) => true,
            (Self::Rewound { space: changed, .. }, GameKind::Space)
            | (Self::Rewound { maze: changed, .. }, GameKind::Maze) => *changed,
            _ => false,
        }
    }

    pub(crate) fn space_events(&self) -> &[space::Event] {
        if let Self::Space(events) = self {
            events
        } else {
            &[]
        }
    }

    pub(crate) fn slides(&self) -> Option<&Slides> {
        if let Self::MazeMoved(slides) = self {
            Some(slides)
        } else {
            None
        }
    }
}

/// Maze moves that were made. What happened is worked out again on request, so that a long list
/// costs nothing when nobody looks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slides {
    pub(super) before: Maze,
    pub(super) moves: Moves,
    pub(super) player: Option<Player>,
}

impl Slides {
    /// What happened, in order.
    pub fn events(&self) -> impl Iterator<Item = maze::Event> {
        self.replay().map(|(_, event)| event)
    }

    /// Splits the list into single moves, up to the one that solves the maze. Each comes with its
    /// effect and the maze after it.
    pub(crate) fn single_moves(&self) -> impl Iterator<Item = (Action, Effect, Maze)> {
        let mut maze = self.before.clone();
        self.moves.as_slice().iter().map_while(move |&direction| {
            if maze.is_solved() {
                return None;
            }
            let before = maze.clone();
            let moves = Moves::One(direction);
            maze.play(&[direction], self.player).ok()?;
            let action = Action::MazeMoves(moves.clone(), self.player);
            Some((
                action,
                Effect::MazeMoved(Self {
                    before,
                    moves,
                    player: self.player,
                }),
                maze.clone(),
            ))
        })
    }

    /// The player and the cells of each slide among the last `most` events, both ends included.
    pub(crate) fn paths(&self, max_events: usize) -> impl Iterator<Item = (Player, Vec<Coord>)> {
        let skipped = self.events().count().saturating_sub(max_events);
        self.replay()
            .skip(skipped)
            .filter_map(|(before, event)| match event {
                maze::Event::Slid {
                    player,
                    direction,
                    from,
                    ..
                } => Some((
                    player,
                    std::iter::once(from)
                        .chain(before.path(player, direction).ok()?)
                        .collect(),
                )),
                _ => None,
            })
    }

    /// Each event, with the maze before the move that caused it.
    pub(crate) fn replay(&self) -> impl Iterator<Item = (Maze, maze::Event)> {
        let mut maze = self.before.clone();
        self.moves.as_slice().iter().flat_map(move |&direction| {
            let before = maze.clone();
            let mut events = arrayvec::ArrayVec::<_, 2>::new();
            // The moves were accepted once, so the player exists.
            let _ = maze.play_observed(&[direction], self.player, |event| {
                events.push((before.clone(), event))
            });
            events
        })
    }
}
