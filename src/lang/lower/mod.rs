//! From the tree to what runs. Nothing fails here: a wrong letter or picture is lowered to a
//! command that is refused when it is reached.

mod condition;
mod maze;
mod space;

use super::grammar;
use super::program::{
    Command, Control, Expr, MazeCommand, SpaceCommand, Stmt, StmtKind, Target, Task, Template, TextPart,
};
use super::resolve::Constants;
use super::syntax::{CommandNode, PieceNode, Plain, StmtNode, SyntaxProblem, TargetNode};
use crate::base::source::Source;
use crate::base::words::joined;
use crate::files::Overwrite;
use crate::session::Action;

pub struct Parsed {
    /// The statements that are free of errors.
    pub statements: Vec<Stmt>,
    pub errors: Vec<SyntaxProblem>,
}

/// Reads a whole text, and lowers each statement as soon as it is read.
pub fn parse(source: &Source) -> Parsed {
    let mut statements = Vec::new();
    let errors =
        grammar::each_statement(source, |node| Lowering { source }.statement(&node, &mut statements));
    Parsed { statements, errors }
}

#[derive(Clone, Copy)]
pub struct Lowering<'a> {
    pub source: &'a Source,
}

impl Lowering<'_> {
    pub fn block(self, nodes: &[StmtNode]) -> Vec<Stmt> {
        let mut statements = Vec::with_capacity(nodes.len());
        for node in nodes {
            self.statement(node, &mut statements);
        }
        statements
    }

    /// `move w,w,d` is three statements.
    fn statement(self, node: &StmtNode, statements: &mut Vec<Stmt>) {
        match &node.command {
            CommandNode::Moves { is_bare, ways, .. } if node.command.is_several() => {
                statements.extend(self.several_moves(node.span, ways, *is_bare));
            }
            _ => statements.push(self.single(node)),
        }
    }

    pub fn single(self, node: &StmtNode) -> Stmt {
        Stmt { span: node.span, kind: self.command(&node.command) }
    }

    fn command(self, command: &CommandNode) -> StmtKind {
        let source = self.source;
        match command {
            CommandNode::Plain(command) => plain(*command),
            CommandNode::Moves { is_bare, ways, robots } => {
                self.ship_move(ways[0], *is_bare, robots.as_deref())
            }
            CommandNode::Place(kind, at) => self.place(*kind, at),
            CommandNode::Remove(at) => settled(Template::Remove(self.pair(at))),
            CommandNode::Layout(picture) => self.layout(picture),
            CommandNode::NewRandom(counts) => {
                let [asteroids, mines, robots] = counts.each_ref().map(|count| self.optional(count));
                SpaceCommand::NewRandom { asteroids, mines, robots }.into()
            }
            CommandNode::NewPuzzle(moves) => SpaceCommand::NewPuzzle(self.optional(moves)).into(),
            CommandNode::Autoplay(pilot, rounds) => {
                SpaceCommand::Autoplay(pilot.unwrap_or_default(), self.optional(rounds)).into()
            }
            CommandNode::Strategy(strategy) => Action::Strategy(*strategy).into(),
            CommandNode::Save(target) => SpaceCommand::Save(self.target(target)).into(),

            CommandNode::MazeMoves(ways, player) => self.maze_moves(ways, self.optional(player)),
            CommandNode::MazeLoad(path) => MazeCommand::Load(path.read(source)).into(),
            CommandNode::MazeLayout(picture) => self.maze_layout(picture),
            CommandNode::MazeNew(size, players) => {
                MazeCommand::New { size: self.pair(size), players: self.optional(players) }.into()
            }
            CommandNode::MazeSave(target) => MazeCommand::Save(self.target(target)).into(),
            CommandNode::MazeSolve(player) => MazeCommand::Solve(self.optional(player)).into(),

            CommandNode::Undo(None) => Action::Undo(1).into(),
            CommandNode::Undo(Some(count)) => Template::Undo(self.expr(count)).into(),
            CommandNode::Redo(None) => Action::Redo(1).into(),
            CommandNode::Redo(Some(count)) => Template::Redo(self.expr(count)).into(),
            CommandNode::Seed(seed) => settled(Template::Seed(self.expr(seed))),
            CommandNode::Note(text) => Action::Note(text.read(source).into()).into(),
            CommandNode::Record(target) => Command::Record(self.target(target)).into(),
            CommandNode::Source(path) => Control::Source(path.read(source)).into(),
            CommandNode::Help(words) => {
                let topic = joined(words.iter().map(|&word| &source[word]), " ").to_ascii_lowercase();
                Command::Help((!topic.is_empty()).then_some(topic)).into()
            }

            CommandNode::Expect(cond) => Command::Expect(self.cond(cond)).into(),
            CommandNode::ExpectError(code, inner) => {
                Control::ExpectError(code.map(|code| code.value), self.single(inner)).into()
            }
            CommandNode::Let(name, value) => Command::Let(source[*name].into(), self.expr(value)).into(),
            CommandNode::Print(pieces) => {
                Command::Print(pieces.iter().map(|piece| self.piece(piece)).collect()).into()
            }
            CommandNode::Repeat(count, body) => Control::Repeat(self.expr(count), self.block(body)).into(),
            CommandNode::For { name, range, body } => {
                let (first, last) = (self.expr(&range.0), self.expr(&range.1));
                Control::For { name: source[*name].into(), first, last, body: self.block(body) }.into()
            }
            CommandNode::If { arms, otherwise } => {
                let arms = arms.iter().map(|(cond, body)| (self.cond(cond), self.block(body))).collect();
                Control::If { arms, otherwise: self.block(otherwise) }.into()
            }
            CommandNode::While(cond, body) => Control::While(self.cond(cond), self.block(body)).into(),
            CommandNode::Task(task) => Control::Task(Task {
                text: task.text.read(source),
                goal: self.cond(&task.goal),
                within: self.optional(&task.within),
                hint: task.hint.as_ref().map(|hint| hint.read(source)),
                solution: self.block(&task.solution),
            })
            .into(),
        }
    }

    fn target(self, target: &TargetNode) -> Target {
        Target { path: target.path.read(self.source), overwrite: Overwrite::when(target.is_forced) }
    }

    fn piece(self, piece: &PieceNode) -> TextPart {
        match piece {
            PieceNode::Text(span) => TextPart::Text(self.source[*span].replace("\"\"", "\"")),
            PieceNode::Value(value) => TextPart::Number(self.expr(value)),
        }
    }
}

/// The action itself where all its numbers are written out, since that needs no box and no more work.
fn settled(template: Template) -> StmtKind {
    let is_plain = |number: &Expr| matches!(number, Expr::Number(_));
    let are_plain = match &template {
        Template::Place(_, at) | Template::Remove(at) => is_plain(&at.0) && is_plain(&at.1),
        Template::Dictated(_, steps) => {
            steps.iter().flat_map(|(from, to)| [&from.0, &from.1, &to.0, &to.1]).all(is_plain)
        }
        Template::MazeMovesAs(_, number)
        | Template::Seed(number)
        | Template::Undo(number)
        | Template::Redo(number) => is_plain(number),
    };
    match are_plain.then(|| template.resolve(&Constants)) {
        Some(Ok(action)) => action.into(),
        _ => template.into(),
    }
}

fn plain(command: Plain) -> StmtKind {
    match command {
        Plain::New => Action::New.into(),
        Plain::Start => Action::Start.into(),
        Plain::End => Action::End.into(),
        Plain::Restart => Action::Restart.into(),
        Plain::Show => SpaceCommand::Show.into(),
        Plain::Status => SpaceCommand::Status.into(),
        Plain::Hint => SpaceCommand::Hint.into(),
        Plain::Analyze => SpaceCommand::Analyze.into(),
        Plain::Solve => SpaceCommand::Solve.into(),
        Plain::Review => SpaceCommand::Review.into(),
        Plain::MazeShow => MazeCommand::Show.into(),
        Plain::MazeRestart => Action::MazeRestart.into(),
        Plain::MazeHint => MazeCommand::Hint.into(),
        Plain::RecordStop => Command::RecordStop.into(),
        Plain::Tutorial => Command::Tutorial.into(),
        Plain::Play => Command::Play.into(),
        Plain::Quit => Command::Quit.into(),
    }
}
