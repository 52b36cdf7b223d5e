//! Sets up and plays one game whose course is known, to learn how a page shows it.

use super::cell;
use super::controls::WRONG_LETTER;
use crate::base::grid::Direction::{self, Down, Left, Right, Up};
use crate::space::{Cell, Game, Glyph, Kind, UserMove, proper_turn_by};
use crate::webpage::operator::{Gesture, Input};
use crate::webpage::profile::Profile;
use crate::webpage::snapshot::Snapshot;
use crate::webpage::{Mishap, Operator, status};

/// The ship's way shows each piece inside and outside a blast zone. The robots begin too far away to get in
/// its way, and the three counters all differ.
const BOARD: [&str; 10] = [
    "mma...m.m.",
    "um.mm....a",
    "..........",
    "..........",
    "..........",
    "..........",
    "..........",
    "..........",
    "..........",
    "...r..r..r",
];
const MOVES: [Direction; 7] = [Right, Right, Right, Right, Up, Left, Down];

pub fn play(operator: &mut Operator, profile: &mut Profile) -> Result<(), Mishap> {
    let first_screen = operator.first_screen()?;
    let game = learn_setup(operator, profile, &first_screen)?;
    let mut played = Vec::new();
    let result = learn_play(operator, profile, game, &mut played);
    profile.status = status::learn(&first_screen, &played);
    result
}

fn pieces() -> impl Iterator<Item = (Kind, Cell)> {
    let of_row = |(row, symbols): (usize, &&'static str)| {
        symbols.char_indices().filter_map(move |(col, symbol)| {
            Some((Kind::from_word(&symbol.to_string())?, cell(row + 1, col + 1)))
        })
    };
    BOARD.iter().enumerate().flat_map(of_row)
}

fn learn_setup(
    operator: &mut Operator,
    profile: &mut Profile,
    first_screen: &Snapshot,
) -> Result<Game, Mishap> {
    let Profile { placing, looks, text, .. } = profile;
    text.add_instructions(first_screen);
    for (_, look) in first_screen.all_looks() {
        looks.add(Glyph::Empty, look, false);
    }
    let spare = cell(5, 5);
    if placing.contains(&Input::Type) {
        let selected = operator.perform(&Gesture::place(WRONG_LETTER, spare, &[]))?;
        text.add_instructions(&selected);
        text.add_commentary(&selected);
        selected.look(spare).into_iter().for_each(|look| looks.add(Glyph::Empty, look, true));
    }
    let mut game = Game::default();
    let mut just_placed = Vec::new();
    let mut last: Option<(Kind, Cell)> = None;
    for (kind, at) in pieces() {
        let snapshot = operator.perform(&Gesture::place(kind.glyph().symbol(), at, placing))?;
        text.add_commentary(&snapshot);
        // The board has no two pieces on one cell.
        let _ = game.place(kind, at);
        just_placed.extend(snapshot.look(at).map(|look| (kind, look.clone())));
        // A piece that still looks like an empty cell once the highlight has moved on was not placed.
        if let Some((kind, at)) = last.replace((kind, at))
            && let Some(look) = snapshot.look(at).filter(|look| !looks.has(Glyph::Empty, look))
        {
            looks.add(kind.glyph(), look, false);
        }
    }
    for (kind, look) in just_placed.iter().filter(|(kind, _)| looks.knows(kind.glyph())).collect::<Vec<_>>() {
        looks.add(kind.glyph(), look, true);
    }
    Ok(game)
}

/// Adds the snapshot of each round to `played`, for as long as the page does what it should.
fn learn_play(
    operator: &mut Operator,
    profile: &mut Profile,
    mut game: Game,
    played: &mut Vec<(Snapshot, Game)>,
) -> Result<(), Mishap> {
    let Profile { playing: Some((start, moving)), looks, text, .. } = profile else { return Ok(()) };
    let mut snapshot = operator.perform(&Gesture::click(start.clone()))?;
    text.add_instructions(&snapshot);
    // The board has a ship, and each of the moves below is legal.
    let _ = game.start();
    for (round, direction) in MOVES.iter().map(Some).chain([None]).enumerate() {
        // The page's robots go their own ways, so only the rows that none can have reached are known.
        let is_known = |cell: Cell| round == 0 || cell.coord().row + round < BOARD.len();
        let mut known: Vec<_> = snapshot
            .all_looks()
            .filter(|&(cell, _)| is_known(cell))
            .map(|(cell, look)| (game.board().glyph(cell), look))
            .collect();
        let ship = known.iter().find(|(glyph, _)| matches!(glyph, Glyph::User | Glyph::UserOnMine));
        if !ship.is_some_and(|(glyph, look)| looks.add_unless_contradicted(*glyph, look)) {
            break;
        }
        // Empty cells come first, so that a tint alone is never taken for a piece.
        known.sort_by_key(|(glyph, _)| *glyph != Glyph::Empty);
        for (glyph, look) in known {
            looks.add_unless_contradicted(glyph, look);
        }
        text.add_commentary(&snapshot);
        played.push((snapshot, game));

        let Some(&direction) = direction else { break };
        snapshot = operator
            .perform(&Gesture::enter(direction.ship_letter().chars().next().unwrap_or_default(), moving))?;
        if text.outcome_in(&snapshot, &operator.hints).is_some() {
            break;
        }
        let faced = game.robots_face(UserMove::Go(direction)).ok().flatten();
        let stay_back = faced.map(|faced| proper_turn_by(&faced, |step| -(step.to.coord().row as i64)));
        let _ = game.play(UserMove::Go(direction), &stay_back.unwrap_or_default());
    }
    Ok(())
}
