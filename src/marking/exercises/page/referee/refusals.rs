//! Tries a step that the rules refuse on the page, and judges how the page takes it.

use super::Referee;
use super::steps::{cannot, letter_of, not_on_page};
use crate::interp::Interpreter;
use crate::lang::Counter;
use crate::marking::exercises::page::compare::{Aspect, Finding, Seen, failure, said, wrong};
use crate::marking::exercises::page::fault;
use crate::marking::exercises::page::operator::{Gesture, Target};
use crate::marking::exercises::page::profile::EndButton;
use crate::marking::exercises::page::snapshot::Snapshot;
use crate::marking::exercises::page::{TabError, words};
use crate::session::{Action, Entry, Flaw, Refusal};
use crate::space::{self, Cell, Cells, Glyph, Kind, Stage, UserMove};
use crate::testing::OutsideProgram;

impl Referee {
    pub(super) fn refused(
        &mut self,
        action: &Action,
        refusal: &Refusal,
        interpreter: &mut Interpreter,
    ) -> Result<(), TabError> {
        let stage = self.play.game.stage();
        let gesture = match action {
            Action::Place(kind, cell) => self.placing(kind.glyph().symbol(), *cell)?,
            Action::Round(UserMove::Go(direction), _)
                if stage != Stage::Play || !self.play.game.is_boxed_in() =>
            {
                self.moving(direction.ship_letter())?
            }
            Action::Start if stage == Stage::Setup => self.starting()?,
            Action::End
                if let (Stage::End, EndButton::Found(end)) = (stage, &self.profile()?.end) =>
            {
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
        // A page that has said nothing may not have seen the end, which is another test's question.
        let seems_in_play = self.seen()?.outcome.is_none() && self.play.seen.news.is_empty();
        if let (Action::Place(kind, cell), Stage::End, true) = (action, stage, seems_in_play) {
            let before = self.perform_refused(gesture)?;
            return self.check_nothing_is_placed(&before, kind.glyph(), *cell);
        }
        if stage == Stage::End {
            return self.after_the_end(Gesture {
                closes_message: false,
                ..gesture
            });
        }
        let is_placing = matches!(action, Action::Place(..))
            || matches!(action, Action::Invalid(invalid) if matches!(invalid.flaw, Flaw::Kind(_)));
        let is_in_its_stage = stage
            == if is_placing || *action == Action::Start {
                Stage::Setup
            } else {
                Stage::Play
            };
        let other_stages_keys = if is_placing { "wasd" } else { "amru" };
        if !is_in_its_stage
            && gesture
                .letter
                .is_some_and(|letter| other_stages_keys.contains(letter.to_ascii_lowercase()))
        {
            return cannot("tell this key from the same key with its meaning in this stage");
        }

        let before = self.perform_refused(gesture)?;
        let now = &self.play.seen;
        let has_come_up =
            now.snapshot.is_covered && !before.snapshot.is_covered && now.outcome.is_none();
        if has_come_up && self.operator.message_button.is_none() {
            self.play
                .covered_after
                .get_or_insert(self.play.gestures.len());
        }
        match (action, refusal) {
            // During play the letter is also a wrong move. Whether that costs a turn is another
            // test's question.
            (Action::Place(kind, cell), _) if stage == Stage::Play => {
                self.check_nothing_is_placed(&before, kind.glyph(), *cell)
            }
            _ if !is_in_its_stage => self.check_unchanged(&before),
            (
                Action::Place(kind, cell),
                Refusal::Space(space::Refusal::Occupied(..) | space::Refusal::SecondUser(_)),
            ) => self.follow_replacement(*kind, *cell, interpreter),
            _ => self.check_error_is_shown(refusal),
        }
    }

    /// Makes a gesture that the rules refuse, and returns the page as it was before.
    fn perform_refused(&mut self, gesture: Gesture) -> Result<Seen, TabError> {
        let before = self.seen()?.clone();
        self.perform(gesture)?;
        self.seen()?.needless_error = None;
        Ok(before)
    }

    /// A dialog with the outcome may be all that keeps a page from playing on, so the gesture is
    /// made once more without it.
    fn after_the_end(&mut self, gesture: Gesture) -> Result<(), TabError> {
        self.seen()?;
        let message_button = self
            .operator
            .message_button
            .clone()
            .filter(|label| words::closes_message(label));
        self.check_is_ignored(gesture.clone())?;
        let Some(label) = message_button.filter(|_| !self.is_decided()) else {
            return Ok(());
        };

        let (with_dialog, pieces) = (self.play.clone(), self.pieces_in_view());
        self.perform(Gesture {
            closes_message: false,
            ..Gesture::click(Target::Button(label))
        })?;
        // A new game on the same board shows itself by its buttons, such as the one that starts
        // play.
        let belongs_to_the_end = |label: &String| {
            with_dialog.seen.snapshot.buttons.contains(label) || words::offers_new_game(label)
        };
        let is_same_game = self.comparison().is_some_and(|page| page.shows_pieces())
            && self.pieces_in_view() == pieces
            && self
                .play
                .seen
                .snapshot
                .buttons
                .iter()
                .all(belongs_to_the_end);
        if is_same_game {
            return self.check_is_ignored(gesture);
        }
        // The button has begun a new game, as it may. The script goes on from the old one.
        (self.play, self.is_tab_current) = (with_dialog, false);
        Ok(())
    }

    fn check_is_ignored(&mut self, gesture: Gesture) -> Result<(), TabError> {
        let before = self.perform_refused(gesture)?;
        self.check_unchanged(&before)
    }

    fn check_nothing_is_placed(
        &mut self,
        before: &Seen,
        glyph: Glyph,
        clicked: Cell,
    ) -> Result<(), TabError> {
        let Some(page) = self.comparison() else {
            return Ok(());
        };
        let robots = self.play.game.board().robots();
        let is_placed = |&cell: &Cell| {
            let Some((old, new)) = before
                .snapshot
                .look(cell)
                .zip(page.seen.snapshot.look(cell))
            else {
                return false;
            };
            let [was, is] = [old, new].map(|look| page.profile.looks.read(look));
            let is_in_reach = robots.around().contains(cell) && glyph == Glyph::Robot;
            let has_come =
                is.likely.contains(&glyph) && was.is(glyph) == Some(false) && !is_in_reach;
            has_come || (cell == clicked && old.content != new.content && is.likely.is_empty())
        };
        match Cells::ALL.iter().find(is_placed) {
            Some(cell) => self.acted_out_of_stage(&format!("the cell {cell} has changed")),
            None => Ok(()),
        }
    }

    fn check_error_is_shown(&mut self, refusal: &Refusal) -> Result<(), TabError> {
        let Some(page) = self.comparison() else {
            return Ok(());
        };
        let text = &page.profile.text;
        match text.messages_in(&page.seen.snapshot)[..] {
            [only] if text.sounds_accepted(only) => self.note(Finding::Unknown(format!(
                "It is not clear whether {} is meant as an error.",
                said([only])
            ))),
            [_, ..] => Ok(()),
            [] if page.seen.snapshot.has_canvas => self.note(Finding::Unknown(
                "No error message was found. It may be drawn on the page's canvas.".into(),
            )),
            [] => {
                let message = format!("{refusal}, but the page shows no error message");
                let finding = match page.check(Aspect::Board) {
                    Err(Finding::Wrong(difference)) if difference.boards.is_some() => page
                        .with_boards(
                            fault::NO_MESSAGE,
                            format!("{message}, and another board"),
                            page.game.board(),
                        ),
                    _ => wrong(fault::NO_MESSAGE, message),
                };
                if let Finding::Wrong(problem) = finding {
                    self.play.missing_message.get_or_insert(problem);
                }
                Ok(())
            }
        }
    }

    /// A page need not say anything about a click or a key that comes at the wrong time, but must
    /// not act on it.
    fn check_unchanged(&mut self, before: &Seen) -> Result<(), TabError> {
        let Some(page) = self.comparison() else {
            return Ok(());
        };
        let (looks, now) = (&page.profile.looks, page.seen);
        let has_changed = |&cell: &Cell| match (before.snapshot.look(cell), now.snapshot.look(cell))
        {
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
        if self.play.game.stage() == Stage::End
            && before.outcome.is_none()
            && before.news.is_empty()
        {
            return self.block(
                failure(fault::NO_OUTCOME, "the page has not ended the game"),
                &[],
            );
        }
        self.acted_out_of_stage(&change)
    }

    fn acted_out_of_stage(&mut self, change: &str) -> Result<(), TabError> {
        let when = match self.play.game.stage() {
            Stage::Setup => "play has not begun",
            Stage::Play => "setup is over",
            Stage::End => "the game is over",
        };
        self.note(wrong(
            fault::WRONG_STAGE,
            format!("{when}, so the page must not act on this, but {change}"),
        ))
    }

    /// A page may replace what is in a cell, and may move the ship. The session then does the same.
    fn follow_replacement(
        &mut self,
        kind: Kind,
        cell: Cell,
        interpreter: &mut Interpreter,
    ) -> Result<(), TabError> {
        let board = *self.play.game.board();
        let old_ship = board
            .user()
            .filter(|&ship| kind == Kind::User && ship != cell);
        // The highlight of the clicked cell may hide what is in it, and a click on an empty one
        // takes it away.
        let is_hidden = self.comparison().is_some_and(|page| {
            page.profile
                .looks
                .read_cell(&page.seen.snapshot, cell)
                .likely
                .len()
                != 1
        });
        if let Some(empty) = Cells::ALL
            .iter()
            .find(|&other| is_hidden && other != cell && board.glyph(other) == Glyph::Empty)
        {
            self.perform(Gesture::click(Target::Cell(empty)))?;
        }
        let Some(page) = self.comparison() else {
            return Ok(());
        };
        let holds = |cell, glyph| {
            page.profile
                .looks
                .read_cell(&page.seen.snapshot, cell)
                .is(glyph)
                == Some(true)
        };
        let is_replaced = holds(cell, kind.glyph())
            && old_ship.map_or(!holds(cell, board.glyph(cell)), |ship| {
                !holds(ship, Glyph::User)
            });
        if !is_replaced {
            return Ok(());
        }
        let cleared = old_ship
            .into_iter()
            .chain((board.glyph(cell) != Glyph::Empty).then_some(cell));
        for action in cleared
            .map(Action::Remove)
            .chain([Action::Place(kind, cell)])
        {
            interpreter
                .apply(action.clone(), drop)
                .map_err(TabError::Fatal)?;
            self.play.journal.push(Entry::of(action));
        }
        self.play.game = *interpreter.session().game();
        self.play.has_gone_own_way = true;
        Ok(())
    }
}
