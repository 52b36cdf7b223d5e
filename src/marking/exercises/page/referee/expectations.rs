//! Charges a difference to a test only if it is that test's own point.

use super::Referee;
use crate::base::problem::Problem;
use crate::lang::{Cond, Counter};
use crate::marking::exercises::page::TabError;
use crate::marking::exercises::page::compare::{Aspect, Finding, wrong};
use crate::marking::exercises::page::fault;
use crate::space::Stage;
use crate::testing::{OutsideProgram, Verdict};

/// A fault after which the page cannot follow the script. It fails a test that goes on to expect
/// one of the aspects that it is `about`, and leaves any other undecided.
#[derive(Clone)]
pub struct Obstacle {
    pub problem: Problem,
    pub about: &'static [Aspect],
}

impl Referee {
    pub(super) fn judge_expectation(&mut self, cond: &Cond) -> Result<(), TabError> {
        let aspects = Aspect::of(cond);
        // A test that only counts is not about the messages of the steps that it refuses.
        let only_counts = aspects
            .iter()
            .all(|aspect| matches!(aspect, Aspect::Counter(_)));
        if let Some(problem) = self.play.missing_message.take().filter(|_| !only_counts) {
            return self.note(Finding::Wrong(problem));
        }
        if let Some(Obstacle { problem, about }) = &self.play.obstacle {
            if aspects.iter().any(|aspect| about.contains(aspect)) {
                self.play.verdict = Some(Verdict::Failed(problem.clone()));
            }
            return Ok(());
        }
        self.seen()?;
        for aspect in self
            .comparison()
            .map(|page| page.aspects_of(cond))
            .unwrap_or_default()
        {
            self.check(&[aspect])?;
            if aspect == Aspect::Stage && !self.is_decided() {
                self.check_is_not_frozen()?;
            }
            if let Some(Verdict::Failed(problem)) = self.play.verdict.clone() {
                self.play.verdict = Some(self.charge(problem, aspect));
            }
            if self.is_decided() {
                break;
            }
        }
        Ok(())
    }

    /// A page whose script has thrown looks as if its game went on.
    fn check_is_not_frozen(&mut self) -> Result<(), TabError> {
        let has_thrown = self.operator.tab.log().script_error.is_some();
        if has_thrown && self.play.game.stage() == Stage::Play && self.plays_on()? == Some(false) {
            self.note(wrong(
                fault::STOPS,
                "the game should go on, but the ship no longer moves",
            ))?;
        }
        Ok(())
    }

    fn charge(&self, mut problem: Problem, aspect: Aspect) -> Verdict {
        let foul = match &self.play.seen.foul {
            Some(Finding::Wrong(foul)) => foul.fault,
            _ => None,
        };
        let is_about_ending = [fault::NO_OUTCOME, fault::WRONG_OUTCOME]
            .map(Some)
            .contains(&problem.fault);
        let is_own_point = match aspect {
            Aspect::Stage | Aspect::Outcome | Aspect::Turns | Aspect::NoError => true,
            Aspect::Counter(_) if is_about_ending || problem.fault == Some(fault::ENDS_EARLY) => {
                false
            }
            // The status may be true of the board that the page's robots have made.
            Aspect::Counter(counter) => counter == Counter::Round || foul.is_none(),
            Aspect::Ship | Aspect::Number(_) => !is_about_ending,
            Aspect::Board | Aspect::Cell(_) => !is_about_ending && !self.play.seen.is_foul_old,
        };
        let follows_from_foul = !matches!(
            aspect,
            Aspect::Outcome | Aspect::NoError | Aspect::Counter(Counter::Round)
        );
        if follows_from_foul && problem.fault != Some(fault::DRAWN_ALIKE) {
            problem.fault = foul.or(problem.fault);
        }
        if is_own_point {
            Verdict::Failed(problem)
        } else {
            Verdict::Undecided(problem)
        }
    }

    /// Fails the test at once if everything is compared, and otherwise waits for what it expects.
    pub(super) fn block(
        &mut self,
        problem: Problem,
        about: &'static [Aspect],
    ) -> Result<(), TabError> {
        if self.compares_everything && !about.is_empty() {
            return self.note(Finding::Wrong(problem));
        }
        self.play
            .obstacle
            .get_or_insert(Obstacle { problem, about });
        Ok(())
    }

    pub(super) fn is_following(&self) -> bool {
        !self.is_decided() && self.play.obstacle.is_none()
    }
}
