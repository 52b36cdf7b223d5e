//! What a person or a pipe sees: the console, the prompt and the full screen.

pub mod boards;
mod colour;
pub mod console;
mod progress;
pub mod prompt;
pub mod screen;
pub mod shell;
pub mod signals;
pub mod tutorial;
