//! Each module of `src/` uses only those in the rows before its own.

use std::path::Path;

use crate::support::project;

const LAYERS: [&[&str]; 18] = [
    &["base"],
    &["space", "maze"],
    &["session"],
    &["files"],
    &["lang"],
    &["recording"],
    &["interp"],
    &["view"],
    &["editing", "export", "lesson"],
    &["testing"],
    &["controller"],
    &["embed"],
    &["marking"],
    &["app"],
    &["host"],
    &["terminal"],
    &["cli"],
    &["fuzzing"],
];
const MAY_USE_MARKING: [&str; 4] = ["marking", "app", "host", "cli"];

/// The code in a folder, without its tests and comments.
fn code_in(path: &Path) -> String {
    if path
        .file_stem()
        .is_some_and(|name| name.to_string_lossy().ends_with("tests"))
    {
        String::new()
    } else if path.is_dir() {
        path.read_dir()
            .unwrap()
            .map(|entry| code_in(&entry.unwrap().path()))
            .collect()
    } else if path.extension().is_none_or(|ending| ending != "rs") {
        String::new()
    } else {
        let text = std::fs::read_to_string(path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        code.lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect()
    }
}

#[test]
fn no_module_uses_a_later_one() {
    let row_of = |module: &str| LAYERS.iter().position(|row| row.contains(&module));
    for folder in project("src")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir())
    {
        let module = folder.file_name().unwrap().to_str().unwrap();
        let own_row = row_of(module).unwrap_or_else(|| panic!("{module} is in no layer"));
        for path in code_in(&folder).split("crate::").skip(1) {
            let used = path
                .split(|symbol: char| !symbol.is_alphanumeric())
                .next()
                .unwrap();
            assert!(
                used == module || row_of(used).is_some_and(|row| row < own_row),
                "{module} uses {used}"
            );
            assert!(
                used != "marking" || MAY_USE_MARKING.contains(&module),
                "{module} uses marking"
            );
        }
    }
}
