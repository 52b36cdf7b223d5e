//! What is needed of a browser.

use serde_json::Value;

use crate::base::es_modules::joined_modules;
use crate::base::problem::Problem;

/// The function through which the probe reports the text of a dialog.
pub const DIALOG_BINDING: &str = "gridplayDialog";
const MAX_DIALOG_LINES: usize = 200;

/// The probe's modules, each listed after those that it imports.
const PROBE: [&str; 5] = [
    include_str!("probe/clock.js"),
    include_str!("probe/grid.js"),
    include_str!("probe/media.js"),
    include_str!("probe/text.js"),
    include_str!("probe/probe.js"),
];

/// The probe as one script. It keeps its own names for what it uses, since a page may well define a
/// `Map` of its own.
pub fn probe_script() -> String {
    let body = joined_modules(&PROBE);
    format!(
        "(({{ JSON, Map, Math, Number, Object, Promise, Set, String, getComputedStyle }}) => {{\n{body}\n}})(globalThis);"
    )
}

/// Why a page could not be worked or read.
#[derive(Clone, Debug)]
pub enum TabError {
    Hang,
    Crash,
    /// A whole sentence that says what was not found.
    Unreadable(String),
    /// The browser has failed, or the user has interrupted. No page is to blame.
    Fatal(Problem),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Character(char),
    Enter,
    Tab,
}

/// What the browser has told of a page, beside the answers to commands.
#[derive(Default)]
pub struct TabLog {
    /// The lines of the dialogs that have not been read yet.
    pub dialogs: Vec<String>,
    /// The first error of the page's scripts since it was loaded.
    pub script_error: Option<String>,
    /// The first such error of any earlier load.
    pub earlier_error: Option<String>,
    /// A sentence that names the first script or style sheet that the page has ever asked the
    /// network for. Without it, a right page may look wrong.
    pub refused: Option<String>,
    /// The first style sheet or picture of its own that the page has asked for in vain.
    pub missing_file: Option<String>,
}

impl TabLog {
    pub fn begin_load(&mut self) {
        self.dialogs.clear();
        self.earlier_error = self.earlier_error.take().or(self.script_error.take());
        self.script_error = None;
    }

    pub fn add_dialog(&mut self, text: &str) {
        let room = MAX_DIALOG_LINES.saturating_sub(self.dialogs.len());
        self.dialogs.extend(
            text.lines()
                .map(str::trim)
                .filter(|line| !line.is_empty())
                .take(room)
                .map(String::from),
        );
    }
}

/// A tab that shows one page. Each document in it runs [`probe_script`] first.
pub trait Tab {
    /// Loads the page afresh, with nothing stored.
    fn load(&mut self) -> Result<(), TabError>;

    /// The value of a JavaScript expression, or of its promise.
    fn evaluate(&mut self, expression: &str) -> Result<Value, TabError>;

    fn click(&mut self, x: f64, y: f64) -> Result<(), TabError>;

    fn press(&mut self, key: Key) -> Result<(), TabError>;

    /// What is in view, as a PNG. A page that hangs has none.
    fn picture(&mut self) -> Option<Vec<u8>>;

    fn log(&mut self) -> &mut TabLog;
}
