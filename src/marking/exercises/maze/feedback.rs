//! What a student is told.

use super::example::Example;
use super::misreading::Misreading;
use super::observation::Observation;
use super::{Case, CaseResult, Run};
use crate::base::words::counted;
use crate::marking::Passage;
use crate::maze::Part;
use crate::view::{StyledText, Tone, printable};

/// How a submission did in one part of the exercise.
pub struct PartResult<'a> {
    pub part: Part,
    pub passed: usize,
    pub out_of: usize,
    pub undecided: usize,
    pub misreadings: Vec<Misreading>,
    pub observations: Vec<Observation>,
    /// For each different way in which it failed, the case that is best suited to be shown, and its
    /// run.
    pub failures: Vec<(&'a Case, &'a Run)>,
    /// For the first of the failures, if it has a list of moves.
    pub first_wrong_move: Option<usize>,
    pub examples: Vec<Example>,
}

impl PartResult<'_> {
    /// What follows the part's score on its line.
    fn verdict(&self) -> String {
        let names: Vec<&str> = self
            .misreadings
            .iter()
            .map(|misreading| misreading.name())
            .collect();
        match self.failures.first().map(|(_, run)| &run.result) {
            Some(CaseResult::Missing(what)) => format!(" {}", printable(what)),
            Some(_) if !names.is_empty() => format!(" Every answer fits {}.", names.join(" with ")),
            Some(CaseResult::Maze(_)) => " No known misreading fits these answers.".into(),
            _ => String::new(),
        }
    }

    /// What is known of the failures, besides their misreadings and examples.
    fn remarks(&self) -> Vec<String> {
        let mut remarks: Vec<String> = self
            .observations
            .iter()
            .map(|one| one.message.clone())
            .collect();
        if self.undecided > 0 {
            let cases = counted(self.undecided, "case");
            remarks.push(format!(
                "In {cases} it calls itself deeper than this browser allows. It may be right there."
            ));
        }
        if let Some(((case, _), number)) = self.failures.first().zip(self.first_wrong_move) {
            let (name, count, letter) = (
                &case.name,
                case.moves.len(),
                case.moves[number - 1].maze_letter(),
            );
            remarks.push(format!(
                "In {name} the program is first wrong after move {number} of {count} ({letter})."
            ));
        }
        for (case, run) in self.failures.iter().filter(|_| self.misreadings.is_empty()) {
            // An example is run with a lower limit, so only the case itself tells which limit was
            // passed.
            let is_untold = run.result.has_run_out()
                || (self.examples.is_empty() && matches!(run.result, CaseResult::Failed(_)));
            remarks.extend(
                run.result
                    .error_message()
                    .filter(|_| is_untold)
                    .map(|error| format!("{}: {error}", case.name)),
            );
        }
        remarks
    }
}

/// A line for each part, with its misreadings explained once each, and its examples.
pub fn passages(results: &[PartResult]) -> Vec<Passage> {
    let mut passages = Vec::new();
    let mut explained = Vec::new();
    for result in results {
        let PartResult {
            part,
            passed,
            out_of,
            misreadings,
            examples,
            ..
        } = result;
        let mut text = StyledText::default();
        let tone = if passed + result.undecided < *out_of {
            Tone::Bad
        } else {
            Tone::Good
        };
        text.show(
            tone,
            format_args!("Part {}: {passed} of {out_of}.", part.number()),
        );
        text.line(Tone::Plain, result.verdict());
        for misreading in misreadings {
            if !explained.contains(misreading) {
                explained.push(*misreading);
                text.line(Tone::Plain, format_args!("  {}", misreading.explanation()));
            }
        }
        for remark in result.remarks() {
            text.line(Tone::Plain, format_args!("  {}", printable(&remark)));
        }
        passages.push(text.into());
        passages.extend(examples.iter().map(Example::passage));
    }
    passages
}
