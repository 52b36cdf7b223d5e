//! `help`, from the table of commands.

use super::{StyledText, Tone};
use crate::base::words::{Named, joined};
use crate::lang::Function;
use crate::lang::table::{self, CONDITIONS, CONDITIONS_TOPIC, FUNCTIONS_TOPIC, Form, Group};

use crate::session::GameKind;

pub const WIDTH: usize = 78;

pub fn page(topic: Option<&str>) -> StyledText {
    page_without(topic, &[])
}

/// A page whose lists of commands leave out the `hidden` ones.
pub fn page_without(topic: Option<&str>, hidden: &[&str]) -> StyledText {
    let mut text = StyledText::default();
    match topic.map(|topic| (topic, Group::from_name(topic))) {
        None => overview(&mut text, hidden),
        Some((_, Some(group))) => {
            text.push(Tone::Plain, rules(group));
            forms(
                &mut text,
                group
                    .forms()
                    .copied()
                    .filter(|form| !hidden.contains(&form.usage)),
            );
        }
        Some((CONDITIONS_TOPIC, _)) => forms(&mut text, CONDITIONS.iter().copied()),
        Some((FUNCTIONS_TOPIC, _)) => forms(
            &mut text,
            Function::ALL.iter().map(|function| function.form()),
        ),
        Some((words, None)) => forms(&mut text, table::forms_about(words)),
    }
    text
}

/// What the symbols of a game's board mean, which its rules say in their indented lines.
pub fn legend(game: GameKind) -> StyledText {
    let group = if game == GameKind::Maze {
        Group::Maze
    } else {
        Group::Spaceship
    };
    let mut text = StyledText::default();
    for line in rules(group).lines().filter(|line| line.starts_with(' ')) {
        text.line(Tone::Faint, line);
    }
    text
}

fn rules(group: Group) -> &'static str {
    match group {
        Group::Spaceship => include_str!("help/spaceship.txt"),
        Group::Maze => include_str!("help/maze.txt"),
        Group::Prompt => include_str!("help/prompt.txt"),
        Group::Session | Group::Scripting => "",
    }
}

fn overview(text: &mut StyledText, hidden: &[&str]) {
    for &group in Group::ALL {
        let words = joined(group.words().filter(|word| !hidden.contains(word)), ", ");
        let lead = match group {
            Group::Maze => "maze, then: ",
            Group::Prompt => "a value such as 1 + 2, ",
            Group::Spaceship | Group::Session | Group::Scripting => "",
        };
        text.line(Tone::Strong, group);
        text.line(Tone::Plain, indented(&format!("{lead}{words}")));
    }
    text.line(
        Tone::Plain,
        "\n`help COMMAND` explains one. See also `help conditions` and `help functions`.",
    );
    text.line(
        Tone::Plain,
        "`help spaceship` and `help maze` give the rules. `tutorial` teaches both games.",
    );
}

fn forms(text: &mut StyledText, forms: impl Iterator<Item = Form>) {
    for form in forms {
        text.line(Tone::Strong, form.usage);
        text.line(Tone::Plain, indented(form.summary));
    }
}

fn indented(text: &str) -> String {
    textwrap::fill(
        text,
        textwrap::Options::new(WIDTH)
            .initial_indent("    ")
            .subsequent_indent("    "),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn markdown<'a>(heading: &str, columns: &str, forms: impl Iterator<Item = &'a Form>) -> String {
        let rows: String = forms
            .map(|form| {
                format!(
                    "| `{}` | {} |\n",
                    form.usage.replace('|', "\\|"),
                    form.summary
                )
            })
            .collect();
        format!("\n## {heading}\n\n| {columns} |\n|---|---|\n{rows}")
    }

    #[test]
    fn the_reference_page_is_the_table() {
        let heading = |group: Group| group.name()[..1].to_uppercase() + &group.name()[1..];
        let groups = Group::ALL
            .iter()
            .map(|&group| markdown(&heading(group), "Command | Does", group.forms()));
        let functions: Vec<Form> = Function::ALL
            .iter()
            .map(|function| function.form())
            .collect();
        let tables: String = groups
            .chain([
                markdown("Conditions", "Condition | Holds when", CONDITIONS.iter()),
                markdown("Functions", "Function | Gives", functions.iter()),
            ])
            .collect();
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md");
        let page = std::fs::read_to_string(path).unwrap();
        let current = page.split("\n## ").next().unwrap().to_owned() + &tables;
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, &current).unwrap();
        }
        assert_eq!(
            std::fs::read_to_string(path).unwrap(),
            current,
            "rewrite it with `UPDATE_DOCS=1 cargo test reference_page`"
        );
    }
}
