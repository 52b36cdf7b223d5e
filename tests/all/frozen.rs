//! What is promised never to change. The files in `tests/frozen/` are never regenerated.

use crate::support::{Folder, project};

#[test]
fn frozen_recordings_and_seeded_scripts_pass() {
    Folder::new()
        .run(&["test", project("tests/frozen").to_str().unwrap()])
        .exits(0)
        .prints("7 passed, 0 failed");
}

#[test]
fn a_frozen_recording_can_be_resumed_and_then_replays() {
    let folder = Folder::new().with(
        "old",
        std::fs::read(project("tests/frozen/format-1-everything.replay.yaml")).unwrap(),
    );
    folder
        .pipe(&["resume", "old"], "undo; new random; start; autoplay")
        .exits(0);
    folder.run(&["replay", "old"]).exits(0);
}
