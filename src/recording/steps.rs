//! Reads a recording's steps a little ahead of the replay.
//!
//! Parsing YAML is most of a replay's work, and no step's parsing depends on another's, so other
//! threads parse the next batches while this one is replayed.

use std::collections::VecDeque;
use std::io::Read;
use std::thread::{self, JoinHandle};

use super::documents::{self, Documents, Next};
use super::format::Step;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::base::words::quoted;
use crate::lang::{self, Command, Constants, MazeCommand, StmtKind};
use crate::session::Action;

const BATCH_BYTES: usize = 1 << 18;
/// About so many threads parse as fast as one replays.
const BATCHES_AHEAD: usize = 3;

/// An error waits in a batch for its turn, so that the first fault in the file is the one reported.
type Batch<T> = Vec<Result<Next<T>, Problem>>;

pub struct ReadStep {
    pub document: Source,
    pub step: Step,
    /// Or why its command cannot be replayed.
    pub action: Result<Action, String>,
}

pub struct Steps {
    documents: Documents<Box<dyn Read>>,
    ready: std::vec::IntoIter<Result<Next<ReadStep>, Problem>>,
    /// Plain threads, because waiting for a pool from within `gridplay test`'s own could never end.
    parsing: VecDeque<JoinHandle<Batch<ReadStep>>>,
    /// Follows those being parsed. It ends the file or holds a huge step, so nothing is read past it.
    held_back: Option<Batch<Source>>,
}

impl Steps {
    pub fn new(documents: Documents<Box<dyn Read>>) -> Self {
        Self { documents, ready: Default::default(), parsing: VecDeque::new(), held_back: None }
    }

    pub fn next(&mut self) -> Result<Next<ReadStep>, Problem> {
        if self.ready.len() == 0 {
            self.read_ahead();
            let batch = match self.parsing.pop_front() {
                Some(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                None => parse_batch(self.held_back.take().unwrap_or_default()),
            };
            self.ready = batch.into_iter();
        }
        self.ready.next().unwrap_or(Ok(Next::End))
    }

    fn read_ahead(&mut self) {
        while self.held_back.is_none() && self.parsing.len() < BATCHES_AHEAD {
            let batch = self.read_batch();
            match batch.last() {
                Some(Ok(Next::Whole(step))) if step.text.len() < BATCH_BYTES => {
                    self.parsing.push_back(thread::spawn(|| parse_batch(batch)));
                }
                _ => self.held_back = Some(batch),
            }
        }
    }

    fn read_batch(&mut self) -> Batch<Source> {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while bytes < BATCH_BYTES {
            let next = self.documents.next();
            bytes += if let Ok(Next::Whole(document)) = &next {
                document.text.len() + "...".len()
            } else {
                BATCH_BYTES
            };
            batch.push(next);
        }
        batch
    }
}

fn parse_batch(batch: Batch<Source>) -> Batch<ReadStep> {
    batch.into_iter().map(parse).collect()
}

fn parse(next: Result<Next, Problem>) -> Result<Next<ReadStep>, Problem> {
    Ok(match next? {
        Next::Whole(document) => {
            let step = documents::parse(&document)?;
            Next::Whole(ReadStep { action: read_action(&step), step, document })
        }
        Next::Unclosed(rest) => Next::Unclosed(rest),
        Next::End => Next::End,
    })
}

/// Only an [`Action`] can come of this, so no step can touch a file or ask a strategy.
fn read_action(step: &Step) -> Result<Action, String> {
    let robots = step.robots.as_ref().map(|steps| format!(" robots {steps}"));
    let source = Source::new("", step.command.clone() + &robots.unwrap_or_default(), 1);
    let cause = |problem: Problem| problem.message.clone();
    match lang::parse_one(&source).map_err(cause)? {
        Some(StmtKind::Act(action)) => Ok(action),
        Some(StmtKind::Move { user_move, .. }) => Ok(Action::Round(user_move, [].into())),
        Some(StmtKind::Template(template)) => template.resolve(&Constants).map_err(cause),
        Some(StmtKind::Command(ref command))
            if let Command::Maze(MazeCommand::BadLayout(_, error)) = &**command =>
        {
            Err(error.to_string())
        }
        _ => Err(format!(
            "{} is not one command that only plays, and a replay runs nothing else",
            quoted(&step.command)
        )),
    }
}
