//! Runs of many scripts, pipes, and what `test` gives a program to read.

use crate::support::{Folder, GAME, run};

#[test]
fn each_result_of_several_scripts_names_its_script() {
    let folder = Folder::new()
        .with("a.grid", "print 1")
        .with("b.grid", "start");
    assert_eq!(folder.run(&["a.grid"]).exits(0).stdout, "1\n");
    folder
        .run(&["--seed", "1", "a.grid", "b.grid"])
        .exits(1)
        .prints("==> a.grid <==\n1\n==> b.grid <==");
    let lines = folder.run(&["run", "--json", "a.grid", "b.grid"]).stdout;
    let script = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["script"].clone();
    assert_eq!(
        Vec::from_iter(lines.lines().map(script)),
        ["a.grid", "b.grid"]
    );
    folder
        .run(&["run", "a.grid", "-e", "show"])
        .exits(0)
        .complains("source a.grid");
}

#[test]
fn emf_replay_and_export_work_in_a_pipe() {
    let folder = Folder::new().with("m.emf", "1,-,g");
    assert_eq!(
        folder.pipe(&["emf", "-", "l,r"], "1,-,g").exits(0).stdout,
        "--1\n"
    );
    folder
        .pipe(&["emf", "m.emf", "-", "--json"], "r")
        .exits(0)
        .prints("\"winner\":1");
    folder
        .run(&["emf", "m.emf"])
        .exits(2)
        .complains("the moves are missing");
    folder.record(GAME);
    folder
        .shell("gridplay replay - < game.replay.yaml")
        .exits(0)
        .prints("Verified 5 steps");
    folder
        .shell("gridplay export - -o a.grid < game.replay.yaml && gridplay export - -o b.grid < a.grid && gridplay test --strict b.grid")
        .exits(0);
}

#[test]
fn a_variable_names_a_file() {
    let script = "maze load absolute($f); let own = \"$x.emf\"; maze save $own; maze load $x.emf; maze load $own";
    let folder = Folder::new()
        .with("in/a.grid", script)
        .with("m.emf", "1,-,g");
    folder
        .run(&["run", "in/a.grid", "--var", "f=m.emf"])
        .exits(0);
    run("maze new 5 5; maze moves f.moves.emf")
        .exits(1)
        .complains("maze moves from FILE");
    folder
        .run(&["run", "in/a.grid", "--var", "robots=2"])
        .exits(2)
        .complains("built in");
}

#[test]
fn a_second_run_of_the_tests_gives_what_the_first_gave() {
    let test = "source lib.grid; maze save out.emf; save out.grid; save forced.grid force;  maze load out.emf; expect not maze solved";
    let folder = Folder::new()
        .with("a.grid", test)
        .with("lib.grid", "maze new 5 5");
    for _ in 0..2 {
        assert_eq!(
            folder.run(&["test", "--strict"]).exits(0).stdout,
            "ok      ./a.grid\n\n1 passed, 0 failed\n"
        );
    }
}

#[test]
fn test_prints_only_failures_or_json() {
    let script = format!(
        "{GAME}; test \"good\" {{ expect round 1 }}; test \"bad\" {{ expect outcome user }}"
    );
    let folder = Folder::new().with("a.grid", script);
    let quiet = folder
        .run(&["test", "-q"])
        .exits(1)
        .prints("FAILED  ./a.grid: bad")
        .prints("10  .  .");
    assert!(!quiet.stdout.contains("a.grid: good") && !quiet.stdout.contains("passed"));
    let lines = folder.run(&["test", "--json"]).exits(1).stdout;
    let tests: Vec<serde_json::Value> = lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(tests.len() == 2 && tests[0]["ok"] == true && tests[1]["test"] == "bad");
    assert_eq!(tests[1]["errors"][0]["code"], "expectation");
}

#[test]
fn update_refreshes_a_value_that_is_written_out() {
    let script = |ship, map| {
        format!(
            "place u 2 3\nexpect ship() = {ship}  # here\nexpect map([[$round, \"a\"]]) = {map}\n"
        )
    };
    let folder = Folder::new().with("a.grid", script("[1,1]", "map()"));
    folder.run(&["test", "--update"]).exits(0);
    assert_eq!(folder.read("a.grid"), script("[2, 3]", "map([[0, \"a\"]])"));
}
