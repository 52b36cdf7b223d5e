//! Syntax errors: where a rule failed, what it expected, and the message for the user.

use nom::error::{ErrorKind, ParseError};

use super::lexeme;
use super::near_miss::instead_of;
use super::parser_input::{Nesting, ParserInput};
use super::table::{CONDITIONS, CommandEntry, Group};
use crate::base::code::ErrorCode;
use crate::base::limits::NESTING;
use crate::base::problem::Problem;
use crate::base::source::Span;
use crate::base::words::{Named, alternatives, joined, nearest, quoted};
use crate::lang::syntax::LONG_NOTE;

/// The error of a rule. It allocates no message, since most errors only make a rule try its next
/// alternative.
#[derive(Clone, Copy)]
pub struct SyntaxError<'a> {
    /// The input just after the last token that was accepted.
    pub(super) rest: ParserInput<'a>,
    pub(super) kind: SyntaxErrorKind,
    pub(super) usage: Option<Usage>,
}

#[derive(Clone, Copy)]
pub enum SyntaxErrorKind {
    /// Something was expected that this phrase describes, such as "a number".
    Expected(&'static str),
    /// Exactly this word or sign was expected.
    Missing(&'static str),
    /// One of these words was expected.
    NoneOf(fn() -> Vec<&'static str>),
    NoCommand,
    NoMazeCommand,
    NoCondition,
    NoErrorCode,
    NoOperand,
    OpenQuote,
    OpenBrace(Span),
    StrayBrace(Span),
    /// A picture has a row of git's conflict markers.
    ConflictMarker(Span),
    NotOneCommand(Span),
    BuiltInName(Span),
    ReservedName(Span),
    RepeatedParameter(Span),
    /// A statement such as `break` where it is not allowed: the length of its word, which was just
    /// read, and the restriction to quote.
    OutOfPlace(u8, &'static str),
    Overflow(Span),
    LongNote(Span),
    TooDeep(Nesting),
}

/// Which usage lines to show as the help of an error.
#[derive(Clone, Copy)]
pub enum Usage {
    Command(&'static CommandEntry),
    RobotSteps,
    /// A value by itself, at a prompt.
    Value,
}

impl SyntaxErrorKind {
    /// nom's `Error`: the rule does not begin here, so another may be tried.
    pub fn into_error(self, rest: ParserInput) -> nom::Err<SyntaxError> {
        nom::Err::Error(SyntaxError {
            rest,
            kind: self,
            usage: None,
        })
    }

    /// nom's `Failure`: the rule has begun and is broken, so no other is tried.
    pub fn into_failure(self, rest: ParserInput) -> nom::Err<SyntaxError> {
        nom::Err::Failure(SyntaxError {
            rest,
            kind: self,
            usage: None,
        })
    }
}

impl<'a> ParseError<ParserInput<'a>> for SyntaxError<'a> {
    fn from_error_kind(rest: ParserInput<'a>, _: ErrorKind) -> Self {
        Self {
            rest,
            kind: SyntaxErrorKind::Expected("something else"),
            usage: None,
        }
    }

    fn append(_: ParserInput<'a>, _: ErrorKind, inner: Self) -> Self {
        inner
    }
}

impl<'a> SyntaxError<'a> {
    /// Unwraps nom's error for a rule that began at `start`.
    pub(super) fn of(error: nom::Err<Self>, start: ParserInput<'a>) -> Self {
        match error {
            nom::Err::Error(error) | nom::Err::Failure(error) => error,
            nom::Err::Incomplete(_) => Self::from_error_kind(start, ErrorKind::Complete),
        }
    }

    /// Sets the usage to show, unless an inner rule has set one.
    pub(super) fn with_usage(self, usage: Usage) -> Self {
        Self {
            usage: self.usage.or(Some(usage)),
            ..self
        }
    }

    pub(super) fn into_problem(self) -> Problem {
        let problem = self.describe();
        match self.usage {
            _ if problem.help.is_some() || problem.code() != ErrorCode::Syntax => problem,
            Some(Usage::Command(entry)) => {
                let forms = entry.forms.iter().map(|form| format!("`{}`", form.usage));
                problem.with_help(format!("write {}", joined(forms, " or ")))
            }
            Some(Usage::RobotSteps) => problem.with_help("write `robots 7,7>6,6 2,9>3,8`, or `robots none`"),
            Some(Usage::Value) => problem.with_help("a value by itself is printed; `let NAME = VALUE` sets a variable, `==` compares, and numbers are whole"),
            None => problem,
        }
    }

    fn describe(&self) -> Problem {
        let source = self.rest.state.source;
        let syntax = |message: &str, span: Span| {
            Problem::new(ErrorCode::Syntax, message).at(source, span.range())
        };
        let limit = |message: &str, span: Span| {
            Problem::new(ErrorCode::Limit, message).at(source, span.range())
        };
        let name = lexeme::name(self.rest.after_blanks().text)
            .ok()
            .map(|(_, name)| name);
        match (self.kind, name) {
            (SyntaxErrorKind::Expected(what), _) => self.expected(what),
            (SyntaxErrorKind::Missing(literal), _) => self.expected(&quoted(literal)),
            (SyntaxErrorKind::NoneOf(words), _) => {
                self.expected_one_of(&alternatives(&words()), words(), None)
            }
            (SyntaxErrorKind::NoCommand, _) => self.no_command(),
            (SyntaxErrorKind::NoMazeCommand, _) => {
                self.expected_one_of("a maze command", Group::Maze.words(), Some("`help maze` lists them"))
            }
            (SyntaxErrorKind::NoCondition, Some(_)) => {
                let known = CONDITIONS
                    .iter()
                    .filter_map(|form| {
                        form.usage.split(' ').next().filter(|word| word.starts_with(char::is_lowercase))
                    })
                    .chain(["error"]);
                self.expected_one_of(
                    "a condition",
                    known,
                    Some("`help conditions` lists them; a variable is written `$NAME`"),
                )
            }
            (SyntaxErrorKind::NoCondition, None) => self.expected("a condition"),
            (SyntaxErrorKind::NoErrorCode, _) => {
                self.expected_one_of("an error code", ErrorCode::names(), None)
            }
            (SyntaxErrorKind::NoOperand, Some(name)) => self.expected("a value").with_help(format!(
                "a variable is written {}, and a text {}",
                quoted(&format!("${name}")),
                quoted(&format!("\"{name}\""))
            )),
            (SyntaxErrorKind::NoOperand, None) => self.expected("a value"),
            (SyntaxErrorKind::OpenQuote, _) => syntax("this quote is not closed on its line", self.found())
                .with_help("within quotes, `\"\"` is one quote"),
            (SyntaxErrorKind::OpenBrace(span), _) => syntax("this `{` is never closed", span).with_help(
                "end it with `}`; a `note` without quotes takes the rest of its line, `}` included",
            ),
            (SyntaxErrorKind::StrayBrace(span), _) => syntax("this `}` closes no block", span),
            (SyntaxErrorKind::ConflictMarker(span), _) => {
                syntax("this is a marker of a merge conflict, and no row", span)
            }
            (SyntaxErrorKind::NotOneCommand(span), _) => {
                syntax("`expect error` takes exactly one command", span)
            }
            (SyntaxErrorKind::BuiltInName(span), _) => {
                syntax(&format!("${} is built in, and cannot be set", &source[span]), span)
                    .with_help("choose another name")
            }
            (SyntaxErrorKind::ReservedName(span), _) => {
                syntax(&format!("a procedure cannot be called {}", quoted(&source[span])), span)
                    .with_help("that is a command, a direction or a word of conditions; choose another name")
            }
            (SyntaxErrorKind::RepeatedParameter(span), _) => {
                syntax(&format!("there is a parameter {} already", quoted(&source[span])), span)
            }
            (SyntaxErrorKind::OutOfPlace(length, rule), _) => {
                let word = Span::from(self.rest.offset() - usize::from(length)..self.rest.offset());
                syntax(&format!("{} {rule}", quoted(&source[word])), word)
            }
            (SyntaxErrorKind::Overflow(span), _) => {
                limit("this number overflows: numbers are limited to signed 64 bits", span)
            }
            (SyntaxErrorKind::LongNote(span), _) => limit(LONG_NOTE, span),
            (SyntaxErrorKind::TooDeep(nesting), _) => {
                let what = match nesting {
                    Nesting::Blocks => "blocks",
                    Nesting::Brackets => "brackets",
                    Nesting::Conditions => "conditions",
                };
                let last = self.rest.offset().saturating_sub(1)..self.rest.offset();
                limit(&format!("{what} are nested deeper than the limit of {NESTING}"), last.into())
            }
        }
    }

    /// The span of the token that was found in place of the expected one.
    fn found(&self) -> Span {
        let next = self.rest.after_blanks();
        let length =
            lexeme::any_token(next.text).map_or(next.text.len().min(1), |(_, found)| found.len());
        (next.offset()..next.offset() + length).into()
    }

    fn expected(&self, what: &str) -> Problem {
        let (found, range) = if lexeme::ends_statement(self.rest.after_blanks().text) {
            (
                "the command ends here".to_owned(),
                self.rest.offset()..self.rest.offset(),
            )
        } else {
            (
                format!("found {}", quoted(self.rest.spelling(self.found()))),
                self.found().range(),
            )
        };
        Problem::new(ErrorCode::Syntax, format!("expected {what}, but {found}"))
            .at(self.rest.state.source, range)
    }

    fn expected_one_of(
        &self,
        what: &str,
        known: impl IntoIterator<Item = &'static str>,
        otherwise: Option<&str>,
    ) -> Problem {
        let mut problem = self.expected(what);
        problem.help =
            suggestion(self.rest.spelling(self.found()), known).or(otherwise.map(String::from));
        problem
    }

    fn no_command(&self) -> Problem {
        let Ok((after, word)) = lexeme::item(self.rest.after_blanks().text) else {
            return self.expected("a command");
        };
        Problem::new(ErrorCode::Syntax, format!("{} is no command", quoted(word)))
            .at(self.rest.state.source, self.found().range())
            .with_help(instead_of(word, after, self.rest.state.is_typed.get()))
    }
}

pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(word, known).map(|closest| format!("did you mean `{closest}`?"))
}
