//! What the cases of `gridplay cases` catch. `tests/browser/mutation.test.mjs` tries mutants on
//! them too.

use serde_json::Value;

use crate::support::{Folder, project};

/// Marks the right solution on the practice cases, with these replacements in its `helpers.js`.
fn graded(edits: &[(&str, &str)]) -> Value {
    let folder = Folder::new();
    for file in std::fs::read_dir(project("scripts/class/right"))
        .unwrap()
        .map(Result::unwrap)
    {
        folder.write(
            &format!("s/{}", file.file_name().display()),
            std::fs::read(file.path()).unwrap(),
        );
    }
    edits
        .iter()
        .for_each(|(old, new)| folder.edit("s/helpers.js", old, new));
    folder.run(&["grade", "s", "--json"]).json().remove(0)
}

#[test]
fn every_seed_catches_every_cap_and_needs_no_ruling() {
    let folder = Folder::new();
    for seed in ["3", "4", "5", "804519327716"] {
        folder.run(&["cases", seed, "--seed", seed]).exits(0);
        let output = folder
            .run(&["cases", "--check", seed])
            .exits(0)
            .prints("100 corners a slide");
        assert!(
            !output.stdout.contains('!') && output.stderr.is_empty(),
            "{}",
            output.stdout
        );
    }
}

#[test]
fn a_small_part_still_catches_every_misreading_and_the_table_says_what_it_lacks() {
    let folder = Folder::new();
    for counts in ["3,3,3,3", "6,6,6,6", "11,11,11,11"] {
        let output = folder.run(&["cases", counts, "--counts", counts]).exits(0);
        assert!(
            !output.stdout.contains("A ! marks too few"),
            "{}",
            output.stdout
        );
    }
    folder
        .run(&["cases", "--check", "3,3,3,3"])
        .exits(0)
        .prints("!0/3")
        .prints("can give up early");
}

#[test]
fn the_table_gives_the_marks_that_a_capped_program_loses() {
    let table = Folder::new().run(&["cases", "c"]).exits(0).stdout;
    let programs = [
        (
            "10 cells a slide",
            ("while (", "let cells = 0; while (cells++ < 10 && "),
        ),
        (
            "100 cells a slide",
            ("while (", "let cells = 0; while (cells++ < 100 && "),
        ),
        ("20 moves", ("moves.forEach", "moves.slice(0, 20).forEach")),
        (
            "100 moves",
            ("moves.forEach", "moves.slice(0, 100).forEach"),
        ),
    ];
    for (heading, edit) in programs {
        let row = table
            .lines()
            .find_map(|line| line.strip_prefix(heading))
            .unwrap();
        let counts = row
            .split_whitespace()
            .filter_map(|cell| cell.split_once('/'));
        let lost: u64 = counts
            .map(|(failed, _)| failed.parse::<u64>().unwrap())
            .sum();
        assert!(lost >= 4, "{heading}");
        assert_eq!(graded(&[edit])["score"], 100 - lost, "{heading}");
    }
}

#[test]
fn a_program_that_copies_and_searches_the_maze_at_every_step_gets_full_marks() {
    let wasteful =
        "JSON.parse(JSON.stringify(maze)).forEach((cells) => cells.forEach((cell) => cell === 'g'));
        const [heading] = ways;";
    assert_eq!(
        graded(&[("const [heading] = ways;", wasteful)])["score"],
        100
    );
}
