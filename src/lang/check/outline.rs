//! What one script says by itself, and what it needs from others.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::doom::doom;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::source::{Source, Span};
use crate::base::words::quoted;
use crate::files::Files;
use crate::lang::load::FileKind;
use crate::lang::syntax::Role;
use crate::lang::{self, Command, Control, Lowering, MazeCommand, SpaceCommand, Stmt, StmtKind, Template};
use crate::session::{Action, Flaw};

#[derive(Default)]
pub struct Outline {
    pub real_path: Option<PathBuf>,
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    pub sets: BTreeSet<String>,
    /// The variables that it reads and does not set, each with what to say if no other script does.
    pub reads: BTreeMap<String, Problem>,
    pub needs: Vec<Need>,
    /// Real paths.
    pub written: BTreeSet<PathBuf>,
}

/// A file that a statement reads.
pub struct Need {
    pub path: PathBuf,
    pub kind: FileKind,
    /// A problem at that statement, which lacks only its words.
    pub blame: Problem,
}

impl Outline {
    pub fn of(source: &Source, files: &dyn Files) -> Self {
        let tree = lang::tree(source);
        let mut outline =
            Self { real_path: source.path.as_ref().map(|path| files.real_path(path)), ..Self::default() };
        if let Some(mistaken) = tree.errors.first().and_then(|_| FileKind::Script.mistaken(source)) {
            outline.errors.push(mistaken);
            return outline;
        }
        outline.errors.extend(tree.errors.into_iter().map(|error| error.problem));
        let mut survey = Survey { outline, source, files, excused: Vec::new() };
        survey.block(&Lowering { source }.block(&tree.statements));
        let Survey { mut outline, excused, .. } = survey;

        let with_role =
            |role| tree.tokens.iter().filter(move |token| token.role == role).map(|token| token.span);
        outline.sets = with_role(Role::Name).map(|span| source[span].to_owned()).collect();
        for span in with_role(Role::Variable) {
            let name = &source[span][1..];
            let around = excused.get(excused.partition_point(|excuse| excuse.end() < span.end()));
            if !outline.sets.contains(name)
                && !outline.reads.contains_key(name)
                && around.is_none_or(|excuse| excuse.start() > span.start())
            {
                let mut problem =
                    Problem::new(ErrorCode::Syntax, format!("nothing sets {}", quoted(&source[span])))
                        .at(source, span.range());
                problem.command = Some((source[span].to_owned(), source.line_at(span.start())));
                outline.reads.insert(name.to_owned(), problem);
            }
        }
        outline
    }

    pub fn sourced(&self) -> impl Iterator<Item = PathBuf> {
        self.needs.iter().filter(|need| need.kind == FileKind::Script).map(|need| need.path.clone())
    }
}

struct Survey<'a> {
    outline: Outline,
    source: &'a Source,
    files: &'a dyn Files,
    /// The `expect error` statements, in order. What fails in them is meant to.
    excused: Vec<Span>,
}

impl Survey<'_> {
    fn block(&mut self, statements: &[Stmt]) {
        let is_quit = |stmt: &Stmt| matches!(&stmt.kind, StmtKind::Command(command) if matches!(**command, Command::Quit));
        if let Some(unreached) = statements.iter().skip_while(|stmt| !is_quit(stmt)).nth(1) {
            let problem = Problem::new(ErrorCode::Syntax, "this is never reached, since it follows `quit`");
            self.outline.warnings.push(self.blaming(unreached, problem));
        }
        for stmt in statements {
            self.statement(stmt);
        }
    }

    fn statement(&mut self, stmt: &Stmt) {
        match (wrong_letter(stmt), doom(stmt, self.source)) {
            (Some(flaw), _) => self.outline.errors.push(self.blaming(stmt, flaw.refusal().into())),
            (None, Err(problem)) => self.outline.warnings.push(self.blaming(stmt, problem)),
            (None, Ok(())) => {}
        }
        match &stmt.kind {
            StmtKind::Command(command) => match &**command {
                Command::Maze(MazeCommand::Load(path)) => self.need(stmt, path, FileKind::Maze),
                Command::Maze(MazeCommand::MovesFrom(path, _)) => self.need(stmt, path, FileKind::Moves),
                Command::Maze(MazeCommand::Save(target))
                | Command::Space(SpaceCommand::Save(target))
                | Command::Record(target) => {
                    self.outline
                        .written
                        .insert(self.files.real_path(&self.files.locate(&target.path, self.source)));
                }
                _ => {}
            },
            StmtKind::Control(control) => match &**control {
                Control::Source(path) => self.need(stmt, path, FileKind::Script),
                Control::ExpectError(..) => self.excused.push(stmt.span),
                _ => control.blocks().into_iter().for_each(|block| self.block(block)),
            },
            _ => {}
        }
    }

    fn need(&mut self, stmt: &Stmt, written: &str, kind: FileKind) {
        let blame = self.blaming(stmt, Problem::new(ErrorCode::Io, ""));
        self.outline.needs.push(Need { path: self.files.locate(written, self.source), kind, blame });
    }

    fn blaming(&self, stmt: &Stmt, problem: Problem) -> Problem {
        let mut problem = problem.at(self.source, stmt.span.range());
        problem.command = Some((stmt.to_string(), self.source.line_at(stmt.span.start())));
        problem
    }
}

/// What is well formed, but would be refused in any game for one of its letters.
fn wrong_letter(stmt: &Stmt) -> Option<Flaw> {
    let flaw = match &stmt.kind {
        StmtKind::Act(Action::Invalid(invalid)) => invalid.flaw.clone(),
        StmtKind::Template(template) if let Template::Place(Err(word), _) = &**template => {
            Flaw::Kind(word.clone())
        }
        _ => return None,
    };
    (!matches!(flaw, Flaw::OffGrid(..) | Flaw::RobotOffGrid | Flaw::Player(_))).then_some(flaw)
}
