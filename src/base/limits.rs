//! The documented limits on input, in one place.

use super::code::ErrorCode;
use super::problem::Problem;

/// The size of a script, an .emf file or one step of a recording.
pub const INPUT_BYTES: usize = 64 << 20;
/// [`INPUT_BYTES`] as messages write it.
pub const INPUT_SIZE: &str = "64 MB";
/// The total size of the files that are kept in memory.
pub const KEPT_FILES_MB: usize = 256;
/// The commands, boards and mazes that one session remembers.
pub const SESSION_MB: usize = 700;
/// The size of an exported page.
pub const PAGE_MB: usize = 256;
/// The steps of an exported animation. Each move of a list counts.
pub const ANIMATED_MOVES: usize = 1000;
pub const MAZE_SIDE: usize = 4096;
/// How deeply blocks, brackets, conditions and `source` may nest. Each kind is counted separately.
pub const NESTING: usize = 64;
/// How deeply calls of procedures may nest.
pub const CALLS: usize = 1024;
/// The nesting of blocks and brackets, summed over all running calls, so that they fit on the
/// stack.
pub const CALLED_NESTING: usize = 32 * CALLS;
/// The number of items in one list, including those of nested lists. A text counts as its bytes.
pub const VALUE_SIZE: usize = 1_000_000;
/// The total size of all texts and lists.
pub const VALUES_MB: usize = 256;
pub const NOTE_CHARS: usize = 4096;
/// The commands of one try at a task. Each is judged and stored.
pub const TRY_STEPS: usize = 10_000;
/// Commands and loop rounds in one run, unless `--max-steps` says otherwise.
pub const STEPS: u64 = 10_000_000;
/// Commands and loop rounds in one turn of a script that plays a match, and in its other
/// statements.
pub const BOT_STEPS: u64 = 1_000_000;
/// How many commands can be undone. It must not change, because a recorded `undo` has to replay the
/// same way in every release.
pub const UNDO: usize = 10_000;

pub fn too_large(what: &str) -> Problem {
    Problem::new(
        ErrorCode::Limit,
        format!("{what} is larger than the limit of {INPUT_SIZE}"),
    )
}
