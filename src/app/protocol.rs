//! What the browser asks and is told. `web/app/protocol.ts` has the same shapes.

use serde::{Deserialize, Serialize};

use super::saved::Saved;
use crate::controller::{Button, ButtonId, InputMode};
use crate::export::pack::Pack;
use crate::lang::Highlight;
use crate::view::Tone;
use crate::view::scene_data::SceneData;

/// For each line, whether it is part of a figure, and its spans.
pub type Lines = Vec<(bool, Vec<(Tone, String)>)>;

#[derive(Deserialize)]
pub struct Envelope {
    pub request: Request,
    /// The progress that is stored, which another tab may have changed.
    pub progress: Option<String>,
    /// A number that the browser has drawn.
    pub drawn: i64,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Request {
    /// A session as it was saved, or else a new one.
    Restore(Option<(Saved, String)>),
    Input(Input),
    /// The files that were offered.
    Open(()),
    Unpack(Pack),
    Run(Script),
    Test(Script),
    Teach(Script),
    /// The present session, to step through.
    Replay(()),
    /// So many entries of what is stepped through, and so many moves of the next. None leaves the session as it is.
    TakeOver(Option<(usize, usize)>),
    Share(Shared),
    /// The lesson, and the app's own text.
    HandOut(Script, String),
    HandIn(()),
    Lint(Script),
    Format(Script),
    /// The text before the cursor, and the whole script if it is in the editor.
    Complete(String, Option<Script>),
    /// As `gridplay run - --json --keep-going` would.
    Batch(String),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Input {
    Press(ButtonId),
    /// `up`, `left`, `down` or `right`.
    Go(String),
    Key(char, usize, usize),
    Clear(usize, usize),
    Type(String),
    /// Begins the lesson in this file.
    Lesson(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Script {
    pub name: String,
    pub text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shared {
    Position,
    Game,
    Lesson(Script),
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Response {
    pub screen: Option<Screen>,
    pub log: Lines,
    pub has_failed: bool,
    pub saved: Option<Saved>,
    /// Whether the recording begins anew, and what is added to it.
    pub recorded: Option<(bool, String)>,
    pub progress: Option<String>,
    /// Steps to walk through, as JSON.
    pub steps: Option<String>,
    pub script: Option<Script>,
    pub text: Option<String>,
    /// Places count UTF-16 units, as JavaScript does.
    pub highlights: Vec<(usize, usize, Highlight)>,
    pub findings: Vec<Finding>,
    pub completion: Option<Completion>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Screen {
    pub title: String,
    pub banner: Option<String>,
    pub instructions: Lines,

    pub buttons: Vec<Button>,
    pub input_mode: InputMode,
    /// The last is the board in view, and the others lead up to it.
    pub pictures: Vec<SceneData>,
    /// Whether they are new, and so to be animated.
    pub is_fresh: bool,
    /// The walls of the maze in view, unless they are the last ones that were sent.
    pub walls: Option<Vec<String>>,
    pub has_hand_in: bool,
}

#[derive(Serialize)]
pub struct Finding {
    pub from: usize,
    pub to: usize,
    pub severity: &'static str,
    pub message: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Completion {
    pub from: usize,
    pub options: Vec<String>,
    pub usage: Option<String>,
    /// A `{` is not closed yet.
    pub is_open: bool,
}
