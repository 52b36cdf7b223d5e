//! Entry points for the fuzzers and the property tests. Each feeds bytes to a parser, and panics if
//! it finds a bug.

use std::path::Path;

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::base::words::joined;
use crate::maze::emf;
use crate::recording::Replay;
use crate::view::{diagnostic, json};

/// Checks that a problem can be rendered, and that the result has no control characters.
fn check_rendering(problem: &Problem) {
    let shown = diagnostic::problem(problem).as_str().to_owned() + &json::failure(problem);
    assert!(
        !shown.contains(|symbol: char| symbol.is_control() && !"\n\t".contains(symbol)),
        "{shown:?}"
    );
}

/// Checks that printing the parsed statements and parsing them again gives the same statements.
pub fn script(bytes: &[u8]) {
    let source = Source::new("fuzz", String::from_utf8_lossy(bytes), 1);
    let parsed = crate::lang::parse(&source);
    parsed
        .errors
        .iter()
        .take(4)
        .for_each(|error| check_rendering(&error.problem));
    crate::lang::usage_hint(&source.text, crate::base::source::Dialect::MazePrompt);

    let printed = joined(&parsed.statements, "\n");
    let again = crate::lang::parse(&Source::new("printed", &printed, 1));
    // Printing brackets every product, which can pass the limit on nesting.
    if again
        .errors
        .iter()
        .all(|error| error.problem.code() != ErrorCode::Limit)
    {
        assert_eq!(joined(&again.statements, "\n"), printed);
    }
}

/// Checks that a maze or a list of moves is the same after it is written and read again.
pub fn emf(bytes: &[u8]) {
    let source = Source::new("fuzz", String::from_utf8_lossy(bytes), 1);
    let show_error = |error: crate::maze::MazeError| {
        check_rendering(&Problem::from(error.fault).at(&source, error.span))
    };
    match emf::read_maze(&source.text) {
        Ok(read) => assert_eq!(emf::write_maze(&read.value).parse(), Ok(read.value)),
        Err(error) => show_error(error),
    }
    match emf::read_moves(&source.text) {
        Ok(read) => assert_eq!(
            emf::read_moves(&emf::write_moves(&read.value)).map(|again| again.value),
            Ok(read.value)
        ),
        Err(error) => show_error(error),
    }
}

/// Checks that a recording either replays or fails with a problem that can be rendered.
pub fn recording(bytes: &[u8]) {
    let replay = Replay::new(std::io::Cursor::new(bytes.to_vec()), Path::new("fuzz"));
    if let Err(problem) = replay.and_then(|mut replay| replay.journal()) {
        check_rendering(&problem);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;

    const FRAGMENTS: &[&str] = &[
        "",
        "{",
        "}",
        "\"",
        "#",
        ";",
        "\n",
        "\r",
        "(",
        ")",
        "$",
        ",",
        "-",
        ": ",
        "...\n",
        "---\n",
        "*a",
        "[",
        "\u{1b}[2J",
        "é",
        "\u{feff}",
        "\u{2028}",
        "\0",
        "\t",
        "99999999999999999999",
    ];

    /// One of the samples, with a few pieces replaced.
    fn damaged(samples: &'static [&'static str]) -> impl Strategy<Value = Vec<u8>> {
        let cuts = prop::collection::vec((any::<Index>(), 0..6_usize, select(FRAGMENTS)), 1..4);
        (select(samples), cuts).prop_map(|(sample, cuts)| {
            let mut bytes = sample.as_bytes().to_vec();
            for (at, length, fragment) in cuts {
                let start = at.index(bytes.len() + 1);
                bytes.splice(start..(start + length).min(bytes.len()), fragment.bytes());
            }
            bytes
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn damaged_scripts_are_read_or_refused(bytes in damaged(&[
            include_str!("../../scripts/examples/tally.grid"),
            include_str!("../../scripts/lessons/4-maze.grid"),
            include_str!("../../scripts/rules/spaceship/capture.grid"),
        ])) {
            super::script(&bytes);
        }

        #[test]
        fn damaged_emf_files_are_read_or_refused(bytes in damaged(&[
            include_str!("../../scripts/mazes/courtyard.maze.emf"),
            "l,r,d\nup down",
            "A title\nxxxxx x1-gx xxxxx",
            "(\"lrd\", [\"xxxxx\", \"x1-gx\"])",
            "@maze /* << xxxxx | x1-gx >> */\n@directions /* // l * r --> */",
        ])) {
            super::emf(&bytes);
        }

        #[test]
        fn damaged_recordings_are_read_or_refused(bytes in damaged(&[include_str!("../../scripts/recordings/first-game.replay.yaml")])) {
            super::recording(&bytes);
        }
    }
}
