//! One run of a script as a test.

use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::update::{Edits, Scope};
use super::{Options, OutsideProgram, TestResult};
use crate::base::code::ErrorCode;
use crate::base::problem::{Problem, Warning};
use crate::base::source::{Place, Source};
use crate::base::words::brief;
use crate::files::{Files, PathKind};
use crate::interp::{
    Answer, Body, EvaluatedTask, Exporter, Frontend, Intent, Interpreter, LessonRules, Mirror,
    Mismatch, OnFailure, Run, StatementObserver, Stop, TestObserver, Watcher,
};
use crate::lang::load::Script;
use crate::lang::{Arg, Command, Control, ScriptValue, Stmt, StmtKind};
use crate::lesson::{TaskCollector, check_solution};

/// How many failed expectations that `--update` cannot correct are collected before the test is
/// stopped.
const MAX_UNCORRECTED: usize = 10;
/// How many warnings are kept for a test. A loop can repeat the same one endlessly.
const MAX_WARNINGS: usize = 20;
const MAX_TESTS: usize = 100_000;

/// How many of the last lines that a test prints are kept.
const MAX_PRINTED_LINES: usize = 100;

/// The front end that collects the results of a script under `gridplay test`.
pub struct Tester<'a> {
    pub edits: Option<Edits<'a>>,
    program: Option<&'a mut dyn OutsideProgram>,
    /// The named tests that have ended.
    pub cases: Vec<TestResult>,
    /// Whether the script came to a named test, even one that the filter passed over.
    pub has_tests: bool,
    /// The result so far of the statements outside any named test.
    file: RunningTest,
    /// The result so far of the named test that is running.
    test: Option<RunningTest>,
    filter: &'a str,
    files: Rc<dyn Files>,
    /// For each script by name, the offsets of the expectations that have run.
    reached: FxHashMap<String, FxHashSet<usize>>,
    tasks: TaskCollector,
    /// What a learner would find wrong with the tasks. It is told only if the script itself passes.
    task_warnings: Vec<Warning>,
}

/// A test, or a file, that has not finished yet.
#[derive(Default)]
struct RunningTest {
    case: TestResult,
    /// Whether any expectation has run.
    has_run_expectation: bool,
    /// Whether it is a file with named tests, which are judged by themselves.
    has_tests: bool,
    /// The first expectation that `quit` kept from ever running.
    unreached: Option<Place>,
}

impl RunningTest {
    /// The final result. A pass gets a warning if no expectation ran, or if `quit` skipped one.
    fn finish(
        mut self,
        result: Result<(), Stop>,
        name: &str,
        program: &mut Option<&mut dyn OutsideProgram>,
    ) -> TestResult {
        let failure = result.err().and_then(Stop::into_problem);
        // With an outside program, the steps themselves are checked.
        let needs_expectation = program.is_none();
        let missing = program
            .as_ref()
            .and_then(|program| program.missing())
            .filter(|_| !self.has_tests);
        match program {
            Some(program) => self.case.add_verdict(program.conclude(failure)),
            None => self.case.problems.extend(failure),
        }
        self.case.has_expectation = self.has_run_expectation;
        let warning = match self.unreached {
            _ if !self.case.has_passed() => None,
            Some(place) => Some(Warning::at(
                place,
                format!("{name} passes, but `quit` left this expectation unreached"),
            )),
            None if let Some(missing) = missing => Some(nothing_asked(name, missing)),
            None => (needs_expectation && !self.has_run_expectation)
                .then(|| Warning::new(format!("{name} passes, but no expectation ran"))),
        };
        self.case.warnings.extend(warning);
        self.case
    }
}

impl<'a> Tester<'a> {
    /// Runs `script`. Returns the tester, which holds the results of the named tests, and the
    /// result of the statements outside them.
    pub fn run(
        script: &Script,
        files: Rc<dyn Files>,
        options: Options<'a>,
        edits: Option<Edits<'a>>,
        mut program: Option<&'a mut dyn OutsideProgram>,
    ) -> (Self, TestResult) {
        if let Some(program) = &mut program {
            program.begin_script();
        }
        let mut interpreter = Interpreter::new(options.seed, Rc::clone(&files));
        interpreter.max_steps = options.max_steps;
        interpreter.assign(options.variables);
        let mut tester = Self {
            edits,
            program,
            cases: Vec::new(),
            has_tests: false,
            file: RunningTest::default(),
            test: None,
            filter: options.filter,
            files,
            reached: FxHashMap::default(),
            tasks: TaskCollector::default(),
            task_warnings: Vec::new(),
        };
        let on_failure = if options.update {
            OnFailure::KeepGoing
        } else {
            OnFailure::Stop
        };
        let result = Run::new(&mut interpreter, &mut tester, on_failure).script(script);
        tester.file.has_run_expectation |= tester.has_tests;
        tester.file.has_tests = tester.has_tests;
        let mut file = std::mem::take(&mut tester.file).finish(
            result,
            &script.source.name,
            &mut tester.program,
        );
        if file.problems.is_empty() {
            file.warnings.append(&mut tester.task_warnings);
        }
        (tester, file)
    }

    fn running(&mut self) -> &mut RunningTest {
        self.test.as_mut().unwrap_or(&mut self.file)
    }

    /// The first expectation in `statements`, or in a script that they source, that has never run.
    /// `sourced` lists the scripts that were searched already.
    fn first_unreached(
        &self,
        statements: &[Stmt],
        source: &Source,
        sourced: &mut Vec<PathBuf>,
    ) -> Option<Place> {
        statements.iter().find_map(|stmt| match &stmt.kind {
            _ if is_expectation(stmt) => {
                let has_run = self
                    .reached
                    .get(&source.name)
                    .is_some_and(|starts| starts.contains(&stmt.span.start()));
                (!has_run).then(|| source.place(stmt.span.range()))
            }
            StmtKind::Control(control)
                if let Control::Source(Arg::Written(written)) = &**control =>
            {
                let path = self.files.locate(written, source);
                let real = self.files.real_path(&path);
                if sourced.contains(&real) || self.files.find(&path) != PathKind::File {
                    return None;
                }
                sourced.push(real);
                let script = Script::load(&*self.files, &path).ok()?;
                self.first_unreached(&script.statements, &script.source, sourced)
            }
            StmtKind::Control(control) => control
                .blocks()
                .into_iter()
                .find_map(|block| self.first_unreached(block, source, sourced)),
            StmtKind::Act(_)
            | StmtKind::Move { .. }
            | StmtKind::Let(_)
            | StmtKind::Template(_)
            | StmtKind::Command(_) => None,
        })
    }
}

pub(super) fn nothing_asked(name: &str, missing: &str) -> Warning {
    Warning::new(format!(
        "{name} passes, but it has no {missing} for the program to answer"
    ))
}

fn is_expectation(stmt: &Stmt) -> bool {
    match &stmt.kind {
        StmtKind::Command(command) => matches!(**command, Command::Expect(_)),
        StmtKind::Control(control) => {
            matches!(**control, Control::ExpectError(..) | Control::Task(_))
        }
        _ => false,
    }
}

impl Watcher for Tester<'_> {
    /// The outside program's verdict ends the test that it is about.
    fn is_interrupted(&self) -> bool {
        self.program
            .as_ref()
            .is_some_and(|program| program.is_decided())
    }
}

impl Frontend for Tester<'_> {
    /// Goes on after a failed expectation, which changes nothing, so that later ones can still be
    /// updated. Any other failure stops the test, because the game is no longer in the state that
    /// the script assumes.
    fn failure(&mut self, problem: Problem) -> Result<(), Stop> {
        let is_harmless = problem.code() == ErrorCode::Expectation && !problem.invalidates_games;
        let problems = &mut self.running().case.problems;
        if !is_harmless || problems.len() == MAX_UNCORRECTED {
            return Err(Stop::Fatal(problem));
        }
        problems.push(problem);
        Ok(())
    }

    fn warning(&mut self, warning: Warning) {
        let warnings = &mut self.running().case.warnings;
        if warnings.len() < MAX_WARNINGS {
            warnings.push(warning);
        }
    }

    fn answer(&mut self, answer: &Answer) -> Result<(), Stop> {
        if let Body::Print(line) = &answer.body {
            let printed = &mut self.running().case.printed;
            if printed.len() == MAX_PRINTED_LINES {
                printed.remove(0);
            }
            printed.push(brief(line, 1000).into());
        }
        Ok(())
    }

    fn exporter(&self) -> Option<Exporter> {
        Some(crate::export::of_session)
    }

    fn test_observer(&mut self) -> Option<&mut dyn TestObserver> {
        Some(self)
    }

    fn mirror(&mut self) -> Option<&mut dyn Mirror> {
        Some(self.program.as_deref_mut()?)
    }

    fn statement_observer(&mut self) -> Option<&mut dyn StatementObserver> {
        Some(self.program.as_deref_mut()?)
    }

    fn lesson_rules(&mut self) -> Option<&mut dyn LessonRules> {
        Some(self)
    }
}

impl LessonRules for Tester<'_> {
    fn permit(&mut self, intent: Intent, interpreter: &Interpreter) -> Result<(), Problem> {
        self.tasks.grant_permission_for(intent, interpreter);
        Ok(())
    }

    fn begin_task(&mut self, task: &EvaluatedTask, interpreter: &Interpreter) {
        // No learner is set a task that stands inside a test.
        if self.test.is_none() {
            self.tasks.begin(task, interpreter);
        }
    }

    fn end_task(&mut self, interpreter: &Interpreter, answer: Option<ScriptValue>) {
        if self.test.is_none()
            && let Some(task) = self.tasks.end(interpreter, answer)
            && self.task_warnings.len() < MAX_WARNINGS
        {
            self.task_warnings.extend(check_solution(&task));
        }
    }

    fn runs_tests(&self) -> bool {
        true
    }
}

impl TestObserver for Tester<'_> {
    fn begin_test(&mut self, name: &str) -> bool {
        self.has_tests = true;
        self.running().has_run_expectation = true;
        let (is_wanted, name) = (name.contains(self.filter), brief(name, 200));
        let is_wanted = is_wanted
            && self
                .program
                .as_mut()
                .is_none_or(|program| program.begin_test(&name));
        if is_wanted {
            self.test = Some(RunningTest {
                case: TestResult {
                    name: Some(name.into()),
                    ..TestResult::default()
                },
                ..RunningTest::default()
            });
        }
        is_wanted
    }

    fn end_test(&mut self, result: Result<(), Stop>) -> Result<(), Stop> {
        let test = self.test.take().unwrap_or_default();
        let has_quit = matches!(result, Err(Stop::Quit));
        let name = format!(
            "the test \"{}\"",
            test.case.name.as_deref().unwrap_or_default()
        );
        self.cases
            .push(test.finish(result, &name, &mut self.program));
        if self.cases.len() > MAX_TESTS {
            return Err(Stop::Fatal(Problem::new(
                ErrorCode::Limit,
                format!("a script is limited to {MAX_TESTS} tests"),
            )));
        }
        if has_quit { Err(Stop::Quit) } else { Ok(()) }
    }

    fn expectation_reached(&mut self, stmt: &Stmt, source: &Source) {
        self.running().has_run_expectation = true;
        // `entry` would clone the name for every expectation.
        if let Some(starts) = self.reached.get_mut(&source.name) {
            starts.insert(stmt.span.start());
        } else {
            self.reached.insert(
                source.name.clone(),
                FxHashSet::from_iter([stmt.span.start()]),
            );
        }
    }

    fn statements_skipped(&mut self, statements: &[Stmt], source: &Source) {
        if self.running().unreached.is_none() {
            self.running().unreached = self.first_unreached(statements, source, &mut Vec::new());
        }
    }

    fn update_expectation(&mut self, stmt: &Stmt, mismatch: &Mismatch) -> bool {
        match (&mut self.edits, &mismatch.correction) {
            (Some(edits), Some(correction))
                if self.test.is_some() || edits.scope == Scope::WholeFile =>
            {
                edits.rewrite(stmt.span, correction)
            }
            _ => false,
        }
    }
}
