//! The task that the learner is working on, from try to try.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::hand_in::{HandIn, TryStep};
use super::judge::{TaskResult, Verdict, has_help, task_mark};
use super::prediction::{AnswerKind, FIRST_ANSWER_COUNTS, Prediction};
use super::prepare::{PreparedLesson, PreparedTask};
use super::puzzles;
use super::try_frontend::TryFrontend;
use super::try_writer::TryWriter;
use crate::base::source::Source;
use crate::base::words::{brief, counted};
use crate::interp::{Interpreter, SavedBindings, Watcher};
use crate::session::{Entry, StepRole};
use crate::view::{StyledText, Tone, Transcript, printable};

/// What a learner can do in a task.
pub enum LessonInput {
    Commands(Source),
    /// A prediction.
    Answer(String),
    Hint,
    Solution,
    Retry,
    Skip,
    /// Asks why a missed try at a puzzle cannot succeed.
    Why,
    Quit,
    /// An empty line. After a miss it begins the next try.
    Enter,
}

impl LessonInput {
    pub fn typed(source: Source) -> Self {
        match source.text.trim().to_lowercase().as_str() {
            "hint" => Self::Hint,
            "solution" => Self::Solution,
            "retry" => Self::Retry,
            "skip" => Self::Skip,
            "why" => Self::Why,
            "quit" | "exit" => Self::Quit,
            "" => Self::Enter,
            text if let Some(answer) = text.strip_prefix("answer")
                && (answer.is_empty() || answer.starts_with([' ', ':', '['])) =>
            {
                // In full screen, the first key has written the word already.
                Self::Answer(
                    answer
                        .trim_start_matches([' ', ':'])
                        .trim_start_matches("answer ")
                        .into(),
                )
            }
            _ => Self::Commands(source),
        }
    }
}

/// What one input has done to the task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskEvent {
    StillOpen,
    Missed,
    Ended(TaskResult),
    Left,
}

/// The open try as it is stored, so that a reload can go on with it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedTry {
    /// A hand-in with this one try.
    hand_in: String,
    #[serde(flatten)]
    bindings: SavedBindings,
    draws: u64,
    is_helped: bool,
}

pub struct OpenTask {
    lesson: Rc<PreparedLesson>,
    /// The task's number, from 1.
    number: usize,
    pub task: Rc<PreparedTask>,
    /// The learner's own copy of the lesson's session.
    pub interpreter: Interpreter,
    /// Whether help was given in any try since the task was opened.
    is_helped: bool,
    /// Whether the try has failed. Its board stays in view until the next input.
    pub is_missed: bool,
    is_puzzle: bool,
    /// False only while version 1 of the app's storage is being migrated.
    pub judges_each_step: bool,
}

impl OpenTask {
    pub fn begin(
        lesson: Rc<PreparedLesson>,
        number: usize,
        task: Rc<PreparedTask>,
        is_puzzle: bool,
        writer: &mut TryWriter,
    ) -> Self {
        writer.begin_try(&lesson, number, &task);
        let interpreter = task.start.checkpoint();
        Self {
            lesson,
            number,
            task,
            interpreter,
            is_helped: false,
            is_missed: false,
            is_puzzle,
            judges_each_step: true,
        }
    }

    pub fn save(&self, writer: &TryWriter) -> Option<SavedTry> {
        let open = writer.open_try();
        let tries = if open.is_untouched() {
            Vec::new()
        } else {
            vec![open.clone()]
        };
        Some(SavedTry {
            hand_in: HandIn { name: None, tries }.to_text().ok()?,
            bindings: self.interpreter.bindings.saved(),
            draws: self.interpreter.state.draws,
            is_helped: self.is_helped,
        })
    }

    pub fn restore(&mut self, saved: &SavedTry, writer: &mut TryWriter) {
        if let Some(stored) = HandIn::parse(&saved.hand_in, "the open try")
            .ok()
            .and_then(|mut held| held.tries.pop())
        {
            for step in stored
                .steps
                .iter()
                .filter(|step| step.role == StepRole::Play)
            {
                // A step that was refused when it was played is refused again.
                let _ = self.interpreter.try_apply(
                    Entry {
                        generated: step.is_generated,
                        ..Entry::of(step.action.clone())
                    },
                    &mut drop,
                );
            }
            self.is_missed = stored.has(StepRole::Missed);
            writer.continue_try(stored);
        }
        saved.bindings.restore(&mut self.interpreter);
        self.interpreter.state.draws = saved.draws;
        self.is_helped = saved.is_helped;
    }

    /// The task and its board.
    pub fn show(&self, out: &mut Transcript) {
        out.paragraph(
            Tone::Strong,
            &format!("Task: {}", self.task.evaluated.text_with_limit()),
        );
        if let Some(commands) = self.task.evaluated.commands_shown() {
            out.text(StyledText::of_line(
                Tone::Accent,
                printable(&format!("This will be played: {commands}")),
            ));
        }
        out.board(self.interpreter.session().games());
    }

    /// What to type, where the usual moves will not do.
    pub fn how_to_type(&self) -> Option<String> {
        if let Some(prediction) = &self.task.prediction {
            let how = prediction.how_to_answer();
            return Some(format!("Type {how}. {FIRST_ANSWER_COUNTS}"));
        }
        self.task.needs_dictation().then(|| {
            "You give the robots' steps too, in order: `move DIR robots ROW,COL>ROW,COL ...`".into()
        })
    }

    pub fn moves_left(&self) -> Option<usize> {
        Some(
            self.task
                .evaluated
                .moves_allowed?
                .saturating_sub(self.task.moves_made(&self.interpreter)),
        )
    }

    pub fn handle(
        &mut self,
        input: LessonInput,
        writer: &mut TryWriter,
        out: &mut Transcript,
        watcher: &dyn Watcher,
    ) -> TaskEvent {
        let task = Rc::clone(&self.task);
        match input {
            LessonInput::Commands(typed) if let Some(prediction) = &task.prediction => {
                let words = typed.text.trim().to_lowercase();
                if prediction.kind != AnswerKind::Other && prediction.is_right(&words).is_some() {
                    return self.answer(prediction, &words, writer, out);
                }
                if ["show", "maze show", "status", "help", "clear"].contains(&&*words) {
                    return self.play(typed, writer, out, watcher);
                }
                let how = prediction.how_to_answer();
                out.paragraph(Tone::Caution, &format!("That was not run, since this task asks for a prediction. Type {how}. `solution` plays it out, and earns no point."));
            }
            LessonInput::Answer(answer) => match &task.prediction {
                Some(prediction) => return self.answer(prediction, &answer, writer, out),
                None => out.paragraph(
                    Tone::Caution,
                    "This task asks for moves, and not for an answer.",
                ),
            },
            LessonInput::Commands(typed) => return self.play(typed, writer, out, watcher),
            LessonInput::Quit => return TaskEvent::Left,
            LessonInput::Skip => return self.end(TaskResult::Skipped, writer),
            LessonInput::Solution => {
                self.show_solution(out);
                if let Some(prediction) = &task.prediction {
                    out.paragraph(Tone::Strong, &format!("The answer is {prediction}."));
                }
                return self.end(TaskResult::Shown, writer);
            }
            LessonInput::Enter if !self.is_missed => {}
            LessonInput::Retry | LessonInput::Enter => {
                if self.is_missed
                    || self.interpreter.journal().entries().len() > self.task.first_step()
                {
                    self.begin_next_try(writer);
                }
                out.paragraph(Tone::Caution, "Once more, from the start.");
                out.board(self.interpreter.session().games());
            }
            LessonInput::Why if self.is_puzzle && self.is_missed => {
                puzzles::refute(self, out, watcher)
            }
            LessonInput::Why => out.paragraph(
                Tone::Caution,
                "`why` explains a missed try at a puzzle. Here, `hint` helps.",
            ),
            LessonInput::Hint if task.prediction.is_some() && task.evaluated.hint.is_none() => {
                out.paragraph(Tone::Caution, "This task has no hint.")
            }
            LessonInput::Hint => {
                let Some(hint) = &self.task.evaluated.hint else {
                    // Without a hint of the task's own, the command `hint` asks the solver.
                    return self.play(Source::new("input", "hint", 1), writer, out, watcher);
                };
                out.paragraph(Tone::Caution, hint);
                writer.add(TryStep::note(StepRole::Help, &format!("Hint: {hint}")));
                self.is_helped = true;
            }
        }
        TaskEvent::StillOpen
    }

    fn show_solution(&self, out: &mut Transcript) {
        for item in &self.lesson.sections[self.number - 1].solution {
            out.say(item.clone());
        }
    }

    fn answer(
        &mut self,
        prediction: &Prediction,
        answer: &str,
        writer: &mut TryWriter,
        out: &mut Transcript,
    ) -> TaskEvent {
        let Some(is_right) = prediction.is_right(answer) else {
            out.paragraph(
                Tone::Caution,
                &format!(
                    "That does not count as an answer. Type {}.",
                    prediction.how_to_answer()
                ),
            );
            return TaskEvent::StillOpen;
        };
        let hand_in = writer.hand_in(&self.lesson.key);
        let earlier = task_mark(&self.task, hand_in.tries_at(&self.lesson.key, self.number));
        let is_first = matches!(earlier.result, None | Some(TaskResult::Skipped));
        writer.add(TryStep::answer(answer));
        let (tone, words) = match (is_right, is_first) {
            (true, true) => (
                Tone::Good,
                format!("Well done! The answer is {prediction}."),
            ),
            (true, false) => (Tone::Good, format!("Yes, the answer is {prediction}.")),
            (false, _) => (
                Tone::Bad,
                format!(
                    "No, the answer is {prediction}, and not {}.",
                    brief(answer, 80)
                ),
            ),
        };
        out.paragraph(tone, &words);
        self.show_solution(out);
        let result = match is_right {
            true if self.is_helped => TaskResult::Helped,
            true => TaskResult::Solved,
            false => TaskResult::Wrong,
        };
        self.end(result, writer)
    }

    fn begin_next_try(&mut self, writer: &mut TryWriter) {
        writer.begin_try(&self.lesson, self.number, &self.task);
        self.interpreter = self.task.start.checkpoint();
        self.is_missed = false;
    }

    fn play(
        &mut self,
        typed: Source,
        writer: &mut TryWriter,
        out: &mut Transcript,
        watcher: &dyn Watcher,
    ) -> TaskEvent {
        if self.is_missed {
            self.begin_next_try(writer);
            out.show_unless_followed(self.interpreter.session().games());
        }
        let mut frontend = TryFrontend::new(&self.task, writer, out, watcher);
        frontend.judges_each_step = self.judges_each_step;
        if self.is_puzzle {
            frontend.why_lost = Some(puzzles::thrown_away);
        }
        frontend.play(typed, &mut self.interpreter);
        let TryFrontend {
            verdict,
            has_searched,
            has_quit,
            ..
        } = frontend;
        self.is_helped |= has_searched;
        match verdict {
            Verdict::Undecided if has_quit => TaskEvent::Left,
            Verdict::Undecided => TaskEvent::StillOpen,
            Verdict::Met(moves) => {
                out.paragraph(Tone::Good, "Well done!");
                if moves < self.task.moves_made(&self.interpreter) {
                    out.paragraph(
                        Tone::Plain,
                        &format!("The goal was reached after {}.", counted(moves, "move")),
                    );
                }
                // Help counts whenever it was given: on an earlier day, or in another tab.
                let had_help = self.is_helped
                    || writer
                        .hand_in(&self.lesson.key)
                        .tries_at(&self.lesson.key, self.number)
                        .any(has_help);
                self.end(
                    if had_help {
                        TaskResult::Helped
                    } else {
                        TaskResult::Solved
                    },
                    writer,
                )
            }
            Verdict::Missed(why) => {
                let offer = if self.is_puzzle {
                    "`why` shows the refutation, and `retry` starts again."
                } else {
                    "Try again."
                };
                out.paragraph(Tone::Caution, &format!("{why} {offer}"));
                writer.add(TryStep::note(StepRole::Missed, &why));
                self.is_missed = true;
                TaskEvent::Missed
            }
        }
    }

    fn end(&mut self, result: TaskResult, writer: &mut TryWriter) -> TaskEvent {
        writer.add(TryStep::note(
            result.role(),
            &format!("Task {}: {}.", self.number, result.role()),
        ));
        TaskEvent::Ended(result)
    }
}
