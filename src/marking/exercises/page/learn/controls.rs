//! Finds how a page takes a letter, and which buttons start and end play.

use super::{MAX_BUTTONS, cell, unless_page_fails};
use crate::marking::exercises::page::operator::{Gesture, Input, Target};
use crate::marking::exercises::page::profile::{EndButton, Profile, UsualText};
use crate::marking::exercises::page::snapshot::Snapshot;
use crate::marking::exercises::page::{Key, Operator, TabError, words};
use crate::space::Cell;

/// No game takes this letter.
pub const WRONG_LETTER: char = 'x';

/// What has to follow the click on a cell, to place a piece there.
pub fn placing(operator: &mut Operator) -> Result<Option<Vec<Input>>, TabError> {
    let clicked = operator.perform(&Gesture::place('a', cell(5, 5), &[]))?;
    let ways = if clicked.was_asked {
        vec![Vec::new()]
    } else {
        ways_to_type(&clicked, None)
    };
    let mut best: Option<(Placing, Vec<Input>)> = None;
    for way in ways {
        let result = try_placing(operator, &way)?;
        if result.kinds_placed >= 2 && best.as_ref().is_none_or(|(best, _)| result > *best) {
            best = Some((result, way));
        }
        if result.kinds_placed == 4 && result.refuses_wrong_letter {
            break;
        }
    }
    Ok(best.map(|(_, way)| way))
}

/// How well one way of placing works. A box in a cell shows a letter before the page has taken it,
/// so only the error for a wrong letter proves that it has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Placing {
    kinds_placed: usize,
    refuses_wrong_letter: bool,
}

fn try_placing(operator: &mut Operator, way: &[Input]) -> Result<Placing, TabError> {
    let empty = operator.first_screen()?;
    let mut text = UsualText::default();
    let pieces = [
        ('a', cell(2, 2)),
        ('m', cell(2, 4)),
        ('r', cell(8, 8)),
        ('u', cell(4, 2)),
    ];
    let mut last = empty.clone();
    for (letter, at) in pieces {
        last = operator.perform(&Gesture::place(letter, at, way))?;
        text.add_commentary(&last);
    }
    // A page that hangs on the letter has taken it too.
    let refused =
        unless_page_fails(operator.perform(&Gesture::place(WRONG_LETTER, cell(6, 6), way)))?;
    let refuses_wrong_letter = refused
        .as_ref()
        .is_none_or(|snapshot| !text.messages_in(snapshot).is_empty());
    let last = refused.unwrap_or(last);
    let mut looks = Vec::new();
    for look in pieces.iter().filter_map(|&(_, at)| {
        last.look(at)
            .filter(|&look| Some(look) != empty.look(at) && Some(look) != last.look(cell(4, 8)))
    }) {
        if !looks.contains(&look) {
            looks.push(look);
        }
    }
    Ok(Placing {
        kinds_placed: looks.len(),
        refuses_wrong_letter,
    })
}

/// The ways in which a page that looks like this might take a letter, the commonest first.
fn ways_to_type(snapshot: &Snapshot, start: Option<&Target>) -> Vec<Vec<Input>> {
    let (text_box, enter) = (Input::Click(Target::TextBox), Input::Press(Key::Enter));
    let mut ways = vec![
        vec![Input::Type],
        vec![Input::Type, enter.clone()],
        vec![Input::Type, Input::Press(Key::Tab)],
    ];
    ways.extend([
        vec![Input::Pause, Input::Type],
        vec![Input::Pause, Input::Type, enter.clone()],
    ]);
    if snapshot.has_box {
        ways.extend([
            vec![text_box.clone(), Input::Type],
            vec![text_box.clone(), Input::Type, enter],
        ]);
        ways.extend(
            other_buttons(snapshot, start)
                .map(|button| vec![text_box.clone(), Input::Type, Input::Click(button)]),
        );
    }
    ways
}

/// The buttons that might take a letter, since they neither start nor end nor throw away the game.
fn other_buttons(snapshot: &Snapshot, start: Option<&Target>) -> impl Iterator<Item = Target> {
    let labels = snapshot
        .buttons
        .iter()
        .filter(|label| !words::is_distraction(label) && !words::ends_play(label));
    labels
        .map(|label| Target::Button(label.clone()))
        .filter(move |button| Some(button) != start)
        .take(MAX_BUTTONS)
}

fn ship_cell() -> Cell {
    cell(3, 3)
}

/// Loads the page, and sets up a game in which nothing happens for several rounds.
fn set_up(operator: &mut Operator, placing: &[Input]) -> Result<Snapshot, TabError> {
    operator.load()?;
    for (letter, at) in [('u', ship_cell()), ('r', cell(9, 9)), ('m', cell(9, 3))] {
        operator.act(&Gesture::place(letter, at, placing))?;
    }
    operator.observe()
}

/// The hinted button first, then those with fitting words, and last those with any others.
fn candidates(snapshot: &Snapshot, hinted: &Option<String>, fits: fn(&str) -> bool) -> Vec<Target> {
    let mut labels: Vec<&String> = snapshot
        .buttons
        .iter()
        .filter(|label| fits(label) || !words::is_distraction(label))
        .collect();
    labels.sort_by_key(|label| (!fits(label), words::is_distraction(label)));
    let buttons = labels
        .into_iter()
        .take(MAX_BUTTONS)
        .map(|label| Target::Button(label.clone()));
    hinted
        .iter()
        .cloned()
        .map(Target::Selector)
        .chain(buttons)
        .collect()
}

/// The button after which the ship can be moved, and the inputs that move it.
pub fn playing(
    operator: &mut Operator,
    placing: &[Input],
) -> Result<Option<(Target, Vec<Input>)>, TabError> {
    let Some(ready) = unless_page_fails(set_up(operator, placing))? else {
        return Ok(None);
    };
    for start in candidates(&ready, &operator.hints.start, words::starts_play) {
        match moving_after(operator, placing, &start) {
            Ok(Some(moving)) => return Ok(Some((start, moving))),
            // The tests will fail on the same hang, which is the page's fault and not a gap in the
            // reading.
            Err(TabError::Hang | TabError::Crash) => return Ok(Some((start, vec![Input::Type]))),
            Ok(None) | Err(TabError::Unreadable(_)) => {}
            Err(fatal @ TabError::Fatal(_)) => return Err(fatal),
        }
    }
    Ok(None)
}

fn moving_after(
    operator: &mut Operator,
    placing: &[Input],
    start: &Target,
) -> Result<Option<Vec<Input>>, TabError> {
    let begin = |operator: &mut Operator| {
        set_up(operator, placing).and_then(|_| operator.perform(&Gesture::click(start.clone())))
    };
    let mut before = begin(operator)?;
    let mut ways = ways_to_type(&before, Some(start));
    // A grid may hear keys only once it has been clicked, and a button may ask for the move.
    ways.push(vec![Input::Click(Target::Cell(cell(6, 6))), Input::Type]);
    ways.extend(other_buttons(&before, Some(start)).map(|button| vec![Input::Click(button)]));
    for (index, way) in ways.into_iter().enumerate() {
        if index > 0 {
            before = begin(operator)?;
        }
        // Two directions are tried, since one may have a fault.
        for letter in ['d', 's'] {
            let after = operator.perform(&Gesture::enter(letter, &way))?;
            if has_ship_moved(&before, &after) && (way.contains(&Input::Type) || after.was_asked) {
                return Ok(Some(way));
            }
        }
    }
    Ok(None)
}

fn has_ship_moved(before: &Snapshot, after: &Snapshot) -> bool {
    before.has_grid()
        && after.has_grid()
        && ship_cell()
            .around()
            .iter()
            .any(|cell| before.look(cell) != after.look(cell))
}

/// The button that brings up an outcome, or else the one whose words say that it should.
pub fn end_button(operator: &mut Operator, profile: &Profile) -> Result<EndButton, TabError> {
    let Some((start, moving)) = &profile.playing else {
        return Ok(EndButton::Unknown);
    };
    let begin = |operator: &mut Operator| {
        set_up(operator, &profile.placing)
            .and_then(|_| operator.perform(&Gesture::click(start.clone())))
    };
    let in_play = begin(operator)?;
    let mut buttons = candidates(&in_play, &operator.hints.end, words::ends_play);
    buttons.retain(|button| !moving.contains(&Input::Click(button.clone())));
    let mut by_words = None;
    let mut has_nameless = false;
    for (index, button) in buttons.into_iter().enumerate() {
        if index > 0 {
            begin(operator)?;
        }
        let click = operator.act(&Gesture::click(button.clone()));
        let clicked =
            match click.and_then(|is_made| is_made.then(|| operator.observe()).transpose()) {
                Ok(Some(clicked)) => clicked,
                Ok(None) => continue,
                Err(TabError::Hang | TabError::Crash) => return Ok(EndButton::Found(button)),
                Err(mishap) => return Err(mishap),
            };
        if profile.text.outcome_in(&clicked, &operator.hints).is_some() {
            return Ok(EndButton::Found(button));
        }
        let is_named = !matches!(&button, Target::Button(label) if !words::ends_play(label));
        let has_stopped = !profile.text.news_in(&clicked).is_empty()
            && !has_ship_moved(&clicked, &operator.perform(&Gesture::enter('d', moving))?);
        if has_stopped {
            return Ok(EndButton::Found(button));
        } else if button != *start && is_named {
            by_words.get_or_insert(button);
        } else {
            has_nameless |= button != *start;
        }
    }
    Ok(match by_words {
        Some(button) => EndButton::Found(button),
        None if has_nameless || in_play.has_canvas => EndButton::Unknown,
        None => EndButton::Absent,
    })
}
