//! The table of how many cases catch each misreading and each cap.

use super::Case;
use super::cap::Cap;
use super::misreading::Misreading;
use super::model::catches;
use crate::maze::Part;
use crate::view::{StyledText, Tone};

/// How many of a part's cases a faulty program fails, and how many it should fail.
struct Failures {
    count: usize,
    out_of: usize,
    needed: usize,
}

/// One kind of faulty program. A part has `None` if it has no cases, or the fault cannot affect it.
struct Row {
    heading: String,
    parts: [Option<Failures>; 4],
}

impl Row {
    /// `needed` is given the number of cases in a part.
    fn new(
        heading: String,
        cases: &[Case],
        affects: impl Fn(Part) -> bool,
        fails: impl Fn(&Case) -> bool,
        needed: fn(usize) -> usize,
    ) -> Self {
        let parts = Part::ALL.map(|part| {
            let in_part = || cases.iter().filter(|case| case.part == part);
            let out_of = in_part().count();
            (out_of > 0 && affects(part)).then(|| Failures {
                count: in_part().filter(|case| fails(case)).count(),
                out_of,
                needed: needed(out_of),
            })
        });
        Self { heading, parts }
    }

    fn has_too_few(&self) -> bool {
        self.parts
            .iter()
            .flatten()
            .any(|failures| failures.count < failures.needed)
    }
}

/// For each part, how many cases a program with each fault fails. A `!` flags a count that is too
/// low.
pub fn coverage(cases: &[Case]) -> StyledText {
    let misreading_row = |&misreading: &Misreading| {
        let affects = |part| Misreading::affecting(part).contains(&misreading);
        let fails = |case: &Case| catches(case, misreading);
        Row::new(misreading.name().into(), cases, affects, fails, |all| {
            all.div_ceil(5)
        })
    };
    let mut misreadings: Vec<Row> = Misreading::ALL.iter().map(misreading_row).collect();
    let changes = |case: &Case| case.expected() != case.rows();
    misreadings.push(Row::new(
        "maze unchanged".into(),
        cases,
        |_| true,
        changes,
        |all| all - all / 10,
    ));
    let caps = Cap::ALL.map(|cap| {
        Row::new(
            cap.to_string(),
            cases,
            |part| cap.affects(part),
            |case| cap.fails(case),
            |_| 1,
        )
    });

    let mut text = StyledText::default();
    text.figure(|text| {
        text.line(
            Tone::Strong,
            format_args!("{:<20}  part 1  part 2  part 3  part 4", "Cases failed by"),
        );
        show_rows(text, &misreadings);
        text.line(Tone::Strong, "and by giving up after");
        show_rows(text, &caps);
    });
    if misreadings.iter().any(Row::has_too_few) {
        text.line(
            Tone::Caution,
            "A ! marks too few: a misreading should fail a fifth, and an unchanged maze nine tenths.",
        );
    }
    if caps.iter().any(Row::has_too_few) {
        text.line(
            Tone::Caution,
            "A !0 marks a part in which a program can give up early and lose nothing.",
        );
    }
    text
}

fn show_rows(text: &mut StyledText, rows: &[Row]) {
    for Row { heading, parts } in rows {
        text.show(Tone::Plain, format_args!("{heading:<20}"));
        for failures in parts {
            let (tone, cell) = match failures {
                Some(Failures {
                    count,
                    out_of,
                    needed,
                }) if count < needed => (Tone::Caution, format!("!{count}/{out_of}")),
                Some(Failures { count, out_of, .. }) => (Tone::Plain, format!("{count}/{out_of}")),
                None => (Tone::Faint, "-".into()),
            };
            text.show(tone, format_args!("{cell:>8}"));
        }
        text.end_line();
    }
}
