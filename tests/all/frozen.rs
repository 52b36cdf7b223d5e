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

#[test]
fn a_folder_of_marks_in_version_1_gives_its_marks() {
    let folder = Folder::new();
    for name in [
        "scheme.csv",
        "decisions.csv",
        "results/assignment.json",
        "results/hasty.json",
    ] {
        let stored = project(&format!("tests/frozen/stored/marks-1/{name}"));
        folder.write(&format!("m/{name}"), std::fs::read(stored).unwrap());
    }
    folder
        .run(&["grade", "--marks", "m", "--only", "102"])
        .prints("Feedback for hasty: 2.5 of 7, incomplete\n")
        .prints("  style: 3 of 5 (decided on an earlier version")
        .prints("  adjustment: -1\n    Late.\n")
        .prints("Every answer fits stops-at-corner.");
}
