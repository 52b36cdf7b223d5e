//! The tests of the program and of the library's public items. They are one binary, to link once.

mod model;
mod support;

mod cases;
mod check;
mod docs;
mod emf;
mod export;
mod fmt;
mod frozen;
mod json;
mod language;
mod limits;
mod mazes;
mod recording;
mod robots;
mod sessions;
mod solver;
#[cfg(unix)]
mod terminal;
mod test_command;
mod transcripts;
mod tutorial;
