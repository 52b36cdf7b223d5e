//! Statements, blocks, and recovery from syntax errors.

use nom::branch::alt;
use nom::combinator::cut;
use nom::multi::many0_count;
use nom::sequence::terminated;
use nom::{Input, Parser};

use super::error::{SyntaxError, SyntaxErrorKind, Usage};
use super::lexeme;
use super::parser_input::{AllowedStatements, Candidate, Nesting, ParserInput};
use super::table::{self, CommandEntry, Group};
use super::terminal::{allowing, nested, sign, statement_end, token};
use super::value::call;
use super::{GrammarRule, Parse, maze, prompt, space};
use crate::base::code::ErrorCode;
use crate::base::grid::Direction;
use crate::base::problem::Problem;
use crate::base::source::Span;
use crate::base::words::brief;
use crate::lang::syntax::{BlockNode, CommandNode, Role, StmtNode, SyntaxProblem};

/// Parsing stops after this many errors: the text is then unlikely to be a script at all.
const MAX_ERRORS: usize = 1000;

/// Parses a whole text. This cannot fail, since every error is reported and skipped.
pub fn file<'a>(mut rest: ParserInput<'a>, mut each: impl FnMut(StmtNode)) -> ParserInput<'a> {
    loop {
        rest = script(rest, &mut each);
        let Ok((after, brace)) = sign(Role::CloseBrace, "}").parse(rest) else {
            return rest;
        };
        rest = report(
            SyntaxError {
                rest,
                kind: SyntaxErrorKind::StrayBrace(brace),
                usage: None,
            },
            brace,
            after,
        );
    }
}

/// `{ statement , ( ";" | newline ) }`. A statement with an error in it, or in its blocks, is left
/// out.
fn script<'a>(rest: ParserInput<'a>, each: &mut dyn FnMut(StmtNode)) -> ParserInput<'a> {
    suggest_statement(rest);
    let mut start = between_statements(rest);
    while !lexeme::ends_statement(start.after_blanks().text) {
        let errors = start.state.errors.borrow().len();
        let parsed = if start.state.is_typed.get() {
            prompt::typed_statement(start)
        } else {
            statement(start)
        };
        start = between_statements(match parsed {
            Ok((rest, statement)) if rest.state.errors.borrow().len() == errors => {
                each(statement);
                rest
            }
            Ok((rest, _)) => rest,
            Err(error) => recover(start, SyntaxError::of(error, start)),
        });
    }
    start
}

#[inline(always)]
fn between_statements(start: ParserInput) -> ParserInput {
    let rest = after_separators(start);
    if rest.offset() > start.offset() {
        suggest_statement(rest);
    }
    rest
}

#[inline(always)]
fn suggest_statement(rest: ParserInput) {
    rest.suggest(|| {
        let is_typed = rest.state.is_typed.get();
        prompt::candidates()
            .filter(move |_| is_typed)
            .chain([Candidate::Statement])
    });
}

/// Everything between statements, or between the rows of a picture.
pub fn separators(rest: ParserInput) -> Parse<()> {
    Ok((after_separators(rest), ()))
}

#[inline(always)]
fn after_separators(mut rest: ParserInput) -> ParserInput {
    while let Ok((after, separator)) = lexeme::separator(rest.after_blanks().text) {
        let role = match separator.as_bytes() {
            [b';'] => Role::Semicolon,
            [b'#', ..] => Role::Comment,
            _ => Role::LineEnd,
        };
        (rest, _) = rest.after_blanks().accept(role, after);
    }
    rest
}

pub fn block(rest: ParserInput) -> Parse<BlockNode> {
    let mut statements = Vec::new();
    let (rest, open) = sign(Role::OpenBrace, "{").parse(rest)?;
    let (rest, ()) = nested(Nesting::Blocks, |rest| {
        Ok((
            script(rest, &mut |statement| statements.push(statement)),
            (),
        ))
    })
    .parse(rest)?;
    let (rest, _) = closing(open).parse(rest)?;
    Ok((rest, statements))
}

/// The `}` for the `{` at `open`.
pub fn closing<'a>(open: Span) -> impl GrammarRule<'a, Span> {
    move |rest| {
        sign(Role::CloseBrace, "}")
            .parse(rest)
            .map_err(|_| SyntaxErrorKind::OpenBrace(open).into_failure(rest))
    }
}

/// The first word, or the one after `maze`, picks the rule from the table.
#[inline(always)]
pub fn statement(before: ParserInput) -> Parse<StmtNode> {
    let start = before.after_blanks();
    let (after, word) = lexeme::keyword(start.text).unwrap_or_default();
    let (rest, entry) = if word.eq_ignore_ascii_case("maze") {
        let (rest, _) = start.accept(Role::Command, after);
        rest.suggest_words(|| Group::Maze.words());
        let (after, word) = lexeme::keyword(rest.after_blanks().text).unwrap_or_default();
        match Group::Maze.find(word) {
            Some(entry) => (rest.after_blanks().accept(Role::Command, after).0, entry),
            None => return without_command_word(start, cut(maze::bare_move), rest),
        }
    } else {
        match table::find(word).filter(|entry| entry.is_meant_before(after)) {
            Some(entry) => (start.accept(Role::Command, after).0, entry),
            None => {
                return without_command_word(
                    start,
                    alt((call.map(CommandNode::Call), space::bare_move)),
                    before,
                );
            }
        }
    };
    by_entry(start, entry, rest)
}

/// The rest of a statement that began at `start` with the word of this entry.
#[inline(always)]
pub fn by_entry<'a>(
    start: ParserInput<'a>,
    entry: &'static CommandEntry,
    rest: ParserInput<'a>,
) -> Parse<'a, StmtNode> {
    let wrong =
        |error, at| nom::Err::Failure(SyntaxError::of(error, at).with_usage(Usage::Command(entry)));
    match (entry.rule)(rest) {
        Ok((rest, command)) => match statement_end(rest) {
            Ok(_) => Ok((
                rest,
                StmtNode {
                    span: (start.offset()..rest.offset()).into(),
                    command,
                },
            )),
            Err(error) => Err(wrong(error, rest)),
        },
        Err(error) => Err(wrong(error, rest)),
    }
}

/// A statement whose word is not in the table: a bare move or a call. It began at `start`.
pub fn without_command_word<'a>(
    start: ParserInput<'a>,
    rule: impl GrammarRule<'a, CommandNode>,
    rest: ParserInput<'a>,
) -> Parse<'a, StmtNode> {
    let (rest, command) = terminated(rule, cut(statement_end)).parse(rest)?;
    Ok((
        rest,
        StmtNode {
            span: (start.offset()..rest.offset()).into(),
            command,
        },
    ))
}

/// Reports an error, and skips the rest of its statement.
#[cold]
fn recover<'a>(start: ParserInput<'a>, error: SyntaxError<'a>) -> ParserInput<'a> {
    let mut rest = error.rest;
    let first = start.after_blanks();
    let up_to = |rest: ParserInput| Span::from(first.offset()..rest.offset());
    if matches!(error.kind, SyntaxErrorKind::TooDeep(_)) {
        return give_up(report(error, up_to(rest), rest));
    }

    // The braces of `if`, `repeat` and the like hold statements, whose errors are reported too.
    // Other braces may hold the rows of a picture, so errors in them are muted.
    let head = lexeme::keyword(first.text).map_or("", |(_, word)| word);
    let has_blocks = head.eq_ignore_ascii_case("else")
        || table::find(head).is_some_and(|entry| entry.has_blocks);
    rest = skip_tokens(rest);
    if has_blocks {
        rest = report(error, up_to(rest), rest);
        return skip_blocks(rest)
            .unwrap_or_else(|inner| give_up(report(inner, up_to(inner.rest), inner.rest)));
    }
    let was_muted = rest.state.is_muted.replace(true);
    let skipped = skip_blocks(rest);
    rest.state.is_muted.set(was_muted);
    rest = skipped.unwrap_or_else(|inner| inner.rest);
    report(error, up_to(rest), rest)
}

/// Skips any blocks, and the tokens after each, up to the end of the statement.
fn skip_blocks(start: ParserInput) -> Result<ParserInput, SyntaxError> {
    let skipped = many0_count(|rest| {
        allowing(|_| AllowedStatements::ALL, block)
            .parse(rest)
            .map(|(rest, _)| (skip_tokens(rest), ()))
    })
    .parse(start);
    skipped
        .map(|(rest, _)| rest)
        .map_err(|error| SyntaxError::of(error, start))
}

fn skip_tokens(rest: ParserInput) -> ParserInput {
    many0_count(token(Role::Skipped, lexeme::any_token, "anything"))
        .parse(rest)
        .map_or(rest, |(rest, _)| rest)
}

/// Records an error in the statement at `command`, and returns where parsing goes on.
fn report<'a>(error: SyntaxError, command: Span, rest: ParserInput<'a>) -> ParserInput<'a> {
    if rest.state.is_muted.get() {
        return rest;
    }
    let (source, offset) = (rest.state.source, command.start());
    let mut problem = error.into_problem();
    let first_line = brief(&source[command], 200)
        .lines()
        .next()
        .unwrap_or_default()
        .trim()
        .to_owned();
    problem.help = with_commas(&first_line)
        .map(|suggestion| format!("did you mean `{suggestion}`?"))
        .or(problem.help.take());
    problem.command = Some((first_line, source.line_at(offset)));
    let mut errors = rest.state.errors.borrow_mut();
    errors.push(SyntaxProblem { offset, problem });
    if errors.len() < MAX_ERRORS {
        return rest;
    }
    let problem = Problem::new(
        ErrorCode::Limit,
        format!("stopped reading at the limit of {MAX_ERRORS} errors"),
    );
    errors.push(SyntaxProblem {
        offset: rest.offset(),
        problem,
    });
    give_up(rest)
}

/// Suggests the list with commas that a mistake such as `ssd`, `s s s` or `maze moves l r` probably
/// means.
fn with_commas(command: &str) -> Option<String> {
    let words: Vec<&str> = command
        .split([' ', '\t', ','])
        .filter(|word| !word.is_empty())
        .collect();
    let is =
        |word: &str, known: &[&str]| known.iter().any(|known| word.eq_ignore_ascii_case(known));
    let (head, ways) = words.split_at(
        words
            .iter()
            .take_while(|word| is(word, &["move", "maze", "moves"]))
            .count(),
    );
    let list = match (head.first(), ways) {
        (Some(first), [_, _, ..]) if is(first, &["maze"]) => {
            let are_ways = ways
                .iter()
                .all(|way| Direction::from_maze_word(way).is_some());
            return are_ways.then(|| format!("maze moves {}", ways.join(",")));
        }
        (_, [_, _, ..])
            if ways
                .iter()
                .all(|way| Direction::from_ship_word(way).is_some()) =>
        {
            ways.join(",")
        }
        (None, _) => Direction::ship_letters_listed(&ways.concat())?,
        _ => return None,
    };
    Some(if head.is_empty() {
        list
    } else {
        format!("move {list}")
    })
}

/// Skips to the end of the text, and mutes the errors about the blocks that this leaves open.
fn give_up(rest: ParserInput) -> ParserInput {
    rest.state.is_muted.set(true);
    rest.take_from(rest.text.len())
}
