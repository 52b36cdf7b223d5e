//! What an engine calls while it runs a student's program.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::meter::{Limits, Meter};
use super::modules::Modules;
use super::reply::{Notes, Outcome, Reply, Thrown};
use crate::base::words::brief;
use crate::marking::exercises::maze::PRINTED_LINES;

/// The memory that an engine gives a program.
pub const MEMORY_MB: usize = 128;
/// QuickJS calls its interrupt handler once in this many operations.
const OPERATIONS_PER_POLL: u64 = 10_000;
const PRINTED_BYTES: usize = 2_000;
/// No program fills the memory to its last bytes with less work than this.
const WORK_TO_FILL_MEMORY: u64 = 100_000;

/// gridplay's own JavaScript, by the names that `runner.js` asks for.
const LIBRARIES: [(&str, &str); 9] = [
    ("question", super::QUESTION_JS),
    ("meter", include_str!("meter.js")),
    ("assert", include_str!("node/assert.js")),
    ("clone", include_str!("node/clone.js")),
    ("format", include_str!("node/format.js")),
    ("globals", include_str!("node/globals.js")),
    ("lacking", include_str!("node/lacking.js")),
    ("modules", include_str!("node/modules.js")),
    ("regexp", include_str!("node/regexp.js")),
];

/// How an engine's work on a question ended.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Ending {
    Returned(String),
    Threw { message: String, stack: String },
}

/// A program's files, its meter, and the notes that are taken while it runs.
pub struct Host {
    modules: Arc<Modules>,
    meter: RefCell<Meter>,
    notes: RefCell<Notes>,
}

/// The functions behind `Host` in `runner.js`.
impl Host {
    /// An engine evaluates this in strict mode, as it does a library. A metered method of strings
    /// then gets `this` as it is, and not wrapped in an object.
    pub const RUNNER: &str = include_str!("runner.js");

    /// One of gridplay's own files.
    pub fn library(name: &str) -> &'static str {
        LIBRARIES
            .iter()
            .find(|(known, _)| *known == name)
            .map_or("", |(_, text)| text)
    }

    /// A student's file inside Node's module wrapper function. The wrapper adds no line above the
    /// text, so line numbers in errors stay right.
    pub fn source(&self, file: &str) -> Result<String, String> {
        self.modules.note_loaded(file);
        let text = self.modules.text(file)?;
        let start = if file.ends_with(".json") {
            "module.exports = "
        } else if text.starts_with("#!") {
            "//"
        } else {
            ""
        };
        Ok(format!(
            "(function (exports, require, module, __filename, __dirname) {{{start}{text}\n}})"
        ))
    }

    /// The file that `require(wanted)` means in the file `from`.
    pub fn resolve(&self, from: &str, wanted: &str) -> Option<String> {
        self.modules.resolve(from, wanted)
    }

    /// Returns whether the program has to stop.
    pub fn charge(&self, work: f64, calls: u32, operations: u32) -> bool {
        let mut meter = self.meter.borrow_mut();
        meter.count_built_ins(u64::from(work as u32), calls.into());
        meter.count_operations(operations.into())
    }

    /// QuickJS's interrupt handler. Returns whether the program has to stop.
    pub fn poll(&self) -> bool {
        self.meter
            .borrow_mut()
            .count_operations(OPERATIONS_PER_POLL)
    }

    /// Returns whether more output is wanted.
    pub fn print(&self, text: &str) -> bool {
        let printed = &mut self.notes.borrow_mut().printed;
        printed.push_str(&brief(text, PRINTED_BYTES));
        printed.len() < PRINTED_BYTES && printed.matches('\n').count() <= PRINTED_LINES
    }

    /// The program has used something that the engine lacks.
    pub fn note_lacking(&self, what: &str) {
        self.notes
            .borrow_mut()
            .lacking
            .get_or_insert_with(|| brief(what, 80).into());
    }

    /// The program has been given gridplay's `helpers`.
    pub fn note_stand_in(&self) {
        self.notes.borrow_mut().has_stand_in = true;
    }

    /// The program has filled a browser's stack, although it may have caught that error.
    pub fn note_overflow(&self) {
        self.notes.borrow_mut().has_overflowed = true;
    }

    /// The part's file has loaded without an error.
    pub fn note_loaded(&self) {
        self.notes.borrow_mut().is_loaded = true;
    }
}

impl Host {
    /// With `work`, the program may do only that much. Without it, only the full limits hold.
    pub(crate) fn new(modules: &Arc<Modules>, limits: Limits, work: Option<u64>) -> Rc<Self> {
        let meter = RefCell::new(Meter::new(limits, work));
        Rc::new(Self {
            modules: Arc::clone(modules),
            meter,
            notes: RefCell::default(),
        })
    }

    /// Gives the next question the whole allowance again.
    pub(crate) fn restart_meter(&self) {
        self.meter.borrow_mut().restart();
    }

    pub(super) fn work(&self) -> u64 {
        self.meter.borrow().work()
    }

    pub(super) fn has_used_half(&self) -> bool {
        self.meter.borrow().has_used_half()
    }

    pub(crate) fn outcome(&self, ending: Ending) -> Outcome {
        let reply = match ending {
            Ending::Returned(reply) => {
                serde_json::from_str(&reply).unwrap_or(Reply::Answer(Value::Null))
            }
            Ending::Threw { message, .. } if message == "InternalError: out of memory" => {
                Reply::OutOfMemory(format!("It ran out of its {MEMORY_MB} MB of memory."))
            }
            // With no memory left even for an error, QuickJS throws null.
            Ending::Threw { message, .. }
                if message == "null" && self.work() >= WORK_TO_FILL_MEMORY =>
            {
                Reply::OutOfMemory(format!(
                    "It threw null, or ran out of its {MEMORY_MB} MB of memory."
                ))
            }
            Ending::Threw { message, stack } => Reply::Threw(Thrown {
                message,
                stack,
                may_be_later: false,
            }),
        };
        let verdict = self.meter.borrow_mut().verdict.take();
        Outcome {
            reply: verdict.unwrap_or(reply),
            notes: self.notes.take(),
        }
    }
}
