//! Takes lessons or puzzles at the prompt.

use std::io::{IsTerminal, stdout};

use ratatui::crossterm::terminal;

use super::console::Console;
use super::prompt::StdinReader;
use crate::interp::{Frontend, Stop};
use crate::lesson::{Course, LessonInput, Position, Status};
use crate::view::{StyledText, Tone, TranscriptItem, help};

/// Runs a [`Course`] on the console.
pub struct Tutor<'a> {
    pub console: &'a mut Console,
    pub input: &'a mut StdinReader,
}

/// What the learner entered while long output was paused.
enum PauseInput {
    /// There was no pause, or only Enter was pressed.
    Nothing,
    /// It is not played, since the task had not been shown.
    Command,
    Quit,
}

impl Tutor<'_> {
    /// At a terminal, asks whether to resume where the learner left off. Returns false if the input
    /// ends instead.
    pub fn offer_to_resume(
        &mut self,
        course: &mut Course,
        has_several_lessons: bool,
    ) -> Result<bool, Stop> {
        if !self.input.is_typed() {
            return Ok(true);
        }
        let Some(
            position @ Position {
                lesson,
                section: tasks,
                ..
            },
        ) = course.resume_position(self.console)
        else {
            return Ok(true);
        };
        let place = if has_several_lessons {
            format!("lesson {}, task {}", lesson + 1, tasks + 1)
        } else {
            format!("task {}", tasks + 1)
        };
        let Some(reply) = self.input.read_allowing_empty(
            &format!("Go on where you left, at {place}? [Y/n] "),
            self.console,
        )?
        else {
            return Ok(false);
        };
        if !reply.text.trim().to_lowercase().starts_with('n') {
            course.start_at(position);
        }
        Ok(true)
    }

    pub fn run_course(&mut self, mut course: Course) -> Result<(), Stop> {
        let mut answer = Vec::new();
        loop {
            let mut pages = vec![answer];
            pages.extend(course.read_on(self.console));
            self.input.known = course.known().unwrap_or_default();
            let at_pause = self.show(pages)?;
            let Some(prompt) = course.prompt() else {
                return match course.failure {
                    Some(problem) => Err(problem.into()),
                    None => Ok(()),
                };
            };
            if course.puzzles().is_some()
                && course.status() == Status::Trying
                && !self.input.is_typed()
            {
                self.console.styled_remark(&StyledText::of_line(
                    Tone::Strong,
                    course.banner().unwrap_or_default(),
                ))?;
            }
            match at_pause {
                PauseInput::Nothing => {}
                PauseInput::Command => self
                    .console
                    .remark("What you typed before the task was shown was not played.")?,
                PauseInput::Quit => return Ok(()),
            }
            let typed = match self.input.read_allowing_empty(&prompt, self.console) {
                Ok(Some(typed)) => typed,
                Ok(None) => return Ok(()),
                Err(Stop::Failed(problem)) => {
                    answer = vec![TranscriptItem::Problem(problem)];
                    continue;
                }
                Err(stop) => return Err(stop),
            };
            answer = course.handle(LessonInput::typed(typed), self.console);
        }
    }

    /// Prints the output a screenful at a time. A command typed at a pause skips the other pauses.
    fn show(&mut self, pages: Vec<Vec<TranscriptItem>>) -> Result<PauseInput, Stop> {
        let mut page_starts = Vec::new();
        let mut output = Vec::new();
        for page in pages {
            page_starts.push(output.len());
            output.extend(page);
        }
        let size = terminal::size()
            .ok()
            .filter(|&(width, height)| width > 0 && height > 0 && stdout().is_terminal());
        let width = size.map_or(help::WIDTH, |(width, _)| usize::from(width).min(100));
        let available_height = match size {
            Some((_, height)) if self.input.is_typed() => usize::from(height) - 1,
            _ => usize::MAX,
        };
        let heights: Vec<usize> = output
            .iter()
            .map(|item| item.to_text().wrapped(width).as_str().lines().count())
            .collect();
        let pauses = pauses(&page_starts, &heights, available_height);
        let mut typed = PauseInput::Nothing;
        for (index, item) in output.into_iter().enumerate() {
            if matches!(typed, PauseInput::Nothing) && pauses.contains(&index) {
                match self
                    .input
                    .read_allowing_empty("Enter goes on> ", self.console)?
                    .map(LessonInput::typed)
                {
                    Some(LessonInput::Enter) => {}
                    Some(LessonInput::Quit) | None => return Ok(PauseInput::Quit),
                    Some(_) => typed = PauseInput::Command,
                }
            }
            match item {
                TranscriptItem::Problem(problem) => self.console.report_keeping_status(problem),
                TranscriptItem::Warning(warning) => self.console.warning(warning),
                TranscriptItem::ClearScreen => self.console.clear_screen()?,
                item => self.console.styled_remark(&item.to_text().wrapped(width))?,
            }
        }
        Ok(typed)
    }
}

/// The indices of the items to pause before, so that none scrolls away unread. Screens are filled
/// from the end, so that a task is seen with its board, and begin with a page of the lesson where
/// they can.
fn pauses(page_starts: &[usize], heights: &[usize], available_height: usize) -> Vec<usize> {
    let mut pauses = Vec::new();
    let mut end = heights.len();
    loop {
        let mut used = 0_usize;
        let fitting = heights[..end].iter().rev().take_while(|&&height| {
            used += height;
            used <= available_height
        });
        let first = end.saturating_sub(fitting.count().max(1));
        if heights[..first].iter().all(|&height| height == 0) {
            return pauses;
        }
        end = (first..end)
            .find(|index| page_starts.contains(index))
            .unwrap_or(first);
        pauses.push(end);
    }
}
