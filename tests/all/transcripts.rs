//! The answers and exit statuses of earlier releases, from `tests/frozen/transcripts/`.
//!
//! In a `.jsonl` file there, a line with `args` is a call, and the lines after it are its answers
//! without the wording of messages and help.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Folder, project};

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = std::fs::read_dir(project(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file())
}

/// Whether `actual` is `pinned`, but for keys that were added.
fn extends(actual: &Value, pinned: &Value) -> bool {
    match (actual, pinned) {
        (Value::Object(actual), Value::Object(pinned)) => pinned.iter().all(|(key, pinned)| {
            actual
                .get(key)
                .is_some_and(|actual| extends(actual, pinned))
        }),
        (Value::Array(actual), Value::Array(pinned)) => {
            actual.len() == pinned.len() && actual.iter().zip(pinned).all(|(a, b)| extends(a, b))
        }
        _ => actual == pinned,
    }
}

fn check_call(transcript: &Path, call: &Value, answers: &[Value]) {
    let folder = Folder::new();
    for path in ["", "/transcripts", "/transcripts/files"]
        .into_iter()
        .flat_map(|inner| files_in(&format!("tests/frozen{inner}")))
    {
        folder.write(
            path.file_name().unwrap().to_str().unwrap(),
            std::fs::read(&path).unwrap(),
        );
    }
    let args: Vec<&str> = call["args"]
        .as_array()
        .unwrap()
        .iter()
        .map(|arg| arg.as_str().unwrap())
        .collect();
    let output = folder.pipe(
        &args,
        call["stdin"]
            .as_str()
            .map(|name| folder.read(name))
            .unwrap_or_default(),
    );
    if args.contains(&"--json") {
        let actual = output.json();
        for (actual, pinned) in actual.iter().zip(answers) {
            assert!(
                extends(actual, pinned),
                "{}\npinned {pinned}\nactual {actual}",
                transcript.display()
            );
        }
        assert_eq!(actual.len(), answers.len(), "{call}");
    }
    assert_eq!(
        output.status.map(i64::from),
        call["status"].as_i64(),
        "{call}\n{}",
        output.stderr
    );
}

#[test]
fn released_calls_keep_their_answers_and_statuses() {
    let mut calls = 0;
    for path in
        files_in("tests/frozen/transcripts").filter(|path| path.extension().unwrap() == "jsonl")
    {
        let text = std::fs::read_to_string(&path).unwrap();
        let lines: Vec<Value> = text
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        for call in lines.chunk_by(|_, next| next.get("args").is_none()) {
            check_call(&path, &call[0], &call[1..]);
            calls += 1;
        }
    }
    assert!(calls >= 47, "only {calls} calls were found");
}
