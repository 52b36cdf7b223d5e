//! Follows a script on a page, and gives each of its tests a verdict.

mod expectations;
mod refusals;
mod steps;

use std::collections::BTreeMap;

use super::compare::{Aspect, Comparison, Finding, Seen, failure, outcome_words, said, wrong};
use super::fault;
use super::operator::Gesture;
use super::profile::{EndButton, Profile};
use super::{Learned, Operator, TabError};
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::base::source::Source;
use crate::base::words::{brief, joined};
use crate::interp::StatementObserver;
use crate::lang::Stmt;
use crate::recording;
use crate::session::{Action, Entry, Games, Journal};
use crate::space::{Game, Outcome, RobotStep, Stage, UserMove};
use crate::testing::{Evidence, OutsideProgram, TestResult, Verdict};
use crate::view::printable;
use expectations::Obstacle;

/// The tests to play, by their names. The script outside its tests has the empty one.
#[derive(Clone, Default)]
pub struct Plan(pub BTreeMap<String, Planned>);

/// What is known of a test from running it without a page.
#[derive(Clone, Copy)]
pub struct Planned {
    /// A test is compared only on what it expects. One that expects nothing compares everything.
    has_expectation: bool,
    passes: bool,
}

impl Plan {
    pub fn of(alone: &[TestResult]) -> Self {
        let planned = |test: &TestResult| {
            let (has_expectation, passes) = (test.has_expectation, test.has_passed());
            (
                test.name.clone().unwrap_or_default(),
                Planned {
                    has_expectation,
                    passes,
                },
            )
        };
        Self(alone.iter().map(planned).collect())
    }
}

/// How far one test, or the script outside its tests, has come.
#[derive(Clone, Default)]
struct Play {
    /// Everything that was done since the page was loaded.
    gestures: Vec<Gesture>,
    journal: Journal,
    game: Game,
    seen: Seen,
    /// Whether the page has done something that is allowed, and that the script did not count on.
    has_gone_own_way: bool,
    /// The turn that the page's robots have played without waiting for a boxed-in ship.
    early_turn: Option<Vec<RobotStep>>,
    /// How many gestures had been made when a message covered the grid that no known button closes.
    covered_after: Option<usize>,
    /// The first thing that could not be read. The test goes on, since it may still fail.
    doubt: Option<Problem>,
    /// A refused step that showed no error, until it is known whether the test is about that.
    missing_message: Option<Problem>,
    obstacle: Option<Obstacle>,
    verdict: Option<Verdict>,
}

pub struct Referee {
    operator: Operator,
    profile: Learned,
    plan: Plan,
    compares_everything: bool,
    /// Whether the running test passes without a page.
    passes_alone: bool,
    pub wants_pictures: bool,
    play: Play,
    /// The play outside the running test.
    outside: Option<Play>,
    /// Whether the tab shows `play`. It does not after a test, which had the tab to itself.
    is_tab_current: bool,
    /// Whether the move that is about to be applied was made on the page.
    has_moved: bool,
    /// Why nothing more can be tested: the browser has failed, or the user has interrupted.
    pub fatal: Option<Problem>,
}

impl Referee {
    pub fn new(mut operator: Operator, profile: Learned) -> Self {
        operator.opener = (*profile)
            .as_ref()
            .ok()
            .and_then(|profile| profile.opener.clone());
        Self {
            operator,
            profile,
            plan: Plan::default(),
            passes_alone: true,
            compares_everything: true,
            wants_pictures: false,
            play: Play::default(),
            outside: None,
            is_tab_current: false,
            has_moved: false,
            fatal: None,
        }
    }

    /// Says which tests the next run of the script is for. The seed decides the page's random
    /// numbers too.
    pub fn prepare(&mut self, seed: Seed, plan: Plan) {
        (self.operator.seed, self.plan) = (seed, plan);
    }

    fn begin(&mut self, name: &str) {
        self.is_tab_current = false;
        let planned = self.plan.0.get(name);
        self.compares_everything = planned.is_some_and(|test| !test.has_expectation);
        self.passes_alone = planned.is_none_or(|test| test.passes);
    }

    /// Decides who is to blame when the script itself has failed, on the turns that the page's
    /// robots dictated.
    fn verdict_on(&mut self, mut failure: Problem) -> Verdict {
        if let Some(Finding::Wrong(mut foul)) = self.play.seen.foul.clone() {
            foul.place = failure.place.take();
            Verdict::Failed(foul)
        } else if self.play.has_gone_own_way || self.passes_alone {
            failure.message = format!(
                "The page has gone another way that the exercise allows, and then: {}.",
                failure.message
            );
            Verdict::Undecided(failure)
        } else {
            failure
                .trail
                .push("this is the script's own failure, and no difference of the page".into());
            // There is nothing to see on the page.
            self.play.gestures.clear();
            Verdict::Failed(failure)
        }
    }

    /// Whether the board or the outcome changes if the page is given much more time.
    fn is_still_moving(&mut self) -> bool {
        let (pieces, outcome) = (self.pieces_in_view(), self.play.seen.outcome);
        if !self.is_tab_current || self.operator.is_unobserved || outcome.is_some() {
            return false;
        }
        let (Ok(later), Ok(profile)) = (self.operator.observe_later(), &*self.profile) else {
            return false;
        };
        let has_ended = profile
            .text
            .outcome_in(&later, &self.operator.hints)
            .is_some();
        self.play.seen.snapshot = later;
        has_ended || self.pieces_in_view() != pieces
    }

    /// What may have made a right page fail, as the beginning of a message.
    fn hindrance(&mut self) -> Option<String> {
        let was_covered = self
            .play
            .covered_after
            .is_some_and(|count| count < self.play.gestures.len());
        if self.is_still_moving() {
            return Some(
                "The page had not come to rest, and changed by itself later. Until then".into(),
            );
        }
        match &self.operator.tab.log().refused {
            Some(refused) => Some(format!("{refused} Without it,")),
            None => was_covered.then(|| {
                "A message covered the grid, and no button was found that closes it. Then".into()
            }),
        }
    }

    fn with_evidence(&mut self, mut verdict: Verdict) -> (Verdict, Evidence) {
        let is_in_view = self.is_tab_current || self.profile.is_err();
        let picture = (self.wants_pictures && is_in_view)
            .then(|| self.operator.tab.picture())
            .flatten();
        if let Verdict::Failed(problem) = &mut verdict
            && let Some(hindrance) = self.hindrance()
        {
            (problem.message, problem.fault) = (format!("{hindrance} {}.", problem.message), None);
            verdict = Verdict::Undecided(problem.clone());
        }
        let problem = verdict.problem_mut();
        if let Some(error) = self
            .operator
            .tab
            .log()
            .script_error
            .as_ref()
            .filter(|_| self.is_tab_current)
        {
            problem
                .trail
                .push(format!("the page has an error: {error}"));
        }
        if let Some(file) = &self.operator.tab.log().missing_file {
            problem.trail.push(format!(
                "the page asks for {file}, which is not among its files"
            ));
        }
        if !self.play.gestures.is_empty() {
            let opening = self.operator.opener.clone().map(Gesture::click);
            problem.trail.push(format!(
                "to see it, load the page and: {}",
                joined(opening.iter().chain(&self.play.gestures), "; ")
            ));
        }
        let mut journal = self.play.journal.clone();
        let note = Action::Note(brief(&printable(&problem.message), 500).into());
        journal.push(Entry::of(note));
        // A page that could not be learned looks the same in every test.
        self.wants_pictures &= self.profile.is_ok();
        (
            verdict,
            Evidence {
                picture,
                recording: recording::to_text(&journal, None).ok(),
            },
        )
    }

    /// Compares these aspects. A difference decides the test, and something unreadable is kept in
    /// mind.
    fn check(&mut self, aspects: &[Aspect]) -> Result<(), TabError> {
        // The session is a turn behind the page, and that turn has been judged already.
        if self.play.early_turn.is_some() {
            return Ok(());
        }
        if !aspects.is_empty() {
            self.seen()?;
        }
        for &aspect in aspects {
            if let Some(Err(finding)) = self.comparison().map(|comparison| comparison.check(aspect))
            {
                self.note(finding)?;
            }
            if self.is_decided() {
                break;
            }
        }
        Ok(())
    }

    fn comparison(&self) -> Option<Comparison<'_>> {
        Some(Comparison {
            profile: (*self.profile).as_ref().ok()?,
            seen: &self.play.seen,
            game: &self.play.game,
        })
    }

    fn note(&mut self, finding: Finding) -> Result<(), TabError> {
        match finding {
            Finding::Wrong(mut problem) => {
                if let Some(Finding::Wrong(foul)) = &self.play.seen.foul
                    && foul.message != problem.message
                {
                    problem.trail.push(foul.message.clone());
                    problem.trail.extend_from_slice(&foul.trail);
                }
                let was_refused = self.play.journal.last().is_some_and(|entry| entry.refused);
                if was_refused && problem.boards.is_some() && self.play.game.stage() == Stage::Play
                {
                    problem
                        .trail
                        .push("the rules refuse the last step, so it must change nothing".into());
                    if problem.fault != Some(fault::NO_MESSAGE) {
                        problem.fault = Some(fault::FAILED_MOVE);
                    }
                }
                self.play.verdict.get_or_insert(Verdict::Failed(problem));
            }
            Finding::Unknown(why) => {
                self.play
                    .doubt
                    .get_or_insert(Problem::new(ErrorCode::Expectation, why));
            }
            Finding::EarlyOutcome(told) => self.settle_early_outcome(told)?,
            Finding::UnclearEnding(_) if self.play.doubt.is_some() => {}
            Finding::UnclearEnding(said) => {
                let finding = self.settle_ending(&said)?;
                self.note(finding)?;
            }
        }
        Ok(())
    }

    /// A page whose End button still brings up an outcome had not ended the game. Otherwise it may
    /// have.
    fn settle_ending(&mut self, said: &str) -> Result<Finding, TabError> {
        if let (
            Ok(Profile {
                end: EndButton::Found(end),
                text,
                ..
            }),
            Some(expected),
        ) = (&*self.profile, self.play.game.outcome())
            && self.is_tab_current
            && text
                .outcome_in(
                    &self.operator.perform(&Gesture::click(end.clone()))?,
                    &self.operator.hints,
                )
                .is_some()
        {
            // The picture is to show the page as it was before this click.
            self.is_tab_current = false;
            self.seen()?;
            return Ok(wrong(
                fault::PLAYS_ON,
                format!(
                    "the game should be over and {}, but the page plays on",
                    outcome_words(expected)
                ),
            ));
        }
        Ok(Finding::Unknown(format!(
            "The outcome cannot be told from the page's words: {said}."
        )))
    }

    /// A page whose ship still moves has not ended the game, whatever its words seemed to say.
    fn settle_early_outcome(&mut self, announced: Outcome) -> Result<(), TabError> {
        let words = said(&self.play.seen.announcement);
        if self.plays_on()? == Some(true) {
            return Err(TabError::Unreadable(format!(
                "The page plays on, although its words sound like an outcome: {words}."
            )));
        }
        let said = outcome_words(announced);
        let message = format!("the game should go on, but the page says that {said}: {words}");
        self.note(wrong(fault::ENDS_EARLY, message))
    }

    /// Whether a move changes the page's board. `None` if the ship has none.
    fn plays_on(&mut self) -> Result<Option<bool>, TabError> {
        let Some(&UserMove::Go(direction)) = self.play.game.legal_moves().first() else {
            return Ok(None);
        };
        let (before, pieces) = (self.play.seen.clone(), self.pieces_in_view());
        self.play.seen.snapshot = self
            .operator
            .perform(&self.moving(direction.ship_letter())?)?;
        let plays_on = self.pieces_in_view() != pieces;
        // The picture is to show the page as it was before this key.
        (self.play.seen, self.is_tab_current) = (before, false);
        self.seen()?;
        Ok(Some(plays_on))
    }

    /// Turns what has kept a step from being made into the test's verdict.
    fn unless_decided(&mut self, step: impl FnOnce(&mut Self) -> Result<(), TabError>) {
        if self.is_decided() {
            return;
        }
        let problem = |message: &str| Problem::new(ErrorCode::Expectation, message);
        let verdict = match step(self) {
            Ok(()) => return,
            Err(TabError::Fatal(problem)) => return self.fatal = Some(problem),
            Err(TabError::Hang) => {
                let mut hang = failure(fault::STOPS, "the page hangs: it has not answered in time");
                hang.cause = ErrorCode::Limit.into();
                Verdict::Failed(hang)
            }
            Err(TabError::Crash) => Verdict::Failed(failure(
                fault::STOPS,
                "the page has crashed, or has run out of memory",
            )),
            Err(TabError::Unreadable(why)) => Verdict::Undecided(problem(&why)),
        };
        self.play.verdict.get_or_insert(verdict);
    }
}

impl OutsideProgram for Referee {
    fn refuses_recordings(&self) -> Option<Problem> {
        let why = "A recording dictates the robots' turns, and a page cannot be told those.";
        Some(
            Problem::new(ErrorCode::Expectation, why)
                .with_shell_help("`gridplay export --live` makes a script of it"),
        )
    }

    fn begin_script(&mut self) {
        self.play = Play::default();
        self.begin("");
    }

    fn begin_test(&mut self, name: &str) -> bool {
        let is_wanted = self.plan.0.contains_key(name);
        if is_wanted {
            self.outside = Some(self.play.clone());
            self.begin(name);
        }
        is_wanted
    }

    fn is_decided(&self) -> bool {
        self.play.verdict.is_some() || self.fatal.is_some()
    }

    fn conclude(&mut self, failure: Option<Problem>) -> Option<(Verdict, Evidence)> {
        let verdict = match (self.play.verdict.take(), failure) {
            (Some(verdict), _) => Some(verdict),
            _ if let Some(problem) = self.play.missing_message.take() => {
                Some(Verdict::Failed(problem))
            }
            _ if let Some(obstacle) = self.play.obstacle.take() => {
                Some(Verdict::Undecided(obstacle.problem))
            }
            (None, Some(problem)) => Some(self.verdict_on(problem)),
            (None, None) => self.play.doubt.take().map(Verdict::Undecided),
        };
        let concluded = verdict.map(|verdict| self.with_evidence(verdict));
        self.play = self.outside.take().unwrap_or_default();
        self.begin("");
        concluded
    }
}

impl StatementObserver for Referee {
    fn after_statement(&mut self, stmt: &Stmt, source: &Source, _: &Games) {
        let decided = self
            .play
            .verdict
            .iter_mut()
            .map(|(Verdict::Failed(problem) | Verdict::Undecided(problem))| problem);
        for problem in decided
            .chain(&mut self.play.doubt)
            .chain(&mut self.play.missing_message)
            .chain(
                self.play
                    .obstacle
                    .iter_mut()
                    .map(|obstacle| &mut obstacle.problem),
            )
            .filter(|problem| problem.place.is_none())
        {
            problem.place = Some(source.place(stmt.span.range()));
        }
    }
}
