//! The full-screen front ends: play, and the replay viewer.

mod board;
mod buttons;
mod layout;
mod play;
mod play_view;
mod screen;
mod viewer;

pub use play::play;
pub use screen::check_available;
pub use viewer::view;
