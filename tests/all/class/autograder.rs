//! `cases --gradescope`, unpacked and run as Gradescope does it.

use serde_json::json;

use super::*;

#[test]
fn the_autograder_marks_a_submission_in_a_scratch_root() {
    let folder = Folder::new().with("notes.zip", zipped(&file("notes.txt", "precious")));
    let write = [
        "cases",
        "c",
        "--counts",
        "1,1,1,1",
        "--out-of",
        "10",
        "--visibility",
        "after_due_date",
        "--gradescope",
    ];
    folder
        .run(&[&write[..], &["notes.zip"]].concat())
        .exits(2)
        .complains("is no earlier autograder");
    assert!(!folder.path("c").exists());
    folder
        .run(&[&write[..], &["a.zip"]].concat())
        .exits(0)
        .prints("Wrote an autograder with 4 cases");
    let mut zip = zip::ZipArchive::new(std::fs::File::open(folder.path("a.zip")).unwrap()).unwrap();
    zip.extract(folder.path("root/source")).unwrap();
    folder
        .shell("bash root/source/setup.sh && cp root/source/run_autograder root/ && rm -r c")
        .exits(0);

    // Gradescope unpacks a student's zip itself. Names like a platform's are still only this
    // student's.
    for (files, score) in [
        (partial("hw/"), json!(7.5)),
        (
            renamed(right("me_1_2_"), "me_1_2_helpers", "helpers"),
            json!(10),
        ),
        (file("essay.pdf", ""), json!(0)),
    ] {
        folder.shell("rm -rf root/submission").exits(0);
        files
            .iter()
            .for_each(|(path, bytes)| folder.write(&format!("root/submission/{path}"), bytes));
        folder
            .shell("cd root && PATH=/usr/bin:/bin ./run_autograder")
            .exits(0);
        let results: Value =
            serde_json::from_str(&folder.read("root/results/results.json")).unwrap();
        assert_eq!(
            [
                &results["score"],
                &results["output_format"],
                &results["visibility"],
                &results["tests"][3]["max_score"]
            ],
            [
                &score,
                &json!("text"),
                &json!("after_due_date"),
                &json!(2.5)
            ]
        );
    }
}

#[test]
fn nothing_of_the_lecturers_cases_is_shown_before_the_marks_are_published() {
    let thief = "exports.onePlayerOneMove = (maze) => () => { throw JSON.stringify(maze); };";
    let folder = Folder::new().with("s/csce322homeWork02part01.js", thief);
    folder.write("c/part01secret.maze.emf", "7g");
    folder.write("c/part01secret.moves.emf", "r");
    grade(&folder, &["s", "--gradescope", "results.json"]).exits(1);
    let results: Value = serde_json::from_str(&folder.read("results.json")).unwrap();
    let (output, tests) = (
        results["output"].as_str().unwrap(),
        results["tests"].as_array().unwrap(),
    );
    assert!(
        output.contains("0 of 100") && !output.contains("secret") && !output.contains("\"7\""),
        "{output}"
    );
    assert!(tests[0]["output"].as_str().unwrap().contains("\"7\""));
    assert!(
        tests
            .iter()
            .chain([&results])
            .all(|shown| shown["visibility"] == "after_published")
    );
}
