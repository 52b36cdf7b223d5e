//! The events of both games as JSON.

use serde::{Serialize, Serializer};

use super::RowCol;
use crate::interp::Body;
use crate::maze;
use crate::space::{self, RobotStep};

/// The events of an answer. They are written one by one, so that a million of them need no list.
pub struct Events<'a>(pub &'a Body<'a>);

impl Serialize for Events<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Body::Applied(_, effect) => match effect.slides() {
                Some(slides) => serializer.collect_seq(slides.replay().map(EventObject::from)),
                None => serializer.collect_seq(effect.space_events().iter().map(EventObject::from)),
            },
            Body::Autoplayed(rounds) => serializer.collect_seq(
                rounds
                    .iter()
                    .flat_map(|(_, events)| events)
                    .map(EventObject::from),
            ),
            Body::Saved(..)
            | Body::Hint(_)
            | Body::Analysis(_)
            | Body::Solution(_)
            | Body::Review(_)
            | Body::MazeHint(_)
            | Body::MazeSolution(_)
            | Body::Print(_)
            | Body::Recording(_)
            | Body::Refused(_)
            | Body::RefusedAsRecorded(..)
            | Body::Show(_)
            | Body::Status(_)
            | Body::Supposed
            | Body::MazeAnalysis(_)
            | Body::MazeReview(_)
            | Body::Help(_)
            | Body::Listing(_)
            | Body::Exported(_)
            | Body::ClearScreen
            | Body::Done => serializer.collect_seq(None::<EventObject>),
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum EventObject {
    Placed {
        glyph: &'static str,
        at: RowCol,
    },
    Removed {
        glyph: &'static str,
        at: RowCol,
    },
    Started,
    Passed,
    Move {
        ship: &'static str,
        from: RowCol,
        to: RowCol,
    },
    MineActivated {
        at: RowCol,
    },
    MineTaken {
        at: RowCol,
    },
    Destroyed {
        ship: &'static str,
        at: RowCol,
    },
    End {
        outcome: &'static str,
        cause: &'static str,
    },
    Slide {
        player: u8,
        r#move: &'static str,
        from: RowCol,
        to: RowCol,
        reason: &'static str,
    },
    Blocked {
        player: u8,
        r#move: &'static str,
        at: RowCol,
    },
    Solved {
        player: u8,
    },
}

impl From<&space::Event> for EventObject {
    fn from(event: &space::Event) -> Self {
        use space::Event::*;
        match *event {
            Placed(glyph, at) => Self::Placed {
                glyph: glyph.name(),
                at: at.into(),
            },
            Removed(glyph, at) => Self::Removed {
                glyph: glyph.name(),
                at: at.into(),
            },
            Started => Self::Started,
            Passed => Self::Passed,
            Moved { from, to } => Self::Move {
                ship: "user",
                from: from.into(),
                to: to.into(),
            },
            RobotMoved(RobotStep { from, to }) => Self::Move {
                ship: "robot",
                from: from.into(),
                to: to.into(),
            },
            MineActivated(at) => Self::MineActivated { at: at.into() },
            MineTaken(at) => Self::MineTaken { at: at.into() },
            RobotDestroyed(at) => Self::Destroyed {
                ship: "robot",
                at: at.into(),
            },
            UserDestroyed(at) => Self::Destroyed {
                ship: "user",
                at: at.into(),
            },
            Ended(outcome, cause) => Self::End {
                outcome: outcome.name(),
                cause: cause.name(),
            },
        }
    }
}

impl From<(maze::Maze, maze::Event)> for EventObject {
    fn from((before, event): (maze::Maze, maze::Event)) -> Self {
        match event {
            maze::Event::Slid {
                player,
                direction,
                from,
                to,
            } => Self::Slide {
                player: player.number(),
                r#move: direction.maze_letter(),
                from: from.into(),
                to: to.into(),
                reason: before.stop_reason(from, to),
            },
            maze::Event::Blocked {
                player,
                direction,
                at,
            } => Self::Blocked {
                player: player.number(),
                r#move: direction.maze_letter(),
                at: at.into(),
            },
            maze::Event::Solved(player) => Self::Solved {
                player: player.number(),
            },
        }
    }
}
