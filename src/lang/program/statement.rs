//! Lowered statements. Rare kinds are boxed, so that a script of a million
//! common statements stays small.

use std::rc::Rc;

use super::argument::{Arg, Drawing, Pair};
use super::condition::Cond;
use super::expr::{Expr, Name, TextPart};
use crate::base::code::ErrorCode;
use crate::base::source::Span;
use crate::base::words::joined;
use crate::files::Overwrite;
use crate::lang::syntax::ExportOptions;
use crate::maze::MazeError;
use crate::session::{Action, GameKind, Moves, Picture};
use crate::space::{Kind, Pilot, Strategy, UserMove};

/// A statement, with its span in the script.
#[derive(Clone, Debug)]
pub struct Stmt {
    pub span: Span,
    pub kind: StmtKind,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    /// An action of the session whose arguments are all known.
    Act(Action),
    /// A move of the ship that the robots' strategy answers. It is `bare` if written without
    /// `move`.
    Move {
        user_move: UserMove,
        bare: bool,
    },
    Let(Box<(Name, Expr)>),
    Template(Box<Template>),
    Command(Box<Command>),
    Control(Box<Control>),
}

/// The steps after `robots`, each from one cell to another.
pub type RobotSteps = Arg<Vec<(Pair, Pair)>>;

/// An action whose arguments are evaluated at run time, by [`Template::resolve`].
#[derive(Clone, Debug)]
pub enum Template {
    /// A wrong kind is kept as its word, to be refused when it is run.
    Place(Result<Kind, String>, Pair),
    Remove(Pair),
    Layout(Drawing),
    /// A move with the robots' steps given too: `move w robots ...`.
    Dictated(UserMove, RobotSteps),
    MazeMovesAs(Moves, Expr),
    Undo(Expr),
    Redo(Expr),
    Seed(Expr),
    Strategy(Arg<Strategy>),
    Note(Arg<String>),
}

/// A command whose direction or kind of piece is computed. A value that is unfit is refused like a
/// wrong word that is written out.
#[derive(Clone, Debug)]
pub enum ComputedArgument {
    Move(Expr, Option<RobotSteps>),
    Place(Expr, Pair),
    MazeMoves {
        is_single: bool,
        ways: Vec<Expr>,
        player: Option<Expr>,
    },
}

/// A simple statement that needs more than the session: a generator, a search, a file or a screen.
/// A command that only changes a game, such as `start`, is an `Action` instead.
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
    /// `let NAME[KEY] = VALUE`.
    LetItem {
        name: Name,
        keys: Vec<Expr>,
        value: Expr,
    },
    Define(Rc<Procedure>),
    /// A call whose value is not used.
    Call(Expr),
    Prompt(PromptCommand),
}

/// A statement that can be typed at a prompt, and cannot stand in a script.
#[derive(Clone, Debug)]
pub enum PromptCommand {
    /// Runs the statements for the game that is in view.
    InView {
        space: Vec<Stmt>,
        maze: Box<Stmt>,
    },
    /// A value by itself, which is printed.
    Value(Expr),
    /// A comparison by itself, which prints 1 or 0.
    Comparison(Cond),
    Export(Target, ExportOptions),
    Vars,
    History(Option<Expr>),
    Replay(Option<Arg<String>>),
    Clear,
    /// Without a game, those of the one in view.
    Puzzles(Option<GameKind>),
}

#[derive(Clone, Debug)]
pub enum SpaceCommand {
    NewRandom {
        asteroids: Option<Expr>,
        mines: Option<Expr>,
        robots: Option<Expr>,
    },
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
    /// A `maze layout` whose picture is not a valid maze. It fails at run time, as a bad file
    /// would.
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
    Status,
    Analyze,
    Review,
}

/// A statement that decides which statements run next.
#[derive(Clone, Debug)]
pub enum Control {
    Repeat(Expr, Vec<Stmt>),
    /// Counts from `first` to `last`. Without `last`, `first` is the list to go through.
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
    Suppose(Vec<Stmt>),
    Break,
    Continue,
    Return(Option<Expr>),
    /// `return COND`, which returns 1 or 0.
    ReturnCondition(Cond),
    ExpectError(Option<Arg<ErrorCode>>, Stmt),
    Source(Arg<String>),
    Task(Rc<Task>),
    Test(Arg<String>, Vec<Stmt>),
}

/// A procedure that `def` defines.
#[derive(Debug)]
pub struct Procedure {
    pub name: Name,
    /// The names of the local variables, by slot. The parameters come first.
    pub locals: Vec<Rc<str>>,
    pub parameters: usize,
    pub body: Vec<Stmt>,
    /// How deeply its blocks and expressions are nested, which bounds the stack that a call takes.
    pub nesting: usize,
}

impl Procedure {
    /// Its name and its parameters, as in `walk(way, n)`.
    pub fn signature(&self) -> String {
        format!(
            "{}({})",
            self.name.text,
            joined(&self.locals[..self.parameters], ", ")
        )
    }
}

/// A `task` of a lesson: a goal for the learner, and a solution.
#[derive(Debug)]
pub struct Task {
    pub text: Arg<String>,
    pub goal: Goal,
    pub within: Option<Expr>,
    pub hint: Option<Arg<String>>,
    pub solution: Vec<Stmt>,
}

#[derive(Debug)]
pub enum Goal {
    /// The learner plays until this holds.
    Reach(Cond),
    /// The learner says what this comes to once the solution has been played.
    Predict(Expr),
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
    /// The statement's blocks, not counting the one statement in `expect error`.
    pub fn blocks(&self) -> Vec<&[Stmt]> {
        match self {
            Self::Repeat(_, body)
            | Self::For { body, .. }
            | Self::While(_, body)
            | Self::Suppose(body)
            | Self::Test(_, body) => {
                vec![body]
            }
            Self::If { arms, otherwise } => arms
                .iter()
                .map(|(_, body)| body)
                .chain([otherwise])
                .map(Vec::as_slice)
                .collect(),
            Self::Task(task) => vec![&task.solution],
            Self::Break
            | Self::Continue
            | Self::Return(_)
            | Self::ReturnCondition(_)
            | Self::ExpectError(..)
            | Self::Source(_) => Vec::new(),
        }
    }
}
