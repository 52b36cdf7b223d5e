//! A simple second implementation of the maze's rules, which can imitate each misreading. It
//! predicts what a faulty program answers, and shares no code with the engine in `crate::maze`.

use arrayvec::ArrayVec;

use super::case::{Case, Pieces};
use super::misreading::Misreading::{self, *};
use crate::base::grid::{Coord, Direction};

/// The order in which the exercise lists the directions, and so the order in which programs try
/// them.
const EXERCISE_ORDER: [Direction; 4] = [
    Direction::Up,
    Direction::Down,
    Direction::Left,
    Direction::Right,
];
/// The position, off the maze, of a player whose digit another player has overwritten.
const OVERWRITTEN: Coord = Coord::new(0, 0);

/// Details of how a program is written that make no difference while it follows the rules, but do
/// once it has a misreading. A diagnosis tries every combination of them.
#[derive(Clone, Copy)]
pub struct Quirks {
    /// A slide stops when it comes back to the cell where it began.
    stops_at_start: bool,
    /// The program writes floor on every cell of a slide, which erases any goal or player there.
    wipes_trail: bool,
    /// The goal is there again when a player leaves it.
    restores_goal: bool,
    /// A player is there again when another player leaves its cell.
    restores_players: bool,
}

impl Quirks {
    /// Every combination of the four quirks.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).map(|bits| Self {
            stops_at_start: bits & 1 == 0,
            wipes_trail: bits & 2 != 0,
            restores_goal: bits & 4 != 0,
            restores_players: bits & 8 != 0,
        })
    }
}

/// The rules as one student's program may implement them.
#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub misreadings: &'a [Misreading],
    pub quirks: Quirks,
}

/// What happened when a [`Model`] played a case.
pub struct Simulation {
    /// The pieces after the last move, or `None` if a slide circles for ever.
    pub end: Option<Pieces>,
    /// Every cell that a player entered, in order.
    pub trail: Vec<Coord>,
    /// A slide came back to its start or ended on another player, so programs may differ in the
    /// answer.
    pub is_ambiguous: bool,
}

impl<'a> Model<'a> {
    pub const CORRECT: Self = Self {
        misreadings: &[],
        quirks: Quirks {
            stops_at_start: true,
            wipes_trail: false,
            restores_goal: false,
            restores_players: false,
        },
    };

    /// A model with these misreadings for each combination of quirks.
    pub fn with_any_quirks(misreadings: &'a [Misreading]) -> impl Iterator<Item = Self> {
        Quirks::all().map(move |quirks| Self {
            misreadings,
            quirks,
        })
    }

    fn has(self, misreading: Misreading) -> bool {
        self.misreadings.contains(&misreading)
    }

    pub fn play(self, case: &Case) -> Simulation {
        let mut pieces = case.pieces.clone();
        let mut turn = 0;
        let mut simulation = Simulation {
            end: None,
            trail: Vec::new(),
            is_ambiguous: false,
        };
        let is_goal_visible =
            |pieces: &Pieces| pieces.goal.is_some_and(|goal| !pieces.has_player_at(goal));
        let turn_takers = if !case.part.has_turns() || self.has(OnlyPlayer1) {
            1
        } else if self.has(TwoPlayersOnly) {
            pieces.players.len().min(2)
        } else {
            pieces.players.len()
        };
        for &way in case.played_moves() {
            if !is_goal_visible(&pieces) && !self.has(MovesAfterGoal) {
                break;
            }
            let start = pieces.players[turn].1;
            let Some(path) = self.slide(case, &pieces, start, way) else {
                return simulation;
            };
            simulation.is_ambiguous |=
                path.contains(&start) || path.last().is_some_and(|&end| pieces.has_player_at(end));
            self.apply_slide(&path, turn, &mut pieces);
            if !path.is_empty() || !self.has(BlockedKeepsTurn) {
                turn = (turn + 1) % turn_takers;
            }
            simulation.trail.extend(path);
        }
        if !is_goal_visible(&pieces) {
            pieces.goal = None;
        }
        Simulation {
            end: Some(pieces),
            ..simulation
        }
    }

    /// The cells that a slide enters. None if it never ends.
    fn slide(
        self,
        case: &Case,
        pieces: &Pieces,
        start: Coord,
        mut heading: Direction,
    ) -> Option<Vec<Coord>> {
        let is_open = |cell| {
            case.is_floor(cell)
                && (cell == start || self.has(IgnoresPlayers) || !pieces.has_player_at(cell))
        };
        let (rows, cols) = case.size();
        let mut at = start;
        let mut path = Vec::new();
        if !is_open(start.step(heading)) {
            return Some(path);
        }
        // A longer slide has entered some cell twice in the same direction, and so circles for
        // ever.
        while path.len() <= 4 * rows * cols {
            at = at.step(heading);
            path.push(at);
            let is_at_goal = Some(at) == pieces.goal && !self.has(PassesGoal);
            if is_at_goal || self.has(OneCell) || (at == start && self.quirks.stops_at_start) {
                return Some(path);
            }
            let ways_on: ArrayVec<_, 4> = EXERCISE_ORDER
                .into_iter()
                .filter(|&way| way != heading.opposite() && is_open(at.step(way)))
                .collect();
            let can_go_straight = ways_on.contains(&heading);
            heading = match (&ways_on[..], can_go_straight) {
                ([_], true) => heading,
                (&[corner], false) if !self.has(StopsAtCorner) => corner,
                ([_, _, ..], true) if self.has(PassesJunction) => heading,
                (&[first, _], false) if self.has(TurnsAtT) => first,
                _ => return Some(path),
            };
        }
        None
    }

    /// Moves player `mover` to the end of `path`, and erases the pieces that the program would
    /// overwrite.
    fn apply_slide(self, path: &[Coord], mover: usize, pieces: &mut Pieces) {
        let Some(&end) = path.last() else { return };
        let is_overwritten =
            |cell: &Coord| *cell == end || (self.quirks.wipes_trail && path.contains(cell));
        if !self.quirks.restores_goal {
            pieces.goal.take_if(|goal| is_overwritten(goal));
        }
        if !self.quirks.restores_players {
            for (_, at) in &mut pieces.players {
                if is_overwritten(at) {
                    *at = OVERWRITTEN;
                }
            }
        }
        pieces.players[mover].1 = end;
    }
}

/// Whether a program with this misreading fails the case, whatever its quirks.
pub fn catches(case: &Case, misreading: Misreading) -> bool {
    let correct_end = Model::CORRECT.play(case).end;
    Model::with_any_quirks(&[misreading]).all(|model| model.play(case).end != correct_end)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::{Rng, Seed};
    use crate::maze::Part;

    #[test]
    fn without_a_misreading_it_is_the_engine() {
        let mut rng = Rng::for_generator(Seed(0), 0);
        for part in Part::ALL.repeat(500) {
            let maze = crate::maze::random_maze(
                2 + rng.below(7),
                3 + rng.below(7),
                1 + rng.below(4),
                &mut rng,
            )
            .unwrap();
            let case = Case::new(
                String::new(),
                part,
                &maze,
                (0..20).filter_map(|_| rng.pick(&Direction::ALL)).collect(),
            );
            assert_eq!(
                case.rows_with(&Model::CORRECT.play(&case).end.unwrap()),
                case.expected(),
                "{case:?}"
            );
        }
    }
}
