//! The ways in which the maze's rules are misread.

use crate::base::words::vocabulary;
use crate::maze::Part;

vocabulary! {
    /// A common mistake about the rules. `Model` in `model.rs` can imitate each one.
    pub enum Misreading {
        StopsAtCorner = "stops-at-corner",
        TurnsAtT = "turns-at-t",
        PassesJunction = "passes-junction",
        PassesGoal = "passes-goal",
        OneCell = "one-cell",
        IgnoresPlayers = "ignores-players",
        MovesAfterGoal = "moves-after-goal",
        BlockedKeepsTurn = "blocked-keeps-turn",
        OnlyPlayer1 = "only-player-1",
        TwoPlayersOnly = "two-players-only",
    }
}

impl Misreading {
    /// The misreadings that can change an answer in this part.
    pub fn affecting(part: Part) -> Vec<Self> {
        let can_show = |misreading: &Self| match misreading {
            Self::StopsAtCorner
            | Self::TurnsAtT
            | Self::PassesJunction
            | Self::PassesGoal
            | Self::OneCell => true,
            Self::IgnoresPlayers => part.has_many_players(),
            Self::MovesAfterGoal => part.has_many_moves(),
            Self::BlockedKeepsTurn | Self::OnlyPlayer1 | Self::TwoPlayersOnly => part.has_turns(),
        };
        Self::ALL.iter().copied().filter(can_show).collect()
    }

    /// What the student's program does, and what the rule is.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::StopsAtCorner => {
                "Your player stops at a corner. Where there is only one way on, it takes that way and slides on."
            }
            Self::TurnsAtT => {
                "Your player turns where it meets a T head-on. A T offers two ways on, so it stops there."
            }
            Self::PassesJunction => {
                "Your player goes straight past a side opening. That is a junction, so it stops there."
            }
            Self::PassesGoal => {
                "Your player slides over the goal. It stops there, even in the middle of a corridor."
            }
            Self::OneCell => {
                "Your player moves one cell. It slides on until a junction, a dead end or the goal."
            }
            Self::IgnoresPlayers => {
                "Your player takes other players for floor. They close their cells as walls do."
            }
            Self::MovesAfterGoal => {
                "Your players move on after the goal is reached. The maze is then solved, and the other moves do nothing."
            }
            Self::BlockedKeepsTurn => {
                "Your blocked player keeps the turn. A blocked move uses it up, and the next player has the next move."
            }
            Self::OnlyPlayer1 => {
                "Your player 1 makes every move. The players take the moves in turn."
            }
            Self::TwoPlayersOnly => {
                "Only your players 1 and 2 take turns. All players take turns, in the order of their numbers."
            }
        }
    }
}
