//! The board as it stands after a line.

use std::ops::Range;
use std::rc::Rc;

use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::base::source::Source;
use crate::files::{Files, MemoryFiles};
use crate::interp::{Frontend, Interpreter, OnFailure, Run, StatementObserver, Stop, Watcher};
use crate::lang::load::Script;
use crate::lang::{self, Command, Control, Stmt, StmtKind};
use crate::session::Games;

const MOST_STEPS: u64 = 100_000;

pub enum Preview {
    Games(Box<Games>),
    /// The script runs too long to tell.
    OutOfBudget,
}

/// Runs the script in memory, passing over what fails. In a loop, a test or a procedure it is the
/// board after the last time that the line ran.
pub fn preview(source: &Source, offset: usize, files: Rc<dyn Files>, watcher: &dyn Watcher) -> Preview {
    let index = source.line_index(offset);
    let line = source.line_start(index)..source.line_start(index + 1);
    let parsed = lang::parse(source);
    let script = Script {
        source: Rc::new(source.rewritten(source.text.clone())),
        statements: parsed.statements,
        names: parsed.names,
    };
    let (before, after) =
        script.statements.split_at(script.statements.partition_point(|stmt| stmt.span.start() < line.end));
    let around = before.last().filter(|last| last.span.end() > line.start);
    let is_inside =
        around.is_some_and(|stmt| stmt.span.end() > line.end || is_test(stmt) || is_definition(stmt));
    let mut interpreter = Interpreter::new(Seed::default(), Rc::new(MemoryFiles::over(files)));
    interpreter.max_steps = MOST_STEPS;
    let unit = interpreter.link(&script);
    let mut observer = Observer { source: &script.source, line, seen: None, before: None, watcher };
    let mut run = |statements, observer: &mut Observer| {
        let result = Run::new(&mut interpreter, observer, OnFailure::KeepGoing).part(&unit, statements);
        (!matches!(result, Err(Stop::Fatal(_)))).then(|| interpreter.session().games().clone())
    };
    let at_end = run(before, &mut observer);
    if at_end.is_some() && around.is_some_and(is_definition) {
        run(after, &mut observer);
    }
    observer
        .seen
        .or(observer.before)
        .filter(|_| is_inside)
        .or(at_end)
        .map_or(Preview::OutOfBudget, |games| Preview::Games(Box::new(games)))
}

fn is_test(stmt: &Stmt) -> bool {
    matches!(&stmt.kind, StmtKind::Control(control) if matches!(**control, Control::Test(..)))
}

fn is_definition(stmt: &Stmt) -> bool {
    matches!(&stmt.kind, StmtKind::Command(command) if matches!(**command, Command::Define(_)))
}

struct Observer<'a> {
    source: &'a Source,
    line: Range<usize>,
    seen: Option<Games>,
    /// After the last statement above the line, for a line on which nothing runs.
    before: Option<Games>,
    watcher: &'a dyn Watcher,
}

impl Watcher for Observer<'_> {
    fn is_interrupted(&self) -> bool {
        self.watcher.is_interrupted()
    }
}

impl Frontend for Observer<'_> {
    fn failure(&mut self, _: Problem) -> Result<(), Stop> {
        Ok(())
    }

    fn statement_observer(&mut self) -> Option<&mut dyn StatementObserver> {
        Some(self)
    }
}

impl StatementObserver for Observer<'_> {
    fn after_statement(&mut self, stmt: &Stmt, source: &Source, games: &Games) {
        // A block counts for the line on which it ends. A test and a `def` leave nothing to see.
        let ends_here = stmt.span.end() > self.line.start && stmt.span.end() <= self.line.end;
        let covers = stmt.span.start() < self.line.end
            && stmt.span.end() > self.line.start
            && !matches!(stmt.kind, StmtKind::Control(_));
        match std::ptr::eq(source, self.source) {
            true if stmt.span.end() <= self.line.start => self.before = Some(games.clone()),
            true if (ends_here || covers) && !is_test(stmt) && !is_definition(stmt) => {
                self.seen = Some(games.clone())
            }
            _ => {}
        }
    }
}
