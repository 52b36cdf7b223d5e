//! Values and sums.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, not, opt, verify};
use nom::multi::{fold_many0, many0, separated_list0};
use nom::sequence::{delimited, preceded, terminated};

use super::error::SyntaxErrorKind;
use super::parser_input::{Candidate, Nesting, ParserInput};
use super::table::is_reserved;
use super::terminal::{
    comma, map_token, minus, nested, sign, spanned, statement_end, token, touching, with_error,
};
use super::text::{interpolated_text, quoted};
use super::{GrammarRule, Parse, lexeme};
use crate::base::source::Span;
use crate::base::words::plain_signs;
use crate::lang::syntax::{
    ArgNode, Counter, ExprNode, ExprNodeKind, ListNode, Operator, PairNode, Role,
};

/// One value, without operators. `what` describes it in the error if it is missing.
pub fn value<'a>(what: &'static str) -> impl GrammarRule<'a, ExprNode> {
    with_error(SyntaxErrorKind::Expected(what), indexed)
}

/// `atom , { "[" , sum , "]" }`.
fn indexed(rest: ParserInput) -> Parse<ExprNode> {
    rest.suggest(|| [Candidate::Value]);
    if rest.state.is_recording {
        return alt((integer, variable, bracketed)).parse(rest);
    }
    let (after, atom) = alt((
        integer,
        variable,
        bracketed,
        list,
        text,
        interpolated_text,
        call,
    ))
    .parse(rest)?;
    if !after.text.starts_with('[') {
        return Ok((after, atom));
    }
    let (rest, indices) = many0(enclosed(touching("["), index, "]")).parse(after)?;
    Ok((
        rest,
        ExprNode {
            span: (atom.span.start()..rest.offset()).into(),
            value: ExprNodeKind::Indexed(Box::new((atom, indices))),
        },
    ))
}

/// `sum , [ ".." , sum ]`.
fn index(rest: ParserInput) -> Parse<ExprNode> {
    let up_to = preceded(
        sign(Role::TightInfix, ".."),
        cut(sum_for("the last number")),
    );
    let range = |(first, last): (ExprNode, Option<ExprNode>)| match last {
        Some(last) => ExprNode {
            span: first.span.to(last.span),
            value: ExprNodeKind::Range(Box::new([first, last])),
        },
        None => first,
    };
    (sum, opt(up_to)).map(range).parse(rest)
}

/// The keys after the name in `let NAME[KEY] = VALUE`.
pub fn keys(rest: ParserInput) -> Parse<Vec<ExprNode>> {
    many0(enclosed(touching("["), sum, "]")).parse(rest)
}

/// The end of a statement whose value is optional. Completion still offers values here.
pub fn no_value(rest: ParserInput) -> Parse<()> {
    rest.suggest(|| [Candidate::Value]);
    statement_end(rest)
}

/// A computed argument: any value but a plain number, in a place where a word could stand too.
#[inline(always)]
pub fn computed(rest: ParserInput) -> Parse<Box<ExprNode>> {
    rest.suggest(|| [Candidate::Value]);
    if rest.state.is_recording || !lexeme::begins_computed(rest.after_blanks().text) {
        return Err(SyntaxErrorKind::Expected("a value").into_error(rest));
    }
    indexed.map(Box::new).parse(rest)
}

/// An argument that is either computed or written out as `written` reads it.
pub fn argument<'a, T>(mut written: impl GrammarRule<'a, T>) -> impl GrammarRule<'a, ArgNode<T>> {
    move |rest| match computed(rest) {
        Err(nom::Err::Error(_)) => written
            .parse(rest)
            .map(|(rest, written)| (rest, ArgNode::Written(written))),
        parsed => parsed.map(|(rest, value)| (rest, ArgNode::Computed(value))),
    }
}

/// A direction, or a kind of piece. Text that does not parse as a whole value is taken as a word,
/// and a wrong word is refused at run time.
pub fn word_argument<'a>(
    mut word: impl GrammarRule<'a, Span>,
) -> impl GrammarRule<'a, ArgNode<Span>> {
    #[inline(always)]
    move |rest| match computed(rest) {
        Ok((after, value)) if lexeme::item(after.text).is_err() => {
            Ok((after, ArgNode::Computed(value)))
        }
        _ => word
            .parse(rest)
            .map(|(rest, word)| (rest, ArgNode::Written(word))),
    }
}

/// `ROW COL`, `ROW,COL` as cells are printed, or one value that is a cell.
pub fn cell(rest: ParserInput) -> Parse<PairNode> {
    cell_unless(|rest| Err(SyntaxErrorKind::Expected("a column number").into_error(rest)))(rest)
}

/// Like [`cell`], but a second value is not taken as the column if `is_followed` matches after it.
pub fn cell_unless<'a>(
    is_followed: fn(ParserInput) -> Parse<()>,
) -> impl Fn(ParserInput<'a>) -> Parse<'a, PairNode> {
    move |rest| {
        let column = || value("a column number");
        let (rest, (row, comma)) = (value("a row number"), opt(comma)).parse(rest)?;
        let (rest, col) = match (&row.value, comma) {
            (ExprNodeKind::Integer(_), _) | (_, Some(_)) => cut(column().map(Some)).parse(rest)?,
            _ => opt(terminated(column(), not(is_followed))).parse(rest)?,
        };
        Ok((rest, PairNode(row, col)))
    }
}

pub fn sum(rest: ParserInput) -> Parse<ExprNode> {
    chain(product, &[Operator::Add, Operator::Subtract]).parse(rest)
}

/// A sum. `what` describes it in the error if it is missing.
pub fn sum_for<'a>(what: &'static str) -> impl GrammarRule<'a, ExprNode> {
    with_error(SyntaxErrorKind::Expected(what), sum)
}

fn product(rest: ParserInput) -> Parse<ExprNode> {
    chain(
        signed,
        &[Operator::Multiply, Operator::Divide, Operator::Remainder],
    )
    .parse(rest)
}

fn signed(rest: ParserInput) -> Parse<ExprNode> {
    let negated = preceded(minus, cut(value("a number")));
    let negated = spanned(negated.map(|operand| ExprNodeKind::Negated(Box::new(operand))));
    with_error(SyntaxErrorKind::NoOperand, alt((indexed, negated))).parse(rest)
}

/// `operand , { operator , operand }`.
fn chain<'a>(
    operand: fn(ParserInput) -> Parse<ExprNode>,
    operators: &'static [Operator],
) -> impl GrammarRule<'a, ExprNode> {
    let convert = |sign: &str| {
        operators
            .iter()
            .copied()
            .find(|operator| operator.name() == plain_signs(sign))
    };
    let operator = map_token(
        Role::Operator,
        lexeme::one_sign,
        convert,
        SyntaxErrorKind::Expected("an operator"),
    );
    let link = (operator.map(|operator| operator.value), cut(operand));
    let links = fold_many0(link, Vec::new, |mut links, link| {
        links.push(link);
        links
    });
    (operand, links).map(|(first, links): (ExprNode, Vec<(Operator, ExprNode)>)| {
        match links.last() {
            Some((_, last)) => ExprNode {
                span: first.span.to(last.span),
                value: ExprNodeKind::Chain(Box::new((first, links))),
            },
            None => first,
        }
    })
}

fn integer(rest: ParserInput) -> Parse<ExprNode> {
    let (rest, span) = token(Role::Number, lexeme::integer, "a number").parse(rest)?;
    let value = plain_signs(rest.spelling(span))
        .parse()
        .map_err(|_| SyntaxErrorKind::Overflow(span).into_failure(rest))?;
    Ok((
        rest,
        ExprNode {
            span,
            value: ExprNodeKind::Integer(value),
        },
    ))
}

pub fn variable(rest: ParserInput) -> Parse<ExprNode> {
    token(Role::Variable, lexeme::variable, "a variable")
        .map(|span| ExprNode {
            span,
            value: ExprNodeKind::Variable,
        })
        .parse(rest)
}

fn text(rest: ParserInput) -> Parse<ExprNode> {
    quoted(Role::Text)
        .map(|span| ExprNode {
            span,
            value: ExprNodeKind::Text,
        })
        .parse(rest)
}

pub fn bracketed(rest: ParserInput) -> Parse<ExprNode> {
    spanned(
        enclosed(sign(Role::Prefix, "("), sum, ")")
            .map(|inner| ExprNodeKind::Bracketed(Box::new(inner))),
    )
    .parse(rest)
}

fn list(rest: ParserInput) -> Parse<ExprNode> {
    spanned(
        enclosed(sign(Role::Prefix, "["), sums, "]")
            .map(|items| ExprNodeKind::List(Box::new(ListNode(items)))),
    )
    .parse(rest)
}

pub fn call(rest: ParserInput) -> Parse<ExprNode> {
    // `outcome` is a condition's word too, and is the function only where its brackets are empty.
    let is_callable = |name: &Span| {
        !is_reserved(rest.spelling(*name)) || lexeme::is_outcome_call(rest.after_blanks().text)
    };
    let name = verify(
        token(Role::Call, lexeme::called_name, "a call"),
        is_callable,
    );
    spanned(
        (name, enclosed(touching("("), sums, ")")).map(|call| ExprNodeKind::Call(Box::new(call))),
    )
    .parse(rest)
}

/// `[ sum , { "," , sum } ]`.
fn sums(rest: ParserInput) -> Parse<Vec<ExprNode>> {
    let is_closed = rest.after_blanks().text.starts_with([')', ']']);
    let item = |rest| {
        if is_closed {
            Err(SyntaxErrorKind::NoOperand.into_error(rest))
        } else {
            cut(sum).parse(rest)
        }
    };
    separated_list0(sign(Role::Suffix, ","), item).parse(rest)
}

fn enclosed<'a, T>(
    open: impl GrammarRule<'a, Span>,
    inner: impl GrammarRule<'a, T>,
    close: &'static str,
) -> impl GrammarRule<'a, T> {
    delimited(
        open,
        cut(nested(Nesting::Brackets, inner)),
        cut(sign(Role::Suffix, close)),
    )
}

/// The name that `let` or `for` sets, or a parameter.
pub fn new_name(rest: ParserInput) -> Parse<Span> {
    let (rest, span) = token(Role::Name, lexeme::name, "a name, without `$`").parse(rest)?;
    match Counter::of_variable(rest.spelling(span)) {
        Some(_) => Err(SyntaxErrorKind::BuiltInName(span).into_failure(rest)),
        None => Ok((rest, span)),
    }
}
