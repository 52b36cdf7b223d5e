//! The documented limits on input, in one place.

use super::code::ErrorCode;
use super::problem::Problem;

/// A script, an .emf file or one step of a recording.
pub const INPUT_BYTES: usize = 64 << 20;
pub const INPUT_SIZE: &str = "64 MB";
/// Files that are kept in memory, in all.
pub const KEPT_FILES_MB: usize = 256;
/// The commands, boards and mazes that one session remembers.
pub const SESSION_MB: usize = 700;
/// An exported page.
pub const PAGE_MB: usize = 256;
pub const MAZE_SIDE: usize = 4096;
/// Blocks, brackets, conditions and `source`, each counted by itself.
pub const NESTING: usize = 64;
/// Calls of procedures within each other.
pub const CALLS: usize = 1024;
/// The blocks and brackets of all the calls that are under way, so that they fit on the stack.
pub const CALLED_NESTING: usize = 32 * CALLS;
/// The items of a list with those of the lists in it. A text counts as its bytes.
pub const VALUE_SIZE: usize = 1_000_000;
/// All texts and lists together.
pub const VALUES_MB: usize = 256;
pub const NOTE_CHARS: usize = 4096;
/// Commands and loop rounds in one run, unless `--max-steps` says otherwise.
pub const STEPS: u64 = 10_000_000;
/// Exact, not a minimum: a recorded `undo` has to replay alike in every release.
pub const UNDO: usize = 10_000;

pub fn too_large(what: &str) -> Problem {
    Problem::new(ErrorCode::Limit, format!("{what} is larger than the limit of {INPUT_SIZE}"))
}
