//! `grade --case`: one case of the maze exercise.

use serde_json::json;

use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::words::quoted;
use crate::host::runners::HostRunner;
use crate::interp::Stop;
use crate::marking::Attention;
use crate::marking::copies::best_of;
use crate::marking::exercises::maze::{Effort, Example, MazeExercise, Runner};
use crate::marking::platforms::{Class, Work};
use crate::terminal::console::Console;
use crate::terminal::signals::is_interrupted;
use crate::view::{StyledText, Tone, json, printable};

/// Shows each submission's answer to one case, beside the expected one.
pub fn show_case(
    wanted: &str,
    exercise: &MazeExercise<HostRunner>,
    class: &Class,
    console: &mut Console,
) -> Result<(), Stop> {
    let MazeExercise { exam, runner } = exercise;
    let case = exam
        .cases
        .iter()
        .find(|case| case.name.eq_ignore_ascii_case(wanted))
        .ok_or_else(|| {
            let ends = exam.cases.first().zip(exam.cases.last());
            let help = ends
                .map(|(first, last)| format!("the cases go from {} to {}", first.name, last.name));
            Problem::new(
                Cause::NothingFound,
                format!("there is no case {}", quoted(wanted)),
            )
            .with_help(help.unwrap_or_default())
        })?;
    for student in &class.students {
        let (name, work) = (&student.identity.name, student.open());
        let (mut submissions, _folder) = runner.programs(&work, exam, class)?;
        let (index, several_copies) = best_copy(exercise, &work, submissions.len(), class)?;
        let (_, submission) = submissions.swap_remove(index);
        let run = submission.run(case, Effort::Full);
        let example = Example::new(case, &run, &*submission);
        runner.check_usable()?;
        if is_interrupted() {
            return Err(Problem::new(ErrorCode::Interrupted, "stopped by Ctrl-C").into());
        }
        let is_right = run.result.is_right_for(case);
        console.status = console.status.max(u8::from(!is_right));
        if console.format.json {
            console.print(&json::line(
                &json!({"name": name, "case": case.name, "earned": is_right, "example": example}),
            ))?;
        } else {
            let (tone, verb) = if is_right {
                (Tone::Good, "passes")
            } else {
                (Tone::Bad, "fails")
            };
            let mut text =
                StyledText::of_line(tone, printable(&format!("{name} {verb} {}.", case.name)));
            example.draw(&mut text);
            for one in work
                .attention
                .iter()
                .cloned()
                .chain(several_copies)
                .chain(run.all_attention(case))
            {
                text.line(Tone::Caution, printable(&one.message));
            }
            console.print_styled(&text)?;
        }
    }
    Ok(())
}

/// The index of the copy that gives a student's mark, of `count` copies. They are started anew for
/// this, since running them lowers their limits.
fn best_copy(
    MazeExercise { exam, runner }: &MazeExercise<HostRunner>,
    work: &Work,
    count: usize,
    class: &Class,
) -> Result<(usize, Option<Attention>), Problem> {
    if count == 1 {
        return Ok((0, None));
    }
    let (submissions, _folder) = runner.programs(work, exam, class)?;
    let numbered = submissions
        .into_iter()
        .enumerate()
        .map(|(index, (path, copy))| (path, (index, copy)))
        .collect();
    let best = best_of(numbered, |(index, copy)| {
        Ok((exam.score(&exam.run_in_order(&copy, || {})), index))
    })?;
    Ok(best.map_or((0, None), |best| (best.marked, best.attention)))
}
