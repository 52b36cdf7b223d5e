//! Pages that show their messages in a dialog of their own, which has to be closed before they go on.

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
        assert_eq!(lost(&with_dialog(&format!("<button>{button}</button>"), checks)), ["", ""], "{button}");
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
