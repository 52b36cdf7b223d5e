//! The maze's rules a second time, plainly and with switches. It shares no code with the engine.

use super::case::{Case, Pieces};
use super::misreading::Misreading::{self, *};
use crate::base::grid::{Coord, Direction};

const HANDOUT_ORDER: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
/// Where a player is once another has been drawn over it.
const GONE: Coord = Coord::new(0, 0);

/// Choices that a right program never shows, and in which two with the same misreading differ.
#[derive(Clone, Copy)]
pub struct Manner {
    stops_at_start: bool,
    /// It writes floor behind the player on every cell of a slide.
    wipes_trail: bool,
    /// The goal is there again when a player leaves it.
    restores_goal: bool,
    /// So is a player on whose cell another has stood.
    restores_players: bool,
}

impl Manner {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).map(|bits| Self {
            stops_at_start: bits & 1 == 0,
            wipes_trail: bits & 2 != 0,
            restores_goal: bits & 4 != 0,
            restores_players: bits & 8 != 0,
        })
    }
}

#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub misreadings: &'a [Misreading],
    pub manner: Manner,
}

pub struct Playing {
    /// None if a slide circles for ever.
    pub end: Option<Pieces>,
    pub trail: Vec<Coord>,
    /// A slide came back to its start, or ended on another player.
    pub is_unsettled: bool,
}

impl<'a> Reading<'a> {
    pub const RIGHT: Self = Self {
        misreadings: &[],
        manner: Manner {
            stops_at_start: true,
            wipes_trail: false,
            restores_goal: false,
            restores_players: false,
        },
    };

    pub fn in_every_manner(misreadings: &'a [Misreading]) -> impl Iterator<Item = Self> {
        Manner::all().map(move |manner| Self { misreadings, manner })
    }

    fn has(self, misreading: Misreading) -> bool {
        self.misreadings.contains(&misreading)
    }

    pub fn play(self, case: &Case) -> Playing {
        let (mut pieces, mut turn) = (case.pieces.clone(), 0);
        let mut playing = Playing { end: None, trail: Vec::new(), is_unsettled: false };
        let is_in_view = |pieces: &Pieces| pieces.goal.is_some_and(|goal| !pieces.has_player_at(goal));
        let movers = match pieces.players.len() {
            _ if !case.part.has_turns() || self.has(OnlyPlayer1) => 1,
            all if self.has(TwoPlayersOnly) => all.min(2),
            all => all,
        };
        for &way in case.played() {
            if !is_in_view(&pieces) && !self.has(MovesAfterGoal) {
                break;
            }
            let start = pieces.players[turn].1;
            let Some(path) = self.slide(case, &pieces, start, way) else { return playing };
            playing.is_unsettled |=
                path.contains(&start) || path.last().is_some_and(|&end| pieces.has_player_at(end));
            self.follow(&path, turn, &mut pieces);
            if !path.is_empty() || !self.has(BlockedKeepsTurn) {
                turn = (turn + 1) % movers;
            }
            playing.trail.extend(path);
        }
        pieces.goal = pieces.goal.filter(|_| is_in_view(&pieces));
        Playing { end: Some(pieces), ..playing }
    }

    /// The cells that a slide enters. None if it never ends.
    fn slide(self, case: &Case, pieces: &Pieces, start: Coord, mut heading: Direction) -> Option<Vec<Coord>> {
        let is_open = |cell| {
            case.is_floor(cell) && (cell == start || self.has(IgnoresPlayers) || !pieces.has_player_at(cell))
        };
        let ((rows, cols), mut at, mut path) = (case.size(), start, Vec::new());
        if !is_open(start.step(heading)) {
            return Some(path);
        }
        // After so many steps it has entered some cell twice in the same direction.
        while path.len() <= 4 * rows * cols {
            at = at.step(heading);
            path.push(at);
            let is_at_goal = Some(at) == pieces.goal && !self.has(PassesGoal);
            if is_at_goal || self.has(OneCell) || (at == start && self.manner.stops_at_start) {
                return Some(path);
            }
            let ways_on: Vec<_> = HANDOUT_ORDER
                .into_iter()
                .filter(|&way| way != heading.opposite() && is_open(at.step(way)))
                .collect();
            heading = match (&ways_on[..], ways_on.contains(&heading)) {
                ([_], true) => heading,
                (&[corner], false) if !self.has(StopsAtCorner) => corner,
                ([_, _, ..], true) if self.has(PassesJunction) => heading,
                (&[first, _], false) if self.has(TurnsAtT) => first,
                _ => return Some(path),
            };
        }
        None
    }

    fn follow(self, path: &[Coord], mover: usize, pieces: &mut Pieces) {
        let Some(&end) = path.last() else { return };
        let is_drawn_over = |cell: &Coord| *cell == end || (self.manner.wipes_trail && path.contains(cell));
        pieces.goal.take_if(|goal| is_drawn_over(goal) && !self.manner.restores_goal);
        for (_, at) in
            pieces.players.iter_mut().filter(|(_, at)| is_drawn_over(at) && !self.manner.restores_players)
        {
            *at = GONE;
        }
        pieces.players[mover].1 = end;
    }
}

/// Whether a program with this misreading fails the case, whatever its manner.
pub fn catches(case: &Case, misreading: Misreading) -> bool {
    let right = Reading::RIGHT.play(case).end;
    Reading::in_every_manner(&[misreading]).all(|reading| reading.play(case).end != right)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::{Rng, Seed};
    use crate::marking::Part;

    #[test]
    fn without_a_misreading_it_is_the_engine() {
        let mut rng = Rng::for_generator(Seed(0), 0);
        for part in Part::ALL.repeat(500) {
            let maze =
                crate::maze::random_maze(2 + rng.below(7), 3 + rng.below(7), 1 + rng.below(4), &mut rng)
                    .unwrap();
            let case = Case::new(
                String::new(),
                part,
                &maze,
                (0..20).filter_map(|_| rng.pick(&Direction::ALL)).collect(),
            );
            assert_eq!(
                case.drawn_with(&Reading::RIGHT.play(&case).end.unwrap()),
                case.expected(),
                "{case:?}"
            );
        }
    }
}
