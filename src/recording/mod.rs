//! Recordings: the YAML format, writing it safely, and verifying it.
//!
//! This is the only module that knows YAML.

mod autosave;
mod documents;
mod format;
mod recorder;
mod replay;
mod steps;
mod timeline;

pub use autosave::{Autosave, state_folder};
pub use recorder::{Recorder, Resumed};
pub use replay::Replay;
pub use timeline::{Frame, Timeline};
