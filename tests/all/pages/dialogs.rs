//! Pages that show their messages in a dialog of their own, which has to be closed before they go
//! on.

use super::{add_script, mark, names, with_page};
use crate::support::Folder;

/// The page `letters`, with each message in a dialog that has these buttons and takes all keys.
fn with_dialog(buttons: &str, checks: &str) -> Folder {
    let folder = with_page("letters").with("checks.grid", checks);
    folder.edit(
        "game.html",
        "<p id=\"message\"></p>",
        &format!("<dialog id=box><p id=message></p><form method=dialog>{buttons}</form></dialog>"),
    );
    add_script(
        &folder,
        "const drawBoard = draw;
        draw = (error) => { drawBoard(error); if (message.textContent) box.showModal(); };
        addEventListener('keydown', (event) => box.open && event.stopPropagation(), true);",
    );
    folder
}

/// The tests that have failed, and those that are undecided.
fn lost(folder: &Folder) -> [String; 2] {
    let mark = mark(folder, &["game.html", "--checks", "checks.grid"]);
    ["failed", "undecided"].map(|key| names(&mark[key]).join(", "))
}

#[test]
#[ignore = "needs a browser"]
fn one_message_after_another_is_closed_whatever_its_only_button_says() {
    let checks =
        "test \"setup\" { for col in 1..3 { expect error { place x 5 $col } }; place u 1 1; expect user 1 1 }
        test \"play\" {
          place u 1 1; place m 9 1; place r 9 9; start
          expect error { move w }; expect error { move a }; move d; expect user 1 2
        }";
    for button in ["OK", "Try again"] {
        assert_eq!(
            lost(&with_dialog(&format!("<button>{button}</button>"), checks)),
            ["", ""],
            "{button}"
        );
    }
}

#[test]
#[ignore = "needs a browser"]
fn a_message_that_cannot_be_closed_fails_nobody() {
    let checks = "test \"setup\" { expect error { start }; place u 1 1; expect user 1 1 }
        test \"errors\" { expect error { place x 5 5 }; expect error { place x 5 6 } }
        test \"play\" { place u 1 1; place m 9 1; place r 9 9; start; expect error { move w }; move d; expect user 1 2 }";
    let folder = with_dialog("<button>Aye</button><button>Nay</button>", checks);
    assert_eq!(lost(&folder), ["", "setup, errors, play"]);
}

const AFTER_THE_END: &str = "def whole_game() { place u 1 1; place m 9 1; place r 9 9; start; end }
    test \"keys\" { whole_game(); expect error { move d }; expect error { move s }; expect outcome draw }
    test \"clicks\" { whole_game(); expect error { place r 5 5 }; expect outcome draw }";

#[test]
#[ignore = "needs a browser"]
fn a_game_that_goes_on_once_its_outcome_is_closed_fails() {
    let folder = with_dialog("<button>OK</button>", AFTER_THE_END);
    assert_eq!(lost(&folder), ["", ""]);
    add_script(
        &folder,
        "box.onclick = () => { if (game.stage === 'end') game.stage = 'play'; };",
    );
    assert_eq!(lost(&folder), ["keys", ""]);
}

#[test]
#[ignore = "needs a browser"]
fn closing_the_outcome_may_begin_a_new_game() {
    for new_game in ["location.reload()", "game.stage = 'setup'; draw()"] {
        let folder = with_dialog("<button>OK</button>", AFTER_THE_END);
        add_script(
            &folder,
            &format!("box.onclick = () => {{ if (game.stage === 'end') {{ {new_game} }} }};"),
        );
        assert_eq!(lost(&folder), ["", ""], "{new_game}");
        folder.write("hints.json", r##"{"start": "#start"}"##);
        let hinted = mark(
            &folder,
            &[
                "game.html",
                "--checks",
                "checks.grid",
                "--hints",
                "hints.json",
            ],
        );
        assert_eq!(hinted["score"], 2, "{new_game}");
    }
}
