//! The question that `question.js` is asked about a case, and what its reply means for the marking.

use serde::Deserialize;
use serde_json::{Value, json};

use super::modules::Modules;
use crate::base::words::brief;
use crate::files::tree::file_name;
use crate::marking::exercises::maze::{Case, CaseResult, Run};
use crate::marking::file_names::{file_of, is_copy_of};
use crate::marking::{Attention, AttentionCode};
use crate::maze::Part;

/// How a question ended.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Reply {
    Answer(Value),
    Missing(String),
    Nothing(String),
    NotCurried(String),
    Threw(Thrown),
    RanOut(String),
    OutOfMemory(String),
    TimedOut(String),
}

#[derive(Deserialize)]
pub struct Thrown {
    pub message: String,
    pub stack: String,
    /// The engine gave the last line that it took note of, and the error may be some lines further
    /// on.
    #[serde(skip)]
    pub may_be_later: bool,
}

/// A reply, and what was noticed on the way to it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    pub reply: Reply,
    #[serde(flatten)]
    pub notes: Notes,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Notes {
    pub is_loaded: bool,
    /// gridplay's `helpers` stood in for a missing file.
    pub has_stand_in: bool,
    /// The first thing that the program used and the embedded engine lacks.
    pub lacking: Option<String>,
    pub printed: String,
    pub has_overflowed: bool,
}

/// The function that a part's file has to export.
pub fn function_of(part: Part) -> &'static str {
    let functions = [
        "onePlayerOneMove",
        "onePlayerManyMoves",
        "manyPlayersOneMove",
        "manyPlayersManyMoves",
    ];
    functions[usize::from(part.number()) - 1]
}

/// The `Question` of `question.js` for a case. An error says which file is missing.
pub fn question(case: &Case, modules: &Modules) -> Result<Value, CaseResult> {
    let missing = || CaseResult::Missing(format!("There is no file {}.", file_of(case.part)));
    let file = modules.file_for(case.part).ok_or_else(missing)?;
    let maze: Vec<Vec<char>> = case
        .rows()
        .iter()
        .map(|row| row.chars().collect())
        .collect();
    Ok(json!({
        "file": file, "name": function_of(case.part),
        "maze": maze, "moves": Case::letters(&case.moves), "isOneMove": !case.part.has_many_moves(),
    }))
}

impl Reply {
    /// Whether the program filled its stack or its memory.
    pub fn is_out_of_space(&self) -> bool {
        matches!(self, Self::OutOfMemory(_))
            || matches!(self, Self::Threw(thrown) if is_stack_overflow(&thrown.message))
    }

    /// The value that the program returned, or else why there is none.
    pub fn into_answer(self, modules: &Modules) -> Result<Value, CaseResult> {
        Err(match self {
            Self::Answer(value) => return Ok(value),
            Self::Missing(what) => CaseResult::Missing(what),
            Self::Nothing(what) => CaseResult::ReturnedNothing(what),
            Self::NotCurried(what) => CaseResult::NotCurried(what),
            Self::RanOut(why) | Self::OutOfMemory(why) => CaseResult::RanOut(why),
            Self::TimedOut(why) => CaseResult::TimedOut(why),
            Self::Threw(thrown) => {
                let (description, _) = describe(&thrown, modules);
                if is_stack_overflow(&thrown.message) {
                    CaseResult::RanOut(description)
                } else {
                    CaseResult::Failed(description)
                }
            }
        })
    }
}

impl Outcome {
    pub fn into_run(self, case: &Case, modules: &Modules) -> Run {
        let Self { reply, notes } = self;
        let has_thrown = matches!(reply, Reply::Threw(_));
        let source_line = match &reply {
            Reply::Threw(thrown) => describe(thrown, modules).1,
            _ => None,
        };
        let result = reply
            .into_answer(modules)
            .map_or_else(|failure| failure, maze_of);
        let error = result.error_message().unwrap_or_default();
        let mut attention = Vec::new();
        let mut raise = |code, message| attention.push(Attention { code, message });
        let wanted = file_of(case.part);
        if let Some(file) = modules
            .file_for(case.part)
            .filter(|file| !is_copy_of(file_name(file), &wanted))
        {
            let message = format!(
                "{file} exports {}, and was marked in place of {wanted}.",
                function_of(case.part)
            );
            raise(AttentionCode::WrongName, message);
        }
        if let Some(what) = &notes.lacking {
            let message = format!("It uses {what}, which the embedded engine lacks.");
            raise(AttentionCode::EngineLacks, message);
        }
        if has_thrown && !notes.is_loaded {
            raise(
                AttentionCode::DoesNotLoad,
                format!("A file does not load. {error}"),
            );
        }
        if has_thrown && notes.has_stand_in {
            let message = format!(
                "It has no helpers.js beside its parts, and threw with gridplay's in its place. {error}"
            );
            raise(AttentionCode::StandInHelpers, message);
        }
        let printed = notes.printed.lines().map(String::from).collect();
        Run {
            result,
            source_line,
            attention,
            printed,
            is_doubtful: notes.has_overflowed,
        }
    }
}

fn is_stack_overflow(message: &str) -> bool {
    message.contains("Maximum call stack")
}

fn maze_of(answer: Value) -> CaseResult {
    Vec::deserialize(&answer)
        .map(CaseResult::Maze)
        .unwrap_or_else(|_| {
            let returned = answer
                .as_str()
                .map_or_else(|| answer.to_string(), String::from);
            let advice = if returned == "[object Promise]" {
                " The function must not be `async`."
            } else {
                ""
            };
            CaseResult::Failed(format!(
                "It returned {}, which is no maze.{advice}",
                brief(&returned, 80)
            ))
        })
}

/// An error with its place, and the source line there if that is sure.
fn describe(
    Thrown {
        message,
        stack,
        may_be_later,
    }: &Thrown,
    modules: &Modules,
) -> (String, Option<String>) {
    let message = brief(message, 300);
    let Some((file, line)) = place(stack, modules) else {
        return (format!("It threw: {message}"), None);
    };
    let source = modules
        .text(file)
        .ok()
        .and_then(|text| text.split('\n').nth(line.checked_sub(1)?))
        .map(str::trim);
    let is_syntax = message.starts_with("SyntaxError");
    match source {
        // The error is then in the function that the engine wraps around the file.
        None if is_syntax => (
            format!("{file}: SyntaxError: the file ends too early. Is a bracket not closed?"),
            None,
        ),
        Some(_) if *may_be_later => (format!("{file}:{line} or below: {message}"), None),
        // For an assignment to a constant, QuickJS gives the line of some other statement.
        Some(source) if !message.ends_with("is read-only") => {
            let is_module =
                is_syntax && (source.starts_with("import ") || source.starts_with("export "));
            let advice = if is_module {
                ". Use `require` and `module.exports`, not `import` and `export`."
            } else {
                ""
            };
            (
                format!("{file}:{line}: {message}{advice}"),
                Some(format!("{line} | {}", brief(source, 160))),
            )
        }
        _ => (format!("{file}: {message}"), None),
    }
}

/// The file and line of the innermost frame that is the student's. A frame is `at f
/// (FILE:LINE:COLUMN)` or `at FILE:LINE:COLUMN`, and for a syntax error Node writes `FILE:LINE`.
fn place<'a>(stack: &'a str, modules: &Modules) -> Option<(&'a str, usize)> {
    stack.lines().find_map(|frame| {
        let place = match frame.trim().strip_prefix("at ") {
            Some(frame) => {
                let named = frame
                    .strip_suffix(')')
                    .and_then(|frame| frame.split_once(" ("));
                named.map_or(frame, |(_, place)| place).rsplit_once(':')?.0
            }
            None => frame,
        };
        let (file, line) = place.rsplit_once(':')?;
        modules.has(file).then_some((file, line.parse().ok()?))
    })
}
