//! The fields of a recording, as `grammar/recording.md` describes them.

use std::fmt::Write;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_yaml::Value;

use crate::base::grid::Coord;
use crate::base::problem::redrawn;
use crate::base::rng::Seed;
use crate::base::words::Named;
use crate::lang::load::RECORDING_FORMAT;
use crate::maze::Maze;
use crate::session::{Action, Effect, Entry, GameKind, Games, Refusal, StepRole, TryTag};
use crate::space::{Game, spell_turn};

pub const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub format: String,
    pub version: u64,
    #[serde(default)]
    pub seed: i64,
    /// In a stored hand-in, the name of its lesson. It has any type, because a user may have added
    /// a field of this name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lesson_name: Option<Value>,
}

impl Header {
    pub fn new(seed: Seed) -> Self {
        Self {
            format: RECORDING_FORMAT.into(),
            version: VERSION,
            seed: seed.0,
            lesson_name: None,
        }
    }
}

/// One step as a YAML document. Each text begins with a word or holds a comma, so that no YAML 1.1
/// parser takes it for a boolean or a number. Unknown fields are ignored, so that users can add
/// their own.
#[derive(Serialize, Deserialize)]
pub struct StepDocument {
    pub command: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub robots: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub generated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refused: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub space: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maze: Option<String>,
    // The rest take any value, since a user's own field may have the same name.
    #[serde(skip_serializing_if = "Option::is_none")]
    asked: Option<Value>,
    // These four hold the `TryTag`.
    #[serde(skip_serializing_if = "Option::is_none")]
    lesson: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    task: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#try: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<Value>,
}

/// The result of a step: the fields that a replay verifies.
pub struct StepOutcome {
    pub refused: Option<String>,
    pub space: Option<String>,
    pub board: Option<String>,
    pub maze: Option<String>,
}

impl StepOutcome {
    pub fn new(result: &Result<Effect, Refusal>, games: &Games) -> Self {
        let changed = |kind| result.as_ref().is_ok_and(|effect| effect.changed(kind));
        let game = changed(GameKind::Space).then_some(&games.space.game);
        Self {
            refused: result
                .as_ref()
                .err()
                .map(|refusal| refusal.code().to_string()),
            space: game.map(space_state),
            board: game.map(|game| game.board().rows().join(" ")),
            maze: changed(GameKind::Maze).then(|| {
                games
                    .maze
                    .as_ref()
                    .map_or_else(|| "none".into(), maze_state)
            }),
        }
    }

    /// Whether a field is missing that a step which changed a game would have: `board` and `space`
    /// go together, and without them there must be `maze`.
    pub fn is_incomplete(&self) -> bool {
        self.board.is_some() != self.space.is_some()
            || (self.board.is_none() && self.maze.is_none())
    }

    /// Its fields by name.
    pub fn fields(&self) -> [(&'static str, Option<&str>); 4] {
        let Self {
            refused,
            space,
            board,
            maze,
        } = self;
        [
            ("refused", refused),
            ("board", board),
            ("space", space),
            ("maze", maze),
        ]
        .map(|(name, field)| (name, field.as_deref()))
    }
}

impl StepDocument {
    pub fn new(
        entry: &Entry,
        tag: Option<&TryTag>,
        result: &Result<Effect, Refusal>,
        games: &Games,
    ) -> Self {
        let StepOutcome {
            refused,
            space,
            board,
            maze,
        } = StepOutcome::new(result, games);
        let robots = match &entry.action {
            Action::Round(_, steps) if !steps.is_empty() => Some(spell_turn(steps)),
            _ => None,
        };
        Self {
            command: format!("{:#}", entry.action.typed()),
            robots,
            generated: entry.generated,
            refused,
            space,
            board,
            maze,
            asked: entry.asked.as_ref().map(|command| command.as_str().into()),
            lesson: tag.map(|tag| (*tag.lesson).into()),
            task: tag.map(|tag| tag.task.into()),
            r#try: tag.map(|tag| tag.try_number.into()),
            part: tag.map(|tag| tag.role.name().into()),
        }
    }

    pub fn asked(&self) -> Option<Rc<String>> {
        Some(Rc::new(self.asked.as_ref()?.as_str()?.into()))
    }

    pub fn tag(&self) -> Option<TryTag> {
        let number = |field: &Option<Value>| field.as_ref()?.as_u64()?.try_into().ok();
        let lesson = self.lesson.as_ref()?.as_str()?;
        let role = StepRole::from_name(self.part.as_ref()?.as_str()?)?;
        Some(TryTag {
            lesson: lesson.into(),
            task: number(&self.task)?,
            try_number: number(&self.r#try)?,
            role,
        })
    }

    /// The step as YAML text. U+2028 and U+2029 are line ends in YAML 1.1 but not in 1.2, and the
    /// library does not escape them, so a text that holds one is quoted and escaped here.
    pub fn into_document(mut self) -> std::io::Result<String> {
        let asked = match &mut self.asked {
            Some(Value::String(asked)) => Some(("asked", asked)),
            _ => None,
        };
        // The library writes each field's name as a placeholder, which the escaped text replaces.
        let escapes: Vec<_> = asked
            .into_iter()
            .chain([("command", &mut self.command)])
            .filter(|(_, text)| text.contains(AMBIGUOUS))
            .map(|(name, text)| (name, escaped(&std::mem::replace(text, name.into()))))
            .collect();
        Ok(escapes
            .iter()
            .fold(document(&self)?, |text, (name, value)| {
                text.replacen(
                    &format!("\n{name}: {name}"),
                    &format!("\n{name}: \"{value}\""),
                    1,
                )
            }))
    }

    /// The outcome that the step has on record.
    pub fn into_outcome(self) -> StepOutcome {
        StepOutcome {
            refused: self.refused,
            space: self.space,
            board: self.board,
            maze: self.maze,
        }
    }
}

const AMBIGUOUS: [char; 2] = ['\u{2028}', '\u{2029}'];

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in text.chars() {
        match symbol {
            '"' | '\\' => escaped.extend(['\\', symbol]),
            _ if symbol.is_control()
                || AMBIGUOUS.contains(&symbol)
                || "\u{feff}\u{fffe}\u{ffff}".contains(symbol) =>
            {
                escaped += &format!("\\u{:04X}", symbol as u32);
            }
            _ => escaped.push(symbol),
        }
    }
    escaped
}

/// The amount of white space inside a state does not matter.
pub fn is_same_state(recorded: Option<&str>, actual: Option<&str>) -> bool {
    recorded == actual
        || recorded
            .zip(actual)
            .is_some_and(|(a, b)| a.split_whitespace().eq(b.split_whitespace()))
}

/// A field whose value is one line, with any quotes that YAML needs.
pub fn field_line_text(name: &str, value: &str) -> String {
    format!(
        "{name}: {}",
        serde_yaml::to_string(value).unwrap_or_default().trim_end()
    )
}

fn space_state(game: &Game) -> String {
    let ending = game
        .outcome()
        .zip(game.cause())
        .map(|(outcome, cause)| format!(", outcome {outcome}, {cause}"));
    format!(
        "{}, round {}{}",
        game.stage(),
        game.round(),
        ending.unwrap_or_default()
    )
}

fn maze_state(maze: &Maze) -> String {
    let mut state = String::with_capacity(64);
    // Writing to a string cannot fail.
    let _ = maze
        .players()
        .try_for_each(|(player, at)| write!(state, "{player} at {at}; "));
    let _ = write!(
        state,
        "turn {}{}",
        maze.turn(),
        if maze.is_solved() { "; solved" } else { "" }
    );
    state
}

/// The rows of `maze`, with the players where a `maze` field puts them.
pub fn maze_rows(maze: &Maze, state: &str) -> Vec<String> {
    let placed = |part: &str| {
        let (player, at) = part.trim().split_once(" at ")?;
        let (row, col) = at.split_once(',')?;
        let digit = char::from_digit(player.parse().ok()?, 10)?;
        Some((
            Some(Coord::new(row.parse().ok()?, col.parse().ok()?)),
            digit,
        ))
    };
    redrawn(
        &maze.rows_without_players(),
        &state.split(';').filter_map(placed).collect::<Vec<_>>(),
    )
}

/// A whole document, with the lines that open and close it.
pub fn document(fields: &impl Serialize) -> std::io::Result<String> {
    Ok(format!(
        "---\n{}...\n",
        serde_yaml::to_string(fields).map_err(std::io::Error::other)?
    ))
}
