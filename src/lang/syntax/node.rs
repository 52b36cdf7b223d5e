//! The branches of the tree. A word whose meaning the grammar does not settle is just its span.

use super::chars::is_word_char;
use super::operator::{Comparison, Counter, Operator};
use crate::base::code::ErrorCode;
use crate::base::source::{Source, Span};
use crate::base::words::plain_signs;
use crate::space::{Glyph, Outcome, Pilot, Stage, Strategy, Value};

#[derive(Clone, Copy, Debug)]
pub struct Spanned<T> {
    pub span: Span,
    pub value: T,
}

#[derive(Debug)]
pub struct StmtNode {
    pub span: Span,
    pub command: CommandNode,
}

pub type BlockNode = Vec<StmtNode>;

/// Rare and large ones are boxed, since every rule on the way up returns one by value.
#[derive(Debug)]
pub enum CommandNode {
    Plain(Plain),
    /// `move` or `pass`. A bare one has neither word.
    Moves {
        is_bare: bool,
        ways: Vec<LetterNode>,
        robots: Option<Box<StepsNode>>,
    },
    Place(LetterNode, Box<PairNode>),
    Remove(Box<PairNode>),
    Layout(Box<PictureNode>),
    /// The counts of asteroids, mines and robots.
    NewRandom(Box<[Option<ExprNode>; 3]>),
    NewPuzzle(Option<ExprNode>),
    Autoplay(Option<ArgNode<Spanned<Pilot>>>, Option<Box<ExprNode>>),
    Strategy(ArgNode<Spanned<Strategy>>),
    Save(TargetNode),
    /// Without `s` it is `maze move`, or `maze` alone. There is no way after `none`.
    MazeMoves {
        has_s: bool,
        ways: Vec<LetterNode>,
        player: Option<Box<ExprNode>>,
    },
    MazeMovesFrom(TextNode, Option<Box<ExprNode>>),
    MazeLoad(TextNode),
    MazeLayout(Box<PictureNode>),
    MazeNew(Box<MazeNewNode>),
    MazeSave(TargetNode),
    MazeSolve(Option<Box<ExprNode>>),
    Undo(Option<ExprNode>),
    Redo(Option<ExprNode>),
    Seed(ExprNode),
    Note(TextNode),
    Record(TargetNode),
    Source(TextNode),
    Help(ArgNode<Vec<Span>>),
    Expect(Box<CondNode>),
    ExpectError(Option<ArgNode<Spanned<ErrorCode>>>, Box<StmtNode>),
    Let(Span, ExprNode),
    Print(Vec<PieceNode>),
    Repeat(Box<ExprNode>, BlockNode),
    For(Box<ForNode>),
    If {
        arms: Vec<(CondNode, BlockNode)>,
        otherwise: Box<[StmtNode]>,
    },
    While(Box<CondNode>, BlockNode),
    Task(Box<TaskNode>),
    Def(Box<DefNode>),
    Call(ExprNode),
    Return(Option<ExprNode>),
    ReturnWhether(Box<CondNode>),
    Test(Box<TextNode>, BlockNode),
}

/// An argument that is written out, or an expression in its place.
#[derive(Debug)]
pub enum ArgNode<T> {
    Written(T),
    Computed(Box<ExprNode>),
}

/// A direction or a kind. Any word is one, since a wrong one is refused when it is run.
pub type LetterNode = ArgNode<Span>;

pub type StepsNode = ArgNode<Vec<(PairNode, PairNode)>>;

#[derive(Debug)]
pub struct MazeNewNode {
    pub rows: ExprNode,
    pub cols: ExprNode,
    pub has_corridors: bool,
    pub players: Option<ExprNode>,
}

#[derive(Debug)]
pub struct ForNode {
    pub name: Span,
    /// The first number; or without `last`, a list.
    pub first: ExprNode,
    pub last: Option<ExprNode>,
    pub body: BlockNode,
}

#[derive(Debug)]
pub struct DefNode {
    pub name: Span,
    pub parameters: Vec<Span>,
    pub body: BlockNode,
}

/// A command that is only words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plain {
    New,
    Start,
    End,
    Restart,
    Show,
    Status,
    Hint,
    Analyze,
    Solve,
    Review,
    MazeShow,
    MazeRestart,
    MazeHint,
    RecordStop,
    Tutorial,
    Play,
    Quit,
    Break,
    Continue,
}

#[derive(Debug)]
pub struct TaskNode {
    pub text: TextNode,
    pub goal: CondNode,
    pub within: Option<ExprNode>,
    pub hint: Option<TextNode>,
    pub solution: BlockNode,
}

#[derive(Debug)]
pub enum TextNode {
    /// With its quotes.
    Quoted(Span),
    Bare(Span),
    Computed(Box<ExprNode>),
}

/// A part of a text that has values filled in.
#[derive(Debug)]
pub enum PieceNode {
    Text(Span),
    Value(ExprNode),
}

#[derive(Debug)]
pub struct TargetNode {
    pub path: TextNode,
    pub is_forced: bool,
}

#[derive(Debug)]
pub struct PictureNode {
    pub fill: Option<ArgNode<Glyph>>,
    pub rows: ArgNode<RowsNode>,
}

#[derive(Debug)]
pub struct RowsNode {
    /// From brace to brace.
    pub braces: Span,
    pub rows: Vec<Span>,
    /// Blanks part the glyphs of a row, and line ends part the rows.
    pub is_spaced: bool,
}

/// A row and a column, or one cell.
#[derive(Debug)]
pub struct PairNode(pub ExprNode, pub Option<ExprNode>);

pub type ExprNode = Spanned<ExprShape>;

#[derive(Debug)]
pub enum ExprShape {
    Integer(i64),
    Variable,
    Text,
    Filled(Box<FilledNode>),
    List(Box<ListNode>),
    Call(Box<(Span, Vec<ExprNode>)>),
    Indexed(Box<(ExprNode, Vec<ExprNode>)>),
    Bracketed(Box<ExprNode>),
    Negated(Box<ExprNode>),
    Chain(Box<(ExprNode, Vec<(Operator, ExprNode)>)>),
}

#[derive(Debug)]
pub struct FilledNode(pub Vec<PieceNode>);

#[derive(Debug)]
pub struct ListNode(pub Vec<ExprNode>);

pub type CondNode = Spanned<CondShape>;

#[derive(Debug)]
pub enum CondShape {
    Stage(ArgNode<Spanned<Stage>>),
    Outcome(ArgNode<Spanned<Option<Outcome>>>),
    BoxedIn,
    Count(Counter, Option<Comparison>, ExprNode),
    Compare(ExprNode, Comparison, ExprNode),
    True(ExprNode),
    User(PairNode),
    Cell(Box<PairNode>, ArgNode<Spanned<Glyph>>),
    Board(Box<PictureNode>),
    Proper,
    Correct,
    Value(ArgNode<Spanned<Value>>),
    MazeSolved,
    MazeTurn(ExprNode),
    MazeWinner(Spanned<Option<ExprNode>>),
    MazePlayer(ExprNode, Box<PairNode>),
    MazeBoard(Box<PictureNode>),
    Not(Box<CondNode>),
    Bracketed(Box<CondNode>),
    All(Vec<CondNode>),
    Any(Vec<CondNode>),
}

impl CommandNode {
    /// The blocks in it, but for that of `expect error`.
    pub fn blocks(&self) -> Vec<&[StmtNode]> {
        match self {
            Self::Repeat(_, body) | Self::While(_, body) | Self::Test(_, body) => vec![body],
            Self::If { arms, otherwise } => {
                arms.iter().map(|(_, body)| &**body).chain([&**otherwise]).collect()
            }
            Self::For(node) => vec![&node.body],
            Self::Task(node) => vec![&node.solution],
            Self::Def(node) => vec![&node.body],
            Self::Plain(_)
            | Self::Moves { .. }
            | Self::Place(..)
            | Self::Remove(_)
            | Self::Layout(_)
            | Self::NewRandom(_)
            | Self::NewPuzzle(_)
            | Self::Autoplay(..)
            | Self::Strategy(_)
            | Self::Save(_)
            | Self::MazeMoves { .. }
            | Self::MazeMovesFrom(..)
            | Self::MazeLoad(_)
            | Self::MazeLayout(_)
            | Self::MazeNew(_)
            | Self::MazeSave(_)
            | Self::MazeSolve(_)
            | Self::Undo(_)
            | Self::Redo(_)
            | Self::Seed(_)
            | Self::Note(_)
            | Self::Record(_)
            | Self::Source(_)
            | Self::Help(_)
            | Self::Expect(_)
            | Self::ExpectError(..)
            | Self::Let(..)
            | Self::Print(_)
            | Self::Call(_)
            | Self::Return(_)
            | Self::ReturnWhether(_) => Vec::new(),
        }
    }

    /// Whether it runs as several commands, as `move w,w` does.
    pub fn is_several(&self) -> bool {
        matches!(self, Self::Moves { ways, .. } if ways.len() > 1)
    }
}

/// What a text in quotes says.
pub fn unquoted(text: Span, source: &Source) -> String {
    source[inside_quotes(text, source)].replace("\"\"", "\"")
}

/// What stands between the quotes of a text, straight or curly.
pub fn inside_quotes(text: Span, source: &Source) -> Span {
    let quote = source[text].chars().next().map_or(0, char::len_utf8);
    (text.start() + quote..text.end() - quote).into()
}

impl RowsNode {
    /// A row as its glyphs.
    pub fn read_row(&self, row: Span, source: &Source) -> String {
        let text = plain_signs(&source[row]);
        if self.is_spaced {
            text.replace(|symbol| symbol == ',' || !is_word_char(symbol), "")
        } else {
            text.into()
        }
    }
}
