//! Sets up and plays a few games whose course is known, to learn how a page shows them.

use super::cell;
use super::controls::WRONG_LETTER;
use crate::base::grid::Direction::{self, Down, Left, Right, Up};
use crate::marking::exercises::page::operator::{Gesture, Input};
use crate::marking::exercises::page::profile::Profile;
use crate::marking::exercises::page::snapshot::Snapshot;
use crate::marking::exercises::page::{Operator, TabError, status};
use crate::space::{Cell, Game, Glyph, Kind, UserMove, proper_turn_by};

/// Where the robots begin: too far away to get in the ship's way, and off the edge, where some
/// pages have a fault.
const ROBOTS_ROW: usize = 9;

/// A game whose course is known.
struct SampleGame {
    /// The first rows of the board. They are followed by empty ones, and then by `robots`.
    rows: &'static [&'static str],
    robots: &'static str,
    moves: &'static [Direction],
}

/// The ship's way shows each piece inside and outside a blast zone, and the three counters all
/// differ.
const MINES: SampleGame = SampleGame {
    rows: &["mma...m.m.", "um.mm....a"],
    robots: "..r..r..r",
    moves: &[Right, Right, Right, Right, Up],
};

/// These show a ship that faces its way, and whatever a destroyed robot leaves behind.
const OTHERS: [SampleGame; 2] = [
    SampleGame {
        rows: &[".........m", "..u"],
        robots: "........r",
        moves: &[Left, Up, Right, Down],
    },
    SampleGame {
        rows: &["", ".umr.....m"],
        robots: "........r",
        moves: &[Right, Right],
    },
];

impl SampleGame {
    fn pieces(&self) -> impl Iterator<Item = (Kind, Cell)> {
        let of_row = |(row, symbols): (usize, &'static str)| {
            symbols.char_indices().filter_map(move |(col, symbol)| {
                Some((Kind::from_word(&symbol.to_string())?, cell(row, col + 1)))
            })
        };
        (1..)
            .zip(self.rows.iter().copied())
            .chain([(ROBOTS_ROW, self.robots)])
            .flat_map(of_row)
    }

    /// The game once it has started.
    fn game(&self) -> Game {
        let mut game = Game::default();
        // Each board has a ship, and no two pieces on one cell.
        for (kind, at) in self.pieces() {
            let _ = game.place(kind, at);
        }
        let _ = game.start();
        game
    }
}

pub fn play(operator: &mut Operator, profile: &mut Profile) -> Result<(), TabError> {
    let first_screen = operator.first_screen()?;
    learn_setup(operator, profile, &first_screen)?;
    let mut played = Vec::new();
    let result = learn_play(operator, profile, &MINES, &mut played);
    profile.status = status::learn(&first_screen, &played);
    result?;
    for sample in &OTHERS {
        operator.load()?;
        for (kind, at) in sample.pieces() {
            operator.act(&Gesture::place(kind.glyph().symbol(), at, &profile.placing))?;
        }
        learn_play(operator, profile, sample, &mut Vec::new())?;
    }
    Ok(())
}

fn learn_setup(
    operator: &mut Operator,
    profile: &mut Profile,
    first_screen: &Snapshot,
) -> Result<(), TabError> {
    let Profile {
        placing,
        looks,
        text,
        ..
    } = profile;
    text.add_instructions(first_screen);
    for (_, look) in first_screen.all_looks() {
        looks.add(Glyph::Empty, look, false);
    }
    let spare = cell(5, 5);
    if placing.contains(&Input::Type) {
        let selected = operator.perform(&Gesture::place(WRONG_LETTER, spare, &[]))?;
        text.add_instructions(&selected);
        text.add_commentary(&selected);
        selected
            .look(spare)
            .into_iter()
            .for_each(|look| looks.add(Glyph::Empty, look, true));
    }
    let mut placed = Vec::new();
    for (kind, at) in MINES.pieces() {
        let snapshot = operator.perform(&Gesture::place(kind.glyph().symbol(), at, placing))?;
        // Some pages paint their cells only from the first click on. No piece is in as many cells
        // as that look.
        for look in snapshot.looks_of_more_than(MINES.pieces().count()) {
            looks.add(Glyph::Empty, look, false);
        }
        placed.push((kind.glyph(), at, snapshot));
    }
    for (index, (glyph, at, snapshot)) in placed.iter().enumerate() {
        // A piece that looks like an empty cell once the highlight has moved on was refused, and
        // what the page said then is no usual text. The last piece keeps its highlight, and goes by
        // the others of its kind.
        match placed.get(index + 1).and_then(|(.., next)| next.look(*at)) {
            Some(look) if looks.has(Glyph::Empty, look) => continue,
            Some(look) => looks.add(*glyph, look, false),
            None if !looks.knows(*glyph) => continue,
            None => {}
        }
        snapshot
            .look(*at)
            .into_iter()
            .for_each(|look| looks.add(*glyph, look, true));
        text.add_commentary(snapshot);
    }
    Ok(())
}

/// Adds the snapshot of each round to `played`, for as long as the page does what it should.
fn learn_play(
    operator: &mut Operator,
    profile: &mut Profile,
    sample: &SampleGame,
    played: &mut Vec<(Snapshot, Game)>,
) -> Result<(), TabError> {
    let Profile {
        playing: Some((start, moving)),
        looks,
        text,
        ..
    } = profile
    else {
        return Ok(());
    };
    let mut snapshot = operator.perform(&Gesture::click(start.clone()))?;
    text.add_instructions(&snapshot);
    let mut game = sample.game();
    for (round, direction) in sample.moves.iter().map(Some).chain([None]).enumerate() {
        // The page's robots go their own ways, so only the rows that none can have reached are
        // known.
        let is_known = |cell: Cell| round == 0 || cell.coord().row + round < ROBOTS_ROW;
        let mut known: Vec<_> = snapshot
            .all_looks()
            .filter(|&(cell, _)| is_known(cell))
            .map(|(cell, look)| (game.board().glyph(cell), look))
            .collect();
        let ship = known
            .iter()
            .find(|(glyph, _)| matches!(glyph, Glyph::User | Glyph::UserOnMine));
        if !ship.is_some_and(|(glyph, look)| looks.add_unless_contradicted(*glyph, look)) {
            break;
        }
        // Empty cells come first, so that a tint alone is never taken for a piece.
        known.sort_by_key(|(glyph, _)| *glyph != Glyph::Empty);
        for (glyph, look) in known {
            if looks.add_unless_contradicted(glyph, look) && glyph == Glyph::Mine && round == 0 {
                looks.far_mine.get_or_insert_with(|| look.clone());
            }
        }
        text.add_commentary(&snapshot);
        played.push((snapshot, game));

        let Some(&direction) = direction else { break };
        snapshot = operator.perform(&Gesture::enter(
            direction.ship_letter().chars().next().unwrap_or_default(),
            moving,
        ))?;
        if text.outcome_in(&snapshot, &operator.hints).is_some() {
            break;
        }
        let faced = game.robots_face(UserMove::Go(direction)).ok().flatten();
        let stay_back =
            faced.map(|faced| proper_turn_by(&faced, |step| -(step.to.coord().row as i64)));
        // Each move is legal, and the robots stay out of the way.
        let _ = game.play(UserMove::Go(direction), &stay_back.unwrap_or_default());
    }
    Ok(())
}
