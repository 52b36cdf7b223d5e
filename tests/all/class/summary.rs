//! What the class's table says of the tests.

use super::{file, grade, partial, right, with_cases};

#[test]
fn the_tests_that_most_students_fail_are_named() {
    let class = [
        right("ann/"),
        partial("bob/"),
        partial("cy/"),
        file("di/notes.txt", "I ran out of time."),
    ];
    let folder = with_cases("class", &class.concat());
    let shown = grade(&folder, &["--class", "class"]).stdout;
    let named = "so the test may be at fault:\n  2 of 3  part04test01\n\n";
    assert!(shown.contains(named), "{shown}");
    let shown = grade(&folder, &["class/ann", "class/bob", "class/di"]).stdout;
    assert!(!shown.contains("Most students"), "{shown}");
}
