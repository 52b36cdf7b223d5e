//! What runs a student's program: QuickJS, Node, a command or a browser, and the limits on each.

#[cfg(feature = "page")]
pub mod browser;
#[cfg(not(feature = "page"))]
#[path = "browser/absent.rs"]
pub mod browser;
mod case_output;
pub mod command;
mod command_line;
pub mod confinement;
mod error_summary;
#[cfg(feature = "js")]
pub mod js;
#[cfg(not(feature = "js"))]
#[path = "js/absent.rs"]
pub mod js;
pub mod node;
pub mod process;
pub mod script_player;
mod solutions;
pub mod unpack;

pub use solutions::HostRunner;
