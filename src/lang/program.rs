//! What runs: statements with their spellings worked out. Rare ones are boxed, so that a million
//! common ones stay small.

use crate::base::code::ErrorCode;
use crate::base::source::Span;
use crate::base::words::vocabulary;
use crate::files::Overwrite;
use crate::maze::MazeError;
use crate::session::{Action, Moves, Picture};
use crate::space::{Glyph, Kind, Outcome, Pilot, Stage, UserMove, Value};

#[derive(Clone, Debug)]
pub struct Stmt {
    pub span: Span,
    pub kind: StmtKind,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    /// An action just as it is written.
    Act(Action),
    /// A move that the strategy answers. A bare one is the letter without `move`.
    Move {
        user_move: UserMove,
        bare: bool,
    },
    Template(Box<Template>),
    Command(Box<Command>),
    Control(Box<Control>),
}

/// An action whose numbers are still to be worked out.
#[derive(Clone, Debug)]
pub enum Template {
    /// A wrong kind is kept as its word, to be refused when it is run.
    Place(Result<Kind, String>, Pair),
    Remove(Pair),
    Dictated(UserMove, Vec<(Pair, Pair)>),
    MazeMovesAs(Moves, Expr),
    Undo(Expr),
    Redo(Expr),
    Seed(Expr),
}

/// A simple statement that needs more than the session: a generator, a search, a file or a screen.
#[derive(Clone, Debug)]
pub enum Command {
    Space(SpaceCommand),
    Maze(MazeCommand),
    Record(Target),
    RecordStop,
    Help(Option<String>),
    Tutorial,
    Play,
    Quit,
    Expect(Cond),
    Let(String, Expr),
    Print(Vec<TextPart>),
}

#[derive(Clone, Debug)]
pub enum SpaceCommand {
    NewRandom { asteroids: Option<Expr>, mines: Option<Expr>, robots: Option<Expr> },
    NewPuzzle(Option<Expr>),
    Autoplay(Pilot, Option<Expr>),
    Show,
    Status,
    Save(Target),
    Hint,
    Analyze,
    Solve,
    Review,
}

#[derive(Clone, Debug)]
pub enum MazeCommand {
    Load(String),
    /// A `maze layout` that is no maze. It fails when it is run, as a bad file would.
    BadLayout(Picture, MazeError),
    New {
        size: Pair,
        players: Option<Expr>,
    },
    MovesFrom(String, Option<Expr>),
    Show,
    Save(Target),
    Hint,
    Solve(Option<Expr>),
}

/// A statement that runs other statements.
#[derive(Clone, Debug)]
pub enum Control {
    Repeat(Expr, Vec<Stmt>),
    For { name: String, first: Expr, last: Expr, body: Vec<Stmt> },
    While(Cond, Vec<Stmt>),
    If { arms: Vec<(Cond, Vec<Stmt>)>, otherwise: Vec<Stmt> },
    ExpectError(Option<ErrorCode>, Stmt),
    Source(String),
    Task(Task),
}

#[derive(Clone, Debug)]
pub struct Task {
    pub text: String,
    pub goal: Cond,
    pub within: Option<Expr>,
    pub hint: Option<String>,
    pub solution: Vec<Stmt>,
}

/// A file to write.
#[derive(Clone, Debug)]
pub struct Target {
    pub path: String,
    pub overwrite: Overwrite,
}

#[derive(Clone, Debug)]
pub enum TextPart {
    Text(String),
    Number(Expr),
}

/// A row and a column.
#[derive(Clone, Debug)]
pub struct Pair(pub Expr, pub Expr);

#[derive(Clone, Debug)]
pub enum Expr {
    Number(i64),
    Variable(Box<(String, Span)>),
    /// Worked from left to right. It is flat, so that a long sum is no deep tree.
    Chain(Box<(Expr, Vec<(Operator, Expr)>)>),
}

vocabulary! {
    pub enum Operator {
        Add = "+",
        Subtract = "-",
        Multiply = "*",
        Divide = "/",
        Remainder = "%",
    }
}

vocabulary! {
    pub enum Comparison {
        NotEqual = "!=",
        AtMost = "<=",
        AtLeast = ">=",
        Equal = "=",
        Less = "<",
        Greater = ">",
    }
}

vocabulary! {
    /// A number of the game's status, which is also a built-in variable.
    pub enum Counter {
        Round = "round",
        Mines = "mines",
        Robots = "robots",
    }
}

#[derive(Clone, Debug)]
pub enum Cond {
    Stage(Stage),
    Outcome(Option<Outcome>),
    BoxedIn,
    Count(Counter, Comparison, Expr),
    Compare(Expr, Comparison, Expr),
    User(Pair),
    Cell(Pair, Glyph),
    Board(Picture),
    Proper,
    Value(Value),
    MazeSolved,
    MazeTurn(Expr),
    MazeWinner(Option<Expr>),
    MazePlayer(Expr, Pair),
    MazeBoard(Picture),
    Not(Box<Cond>),
    All(Vec<Cond>),
    Any(Vec<Cond>),
}

impl From<Action> for StmtKind {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

impl From<Template> for StmtKind {
    fn from(template: Template) -> Self {
        Self::Template(Box::new(template))
    }
}

impl From<Command> for StmtKind {
    fn from(command: Command) -> Self {
        Self::Command(Box::new(command))
    }
}

impl From<SpaceCommand> for StmtKind {
    fn from(command: SpaceCommand) -> Self {
        Command::Space(command).into()
    }
}

impl From<MazeCommand> for StmtKind {
    fn from(command: MazeCommand) -> Self {
        Command::Maze(command).into()
    }
}

impl From<Control> for StmtKind {
    fn from(control: Control) -> Self {
        Self::Control(Box::new(control))
    }
}

impl Control {
    /// The blocks that it runs as ordinary statements.
    pub fn blocks(&self) -> Vec<&[Stmt]> {
        match self {
            Self::Repeat(_, body) | Self::For { body, .. } | Self::While(_, body) => vec![body],
            Self::If { arms, otherwise } => {
                arms.iter().map(|(_, body)| body).chain([otherwise]).map(Vec::as_slice).collect()
            }
            Self::Task(task) => vec![&task.solution],
            Self::ExpectError(..) | Self::Source(_) => Vec::new(),
        }
    }
}

impl Counter {
    /// The one that a variable's name stands for. Letter case matters in names.
    pub fn of_variable(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|counter| counter.name() == name)
    }
}
