//! "Check a solution": marks what is dropped on the page, with the code that `gridplay grade` uses.

mod inputs;
pub(super) mod protocol;
mod shown;

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use crate::base::problem::Problem;
use crate::base::words::{counted, listed};
use crate::files::tree::{Content, Node, Tree};
use crate::marking::class::Class;
pub use crate::marking::javascript::Host;
use crate::marking::javascript::{self, Ending, Engine, JsSubmission, Limits};
use crate::marking::{Exam, Mark, parse_worth};
use crate::view::{StyledText, Tone, printable};
use inputs::Inputs;
use protocol::{CheckRequest, CheckResponse};

/// The program's default, doubled, since a browser is slower and has only the time on the wall to go by.
const TIMEOUT: Duration = Duration::from_secs(10);

/// What the page's worker provides.
pub trait Browser {
    /// Puts a question to a fresh QuickJS, and returns the `Ending` as JSON.
    fn ask(&self, host: Rc<Host>, question: &str) -> String;

    /// Says how many cases of how many have been run, and for whom.
    fn progress(&self, done: usize, total: usize, name: &str);

    fn clock() -> Duration;
}

struct InBrowser<'a, B>(&'a B);

impl<B: Browser> Engine for InBrowser<'_, B> {
    const IS_IN_BROWSER: bool = true;

    fn ask(&self, host: Rc<Host>, question: &str) -> Ending {
        serde_json::from_str(&self.0.ask(host, question))
            .unwrap_or_else(|error| Ending::Threw { message: error.to_string(), stack: String::new() })
    }

    fn limits(&self) -> Limits {
        // The page stops the marking by ending its worker.
        Limits { timeout: TIMEOUT, clock: B::clock, is_interrupted: || false }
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
    /// These two are kept until their inputs change, so that a roster or a scale needs no new marking.
    exam: Option<Exam>,
    marked: Option<(Class, Vec<Mark>)>,
}

impl Checker {
    /// Takes one file of a drop.
    pub fn offer(&mut self, path: &str, bytes: Vec<u8>) {
        self.offered.insert(path, Node::File(Content::InMemory(bytes.into())));
    }

    /// Puts the files that were offered to their use.
    pub fn end_drop(&mut self) {
        let marked_files =
            self.marked.as_ref().and_then(|(_, marks)| marks.first()).map(|mark| &mark.files[..]);
        let changed = self.inputs.add(std::mem::take(&mut self.offered), marked_files.unwrap_or_default());
        if changed.cases {
            self.exam = None;
        }
        if changed.cases || changed.work {
            self.marked = None;
        }
        self.fixes = changed.fixes;
        self.remarks.clear();
        if !changed.passed_over.is_empty() {
            let names = listed(&changed.passed_over, 5);
            self.remarks.line(
                Tone::Caution,
                printable(&format!("Passed over, as no solution, download, roster or case: {names}.")),
            );
        }
    }

    /// Answers a request. Both are JSON.
    pub fn answer(&mut self, request: &str, browser: &impl Browser) -> String {
        let request: CheckRequest = serde_json::from_str(request).unwrap_or_default();
        if request.is_class && !self.inputs.is_class {
            (self.inputs.is_class, self.marked) = (true, None);
        }
        let failure = self.mark(browser).err();
        let mut response = self.respond(&request);
        response.notices.extend(failure.iter().flat_map(shown::sentence));
        serde_json::to_string(&response).unwrap_or_default()
    }

    fn mark(&mut self, browser: &impl Browser) -> Result<(), Problem> {
        let exam = match &mut self.exam {
            Some(exam) => exam,
            none => {
                let (exam, warnings) = self.inputs.exam()?;
                warnings
                    .iter()
                    .for_each(|warning| self.remarks.line(Tone::Caution, printable(&warning.message)));
                none.insert(exam)
            }
        };
        if self.marked.is_none()
            && let Some(class) = self.inputs.class()?
        {
            let marks = mark_class(&class, exam, browser);
            self.marked = Some((class, marks));
        }
        Ok(())
    }

    fn respond(&mut self, request: &CheckRequest) -> CheckResponse {
        let mut response = CheckResponse { inputs: self.described_inputs(), ..CheckResponse::default() };
        let mut notices = std::mem::take(&mut self.remarks);
        if let Some((class, marks)) = &self.marked {
            // The next answer may be for another roster or another scale.
            let mut marks = marks.clone();
            let is_scaled = class.is_whole && !request.out_of.trim().is_empty();
            let worth = is_scaled.then(|| parse_worth(&request.out_of.replace(',', "."))).transpose();
            marks.iter_mut().for_each(|mark| mark.worth = worth.unwrap_or_default());
            if let Some(mark) = marks.first().filter(|_| !self.fixes.is_empty()) {
                notices.append(&shown::fixes(&self.fixes, mark));
            }
            if class.is_whole && !marks.is_empty() {
                let roster = self.inputs.roster.as_ref().map(|(name, bytes)| (name.as_str(), &bytes[..]));
                let shown =
                    response.class.insert(shown::class(class, &mut marks, roster, request.column.as_deref()));
                if let Err(why) = worth {
                    notices.line(Tone::Bad, format_args!("“Out of” cannot be used: {why}."));
                    (shown.sheet, shown.feedback) = (None, None);
                    shown.report.clear();
                }
            } else if marks.iter().any(|mark| mark.may_be_class) {
                response.may_be_class = true;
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

    fn described_inputs(&self) -> Vec<(&'static str, String)> {
        let Inputs { work, roster, cases, .. } = &self.inputs;
        let work = work.as_ref().map(|(name, _)| match &self.marked {
            Some((class, _)) if class.is_whole => ("Class", format!("{name}. {}", class.description())),
            Some(_) => ("Solution", name.clone()),
            None => ("To mark", name.clone()),
        });
        let count = self
            .exam
            .as_ref()
            .map(|exam| format!(" ({})", counted(exam.cases.len(), "case")))
            .unwrap_or_default();
        let cases =
            ("Cases", format!("{}{count}", cases.as_ref().map_or("the practice cases", |(name, _)| name)));
        let roster = roster.as_ref().map(|(name, _)| ("Roster", name.clone()));
        [work, Some(cases), roster]
            .into_iter()
            .flatten()
            .map(|(label, what)| (label, printable(&what).into()))
            .collect()
    }
}

fn mark_class(class: &Class, exam: &Exam, browser: &impl Browser) -> Vec<Mark> {
    let cases = exam.cases.len();
    let mut marks = Vec::new();
    for (index, student) in class.students.iter().enumerate() {
        let work = student.open();
        let copies = javascript::copies(&work, exam, &InBrowser(browser));
        let (count, runs) = (copies.len(), Cell::new(0));
        let show_progress = || {
            browser.progress(
                index * cases + runs.get() / count,
                class.students.len() * cases,
                &student.identity.name,
            );
            runs.update(|runs| runs + 1);
        };
        show_progress();
        let copies =
            copies.into_iter().map(|(path, modules)| (path, JsSubmission::new(InBrowser(browser), modules)));
        marks.push(
            exam.mark_best(copies.collect(), |copy| exam.run_in_order(copy, show_progress))
                .given_to(student, &work),
        );
    }
    marks
}
