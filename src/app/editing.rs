//! What the script editor and the command line ask.

use std::path::Path;
use std::rc::Rc;

use super::protocol::{EditorDiagnostic, Response, ScriptFile, Severity, Suggestions};
use super::{Answered, App, as_list};
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::files::MemoryFiles;
use crate::interp::{Answer, Frontend, Interpreter, OnFailure, Run, Stop, Watcher};
use crate::lang::{self, check};
use crate::testing::{Options, test_file};
use crate::view::{Tone, TranscriptItem, json};

impl ScriptFile {
    pub(super) fn source(&self) -> Answered<Source> {
        let source = Source::within_limit(&self.name, &self.text).map_err(as_list)?;
        Ok(Source::of_file(
            Path::new(&self.name),
            source.text,
            source.encoding,
        ))
    }
}

/// Returns a function that turns byte offsets into UTF-16 offsets. It is quick as long as the
/// offsets rise.
fn units_in(text: &str) -> impl FnMut(usize) -> usize {
    let (mut bytes, mut units) = (0, 0);
    move |offset| {
        if offset < bytes {
            (bytes, units) = (0, 0);
        }
        units += text[std::mem::replace(&mut bytes, offset)..offset]
            .encode_utf16()
            .count();
        units
    }
}

pub fn format(script: &ScriptFile, response: &mut Response) -> Answered {
    response.text = Some(lang::format(&script.source()?)?);
    Ok(())
}

impl App {
    /// The files that the editor's script sees, with that script as it is now. Writing to them
    /// changes nothing else.
    pub(super) fn files_with(&self, document: &ScriptFile) -> MemoryFiles {
        let files = MemoryFiles::over(self.files.clone());
        files.insert(Path::new(&document.name), document.text.clone().into());
        files
    }

    pub(super) fn lint(&self, script: &ScriptFile, response: &mut Response) -> Answered {
        let source = script.source()?;
        let mut units = units_in(&source.text);
        response.highlights = lang::highlights(&source)
            .map(|(span, kind)| (units(span.start()), units(span.end()), kind))
            .collect();
        for check::Finding { problem, is_error } in
            check::check(std::slice::from_ref(&source), &self.files_with(script))
                .into_iter()
                .flatten()
        {
            let place = problem
                .place
                .as_ref()
                .filter(|place| place.file == source.name)
                .map_or(0..0, |place| source.range_of(place));
            let message = problem
                .help
                .iter()
                .fold(problem.message.clone(), |message, help| {
                    format!("{message}; {help}")
                });
            response.diagnostics.push(EditorDiagnostic {
                from: units(place.start),
                to: units(place.end),
                severity: if is_error {
                    Severity::Error
                } else {
                    Severity::Warning
                },
                message,
            });
        }
        Ok(())
    }

    pub(super) fn complete(
        &self,
        typed: &str,
        script: Option<&ScriptFile>,
        response: &mut Response,
    ) -> Answered {
        let known = match script {
            Some(script) => check::names_known_in(&script.source()?, &self.files_with(script)),
            None => self.controller.known(),
        };
        let found = lang::complete(
            &Source::within_limit("input", typed).map_err(as_list)?.text,
            &known,
        );
        let files = self
            .known_files
            .keys()
            .filter(|name| {
                found.path && name.starts_with(&typed[found.start..]) && lang::is_plain_path(name)
            })
            .cloned();
        let options = found
            .words
            .iter()
            .map(|word| format!("{word} "))
            .chain(found.names.clone())
            .chain(files)
            .collect();
        let usage = lang::usage_hint(typed, known.dialect).filter(|_| typed.ends_with(' '));
        response.completion = Some(Suggestions {
            from: units_in(typed)(found.start),
            options,
            usage,
            is_open: lang::open_braces(typed, 0) > 0,
        });
        Ok(())
    }

    pub(super) fn test(&self, script: &ScriptFile, response: &mut Response) -> Answered {
        let mut verdict = test_file(
            Rc::new(self.files_with(script)),
            Path::new(&script.name),
            Options::trusting(&Default::default()),
            None,
        );
        verdict
            .cases
            .iter_mut()
            .flat_map(|case| &mut case.problems)
            .for_each(Problem::drop_shell_help);
        let mut report = verdict.report(false);
        let failed = verdict
            .cases
            .iter()
            .filter(|case| !case.problems.is_empty())
            .count();
        for warning in verdict.cases.iter().flat_map(|case| &case.warnings) {
            report.append(&TranscriptItem::Warning(warning.clone()).to_text());
        }
        report.line(
            if failed > 0 { Tone::Bad } else { Tone::Good },
            format_args!("{} passed, {failed} failed", verdict.cases.len() - failed),
        );
        response.log = report.lines();
        response.has_failed = failed > 0;
        Ok(())
    }

    /// Runs a script for its JSON answers, so that a test can compare this build with the program.
    pub(super) fn batch(&self, text: &str, response: &mut Response) -> Answered {
        let mut interpreter = Interpreter::new(
            Default::default(),
            Rc::new(MemoryFiles::over(self.files.clone())),
        );
        let mut lines = JsonLines::default();
        let ended = Run::new(&mut interpreter, &mut lines, OnFailure::KeepGoing)
            .run_despite_syntax_errors(Source::within_limit("<stdin>", text).map_err(as_list)?);
        lines.0.extend(
            ended
                .err()
                .and_then(Stop::into_problem)
                .map(|problem| json::failure(&problem)),
        );
        response.text = Some(lines.0);
        Ok(())
    }
}

#[derive(Default)]
struct JsonLines(String);

impl Watcher for JsonLines {}

impl Frontend for JsonLines {
    fn answer(&mut self, answer: &Answer) -> Result<(), Stop> {
        self.0 += &json::answer(answer);
        Ok(())
    }

    fn wants_empty_answers(&self) -> bool {
        true
    }

    fn failure(&mut self, problem: Problem) -> Result<(), Stop> {
        self.0 += &json::failure(&problem);
        Ok(())
    }
}
