//! Joins the project's own JavaScript modules into one script, so that Rust builds need no bundler.

/// The modules without their `import` and `export`. Each comes after those that it imports.
pub fn joined_modules(modules: &[&str]) -> String {
    let mut script = String::new();
    let mut is_in_import = false;
    for line in modules.iter().flat_map(|module| module.lines()) {
        if is_in_import || line.starts_with("import ") {
            is_in_import = !line.ends_with(';');
        } else {
            script += line.strip_prefix("export ").unwrap_or(line);
            script.push('\n');
        }
    }
    script
}

#[test]
fn an_import_may_take_several_lines() {
    let first = "export const a = 1;";
    let second = "import {\n  a,\n} from \"./a.js\";\nimport { b } from \"./b.js\";\nf(a);";
    assert_eq!(joined_modules(&[first, second]), "const a = 1;\nf(a);\n");
}
