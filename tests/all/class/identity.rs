//! No mark goes to another student than the one whose files were marked.

use super::*;

fn marks_of(files: &[Files]) -> Vec<String> {
    brief(&grade(&with_cases("d", &files.concat()), &["d.zip", "--json"]).json())
}

#[test]
fn one_id_under_two_names_is_two_doubtful_submissions() {
    let expected = ["right #201 4 unclear-identity", "sure #7 4", "zed #201 0 unclear-identity"];
    assert_eq!(marks_of(&[right("right_201_1_"), wrong("zed_201_2_"), right("sure_7_3_")]), expected);
    let moodle = |name: &str| format!("{name}_assignsubmission_file/");
    assert_eq!(
        marks_of(&[right(&moodle("right_201")), wrong(&moodle("zed_201")), right(&moodle("sure_7"))]),
        expected
    );
}

#[test]
fn a_number_in_the_name_of_a_canvas_group_is_no_id() {
    let files = [
        right("team_3_4101_9000_"),
        file("team_4_4102_9001_hw.zip", zipped(&right(""))),
        right("ann_5_9002_"),
        file("ann_5_9003_2027_notes.txt", ""),
    ];
    assert_eq!(marks_of(&files), ["ann #5 4", "team_3 #4101 4", "team_4_4102 4 unclear-identity"]);
}

#[test]
fn a_file_is_found_under_the_name_that_canvas_or_macos_gave_it() {
    let with_library = |prefix: &str, required: &str, stored: &str| {
        let mut files = right(prefix);
        let helpers =
            std::mem::replace(&mut files[4].1, format!("module.exports = require('./{required}');").into());
        [files, file(&format!("{prefix}{stored}"), helpers)].concat()
    };
    let files = [
        with_library("a_1_1_", "maze.utils.js", "maze-1.utils.js"),
        with_library("b_2_2_", "gr\u{f6}\u{df}e", "gro\u{308}\u{df}e.js"),
        with_library("c_3_3_", "helpers-2", "helpers-2.js"),
    ];
    assert_eq!(marks_of(&files), ["a #1 4", "b #2 4", "c #3 4 several-copies"]);
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_no_utf8_stay_apart() {
    let folder = with_cases("d", &[right("a/"), wrong("b/")].concat());
    folder.shell(r"cd d; mv a $(printf 'M\374ller'); mv b $(printf 'M\366ller')").exits(0);
    assert_eq!(brief(&grade(&folder, &["--class", "d", "--json"]).json()), ["M%F6ller 0", "M%FCller 4"]);
}

#[test]
fn the_lecturers_own_folders_are_no_students() {
    let folder = with_cases("d", &right("a/"));
    for reports in [
        ["d/feedback", "d/out/m.csv"],
        ["d/feedback", "d/out/m.csv"],
        ["d/f.zip", "d/out/m.csv"],
        ["f", "d/out/m.csv"],
    ] {
        let marks =
            grade(&folder, &["--class", "d", "--json", "--feedback", reports[0], "--csv", reports[1]]);
        assert_eq!(brief(&marks.json()), ["a 4"]);
    }
}
