//! One run of a script as a test.

use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Options;
use super::update::Edits;
use crate::base::code::ErrorCode;
use crate::base::problem::{Problem, Warning};
use crate::base::rng::Seed;
use crate::base::source::{Place, Source};
use crate::files::{Files, Found};
use crate::interp::{Frontend, Interpreter, Mismatch, OnFailure, Run, Stop, Watcher};
use crate::lang::load::Script;
use crate::lang::{Command, Control, Stmt, StmtKind};

/// An update goes on past so many expectations that it cannot mend.
const MOST_UNMENDED: usize = 10;
/// A loop can give the same warning without end.
const MOST_WARNINGS: usize = 20;

pub struct Tester<'a> {
    pub edits: Option<Edits<'a>>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Warning>,
    files: Rc<dyn Files>,
    /// For each script by name, where the expectations that ran begin.
    reached: FxHashMap<String, FxHashSet<usize>>,
    /// The first expectation that `quit` kept from ever running.
    unreached: Option<Place>,
}

impl<'a> Tester<'a> {
    pub fn run(script: &Script, files: Rc<dyn Files>, options: Options, edits: Option<Edits<'a>>) -> Self {
        let mut interpreter = Interpreter::new(Seed::default(), Rc::clone(&files));
        interpreter.max_steps = options.max_steps;
        let (problems, warnings, reached, unreached) = Default::default();
        let mut tester = Self { edits, problems, warnings, files, reached, unreached };
        let on_failure = if options.update { OnFailure::KeepGoing } else { OnFailure::Stop };
        let result = Run::new(&mut interpreter, &mut tester, on_failure).script(script);
        tester.problems.extend(result.err().and_then(Stop::into_problem));
        if tester.problems.is_empty() {
            tester.doubt(&script.source.name);
        }
        tester
    }

    /// Warns of a pass that may mean nothing.
    fn doubt(&mut self, name: &str) {
        if let Some(place) = self.unreached.take() {
            self.warnings.push(Warning::at(
                place,
                format!("{name} passes, but `quit` left this expectation unreached"),
            ));
        } else if self.reached.is_empty() {
            self.warnings.push(Warning::new(format!("{name} passes, but no expectation ran")));
        }
    }

    fn first_unreached(
        &self,
        statements: &[Stmt],
        source: &Source,
        sourced: &mut Vec<PathBuf>,
    ) -> Option<Place> {
        statements.iter().find_map(|stmt| match &stmt.kind {
            _ if is_expectation(stmt) => {
                let has_run =
                    self.reached.get(&source.name).is_some_and(|starts| starts.contains(&stmt.span.start()));
                (!has_run).then(|| source.place(stmt.span.range()))
            }
            StmtKind::Control(control) if let Control::Source(written) = &**control => {
                let path = self.files.locate(written, source);
                let real = self.files.real_path(&path);
                if sourced.contains(&real) || self.files.find(&path) != Found::File {
                    return None;
                }
                sourced.push(real);
                let script = Script::load(&*self.files, &path).ok()?;
                self.first_unreached(&script.statements, &script.source, sourced)
            }
            StmtKind::Control(control) => {
                control.blocks().into_iter().find_map(|block| self.first_unreached(block, source, sourced))
            }
            _ => None,
        })
    }
}

fn is_expectation(stmt: &Stmt) -> bool {
    match &stmt.kind {
        StmtKind::Command(command) => matches!(**command, Command::Expect(_)),
        StmtKind::Control(control) => matches!(**control, Control::ExpectError(..) | Control::Task(_)),
        _ => false,
    }
}

impl Watcher for Tester<'_> {}

impl Frontend for Tester<'_> {
    /// A failed expectation changes nothing, so those after it can still be updated. After any
    /// other failure the game is not what the script means.
    fn failure(&mut self, problem: Problem) -> Result<(), Stop> {
        let is_harmless = problem.code == ErrorCode::Expectation && !problem.spoils_games;
        if !is_harmless || self.problems.len() == MOST_UNMENDED {
            return Err(Stop::Fatal(problem));
        }
        self.problems.push(problem);
        Ok(())
    }

    fn warning(&mut self, warning: Warning) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning);
        }
    }

    fn expecting(&mut self, stmt: &Stmt, source: &Source) {
        match self.reached.get_mut(&source.name) {
            Some(starts) => drop(starts.insert(stmt.span.start())),
            None => drop(self.reached.insert(source.name.clone(), FxHashSet::from_iter([stmt.span.start()]))),
        }
    }

    fn left_out(&mut self, statements: &[Stmt], source: &Source) {
        if self.unreached.is_none() {
            self.unreached = self.first_unreached(statements, source, &mut Vec::new());
        }
    }

    fn mend(&mut self, stmt: &Stmt, mismatch: &Mismatch) -> bool {
        match (&mut self.edits, &mismatch.truth) {
            (Some(edits), Some(truth)) => edits.rewrite(stmt.span, truth),
            _ => false,
        }
    }
}
