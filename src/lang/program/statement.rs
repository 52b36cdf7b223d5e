//! What runs: statements with their spellings worked out. Rare ones are boxed, so that a million
//! common ones stay small.

use std::rc::Rc;

use super::argument::{Arg, Drawing, Pair};
use super::condition::Cond;
use super::expr::{Expr, Name, TextPart};
use crate::base::code::ErrorCode;
use crate::base::source::Span;
use crate::files::Overwrite;
use crate::maze::MazeError;
use crate::session::{Action, Moves, Picture};
use crate::space::{Kind, Pilot, Strategy, UserMove};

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
    Let(Box<(Name, Expr)>),
    Template(Box<Template>),
    Command(Box<Command>),
    Control(Box<Control>),
}

pub type RobotSteps = Arg<Vec<(Pair, Pair)>>;

/// An action whose arguments are still to be worked out.
#[derive(Clone, Debug)]
pub enum Template {
    /// A wrong kind is kept as its word, to be refused when it is run.
    Place(Result<Kind, String>, Pair),
    Remove(Pair),
    Layout(Drawing),
    Dictated(UserMove, RobotSteps),
    MazeMovesAs(Moves, Expr),
    Undo(Expr),
    Redo(Expr),
    Seed(Expr),
    Strategy(Arg<Strategy>),
    Note(Arg<String>),
}

/// A command with a computed direction or kind. Whatever is wrong with that is a wrong letter.
#[derive(Clone, Debug)]
pub enum ComputedArgument {
    Move(Expr, Option<RobotSteps>),
    Place(Expr, Pair),
    MazeMoves { is_single: bool, ways: Vec<Expr>, player: Option<Expr> },
}

/// A simple statement that needs more than the session: a generator, a search, a file or a screen.
#[derive(Clone, Debug)]
pub enum Command {
    Space(SpaceCommand),
    Maze(MazeCommand),
    ComputedArgument(ComputedArgument),
    Record(Target),
    RecordStop,
    Help(Option<Arg<String>>),
    Tutorial,
    Play,
    Quit,
    Expect(Cond),
    Print(Vec<TextPart>),
    Define(Rc<Procedure>),
    /// A call whose value is not used.
    Call(Expr),
}

#[derive(Clone, Debug)]
pub enum SpaceCommand {
    NewRandom { asteroids: Option<Expr>, mines: Option<Expr>, robots: Option<Expr> },
    NewPuzzle(Option<Expr>),
    Autoplay(Arg<Pilot>, Option<Expr>),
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
    Load(Arg<String>),
    /// A `maze layout` that is no maze. It fails when it is run, as a bad file would.
    BadLayout(Picture, MazeError),
    ComputedLayout(Drawing),
    New {
        rows: Expr,
        cols: Expr,
        has_corridors: bool,
        players: Option<Expr>,
    },
    MovesFrom(Arg<String>, Option<Expr>),
    Show,
    Save(Target),
    Hint,
    Solve(Option<Expr>),
}

/// A statement that decides which statements run next.
#[derive(Clone, Debug)]
pub enum Control {
    Repeat(Expr, Vec<Stmt>),
    /// Without `last`, `first` is a list.
    For {
        name: Name,
        first: Expr,
        last: Option<Expr>,
        body: Vec<Stmt>,
    },
    While(Cond, Vec<Stmt>),
    If {
        arms: Vec<(Cond, Vec<Stmt>)>,
        otherwise: Vec<Stmt>,
    },
    Break,
    Continue,
    Return(Option<Expr>),
    ReturnWhether(Cond),
    ExpectError(Option<Arg<ErrorCode>>, Stmt),
    Source(Arg<String>),
    Task(Rc<Task>),
    Test(Arg<String>, Vec<Stmt>),
}

#[derive(Debug)]
pub struct Procedure {
    pub name: Name,
    /// The parameters, then whatever else it sets.
    pub locals: Vec<Rc<str>>,
    pub parameters: usize,
    pub body: Vec<Stmt>,
    /// How deep its blocks and expressions go, which tells how much stack a call may take.
    pub nesting: usize,
}

#[derive(Debug)]
pub struct Task {
    pub text: Arg<String>,
    pub goal: Cond,
    pub within: Option<Expr>,
    pub hint: Option<Arg<String>>,
    pub solution: Vec<Stmt>,
}

/// A file to write.
#[derive(Clone, Debug)]
pub struct Target {
    pub path: Arg<String>,
    pub overwrite: Overwrite,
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

impl From<ComputedArgument> for StmtKind {
    fn from(command: ComputedArgument) -> Self {
        Command::ComputedArgument(command).into()
    }
}

impl Control {
    /// The blocks that it runs as ordinary statements.
    pub fn blocks(&self) -> Vec<&[Stmt]> {
        match self {
            Self::Repeat(_, body) | Self::For { body, .. } | Self::While(_, body) | Self::Test(_, body) => {
                vec![body]
            }
            Self::If { arms, otherwise } => {
                arms.iter().map(|(_, body)| body).chain([otherwise]).map(Vec::as_slice).collect()
            }
            Self::Task(task) => vec![&task.solution],
            Self::Break
            | Self::Continue
            | Self::Return(_)
            | Self::ReturnWhether(_)
            | Self::ExpectError(..)
            | Self::Source(_) => Vec::new(),
        }
    }
}
