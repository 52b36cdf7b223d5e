//! Prints statements in their standard spelling, on one line. `{:#}` breaks up a statement's picture.

use std::fmt::{Display, Formatter, Result};

use super::program::*;
use crate::base::words::joined;
use crate::files::Overwrite;
use crate::session::Quoted;
use crate::space::spell_turn;

impl Display for Stmt {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match &self.kind {
            StmtKind::Act(action) => action.fmt(f),
            StmtKind::Move { user_move, .. } => user_move.fmt(f),
            StmtKind::Template(template) => template.fmt(f),
            StmtKind::Command(command) => command.fmt(f),
            StmtKind::Control(control) => control.fmt(f),
        }
    }
}

/// Words that are printed only with a value: ` as 2`.
pub(super) struct Optional<'a, T>(pub &'static str, pub &'a Option<T>);

impl<T: Display> Display for Optional<'_, T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        self.1.iter().try_for_each(|value| write!(f, "{} {value}", self.0))
    }
}

/// The robots' turn after a move.
pub(super) struct Dictation<'a>(pub &'a [(Pair, Pair)]);

impl Display for Dictation<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let step = |(from, to): &(Pair, Pair)| format!("{},{}>{},{}", from.0, from.1, to.0, to.1);
        write!(f, "robots {}", spell_turn(&self.0.iter().map(step).collect::<Vec<_>>()))
    }
}

struct Block<'a>(&'a [Stmt]);

impl Display for Block<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{{ {} }}", joined(self.0, "; "))
    }
}

/// A path, in quotes only where it needs them.
struct Path<'a>(&'a str);

impl Display for Path<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if super::is_plain_path(self.0) { f.write_str(self.0) } else { Quoted(self.0).fmt(f) }
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{}{}", Path(&self.path), if self.overwrite == Overwrite::Force { " force" } else { "" })
    }
}

impl Display for Template {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Place(Ok(kind), at) => write!(f, "place {} {at}", kind.glyph()),
            Self::Place(Err(word), at) => write!(f, "place {word} {at}"),
            Self::Remove(at) => write!(f, "remove {at}"),
            Self::Dictated(user_move, steps) => write!(f, "{user_move} {}", Dictation(steps)),
            Self::MazeMovesAs(moves, player) => write!(f, "{moves} as {player}"),
            Self::Undo(count) => write!(f, "undo {count}"),
            Self::Redo(count) => write!(f, "redo {count}"),
            Self::Seed(seed) => write!(f, "seed {seed}"),
        }
    }
}

impl Display for Command {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Space(command) => command.fmt(f),
            Self::Maze(command) => command.fmt(f),
            Self::Record(target) => write!(f, "record {target}"),
            Self::RecordStop => f.write_str("record stop"),
            Self::Help(topic) => write!(f, "help{}", Optional("", topic)),
            Self::Tutorial => f.write_str("tutorial"),
            Self::Play => f.write_str("play"),
            Self::Quit => f.write_str("quit"),
            Self::Expect(cond) => f.write_str("expect ").and_then(|()| cond.fmt(f)),
            Self::Let(name, value) => write!(f, "let {name} = {value}"),
            Self::Print(parts) => match parts.as_slice() {
                [TextPart::Number(number)] => write!(f, "print {number}"),
                _ => write!(f, "print {}", Quoted(&joined(parts, ""))),
            },
        }
    }
}

impl Display for TextPart {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Number(number) => number.fmt(f),
        }
    }
}

impl Display for SpaceCommand {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::NewRandom { asteroids, mines, robots } => {
                let counts = [
                    Optional(" asteroids", asteroids),
                    Optional(" mines", mines),
                    Optional(" robots", robots),
                ];
                write!(f, "new random{}", joined(counts, ""))
            }
            Self::NewPuzzle(moves) => write!(f, "new puzzle{}", Optional(" moves", moves)),
            Self::Autoplay(pilot, rounds) => write!(f, "autoplay {pilot}{}", Optional(" rounds", rounds)),
            Self::Show => f.write_str("show"),
            Self::Status => f.write_str("status"),
            Self::Save(target) => write!(f, "save {target}"),
            Self::Hint => f.write_str("hint"),
            Self::Analyze => f.write_str("analyze"),
            Self::Solve => f.write_str("solve"),
            Self::Review => f.write_str("review"),
        }
    }
}

impl Display for MazeCommand {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Load(path) => write!(f, "maze load {}", Path(path)),
            Self::BadLayout(picture, _) => picture.print_after("maze layout", f),
            Self::New { size, players } => write!(f, "maze new {size}{}", Optional(" players", players)),
            Self::MovesFrom(path, player) => {
                write!(f, "maze moves from {}{}", Path(path), Optional(" as", player))
            }
            Self::Show => f.write_str("maze show"),
            Self::Save(target) => write!(f, "maze save {target}"),
            Self::Hint => f.write_str("maze hint"),
            Self::Solve(player) => write!(f, "maze solve{}", Optional(" as", player)),
        }
    }
}

impl Display for Control {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Repeat(count, body) => write!(f, "repeat {count} {}", Block(body)),
            Self::For { name, first, last, body } => {
                write!(f, "for {name} in {first}..{last} {}", Block(body))
            }
            Self::While(cond, body) => write!(f, "while {cond} {}", Block(body)),
            Self::If { arms, otherwise } => {
                let arms = arms.iter().map(|(cond, body)| format!("if {cond} {}", Block(body)));
                let otherwise = (!otherwise.is_empty()).then_some(Block(otherwise));
                write!(f, "{}{}", joined(arms, " else "), Optional(" else", &otherwise))
            }
            Self::ExpectError(code, stmt) => write!(f, "expect error{} {{ {stmt} }}", Optional("", code)),
            Self::Source(path) => write!(f, "source {}", Path(path)),
            Self::Task(Task { text, goal, within, hint, solution }) => {
                let hint = hint.as_deref().map(Quoted);
                let (within, hint) = (Optional(" within", within), Optional(" hint", &hint));
                write!(f, "task {} goal {goal}{within}{hint} solution {}", Quoted(text), Block(solution))
            }
        }
    }
}

impl Display for Pair {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{} {}", self.0, self.1)
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Variable(variable) => write!(f, "${}", variable.0),
            Self::Chain(chain) => {
                write!(f, "({}", chain.0)?;
                chain.1.iter().try_for_each(|(operator, operand)| write!(f, " {operator} {operand}"))?;
                f.write_str(")")
            }
        }
    }
}

impl Display for Cond {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let operand = |cond: &Self| match (self, cond) {
            (Self::Not(_), Self::All(_)) | (Self::Not(_) | Self::All(_), Self::Any(_)) => format!("({cond})"),
            _ => cond.to_string(),
        };
        match self {
            Self::Stage(stage) => write!(f, "stage {stage}"),
            Self::Outcome(Some(outcome)) => write!(f, "outcome {outcome}"),
            Self::Outcome(None) => f.write_str("outcome none"),
            Self::BoxedIn => f.write_str("boxed-in"),
            Self::Count(counter, Comparison::Equal, number) => write!(f, "{counter} {number}"),
            Self::Count(counter, comparison, number) => write!(f, "{counter} {comparison} {number}"),
            Self::Compare(left, comparison, right) => write!(f, "{left} {comparison} {right}"),
            Self::User(at) => write!(f, "user {at}"),
            Self::Cell(at, glyph) => write!(f, "cell {at} {glyph}"),
            Self::Board(picture) => picture.print_after("board", f),
            Self::Proper => f.write_str("proper"),
            Self::Value(value) => write!(f, "value {value}"),
            Self::MazeSolved => f.write_str("maze solved"),
            Self::MazeTurn(player) => write!(f, "maze turn {player}"),
            Self::MazeWinner(Some(player)) => write!(f, "maze winner {player}"),
            Self::MazeWinner(None) => f.write_str("maze winner none"),
            Self::MazePlayer(player, at) => write!(f, "maze player {player} {at}"),
            Self::MazeBoard(picture) => picture.print_after("maze board", f),
            Self::Not(cond) => write!(f, "not {}", operand(cond)),
            Self::All(conds) => f.write_str(&joined(conds.iter().map(operand), " and ")),
            Self::Any(conds) => f.write_str(&joined(conds.iter().map(operand), " or ")),
        }
    }
}
