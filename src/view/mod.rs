//! Puts answers, problems and boards into words, pictures and JSON. It writes to no stream.

pub mod board;
pub mod diagnostic;
pub mod help;
pub mod json;
pub mod narrate;
mod scene;
mod style;
pub mod text;

pub use scene::{Scene, Tile, Window};
pub use style::{Palette, Tone, printable};
