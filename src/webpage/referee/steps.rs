//! Does each step of the session on the page too.

use super::Referee;
use crate::base::words::brief;
use crate::interp::{Interpreter, Mirror};
use crate::lang::Counter;
use crate::session::{Action, Entry, Flaw, Refusal};
use crate::space::{self, Board, Cell, Cells, Game, Glyph, Kind, RobotStep, Stage, UserMove, proper_turn_by};
use crate::webpage::Mishap;
use crate::webpage::compare::{Aspect, Finding, Seen, outcome_words, wrong};
use crate::webpage::operator::{Gesture, Target};
use crate::webpage::profile::{EndButton, Profile};
use crate::webpage::robots::{Turn, turn_seen};
use crate::webpage::snapshot::Snapshot;

fn cannot<T>(what: &str) -> Result<T, Mishap> {
    Err(Mishap::Unreadable(format!("A page cannot {what}.")))
}

fn letter_of(word: &str) -> Result<char, Mishap> {
    word.parse().or_else(|_| cannot("be given a word in place of a key"))
}

impl Mirror for Referee {
    fn robots_turn(&mut self, game: &Game, user_move: UserMove, ours: Vec<RobotStep>) -> Vec<RobotStep> {
        self.has_moved = true;
        let mut steps = ours;
        // A move that the rules refuse is made afterwards, as every other refused step is.
        if let Ok(faced) = game.robots_face(user_move) {
            self.unless_decided(|referee| referee.make_move(user_move, faced, &mut steps));
        }
        steps
    }

    fn after_step(&mut self, interpreter: &mut Interpreter, refusal: Option<&Refusal>) {
        let has_moved = std::mem::take(&mut self.has_moved);
        let Some(entry) = interpreter.journal().last().cloned().filter(|_| !self.is_decided()) else {
            return;
        };
        self.play.game = *interpreter.session().game();
        self.play.journal.push(entry.clone());
        self.unless_decided(|referee| {
            match (&entry.action, refusal) {
                (Action::Seed(_) | Action::Strategy(_) | Action::Note(_), _) => return Ok(()),
                (Action::Round(..), _) if !has_moved => return cannot("be told how its robots are to move"),
                (action, None) => referee.accepted(action)?,
                (action, Some(refusal)) => referee.refused(action, refusal, interpreter)?,
            }
            if referee.compares_everything { referee.check(&Aspect::ALL) } else { Ok(()) }
        });
    }
}

impl Referee {
    fn profile(&self) -> Result<&Profile, Mishap> {
        (*self.profile).as_ref().map_err(|why| Mishap::Unreadable(why.clone()))
    }

    /// If the tab shows something else, the page is loaded and the gestures so far are made again. Its
    /// random numbers are the same at each load, so they lead to the same position.
    fn bring_tab_up_to_date(&mut self) -> Result<(), Mishap> {
        self.profile()?;
        if !self.is_tab_current {
            self.is_tab_current = true;
            self.operator.load()?;
            for gesture in &self.play.gestures {
                self.play.seen.snapshot = self.operator.perform(gesture)?;
            }
        }
        Ok(())
    }

    /// The page as it is now.
    pub(super) fn seen(&mut self) -> Result<&mut Seen, Mishap> {
        self.bring_tab_up_to_date()?;
        if self.operator.is_unobserved {
            self.play.seen.snapshot = self.operator.observe()?;
        }
        Ok(&mut self.play.seen)
    }

    /// Makes a gesture without looking at the page. Returns false if there was nothing to click on.
    fn act(&mut self, gesture: Gesture) -> Result<bool, Mishap> {
        self.bring_tab_up_to_date()?;
        // The button of the last message may well begin a new game.
        if self.play.seen.outcome.is_some() {
            self.operator.message_button = None;
        }
        self.play.gestures.push(gesture.clone());
        self.operator.act(&gesture)
    }

    /// Makes a gesture and looks at the page. Returns false if there was nothing to click on.
    fn perform(&mut self, gesture: Gesture) -> Result<bool, Mishap> {
        let is_made = self.act(gesture)?;
        let snapshot = self.operator.observe()?;
        let told = self.profile()?.text.outcome_in(&snapshot, &self.operator.hints);
        let seen = self.seen()?;
        seen.outcome = told.or(seen.outcome);
        seen.snapshot = snapshot;
        Ok(is_made)
    }

    /// Makes a gesture that the rules accept.
    fn perform_accepted(&mut self, gesture: Gesture) -> Result<(), Mishap> {
        let description = gesture.to_string();
        if !self.perform(gesture)? && self.seen()?.outcome.is_none() {
            return Err(Mishap::Unreadable(format!("It was not possible to {description}.")));
        }
        let (Ok(Profile { text, .. }), seen) = (&*self.profile, &mut self.play.seen) else {
            return Ok(());
        };
        seen.news = text.news_in(&seen.snapshot).into_iter().map(String::from).collect();
        // The words of an ending may well say that somebody cannot move.
        seen.needless_error = text.error_in(&seen.snapshot).filter(|_| seen.outcome.is_none()).cloned();
        Ok(())
    }

    fn placing(&self, letter: char, cell: Cell) -> Result<Gesture, Mishap> {
        Ok(Gesture::place(letter, cell, &self.profile()?.placing))
    }

    fn starting_and_moving(&self, letter: char) -> Result<(Gesture, Gesture), Mishap> {
        let not_found =
            || Mishap::Unreadable("No button was found after which w, a, s and d move the ship.".into());
        let (start, moving) = self.profile()?.playing.as_ref().ok_or_else(not_found)?;
        Ok((Gesture::click(start.clone()), Gesture::enter(letter, moving)))
    }

    fn starting(&self) -> Result<Gesture, Mishap> {
        Ok(self.starting_and_moving(' ')?.0)
    }

    fn moving(&self, word: &str) -> Result<Gesture, Mishap> {
        Ok(self.starting_and_moving(letter_of(word)?)?.1)
    }

    /// Moves the ship on the page, and replaces `steps` with those of the page's robots.
    fn make_move(
        &mut self,
        user_move: UserMove,
        faced: Option<Board>,
        steps: &mut Vec<RobotStep>,
    ) -> Result<(), Mishap> {
        let turn = if user_move == UserMove::Pass {
            let Some(steps) = self.play.early_turn.take() else { return cannot("be told to pass") };
            Turn { steps, finding: None }
        } else {
            self.perform_accepted(self.moving(user_move.name())?)?;
            let Some((page, faced)) = self.comparison().zip(faced) else { return Ok(()) };
            turn_seen(&page, &faced, steps.clone())
        };
        let after = |steps| faced.map(|faced| faced.after_robots(steps));
        self.play.has_gone_own_way |= turn.finding.is_none() && after(&turn.steps) != after(steps);
        *steps = turn.steps;
        match turn.finding {
            // Without the robots' turn, the session cannot follow the page.
            Some(Finding::Unknown(why)) => Err(Mishap::Unreadable(why)),
            foul => {
                let seen = self.seen()?;
                seen.foul = seen.foul.take().or(foul);
                Ok(())
            }
        }
    }

    fn accepted(&mut self, action: &Action) -> Result<(), Mishap> {
        match action {
            Action::Round(..) => Ok(()),
            Action::Place(kind, cell) if !self.compares_everything => {
                self.act(self.placing(kind.glyph().symbol(), *cell)?).map(drop)
            }
            Action::Place(kind, cell) => self.perform_accepted(self.placing(kind.glyph().symbol(), *cell)?),
            Action::New | Action::Layout(_) | Action::Restart => self.lay_out(),
            Action::Start => {
                self.perform_accepted(self.starting()?)?;
                self.follow_boxed_in()
            }
            Action::End => match &self.profile()?.end {
                EndButton::Found(end) => self.perform_accepted(Gesture::click(end.clone())),
                EndButton::Absent => {
                    self.note(wrong("during play the page has no button that ends the game"))
                }
                EndButton::Unknown => {
                    Err(Mishap::Unreadable("No button was found that ends the game.".into()))
                }
            },
            _ => Err(not_on_page(action)),
        }
    }

    /// Loads the page afresh, and places the session's board on it.
    fn lay_out(&mut self) -> Result<(), Mishap> {
        let board = *self.play.game.board();
        if !board.active_mines().is_empty() {
            return cannot("be given an active mine in setup");
        }
        self.play.seen = Seen::default();
        self.play.early_turn = None;
        self.play.has_gone_own_way = false;
        self.is_tab_current = false;
        self.play.gestures.clear();
        for cell in Cells::ALL.iter().filter(|&cell| board.glyph(cell) != Glyph::Empty) {
            self.act(self.placing(board.glyph(cell).symbol(), cell)?)?;
        }
        Ok(())
    }

    /// The exercise has no `pass`, so the page's robots may not have waited for a ship that cannot move.
    fn follow_boxed_in(&mut self) -> Result<(), Mishap> {
        let Ok(Some(faced)) = self.play.game.robots_face(UserMove::Pass) else { return Ok(()) };
        self.seen()?.needless_error = None;
        let Some(page) = self.comparison().filter(|page| page.check(Aspect::Board).is_err()) else {
            return Ok(());
        };
        let Turn { steps, finding } = turn_seen(&page, &faced, proper_turn_by(&faced, |_| 0));
        match (finding, page.seen.outcome, faced.after_robots(&steps).decided()) {
            (_, Some(told), Some(due)) if told != due => self.note(wrong(format!(
                "the ship is boxed in but a robot can move, so the page may wait or say that {}; it says that {}",
                outcome_words(due),
                outcome_words(told)
            ))),
            (None, told, due) if told == due => {
                self.play.early_turn = Some(steps);
                Ok(())
            }
            _ => Err(Mishap::Unreadable("The page has played on without the boxed-in ship, and could not be followed.".into())),
        }
    }

    fn refused(
        &mut self,
        action: &Action,
        refusal: &Refusal,
        interpreter: &mut Interpreter,
    ) -> Result<(), Mishap> {
        let stage = self.play.game.stage();
        let gesture = match action {
            Action::Place(kind, cell) => self.placing(kind.glyph().symbol(), *cell)?,
            Action::Round(UserMove::Go(direction), _)
                if stage != Stage::Play || !self.play.game.is_boxed_in() =>
            {
                self.moving(direction.ship_letter())?
            }
            Action::Start if stage == Stage::Setup => self.starting()?,
            Action::End if let (Stage::End, EndButton::Found(end)) = (stage, &self.profile()?.end) => {
                Gesture::click(end.clone())
            }
            Action::Invalid(invalid) => match &invalid.flaw {
                Flaw::Kind(word) if let Some(cell) = invalid.cell() => {
                    self.placing(letter_of(word)?, cell)?
                }
                Flaw::ShipDirection(word) => self.moving(word)?,
                _ => return Err(not_on_page(action)),
            },
            _ => return Err(not_on_page(action)),
        };
        let is_placing = matches!(action, Action::Place(..))
            || matches!(action, Action::Invalid(invalid) if matches!(invalid.flaw, Flaw::Kind(_)));
        let is_in_its_stage =
            stage == if is_placing || *action == Action::Start { Stage::Setup } else { Stage::Play };
        let other_stages_keys = if is_placing { "wasd" } else { "amru" };
        if !is_in_its_stage
            && stage != Stage::End
            && gesture.letter.is_some_and(|letter| other_stages_keys.contains(letter.to_ascii_lowercase()))
        {
            return cannot("tell this key from the same key with its meaning in this stage");
        }

        let before = self.seen()?.clone();
        self.perform(gesture)?;
        self.seen()?.needless_error = None;
        match (action, refusal) {
            _ if !is_in_its_stage => self.check_nothing_changed(&before),
            (
                Action::Place(kind, cell),
                Refusal::Space(space::Refusal::Occupied(..) | space::Refusal::SecondUser(_)),
            ) => self.follow_replacement(*kind, *cell, interpreter),
            _ => self.check_error_is_shown(refusal),
        }
    }

    fn check_error_is_shown(&mut self, refusal: &Refusal) -> Result<(), Mishap> {
        let Some(page) = self.comparison() else { return Ok(()) };
        match page.profile.text.message_in(&page.seen.snapshot) {
            Some(_) => Ok(()),
            None if page.seen.snapshot.has_canvas => self.note(Finding::Unknown(
                "No error message was found. It may be drawn on the page's canvas.".into(),
            )),
            None => self.note(wrong(format!("{refusal}, but the page shows no error message"))),
        }
    }

    /// A page need not say anything about a click or a key that comes at the wrong time, but must not act on it.
    fn check_nothing_changed(&mut self, before: &Seen) -> Result<(), Mishap> {
        let Some(page) = self.comparison() else { return Ok(()) };
        let (looks, now) = (&page.profile.looks, page.seen);
        let has_changed = |&cell: &Cell| match (before.snapshot.look(cell), now.snapshot.look(cell)) {
            (Some(old), Some(new)) => {
                old.content != new.content
                    || looks
                        .read(old)
                        .likely
                        .first()
                        .is_some_and(|&was| looks.read(new).is(was) == Some(false))
            }
            _ => false,
        };
        let counter = |snapshot: &Snapshot, counter: Counter| {
            page.profile.status[counter as usize].read(counter, snapshot)
        };
        let has_counted = |&which: &Counter| {
            counter(&before.snapshot, which)
                .zip(counter(&now.snapshot, which))
                .is_some_and(|(old, new)| old != new)
        };
        let change = if let Some(cell) = Cells::ALL.iter().find(has_changed) {
            format!("the cell {cell} has changed")
        } else if Counter::ALL.iter().any(has_counted) {
            "its status has changed".into()
        } else if before.outcome != now.outcome && before.outcome.is_some() {
            "it names another outcome".into()
        } else {
            return Ok(());
        };
        let when = match self.play.game.stage() {
            Stage::Setup => "play has not begun",
            Stage::Play => "setup is over",
            Stage::End => "the game is over",
        };
        self.note(wrong(format!("{when}, so the page must not act on this, but {change}")))
    }

    /// A page may replace what is in a cell, and may move the ship. The session then does the same.
    fn follow_replacement(
        &mut self,
        kind: Kind,
        cell: Cell,
        interpreter: &mut Interpreter,
    ) -> Result<(), Mishap> {
        let board = *self.play.game.board();
        let old_ship = board.user().filter(|&ship| kind == Kind::User && ship != cell);
        // The highlight of the clicked cell may hide what is in it, and a click on an empty one takes it away.
        let is_hidden = self
            .comparison()
            .is_some_and(|page| page.profile.looks.read_cell(&page.seen.snapshot, cell).likely.len() != 1);
        if let Some(empty) =
            Cells::ALL.iter().find(|&other| is_hidden && other != cell && board.glyph(other) == Glyph::Empty)
        {
            self.perform(Gesture::click(Target::Cell(empty)))?;
        }
        let Some(page) = self.comparison() else { return Ok(()) };
        let holds =
            |cell, glyph| page.profile.looks.read_cell(&page.seen.snapshot, cell).is(glyph) == Some(true);
        let is_replaced = holds(cell, kind.glyph())
            && old_ship.map_or(!holds(cell, board.glyph(cell)), |ship| !holds(ship, Glyph::User));
        if !is_replaced {
            return Ok(());
        }
        let cleared = old_ship.into_iter().chain((board.glyph(cell) != Glyph::Empty).then_some(cell));
        for action in cleared.map(Action::Remove).chain([Action::Place(kind, cell)]) {
            interpreter.apply(action.clone(), drop).map_err(Mishap::Fatal)?;
            self.play.journal.push(Entry { action, refused: false, generated: false });
        }
        self.play.game = *interpreter.session().game();
        self.play.has_gone_own_way = true;
        Ok(())
    }
}

fn not_on_page(action: &Action) -> Mishap {
    Mishap::Unreadable(format!(
        "A page has no click or key for `{}`.",
        brief(&action.typed().to_string(), 40)
    ))
}
