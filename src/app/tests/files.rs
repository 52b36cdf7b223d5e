//! The person's files, and those that a link brings.

use serde_json::{Value, json};

use super::{Stored, Tab};

const MAZE: &str = include_str!("../../../scripts/mazes/courtyard.maze.emf");
const MOVES: &str = include_str!("../../../scripts/mazes/courtyard.moves.emf");

fn written(response: &Value) -> Vec<&str> {
    response["written"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| file[0].as_str().unwrap())
        .collect()
}

#[test]
fn a_script_is_shown_without_running_and_finds_its_files_beside_itself() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    let script = include_str!("../../../scripts/examples/courtyard.grid");
    let opened = tab.open(
        &[
            ("courtyard.maze.emf", MAZE),
            ("courtyard.grid", script),
            ("courtyard.moves.emf", MOVES),
        ],
        stored,
    );
    assert_eq!(
        (&opened["document"]["name"], &tab.screen["title"]),
        (&json!("courtyard.grid"), &json!("Spaceship"))
    );
    assert_eq!(
        tab.ask(json!({ "run": opened["document"] }), stored)["hasFailed"],
        false,
        "{}",
        tab.log
    );
    let saved = tab.ask(
        json!({"input": {"type": "maze save backup/courtyard.maze.emf force"}}),
        stored,
    );
    assert_eq!(written(&saved), ["backup/courtyard.maze.emf"]);
}

fn link(files: Value) -> Value {
    json!({"unpack": {"version": 1, "open": "a.grid", "files": files}})
}

#[test]
fn a_link_opens_as_a_folder_and_writes_only_there() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    tab.open(&[("a.grid", "# mine"), ("b.grid", "print 1")], stored);
    let script = "source b.grid; save out.grid; save ../../a.grid force";
    let followed = tab.ask(
        link(json!({"a.grid": script, "b.grid": "print 2", "../c": ""})),
        stored,
    );
    assert_eq!(
        written(&followed),
        [
            "links/a/a.grid",
            "links/a/b.grid",
            "links/a/c",
            "links/a/out.grid"
        ]
    );
    assert!(
        tab.log.contains("\n2\n") && tab.log.contains("writes only in its folder links/a"),
        "{}",
        tab.log
    );
    let edited = json!({"run": {"name": "links/a/a.grid", "text": "save /a.grid force"}});
    assert!(written(&tab.ask(edited, stored)).is_empty());
    assert_eq!(
        written(&tab.ask(json!({"input": {"type": "save kept.grid"}}), stored)),
        ["kept.grid"]
    );
}

#[test]
fn a_link_uses_its_folder_again_unless_that_has_changed() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    let files = json!({"a.grid": "maze load m.emf; maze r; maze save m.emf force; maze save n.emf", "m.emf": "1-g"});
    tab.ask(link(files.clone()), stored);
    let again = tab.ask(link(files.clone()), stored);
    assert!(
        written(&again).is_empty() && again["hasFailed"] == false,
        "{}",
        tab.log
    );
    tab.type_in("maze new 5 5; maze save links/a/n.emf force", stored);
    assert_eq!(tab.ask(link(files), stored)["folder"], "links/a-2/");
}

#[test]
fn a_links_procedure_writes_none_of_the_visitors_files_after_a_reload() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    tab.ask(
        link(json!({"a.grid": "place u 1 1; def keep() { save mine.grid force }"})),
        stored,
    );
    let called = tab
        .reloaded(stored)
        .ask(json!({"input": {"type": "keep()"}}), stored);
    assert_eq!(written(&called), ["links/a/mine.grid"]);
}

#[test]
fn a_stored_game_of_version_2_gives_its_links_files_a_folder() {
    let database: Value = serde_json::from_str(include_str!(
        "../../../tests/frozen/stored/app-database-1.json"
    ))
    .unwrap();
    let game = database["games"]
        .as_object()
        .unwrap()
        .values()
        .next()
        .unwrap();
    let (mut tab, stored) = (Tab::default(), &mut Stored::new());
    let opened = tab.ask(
        json!({"restore": [game["saved"], game["recording"]]}),
        stored,
    );
    assert_eq!(
        written(&opened),
        ["links/shared/hall.emf", "links/shared/shared.grid"]
    );
    let called = tab.ask(json!({"input": {"type": "keep(); print $n + $m"}}), stored);
    assert!(
        written(&called) == ["links/shared/out.emf"] && tab.log.ends_with("15\n"),
        "{}",
        tab.log
    );
}

#[test]
fn a_failing_script_is_shared_with_the_files_of_its_tests() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    tab.open(&[("m.emf", "1-g"), ("other.emf", "1g")], stored);
    for text in [
        "start\ntest \"t\" { maze load m.emf }",
        "maze load m.emf\nplcae",
    ] {
        let shared = tab.ask(
            json!({"share": {"script": {"name": "a.grid", "text": text}}}),
            stored,
        );
        let pack: Value = serde_json::from_str(shared["text"].as_str().unwrap()).unwrap();
        assert_eq!(pack["files"], json!({"a.grid": text, "m.emf": "1-g"}));
    }
}

#[test]
fn sharing_names_a_file_that_is_missing() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    tab.ask(
        json!({"share": {"script": {"name": "a.grid", "text": "source gone.grid"}}}),
        stored,
    );
    assert!(
        tab.log.contains("gone.grid is not among your files"),
        "{}",
        tab.log
    );
}

#[test]
fn tasks_in_a_sourced_file_make_a_lesson() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    let part = "maze layout { 1-g }; task \"Go.\" goal maze solved solution { maze r }";
    tab.ask(
        link(json!({"a.grid": "source part.grid", "part.grid": part})),
        stored,
    );
    assert!(tab.instructions().contains("Task: Go."), "{}", tab.log);
    assert_eq!(tab.screen["lessonFile"], "links/a/a.grid");
    let recording = tab.ask(json!({"recording": null}), stored)["text"].to_string();
    assert!(
        recording.contains("1-g") && !recording.contains("maze move"),
        "{recording}"
    );
}

#[test]
fn a_script_of_loose_files_runs_twice() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    let script = "maze load mazes/a.emf; maze save mazes/b.emf force";
    let run = json!({"run": tab.open(&[("s.grid", script), ("a.emf", "1-g")], stored)["document"]});
    for _ in 0..2 {
        assert_eq!(
            tab.ask(run.clone(), stored)["hasFailed"],
            false,
            "{}",
            tab.log
        );
    }
}

#[test]
fn a_recording_follows_its_file_and_ends_with_it() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    tab.type_in("place u 1 1; record r.replay.yaml", stored);
    let mut type_after = |files: Value, typed: &str| {
        let envelope = json!({"request": {"input": {"type": typed}}, "files": files, "drawn": 7});
        serde_json::from_str::<Value>(&tab.app.answer(&envelope.to_string())).unwrap()
    };
    let text = type_after(json!([]), "place m 2 2")["written"][0][1].clone();
    let renamed = type_after(
        json!([["s.replay.yaml", text], ["r.replay.yaml", null]]),
        "place m 3 3",
    );
    assert_eq!(written(&renamed), ["s.replay.yaml"]);
    assert!(written(&type_after(json!([["s.replay.yaml", null]]), "place m 4 4")).is_empty());
}

#[test]
fn run_says_that_it_ends_a_recording() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    let run = json!({"run": {"name": "a.grid", "text": "new random"}});
    tab.type_in("new random; record r.yaml; start", stored);
    tab.ask(run.clone(), stored);
    assert!(
        tab.log.contains("the recording to r.yaml has ended"),
        "{}",
        tab.log
    );
    tab.ask(run, stored);
    assert!(!tab.log.contains("recording"), "{}", tab.log);
}

#[test]
fn a_refused_save_advises_only_what_a_browser_has() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    tab.type_in("save one.grid; save one.grid", stored);
    assert!(
        tab.log.contains("`force` after the name") && !tab.log.contains("--force"),
        "{}",
        tab.log
    );
    tab.app.controller.free_play.max_steps = 10;
    tab.type_in("repeat 100 { let a = 1 }", stored);
    assert!(
        tab.log.contains("passed the limit") && !tab.log.contains("--"),
        "{}",
        tab.log
    );
}

#[test]
fn record_goes_on_after_a_reload_and_never_overwrites_an_edit() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    let first = tab.ask(
        json!({"input": {"type": "place u 1 1; record r.replay.yaml"}}),
        stored,
    )["written"][0]
        .clone();
    let mut reloaded = Tab::default();
    reloaded
        .app
        .update_files(vec![serde_json::from_value(first).unwrap()]);
    reloaded.ask(json!({"restore": [tab.saved, tab.recording]}), stored);
    let second = reloaded.ask(json!({"input": {"type": "place m 2 2"}}), stored);
    assert_eq!(
        second["written"],
        json!([["r.replay.yaml", reloaded.recording]])
    );

    reloaded
        .app
        .update_files(vec![("r.replay.yaml".into(), Some("my notes".into()))]);
    assert_eq!(
        written(&reloaded.ask(json!({"input": {"type": "place r 9 9"}}), stored)),
        ["r-2.replay.yaml"]
    );
    assert!(
        tab.reloaded(stored)
            .log
            .contains("no longer recorded to r.replay.yaml")
    );
}

#[test]
fn a_maze_with_its_moves_is_played_as_the_part_in_its_name() {
    let read = |name: &str| {
        std::fs::read_to_string(format!(
            "{}/tests/cases/maze/{name}",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap()
    };
    let names: Vec<String> = (1..=4)
        .flat_map(|part| {
            ["maze.emf", "moves.emf", "solution"].map(|ending| format!("part0{part}.{ending}"))
        })
        .collect();
    let texts: Vec<String> = names.iter().map(|name| read(name)).collect();
    let files: Vec<(&str, &str)> = names
        .iter()
        .zip(&texts)
        .map(|(name, text)| (name.as_str(), text.as_str()))
        .collect();
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    for pair in 0..4 {
        assert_eq!(
            tab.open(&files, stored)["mazeChoice"]["pairs"]
                .as_array()
                .unwrap()
                .len(),
            4
        );
        let chosen = tab.ask(json!({"choose-maze": {"pair": pair, "part": null}}), stored);
        assert_eq!(chosen["mazeChoice"]["part"], pair + 1);
        tab.ask(json!({"take-over": [2, 0]}), stored);
        let result = tab
            .app
            .controller
            .free_play
            .session()
            .maze()
            .unwrap()
            .rows();
        let solution: Vec<String> = read(&format!("part0{}.solution", pair + 1))
            .lines()
            .map(String::from)
            .collect();
        assert_eq!(
            crate::marking::exercises::maze::last_maze(&solution, (result.len(), result[0].len())),
            Some(result)
        );
    }
    tab.open(&files[..2], stored);
    tab.ask(json!({"choose-maze": {"pair": 0, "part": 2}}), stored);
    let reloaded = Tab::default().ask(json!({"restore": [tab.saved, tab.recording]}), stored);
    assert_eq!(reloaded["mazeChoice"]["part"], 2);
}
