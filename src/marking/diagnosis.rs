//! From a submission's answers to its mark, the misreading behind them, and a small example.

use std::mem::discriminant;
use std::sync::OnceLock;

use super::feedback::{Example, PartResult, feedback};
use super::misreading::Misreading;
use super::model::Model;
use super::shrink::shrink;
use super::{Case, CaseResult, Effort, Mark, Part, Point, Submission, cases};
use crate::base::rng::Seed;

const PROBES_PER_PART: usize = 15;

/// The cases that a class is marked on.
pub struct Exam {
    pub cases: Vec<Case>,
    /// Extra cases for each part, made when first needed. They confirm a diagnosis and earn no points.
    probes: [OnceLock<Vec<Case>>; 4],
}

/// A case with a submission's answer to it.
struct AnsweredCase<'a> {
    case: &'a Case,
    answer: &'a CaseResult,
    is_right: bool,
}

impl AnsweredCase<'_> {
    fn point(&self) -> Point {
        let remark = if self.is_right {
            ""
        } else {
            self.answer.error_message().unwrap_or("The maze is not the expected one.")
        };
        Point { name: self.case.name.clone(), is_earned: self.is_right, remark: remark.into() }
    }
}

impl Exam {
    pub fn new(cases: Vec<Case>) -> Self {
        Self { cases, probes: Default::default() }
    }

    /// Marks `answers`, which are in the order of the cases. The submission is run again to diagnose
    /// its failures and to shrink them.
    pub fn mark(&self, name: &str, submission: &dyn Submission, answers: &[CaseResult]) -> Mark {
        let answered: Vec<AnsweredCase> = self
            .cases
            .iter()
            .zip(answers)
            .map(|(case, answer)| AnsweredCase { case, answer, is_right: answer.is_right_for(case) })
            .collect();
        let mut results: Vec<PartResult> =
            Part::ALL.into_iter().filter_map(|part| self.mark_part(part, submission, &answered)).collect();
        add_examples(&mut results, submission);
        let is_found =
            |misreading: &&Misreading| results.iter().any(|result| result.misreadings.contains(misreading));
        Mark {
            attention: Vec::new(),
            name: name.into(),
            points: answered.iter().map(AnsweredCase::point).collect(),
            columns: results
                .iter()
                .map(|result| (format!("part {}", result.part.number()), result.passed.to_string()))
                .collect(),
            misreadings: Misreading::ALL
                .iter()
                .filter(is_found)
                .map(|misreading| misreading.name())
                .collect(),
            feedback: feedback(&results),
            example: results.into_iter().find_map(|result| result.example),
        }
    }

    /// The result of one part, still without an example. `None` if the exam has no case for that part.
    fn mark_part<'a>(
        &self,
        part: Part,
        submission: &dyn Submission,
        answered: &[AnsweredCase<'a>],
    ) -> Option<PartResult<'a>> {
        let in_part: Vec<&AnsweredCase> =
            answered.iter().filter(|answered| answered.case.part == part).collect();
        if in_part.is_empty() {
            return None;
        }
        let passed = in_part.iter().filter(|answered| answered.is_right).count();
        let misreadings =
            if passed < in_part.len() { self.diagnose(part, submission, &in_part) } else { Vec::new() };
        // The clearest failure depends on no ruling, and is a wrong maze rather than an error.
        let failure = in_part
            .iter()
            .filter(|answered| !answered.is_right)
            .map(|answered| (answered.case, answered.answer))
            .min_by_key(|(case, answer)| (case.ruling().is_some(), answer.error_message().is_some()));
        Some(PartResult { part, passed, out_of: in_part.len(), misreadings, failure, example: None })
    }

    /// The one misreading, or else the one pair, that predicts every answer. If several do, none is named.
    fn diagnose(
        &self,
        part: Part,
        submission: &dyn Submission,
        answered: &[&AnsweredCase],
    ) -> Vec<Misreading> {
        let singles = Misreading::affecting(part);
        let pairs = singles
            .iter()
            .enumerate()
            .flat_map(|(index, &one)| singles[index + 1..].iter().map(move |&other| vec![one, other]));
        let sets: Vec<Vec<Misreading>> = singles.iter().map(|&single| vec![single]).chain(pairs).collect();
        let mut fitting: Vec<Model> = sets.iter().flat_map(|set| Model::with_any_quirks(set)).collect();
        for AnsweredCase { case, answer, .. } in answered {
            keep_fitting(&mut fitting, case, answer);
        }
        for probe in self.probes(part) {
            if fitting.is_empty() {
                break;
            }
            let may_circle = fitting.iter().any(|model| model.play(probe).end.is_none());
            let effort = if may_circle { Effort::Brief } else { Effort::Full };
            keep_fitting(&mut fitting, probe, &submission.answer(probe, effort));
        }
        // Single misreadings come before pairs, so the first model that is left is a simplest one.
        let Some(first) = fitting.first() else { return Vec::new() };
        let simplest = first.misreadings;
        let has_rival = fitting
            .iter()
            .any(|other| other.misreadings.len() == simplest.len() && other.misreadings != simplest);
        if has_rival { Vec::new() } else { simplest.to_vec() }
    }

    /// The probes of a part. Their seed is a hash of the exam's moves, so they are as secret as its cases.
    fn probes(&self, part: Part) -> &[Case] {
        self.probes[usize::from(part.number()) - 1].get_or_init(|| {
            let moves = self.cases.iter().flat_map(|case| &case.moves);
            let hash = moves.fold(-1, |hash: i64, &way| hash.wrapping_mul(31).wrapping_add(way as i64));
            cases(part, PROBES_PER_PART, Seed(hash))
        })
    }
}

/// Gives each failed part an example, unless an earlier part has shown the same misreadings.
fn add_examples(results: &mut [PartResult], submission: &dyn Submission) {
    let mut shown = Vec::new();
    for result in results {
        let Some((case, answer)) = result.failure else { continue };
        if matches!(answer, CaseResult::Missing(_)) || shown.contains(&result.misreadings) {
            continue;
        }
        shown.push(result.misreadings.clone());
        result.example = Some(smallest_example(case, answer, submission));
    }
}

/// Keeps the models that predict `answer`. A model that circles for ever predicts running out of budget.
fn keep_fitting(models: &mut Vec<Model>, case: &Case, answer: &CaseResult) {
    // Most models end in one of a few positions, so each position is compared with the answer only once.
    let mut judged = Vec::new();
    models.retain(|model| {
        let Some(end) = model.play(case).end else { return matches!(answer, CaseResult::RanOut(_)) };
        if let Some(&(_, fits)) = judged.iter().find(|(other, _)| *other == end) {
            return fits;
        }
        let fits = matches!(answer, CaseResult::Maze(rows) if *rows == case.rows_with(&end));
        judged.push((end, fits));
        fits
    });
}

/// Shrinks a failed case. Shrinking runs with a low limit, so if the small case does not also fail in
/// the same way with the full limit, the example is the original case.
fn smallest_example(case: &Case, answer: &CaseResult, submission: &dyn Submission) -> Example {
    let fails_alike =
        |case: &Case, got: &CaseResult| discriminant(got) == discriminant(answer) && !got.is_right_for(case);
    let small = shrink(case, |smaller| fails_alike(smaller, &submission.answer(smaller, Effort::Brief)));
    let got = submission.answer(&small, Effort::Full);
    if fails_alike(&small, &got) { Example::new(&small, &got) } else { Example::new(case, answer) }
}
