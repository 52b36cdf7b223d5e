//! What `--help` says beside the flags: the groups of subcommands, and their examples.

use std::fmt::Write;

use clap::Command;

/// A subcommand, and what follows its name in each example.
type Subcommand = (&'static str, &'static [&'static str]);

#[rustfmt::skip]
const GROUPS: [(&str, &[Subcommand]); 5] = [
    ("Play", &[
        ("play", &["", "courtyard.maze.emf"]),
        ("tutorial", &["", "lesson.grid --full-screen"]),
        ("puzzles", &["maze --seed 7"]),
    ]),
    ("Scripts and tests", &[
        ("run", &["game.grid --var n=3", "-e 'new random; start; hint'"]),
        ("test", &["tests --strict", "game.grid --update"]),
        ("check", &["scripts --strict"]),
        ("fmt", &["game.grid"]),
    ]),
    ("Recordings", &[
        ("replay", &["game.replay.yaml --step"]),
        ("resume", &["--list", "game.replay.yaml"]),
        ("export", &["game.replay.yaml -o game.grid --clean", "game.replay.yaml --to 9 -o slide.png"]),
    ]),
    ("Marking", &[
        ("cases", &["cases --seed 81"]),
        ("grade", &["my-solution", "download.zip --cases cases --csv marks.csv"]),
        ("match", &["--robots robots.js --games 100"]),
    ]),
    ("Tools", &[
        ("emf", &["a.maze.emf a.moves.emf --part 2", "a.maze.emf l,r,d --json"]),
        ("lsp", &[""]),
        ("completions", &["bash"]),
        ("licenses", &[""]),
    ]),
];

pub fn with_groups_and_examples(mut command: Command) -> Command {
    let bold = *command.get_styles().get_header();
    let mut groups = String::new();
    for (heading, subcommands) in GROUPS {
        let mut lines = String::new();
        for &(name, examples) in subcommands {
            // A build without marking lacks some.
            let Some(about) = command.find_subcommand(name).and_then(Command::get_about) else {
                continue;
            };
            let _ = writeln!(lines, "  {name:<12} {about}");
            let example = |rest| format!("\n  gridplay {name} {rest}").trim_end().to_owned();
            let examples = String::from_iter(examples.iter().map(example));
            let after = format!("{bold}Examples:{bold:#}{examples}");
            command = command.mut_subcommand(name, |subcommand| subcommand.after_help(after));
        }
        if !lines.is_empty() {
            let _ = writeln!(groups, "{bold}{heading}:{bold:#}\n{lines}");
        }
    }
    command.help_template(format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{groups}{bold}Options:{bold:#}\n{{options}}"
    ))
}

#[cfg(all(test, feature = "marking"))]
mod tests {
    use clap::CommandFactory;

    use super::GROUPS;
    use crate::cli::args::Cli;

    #[test]
    fn each_subcommand_is_in_a_group_with_examples_that_parse() {
        let listed = Vec::from_iter(GROUPS.iter().flat_map(|(_, subcommands)| *subcommands));
        assert_eq!(listed.len(), Cli::command().get_subcommands().count());
        for (name, examples) in listed {
            for example in *examples {
                let words = shlex::split(&format!("gridplay {name} {example}")).unwrap();
                Cli::command().try_get_matches_from(words).unwrap();
            }
        }
    }
}
