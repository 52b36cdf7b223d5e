//! Puts answers, problems and boards into words, pictures and JSON. It writes to no stream.

pub mod board;
pub mod diagnostic;
pub mod help;
pub mod json;
mod maze_review;
pub mod narrate;
mod printable;
mod scene;
pub mod scene_data;
mod slides;
mod step;
mod styled_text;
pub mod text;
mod transcript;

pub use printable::printable;
pub use scene::{Scene, Tile, Trail, Window};
pub use styled_text::{StyledText, Tone};
pub use transcript::{BoardSnapshot, Transcript, TranscriptItem, check_output_size};
