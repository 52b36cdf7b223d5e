//! Puts answers, problems and boards into words, pictures and JSON. It writes to no stream.

pub mod board;
pub mod diagnostic;
pub mod help;
pub mod json;
pub mod narrate;
pub mod picture;
mod printable;
mod scene;
pub mod text;
mod toned;
mod transcript;

pub use printable::printable;
pub use scene::{Scene, Tile, Window};
pub use toned::{Tone, Toned};
pub use transcript::{Said, Shot, Transcript, check_output_size};
