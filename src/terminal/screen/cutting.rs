//! What a person changes in the viewer: the part to export, and the notes.

use std::rc::Rc;

use crate::base::source::{Dialect, Source};
use crate::controller::Controller;
use crate::export::AnnotatedSession;
use crate::host::Disk;
use crate::host::storage::learner_store;
use crate::interp::{Interpreter, Watcher};
use crate::lang::load::Script;
use crate::lang::{Command, PromptCommand, StmtKind};
use crate::session::Action;
use crate::view::{StyledText, Tone};

/// A copy of a session. The file that it came from is never written.
pub struct Cutting {
    pub session: AnnotatedSession,
    pub first: Option<usize>,
    pub last: Option<usize>,
    /// The steps where a note has been changed that no export holds yet.
    unsaved: Vec<usize>,
}

impl Cutting {
    pub fn new(session: AnnotatedSession) -> Self {
        Self {
            session,
            first: None,
            last: None,
            unsaved: Vec::new(),
        }
    }

    pub fn has_unsaved_notes(&self) -> bool {
        !self.unsaved.is_empty()
    }

    /// Marking the same step again takes the mark away.
    pub fn mark_first(&mut self, step: usize) {
        self.first = Some(step).filter(|_| self.first != Some(step));
        self.last = self.last.filter(|&last| last >= step);
    }

    pub fn mark_last(&mut self, step: usize) {
        self.last = Some(step).filter(|_| self.last != Some(step));
        self.first = self.first.filter(|&first| first <= step);
    }

    /// The marks as options of `export`.
    pub fn range(&self) -> String {
        let clause = |word, step: Option<usize>| {
            step.map(|step| format!(" {word} {step}"))
                .unwrap_or_default()
        };
        clause("from", self.first) + &clause("to", self.last)
    }

    /// Carries out a `note` at `step`, or an `export`. Returns the step to show, and what to say.
    pub fn carry_out(
        &mut self,
        line: &str,
        step: usize,
        watcher: &dyn Watcher,
    ) -> (usize, StyledText) {
        let say = |words| StyledText::of_line(Tone::Caution, words);
        match line
            .split_whitespace()
            .next()
            .map(str::to_lowercase)
            .as_deref()
        {
            Some("note") => match note_in(line) {
                Some(text) => (self.set_note(step, &text), StyledText::default()),
                None => (
                    step,
                    say("That is no note. A text that begins with a quote has to end in one."),
                ),
            },
            Some("export") => {
                let interpreter =
                    Interpreter::from_journal(self.session.journal.clone(), Rc::new(Disk));
                let mut controller = Controller::new(interpreter, learner_store());
                controller.typed(line, watcher);
                if let Some(StmtKind::Command(command)) = statement_in(line)
                    && let Command::Prompt(PromptCommand::Export(_, options)) = *command
                    && !controller.has_failed()
                {
                    let range = options.from.unwrap_or(0)..=options.to.unwrap_or(usize::MAX);
                    self.unsaved.retain(|step| !range.contains(step));
                }
                (step, controller.short_reply())
            }
            _ => (
                step,
                say("The viewer takes `note` and `export`. Take over to play."),
            ),
        }
    }

    fn set_note(&mut self, step: usize, text: &str) -> usize {
        let before = self.session.journal.clone();
        let shown = self.session.set_note(step, text);
        let marks = [&mut self.first, &mut self.last].into_iter().flatten();
        for mark in marks.chain(&mut self.unsaved) {
            if *mark >= step {
                *mark = (*mark + shown).saturating_sub(step);
            }
        }
        let after = self.session.journal.entries();
        if !before.entries().iter().eq(after.iter()) {
            self.unsaved.push(shown);
        }
        shown
    }
}

/// The text of a `note` command, which is empty for the bare word.
fn note_in(line: &str) -> Option<String> {
    if line.trim().eq_ignore_ascii_case("note") {
        return Some(String::new());
    }
    match statement_in(line)? {
        StmtKind::Act(Action::Note(text)) => Some(text.to_string()),
        _ => None,
    }
}

fn statement_in(line: &str) -> Option<StmtKind> {
    let source = Source::new("", line, 1).in_dialect(Dialect::SpaceshipPrompt);
    Some(Script::parse(source).ok()?.statements.first()?.kind.clone())
}
