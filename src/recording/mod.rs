//! Recordings: the YAML format, writing it safely, and verifying it.

mod autosave;
mod documents;
mod ending;
mod format;
mod mend;
mod recorder;
mod replay;
mod session_log;
mod steps;
mod timeline;

pub use autosave::Autosave;
pub use mend::{Mended, mend};
pub use recorder::{Recorder, Resumed, free_name_beside, to_text};
pub use replay::Replay;
pub use session_log::SessionLog;
pub use timeline::{Fate, Step, Timeline, TimelineStep, each_step, opening, steps_from};
