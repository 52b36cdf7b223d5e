//! The full-screen front ends: play, and the replay viewer.

mod board;
mod buttons;
mod command_line;
mod cutting;
mod device;
mod keys;
mod layout;
mod play;
mod sprites;
mod viewer;

pub use device::check_available;
pub use play::play;
pub use viewer::Viewer;
