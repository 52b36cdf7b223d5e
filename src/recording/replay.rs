//! Plays a recording back, and verifies each step.

use std::io::Read;
use std::path::Path;

use super::documents::{self, Documents, NextDocument, damage_problem, field_line, place_of};
use super::format::{Header, StepDocument, StepOutcome, VERSION, is_same_state, maze_rows};
use super::steps::read_action;
use crate::base::code::ErrorCode;
use crate::files::{Files, check_text, decoded};
use crate::lang::load::{FileKind, RECORDING_FORMAT};

use crate::base::problem::{Problem, Warning};
use crate::base::rng::Seed;
use crate::base::source::{Place, Source};
use crate::base::words::{brief, joined, quoted, shell_word};
use crate::session::{Action, Effect, Entry, Journal, Refusal, Session, TryTag};

/// Reads a recording, and applies its steps one by one to a fresh session.
pub struct Replay {
    documents: Documents<Box<dyn Read>>,
    pub session: Session,
    /// How many steps have been replayed.
    pub steps: usize,
    /// Where a last step that was cut short begins, once the replay has come to it.
    pub cut_short: Option<Place>,
    /// Nothing after this step is read.
    pub last_step: Option<usize>,
    /// The name of the lesson, if this is a hand-in that gives it.
    pub lesson_name: Option<String>,
}

/// A step that came out as it was recorded.
pub struct ReplayedStep {
    pub entry: Entry,
    pub result: Result<Effect, Refusal>,
    tag: Option<TryTag>,
    document: Source,
}

impl ReplayedStep {
    pub fn place(&self) -> Place {
        command_place(&self.document)
    }
}

fn command_place(document: &Source) -> Place {
    place_of(document, field_line(document, "command"))
}

impl Replay {
    pub fn open(files: &dyn Files, path: &Path) -> Result<Self, Problem> {
        Self::new(files.open(path)?, path)
    }

    /// Reads the header.
    pub fn new(stream: impl Read + 'static, path: &Path) -> Result<Self, Problem> {
        let mut documents = Documents::new(Box::new(decoded(stream)) as Box<dyn Read>, path);
        let header = match documents.next()? {
            NextDocument::Whole(source) => read_header(&source)?,
            NextDocument::Unclosed(source) => return Err(no_header(&source)),
            NextDocument::End => {
                return Err(no_header(&Source::new(path.display().to_string(), "", 1)));
            }
        };
        Ok(Self {
            documents,
            session: Session::new(Seed(header.seed)),
            steps: 0,
            cut_short: None,
            last_step: None,
            lesson_name: header
                .lesson_name
                .and_then(|name| name.as_str().map(String::from)),
        })
    }

    /// Whether a tool has removed the recording's `...` lines.
    pub(super) fn is_rewritten(&self) -> bool {
        self.documents.is_rewritten
    }

    /// Applies and verifies the next step.
    pub fn next_step(&mut self) -> Result<Option<ReplayedStep>, Problem> {
        self.advance(true)
    }

    fn advance(&mut self, verifies: bool) -> Result<Option<ReplayedStep>, Problem> {
        if self.last_step == Some(self.steps) {
            return Ok(None);
        }
        self.read_step(verifies)
            .map_err(|problem| self.with_ways_out(problem))
    }

    fn with_ways_out(&self, problem: Problem) -> Problem {
        let file = shell_word(&self.documents.name);
        let mend = (problem.code() == ErrorCode::Diverged).then(|| {
            format!("if it was edited on purpose, `gridplay test --update {file}` mends it")
        });
        let save = (self.steps > 0).then(|| {
            format!(
                "`gridplay export {file} --to {} -o good.replay.yaml` saves the steps before this",
                self.steps
            )
        });
        let help = joined(problem.help.iter().cloned().chain(save).chain(mend), "; ");
        if help.is_empty() {
            problem
        } else {
            problem.with_shell_help(help)
        }
    }

    fn read_step(&mut self, verifies: bool) -> Result<Option<ReplayedStep>, Problem> {
        let document = match self.documents.next()? {
            NextDocument::Whole(document) => document,
            NextDocument::Unclosed(rest) => {
                documents::check_cut_short(&rest)?;
                self.cut_short = Some(place_of(&rest, field_line(&rest, "---")));
                return Ok(None);
            }
            NextDocument::End => return Ok(None),
        };
        let step: StepDocument = documents::parse(&document)?;
        let action = read_action(&step, self.steps + 1, &document)?;
        let result = self.session.apply(&action);
        let entry = Entry {
            asked: step.asked().filter(|_| matches!(action, Action::Note(_))),
            action,
            refused: result.is_err(),
            generated: step.generated,
        };
        let replayed = ReplayedStep {
            entry,
            result,
            tag: step.tag(),
            document,
        };
        if verifies {
            self.verify(&replayed, step.into_outcome())?;
        }
        self.steps += 1;
        Ok(Some(replayed))
    }

    /// Verifies all the remaining steps, and returns them as a journal.
    pub fn journal(&mut self) -> Result<Journal, Problem> {
        let (journal, failure) = self.read_remaining(true);
        match failure {
            Some(problem) => Err(problem),
            None => Ok(journal),
        }
    }

    /// Reads the steps without checking their recorded outcomes. If the file is damaged, it returns
    /// the steps before the damage, and the problem.
    pub fn unverified(mut self) -> (Journal, Option<Problem>) {
        self.read_remaining(false)
    }

    fn read_remaining(&mut self, verifies: bool) -> (Journal, Option<Problem>) {
        let mut journal = Journal::new(self.session.seed());
        let failure = loop {
            match self.advance(verifies) {
                Ok(Some(step)) => {
                    journal.set_tag(step.tag);
                    journal.push(step.entry);
                }
                Ok(None) => break None,
                Err(problem) => break Some(problem),
            }
        };
        journal.set_tag(None);
        (journal, failure)
    }

    /// The warning that the last step was cut short, if it was.
    pub fn cut_warning(&self) -> Option<Warning> {
        let message = format!(
            "step {}, the last, was cut short and is dropped",
            self.steps + 1
        );
        self.cut_short
            .clone()
            .map(|place| Warning::at(place, message))
    }

    fn verify(&self, replayed: &ReplayedStep, recorded: StepOutcome) -> Result<(), Problem> {
        let actual = StepOutcome::new(&replayed.result, self.session.games());
        let mut pairs = recorded.fields().into_iter().zip(actual.fields());
        let Some(((field, was), (_, is))) =
            pairs.find(|((_, was), (_, is))| !is_same_state(*was, *is))
        else {
            return Ok(());
        };
        let number = self.steps + 1;
        let difference = match (field, was, is, &replayed.result) {
            ("refused", None, _, Err(refusal)) => {
                format!("it was accepted, and now it is refused: {refusal}")
            }
            ("refused", Some(code), None, _) => {
                format!(
                    "it was refused with {}, and now it is accepted",
                    quoted(code)
                )
            }
            (_, None, ..) if recorded.is_incomplete() => {
                let message = format!("step {number} is damaged: it has no `{field}` field");
                return Err(damage_problem(
                    &replayed.document,
                    field_line(&replayed.document, "command"),
                    message,
                ));
            }
            ("board", Some(_), Some(_), _) => "the board is not as recorded".to_owned(),
            _ => format!(
                "`{field}` was `{}`, and now it is `{}`",
                brief(was.unwrap_or("absent"), 200),
                is.unwrap_or("absent")
            ),
        };
        let command = replayed.entry.action.typed().to_string();
        let mut problem = Problem::new(
            ErrorCode::Diverged,
            format!(
                "step {number}, {}, diverges: {difference}",
                quoted(&command)
            ),
        );
        let place = command_place(&replayed.document);
        problem.command = Some((command, place.line));
        problem.place = Some(place);
        Err(
            match (&recorded.board, &recorded.maze, self.session.maze()) {
                (Some(board), ..) if field != "maze" => problem.with_boards(
                    board
                        .split_whitespace()
                        .take(100)
                        .map(String::from)
                        .collect(),
                    self.session.game().board().rows(),
                ),
                (_, Some(state), Some(maze)) => {
                    problem.with_boards(maze_rows(maze, state), maze.rows())
                }
                _ => problem,
            },
        )
    }
}

fn no_header(source: &Source) -> Problem {
    let other_kind = || {
        check_text(source, false, ErrorCode::BadRecording)
            .err()
            .or_else(|| FileKind::Recording.wrong_kind_error(source))
    };
    other_kind().unwrap_or_else(|| {
        Problem::new(
            ErrorCode::BadRecording,
            format!("{} is no recording: it has no whole header", source.name),
        )
        .with_help(format!(
            "a recording begins with `format: {RECORDING_FORMAT}`, `version: {VERSION}` and a `...` line"
        ))
    })
}

fn read_header(source: &Source) -> Result<Header, Problem> {
    if !source.text.contains(RECORDING_FORMAT) {
        return Err(no_header(source));
    }
    let header: Header = documents::parse(source)?;
    let message = match header.version {
        _ if header.format != RECORDING_FORMAT => return Err(no_header(source)),
        VERSION => return Ok(header),
        0 => format!("there is no format version 0; this gridplay reads version {VERSION}"),
        newer => format!(
            "this recording has format version {newer}, and this gridplay reads only up to version {VERSION}"
        ),
    };
    Err(
        damage_problem(source, field_line(source, "version"), message)
            .with_help("open it with the gridplay that wrote it, or a newer one"),
    )
}
