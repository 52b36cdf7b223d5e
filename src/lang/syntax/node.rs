//! The nodes of the syntax tree. A word that the grammar does not interpret is stored as its span.

use super::chars::is_word_char;
use super::export_options::ExportOptions;
use super::operator::{Comparison, Counter, Operator};
use crate::base::code::ErrorCode;
use crate::base::source::{Source, Span};
use crate::base::words::plain_signs;
use crate::session::GameKind;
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

/// A command with its arguments. Rare and large variants are boxed, since each enclosing rule
/// returns this enum by value.
#[derive(Debug)]
pub enum CommandNode {
    KeywordOnly(KeywordOnly),
    /// `move` or `pass`. It is bare if only the direction is written, as in `w`.
    Moves {
        is_bare: bool,
        ways: Vec<WordArgNode>,
        robots: Option<Box<StepsNode>>,
    },
    Place(WordArgNode, Box<PairNode>),
    Remove(Box<PairNode>),
    Layout(Box<PictureNode>),
    /// The counts of asteroids, mines and robots.
    NewRandom(Box<[Option<ExprNode>; 3]>),
    NewPuzzle(Option<ExprNode>),
    Autoplay(Option<ArgNode<Spanned<Pilot>>>, Option<Box<ExprNode>>),
    Strategy(ArgNode<Spanned<Strategy>>),
    Save(TargetNode),
    /// `maze moves` if `is_plural`, otherwise `maze move` or a direction straight after `maze`.
    /// `ways` is empty for `maze moves none`.
    MazeMoves {
        is_plural: bool,
        ways: Vec<WordArgNode>,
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
    /// `let NAME[KEY] = VALUE`.
    LetItem(Span, Box<(Vec<ExprNode>, ExprNode)>),
    Suppose(BlockNode),
    Print(Vec<TextPartNode>),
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
    ReturnCondition(Box<CondNode>),
    Test(Box<TextNode>, BlockNode),
    Prompt(Box<PromptNode>),
}

/// A statement that can be typed at a prompt, and cannot stand in a script.
#[derive(Debug)]
pub enum PromptNode {
    /// Words that each game reads in its own way. The spaceship game has no reading of some.
    InView {
        space: Option<StmtNode>,
        maze: StmtNode,
    },
    Value(ExprNode),
    Comparison(CondNode),
    Export(TargetNode, ExportOptions),
    Vars,
    History(Option<ExprNode>),
    Replay(Option<TextNode>),
    Clear,
    Puzzles(Option<GameKind>),
}

/// An argument that is written out, or an expression in its place.
#[derive(Debug)]
pub enum ArgNode<T> {
    Written(T),
    Computed(Box<ExprNode>),
}

/// A direction, or a kind of piece. The grammar accepts any word here: a wrong one is refused at
/// run time.
pub type WordArgNode = ArgNode<Span>;

/// The steps after `robots`, each from one cell to another.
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
    /// The start of the range, or the list to go through if there is no `last`.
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

/// A command that takes no arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeywordOnly {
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
    MazeStatus,
    MazeAnalyze,
    MazeReview,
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
    pub goal: GoalNode,
    pub within: Option<ExprNode>,
    pub hint: Option<TextNode>,
    pub solution: BlockNode,
}

#[derive(Debug)]
pub enum GoalNode {
    Reach(CondNode),
    Predict(ExprNode),
}

#[derive(Debug)]
pub enum TextNode {
    /// The span includes the quotes.
    Quoted(Span),
    Bare(Span),
    Computed(Box<ExprNode>),
}

/// A part of an interpolated text, such as `f"at $row"`.
#[derive(Debug)]
pub enum TextPartNode {
    Text(Span),
    Value(ExprNode),
}

/// A file to write: `FILE [force]`.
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
    /// From the opening brace to the closing one.
    pub braces: Span,
    pub rows: Vec<Span>,
    /// Whether blanks separate the glyphs of a row, so that each line is one row.
    pub is_spaced: bool,
}

/// A row and a column, or one cell.
#[derive(Debug)]
pub struct PairNode(pub ExprNode, pub Option<ExprNode>);

pub type ExprNode = Spanned<ExprNodeKind>;

#[derive(Debug)]
pub enum ExprNodeKind {
    Integer(i64),
    Variable,
    Text,
    Interpolated(Box<InterpolatedNode>),
    List(Box<ListNode>),
    Call(Box<(Span, Vec<ExprNode>)>),
    Indexed(Box<(ExprNode, Vec<ExprNode>)>),
    /// `FIRST..LAST` as an index.
    Range(Box<[ExprNode; 2]>),
    Bracketed(Box<ExprNode>),
    Negated(Box<ExprNode>),
    Chain(Box<(ExprNode, Vec<(Operator, ExprNode)>)>),
}

#[derive(Debug)]
pub struct InterpolatedNode(pub Vec<TextPartNode>);

#[derive(Debug)]
pub struct ListNode(pub Vec<ExprNode>);

pub type CondNode = Spanned<CondNodeKind>;

#[derive(Debug)]
pub enum CondNodeKind {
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
    /// The command's blocks, not counting the braces of `expect error`.
    pub fn blocks(&self) -> Vec<&[StmtNode]> {
        match self {
            Self::Repeat(_, body)
            | Self::While(_, body)
            | Self::Test(_, body)
            | Self::Suppose(body) => vec![body],
            Self::If { arms, otherwise } => arms
                .iter()
                .map(|(_, body)| &**body)
                .chain([&**otherwise])
                .collect(),
            Self::For(node) => vec![&node.body],
            Self::Task(node) => vec![&node.solution],
            Self::Def(node) => vec![&node.body],
            Self::KeywordOnly(_)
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
            | Self::LetItem(..)
            | Self::Print(_)
            | Self::Call(_)
            | Self::Prompt(_)
            | Self::Return(_)
            | Self::ReturnCondition(_) => Vec::new(),
        }
    }

    /// Whether it runs as several commands, as `move w,w` does.
    pub fn is_move_list(&self) -> bool {
        matches!(self, Self::Moves { ways, .. } if ways.len() > 1)
    }
}

/// The content of a quoted text, with each `""` turned into one quote.
pub fn unquoted(text: Span, source: &Source) -> String {
    source[inside_quotes(text, source)].replace("\"\"", "\"")
}

/// What stands between the quotes of a text, straight or curly.
pub fn inside_quotes(text: Span, source: &Source) -> Span {
    let quote = source[text].chars().next().map_or(0, char::len_utf8);
    (text.start() + quote..text.end() - quote).into()
}

impl RowsNode {
    /// The glyphs of a row, without the blanks and commas of a spaced picture.
    pub fn read_row(&self, row: Span, source: &Source) -> String {
        let text = plain_signs(&source[row]);
        if self.is_spaced {
            text.replace(|symbol| symbol == ',' || !is_word_char(symbol), "")
        } else {
            text.into()
        }
    }
}
