//! Takes a course of lessons at the prompt.

use super::console::Console;
use super::prompt::Input;
use crate::interp::{Frontend, Stop};
use crate::lesson::Course;
use crate::view::Said;

pub fn take(mut course: Course, console: &mut Console, input: &mut Input) -> Result<(), Stop> {
    let mut output = course.begin(console);
    loop {
        for said in output {
            match said {
                Said::Text(text) => console.toned_remark(&text)?,
                Said::Problem(problem) => console.report_slip(problem),
                Said::Warning(warning) => console.warning(warning),
            }
        }
        let Some(prompt) = course.prompt() else {
            return course.failure.map_or(Ok(()), |problem| Err(problem.into()));
        };
        let Some(typed) = input.read(&prompt, console)? else { return Ok(()) };
        output = course.feed(typed, console);
    }
}
