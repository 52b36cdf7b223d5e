//! Summarises one script: its own errors and warnings, and the names and files that it uses.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::certain_failures::certain_failure;
use super::names::{Names, lost_changes};
use super::path_pattern::PathPattern;
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::source::{Source, Span};
use crate::files::Files;
use crate::lang::grammar;
use crate::lang::load::FileKind;
use crate::lang::lower::lower_statements;
use crate::lang::program::{
    Arg, Command, Control, MazeCommand, SpaceCommand, Stmt, StmtKind, Template,
};
use crate::session::{Action, Flaw};

/// What can be learnt from one script without reading those that it sources.
#[derive(Default)]
pub struct Outline {
    pub real_path: Option<PathBuf>,
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    pub names: Names,
    /// Whether it sources a file whose name is computed. Such a file may define any name.
    pub has_computed_source: bool,
    pub dependencies: Vec<FileDependency>,
    /// The real paths of the files that it writes.
    pub written: BTreeSet<PathBuf>,
    /// What is known of the files that it writes under computed names.
    pub computed_writes: BTreeSet<PathPattern>,
}

/// A file that a statement reads.
pub struct FileDependency {
    pub path: PathBuf,
    pub kind: FileKind,
    /// A problem located at that statement. Its message is filled in if the file turns out to be
    /// unusable.
    pub located: Problem,
}

impl Outline {
    pub fn of(source: &Source, files: &dyn Files) -> Self {
        let tree = grammar::tree(source);
        let mut outline = Self {
            real_path: source.path.as_ref().map(|path| files.real_path(path)),
            ..Self::default()
        };
        if !tree.errors.is_empty()
            && let Some(wrong_kind) = FileKind::Script.wrong_kind_error(source)
        {
            outline.errors.push(wrong_kind);
            return outline;
        }
        outline
            .errors
            .extend(tree.errors.iter().map(|error| error.problem.clone()));
        let mut builder = OutlineBuilder {
            outline,
            source,
            files,
            expected_errors: Vec::new(),
        };
        builder.block(&lower_statements(&tree.statements, source));
        let OutlineBuilder {
            mut outline,
            expected_errors,
            ..
        } = builder;

        outline.names = Names::of(&tree, source, &expected_errors);
        outline
            .warnings
            .extend(lost_changes(&tree, source, &outline.names));
        outline
    }

    pub fn sourced(&self) -> impl Iterator<Item = PathBuf> {
        self.dependencies
            .iter()
            .filter(|dependency| dependency.kind == FileKind::Script)
            .map(|dependency| dependency.path.clone())
    }
}

struct OutlineBuilder<'a> {
    outline: Outline,
    source: &'a Source,
    files: &'a dyn Files,
    /// The spans of the `expect error` statements, in order. Failures inside them are intended.
    expected_errors: Vec<Span>,
}

impl OutlineBuilder<'_> {
    fn block(&mut self, statements: &[Stmt]) {
        if let Some((word, unreached)) = statements
            .windows(2)
            .find_map(|pair| Some((exit_keyword(&pair[0])?, &pair[1])))
        {
            let problem = Problem::new(
                ErrorCode::Syntax,
                format!("this is never reached, since it follows `{word}`"),
            );
            self.outline.warnings.push(self.locate(unreached, problem));
        }
        for stmt in statements {
            self.statement(stmt);
        }
    }

    fn statement(&mut self, stmt: &Stmt) {
        match (invalid_argument(stmt), certain_failure(stmt, self.source)) {
            (Some(flaw), _) => self
                .outline
                .errors
                .push(self.locate(stmt, flaw.refusal().into())),
            (None, Err(problem)) => self.outline.warnings.push(self.locate(stmt, problem)),
            (None, Ok(())) => {}
        }
        match &stmt.kind {
            StmtKind::Command(command) => self.command(stmt, command),
            StmtKind::Control(control) => self.control(stmt, control),
            StmtKind::Act(_) | StmtKind::Move { .. } | StmtKind::Let(_) | StmtKind::Template(_) => {
            }
        }
    }

    /// Notes the file that a command reads or writes, and visits a procedure's body.
    fn command(&mut self, stmt: &Stmt, command: &Command) {
        match command {
            Command::Maze(MazeCommand::Load(path)) => {
                self.add_dependency(stmt, path, FileKind::Maze)
            }
            Command::Maze(MazeCommand::MovesFrom(path, _)) => {
                self.add_dependency(stmt, path, FileKind::Moves)
            }
            Command::Maze(MazeCommand::Save(target))
            | Command::Space(SpaceCommand::Save(target))
            | Command::Record(target) => {
                match &target.path {
                    Arg::Written(path) => self.outline.written.insert(
                        self.files
                            .real_path(&self.files.locate_exactly(path, self.source)),
                    ),
                    Arg::Computed(path) => {
                        self.outline.computed_writes.insert(PathPattern::of(path))
                    }
                };
            }
            Command::Define(procedure) => self.block(&procedure.body),
            Command::Space(
                SpaceCommand::NewRandom { .. }
                | SpaceCommand::NewPuzzle(_)
                | SpaceCommand::Autoplay(..)
                | SpaceCommand::Show
                | SpaceCommand::Status
                | SpaceCommand::Hint
                | SpaceCommand::Analyze
                | SpaceCommand::Solve
                | SpaceCommand::Review,
            )
            | Command::Maze(
                MazeCommand::BadLayout(..)
                | MazeCommand::ComputedLayout(_)
                | MazeCommand::New { .. }
                | MazeCommand::Show
                | MazeCommand::Hint
                | MazeCommand::Status
                | MazeCommand::Analyze
                | MazeCommand::Review
                | MazeCommand::Solve(_),
            )
            | Command::ComputedArgument(_)
            | Command::RecordStop
            | Command::Help(_)
            | Command::Tutorial
            | Command::Play
            | Command::Quit
            | Command::Expect(_)
            | Command::Print(_)
            | Command::Call(_)
            | Command::LetItem { .. }
            | Command::Prompt(_) => {}
        }
    }

    fn control(&mut self, stmt: &Stmt, control: &Control) {
        match control {
            Control::Source(path) => self.add_dependency(stmt, path, FileKind::Script),
            Control::ExpectError(..) => self.expected_errors.push(stmt.span),
            Control::Repeat(..)
            | Control::For { .. }
            | Control::While(..)
            | Control::If { .. }
            | Control::Suppose(_)
            | Control::Task(_)
            | Control::Test(..) => {
                for block in control.blocks() {
                    self.block(block);
                }
            }
            Control::Break
            | Control::Continue
            | Control::Return(_)
            | Control::ReturnCondition(_) => {}
        }
    }

    fn add_dependency(&mut self, stmt: &Stmt, path: &Arg<String>, kind: FileKind) {
        let Arg::Written(written) = path else {
            if kind == FileKind::Script {
                self.outline.has_computed_source = true;
            }
            return;
        };
        let located = self.locate(stmt, Problem::new(Cause::File, ""));
        self.outline.dependencies.push(FileDependency {
            path: self.files.locate(written, self.source),
            kind,
            located,
        });
    }

    fn locate(&self, stmt: &Stmt, problem: Problem) -> Problem {
        let mut problem = problem.at(self.source, stmt.span.range());
        problem.command = Some((stmt.to_string(), self.source.line_at(stmt.span.start())));
        problem
    }
}

/// The flaw of a statement that parses, but has a word or a picture that any game would refuse. A
/// number that is out of range does not count: that is only a warning.
fn invalid_argument(stmt: &Stmt) -> Option<Flaw> {
    let flaw = match &stmt.kind {
        StmtKind::Act(Action::Invalid(invalid)) => invalid.flaw.clone(),
        StmtKind::Template(template) if let Template::Place(Err(word), _) = &**template => {
            Flaw::Kind(word.clone())
        }
        StmtKind::Act(_)
        | StmtKind::Move { .. }
        | StmtKind::Let(_)
        | StmtKind::Template(_)
        | StmtKind::Command(_)
        | StmtKind::Control(_) => return None,
    };
    (!matches!(
        flaw,
        Flaw::OffGrid(..) | Flaw::RobotOffGrid | Flaw::Player(_)
    ))
    .then_some(flaw)
}

/// The keyword of a statement that always leaves its block.
fn exit_keyword(stmt: &Stmt) -> Option<&'static str> {
    match &stmt.kind {
        StmtKind::Command(command) => matches!(**command, Command::Quit).then_some("quit"),
        StmtKind::Control(control) => match **control {
            Control::Break => Some("break"),
            Control::Continue => Some("continue"),
            Control::Return(_) | Control::ReturnCondition(_) => Some("return"),
            Control::Repeat(..)
            | Control::For { .. }
            | Control::While(..)
            | Control::If { .. }
            | Control::Suppose(_)
            | Control::ExpectError(..)
            | Control::Source(_)
            | Control::Task(_)
            | Control::Test(..) => None,
        },
        StmtKind::Act(_) | StmtKind::Move { .. } | StmtKind::Let(_) | StmtKind::Template(_) => None,
    }
}
