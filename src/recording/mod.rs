//! Recordings: the YAML format, writing it safely, and verifying it.
//!
//! This is the only module that knows YAML.

mod autosave;
mod documents;
mod ending;
mod format;
mod recorder;
mod replay;
mod steps;
mod timeline;

pub use autosave::Autosave;
pub use recorder::{Recorder, Resumed};
pub use replay::Replay;
pub use timeline::{Timeline, TimelineStep, each_step, opening};
