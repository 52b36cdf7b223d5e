//! Reads a recording's steps a little ahead of the replay.
//!
//! Parsing YAML is most of a replay's work, and no step's parsing depends on another's, so a batch
//! of them is parsed on all cores.

use std::collections::VecDeque;
use std::io::Read;

use rayon::prelude::*;

use super::documents::{self, Documents, Next};
use super::format::Step;
use crate::lang::{self, Command, Constants, MazeCommand, StmtKind};
use crate::problem::Problem;
use crate::session::Action;
use crate::source::Source;
use crate::words::quoted;

const BATCH_BYTES: usize = 1 << 18;
/// Fewer steps are not worth starting threads for.
const LEAST_SHARED: usize = 200;

pub struct ReadStep {
    pub document: Source,
    pub step: Step,
    /// Or why its command cannot be replayed.
    pub action: Result<Action, String>,
}

pub struct Steps {
    documents: Documents<Box<dyn Read>>,
    /// An error waits here for its turn, so that the first fault in the file is the one reported.
    ready: VecDeque<Result<Next<ReadStep>, Problem>>,
}

impl Steps {
    pub fn new(documents: Documents<Box<dyn Read>>) -> Self {
        Self { documents, ready: VecDeque::new() }
    }

    pub fn next(&mut self) -> Result<Next<ReadStep>, Problem> {
        if self.ready.is_empty() {
            self.read_batch();
        }
        self.ready.pop_front().unwrap_or(Ok(Next::End))
    }

    fn read_batch(&mut self) {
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
        if batch.len() < LEAST_SHARED {
            self.ready.extend(batch.into_iter().map(parse));
        } else {
            self.ready = batch.into_par_iter().map(parse).collect::<Vec<_>>().into();
        }
    }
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
