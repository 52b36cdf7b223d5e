//! What the operating system provides: the disk, the user's state folder, and a deep stack.

mod disk;
mod log;
pub mod outputs;
mod platform;
pub mod progress;
mod replace;
pub mod state;
pub mod threads;
pub mod walk;

pub use disk::Disk;
