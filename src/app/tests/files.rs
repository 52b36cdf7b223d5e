//! The person's files, and those that a link brings.

use serde_json::{Value, json};

use super::{Stored, Tab};

const MAZE: &str = include_str!("../../../scripts/mazes/courtyard.maze.emf");
const MOVES: &str = include_str!("../../../scripts/mazes/courtyard.moves.emf");

fn written(response: &Value) -> Vec<&str> {
    response["written"].as_array().unwrap().iter().map(|file| file[0].as_str().unwrap()).collect()
}

#[test]
fn a_script_is_shown_without_running_and_finds_its_files_beside_itself() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    let script = include_str!("../../../scripts/examples/courtyard.grid");
    let opened = tab.open(
        &[("courtyard.maze.emf", MAZE), ("courtyard.grid", script), ("courtyard.moves.emf", MOVES)],
        stored,
    );
    assert_eq!(
        (&opened["document"]["name"], &tab.screen["title"]),
        (&json!("courtyard.grid"), &json!("Spaceship"))
    );
    assert_eq!(tab.ask(json!({ "run": opened["document"] }), stored)["hasFailed"], false, "{}", tab.log);
    let saved = tab.ask(json!({"input": {"type": "maze save backup/courtyard.maze.emf force"}}), stored);
    assert_eq!(written(&saved), ["backup/courtyard.maze.emf"]);
}

#[test]
fn a_link_writes_none_of_the_visitors_files_but_the_visitor_does() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    tab.open(&[("mine.grid", "# mine")], stored);
    let pack = json!({"version": 1, "open": "a.grid", "files": {"a.grid": "place u 1 1; save mine.grid; record r.replay.yaml"}});
    let followed = tab.ask(json!({ "unpack": pack }), stored);
    assert!(
        written(&followed).is_empty() && tab.log.contains("mine.grid is saved only among the link's scratch files; your own file of that name is untouched")
            && tab.log.contains("r.replay.yaml is saved only among the link's scratch files; it is not listed"),
        "{}",
        tab.log
    );
    assert_eq!(written(&tab.ask(json!({"input": {"type": "save kept.grid"}}), stored)), ["kept.grid"]);
}

#[test]
fn a_links_procedure_writes_none_of_the_visitors_files_after_a_reload() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    let files = json!({"a.grid": "place u 1 1; def keep() { save mine.grid force }"});
    tab.ask(json!({"unpack": {"version": 1, "open": "a.grid", "files": files}}), stored);
    let mut reloaded = tab.reloaded(stored);
    let called = reloaded.ask(json!({"input": {"type": "keep()"}}), stored);
    assert!(written(&called).is_empty() && reloaded.log.contains("scratch files"), "{}", reloaded.log);
}

#[test]
fn a_link_reads_its_own_files_and_the_visitor_theirs() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    tab.open(&[("b.grid", "print 1")], stored);
    let files = json!({"a.grid": "source b.grid", "b.grid": "print 2", "c.grid": "print 3"});
    tab.ask(json!({"unpack": {"version": 1, "open": "a.grid", "files": files}}), stored);
    assert_eq!(tab.log, "2\n");
    tab.type_in("source b.grid; source c.grid", stored);
    assert_eq!(tab.log, "1\n3\n");
}

#[test]
fn run_says_that_it_ends_a_recording() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    let run = json!({"run": {"name": "a.grid", "text": "new random", "pack": null}});
    tab.type_in("new random; record r.yaml; start", stored);
    tab.ask(run.clone(), stored);
    assert!(tab.log.contains("the recording to r.yaml has ended"), "{}", tab.log);
    tab.ask(run, stored);
    assert!(!tab.log.contains("recording"), "{}", tab.log);
}

#[test]
fn a_refused_save_advises_only_what_a_browser_has() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    tab.type_in("save one.grid; save one.grid", stored);
    assert!(tab.log.contains("`force` after the name") && !tab.log.contains("--force"), "{}", tab.log);
}

#[test]
fn record_goes_on_after_a_reload_and_never_overwrites_an_edit() {
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    let first = tab.ask(json!({"input": {"type": "place u 1 1; record r.replay.yaml"}}), stored)["written"]
        [0]
    .clone();
    let mut reloaded = Tab::default();
    reloaded.app.update_files(vec![serde_json::from_value(first).unwrap()]);
    reloaded.ask(json!({"restore": [tab.saved, tab.recording]}), stored);
    let second = reloaded.ask(json!({"input": {"type": "place m 2 2"}}), stored);
    assert_eq!(second["written"], json!([["r.replay.yaml", reloaded.recording]]));

    reloaded.app.update_files(vec![("r.replay.yaml".into(), Some("my notes".into()))]);
    assert_eq!(
        written(&reloaded.ask(json!({"input": {"type": "place r 9 9"}}), stored)),
        ["r-2.replay.yaml"]
    );
    assert!(tab.reloaded(stored).log.contains("no longer recorded to r.replay.yaml"));
}

#[test]
fn a_maze_with_its_moves_is_played_as_the_part_in_its_name() {
    let read = |name: &str| {
        std::fs::read_to_string(format!("{}/tests/cases/maze/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let names: Vec<String> = (1..=4)
        .flat_map(|part| ["maze.emf", "moves.emf", "solution"].map(|ending| format!("part0{part}.{ending}")))
        .collect();
    let texts: Vec<String> = names.iter().map(|name| read(name)).collect();
    let files: Vec<(&str, &str)> =
        names.iter().zip(&texts).map(|(name, text)| (name.as_str(), text.as_str())).collect();
    let stored = &mut Stored::new();
    let mut tab = Tab::new(stored);
    for pair in 0..4 {
        assert_eq!(tab.open(&files, stored)["mazeChoice"]["pairs"].as_array().unwrap().len(), 4);
        let chosen = tab.ask(json!({"choose-maze": {"pair": pair, "part": null}}), stored);
        assert_eq!(chosen["mazeChoice"]["part"], pair + 1);
        tab.ask(json!({"take-over": [2, 0]}), stored);
        let result = tab.app.controller.free_play.session().maze().unwrap().rows();
        let solution: Vec<String> =
            read(&format!("part0{}.solution", pair + 1)).lines().map(String::from).collect();
        assert_eq!(crate::marking::last_maze(&solution, (result.len(), result[0].len())), Some(result));
    }
    tab.open(&files[..2], stored);
    tab.ask(json!({"choose-maze": {"pair": 0, "part": 2}}), stored);
    let reloaded = Tab::default().ask(json!({"restore": [tab.saved, tab.recording]}), stored);
    assert_eq!(reloaded["mazeChoice"]["part"], 2);
}
