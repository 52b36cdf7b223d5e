//! Checks that imports between the stages of `lang` run one way.

use std::fs;
use std::path::{Path, PathBuf};

/// Each stage, with the other stages that it may import.
const STAGES: [(&str, &[&str]); 6] = [
    ("syntax", &[]),
    ("grammar", &["syntax"]),
    ("program", &["syntax"]),
    ("lower", &["syntax", "grammar", "program"]),
    ("load", &["syntax", "grammar", "program", "lower"]),
    ("tools", &["syntax", "grammar", "program", "lower", "load"]),
];

fn rust_files(directory: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(directory).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

/// The name after `lang::` in each path that starts from `lang`, in `use` lines and elsewhere in
/// the code. It is empty for `lang` itself and for `lang::{...}`. The file's module is `depth`
/// levels below `lang`.
fn names_taken_from_lang(text: &str, depth: usize) -> Vec<&str> {
    let up_to_lang = vec!["super"; depth].join("::");
    let mut names = Vec::new();
    // A file's own tests come last, and `super` means something else in them.
    let code = text.lines().take_while(|line| *line != "mod tests {");
    for line in code.filter(|line| !line.trim_start().starts_with("//")) {
        for path in
            line.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_' && symbol != ':')
        {
            let below_lang = path
                .strip_prefix("crate::lang")
                .or_else(|| path.strip_prefix(&up_to_lang));
            // A `super` by itself is that of `pub(super)`.
            if let Some(below_lang) = below_lang
                && path != "super"
            {
                names.push(below_lang.split("::").nth(1).unwrap_or_default());
            }
        }
    }
    names
}

#[test]
fn a_stage_imports_only_earlier_stages() {
    let lang = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/lang");
    for file in rust_files(&lang) {
        let module = file.strip_prefix(&lang).unwrap().with_extension("");
        let segments: Vec<&str> = module
            .iter()
            .map(|segment| segment.to_str().unwrap())
            .filter(|&segment| segment != "mod")
            .collect();
        let Some(&stage) = segments.first() else {
            continue;
        };
        if stage.ends_with("_tests") {
            continue;
        }
        let Some((_, allowed)) = STAGES.iter().find(|(name, _)| *name == stage) else {
            panic!("{} belongs to no stage", file.display());
        };
        for name in names_taken_from_lang(&fs::read_to_string(&file).unwrap(), segments.len()) {
            assert!(
                name == stage || allowed.contains(&name),
                "{} imports `lang::{name}`, but `{stage}` may import only from {allowed:?}",
                file.display()
            );
        }
    }
}

#[test]
fn absolute_relative_and_re_exported_paths_are_all_found() {
    let text = "use crate::lang::grammar::table;\nuse super::super::lower::parse;\nuse crate::lang::{Arg, Expr};\nuse super::expr;";
    assert_eq!(names_taken_from_lang(text, 2), ["grammar", "lower", ""]);
}
