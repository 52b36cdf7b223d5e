//! Does each step of the session on the page too.

use super::Referee;
use crate::base::words::{brief, joined};
use crate::interp::{Interpreter, Mirror};
use crate::lang::Cond;
use crate::marking::exercises::page::TabError;
use crate::marking::exercises::page::compare::{
    Aspect, Comparison, Finding, Seen, failure, outcome_words, wrong,
};
use crate::marking::exercises::page::fault;
use crate::marking::exercises::page::operator::Gesture;
use crate::marking::exercises::page::profile::{EndButton, Profile};
use crate::marking::exercises::page::robots::{Turn, turn_seen};
use crate::session::{Action, Refusal};
use crate::space::{Board, Cell, Cells, Game, Glyph, RobotStep, UserMove, proper_turn_by};

pub fn cannot<T>(what: &str) -> Result<T, TabError> {
    Err(TabError::Unreadable(format!("A page cannot {what}.")))
}

pub fn letter_of(word: &str) -> Result<char, TabError> {
    word.parse()
        .or_else(|_| cannot("be given a word in place of a key"))
}

impl Mirror for Referee {
    fn robots_turn(
        &mut self,
        game: &Game,
        user_move: UserMove,
        ours: Vec<RobotStep>,
    ) -> Vec<RobotStep> {
        self.has_moved = self.is_following();
        let mut steps = ours;
        // A move that the rules refuse is made afterwards, as every other refused step is.
        if let (true, Ok(faced)) = (self.has_moved, game.robots_face(user_move)) {
            self.unless_decided(|referee| referee.make_move(user_move, faced, &mut steps));
        }
        steps
    }

    fn expects(&mut self, cond: &Cond) {
        if !self.compares_everything {
            self.unless_decided(|referee| referee.judge_expectation(cond));
        }
    }

    fn after_step(&mut self, interpreter: &mut Interpreter, refusal: Option<&Refusal>) {
        let has_moved = std::mem::take(&mut self.has_moved);
        // A move that has decided the test still belongs in its recording.
        let Some(entry) = interpreter
            .journal()
            .last()
            .cloned()
            .filter(|_| has_moved || self.is_following())
        else {
            return;
        };
        self.play.game = *interpreter.session().game();
        self.play.journal.push(entry.clone());
        self.unless_decided(|referee| {
            match (&entry.action, refusal) {
                _ if referee.play.obstacle.is_some() => return Ok(()),
                (Action::Seed(_) | Action::Strategy(_) | Action::Note(_), _) => return Ok(()),
                (Action::Round(..), _) if !has_moved => {
                    return cannot("be told how its robots are to move");
                }
                (action, None) => referee.accepted(action)?,
                (action, Some(refusal)) => referee.refused(action, refusal, interpreter)?,
            }
            if referee.compares_everything {
                referee.check(&Aspect::ALL)
            } else {
                Ok(())
            }
        });
    }
}

impl Referee {
    pub(super) fn profile(&self) -> Result<&Profile, TabError> {
        (*self.profile)
            .as_ref()
            .map_err(|why| TabError::Unreadable(why.clone()))
    }

    /// If the tab shows something else, the page is loaded and the gestures so far are made again.
    /// Its random numbers are the same at each load, so they lead to the same position.
    fn bring_tab_up_to_date(&mut self) -> Result<(), TabError> {
        self.profile()?;
        if !self.is_tab_current {
            self.is_tab_current = true;
            self.operator.load()?;
            let before = self.pieces_in_view();
            for gesture in &self.play.gestures {
                self.play.seen.snapshot = self.operator.perform(gesture)?;
            }
            if self.play.game.round() > 1 && self.pieces_in_view() != before {
                return Err(TabError::Unreadable(
                    "The same clicks and keys have led the page to another board than before."
                        .into(),
                ));
            }
        }
        Ok(())
    }

    pub(super) fn pieces_in_view(&self) -> Vec<Vec<Glyph>> {
        let of_page = |page: Comparison| {
            page.seen
                .snapshot
                .all_looks()
                .map(|(_, look)| page.profile.looks.read(look).likely)
                .collect()
        };
        self.comparison().map(of_page).unwrap_or_default()
    }

    /// The page as it is now.
    pub(super) fn seen(&mut self) -> Result<&mut Seen, TabError> {
        self.bring_tab_up_to_date()?;
        if self.operator.is_unobserved {
            self.play.seen.snapshot = self.operator.observe()?;
        }
        Ok(&mut self.play.seen)
    }

    /// Makes a gesture without looking at the page. Returns false if there was nothing to click on.
    fn act(&mut self, mut gesture: Gesture) -> Result<bool, TabError> {
        self.bring_tab_up_to_date()?;
        // The button of the last message may well begin a new game.
        gesture.closes_message &= self.play.seen.outcome.is_none();
        self.play.gestures.push(gesture.clone());
        self.operator.act(&gesture)
    }

    /// Makes a gesture and looks at the page. Returns false if there was nothing to click on.
    pub(super) fn perform(&mut self, gesture: Gesture) -> Result<bool, TabError> {
        let is_made = self.act(gesture)?;
        let snapshot = self.operator.observe()?;
        let text = &self.profile()?.text;
        let announced = text.outcome_in(&snapshot, &self.operator.hints);
        let words = text
            .announcements_in(&snapshot)
            .into_iter()
            .map(String::from)
            .collect();
        let seen = self.seen()?;
        if announced.is_some() && announced != seen.outcome {
            (seen.outcome, seen.announcement) = (announced, words);
        }
        seen.snapshot = snapshot;
        Ok(is_made)
    }

    /// Makes a gesture that the rules accept.
    fn perform_accepted(&mut self, gesture: Gesture) -> Result<(), TabError> {
        let description = gesture.to_string();
        if !self.perform(gesture)? && self.seen()?.outcome.is_none() {
            return Err(TabError::Unreadable(format!(
                "It was not possible to {description}."
            )));
        }
        let (Ok(Profile { text, .. }), seen) = (&*self.profile, &mut self.play.seen) else {
            return Ok(());
        };
        seen.news = text
            .news_in(&seen.snapshot)
            .into_iter()
            .map(String::from)
            .collect();
        // The words of an ending may well say that somebody cannot move.
        seen.needless_error = text
            .error_in(&seen.snapshot)
            .filter(|_| seen.outcome.is_none())
            .cloned();
        Ok(())
    }

    pub(super) fn placing(&self, letter: char, cell: Cell) -> Result<Gesture, TabError> {
        Ok(Gesture::place(letter, cell, &self.profile()?.placing))
    }

    fn starting_and_moving(&self, letter: char) -> Result<(Gesture, Gesture), TabError> {
        let Profile {
            playing,
            script_error,
            ..
        } = self.profile()?;
        let Some((start, moving)) = playing else {
            let cause = script_error
                .as_ref()
                .map(|error| format!(" The page has an error: {error}."))
                .unwrap_or_default();
            return Err(TabError::Unreadable(format!(
                "No button was found after which w, a, s and d move the ship.{cause}"
            )));
        };
        Ok((
            Gesture::click(start.clone()),
            Gesture::enter(letter, moving),
        ))
    }

    pub(super) fn starting(&self) -> Result<Gesture, TabError> {
        Ok(self.starting_and_moving(' ')?.0)
    }

    pub(super) fn moving(&self, word: &str) -> Result<Gesture, TabError> {
        Ok(self.starting_and_moving(letter_of(word)?)?.1)
    }

    /// Moves the ship on the page, and replaces `steps` with those of the page's robots.
    fn make_move(
        &mut self,
        user_move: UserMove,
        faced: Option<Board>,
        steps: &mut Vec<RobotStep>,
    ) -> Result<(), TabError> {
        let turn = if user_move == UserMove::Pass {
            let Some(steps) = self.play.early_turn.take() else {
                return cannot("be told to pass");
            };
            Turn {
                steps,
                finding: None,
            }
        } else {
            self.perform_accepted(self.moving(user_move.name())?)?;
            let throws_here = self.profile()?.script_error.is_none()
                && self.operator.tab.log().script_error.is_some();
            let Some((page, faced)) = self.comparison().zip(faced) else {
                return Ok(());
            };
            if let (Some(due), Some(shown), None) =
                (faced.user(), page.ships().first(), page.seen.outcome)
                && !page.ships().contains(due)
                && page
                    .profile
                    .looks
                    .read_cell(&page.seen.snapshot, due)
                    .is(faced.glyph(due))
                    == Some(false)
            {
                let message =
                    format!("the ship should move to {due}, but the page shows it at {shown}");
                // It is this test's own position that the page cannot play.
                if throws_here {
                    return self.note(Finding::Wrong(failure(fault::STOPS, message)));
                }
                return self.block(
                    failure(fault::SHIP, message),
                    &[Aspect::Ship, Aspect::Board],
                );
            }
            let mut turn = turn_seen(&page, &faced, steps.clone());
            // A robot that outlives the blast makes the turn look wrong, although the fault lies
            // before it.
            let destroyed = self.play.game.board().robots() - faced.robots();
            if let Some(Finding::Wrong(foul)) = &mut turn.finding
                && !destroyed.is_empty()
            {
                let cells = joined(destroyed.iter(), " and ");
                if page.seen.outcome.is_some()
                    || page.showing(Glyph::Robot).len() > faced.robots().len()
                {
                    foul.fault = Some(fault::BLAST);
                }
                foul.trail.push(format!(
                    "before that turn, the blast has to destroy each robot at {cells}"
                ));
            }
            turn
        };
        let after = |steps| faced.map(|faced| faced.after_robots(steps));
        self.play.has_gone_own_way |= turn.finding.is_none() && after(&turn.steps) != after(steps);
        *steps = turn.steps;
        match turn.finding {
            // Without the robots' turn, the session cannot follow the page.
            Some(Finding::Unknown(why)) => Err(TabError::Unreadable(why)),
            foul => {
                let seen = self.seen()?;
                seen.is_foul_old = seen.foul.is_some();
                seen.foul = seen.foul.take().or(foul);
                Ok(())
            }
        }
    }

    fn accepted(&mut self, action: &Action) -> Result<(), TabError> {
        match action {
            Action::Round(..) => Ok(()),
            Action::Place(kind, cell) if !self.compares_everything => {
                self.place_without_looking(kind.glyph(), *cell)
            }
            Action::Place(kind, cell) => {
                self.perform_accepted(self.placing(kind.glyph().symbol(), *cell)?)
            }
            Action::New | Action::Layout(_) | Action::Restart => self.lay_out(),
            Action::Start => {
                self.perform_accepted(self.starting()?)?;
                self.follow_boxed_in()
            }
            Action::End => match &self.profile()?.end {
                EndButton::Found(end) => self.perform_accepted(Gesture::click(end.clone())),
                EndButton::Absent => self.block(
                    failure(
                        fault::NO_END_BUTTON,
                        "during play the page has no button that ends the game",
                    ),
                    &[Aspect::Stage, Aspect::Outcome],
                ),
                EndButton::Unknown => Err(TabError::Unreadable(
                    "No button was found that ends the game.".into(),
                )),
            },
            _ => Err(not_on_page(action)),
        }
    }

    /// Loads the page afresh, and places the session's board on it.
    fn lay_out(&mut self) -> Result<(), TabError> {
        let board = *self.play.game.board();
        if !board.active_mines().is_empty() {
            return cannot("be given an active mine in setup");
        }
        self.play.seen = Seen::default();
        self.play.early_turn = None;
        self.play.covered_after = None;
        self.play.has_gone_own_way = false;
        self.is_tab_current = false;
        self.play.gestures.clear();
        for cell in Cells::ALL
            .iter()
            .filter(|&cell| board.glyph(cell) != Glyph::Empty)
        {
            self.place_without_looking(board.glyph(cell), cell)?;
        }
        Ok(())
    }

    /// A cell that cannot be clicked may lie under a message, so then the page is looked at and it
    /// is tried again.
    fn place_without_looking(&mut self, glyph: Glyph, cell: Cell) -> Result<(), TabError> {
        let gesture = self.placing(glyph.symbol(), cell)?;
        if self.act(gesture.clone())? {
            return Ok(());
        }
        self.play.gestures.pop();
        self.seen()?;
        self.perform_accepted(gesture)
    }

    /// The exercise has no `pass`, so the page's robots may not have waited for a ship that cannot
    /// move.
    fn follow_boxed_in(&mut self) -> Result<(), TabError> {
        let Ok(Some(faced)) = self.play.game.robots_face(UserMove::Pass) else {
            return Ok(());
        };
        self.seen()?.needless_error = None;
        let Some(page) = self
            .comparison()
            .filter(|page| page.check(Aspect::Board).is_err())
        else {
            return Ok(());
        };
        let Turn { steps, finding } = turn_seen(&page, &faced, proper_turn_by(&faced, |_| 0));
        match (finding, page.seen.outcome, faced.after_robots(&steps).decided()) {
            (_, Some(announced), Some(due)) if announced != due => self.note(wrong(fault::WRONG_OUTCOME, format!(
                "the ship is boxed in but a robot can move, so the page may wait or say that {}; it says that {}",
                outcome_words(due),
                outcome_words(announced)
            ))),
            (None, announced, due) if announced == due => {
                self.play.early_turn = Some(steps);
                Ok(())
            }
            _ => Err(TabError::Unreadable("The page has played on without the boxed-in ship, and could not be followed.".into())),
        }
    }
}

pub fn not_on_page(action: &Action) -> TabError {
    TabError::Unreadable(format!(
        "A page has no click or key for `{}`.",
        brief(&action.typed().to_string(), 40)
    ))
}
