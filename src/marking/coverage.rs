//! What a set of cases catches.

use super::case::{Case, Part};
use super::misreading::Misreading;
use super::model::catches;
use crate::view::{StyledText, Tone};

/// How many of a part's cases are failed, and whether that is enough. None where it cannot show.
type Count<'a> = &'a dyn Fn(Part, &[&Case]) -> Option<(usize, bool)>;

/// For each part, how many of its cases each misreading fails. Too few are marked.
pub fn coverage(cases: &[Case]) -> StyledText {
    let (mut table, mut has_gap) = (StyledText::default(), false);
    let mut row = |heading: &str, cell: Count| {
        table.show(Tone::Plain, format_args!("{heading:<20}"));
        for part in Part::ALL {
            let own: Vec<&Case> = cases.iter().filter(|case| case.part == part).collect();
            match cell(part, &own).filter(|_| !own.is_empty()) {
                Some((count, true)) => {
                    table.show(Tone::Plain, format_args!("{:>8}", format!("{count}/{}", own.len())))
                }
                Some((count, false)) => {
                    has_gap = true;
                    table.show(Tone::Caution, format_args!("{:>8}", format!("!{count}/{}", own.len())));
                }
                None => table.show(Tone::Faint, format_args!("{:>8}", "-")),
            }
        }
        table.end_line();
    };
    for &misreading in Misreading::ALL {
        row(misreading.name(), &|part, own| {
            Misreading::of(part).contains(&misreading).then(|| {
                let failed = own.iter().filter(|case| catches(case, misreading)).count();
                (failed, failed * 5 >= own.len())
            })
        });
    }
    row("maze unchanged", &|_, own| {
        let failed = own.iter().filter(|case| case.expected() != case.rows()).count();
        Some((failed, failed * 10 >= own.len() * 9))
    });
    let mut text = StyledText::default();
    text.figure(|text| {
        text.line(Tone::Strong, format_args!("{:<20}  part 1  part 2  part 3  part 4", "Cases failed by"));
        text.append(&table);
    });
    if has_gap {
        text.line(
            Tone::Caution,
            "A ! marks too few: a misreading should fail a fifth, and an unchanged maze nine tenths.",
        );
    }
    text
}
