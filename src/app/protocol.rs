//! What the browser asks, and what it is told. `web/app/protocol.ts` is generated from these types.

use serde::{Deserialize, Serialize};

use super::check::protocol::Download;
use super::saved::Saved;
use crate::base::grid::Direction;
use crate::controller::{Button, ButtonId, InputMode};
use crate::export::pack::Pack;
use crate::lang::Highlight;
use crate::view::Tone;
use crate::view::scene_data::SceneData;

/// One line of text: whether it is part of a figure, such as a board, and its spans.
pub type StyledLine = (bool, Vec<(Tone, String)>);

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Envelope {
    pub request: Request,
    /// The stored hand-ins and progress that have changed since the last request, each as its name
    /// and its text.
    #[serde(default)]
    pub stored: Vec<(String, String)>,
    /// The person's files that have changed since the last request. One without a text has been
    /// deleted.
    #[serde(default)]
    pub files: Vec<(String, Option<String>)>,
    #[serde(default)]
    pub is_touch: bool,
    /// A random number, since the core has no source of chance of its own.
    pub drawn: i64,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Request {
    /// Opens a stored session with its recording, or else begins a new one.
    Restore(
        #[cfg_attr(test, ts(type = "[saved: unknown, recording: string] | null"))]
        Option<(serde_json::Value, String)>,
    ),
    Input(Input),
    /// Takes the tries and the files out of a session that is stored in version 1.
    Migrate(
        #[cfg_attr(test, ts(type = "unknown"))] serde_json::Value,
        String,
    ),
    /// Turns the files that were handed over with `App::offer` into text.
    Decode(()),
    /// Opens these files of the workspace.
    Open(Vec<String>),
    /// Opens the files of a link or a hand-out.
    Unpack(Pack),
    /// Only adds those files to the workspace, and answers with the one to open as the `document`.
    AddFolder(Pack),
    /// Asks for the recording of what is in view.
    Recording(()),
    /// Shows what another tab has added to a lesson's results.
    Refresh(()),
    Run(ScriptFile),
    Test(ScriptFile),
    Teach(ScriptFile),
    /// Opens the present session in the viewer.
    Replay(()),
    /// Closes the viewer, and plays on after so many of its entries and so many moves of the next
    /// entry. With `None` the session stays as it was.
    TakeOver(Option<(usize, usize)>),
    /// Adds, rewords or removes the note at a step of the viewer.
    Note(usize, String),
    /// Downloads what the viewer shows, or else the present game, in the format that the name asks
    /// for.
    Export {
        name: String,
        from: Option<usize>,
        to: Option<usize>,
    },
    /// Shows another of the pairs of a maze and its moves. Without a `part`, the files' names
    /// decide.
    ChooseMaze {
        pair: usize,
        part: Option<u8>,
    },
    Share(Shared),
    /// Packs a lesson into a copy of the app, whose HTML is the second field.
    HandOut(ScriptFile, String),
    /// Lists the stored hand-ins.
    HandIns(()),
    /// Joins two changes of one stored text, after another tab has stored its own first.
    Merge {
        name: String,
        theirs: String,
        ours: String,
    },
    Lint(ScriptFile),
    Format(ScriptFile),
    /// Asks for completions. It holds the text before the cursor, and the whole script if it is in
    /// the editor.
    Complete(String, Option<ScriptFile>),
    /// Runs a script as `gridplay run - --json --keep-going` would, so that tests can compare the
    /// two builds.
    Batch(String),
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Input {
    Press(ButtonId),
    Go(Arrow),
    /// A character that is typed with the cursor on this row and column.
    Key(char, usize, usize),
    Clear(usize, usize),
    Choose(usize, usize),
    Type(String),
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScriptFile {
    pub name: String,
    pub text: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Shared {
    Position,
    Game,
    Script(ScriptFile),
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Response {
    pub screen: Option<ScreenState>,
    pub log: Vec<StyledLine>,
    /// Whether the log is emptied before those lines are added.
    pub clears_log: bool,
    pub has_failed: bool,
    #[cfg_attr(test, ts(type = "unknown"))]
    pub saved: Option<Saved>,
    /// Whether the recording begins anew, and what is added to it.
    pub recorded: Option<(bool, String)>,
    /// The hand-ins and progress to store, each as its name and its text.
    pub stored: Vec<(String, String)>,
    pub hand_ins: Vec<ListedHandIn>,
    /// The steps for the viewer, as JSON.
    pub steps: Option<String>,
    pub maze_choice: Option<MazeChoice>,
    /// A script to show in the editor.
    pub document: Option<ScriptFile>,
    /// The folder that a link's files are now in.
    pub folder: Option<String>,
    /// Whether several files were opened of which any could be meant.
    pub needs_choice: bool,
    /// The files that a command has written, each as its name and its text.
    pub written: Vec<(String, String)>,
    /// Files for the browser to save. The workspace holds only text, so pictures go this way too.
    pub downloads: Vec<Download>,
    pub decoded: Vec<ScriptFile>,
    /// The lesson in a copy of the app that was among the decoded files.
    pub hand_out: Option<Pack>,
    pub text: Option<String>,
    /// The start, end and kind of each coloured span. Offsets count UTF-16 units, as JavaScript
    /// does.
    #[cfg_attr(test, ts(type = "[from: number, to: number, kind: string][]"))]
    pub highlights: Vec<(usize, usize, Highlight)>,
    pub diagnostics: Vec<EditorDiagnostic>,
    pub completion: Option<Suggestions>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ScreenState {
    pub title: String,
    pub banner: Option<String>,
    pub instructions: Vec<StyledLine>,

    pub buttons: Vec<Button>,
    pub input_mode: InputMode,
    /// Whether to show the welcome in place of the instructions.
    pub is_welcoming: bool,
    pub is_lesson: bool,
    /// The script of a teacher's lesson that is in view.
    pub lesson_file: Option<String>,
    /// How many commands of free play stand.
    pub steps_played: usize,
    /// The last scene is the board in view. The others are the moves that led to it.
    #[cfg_attr(test, ts(type = "SceneData[]"))]
    pub scenes: Vec<SceneData>,
    /// Whether the scenes are new, and so are to be animated.
    pub is_fresh: bool,
    /// The walls of the maze in view, unless they are the last ones that were sent.
    pub walls: Option<Vec<String>>,
    /// On the page that ends a lesson, the key of its hand-in.
    pub hand_in: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EditorDiagnostic {
    pub from: usize,
    pub to: usize,
    pub severity: Severity,
    pub message: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Suggestions {
    pub from: usize,
    pub options: Vec<String>,
    pub usage: Option<String>,
    /// Whether a `{` is not closed yet, so that the command goes on in another line.
    pub is_open: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedHandIn {
    pub key: String,
    pub title: String,
    pub file: ScriptFile,
}

/// What the viewer could show in place of the maze and the moves in view.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MazeChoice {
    /// The name of each file of moves.
    pub pairs: Vec<String>,
    pub chosen: usize,
    /// The part of the exercise, from 1 to 4.
    pub part: u8,
}

/// The direction of an arrow key, an arrow button or a swipe.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Arrow {
    Up,
    Left,
    Down,
    Right,
}

impl From<Arrow> for Direction {
    fn from(arrow: Arrow) -> Self {
        match arrow {
            Arrow::Up => Self::Up,
            Arrow::Left => Self::Left,
            Arrow::Down => Self::Down,
            Arrow::Right => Self::Right,
        }
    }
}

#[cfg(test)]
mod tests {
    use ts_rs::{Config, TS};

    use super::*;
    use crate::app::check::protocol as check;

    const HEADER: &str = "\
// Generated from src/app/protocol.rs by `UPDATE_DOCS=1 cargo test generated`. Do not edit it.
import type { SceneData } from \"../../src/export/page/board.js\";
";

    fn declaration<T: TS>() -> String {
        format!(
            "\n{}export {}\n",
            T::docs().unwrap_or_default(),
            T::decl(&Config::new().with_large_int("number"))
        )
    }

    #[test]
    fn the_typescript_types_are_generated_from_these() {
        let declarations = [
            declaration::<Envelope>(),
            declaration::<Request>(),
            declaration::<Input>(),
            declaration::<Arrow>(),
            declaration::<ButtonId>(),
            declaration::<ScriptFile>(),
            declaration::<Shared>(),
            declaration::<Pack>(),
            declaration::<MazeChoice>(),
            declaration::<ListedHandIn>(),
            declaration::<Response>(),
            declaration::<ScreenState>(),
            declaration::<Button>(),
            declaration::<InputMode>(),
            declaration::<Tone>(),
            declaration::<EditorDiagnostic>(),
            declaration::<Severity>(),
            declaration::<Suggestions>(),
            declaration::<check::CheckEvent>(),
            declaration::<check::InputKind>(),
            declaration::<check::CheckRequest>(),
            declaration::<check::CheckResponse>(),
            declaration::<check::ShownMark>(),
            declaration::<check::ShownPassage>(),
            declaration::<check::ShownExample>(),
            declaration::<check::ShownClass>(),
            declaration::<check::Download>(),
        ];
        let generated: String = (HEADER.to_owned() + &declarations.concat())
            .lines()
            .flat_map(|line| [line.trim_end(), "\n"])
            .collect();
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/web/app/protocol.ts");
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, &generated).unwrap();
        }
        assert_eq!(
            std::fs::read_to_string(path).unwrap(),
            generated,
            "rewrite it with `UPDATE_DOCS=1 cargo test generated`"
        );
    }
}
