//! Works out which turn a page's robots have played.

use super::compare::{Comparison, Finding, outcome_words, unknown_look, wrong};
use super::fault;
use crate::space::{
    Board, Cells, Glyph, RobotStep, check_correct, correct_turn_ending, steps_giving,
};

/// The referee is exact for this many robots. With more, a turn that it cannot explain may still be
/// correct.
const EXACT_ROBOTS: usize = 10;

/// The steps to dictate to the session, and what is wrong with the page's turn.
pub struct Turn {
    pub steps: Vec<RobotStep>,
    pub finding: Option<Finding>,
}

/// `faced` is the board that the robots answered, and `ours` is the turn of the session's own
/// strategy.
pub fn turn_seen(page: &Comparison, faced: &Board, ours: Vec<RobotStep>) -> Turn {
    let ending_of = |steps: &[RobotStep]| faced.after_robots(steps).decided();
    let correct = |steps| Turn {
        steps,
        finding: None,
    };
    let by_board = page
        .shows_pieces()
        .then(|| turn_by_board(page, faced, &ours));
    let board_is_right = by_board
        .as_ref()
        .filter(|turn| turn.finding.is_none())
        .map(|turn| turn.steps.clone());
    let announced = page.seen.outcome;

    if let Some(steps) = board_is_right
        .clone()
        .filter(|steps| announced.is_none() || ending_of(steps) == announced)
    {
        return correct(steps);
    }
    let has_ended = announced.is_some() || by_board.is_none();
    if !has_ended {
        // A page whose words are not understood may have ended the game, and drawn the wreck in its
        // own way.
        let may_be_wreck = faced.after_robots(&ours).user().is_none() && !page.seen.news.is_empty();
        return by_board
            .filter(|_| !may_be_wreck)
            .unwrap_or_else(|| correct(ours));
    }
    let fits = |outcome| announced.is_none_or(|announced| announced == outcome);
    if ending_of(&ours).is_some_and(fits) {
        return correct(ours);
    }
    let finding = match correct_turn_ending(faced, &fits) {
        Ok(Some(steps)) => return correct(steps),
        // The turn may be right and only its outcome wrong, which the comparison of the outcomes
        // will show.
        Ok(None) if let Some(steps) = board_is_right => return correct(steps),
        Ok(None) if ending_of(&ours).is_some() => return correct(ours),
        Ok(None) if let Some(announced) = announced => wrong(
            fault::ENDS_EARLY,
            format!(
                "the page says that {}, but no correct turn of the robots leads to that",
                outcome_words(announced)
            ),
        ),
        Ok(None) => {
            Finding::Unknown("The grid was no longer found, although the game is not over.".into())
        }
        Err(_) => too_many_robots(),
    };
    Turn {
        steps: ours,
        finding: Some(finding),
    }
}

fn turn_by_board(page: &Comparison, faced: &Board, ours: &[RobotStep]) -> Turn {
    let ours_with = |finding| Turn {
        steps: ours.into(),
        finding,
    };
    let expected = faced.after_robots(ours);
    let reading = |cell| page.profile.looks.read_cell(&page.seen.snapshot, cell);
    if Cells::ALL
        .iter()
        .all(|cell| reading(cell).is(expected.glyph(cell)) == Some(true))
    {
        return ours_with(None);
    }
    // A robots' turn only moves robots, so a cell that looks as it did is taken to be as it was.
    let shown = |cell| {
        let reading = reading(cell);
        [faced.glyph(cell), Glyph::Robot, Glyph::Empty]
            .into_iter()
            .find(|glyph| reading.likely.contains(glyph))
            .or(reading.glyph(faced.glyph(cell)))
    };
    let glyphs = match Cells::ALL
        .iter()
        .map(|cell| shown(cell).ok_or(cell))
        .collect::<Result<Vec<Glyph>, _>>()
    {
        Ok(glyphs) => glyphs,
        Err(unreadable) => return ours_with(Some(unknown_look(unreadable))),
    };
    let may_hide_robot = Cells::ALL.iter().find(|&cell| {
        let reading = reading(cell);
        reading.likely != reading.possible && reading.possible.contains(&Glyph::Robot)
    });
    let foul = |rule, why: String| match may_hide_robot {
        _ if faced.robots().len() > EXACT_ROBOTS => too_many_robots(),
        Some(cell) => unknown_look(cell),
        None => page.with_boards(
            fault::of_rule(rule),
            format!("the robots' turn is wrong: {}", fault::in_plain_words(&why)),
            &expected,
        ),
    };
    match steps_giving(faced, &glyphs) {
        Ok(steps) => Turn {
            finding: check_correct(faced, &steps)
                .err()
                .map(|broken| foul(broken.rule(), broken.to_string())),
            steps,
        },
        Err(wrong_board) => ours_with(Some(foul(wrong_board.rule, wrong_board.message))),
    }
}

fn too_many_robots() -> Finding {
    Finding::Unknown("There are too many robots to tell whether their turn was correct.".into())
}
