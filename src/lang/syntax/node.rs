//! The branches of the tree. A word whose meaning the grammar does not settle is just its span.

use crate::base::code::ErrorCode;
use crate::base::source::{Source, Span};
use crate::base::words::plain_signs;
use crate::lang::grammar::is_word_char;
use crate::lang::program::{Comparison, Counter, Operator};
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

#[derive(Debug)]
pub enum CommandNode {
    Plain(Plain),
    /// `move` or `pass`. A bare one has neither word.
    Moves {
        is_bare: bool,
        ways: Vec<Span>,
        robots: Option<Vec<(PairNode, PairNode)>>,
    },
    Place(Span, PairNode),
    Remove(PairNode),
    Layout(PictureNode),
    /// The counts of asteroids, mines and robots.
    NewRandom(Box<[Option<ExprNode>; 3]>),
    NewPuzzle(Option<ExprNode>),
    Autoplay(Option<Pilot>, Option<ExprNode>),
    Strategy(Strategy),
    Save(TargetNode),

    MazeMoves(WaysNode, Option<ExprNode>),
    MazeLoad(TextNode),
    MazeLayout(PictureNode),
    MazeNew(PairNode, Option<ExprNode>),
    MazeSave(TargetNode),
    MazeSolve(Option<ExprNode>),

    Undo(Option<ExprNode>),
    Redo(Option<ExprNode>),
    Seed(ExprNode),
    Note(TextNode),
    Record(TargetNode),
    Source(TextNode),
    Help(Vec<Span>),

    Expect(CondNode),
    ExpectError(Option<Spanned<ErrorCode>>, Box<StmtNode>),
    Let(Span, ExprNode),
    Print(Vec<PieceNode>),
    Repeat(ExprNode, BlockNode),
    For {
        name: Span,
        range: Box<PairNode>,
        body: BlockNode,
    },
    If {
        arms: Vec<(CondNode, BlockNode)>,
        otherwise: BlockNode,
    },
    While(Box<CondNode>, BlockNode),
    Task(Box<TaskNode>),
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
}

#[derive(Debug)]
pub enum WaysNode {
    /// After `maze move`, or after `maze` alone.
    Move(Vec<Span>),
    /// After `maze moves`. It is empty for `none`.
    Moves(Vec<Span>),
    From(TextNode),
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
}

/// A part of what `print` says.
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
    pub fill: Option<Glyph>,
    /// From brace to brace.
    pub braces: Span,
    pub rows: Vec<Span>,
    /// Blanks part the glyphs of a row, and line ends part the rows.
    pub is_spaced: bool,
}

#[derive(Debug)]
pub struct PairNode(pub ExprNode, pub ExprNode);

pub type ExprNode = Spanned<ExprShape>;

#[derive(Debug)]
pub enum ExprShape {
    Integer(i64),
    Variable,
    Bracketed(Box<ExprNode>),
    Negated(Box<ExprNode>),
    Chain(Box<(ExprNode, Vec<(Operator, ExprNode)>)>),
}

pub type CondNode = Spanned<CondShape>;

#[derive(Debug)]
pub enum CondShape {
    Stage(Spanned<Stage>),
    Outcome(Spanned<Option<Outcome>>),
    BoxedIn,
    Count(Counter, Option<Comparison>, ExprNode),
    Compare(ExprNode, Comparison, ExprNode),
    User(PairNode),
    Cell(Box<PairNode>, Spanned<Glyph>),
    Board(PictureNode),
    Proper,
    Value(Spanned<Value>),
    MazeSolved,
    MazeTurn(ExprNode),
    MazeWinner(Spanned<Option<ExprNode>>),
    MazePlayer(ExprNode, Box<PairNode>),
    MazeBoard(PictureNode),
    Not(Box<CondNode>),
    Bracketed(Box<CondNode>),
    All(Vec<CondNode>),
    Any(Vec<CondNode>),
}

impl CommandNode {
    /// The blocks that it runs as ordinary statements.
    pub fn blocks(&self) -> Vec<&[StmtNode]> {
        match self {
            Self::Repeat(_, body) | Self::For { body, .. } | Self::While(_, body) => vec![body],
            Self::If { arms, otherwise } => {
                arms.iter().map(|(_, body)| body).chain([otherwise]).map(Vec::as_slice).collect()
            }
            Self::Task(task) => vec![&task.solution],
            _ => Vec::new(),
        }
    }

    /// Whether it runs as several commands, as `move w,w` does.
    pub fn is_several(&self) -> bool {
        matches!(self, Self::Moves { ways, .. } if ways.len() > 1)
    }
}

impl TextNode {
    /// What it says.
    pub fn read(&self, source: &Source) -> String {
        match *self {
            Self::Quoted(span) => source[inside_quotes(span, source)].replace("\"\"", "\""),
            Self::Bare(span) => source[span].to_owned(),
        }
    }
}

/// What stands between the quotes of a text, straight or curly.
pub fn inside_quotes(text: Span, source: &Source) -> Span {
    let quote = source[text].chars().next().map_or(0, char::len_utf8);
    (text.start() + quote..text.end() - quote).into()
}

impl PictureNode {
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
