//! What the operating system provides: the disk, and the user's state folder.

mod disk;
mod log;
pub mod state;
pub mod walk;

pub use disk::Disk;
pub use log::{Resumed, resume};
