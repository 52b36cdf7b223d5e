//! Learns how a page is worked and read, by trying things on it.

mod controls;
mod sample_games;

use std::sync::Arc;

use super::operator::{Input, Target};
use super::profile::Profile;
use super::snapshot::Snapshot;
use super::{Operator, TabError, TabLog, words};
use crate::base::grid::Coord;
use crate::base::problem::Problem;
use crate::space::Cell;

/// How many buttons are tried for each purpose.
const MAX_BUTTONS: usize = 5;

/// Whether a grid is in the `page` itself, at once or behind a button. A link to another page's
/// grid does not count.
pub fn has_own_grid(operator: &mut Operator, page: &str) -> Result<bool, TabError> {
    let mut search = || {
        for opener in openers(&operator.first_screen()?) {
            operator.opener = opener;
            if operator.first_screen()?.has_grid()
                && operator
                    .tab
                    .evaluate("decodeURIComponent(location.pathname.slice(1))")?
                    == page
            {
                return Ok(true);
            }
        }
        Ok(false)
    };
    Ok(unless_page_fails(search())? == Some(true))
}

/// A page's profile, or a sentence that says why not even a piece could be placed on it.
pub type Learned = Arc<Result<Profile, String>>;

/// It fails only if no page could be learned, as when the browser has failed.
pub fn learn(operator: &mut Operator) -> Result<Learned, Problem> {
    Ok(Arc::new(match profile_of(operator) {
        Ok(profile) => Ok(profile),
        Err(TabError::Fatal(problem)) => return Err(problem),
        Err(TabError::Hang) => Err("The page hangs as it loads, or as pieces are placed.".into()),
        Err(TabError::Crash) => {
            Err("The page crashes as it loads, or as pieces are placed.".into())
        }
        Err(TabError::Unreadable(why)) => Err(match operator.tab.log() {
            TabLog {
                refused: Some(refused),
                ..
            } => format!("{why} {refused}"),
            TabLog {
                script_error: Some(error),
                ..
            } => format!("{why} The page has an error: {error}."),
            _ => why,
        }),
    }))
}

/// Fails if no piece can be placed. Whatever else cannot be found is left open in the profile.
fn profile_of(operator: &mut Operator) -> Result<Profile, TabError> {
    let placing = find_grid_and_placing(operator)?;
    let mut profile = Profile {
        playing: controls::playing(operator, &placing)?,
        placing,
        opener: operator.opener.clone(),
        ..Profile::default()
    };
    let log = operator.tab.log();
    profile.script_error = log.earlier_error.clone().or(log.script_error.clone());
    // A page that hangs on the way has still shown what came before.
    unless_page_fails(sample_games::play(operator, &mut profile))?;
    if let Some(end) = unless_page_fails(controls::end_button(operator, &profile))? {
        profile.end = end;
    }
    Ok(profile)
}

/// The grid may lie behind a title screen or under instructions, so each button is tried as the way
/// to it.
fn openers(first_screen: &Snapshot) -> impl Iterator<Item = Option<Target>> + use<> {
    let mut labels = first_screen.buttons.clone();
    labels.sort_by_key(|label| {
        (
            !words::closes_message(label) && !words::starts_play(label),
            words::is_distraction(label),
        )
    });
    std::iter::once(None).chain(
        labels
            .into_iter()
            .take(MAX_BUTTONS)
            .map(|label| Some(Target::Button(label))),
    )
}

fn find_grid_and_placing(operator: &mut Operator) -> Result<Vec<Input>, TabError> {
    let first_screen = operator.first_screen()?;
    let mut has_seen_grid = false;
    for opener in openers(&first_screen) {
        operator.opener = opener;
        if operator.first_screen()?.has_grid() {
            has_seen_grid = true;
            if let Some(placing) = controls::placing(operator)? {
                return Ok(placing);
            }
        }
    }
    operator.opener = None;
    operator.load()?;
    Err(TabError::Unreadable(match (has_seen_grid, first_screen.has_canvas) {
        (true, _) => "No way was found to place a piece with a click on a cell and a letter.",
        (false, true) => "No grid of 10 by 10 cells was found. The page has a canvas, and what is drawn there cannot be read.",
        (false, false) => "No grid of 10 by 10 cells was found.",
    }.into()))
}

/// `None` if the page has hung, crashed or become unreadable. That is for the tests to find.
fn unless_page_fails<T>(result: Result<T, TabError>) -> Result<Option<T>, TabError> {
    match result {
        Err(fatal @ TabError::Fatal(_)) => Err(fatal),
        other => Ok(other.ok()),
    }
}

/// The cell at a row and a column from 1 to 10.
fn cell(row: usize, col: usize) -> Cell {
    Cell::at(Coord::new(row, col)).expect("the trials name only cells of the board")
}
