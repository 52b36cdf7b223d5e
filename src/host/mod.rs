//! What the operating system provides: the disk, the user's state folder, a deep stack, and other
//! programs.

pub mod cleanup;
mod disk;
mod log;
pub mod outputs;
mod platform;
mod replace;
#[cfg(feature = "marking")]
pub mod runners;
mod seed;
pub mod sessions;
pub mod storage;
pub mod streams;
pub mod threads;
pub mod walk;

pub use disk::Disk;
pub use seed::random_seed;
