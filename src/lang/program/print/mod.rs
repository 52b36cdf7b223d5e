//! Prints statements in their standard spelling, on one line. `{:#}` spreads a picture over several
//! lines.

mod value;

use std::fmt::{Display, Formatter, Result};

use super::statement::*;
use super::{Arg, ScriptValue, TextPart};
use crate::base::words::joined;
use crate::files::Overwrite;
use crate::lang::syntax::{ExportOptions, is_plain_path};
use crate::session::{GameKind, Quoted};
use crate::space::spell_turn;
use value::{AsArgument, InterpolatedText};

impl Display for Stmt {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match &self.kind {
            StmtKind::Act(action) => action.fmt(f),
            StmtKind::Move { user_move, .. } => user_move.fmt(f),
            StmtKind::Let(set) => write!(f, "let {} = {}", set.0.text, set.1),
            StmtKind::Template(template) => template.fmt(f),
            StmtKind::Command(command) => command.fmt(f),
            StmtKind::Control(control) => control.fmt(f),
        }
    }
}

/// A keyword and its value, such as ` as 2`. It prints nothing if there is no value.
pub struct OptionalClause<'a, T>(pub &'static str, pub &'a Option<T>);

impl<T: Display> Display for OptionalClause<'_, T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self.1 {
            Some(value) => write!(f, "{} {value}", self.0),
            None => Ok(()),
        }
    }
}

/// The ` robots ...` after a move. It prints nothing if no steps are given.
pub struct RobotsClause<'a>(pub Option<&'a RobotSteps>);

impl Display for RobotsClause<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let Some(steps) = self.0 else { return Ok(()) };
        let steps = steps.display_with(|steps, f| {
            f.write_str(&spell_turn(
                &steps
                    .iter()
                    .map(|(from, to)| format!("{from:#}>{to:#}"))
                    .collect::<Vec<_>>(),
            ))
        });
        write!(f, " robots {steps}")
    }
}

struct Block<'a>(&'a [Stmt]);

impl Display for Block<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{{ {} }}", joined(self.0, "; "))
    }
}

/// A path, in quotes only where it needs them.
struct Path<'a>(&'a Arg<String>);

impl Display for Path<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        self.0
            .display_with(|path, f| {
                if is_plain_path(path) {
                    f.write_str(path)
                } else {
                    Quoted(path).fmt(f)
                }
            })
            .fmt(f)
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(
            f,
            "{}{}",
            Path(&self.path),
            if self.overwrite == Overwrite::Force {
                " force"
            } else {
                ""
            }
        )
    }
}

impl Display for Template {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Place(Ok(kind), at) => write!(f, "place {} {at}", kind.glyph()),
            Self::Place(Err(word), at) => write!(f, "place {word} {at}"),
            Self::Remove(at) => write!(f, "remove {at}"),
            Self::Dictated(user_move, steps) => {
                write!(f, "{user_move}{}", RobotsClause(Some(steps)))
            }
            Self::Layout(drawing) => drawing.print_after("layout", f),
            Self::MazeMovesAs(moves, player) => write!(f, "{moves} as {player}"),
            Self::Undo(count) => write!(f, "undo {count}"),
            Self::Redo(count) => write!(f, "redo {count}"),
            Self::Seed(seed) => write!(f, "seed {seed}"),
            Self::Strategy(strategy) => write!(f, "strategy {strategy}"),
            Self::Note(text) => write!(f, "note {}", text.in_quotes()),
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
            Self::Help(topic) => write!(f, "help{}", OptionalClause("", topic)),
            Self::Tutorial => f.write_str("tutorial"),
            Self::Play => f.write_str("play"),
            Self::Quit => f.write_str("quit"),
            Self::Expect(cond) => {
                f.write_str("expect ")?;
                cond.fmt(f)
            }
            Self::ComputedArgument(command) => command.fmt(f),
            Self::Call(call) => call.fmt(f),
            Self::LetItem { name, keys, value } => {
                write!(f, "let {}[{}] = {value}", name.text, joined(keys, "]["))
            }
            Self::Prompt(command) => command.fmt(f),
            Self::Define(procedure) => write!(
                f,
                "def {} {}",
                procedure.signature(),
                Block(&procedure.body)
            ),
            Self::Print(parts) => match parts.as_slice() {
                // Without brackets, a `$` in it would be filled in.
                [TextPart::Value(text)]
                    if matches!(text.as_constant(), Some(ScriptValue::Text(_))) =>
                {
                    write!(f, "print ({text})")
                }
                [TextPart::Value(value)] => write!(f, "print {value}"),
                _ => write!(f, "print \"{}\"", InterpolatedText(parts)),
            },
        }
    }
}

impl Display for PromptCommand {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Value(value) => value.fmt(f),
            Self::Comparison(cond) => cond.fmt(f),
            Self::Export(
                target,
                ExportOptions {
                    from,
                    to,
                    clean,
                    live,
                    review,
                    game: _,
                },
            ) => {
                write!(
                    f,
                    "export {target}{}{}",
                    OptionalClause(" from", from),
                    OptionalClause(" to", to)
                )?;
                let options = [(clean, " clean"), (live, " live"), (review, " review")];
                options
                    .into_iter()
                    .filter(|(is_given, _)| **is_given)
                    .try_for_each(|(_, word)| f.write_str(word))
            }
            Self::Vars => f.write_str("vars"),
            Self::History(count) => write!(f, "history{}", OptionalClause("", count)),
            Self::Replay(path) => write!(
                f,
                "replay{}",
                OptionalClause("", &path.as_ref().map(Arg::in_quotes))
            ),
            Self::Clear => f.write_str("clear"),
            Self::InView { maze, .. } => maze.fmt(f),
            Self::Puzzles(None) => f.write_str("puzzles"),
            Self::Puzzles(Some(GameKind::Space)) => f.write_str("puzzles spaceship"),
            Self::Puzzles(Some(GameKind::Maze)) => f.write_str("puzzles maze"),
        }
    }
}

impl Display for ComputedArgument {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Move(way, steps) => write!(
                f,
                "move {}{}",
                AsArgument(way),
                RobotsClause(steps.as_ref())
            ),
            Self::Place(kind, at) => write!(f, "place {} {at}", AsArgument(kind)),
            Self::MazeMoves {
                is_single,
                ways,
                player,
            } => {
                let command = if *is_single {
                    "maze move"
                } else {
                    "maze moves"
                };
                let ways = joined(ways.iter().map(AsArgument), ",");
                write!(f, "{command} {ways}{}", OptionalClause(" as", player))
            }
        }
    }
}

impl Display for SpaceCommand {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::NewRandom {
                asteroids,
                mines,
                robots,
            } => {
                let counts = [
                    OptionalClause(" asteroids", asteroids),
                    OptionalClause(" mines", mines),
                    OptionalClause(" robots", robots),
                ];
                write!(f, "new random{}", joined(counts, ""))
            }
            Self::NewPuzzle(moves) => write!(f, "new puzzle{}", OptionalClause(" moves", moves)),
            Self::Autoplay(pilot, rounds) => {
                write!(f, "autoplay {pilot}{}", OptionalClause(" rounds", rounds))
            }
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
            Self::ComputedLayout(drawing) => drawing.print_after("maze layout", f),
            Self::New {
                rows,
                cols,
                has_corridors,
                players,
            } => {
                let kind = if *has_corridors { " corridors" } else { "" };
                write!(
                    f,
                    "maze new {rows} {cols}{kind}{}",
                    OptionalClause(" players", players)
                )
            }
            Self::MovesFrom(path, player) => {
                write!(
                    f,
                    "maze moves from {}{}",
                    Path(path),
                    OptionalClause(" as", player)
                )
            }
            Self::Show => f.write_str("maze show"),
            Self::Save(target) => write!(f, "maze save {target}"),
            Self::Hint => f.write_str("maze hint"),
            Self::Status => f.write_str("maze status"),
            Self::Analyze => f.write_str("maze analyze"),
            Self::Review => f.write_str("maze review"),
            Self::Solve(player) => write!(f, "maze solve{}", OptionalClause(" as", player)),
        }
    }
}

impl Display for Control {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Repeat(count, body) => write!(f, "repeat {count} {}", Block(body)),
            Self::For {
                name,
                first,
                last: Some(last),
                body,
            } => {
                write!(f, "for {} in {first}..{last} {}", name.text, Block(body))
            }
            Self::For {
                name,
                first,
                last: None,
                body,
            } => {
                write!(
                    f,
                    "for {} in {} {}",
                    name.text,
                    AsArgument(first),
                    Block(body)
                )
            }
            Self::Suppose(body) => write!(f, "suppose {}", Block(body)),
            Self::Break => f.write_str("break"),
            Self::Continue => f.write_str("continue"),
            Self::Return(value) => write!(f, "return{}", OptionalClause("", value)),
            Self::ReturnCondition(cond) => write!(f, "return {cond}"),
            Self::Test(name, body) => write!(f, "test {} {}", name.in_quotes(), Block(body)),
            Self::While(cond, body) => write!(f, "while {cond} {}", Block(body)),
            Self::If { arms, otherwise } => {
                let arms = arms
                    .iter()
                    .map(|(cond, body)| format!("if {cond} {}", Block(body)));
                let otherwise = (!otherwise.is_empty()).then_some(Block(otherwise));
                write!(
                    f,
                    "{}{}",
                    joined(arms, " else "),
                    OptionalClause(" else", &otherwise)
                )
            }
            Self::ExpectError(code, stmt) => {
                write!(f, "expect error{} {{ {stmt} }}", OptionalClause("", code))
            }
            Self::Source(path) => write!(f, "source {}", Path(path)),
            Self::Task(task) => {
                let Task {
                    text,
                    goal,
                    within,
                    hint,
                    solution,
                } = &**task;
                let goal = match goal {
                    Goal::Reach(cond) => format!("goal {cond}"),
                    Goal::Predict(value) => format!("predict {value}"),
                };
                let hint = hint.as_ref().map(Arg::in_quotes);
                let within = OptionalClause(" within", within);
                let hint = OptionalClause(" hint", &hint);
                write!(
                    f,
                    "task {} {goal}{within}{hint} solution {}",
                    text.in_quotes(),
                    Block(solution)
                )
            }
        }
    }
}
