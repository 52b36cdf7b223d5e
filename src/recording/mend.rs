//! `test --update` for a recording whose commands a person has edited. Only the lines of the fields
//! that are wrong are changed, so that comments and the person's own fields stay.

use std::collections::BTreeMap;
use std::path::Path;

use super::Replay;
use super::documents::{self, Documents, NextDocument};
use super::format::{StepDocument, StepOutcome, field_line_text, is_same_state};
use super::steps::read_action;
use crate::base::budget::UNWATCHED;
use crate::base::code::ErrorCode;
use crate::base::edits::Edit;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::base::words::{line_end_of, lines_with_offsets};
use crate::session::{Action, Effect, Entry, Journal, Refusal, Session};
use crate::space::{Solver, spell_turn};

pub struct Mended {
    pub edits: Vec<Edit>,
    /// A sentence for each robots' turn that was played anew, and for each new answer.
    pub remarks: Vec<String>,
}

/// What stands in place of a line of the file, by the line's index.
type Replacements = BTreeMap<usize, Vec<String>>;

/// `ask` gives the note that a question leaves after these steps. It is called for each answer that
/// is kept after a changed step, since that may no longer be true.
pub fn mend(
    source: &Source,
    ask: impl Fn(&Session, &Journal, &str) -> Option<Action>,
) -> Result<Mended, Problem> {
    let path = Path::new(&source.name);
    let header = Replay::new(std::io::Cursor::new(source.text.clone()), path)?;
    let mut session = header.session;
    let mut journal = Journal::new(session.seed());
    let mut solver = Solver::default();
    let mut documents = Documents::new(source.text.as_bytes(), path);
    documents.next()?;
    let (mut replacements, mut remarks) = (Replacements::new(), Vec::new());
    for number in 1.. {
        let NextDocument::Whole(document) = documents.next()? else {
            break;
        };
        let step: StepDocument = documents::parse(&document)?;
        if header.lesson_name.is_some() || step.tag().is_some() {
            let message = format!("{} is a hand-in, and so is never updated", source.name);
            return Err(Problem::new(ErrorCode::NotAllowed, message));
        }
        let mut action = read_action(&step, number, &document)?;
        let mut result = session.apply(&action);
        let mut fields = Vec::new();
        if let (Action::Note(_), Some(asked)) = (&action, step.asked())
            && !replacements.is_empty()
            && let Some(note) = ask(&session, &journal, &asked).filter(|note| *note != action)
        {
            remarks.push(format!("step {number}: `{asked}` has another answer now"));
            fields.push(("command", Some(note.to_string())));
        }
        if let Action::Round(user_move, _) = action
            && is_illegal_turn(&result)
            && step.refused.as_deref() != Some(ErrorCode::IllegalRobotTurn.name())
        {
            let strategy = session.strategy();
            let steps = strategy.reply(
                session.game(),
                user_move,
                session.seed(),
                &mut solver,
                UNWATCHED,
            )?;
            let turn = spell_turn(&steps);
            remarks.push(format!(
                "step {number}: the recorded robots' turn is not legal there, so {strategy} played it: {turn}"
            ));
            if step.command.to_lowercase().contains("robots") {
                fields.push(("command", Some(user_move.to_string())));
            }
            fields.push(("robots", (!steps.is_empty()).then_some(turn)));
            action = Action::Round(user_move, steps.into());
            result = session.apply(&action);
        }
        journal.push(Entry {
            refused: result.is_err(),
            ..Entry::of(action)
        });
        fields.extend(changed_fields(&step.into_outcome(), &result, &session));
        replace_fields(&document, fields, &mut replacements);
    }
    Ok(Mended {
        edits: as_edits(&source.text, &replacements),
        remarks,
    })
}

fn is_illegal_turn(result: &Result<Effect, Refusal>) -> bool {
    result
        .as_ref()
        .is_err_and(|refusal| refusal.code() == ErrorCode::IllegalRobotTurn)
}

/// Each field that is not as recorded, with its value if it is to have one.
fn changed_fields(
    recorded: &StepOutcome,
    result: &Result<Effect, Refusal>,
    session: &Session,
) -> Vec<(&'static str, Option<String>)> {
    let actual = StepOutcome::new(result, session.games());
    let pairs = recorded.fields().into_iter().zip(actual.fields());
    pairs
        .filter(|((_, was), (_, is))| !is_same_state(*was, *is))
        .map(|(_, (name, is))| (name, is.map(String::from)))
        .collect()
}

fn replace_fields(
    document: &Source,
    fields: Vec<(&str, Option<String>)>,
    replacements: &mut Replacements,
) {
    let lines: Vec<&str> = document.text.lines().collect();
    let in_file = |index: usize| document.first_line - 1 + index;
    let is_content = |line: &&str| !line.trim().is_empty() && !line.trim().starts_with('#');
    let mut added = Vec::new();
    for (name, value) in fields {
        let new = value.map(|value| field_line_text(name, &value));
        let is_named = |line: &&str| {
            line.split_once(':')
                .is_some_and(|(key, _)| key.trim_end() == name)
        };
        let Some(first) = lines.iter().position(is_named) else {
            added.extend(new);
            continue;
        };
        // Only a note can hold a `#`, and that ends in a quote.
        let end_of_note = lines[first].rfind('"').filter(|_| name == "command");
        let rest = &lines[first][end_of_note.unwrap_or(0)..];
        let comment = rest.find(" #").map(|at| &rest[at..]);
        let line = new.unwrap_or_default() + comment.unwrap_or_default();
        let kept = Some(line.trim_start().to_owned()).filter(|line| !line.is_empty());
        replacements.insert(in_file(first), Vec::from_iter(kept));
        let continued = lines[first + 1..]
            .iter()
            .take_while(|line| line.starts_with(' ') && is_content(line));
        for (index, _) in (first + 1..).zip(continued) {
            replacements.insert(in_file(index), Vec::new());
        }
    }
    if !added.is_empty()
        && let Some(last) = lines.iter().rposition(is_content)
    {
        let in_place = replacements.entry(in_file(last));
        in_place
            .or_insert_with(|| vec![lines[last].into()])
            .extend(added);
    }
}

fn as_edits(text: &str, replacements: &Replacements) -> Vec<Edit> {
    let line_end = line_end_of(text);
    let starts: Vec<usize> = lines_with_offsets(text).map(|(start, _)| start).collect();
    let start_of = |index: usize| starts.get(index).copied().unwrap_or(text.len());
    let edit = |(&index, lines): (&usize, &Vec<String>)| {
        let new = lines.iter().flat_map(|line| [line.as_str(), line_end]);
        (start_of(index)..start_of(index + 1), new.collect())
    };
    replacements.iter().map(edit).collect()
}
