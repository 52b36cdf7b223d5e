//! Replacements in a text, and how they look as a diff.

use std::fmt::Write;
use std::ops::Range;

use super::words::lines_with_offsets;

/// A range of bytes, and what is to stand there. Edits come in the order of the text.
pub type Edit = (Range<usize>, String);

pub fn edited(text: &str, edits: &[Edit]) -> String {
    edited_part(text, 0..text.len(), edits)
}

fn edited_part(text: &str, part: Range<usize>, edits: &[Edit]) -> String {
    let (mut new, mut copied_to) = (String::new(), part.start);
    for (range, replacement) in edits {
        new += &text[copied_to..range.start];
        new += replacement;
        copied_to = range.end;
    }
    new + &text[copied_to..part.end]
}

/// Nothing after the last line end counts as a line.
fn lines_of(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines_with_offsets(text).filter(|&(start, _)| start < text.len())
}

/// A unified diff with one line of context. A general diff would take quadratic time to find what
/// the edits already say.
pub fn diff(text: &str, edits: &[Edit]) -> String {
    let (starts, old): (Vec<usize>, Vec<&str>) = lines_of(text).unzip();
    let line_of = |offset| {
        starts
            .partition_point(|&start| start <= offset)
            .saturating_sub(1)
    };
    // Each run of changed lines, with the lines that replace it.
    let mut changes: Vec<(Range<usize>, Vec<String>)> = Vec::new();
    for run in edits.chunk_by(|one, next| line_of(next.0.start) <= line_of(one.0.end)) {
        let mut lines = line_of(run[0].0.start)..line_of(run[run.len() - 1].0.end) + 1;
        let end = starts.get(lines.end).copied().unwrap_or(text.len());
        let part = edited_part(text, starts[lines.start]..end, run);
        let new = Vec::from_iter(lines_of(&part).map(|(_, line)| line.to_owned()));
        let mut new = &new[..];
        while !lines.is_empty() && new.first().is_some_and(|line| line == old[lines.start]) {
            (lines.start, new) = (lines.start + 1, &new[1..]);
        }
        while !lines.is_empty() && new.last().is_some_and(|line| line == old[lines.end - 1]) {
            (lines.end, new) = (lines.end - 1, &new[..new.len() - 1]);
        }
        match changes.last_mut() {
            Some((before, replacing)) if before.end == lines.start => {
                before.end = lines.end;
                replacing.extend_from_slice(new);
            }
            _ => changes.push((lines, new.to_vec())),
        }
    }
    let (mut diff, mut shift) = (String::new(), 0);
    for hunk in changes.chunk_by(|one, next| next.0.start <= one.0.end + 2) {
        let first = hunk[0].0.start.saturating_sub(1);
        let (mut lines, mut next) = (Vec::new(), first);
        for (changed, new) in hunk {
            lines.extend(old[next..changed.start].iter().map(|&line| (' ', line)));
            lines.extend(old[changed.clone()].iter().map(|&line| ('-', line)));
            lines.extend(new.iter().map(|line| ('+', line.as_str())));
            next = changed.end;
        }
        lines.extend(old.get(next).map(|&line| (' ', line)));
        let [was, is] = ['+', '-'].map(|other| lines.iter().filter(|line| line.0 != other).count());
        let _ = writeln!(
            diff,
            "@@ -{},{was} +{},{is} @@",
            first + 1,
            first as isize + 1 + shift
        );
        diff.extend(lines.iter().map(|(sign, line)| format!("{sign}{line}\n")));
        shift += is as isize - was as isize;
    }
    diff
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_changes_share_a_hunk_and_later_ones_count_the_added_lines() {
        let text = "a\nb\nc\nd\ne\nf\ng\nh\ni";
        let edits = [(2..3, "B\nB"), (6..8, ""), (17..17, "!")].map(|(at, new)| (at, new.into()));
        assert_eq!(edited(text, &edits), "a\nB\nB\nc\ne\nf\ng\nh\ni!");
        assert_eq!(
            diff(text, &edits),
            "@@ -1,5 +1,5 @@\n a\n-b\n+B\n+B\n c\n-d\n e\n@@ -8,2 +8,2 @@\n h\n-i\n+i!\n"
        );
    }
}
