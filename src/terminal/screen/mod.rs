//! The full-screen front ends: play, and the replay viewer.

mod board;
mod buttons;
mod device;
mod layout;
mod play;
mod play_view;
mod viewer;

pub use device::check_available;
pub use play::play;
pub use viewer::view;
