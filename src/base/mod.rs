//! The small types and helpers that every other module uses.

pub mod budget;
pub mod cause;
pub mod code;
pub mod edits;
pub mod encoding;
pub mod es_modules;
pub mod grid;
pub mod limits;
pub mod problem;
pub mod rng;
pub mod shared_vec;
pub mod source;
pub mod words;
