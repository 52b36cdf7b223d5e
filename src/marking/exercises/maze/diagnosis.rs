//! From a submission's answers to its mark, the misreading behind them, and a small example.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::example::{Example, first_wrong_move, is_same_failure};
use super::feedback::{PartResult, passages};
use super::misreading::Misreading;
use super::model::Model;
use super::observation::observations;
use super::{Case, CaseResult, Effort, Run, Submission, cases};
use crate::base::rng::Seed;
use crate::marking::{Attention, AttentionCode, Finding, Mark, Point, PointOutcome};
use crate::maze::Part;

const PROBES_PER_PART: usize = 15;
const MAX_EXAMPLES_PER_PART: usize = 3;

/// The cases that a class is marked on.
#[derive(Clone)]
pub struct Exam {
    pub cases: Vec<Case>,
    /// The indices of the cases in the order in which to run them. In each part the lightest come
    /// first, so that a program shows what it needs on the cases that it is least likely to loop
    /// on.
    pub order: Vec<usize>,
    /// Extra cases for each part, made when first needed. They confirm a diagnosis and earn no
    /// points.
    probes: [OnceLock<Vec<Case>>; 4],
}

/// A case with a submission's answer to it.
struct AnsweredCase<'a> {
    case: &'a Case,
    run: &'a Run,
    is_right: bool,
}

impl AnsweredCase<'_> {
    fn is_undecided(&self) -> bool {
        !self.is_right && self.run.is_doubtful
    }
}

pub(super) fn heading(part: Part) -> String {
    format!("part {}", part.number())
}

fn column(part: Part, passed: usize) -> (String, String) {
    (heading(part), passed.to_string())
}

impl Exam {
    pub fn new(cases: Vec<Case>) -> Self {
        let mut order: Vec<usize> = (0..cases.len()).collect();
        order.sort_by_cached_key(|&index| (cases[index].part, cases[index].weight()));
        Self {
            cases,
            order,
            probes: Default::default(),
        }
    }

    /// How many of `runs`, which are in the order of the cases, are right.
    pub fn score(&self, runs: &[Run]) -> usize {
        self.cases
            .iter()
            .zip(runs)
            .filter(|(case, run)| run.result.is_right_for(case))
            .count()
    }

    /// Runs the cases one after another, and returns the runs in the order of the cases.
    pub fn run_in_order(&self, submission: &dyn Submission, after_each: impl Fn()) -> Vec<Run> {
        let run = |&index: &usize| {
            let run = submission.run(&self.cases[index], Effort::Full);
            after_each();
            (index, run)
        };
        self.order
            .iter()
            .map(run)
            .collect::<BTreeMap<_, _>>()
            .into_values()
            .collect()
    }

    /// The mark of a submission that could not be run to its end, for a reason that may not be its
    /// fault.
    pub fn undecided(&self, why: Attention) -> Mark {
        let point = |case: &Case| Point::new(&case.name, PointOutcome::Undecided, &why.message);
        let parts = Part::ALL
            .into_iter()
            .filter(|&part| self.cases.iter().any(|case| case.part == part));
        Mark {
            points: self.cases.iter().map(point).collect(),
            columns: parts.map(|part| column(part, 0)).collect(),
            attention: vec![why],
            ..Mark::default()
        }
    }

    /// Marks `runs`, which are in the order of the cases. The submission is run again to diagnose
    /// its failures and to shrink them.
    pub(super) fn mark(&self, submission: &dyn Submission, runs: &[Run]) -> Mark {
        let answered: Vec<AnsweredCase> = self
            .cases
            .iter()
            .zip(runs)
            .map(|(case, run)| AnsweredCase {
                case,
                run,
                is_right: run.result.is_right_for(case),
            })
            .collect();
        let mut results: Vec<PartResult> = Part::ALL
            .into_iter()
            .filter_map(|part| self.mark_part(part, submission, &answered))
            .collect();
        add_examples(&mut results, submission);
        let is_found = |misreading: &&Misreading| {
            results
                .iter()
                .any(|result| result.misreadings.contains(misreading))
        };
        Mark {
            files: submission.files(),
            points: answered.iter().map(|one| one.run.point(one.case)).collect(),
            columns: results
                .iter()
                .map(|result| column(result.part, result.passed))
                .collect(),
            misreadings: Misreading::ALL
                .iter()
                .filter(is_found)
                .map(|misreading| misreading.name().into())
                .collect(),
            passages: passages(&results),
            attention: attention(&answered, submission),
            observations: results
                .iter()
                .flat_map(|result| {
                    result.observations.iter().map(|one| Finding {
                        part: result.part.number(),
                        code: one.code.name().into(),
                        message: one.message.clone(),
                    })
                })
                .collect(),
            ..Mark::default()
        }
    }

    /// The result of one part, still without examples. `None` if the exam has no case for that
    /// part.
    fn mark_part<'a>(
        &self,
        part: Part,
        submission: &dyn Submission,
        answered: &[AnsweredCase<'a>],
    ) -> Option<PartResult<'a>> {
        let (undecided, in_part): (Vec<&AnsweredCase>, Vec<_>) = answered
            .iter()
            .filter(|answered| answered.case.part == part)
            .partition(|one| one.is_undecided());
        if in_part.is_empty() && undecided.is_empty() {
            return None;
        }
        let passed = in_part.iter().filter(|answered| answered.is_right).count();
        let misreadings = if passed < in_part.len() {
            self.diagnose(part, submission, &in_part)
        } else {
            Vec::new()
        };
        let mut failures = different_failures(&in_part);
        let (observations, first_wrong_move) = if misreadings.is_empty() {
            let answers: Vec<_> = in_part
                .iter()
                .map(|answered| (answered.case, &answered.run.result))
                .collect();
            let wrong_move = failures
                .first()
                .and_then(|(case, run)| first_wrong_move(case, &run.result, submission));
            (observations(&answers), wrong_move)
        } else {
            // One misreading is one failure, even if it makes some slides circle and others end
            // wrongly.
            failures.truncate(1);
            (Vec::new(), None)
        };
        let (out_of, examples) = (in_part.len() + undecided.len(), Vec::new());
        Some(PartResult {
            part,
            passed,
            out_of,
            undecided: undecided.len(),
            misreadings,
            observations,
            failures,
            first_wrong_move,
            examples,
        })
    }

    /// The one misreading, or else the one pair, that predicts every answer. If several do, none is
    /// named.
    fn diagnose(
        &self,
        part: Part,
        submission: &dyn Submission,
        answered: &[&AnsweredCase],
    ) -> Vec<Misreading> {
        let singles = Misreading::affecting(part);
        let pairs = singles.iter().enumerate().flat_map(|(index, &one)| {
            singles[index + 1..]
                .iter()
                .map(move |&other| vec![one, other])
        });
        let sets: Vec<Vec<Misreading>> = singles
            .iter()
            .map(|&single| vec![single])
            .chain(pairs)
            .collect();
        let mut fitting: Vec<Model> = sets
            .iter()
            .flat_map(|set| Model::with_any_quirks(set))
            .collect();
        for AnsweredCase { case, run, .. } in answered {
            keep_fitting(&mut fitting, case, &run.result);
        }
        for probe in self.probes(part) {
            if fitting.is_empty() {
                break;
            }
            let may_circle = fitting.iter().any(|model| model.play(probe).end.is_none());
            let effort = if may_circle {
                Effort::Brief
            } else {
                Effort::Full
            };
            keep_fitting(&mut fitting, probe, &submission.run(probe, effort).result);
        }
        // Single misreadings come before pairs, so the first model that is left is a simplest one.
        let Some(first) = fitting.first() else {
            return Vec::new();
        };
        let simplest = first.misreadings;
        let has_rival = fitting.iter().any(|other| {
            other.misreadings.len() == simplest.len() && other.misreadings != simplest
        });
        if has_rival {
            Vec::new()
        } else {
            simplest.to_vec()
        }
    }

    /// The probes of a part. Their seed is a hash of the exam's moves, so they are as secret as its
    /// cases.
    fn probes(&self, part: Part) -> &[Case] {
        self.probes[usize::from(part.number()) - 1].get_or_init(|| {
            let moves = self.cases.iter().flat_map(|case| &case.moves);
            let hash = moves.fold(-1, |hash: i64, &way| {
                hash.wrapping_mul(31).wrapping_add(way as i64)
            });
            cases(part, PROBES_PER_PART, Seed(hash))
        })
    }
}

/// A failed case for each way in which the cases of a part fail, the clearest first.
fn different_failures<'a>(answered: &[&AnsweredCase<'a>]) -> Vec<(&'a Case, &'a Run)> {
    let mut failed: Vec<_> = answered
        .iter()
        .filter(|one| !one.is_right)
        .map(|one| (one.case, one.run))
        .collect();
    // The clearest failure depends on no ruling, is a wrong maze rather than an error, and is
    // small.
    failed.sort_by_cached_key(|(case, run)| {
        (
            case.ruling().is_some(),
            run.result.error_message().is_some(),
            case.weight(),
        )
    });
    let mut different: Vec<(&Case, &Run)> = Vec::new();
    for (case, run) in failed {
        if !different
            .iter()
            .any(|(_, other)| is_same_failure(&other.result, &run.result))
        {
            different.push((case, run));
        }
    }
    different.truncate(MAX_EXAMPLES_PER_PART);
    different
}

/// Gives each failure an example, unless an earlier part has shown the same one.
fn add_examples(results: &mut [PartResult], submission: &dyn Submission) {
    let mut explained = Vec::new();
    let mut shown: Vec<Example> = Vec::new();
    for result in results {
        let codes: Vec<_> = result.observations.iter().map(|one| one.code).collect();
        for &(case, run) in &result.failures {
            let cause = (result.misreadings.clone(), codes.clone());
            // Two wrong mazes that nothing explains may well have two causes, and so may two
            // endless loops.
            let is_known = !cause.0.is_empty()
                || !codes.is_empty()
                || matches!(run.result, CaseResult::Failed(_));
            let is_explained = |(other, answer): &(_, &CaseResult)| {
                *other == cause && (!cause.0.is_empty() || is_same_failure(answer, &run.result))
            };
            if matches!(run.result, CaseResult::Missing(_))
                || (is_known && explained.iter().any(is_explained))
            {
                continue;
            }
            explained.push((cause, &run.result));
            let example = Example::smallest(case, run, submission);
            if !shown.iter().any(|other| other.repeats(&example)) {
                shown.push(example.clone());
                result.examples.push(example);
            }
        }
    }
}

/// The reasons for a person to look. Each code is given once, except that each file is named.
fn attention(answered: &[AnsweredCase], submission: &dyn Submission) -> Vec<Attention> {
    let always_failed = answered
        .iter()
        .all(|one| matches!(one.run.result, CaseResult::Failed(_)));
    let mut reasons = Vec::from_iter(submission.if_never_answered().filter(|_| always_failed));
    for reason in answered
        .iter()
        .flat_map(|one| one.run.all_attention(one.case))
    {
        let is_about_file = matches!(
            reason.code,
            AttentionCode::Missing | AttentionCode::DoesNotLoad | AttentionCode::WrongName
        );
        if !reasons.iter().any(|other| {
            if is_about_file {
                *other == reason
            } else {
                other.code == reason.code
            }
        }) {
            reasons.push(reason);
        }
    }
    reasons
}

/// Keeps the models that predict `answer`. A model that circles for ever predicts running out of
/// budget.
fn keep_fitting(models: &mut Vec<Model>, case: &Case, answer: &CaseResult) {
    // Most models end in one of a few positions, so each position is compared with the answer only
    // once.
    let mut judged = Vec::new();
    models.retain(|model| {
        let Some(end) = model.play(case).end else {
            return answer.has_run_out();
        };
        if let Some(&(_, fits)) = judged.iter().find(|(other, _)| *other == end) {
            return fits;
        }
        let fits = matches!(answer, CaseResult::Maze(rows) if *rows == case.rows_with(&end));
        judged.push((end, fits));
        fits
    });
}
