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

const MAX_STEPS: u64 = 100_000;

pub enum Preview {
    Games(Box<Games>),
    /// The script runs too long to tell.
    OutOfBudget,
}

/// Runs the script in memory, ignoring failures, and returns the games after the line at `offset`.
/// For a line in a loop, a test or a procedure, that is after the last time that the line ran.
pub fn preview(
    source: &Source,
    offset: usize,
    files: Rc<dyn Files>,
    watcher: &dyn Watcher,
) -> Preview {
    let index = source.line_index(offset);
    let line = source.line_start(index)..source.line_start(index + 1);
    let parsed = lang::parse(source);
    let script = Script {
        source: Rc::new(source.rewritten(source.text.clone())),
        statements: parsed.statements,
        names: parsed.names,
    };
    let (before, after) = script.statements.split_at(
        script
            .statements
            .partition_point(|stmt| stmt.span.start() < line.end),
    );
    let stmt_at_line = before.last().filter(|last| last.span.end() > line.start);
    let is_inside = stmt_at_line
        .is_some_and(|stmt| stmt.span.end() > line.end || is_test(stmt) || is_definition(stmt));
    let mut interpreter = Interpreter::new(Seed::default(), Rc::new(MemoryFiles::over(files)));
    interpreter.max_steps = MAX_STEPS;
    let linked = interpreter.link(&script);
    let mut observer = LineObserver {
        source: &script.source,
        line,
        on_line: None,
        above_line: None,
        watcher,
    };
    let mut run = |statements, observer: &mut LineObserver| {
        let result = Run::new(&mut interpreter, observer, OnFailure::KeepGoing)
            .run_statements(&linked, statements);
        (!matches!(result, Err(Stop::Fatal(_)))).then(|| interpreter.session().games().clone())
    };
    let at_end = run(before, &mut observer);
    // The body of a procedure runs only when the statements after its definition call it.
    if at_end.is_some() && stmt_at_line.is_some_and(is_definition) {
        run(after, &mut observer);
    }
    let observed = if is_inside {
        observer.on_line.or(observer.above_line)
    } else {
        None
    };
    match observed.or(at_end) {
        Some(games) => Preview::Games(Box::new(games)),
        None => Preview::OutOfBudget,
    }
}

fn is_test(stmt: &Stmt) -> bool {
    matches!(&stmt.kind, StmtKind::Control(control) if matches!(**control, Control::Test(..)))
}

fn is_definition(stmt: &Stmt) -> bool {
    matches!(&stmt.kind, StmtKind::Command(command) if matches!(**command, Command::Define(_)))
}

/// Keeps the games as they were after the statements on and above one line.
struct LineObserver<'a> {
    source: &'a Source,
    line: Range<usize>,
    /// The games after the last statement that ran on the line.
    on_line: Option<Games>,
    /// The games after the last statement above the line. They are shown if nothing on the line
    /// runs.
    above_line: Option<Games>,
    watcher: &'a dyn Watcher,
}

impl Watcher for LineObserver<'_> {
    fn is_interrupted(&self) -> bool {
        self.watcher.is_interrupted()
    }
}

impl Frontend for LineObserver<'_> {
    fn failure(&mut self, _: Problem) -> Result<(), Stop> {
        Ok(())
    }

    fn statement_observer(&mut self) -> Option<&mut dyn StatementObserver> {
        Some(self)
    }
}

impl StatementObserver for LineObserver<'_> {
    fn after_statement(&mut self, stmt: &Stmt, source: &Source, games: &Games) {
        if !std::ptr::eq(source, self.source) {
            return;
        }
        // A block belongs to the line on which it ends. A `test` or a `def` as a whole leaves the
        // games unchanged, so it must not replace what was seen inside it.
        let ends_here = stmt.span.end() > self.line.start && stmt.span.end() <= self.line.end;
        let covers = stmt.span.start() < self.line.end
            && stmt.span.end() > self.line.start
            && !matches!(stmt.kind, StmtKind::Control(_));
        if stmt.span.end() <= self.line.start {
            self.above_line = Some(games.clone());
        } else if (ends_here || covers) && !is_test(stmt) && !is_definition(stmt) {
            self.on_line = Some(games.clone());
        }
    }
}
