//! What the rules are built from: single tokens, and the combinators that nom does not have.

use nom::Parser;
use nom::combinator::cut;
use nom::sequence::preceded;

use super::error::{SyntaxError, SyntaxErrorKind, Usage};
use super::lexeme::{self, Lexed};
use super::parser_input::{AllowedStatements, Nesting, ParserInput};
use super::{GrammarRule, Parse};
use crate::base::limits::NESTING;
use crate::base::source::Span;
use crate::base::words::{Named, plain_signs};
use crate::lang::syntax::{Role, Spanned};

/// Reads a token after any blanks, and converts its text. It fails with `kind` if `convert` gives
/// `None`.
pub fn map_token<'a, T>(
    role: Role,
    lexeme: impl Fn(&'a str) -> Lexed<'a>,
    convert: impl Fn(&'a str) -> Option<T>,
    kind: SyntaxErrorKind,
) -> impl Fn(ParserInput<'a>) -> Parse<'a, Spanned<T>> {
    #[inline(always)]
    move |rest| {
        let start = rest.after_blanks();
        let found = lexeme(start.text)
            .ok()
            .and_then(|(after, text)| Some((after, convert(text)?)));
        let Some((after, value)) = found else {
            return Err(kind.into_error(rest));
        };
        let (rest, span) = start.accept(role, after);
        Ok((rest, Spanned { span, value }))
    }
}

/// A token, after any blanks. `what` says what was expected if there is none.
pub fn token<'a>(
    role: Role,
    lexeme: impl Fn(&'a str) -> Lexed<'a>,
    what: &'static str,
) -> impl GrammarRule<'a, Span> {
    map_token(role, lexeme, |_| Some(()), SyntaxErrorKind::Expected(what)).map(|token| token.span)
}

pub fn sign<'a>(role: Role, sign: &'static str) -> impl Fn(ParserInput<'a>) -> Parse<'a, Span> {
    #[inline(always)]
    move |rest| {
        let start = rest.after_blanks();
        start
            .text
            .strip_prefix(sign)
            .map(|after| start.accept(role, after))
            .ok_or_else(|| SyntaxErrorKind::Missing(sign).into_error(rest))
    }
}

/// A sign with no blank before it.
pub fn touching<'a>(bracket: &'static str) -> impl GrammarRule<'a, Span> {
    move |rest: ParserInput<'a>| {
        if rest.text.starts_with(bracket) {
            sign(Role::TightInfix, bracket).parse(rest)
        } else {
            Err(SyntaxErrorKind::Missing(bracket).into_error(rest))
        }
    }
}

/// A hyphen or a dash that negates.
pub fn minus(rest: ParserInput) -> Parse<Span> {
    let is_minus = |sign| (plain_signs(sign) == "-").then_some(());
    map_token(
        Role::Prefix,
        lexeme::one_sign,
        is_minus,
        SyntaxErrorKind::Missing("-"),
    )
    .map(|minus| minus.span)
    .parse(rest)
}

/// This word, in any letter case.
pub fn keyword<'a>(word: &'static str) -> impl Fn(ParserInput<'a>) -> Parse<'a, Span> {
    #[inline(always)]
    move |rest| {
        rest.suggest_words(|| [word]);
        let start = rest.after_blanks();
        let (after, _) = lexeme::this_keyword(word, start.text)
            .map_err(|_| SyntaxErrorKind::Missing(word).into_error(rest))?;
        Ok(start.accept(Role::Keyword, after))
    }
}

pub fn any_keyword(rest: ParserInput) -> Parse<Span> {
    token(Role::Word, lexeme::keyword, "a word").parse(rest)
}

/// The name of one of `T`'s variants.
pub fn named<T: Named>(rest: ParserInput) -> Parse<Spanned<T>> {
    suggesting(
        T::names,
        map_token(
            Role::Keyword,
            lexeme::hyphenated,
            |word| T::from_name(&plain_signs(word)),
            SyntaxErrorKind::NoneOf(T::names),
        ),
    )
    .parse(rest)
}

#[inline(always)]
pub fn comma(rest: ParserInput) -> Parse<Span> {
    sign(Role::TightInfix, ",")(rest)
}

/// `item , { "," , item }`. Unlike `separated_list1`, it allocates for only one item at first,
/// which is the usual case.
#[inline(always)]
pub fn comma_separated<'a, T>(
    mut item: impl GrammarRule<'a, T>,
    rest: ParserInput<'a>,
) -> Parse<'a, Vec<T>> {
    let (mut rest, first) = item.parse(rest)?;
    let mut items = vec![first];
    while let Ok((after, _)) = comma(rest) {
        let (after, next) = cut(|rest| item.parse(rest)).parse(after)?;
        items.push(next);
        rest = after;
    }
    Ok((rest, items))
}

/// Succeeds at the end of a statement, and consumes nothing.
#[inline(always)]
pub fn statement_end(rest: ParserInput) -> Parse<()> {
    if lexeme::ends_statement(rest.after_blanks().text) {
        Ok((rest, ()))
    } else {
        Err(SyntaxErrorKind::Expected("the end of the command").into_error(rest))
    }
}

/// A keyword, and what has to follow it.
pub fn after<'a, T>(word: &'static str, rule: impl GrammarRule<'a, T>) -> impl GrammarRule<'a, T> {
    preceded(keyword(word), cut(rule))
}

/// `[ word , rule ]`.
pub fn optional<'a, T>(
    word: &'static str,
    rule: impl GrammarRule<'a, T>,
) -> impl GrammarRule<'a, Option<T>> {
    let (word, mut rule) = (keyword(word), cut(rule));
    #[inline(always)]
    move |rest| match word(rest) {
        Ok((rest, _)) => rule.parse(rest).map(|(rest, found)| (rest, Some(found))),
        Err(_) => Ok((rest, None)),
    }
}

/// A rule for which completion offers these words.
pub fn suggesting<'a, T, Words: IntoIterator<Item = &'static str>>(
    words: impl Fn() -> Words,
    mut rule: impl GrammarRule<'a, T>,
) -> impl GrammarRule<'a, T> {
    #[inline(always)]
    move |rest: ParserInput<'a>| {
        rest.suggest_words(&words);
        rule.parse(rest)
    }
}

/// Replaces the error of a rule that does not begin here. A failure inside the rule is kept.
pub fn with_error<'a, T>(
    kind: SyntaxErrorKind,
    mut rule: impl GrammarRule<'a, T>,
) -> impl GrammarRule<'a, T> {
    move |rest| match rule.parse(rest) {
        Err(nom::Err::Error(_)) => Err(kind.into_error(rest)),
        parsed => parsed,
    }
}

/// Gives the usage to show with an error in the rule, unless an inner rule has given one.
pub fn with_usage<'a, T>(
    usage: Usage,
    mut rule: impl GrammarRule<'a, T>,
) -> impl GrammarRule<'a, T> {
    move |rest| {
        rule.parse(rest)
            .map_err(|error| error.map(|error| error.with_usage(usage)))
    }
}

pub fn spanned<'a, T>(mut rule: impl GrammarRule<'a, T>) -> impl GrammarRule<'a, Spanned<T>> {
    move |start: ParserInput<'a>| {
        let (rest, value) = rule.parse(start)?;
        Ok((
            rest,
            Spanned {
                span: (start.after_blanks().offset()..rest.offset()).into(),
                value,
            },
        ))
    }
}

/// Runs the rule one level of nesting deeper. The limit keeps any text from overflowing the stack.
pub fn nested<'a, T>(
    nesting: Nesting,
    mut rule: impl GrammarRule<'a, T>,
) -> impl GrammarRule<'a, T> {
    move |rest: ParserInput<'a>| {
        let depth = &rest.state.depths[nesting as usize];
        if depth.get() == NESTING {
            return Err(SyntaxErrorKind::TooDeep(nesting).into_failure(rest));
        }
        let outside = depth.replace(depth.get() + 1);
        let parsed = rule.parse(rest);
        depth.set(outside);
        parsed
    }
}

/// Runs the rule with a changed set of allowed statements.
pub fn allowing<'a, T>(
    change: fn(AllowedStatements) -> AllowedStatements,
    mut rule: impl GrammarRule<'a, T>,
) -> impl GrammarRule<'a, T> {
    move |rest: ParserInput<'a>| {
        let outside = rest.state.allowed.replace(change(rest.state.allowed.get()));
        let parsed = rule.parse(rest);
        rest.state.allowed.set(outside);
        parsed
    }
}

/// One of two rules that can begin alike. If both fail, the error is that of the one that got
/// further.
pub fn either<'a, T>(
    mut first: impl GrammarRule<'a, T>,
    mut second: impl GrammarRule<'a, T>,
) -> impl GrammarRule<'a, T> {
    move |rest: ParserInput<'a>| {
        let reach = |error| SyntaxError::of(error, rest).rest.offset();
        let first_reach = match first.parse(rest) {
            Err(error) => reach(error),
            parsed => return parsed,
        };
        match second.parse(rest) {
            // Run the first rule again, since the second has overwritten its tokens.
            Err(error) if reach(error.clone()) < first_reach => first.parse(rest),
            parsed => parsed,
        }
    }
}
