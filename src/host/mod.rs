//! What the operating system provides: the disk, the user's state folder, a deep stack, and other programs.

#[cfg(feature = "page")]
pub mod browser;
#[cfg(not(feature = "page"))]
#[path = "browser/absent.rs"]
pub mod browser;
mod case_output;
pub mod cleanup;
mod command_line;
pub mod confinement;
mod disk;
mod error_summary;
pub mod external;
#[cfg(feature = "js")]
pub mod js;
#[cfg(not(feature = "js"))]
#[path = "js/absent.rs"]
pub mod js;
mod log;
pub mod node;
pub mod outputs;
mod platform;
pub mod process;

mod replace;
pub mod script_player;
mod seed;
pub mod sessions;
pub mod storage;
pub mod streams;
pub mod threads;
pub mod unpack;
pub mod walk;

pub use disk::Disk;
pub use seed::random_seed;
