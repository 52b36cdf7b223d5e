//! What the feedback tells a student about a fault.

use super::{mark, with_page};

/// The feedback on one test, for the page `letters` with one edit.
fn feedback(file: &str, right: &str, wrong: &str, test: &str) -> String {
    let folder = with_page("letters").with("checks.grid", format!("test \"a\" {{ {test} }}"));
    folder.edit(file, right, wrong);
    mark(&folder, &["game.html", "--checks", "checks.grid"])["feedback"].as_str().unwrap().into()
}

#[track_caller]
fn assert_has(feedback: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| feedback.contains(part)), "{feedback}");
}

#[test]
#[ignore = "needs a browser"]
fn a_wrong_turn_is_shown_beside_a_correct_one() {
    let said = feedback(
        "rules.js",
        "if (best.moved === waiting.length) return best;",
        "return best;",
        "layout fill . { . .m . . . . . .......u aaaaa .r.ra }; start; move d; expect cell 10 1 r",
    );
    assert_has(&said, &["Failed", "no correct turn", "rule 6", "10 >r  .  r >.  a"]);
}
