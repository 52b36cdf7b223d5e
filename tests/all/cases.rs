//! The worked examples and corner cases in `tests/cases/`.

use serde::Deserialize;
use serde_json::json;

use crate::support::{Folder, json, last, project};

fn read<T: serde::de::DeserializeOwned>(name: &str) -> Vec<T> {
    serde_yaml::from_str(&std::fs::read_to_string(project("tests/cases").join(name)).unwrap())
        .unwrap()
}

#[test]
fn emf_prints_the_four_solutions() {
    for part in ["1", "2", "3", "4"] {
        let file = |ending: &str| {
            project(&format!("tests/cases/maze/part0{part}.{ending}"))
                .display()
                .to_string()
        };
        let output = Folder::new()
            .run(&["emf", &file("maze.emf"), &file("moves.emf"), "--part", part])
            .exits(0);
        assert_eq!(
            output.stdout,
            std::fs::read_to_string(file("solution")).unwrap()
        );
    }
}

#[derive(Deserialize)]
struct MazeCase {
    name: String,
    maze: String,
    moves: String,
    after: String,
}

#[test]
fn maze_cases() {
    for MazeCase {
        name,
        maze,
        moves,
        after,
    } in read("maze.yaml")
    {
        let answer = last(&format!(
            "maze layout {{ {maze} }}; maze moves {moves}; maze show"
        ));
        assert_eq!(
            answer["maze"]["board"],
            json!(after.split(' ').collect::<Vec<_>>()),
            "{name}"
        );
    }
}

#[derive(Deserialize)]
struct SpaceCase {
    name: String,
    board: String,
    play: Vec<String>,
    refused: Option<String>,
    #[serde(default)]
    after: Vec<Position>,
}

#[derive(Deserialize)]
struct Position {
    board: String,
    round: u64,
    outcome: String,
}

#[test]
fn spaceship_cases_under_every_strategy_and_many_seeds() {
    for SpaceCase {
        name,
        board,
        mut play,
        refused,
        after,
    } in read("spaceship.yaml")
    {
        let allowed = |Position {
                           board,
                           round,
                           outcome,
                       }: &Position| {
            format!("board fill a {{ {board} }} and round {round} and outcome {outcome}")
        };
        let check = match refused {
            Some(code) => format!("expect error {code} {{ {} }}", play.pop().unwrap()),
            None => format!(
                "expect {}",
                after.iter().map(allowed).collect::<Vec<_>>().join(" or ")
            ),
        };
        let game = format!(
            "for n in 1..25 {{ seed $n; layout fill a {{ {board} }}; start; {}; {check} }}",
            play.join("; ")
        );
        let answers = json(
            &["random", "hunter", "master"]
                .map(|strategy| format!("strategy {strategy}; {game}\n"))
                .concat(),
        );
        assert!(answers.len() >= 300);
        answers
            .iter()
            .for_each(|answer| assert_eq!(answer["ok"], true, "{name}: {answer}"));
    }
}

#[test]
fn every_script_and_recording_in_scripts_passes() {
    Folder::new()
        .run(&["test", project("scripts").to_str().unwrap()])
        .exits(0)
        .prints(" passed, 0 failed");
}
