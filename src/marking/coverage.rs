//! The table of how many cases catch each misreading.

use super::case::{Case, Part};
use super::misreading::Misreading;
use super::model::catches;
use crate::view::{StyledText, Tone};

/// Gives one cell of the table: how many of a part's cases a faulty program fails, and whether that is
/// enough. It gives `None` if the fault cannot affect that part.
type CountFailures<'a> = &'a dyn Fn(Part, &[&Case]) -> Option<(usize, bool)>;

/// For each part, how many cases a program with each misreading fails. A `!` flags a count that is too low.
pub fn coverage(cases: &[Case]) -> StyledText {
    let mut table = StyledText::default();
    let mut has_too_few = false;
    let mut add_row = |heading: &str, count_failures: CountFailures| {
        table.show(Tone::Plain, format_args!("{heading:<20}"));
        for part in Part::ALL {
            let part_cases: Vec<&Case> = cases.iter().filter(|case| case.part == part).collect();
            let failures = if part_cases.is_empty() { None } else { count_failures(part, &part_cases) };
            match failures {
                Some((count, true)) => {
                    table.show(Tone::Plain, format_args!("{:>8}", format!("{count}/{}", part_cases.len())))
                }
                Some((count, false)) => {
                    has_too_few = true;
                    table
                        .show(Tone::Caution, format_args!("{:>8}", format!("!{count}/{}", part_cases.len())));
                }
                None => table.show(Tone::Faint, format_args!("{:>8}", "-")),
            }
        }
        table.end_line();
    };
    for &misreading in Misreading::ALL {
        add_row(misreading.name(), &|part, part_cases| {
            Misreading::affecting(part).contains(&misreading).then(|| {
                let failed = part_cases.iter().filter(|case| catches(case, misreading)).count();
                (failed, failed * 5 >= part_cases.len())
            })
        });
    }
    add_row("maze unchanged", &|_, part_cases| {
        let failed = part_cases.iter().filter(|case| case.expected() != case.rows()).count();
        Some((failed, failed * 10 >= part_cases.len() * 9))
    });
    let mut text = StyledText::default();
    text.figure(|text| {
        text.line(Tone::Strong, format_args!("{:<20}  part 1  part 2  part 3  part 4", "Cases failed by"));
        text.append(&table);
    });
    if has_too_few {
        text.line(
            Tone::Caution,
            "A ! marks too few: a misreading should fail a fifth, and an unchanged maze nine tenths.",
        );
    }
    text
}
