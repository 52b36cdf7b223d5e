//! Every example in the README and the docs is a test.
//!
//! A `grid` block is a script that has to pass, and a `yaml` block a recording. In a `console`
//! block each `$` line is run, and has to print what follows it.
//! A block whose first line is `# NAME.grid` is saved under that name for the blocks after it.

use std::path::PathBuf;

use crate::support::{Folder, project};

fn pages() -> Vec<PathBuf> {
    let folders = ["docs", "docs/marking"].into_iter();
    let docs = folders
        .flat_map(|folder| project(folder).read_dir().unwrap())
        .map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages
        .chain([project("README.md"), project("grammar/recording.md")])
        .collect()
}

#[cfg(unix)]
#[test]
fn every_example_works_as_shown() {
    let mut examples = 0;
    for page in pages() {
        let folder = Folder::new();
        std::os::unix::fs::symlink(project("scripts"), folder.path("scripts")).unwrap();
        for block in std::fs::read_to_string(&page)
            .unwrap()
            .split("```")
            .skip(1)
            .step_by(2)
        {
            let (language, text) = block.split_once('\n').unwrap();
            let named = text
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("# "))
                .filter(|name| name.ends_with(".grid"));
            match language {
                "grid" | "yaml" => {
                    let name = named.unwrap_or(if language == "grid" {
                        "example.grid"
                    } else {
                        "example.replay.yaml"
                    });
                    folder.write(name, text);
                    folder.run(&["test", name]).exits(0);
                }
                "console" => format!("\n{text}")
                    .split("\n$ ")
                    .skip(1)
                    .for_each(|example| check_console(&folder, example)),
                _ => continue,
            }
            examples += 1;
        }
    }
    assert!(examples >= 15, "only {examples} examples were found");
}

fn check_console(folder: &Folder, example: &str) {
    let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
    let output = folder.shell(&format!("({line}) 2>&1"));
    let printed = output
        .stdout
        .lines()
        .map(str::trim_end)
        .collect::<Vec<_>>()
        .join("\n");
    assert_eq!(printed, shown.trim_end(), "$ {line}");
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    let anchor_of = |line: &str| {
        let kept = |symbol: &char| symbol.is_alphanumeric() || " -".contains(*symbol);
        line.chars()
            .filter(kept)
            .collect::<String>()
            .trim()
            .to_lowercase()
            .replace(' ', "-")
    };
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        for target in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
        {
            let (name, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if name.is_empty() {
                page.clone()
            } else {
                page.with_file_name(name)
            };
            let has_anchor = |text: String| {
                text.lines()
                    .any(|line| line.starts_with('#') && anchor_of(line) == anchor)
            };
            let is_there = if anchor.is_empty() {
                file.exists()
            } else {
                std::fs::read_to_string(file).is_ok_and(has_anchor)
            };
            assert!(is_there, "{target} in {}", page.display());
        }
    }
}

#[test]
fn the_json_page_lists_every_error_code() {
    let page = std::fs::read_to_string(project("docs/json.md")).unwrap();
    gridplay::ErrorCode::ALL
        .iter()
        .for_each(|code| assert!(page.contains(&format!("`{code}`")), "{code}"));
}
