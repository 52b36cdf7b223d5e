//! Adds up one student's verdicts and the lecturer's decisions. The wider decision wins: the total
//! over an item, and an item over its tests.

use super::decisions::ADJUSTMENT;
use super::{Assessment, Change, Decision, ItemPoints, Marker, Question, Scheme, Subject, Topic};
use crate::base::words::joined;
use crate::marking::{Attention, AttentionCode, Mark, Passage, PointOutcome, rounded};

/// Gives a mark its assessment, and brings its verdicts, flags and columns into line with that.
pub fn assess(mark: &mut Mark, scheme: &Scheme, decisions: &[Decision]) {
    let is_current = |one: &&Decision| !decisions.iter().any(|other| other.supersedes(one));
    let assessor = Assessor {
        scheme,
        decisions: decisions.iter().filter(is_current).collect(),
        verdicts: mark.points.iter().map(|point| point.outcome).collect(),
    };
    let assessment = assessor.assessment(mark);
    for (index, point) in mark.points.iter_mut().enumerate() {
        point.outcome = assessor.outcome(index);
    }
    assessor.drop_settled_doubts(mark);
    mark.attention.extend(outdated_flag(&assessment));
    assessor.update_columns(mark);
    mark.assessment = Some(assessment);
}

fn outdated_flag(assessment: &Assessment) -> Option<Attention> {
    let questions = assessment.questions.iter();
    let outdated = questions.filter(|one| one.topic == Topic::OutdatedDecision);
    let items = joined(outdated.map(|one| format!("`{}`", one.item)), ", ");
    (!items.is_empty()).then(|| Attention {
        code: AttentionCode::OutdatedDecision,
        message: format!(
            "The work, the tests or the scheme have changed since the decision on {items}."
        ),
    })
}

struct Assessor<'a> {
    scheme: &'a Scheme,
    decisions: Vec<&'a Decision>,
    /// gridplay's own, for each test.
    verdicts: Vec<PointOutcome>,
}

impl Assessor<'_> {
    /// The decision that gives a subject its points.
    fn decision(&self, subject: Subject) -> Option<&Decision> {
        let mut all = self.decisions.iter().copied();
        all.find(|one| one.subject == subject && one.points.is_some())
    }

    fn given(&self, subject: Subject) -> Option<f64> {
        self.decision(subject)?.points
    }

    /// The decision on something wider, which leaves this subject without effect.
    fn overriding(&self, subject: Subject) -> Option<&Decision> {
        let item = match subject {
            Subject::Total | Subject::Doubt(AttentionCode::UnclearIdentity) => return None,
            Subject::Test(test) if !self.decisions.is_empty() => {
                let mut items = self.scheme.items.iter();
                items.position(|item| item.tests.contains(&test))
            }
            _ => None,
        };
        self.decision(Subject::Total)
            .or_else(|| self.decision(Subject::Item(item?)))
    }

    fn is_decided(&self, subject: Subject) -> bool {
        self.decision(subject)
            .or(self.overriding(subject))
            .is_some()
    }

    /// Whether a person could still give a test more than gridplay has.
    fn is_in_question(&self, test: usize) -> bool {
        self.verdicts[test] != PointOutcome::Earned
            && self.scheme.worths[test] > 0.0
            && !self.is_decided(Subject::Test(test))
    }

    fn outcome(&self, test: usize) -> PointOutcome {
        match (self.given(Subject::Test(test)), self.verdicts[test]) {
            (Some(points), _) if self.scheme.worths[test] > 0.0 => {
                PointOutcome::earned_if(points == self.scheme.worths[test])
            }
            (_, PointOutcome::Undecided) if !self.is_in_question(test) => PointOutcome::Waived,
            (_, verdict) => verdict,
        }
    }

    fn own_points(&self, test: usize) -> f64 {
        self.scheme.worths[test] * f64::from(self.verdicts[test] == PointOutcome::Earned)
    }

    fn test_points(&self, test: usize) -> f64 {
        self.given(Subject::Test(test))
            .unwrap_or(self.own_points(test))
    }

    fn item_points(&self, index: usize) -> Option<f64> {
        let item = &self.scheme.items[index];
        let by_tests = || item.tests.iter().map(|&test| self.test_points(test)).sum();
        self.given(Subject::Item(index))
            .or_else(|| (item.by == Marker::Gridplay).then(by_tests))
    }

    /// What the adjustment and the decisions on doubts add.
    fn added(&self) -> f64 {
        let is_added = |subject: &Subject| subject.worth(self.scheme).is_none();
        let subjects = self.subjects().into_iter().filter(is_added);
        subjects.filter_map(|subject| self.given(subject)).sum()
    }

    /// What the decisions are about, each once.
    fn subjects(&self) -> Vec<Subject> {
        let mut subjects = Vec::new();
        for decision in &self.decisions {
            if !subjects.contains(&decision.subject) {
                subjects.push(decision.subject);
            }
        }
        subjects
    }

    fn assessment(&self, mark: &Mark) -> Assessment {
        let items = self.scheme.items.iter().enumerate();
        let items = Vec::from_iter(items.map(|(index, item)| ItemPoints {
            name: item.name.clone(),
            by: item.by,
            points: self.item_points(index),
            out_of: item.points,
        }));
        let out_of = self.scheme.total();
        let sum = items.iter().filter_map(|item| item.points).sum::<f64>() + self.added();
        let points = self.given(Subject::Total).unwrap_or(sum);
        let with_points = self.decisions.iter().filter(|one| one.points.is_some());
        let overridden = |one: &&Decision| Some((one.row, self.overriding(one.subject)?.row));
        Assessment {
            points: points.clamp(0.0, out_of),
            out_of,
            is_capped: !(0.0..=rounded(out_of)).contains(&rounded(points)),
            // They would not add up to a total that the lecturer has given.
            items: if self.is_decided(Subject::Total) {
                Vec::new()
            } else {
                items
            },
            changes: self
                .subjects()
                .into_iter()
                .filter_map(|subject| self.change(subject))
                .collect(),
            questions: self.questions(mark),
            overridden_rows: with_points.filter_map(overridden).collect(),
            is_identity_confirmed: self
                .decision(Subject::Doubt(AttentionCode::UnclearIdentity))
                .is_some_and(|decision| !decision.is_outdated()),
        }
    }

    fn change(&self, subject: Subject) -> Option<Change> {
        let rows = || self.decisions.iter().filter(|one| one.subject == subject);
        let mut comments = Vec::new();
        for Decision { comment, .. } in rows().copied() {
            if !comment.is_empty() && !comments.contains(comment) {
                comments.push(comment.clone());
            }
        }
        let points = self
            .given(subject)
            .filter(|_| self.overriding(subject).is_none());
        let tests = match &subject {
            Subject::Test(test) => std::slice::from_ref(test),
            Subject::Item(index) if self.scheme.items[*index].by == Marker::Gridplay => {
                &self.scheme.items[*index].tests
            }
            _ => &[],
        };
        let has_verdicts = tests
            .iter()
            .all(|&test| self.verdicts[test] != PointOutcome::Undecided);
        (points.is_some() || !comments.is_empty()).then(|| Change {
            name: subject.name(self.scheme).into(),
            points,
            out_of: subject.worth(self.scheme),
            before: (points.is_some() && !tests.is_empty() && has_verdicts)
                .then(|| tests.iter().map(|&test| self.own_points(test)).sum()),
            comments,
            is_outdated: rows().any(|one| one.is_outdated()),
        })
    }

    fn question(&self, topic: Topic, subject: Subject, reason: String) -> Question {
        Question {
            topic,
            subject,
            item: subject.name(self.scheme).into(),
            out_of: subject.worth(self.scheme),
            reason,
            points: String::new(),
            comment: String::new(),
        }
    }

    fn is_open_doubt(&self, code: AttentionCode) -> bool {
        let may_matter = code == AttentionCode::UnclearIdentity
            || (0..self.verdicts.len()).any(|test| self.is_in_question(test));
        code.is_doubt() && may_matter && !self.is_decided(Subject::Doubt(code))
    }

    fn outdated(&self) -> impl Iterator<Item = &Decision> {
        let has_effect =
            |one: &Decision| !one.comment.is_empty() || self.overriding(one.subject).is_none();
        self.decisions
            .iter()
            .copied()
            .filter(move |one| one.is_outdated() && has_effect(one))
    }

    fn questions(&self, mark: &Mark) -> Vec<Question> {
        let mut questions = Vec::from_iter(self.outdated().map(|decision| {
            let points = decision.points_to_confirm(self.scheme);
            let change = if points == decision.written_points {
                "The work or the tests have changed since this was decided."
            } else {
                "Its worth has changed since this was decided, so here is the same share."
            };
            let reason = format!("{change} Copy this row to confirm it.");
            Question {
                points,
                comment: decision.comment.clone(),
                ..self.question(Topic::OutdatedDecision, decision.subject, reason)
            }
        }));
        let said = |code| {
            let all = mark.attention.iter().filter(|one| one.code == code);
            joined(all.map(|one| &one.message), " ")
        };
        // A row for each test would bury the one thing to do.
        let unmarked = said(AttentionCode::NotMarked);
        if !unmarked.is_empty() && !self.is_decided(Subject::Total) {
            let topic = Topic::Doubt(AttentionCode::NotMarked.name());
            questions.push(self.question(topic, Subject::Total, unmarked));
            return questions;
        }
        for &code in AttentionCode::ALL {
            if mark.attention.iter().any(|one| one.code == code) && self.is_open_doubt(code) {
                let how = if code == AttentionCode::UnclearIdentity {
                    "Give 0 if the work is this student's."
                } else {
                    "Give the points to add, or 0 if the mark stands."
                };
                let reason = format!("{} {how}", said(code));
                questions.push(self.question(
                    Topic::Doubt(code.name()),
                    Subject::Doubt(code),
                    reason,
                ));
            }
        }
        for (test, point) in mark.points.iter().enumerate() {
            if point.outcome == PointOutcome::Undecided && self.is_in_question(test) {
                let topic = Topic::Test(point.remark.clone(), test);
                questions.push(self.question(
                    topic,
                    Subject::Test(test),
                    format!("Give 100% if it passes, or 0. {}", point.remark),
                ));
            }
        }
        for (index, item) in self.scheme.items.iter().enumerate() {
            let subject = Subject::Item(index);
            if item.by == Marker::Person && item.points > 0.0 && !self.is_decided(subject) {
                questions.push(self.question(
                    Topic::Item(index),
                    subject,
                    "A person marks this.".into(),
                ));
            }
        }
        questions
    }

    /// Nobody needs to look at what has been decided.
    fn drop_settled_doubts(&self, mark: &mut Mark) {
        let undecided = Vec::from_iter(mark.undecided().map(String::from));
        mark.passages.retain(
            |Passage {
                 undecided: tests, ..
             }| {
                tests.is_empty() || tests.iter().any(|test| undecided.contains(test))
            },
        );
        mark.attention.retain(|one| match one.code {
            AttentionCode::Unreadable | AttentionCode::NotMarked => !undecided.is_empty(),
            code => !code.is_doubt() || !self.is_decided(Subject::Doubt(code)),
        });
    }

    fn update_columns(&self, mark: &mut Mark) {
        let Scheme { items, tests, .. } = self.scheme;
        let cell = |points: Option<f64>| points.map(|points| rounded(points).to_string());
        mark.recount_columns();
        for (heading, value) in &mut mark.columns {
            let is_in_part = |&test: &usize| tests[test].group.as_ref() == Some(heading);
            let part = Vec::from_iter((0..tests.len()).filter(is_in_part));
            if part.is_empty() {
                continue;
            }
            // A test that has a row of its own still counts towards its part.
            let is_of_part = |&index: &usize| {
                let item = &items[index];
                item.by == Marker::Gridplay && item.tests.iter().any(|test| part.contains(test))
            };
            let points = (0..items.len())
                .filter(is_of_part)
                .filter_map(|index| self.item_points(index));
            *value = rounded(points.sum()).to_string();
        }
        let persons = (0..items.len()).filter(|&index| items[index].by == Marker::Person);
        for index in persons {
            let heading = items[index].name.clone();
            mark.columns.retain(|(other, _)| *other != heading);
            mark.columns
                .push((heading, cell(self.item_points(index)).unwrap_or_default()));
        }
        let added =
            Some(self.added()).filter(|&added| added != 0.0 && !self.is_decided(Subject::Total));
        mark.columns
            .push((ADJUSTMENT.into(), cell(added).unwrap_or_default()));
    }
}
