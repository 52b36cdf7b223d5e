//! The session's commands, `let` and `print`.

use super::{Parse, Parser};
use crate::base::code::ErrorCode;
use crate::base::limits::NOTE_CHARS;
use crate::base::problem::Problem;
use crate::lang::ast::{Command, Control, Counter, Expr, StmtKind, Template, TextPart};
use crate::lang::tokens::{self, is_blank};
use crate::session::Action;

pub fn undo(p: &mut Parser) -> Parse<StmtKind> {
    Ok(if p.at_statement_end() {
        Action::Undo(1).into()
    } else {
        Template::Undo(p.number("how many commands")?).into()
    })
}

pub fn redo(p: &mut Parser) -> Parse<StmtKind> {
    Ok(if p.at_statement_end() {
        Action::Redo(1).into()
    } else {
        Template::Redo(p.number("how many commands")?).into()
    })
}

pub fn seed(p: &mut Parser) -> Parse<StmtKind> {
    Ok(Template::Seed(p.number("a number")?).into())
}

pub fn note(p: &mut Parser) -> Parse<StmtKind> {
    let start = p.next_offset();
    let text = if p.at_quote() {
        p.text()?
    } else {
        let line = p.take(tokens::rest_of_line).unwrap_or_default().trim_end_matches(is_blank);
        (!line.is_empty()).then(|| line.to_owned()).ok_or_else(|| p.expected("the text of the note"))?
    };
    if text.chars().count() > NOTE_CHARS {
        let problem =
            Problem::new(ErrorCode::Limit, "this note is longer than the limit of 4,096 characters");
        return Err(problem.at(p.source, start..p.offset()));
    }
    Ok(Action::Note(text.into()).into())
}

pub fn record(p: &mut Parser) -> Parse<StmtKind> {
    let stops = p.peek(tokens::word).is_some_and(|word| word.eq_ignore_ascii_case("stop"));
    Ok(if stops && p.keyword("stop") { Command::RecordStop } else { Command::Record(p.target()?) }.into())
}

pub fn source(p: &mut Parser) -> Parse<StmtKind> {
    Ok(Control::Source(p.path()?).into())
}

pub fn help(p: &mut Parser) -> Parse<StmtKind> {
    let words: Vec<&str> = std::iter::from_fn(|| p.take(tokens::keyword)).take(2).collect();
    Ok(Command::Help((!words.is_empty()).then(|| words.join(" ").to_ascii_lowercase())).into())
}

pub fn assign(p: &mut Parser) -> Parse<StmtKind> {
    let name = p.variable_name()?;
    p.literal("=")?;
    Ok(Command::Let(name, p.sum()?).into())
}

pub fn print(p: &mut Parser) -> Parse<StmtKind> {
    let start = p.next_offset() + 1;
    let parts = if p.at_quote() {
        p.text()?;
        text_parts(&p.source.text[start..p.offset() - 1], start)
    } else if p.at_statement_end() {
        Vec::new()
    } else {
        vec![TextPart::Number(p.number("text in quotes, or a number")?)]
    };
    Ok(Command::Print(parts).into())
}

/// Parts text at each `$NAME`. Any other `$` is itself.
fn text_parts(text: &str, offset: usize) -> Vec<TextPart> {
    let plain = |text: &str| (!text.is_empty()).then(|| TextPart::Text(text.replace("\"\"", "\"")));
    let (mut parts, mut done) = (Vec::new(), 0);
    for (at, _) in text.match_indices('$') {
        if let Ok((_, name)) = tokens::variable(&text[at..]) {
            parts.extend(plain(&text[done..at]));
            done = at + 1 + name.len();
            parts.push(TextPart::Number(Expr::Variable(Box::new((
                name.to_owned(),
                (offset + at..offset + done).into(),
            )))));
        }
    }
    parts.extend(plain(&text[done..]));
    parts
}

impl Parser<'_> {
    /// The name that `let` or `for` sets.
    pub(super) fn variable_name(&mut self) -> Parse<String> {
        let start = self.next_offset();
        let name = self.require(tokens::name, "a name, without `$`")?;
        if Counter::ALL.iter().any(|counter| counter.name() == name) {
            let problem = self.error(format!("${name} is built in, and cannot be set"), start..self.offset());
            return Err(problem.with_help("choose another name"));
        }
        Ok(name.to_owned())
    }
}
