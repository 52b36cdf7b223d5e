//! "Check a solution": marks what is dropped on the page, with the code that `gridplay grade` uses.

mod inputs;
pub(super) mod protocol;
mod shown;

use std::rc::Rc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::base::problem::Problem;
use crate::base::words::{counted, listed};
use crate::files::tree::{Content, Node, Tree};
use crate::marking::class::{Progress, mark_in_order};
use crate::marking::exercises::maze::Exam;
pub use crate::marking::exercises::maze::javascript::Host;
use crate::marking::exercises::maze::javascript::{self, Ending, Engine, JsSubmission, Limits};
use crate::marking::exercises::maze::{MazeExercise, Programs, Runner};
use crate::marking::platforms::{Class, Student, Work};
use crate::marking::{Attention, AttentionCode, Mark, parse_worth};
use crate::view::{StyledText, Tone, printable};
use inputs::{Changed, Inputs};
use protocol::{CheckEvent, CheckRequest, CheckResponse, InputKind};

/// The program's default, doubled, since a browser is slower and has only the time on the wall to
/// go by.
const TIMEOUT: Duration = Duration::from_secs(10);

/// What the page's worker provides.
pub trait Browser: Sync {
    /// Puts a question to a fresh QuickJS, and returns the `Ending` as JSON.
    fn ask(&self, host: Rc<Host>, question: &str) -> String;

    /// Says how many cases of how many have been run, and for whom.
    fn progress(&self, done: usize, total: usize, name: &str);

    /// Hands over a finished mark, which the page keeps for `CheckEvent::Marked`.
    fn marked(&self, mark: &str);

    fn clock() -> Duration;
}

struct InBrowser<'a, B>(&'a B);

impl<B: Browser> Runner for InBrowser<'_, B> {
    type Guard = ();
    type Program<'a>
        = JsSubmission<InBrowser<'a, B>>
    where
        Self: 'a;

    fn programs(&self, work: &Work, exam: &Exam, _: &Class) -> Result<Programs<'_, Self>, Problem> {
        let copies = javascript::copies(work, exam, self).into_iter();
        Ok((
            copies
                .map(|(path, modules)| (path, JsSubmission::new(InBrowser(self.0), modules)))
                .collect(),
            (),
        ))
    }
}

/// Tells the page how many cases are done, of how many.
struct PageProgress<'a, B> {
    browser: &'a B,
    done: AtomicUsize,
    total: AtomicUsize,
    name: Mutex<String>,
}

impl<B: Browser> PageProgress<'_, B> {
    fn show(&self, more: usize) {
        let name = self.name.lock().unwrap_or_else(PoisonError::into_inner);
        self.browser.progress(
            self.done.fetch_add(more, Relaxed) + more,
            self.total.load(Relaxed),
            &name,
        );
    }
}

impl<B: Browser> Progress for PageProgress<'_, B> {
    fn begin(&self, student: &Student) {
        self.name
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone_from(&student.identity.name);
        self.show(0);
    }

    fn lengthen(&self, steps: usize) {
        self.total.fetch_add(steps, Relaxed);
    }

    fn tick(&self) {
        self.show(1);
    }

    fn end(&self, _: &Student, mark: &Mark) {
        self.browser
            .marked(&serde_json::to_string(mark).unwrap_or_default());
    }
}

impl<B: Browser> Engine for InBrowser<'_, B> {
    const IS_IN_BROWSER: bool = true;

    fn ask(&self, host: Rc<Host>, question: &str) -> Ending {
        serde_json::from_str(&self.0.ask(host, question)).unwrap_or_else(|error| Ending::Threw {
            message: error.to_string(),
            stack: String::new(),
        })
    }

    fn limits(&self) -> Limits {
        // The page stops the marking by ending its worker.
        Limits {
            timeout: TIMEOUT,
            clock: B::clock,
            is_interrupted: || false,
        }
    }
}

/// The files that have been dropped, and their marks.
#[derive(Default)]
pub struct Checker {
    /// The drop that is being handed over.
    offered: Tree,
    inputs: Inputs,
    /// What to say about the drops since the last answer.
    remarks: StyledText,
    /// Where the last drop has put single files into the solution from before.
    fixes: Vec<String>,
    /// These are kept until their inputs change, so that a roster or a scale needs no new marking.
    exam: Option<Exam>,
    class: Option<Class>,
    /// The marks of the class's first students.
    marks: Vec<Mark>,
}

impl Checker {
    /// Takes one file of a drop.
    pub fn offer(&mut self, path: &str, bytes: Vec<u8>) {
        self.offered
            .insert(path, Node::File(Content::InMemory(bytes.into())));
    }

    /// Takes a [`CheckEvent`] as JSON.
    pub fn take(&mut self, event: &str) {
        let Ok(event) = serde_json::from_str(event) else {
            return;
        };
        let changed = match event {
            CheckEvent::Drop => self.inputs.add(std::mem::take(&mut self.offered)),
            CheckEvent::MarkEach => self.inputs.take_as_class(),
            CheckEvent::Remove(kind) => self.inputs.remove(kind),
            CheckEvent::UseAs(kind) => self.inputs.use_ambiguous_as(kind),
            CheckEvent::Decline => self.inputs.add(Tree::default()),
            CheckEvent::Marked(mark) => {
                return serde_json::from_str(&mark)
                    .into_iter()
                    .for_each(|mark| self.keep(mark));
            }
            CheckEvent::Overran => return self.give_up_on_next(),
        };
        self.follow(changed);
    }

    fn keep(&mut self, mark: Mark) {
        if !mark.files.is_empty() {
            self.inputs.marked_files.clone_from(&mark.files);
        }
        self.marks.push(mark);
    }

    fn give_up_on_next(&mut self) {
        let message =
            "It kept this browser busy for too long. `gridplay grade` can mark it.".into();
        if self.prepare().is_ok()
            && let Some((exam, student)) = self.next_to_mark()
        {
            let mark = exam.undecided(Attention {
                code: AttentionCode::BrowserLimit,
                message,
            });
            self.keep(mark.given_to(student, &student.open()));
        }
    }

    fn follow(&mut self, changed: Changed) {
        if changed.cases {
            self.exam = None;
        }
        if changed.cases || changed.work {
            (self.class, self.marks) = (None, Vec::new());
        }
        self.fixes = changed.fixes;
        self.remarks.clear();
        changed
            .refusal
            .iter()
            .for_each(|why| self.remarks.line(Tone::Caution, printable(why)));
    }

    /// Answers a request. Both are JSON.
    pub fn answer(&mut self, request: &str, browser: &impl Browser) -> String {
        let request: CheckRequest = serde_json::from_str(request).unwrap_or_default();
        let failure = self
            .prepare()
            .and_then(|()| {
                if request.is_stopped {
                    Ok(())
                } else {
                    self.mark_on(browser)
                }
            })
            .err();
        let mut response = self.respond(&request);
        response
            .notices
            .extend(failure.iter().flat_map(shown::sentence));
        serde_json::to_string(&response).unwrap_or_default()
    }

    fn prepare(&mut self) -> Result<(), Problem> {
        if self.exam.is_none() {
            let (exam, warnings) = self.inputs.exam()?;
            warnings.iter().for_each(|warning| {
                self.remarks
                    .line(Tone::Caution, printable(&warning.message))
            });
            self.exam = Some(exam);
        }
        if self.class.is_none() {
            self.class = self.inputs.class()?;
        }
        Ok(())
    }

    /// Marks the students who have no mark yet.
    fn mark_on(&mut self, browser: &impl Browser) -> Result<(), Problem> {
        let (Some(class), Some(exam)) = (&self.class, self.exam.clone()) else {
            return Ok(());
        };
        let [done, total] = [self.marks.len(), class.students.len()]
            .map(|students| (students * exam.cases.len()).into());
        let progress = PageProgress {
            browser,
            done,
            total,
            name: Mutex::default(),
        };
        let exercise = MazeExercise {
            exam,
            runner: InBrowser(browser),
        };
        let marks = mark_in_order(&exercise, class, self.marks.len(), &progress)?;
        marks.into_iter().for_each(|mark| self.keep(mark));
        Ok(())
    }

    fn next_to_mark(&self) -> Option<(&Exam, &Student)> {
        self.exam
            .as_ref()
            .zip(self.class.as_ref()?.students.get(self.marks.len()))
    }

    fn respond(&mut self, request: &CheckRequest) -> CheckResponse {
        let mut response = CheckResponse {
            inputs: self.described_inputs(),
            ..CheckResponse::default()
        };
        let mut notices = std::mem::take(&mut self.remarks);
        if let Some((name, has_cases)) = self.inputs.ambiguous() {
            notices.line(
                Tone::Caution,
                printable(&format!(
                    "There is a class already. What should become of {name}?"
                )),
            );
            response.choices.extend(
                has_cases.then_some(("Use it as the cases", CheckEvent::UseAs(InputKind::Cases))),
            );
            response
                .choices
                .push(("Mark it instead", CheckEvent::UseAs(InputKind::Work)));
            response.choices.push(("Leave it", CheckEvent::Decline));
        }
        if let Some(class) = &self.class {
            // The next answer may be for another roster or another scale.
            let mut marks = self.marks.clone();
            let is_scaled = class.is_whole && !request.out_of.trim().is_empty();
            let worth = is_scaled
                .then(|| parse_worth(&request.out_of.replace(',', ".")))
                .transpose();
            marks
                .iter_mut()
                .for_each(|mark| mark.worth = worth.unwrap_or_default());
            if let Some(mark) = marks.first().filter(|_| !self.fixes.is_empty()) {
                notices.append(&shown::fixes(&self.fixes, mark));
            }
            let missing: Vec<&String> = class
                .students
                .iter()
                .skip(marks.len())
                .map(|one| &one.identity.name)
                .collect();
            if !missing.is_empty() {
                // A sheet that lacks some of the class could be taken for the whole.
                response.is_unfinished = true;
                response.class = (!marks.is_empty()).then(Default::default);
                let words = format!("Stopped, so there is no mark for {}.", listed(&missing, 10));
                notices.line(Tone::Caution, printable(&words));
            } else if class.is_whole && !marks.is_empty() {
                let roster = self
                    .inputs
                    .roster
                    .as_ref()
                    .map(|(name, bytes)| (name.as_str(), &bytes[..]));
                let shown = response.class.insert(shown::class(
                    class,
                    &mut marks,
                    roster,
                    request.column.as_deref(),
                ));
                if let Err(why) = worth {
                    notices.line(Tone::Bad, format_args!("“Out of” cannot be used: {why}."));
                    (shown.sheet, shown.feedback) = (None, None);
                    shown.report.clear();
                }
            } else if marks.iter().any(|mark| mark.may_be_class) {
                response
                    .choices
                    .push(("Mark each of them", CheckEvent::MarkEach));
                notices.line(
                    Tone::Caution,
                    "This seems to hold several students, and below is the mark of only the best.",
                );
            }
            response.marks = marks.iter().map(shown::mark).collect();
        } else if self.inputs.work.is_none() {
            notices.line(Tone::Plain, "Now drop a solution or a download.");
        }
        response.notices = notices.lines();
        response
    }

    fn described_inputs(&self) -> Vec<(&'static str, String, Option<InputKind>)> {
        let Inputs {
            work,
            roster,
            cases,
            ..
        } = &self.inputs;
        let work = work.as_ref().map(|(name, _)| match &self.class {
            Some(class) if class.is_whole => ("Class", format!("{name}. {}", class.description())),
            Some(_) => ("Solution", name.clone()),
            None => ("To mark", name.clone()),
        });
        let removable = [
            Some(InputKind::Work),
            cases.as_ref().map(|_| InputKind::Cases),
            Some(InputKind::Roster),
        ];
        let count = self
            .exam
            .as_ref()
            .map(|exam| format!(" ({})", counted(exam.cases.len(), "case")))
            .unwrap_or_default();
        let cases = (
            "Cases",
            format!(
                "{}{count}",
                cases
                    .as_ref()
                    .map_or("the practice cases", |(name, _)| name)
            ),
        );
        let roster = roster.as_ref().map(|(name, _)| ("Roster", name.clone()));
        [work, Some(cases), roster]
            .into_iter()
            .zip(removable)
            .filter_map(|(input, kind)| {
                input.map(|(label, what)| (label, printable(&what).into(), kind))
            })
            .collect()
    }
}
