//! From a submission's answers to its mark, the misreading behind them, and a small example.

use std::mem::discriminant;
use std::sync::OnceLock;

use super::feedback::{Example, Finding, feedback};
use super::misreading::Misreading;
use super::model::Reading;
use super::shrink::shrink;
use super::{Case, CaseResult, Effort, Mark, Part, Point, Submission, cases};
use crate::base::rng::Seed;

const PROBES: usize = 15;

/// The cases that a class is marked on.
pub struct Exam {
    pub cases: Vec<Case>,
    /// Further cases for each part, which only test a diagnosis.
    probes: [OnceLock<Vec<Case>>; 4],
}

impl Exam {
    pub fn new(cases: Vec<Case>) -> Self {
        Self { cases, probes: Default::default() }
    }

    /// `answers` are those to the cases, in order.
    pub fn mark(&self, name: &str, submission: &dyn Submission, answers: &[CaseResult]) -> Mark {
        let answered: Vec<(&Case, &CaseResult, bool)> = self
            .cases
            .iter()
            .zip(answers)
            .map(|(case, answer)| (case, answer, answer.is_right_for(case)))
            .collect();
        let finding = |part| {
            let own: Vec<_> = answered.iter().filter(|(case, ..)| case.part == part).collect();
            let passed = own.iter().filter(|(.., is_right)| *is_right).count();
            let misreadings = if passed < own.len() {
                self.diagnose(part, submission, own.iter().map(|&&(case, answer, _)| (case, answer)))
            } else {
                Vec::new()
            };
            let failures = own.iter().filter(|(.., is_right)| !is_right);
            let failure = failures
                .min_by_key(|(case, answer, _)| (case.ruling().is_some(), answer.trouble().is_some()))
                .map(|&&(case, answer, _)| (case, answer));
            (!own.is_empty()).then_some(Finding {
                part,
                passed,
                out_of: own.len(),
                misreadings,
                failure,
                example: None,
            })
        };
        let mut findings: Vec<Finding> = Part::ALL.into_iter().filter_map(finding).collect();
        // A fault that an earlier part has shown needs no second example.
        let mut shown = Vec::new();
        for finding in &mut findings {
            let Some((case, answer)) =
                finding.failure.filter(|(_, answer)| !matches!(answer, CaseResult::Missing(_)))
            else {
                continue;
            };
            if !shown.contains(&finding.misreadings) {
                shown.push(finding.misreadings.clone());
                finding.example = Some(smallest(case, answer, submission));
            }
        }
        let point = |&(case, answer, is_earned): &(&Case, &CaseResult, bool)| {
            let remark =
                if is_earned { "" } else { answer.trouble().unwrap_or("The maze is not the expected one.") };
            Point { name: case.name.clone(), is_earned, remark: remark.into() }
        };
        let is_found = |misreading: &&Misreading| {
            findings.iter().any(|finding| finding.misreadings.contains(misreading))
        };
        Mark {
            name: name.into(),
            points: answered.iter().map(point).collect(),
            columns: findings
                .iter()
                .map(|finding| (format!("part {}", finding.part.number()), finding.passed.to_string()))
                .collect(),
            misreadings: Misreading::ALL
                .iter()
                .filter(is_found)
                .map(|misreading| misreading.name())
                .collect(),
            feedback: feedback(&findings),
            example: findings.into_iter().find_map(|finding| finding.example),
        }
    }

    /// The one misreading, or else the one pair, that predicts every answer. If several do, none is named.
    fn diagnose<'a>(
        &self,
        part: Part,
        submission: &dyn Submission,
        answered: impl Iterator<Item = (&'a Case, &'a CaseResult)>,
    ) -> Vec<Misreading> {
        let singles = Misreading::of(part);
        let pairs = singles
            .iter()
            .enumerate()
            .flat_map(|(index, &one)| singles[index + 1..].iter().map(move |&other| vec![one, other]));
        let sets: Vec<Vec<Misreading>> = singles.iter().map(|&single| vec![single]).chain(pairs).collect();
        let mut fitting: Vec<Reading> = sets.iter().flat_map(|set| Reading::in_every_manner(set)).collect();
        for (case, answer) in answered {
            keep_fitting(&mut fitting, case, answer);
        }
        for probe in self.probes(part) {
            if fitting.is_empty() {
                break;
            }
            let may_circle = fitting.iter().any(|reading| reading.play(probe).end.is_none());
            keep_fitting(
                &mut fitting,
                probe,
                &submission.answer(probe, if may_circle { Effort::Brief } else { Effort::Full }),
            );
        }
        let simplest = fitting.first().map_or(&[][..], |reading| reading.misreadings);
        let has_rival = fitting
            .iter()
            .any(|other| other.misreadings.len() == simplest.len() && other.misreadings != simplest);
        if has_rival { Vec::new() } else { simplest.to_vec() }
    }

    /// They follow from the cases, so they are as private as those.
    fn probes(&self, part: Part) -> &[Case] {
        self.probes[usize::from(part.number()) - 1].get_or_init(|| {
            let ways = self.cases.iter().flat_map(|case| &case.moves);
            cases(
                part,
                PROBES,
                Seed(ways.fold(-1, |seed: i64, &way| seed.wrapping_mul(31).wrapping_add(way as i64))),
            )
        })
    }
}

fn keep_fitting(readings: &mut Vec<Reading>, case: &Case, answer: &CaseResult) {
    // Most readings come to one of a few ends, and each of those is drawn once.
    let mut judged = Vec::new();
    readings.retain(|reading| {
        let Some(end) = reading.play(case).end else { return matches!(answer, CaseResult::RanOut(_)) };
        let known = judged.iter().find_map(|(other, fits)| (*other == end).then_some(*fits));
        known.unwrap_or_else(|| {
            let fits = matches!(answer, CaseResult::Maze(rows) if *rows == case.drawn_with(&end));
            judged.push((end, fits));
            fits
        })
    });
}

fn smallest(case: &Case, answer: &CaseResult, submission: &dyn Submission) -> Example {
    let fails_alike =
        |case: &Case, got: &CaseResult| discriminant(got) == discriminant(answer) && !got.is_right_for(case);
    let small = shrink(case, |smaller| fails_alike(smaller, &submission.answer(smaller, Effort::Brief)));
    let got = submission.answer(&small, Effort::Full);
    if fails_alike(&small, &got) { Example::new(&small, &got) } else { Example::new(case, answer) }
}
