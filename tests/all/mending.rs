//! `test --update` on recordings.

use crate::support::{Folder, as_saved};

const FILE: &str = "game.replay.yaml";
const MAZE: &str = "maze layout { xxxxx x1--x xxx-x xg--x xxxxx }; maze r; undo; maze d";

fn recorded(session: &str) -> Folder {
    let folder = Folder::new();
    folder.record(session);
    folder
}

#[test]
fn an_edited_wall_gives_the_recording_that_playing_it_gives() {
    let folder = recorded(MAZE);
    folder.edit(FILE, "xxx-x", "x-x-x");
    folder.run(&["test"]).exits(1).prints("test --update");
    folder
        .run(&["test", "--update"])
        .exits(0)
        .prints("+maze: 1 at 4,2; turn 1; solved")
        .prints("1 updated");
    assert_eq!(
        folder.read(FILE),
        recorded(&MAZE.replace("xxx-x", "x-x-x")).read(FILE)
    );
    folder
        .run(&["test", "--update"])
        .exits(0)
        .prints("0 updated");
}

#[test]
fn comments_own_fields_and_the_way_of_saving_stay() {
    let with_own = |text: String| {
        text.replace(
            "undo\nmaze: 1 at 2,2; turn 1",
            "undo\n# mine\nmaze: 1 at 2,2; turn 1 # back\nwhy: |\n  maze: no",
        )
    };
    let wanted = with_own(recorded(MAZE).read(FILE));
    let broken = wanted.replace("turn 1 # back", "turn 7 # back");
    assert_ne!(broken, wanted);
    // A line that is written anew has no white space at its end.
    let pairs = as_saved(&broken).into_iter().zip(as_saved(&wanted));
    for (broken, wanted) in pairs.filter(|(broken, _)| !broken.contains(&b'\t')) {
        let folder = Folder::new().with(FILE, broken);
        folder.run(&["test", "--update"]).exits(0);
        assert_eq!(std::fs::read(folder.path(FILE)).unwrap(), wanted);
    }
}

#[test]
fn the_strategy_plays_a_turn_that_is_no_longer_legal_or_was_never_given() {
    let session = "layout fill a { u....r m }; start; move d; move w";
    let folder = recorded(session);
    folder.edit(FILE, "u....r", "u...r.");
    folder.edit(FILE, "command: move w", "command: move a");
    folder.write(FILE, folder.read(FILE) + "---\ncommand: move w\n...\n");
    folder.run(&["test", "--update"]).exits(0).prints(
        "step 3: the recorded robots' turn is not legal there, so hunter played it: 1,5>1,4",
    );
    let played = recorded("layout fill a { u...r. m }; start; move d; move a; move w").read(FILE);
    let sorted = |text: &str| {
        let mut lines: Vec<String> = text.lines().map(String::from).collect();
        lines.sort();
        lines
    };
    assert_eq!(sorted(&folder.read(FILE)), sorted(&played));
}

#[test]
fn a_hand_in_is_never_updated() {
    let lesson = "maze layout { 1-g }\ntask \"Go.\" goal maze solved solution { maze r }";
    let folder = Folder::new().with("lesson.txt", lesson);
    folder
        .pipe(&["tutorial", "lesson.txt", "--record", FILE], "l\n")
        .exits(0);
    folder.edit(FILE, "maze move l", "maze move r");
    let edited = folder.read(FILE);
    folder
        .run(&["test", FILE, "--update"])
        .exits(1)
        .prints("is a hand-in");
    assert_eq!(folder.read(FILE), edited);
}

#[test]
fn an_answer_that_is_kept_after_a_changed_step_is_asked_again() {
    let folder = recorded("maze layout { 1-- x-x xg- }; maze r; note asked");
    folder.edit(
        FILE,
        "\"asked\"\n",
        "\"asked\"\nasked: expect player(1) = [1, 2]\n",
    );
    folder.edit(FILE, "command: maze move r", "command: maze move d");
    folder
        .run(&["test", "--update"])
        .exits(0)
        .prints("has another answer now");
    folder
        .run(&["replay", FILE])
        .exits(0)
        .prints("`expect player(1) = [1, 2]` fails");
}
