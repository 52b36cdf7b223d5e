//! One run of a script as a test.

use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::update::Edits;
use super::{Options, TestResult};
use crate::base::code::ErrorCode;
use crate::base::problem::{Problem, Warning};
use crate::base::source::{Place, Source};
use crate::base::words::brief;
use crate::files::{Files, PathKind};
use crate::interp::{
    Answer, Body, Frontend, Interpreter, Mismatch, OnFailure, Run, Stop, TestObserver, Watcher,
};
use crate::lang::load::Script;
use crate::lang::{Arg, Command, Control, Stmt, StmtKind};

/// An update goes on past so many expectations that it cannot mend.
const MOST_UNMENDED: usize = 10;
/// A loop can give the same warning without end.
const MOST_WARNINGS: usize = 20;
const MOST_TESTS: usize = 100_000;

/// Of what a test prints, so many of the last lines are kept.
const MOST_PRINTED: usize = 100;

pub struct Tester<'a> {
    pub edits: Option<Edits<'a>>,
    /// The named tests that have ended.
    pub cases: Vec<TestResult>,
    /// Whether the script came to a named test, even one that the filter passed over.
    pub has_tests: bool,
    /// The file itself, and the test that is running in it.
    file: Running,
    test: Option<Running>,
    filter: &'a str,
    files: Rc<dyn Files>,
    /// For each script by name, where the expectations that ran begin.
    reached: FxHashMap<String, FxHashSet<usize>>,
}

#[derive(Default)]
struct Running {
    case: TestResult,
    has_expected: bool,
    /// The first expectation that `quit` kept from ever running.
    unreached: Option<Place>,
}

impl Running {
    /// Warns of a pass that may mean nothing.
    fn ended(mut self, result: Result<(), Stop>, name: &str) -> TestResult {
        self.case.problems.extend(result.err().and_then(Stop::into_problem));
        let doubt = match self.unreached {
            _ if !self.case.problems.is_empty() => None,
            Some(place) => {
                Some(Warning::at(place, format!("{name} passes, but `quit` left this expectation unreached")))
            }
            None => {
                (!self.has_expected).then(|| Warning::new(format!("{name} passes, but no expectation ran")))
            }
        };
        self.case.warnings.extend(doubt);
        self.case
    }
}

impl<'a> Tester<'a> {
    /// Returns the case of the file itself too.
    pub fn run(
        script: &Script,
        files: Rc<dyn Files>,
        options: Options<'a>,
        edits: Option<Edits<'a>>,
    ) -> (Self, TestResult) {
        let mut interpreter = Interpreter::new(options.seed, Rc::clone(&files));
        interpreter.max_steps = options.max_steps;
        interpreter.assign(options.variables);
        let (cases, has_tests, file, test, reached) = Default::default();
        let mut tester = Self { edits, cases, has_tests, file, test, filter: options.filter, files, reached };
        let on_failure = if options.update { OnFailure::KeepGoing } else { OnFailure::Stop };
        let result = Run::new(&mut interpreter, &mut tester, on_failure).script(script);
        tester.file.has_expected |= tester.has_tests;
        let file = std::mem::take(&mut tester.file).ended(result, &script.source.name);
        (tester, file)
    }

    fn running(&mut self) -> &mut Running {
        self.test.as_mut().unwrap_or(&mut self.file)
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
            StmtKind::Control(control) if let Control::Source(Arg::Written(written)) = &**control => {
                let path = self.files.locate(written, source);
                let real = self.files.real_path(&path);
                if sourced.contains(&real) || self.files.find(&path) != PathKind::File {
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
        let problems = &mut self.running().case.problems;
        if !is_harmless || problems.len() == MOST_UNMENDED {
            return Err(Stop::Fatal(problem));
        }
        problems.push(problem);
        Ok(())
    }

    fn warning(&mut self, warning: Warning) {
        let warnings = &mut self.running().case.warnings;
        if warnings.len() < MOST_WARNINGS {
            warnings.push(warning);
        }
    }

    fn answer(&mut self, answer: &Answer) -> Result<(), Stop> {
        if let Body::Print(line) = &answer.body {
            let printed = &mut self.running().case.printed;
            if printed.len() == MOST_PRINTED {
                printed.remove(0);
            }
            printed.push(brief(line, 1000).into());
        }
        Ok(())
    }

    fn test_observer(&mut self) -> Option<&mut dyn TestObserver> {
        Some(self)
    }
}

impl TestObserver for Tester<'_> {
    fn begin_test(&mut self, name: &str) -> bool {
        self.has_tests = true;
        self.running().has_expected = true;
        let is_wanted = name.contains(self.filter);
        if is_wanted {
            self.test = Some(Running {
                case: TestResult { name: Some(brief(name, 200).into()), ..TestResult::default() },
                ..Running::default()
            });
        }
        is_wanted
    }

    fn end_test(&mut self, result: Result<(), Stop>) -> Result<(), Stop> {
        let (test, has_quit) = (self.test.take().unwrap_or_default(), matches!(result, Err(Stop::Quit)));
        let name = format!("the test \"{}\"", test.case.name.as_deref().unwrap_or_default());
        self.cases.push(test.ended(result, &name));
        if self.cases.len() > MOST_TESTS {
            return Err(Stop::Fatal(Problem::new(
                ErrorCode::Limit,
                format!("a script is limited to {MOST_TESTS} tests"),
            )));
        }
        if has_quit { Err(Stop::Quit) } else { Ok(()) }
    }

    fn expectation_reached(&mut self, stmt: &Stmt, source: &Source) {
        self.running().has_expected = true;
        match self.reached.get_mut(&source.name) {
            Some(starts) => drop(starts.insert(stmt.span.start())),
            None => drop(self.reached.insert(source.name.clone(), FxHashSet::from_iter([stmt.span.start()]))),
        }
    }

    fn statements_skipped(&mut self, statements: &[Stmt], source: &Source) {
        if self.running().unreached.is_none() {
            self.running().unreached = self.first_unreached(statements, source, &mut Vec::new());
        }
    }

    fn update_expectation(&mut self, stmt: &Stmt, mismatch: &Mismatch) -> bool {
        match (&mut self.edits, &mismatch.correction) {
            (Some(edits), Some(correction)) => edits.rewrite(stmt.span, correction),
            _ => false,
        }
    }
}
