//! The tests of the program and of the library's public items. They are one binary, to link once.

mod model;
mod support;

mod batch;
mod bots;
mod cases;
mod check;
mod class;
#[cfg(target_os = "linux")]
mod confinement;
mod cutting;
mod docs;
mod emf;
mod export;
mod feedback;
mod fmt;
mod frozen;
mod generated_cases;
mod grading;
#[cfg(unix)]
mod guard;
mod hand_ins;
mod javascript;
mod json;
mod language;
mod layers;
mod limits;
mod looking_ahead;
mod lsp;
mod maps;
mod matches;
mod mazes;
mod mending;
mod named_tests;
mod other_programs;
#[cfg(unix)]
mod outputs;
mod pages;
mod pictures;
mod procedures;
mod puzzles;
mod reasons;
mod recording;
mod robots;
mod sessions;
mod solver;
mod spellings;
mod tampering;
#[cfg(unix)]
mod terminal;
mod test_command;
mod transcripts;
mod tutorial;
mod values;

mod marks_table;
#[cfg(unix)]
mod signals;
