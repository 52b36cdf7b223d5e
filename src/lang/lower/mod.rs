//! Lowers the syntax tree to the program. Nothing fails here: a wrong word or picture is lowered to
//! a command that is refused when it is reached.

mod condition;
mod maze;
mod names;
mod space;
mod value;

use std::rc::Rc;

use super::grammar;
use super::program::{
    Arg, Command, Constants, Control, Drawing, Expr, Goal, MazeCommand, Procedure, PromptCommand,
    ScriptValue, SpaceCommand, Stmt, StmtKind, Target, Task, Template,
};
use super::syntax::{
    ArgNode, CommandNode, DefNode, GoalNode, KeywordOnly, PromptNode, StmtNode, SyntaxProblem,
    TargetNode,
};
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::base::words::joined;
use crate::files::Overwrite;
use crate::session::Action;
pub use maze::push_maze_directions;
use names::LoweringState;
pub use names::{Slots, for_each_assigned};
pub use space::parse_user_move;

/// The lowered program of a text, and its syntax errors.
pub struct Parsed {
    /// The statements that are free of errors.
    pub statements: Vec<Stmt>,
    /// The names of their variables and procedures, by slot.
    pub names: Vec<Rc<str>>,
    pub errors: Vec<SyntaxProblem>,
}

/// Reads a whole text, and lowers each statement as soon as it is read.
pub fn parse(source: &Source) -> Parsed {
    let state = LoweringState::default();
    let mut statements = Vec::new();
    let errors = grammar::each_statement(source, |node| {
        Lowering {
            source,
            state: &state,
        }
        .statement(&node, &mut statements)
    });
    Parsed {
        statements,
        names: state.globals.into_inner().names,
        errors,
    }
}

pub fn lower_statements(nodes: &[StmtNode], source: &Source) -> Vec<Stmt> {
    Lowering {
        source,
        state: &LoweringState::default(),
    }
    .block(nodes)
}

/// Parses and lowers a step of a recording. Returns `None` unless it is a single command of a game
/// or of the session.
pub fn recorded_command(source: &Source) -> Result<Option<StmtKind>, Problem> {
    Ok(grammar::one_command(source)?.map(|node| {
        Lowering {
            source,
            state: &LoweringState::default(),
        }
        .command(&node.command)
    }))
}

/// Parses `NAME=VALUE` into a variable's name and value. A value that is not a number, a list or a
/// quoted text is taken literally as a text.
pub fn assignment(written: &str) -> Option<(String, ScriptValue)> {
    if written.contains(['\n', '\r']) {
        return None;
    }
    let (name, value) = written.split_once('=')?;
    let constant = |value: &str| {
        let source = Source::new("", format!("let {name} = {value}"), 1);
        match parse(&source).statements.as_slice() {
            [
                Stmt {
                    span,
                    kind: StmtKind::Let(set),
                },
            ] if *set.0.text == *name && span.end() == source.text.len() => {
                set.1.as_constant().cloned()
            }
            _ => None,
        }
    };
    // A value that is known to parse shows whether the name is valid.
    constant("0")?;
    Some((name.into(), constant(value).unwrap_or_else(|| value.into())))
}

#[derive(Clone, Copy)]
struct Lowering<'a> {
    source: &'a Source,
    state: &'a LoweringState,
}

impl Lowering<'_> {
    fn block(self, nodes: &[StmtNode]) -> Vec<Stmt> {
        let mut statements = Vec::with_capacity(nodes.len());
        for node in nodes {
            self.state.nested(|| self.statement(node, &mut statements));
        }
        statements
    }

    /// Appends the lowered statement. A list such as `move w,w,d` becomes one statement for each
    /// move.
    fn statement(self, node: &StmtNode, statements: &mut Vec<Stmt>) {
        match &node.command {
            CommandNode::Moves { is_bare, ways, .. } if node.command.is_move_list() => {
                statements.extend(self.several_moves(node.span, ways, *is_bare));
            }
            _ => statements.push(self.single(node)),
        }
    }

    fn single(self, node: &StmtNode) -> Stmt {
        Stmt {
            span: node.span,
            kind: self.command(&node.command),
        }
    }

    fn command(self, command: &CommandNode) -> StmtKind {
        match command {
            CommandNode::KeywordOnly(command) => keyword_only(*command),
            CommandNode::Moves {
                is_bare,
                ways,
                robots,
            } => self.ship_move(&ways[0], *is_bare, robots.as_deref()),
            CommandNode::Place(kind, at) => self.place(kind, at),
            CommandNode::Remove(at) => resolve_if_constant(Template::Remove(self.pair(at))),
            CommandNode::Layout(picture) => {
                resolve_if_constant(Template::Layout(self.drawing(picture)))
            }
            CommandNode::NewRandom(counts) => {
                let [asteroids, mines, robots] =
                    counts.each_ref().map(|count| self.optional(count.as_ref()));
                SpaceCommand::NewRandom {
                    asteroids,
                    mines,
                    robots,
                }
                .into()
            }
            CommandNode::NewPuzzle(moves) => {
                SpaceCommand::NewPuzzle(self.optional(moves.as_ref())).into()
            }
            CommandNode::Autoplay(pilot, rounds) => {
                let pilot = pilot
                    .as_ref()
                    .map_or(Arg::Written(Default::default()), |pilot| {
                        self.arg(pilot, |pilot| pilot.value)
                    });
                SpaceCommand::Autoplay(pilot, self.optional(rounds.as_deref())).into()
            }
            CommandNode::Strategy(strategy) => resolve_if_constant(Template::Strategy(
                self.arg(strategy, |strategy| strategy.value),
            )),
            CommandNode::Save(target) => SpaceCommand::Save(self.target(target)).into(),
            CommandNode::MazeMoves {
                is_plural,
                ways,
                player,
            } => self.maze_moves(*is_plural, ways, self.optional(player.as_deref())),
            CommandNode::MazeMovesFrom(path, player) => {
                MazeCommand::MovesFrom(self.text(path), self.optional(player.as_deref())).into()
            }
            CommandNode::MazeLoad(path) => MazeCommand::Load(self.text(path)).into(),
            CommandNode::MazeLayout(picture) => self.maze_layout(picture),
            CommandNode::MazeNew(node) => MazeCommand::New {
                rows: self.expr(&node.rows),
                cols: self.expr(&node.cols),
                has_corridors: node.has_corridors,
                players: self.optional(node.players.as_ref()),
            }
            .into(),
            CommandNode::MazeSave(target) => MazeCommand::Save(self.target(target)).into(),
            CommandNode::MazeSolve(player) => {
                MazeCommand::Solve(self.optional(player.as_deref())).into()
            }
            CommandNode::Undo(None) => Action::Undo(1).into(),
            CommandNode::Undo(Some(count)) => Template::Undo(self.expr(count)).into(),
            CommandNode::Redo(None) => Action::Redo(1).into(),
            CommandNode::Redo(Some(count)) => Template::Redo(self.expr(count)).into(),
            CommandNode::Seed(seed) => resolve_if_constant(Template::Seed(self.expr(seed))),
            CommandNode::Note(text) => resolve_if_constant(Template::Note(self.text(text))),
            CommandNode::Record(target) => Command::Record(self.target(target)).into(),
            CommandNode::Source(path) => Control::Source(self.text(path)).into(),
            CommandNode::Help(ArgNode::Written(words)) if words.is_empty() => {
                Command::Help(None).into()
            }
            CommandNode::Help(topic) => {
                let spelled = |words: &Vec<_>| {
                    joined(words.iter().map(|&word| &self.source[word]), " ").to_ascii_lowercase()
                };
                Command::Help(Some(self.arg(topic, spelled))).into()
            }
            CommandNode::Expect(cond) => Command::Expect(self.cond(cond)).into(),
            CommandNode::ExpectError(code, inner) => {
                let code = code.as_ref().map(|code| self.arg(code, |code| code.value));
                Control::ExpectError(code, self.state.nested(|| self.single(inner))).into()
            }
            CommandNode::Let(name, value) => StmtKind::Let(Box::new((
                self.state.name(&self.source[*name]),
                self.expr(value),
            ))),
            CommandNode::LetItem(name, item) => Command::LetItem {
                name: self.state.name(&self.source[*name]),
                keys: item.0.iter().map(|key| self.expr(key)).collect(),
                value: self.expr(&item.1),
            }
            .into(),
            CommandNode::Suppose(body) => Control::Suppose(self.block(body)).into(),
            CommandNode::Print(text_parts) => Command::Print(self.text_parts(text_parts)).into(),
            CommandNode::Repeat(count, body) => {
                Control::Repeat(self.expr(count), self.block(body)).into()
            }
            CommandNode::For(node) => Control::For {
                name: self.state.name(&self.source[node.name]),
                first: self.expr(&node.first),
                last: self.optional(node.last.as_ref()),
                body: self.block(&node.body),
            }
            .into(),
            CommandNode::If { arms, otherwise } => {
                let arms = arms
                    .iter()
                    .map(|(cond, body)| (self.cond(cond), self.block(body)))
                    .collect();
                Control::If {
                    arms,
                    otherwise: self.block(otherwise),
                }
                .into()
            }
            CommandNode::While(cond, body) => {
                Control::While(self.cond(cond), self.block(body)).into()
            }
            CommandNode::Task(task) => Control::Task(Rc::new(Task {
                text: self.text(&task.text),
                goal: match &task.goal {
                    GoalNode::Reach(cond) => Goal::Reach(self.cond(cond)),
                    GoalNode::Predict(value) => Goal::Predict(self.expr(value)),
                },
                within: self.optional(task.within.as_ref()),
                hint: task.hint.as_ref().map(|hint| self.text(hint)),
                solution: self.block(&task.solution),
            }))
            .into(),
            CommandNode::Def(node) => Command::Define(Rc::new(self.procedure(node))).into(),
            CommandNode::Call(call) => Command::Call(self.expr(call)).into(),
            CommandNode::Return(value) => Control::Return(self.optional(value.as_ref())).into(),
            CommandNode::ReturnCondition(cond) => Control::ReturnCondition(self.cond(cond)).into(),
            CommandNode::Test(name, body) => {
                Control::Test(self.text(name), self.block(body)).into()
            }
            CommandNode::Prompt(node) => Command::Prompt(self.prompt_command(node)).into(),
        }
    }

    fn prompt_command(self, node: &PromptNode) -> PromptCommand {
        match node {
            PromptNode::Value(value) => PromptCommand::Value(self.expr(value)),
            PromptNode::Export(target, options) => {
                PromptCommand::Export(self.target(target), *options)
            }
            PromptNode::Comparison(cond) => PromptCommand::Comparison(self.cond(cond)),
            PromptNode::InView { space, maze } => PromptCommand::InView {
                space: self.block(space.as_slice()),
                maze: Box::new(self.single(maze)),
            },
            PromptNode::Vars => PromptCommand::Vars,
            PromptNode::History(count) => PromptCommand::History(self.optional(count.as_ref())),
            PromptNode::Replay(path) => {
                PromptCommand::Replay(path.as_ref().map(|path| self.text(path)))
            }
            PromptNode::Clear => PromptCommand::Clear,
            PromptNode::Puzzles(game) => PromptCommand::Puzzles(*game),
        }
    }

    fn procedure(self, node: &DefNode) -> Procedure {
        let Self { source, state } = self;
        let mut declare = |name| {
            state.locals.borrow_mut().slot(&source[name]);
        };
        for &parameter in &node.parameters {
            declare(parameter);
        }
        for_each_assigned(&node.body, &mut declare);
        state.max_depth.set(state.depth());
        let body = self.block(&node.body);
        let locals = state.locals.take().names;
        let nesting = state.max_depth.get() - state.depth();
        Procedure {
            name: state.name(&source[node.name]),
            locals,
            parameters: node.parameters.len(),
            body,
            nesting,
        }
    }

    fn target(self, target: &TargetNode) -> Target {
        Target {
            path: self.text(&target.path),
            overwrite: Overwrite::when(target.is_forced),
        }
    }
}

/// Resolves a template to its action now if all its arguments are constant, which saves a box and
/// work at run time.
fn resolve_if_constant(template: Template) -> StmtKind {
    let is_constant = |number: &Expr| number.as_constant().is_some();
    let are_constant = match &template {
        Template::Place(_, at) | Template::Remove(at) => at.is_constant(),
        Template::Dictated(_, Arg::Written(steps)) => steps
            .iter()
            .all(|(from, to)| from.is_constant() && to.is_constant()),
        Template::MazeMovesAs(_, number)
        | Template::Seed(number)
        | Template::Undo(number)
        | Template::Redo(number) => is_constant(number),
        Template::Layout(Drawing::Written(_))
        | Template::Strategy(Arg::Written(_))
        | Template::Note(Arg::Written(_)) => true,
        Template::Dictated(..)
        | Template::Layout(_)
        | Template::Strategy(_)
        | Template::Note(_) => false,
    };
    if are_constant && let Ok(action) = template.resolve(&mut Constants) {
        return action.into();
    }
    template.into()
}

fn keyword_only(command: KeywordOnly) -> StmtKind {
    match command {
        KeywordOnly::New => Action::New.into(),
        KeywordOnly::Start => Action::Start.into(),
        KeywordOnly::End => Action::End.into(),
        KeywordOnly::Restart => Action::Restart.into(),
        KeywordOnly::Show => SpaceCommand::Show.into(),
        KeywordOnly::Status => SpaceCommand::Status.into(),
        KeywordOnly::Hint => SpaceCommand::Hint.into(),
        KeywordOnly::Analyze => SpaceCommand::Analyze.into(),
        KeywordOnly::Solve => SpaceCommand::Solve.into(),
        KeywordOnly::Review => SpaceCommand::Review.into(),
        KeywordOnly::MazeShow => MazeCommand::Show.into(),
        KeywordOnly::MazeRestart => Action::MazeRestart.into(),
        KeywordOnly::MazeHint => MazeCommand::Hint.into(),
        KeywordOnly::MazeStatus => MazeCommand::Status.into(),
        KeywordOnly::MazeAnalyze => MazeCommand::Analyze.into(),
        KeywordOnly::MazeReview => MazeCommand::Review.into(),
        KeywordOnly::RecordStop => Command::RecordStop.into(),
        KeywordOnly::Tutorial => Command::Tutorial.into(),
        KeywordOnly::Play => Command::Play.into(),
        KeywordOnly::Quit => Command::Quit.into(),
        KeywordOnly::Break => Control::Break.into(),
        KeywordOnly::Continue => Control::Continue.into(),
    }
}
