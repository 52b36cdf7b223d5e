//! The input of every rule: the text that is left, and the state that all rules share.

use std::cell::{Cell, RefCell};
use std::str::{CharIndices, Chars};

use super::lexeme;
use crate::base::source::{Source, Span};
use crate::lang::syntax::{Role, SyntaxProblem, Token};

/// What the parser collects besides statements and errors.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Nothing,
    Tokens,
    Awaited,
}

/// A completion candidate: something that a rule looked for at the end of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaited {
    Word(&'static str),
    Path,
    Value,
    Statement,
}

/// Which of the restricted statements may stand at the current place.
#[derive(Clone, Copy)]
pub struct Allowed {
    /// `break` and `continue`.
    pub leaving_loops: bool,
    pub returning: bool,
    pub defining: bool,
    pub testing: bool,
}

impl Allowed {
    const AT_TOP: Self = Self { leaving_loops: false, returning: false, defining: true, testing: true };
    pub const ALL: Self = Self { leaving_loops: true, returning: true, ..Self::AT_TOP };

    pub fn in_loop(self) -> Self {
        Self { leaving_loops: true, ..self }
    }

    /// For a block that has to run to its end or fail: no `break`, `continue` or `return` may leave it.
    pub fn sealed(self) -> Self {
        Self { leaving_loops: false, returning: false, ..self }
    }
}

/// The kinds of nesting, whose depths are limited separately.
#[derive(Clone, Copy)]
pub enum Nesting {
    Blocks,
    Brackets,
    Conditions,
}

/// What the rules share during one parse. It is made of cells because nom copies its input freely.
pub struct Notes<'a> {
    pub source: &'a Source,
    keep: Keep,
    pub tokens: RefCell<Vec<Token>>,
    pub awaited: RefCell<Vec<Awaited>>,
    pub errors: RefCell<Vec<SyntaxProblem>>,
    /// While this is set, errors are not reported, as they would only follow from an earlier one.
    pub is_muted: Cell<bool>,
    /// Whether the parser is inside a quoted text.
    pub is_quoted: Cell<bool>,
    /// Whether the text is a step of a recording. That format has no computed words: in `move $d`, `$d` is a
    /// wrong direction.
    pub is_recording: bool,
    pub allowed: Cell<Allowed>,
    /// The current depths, indexed by [`Nesting`].
    pub depths: [Cell<usize>; 3],
}

impl<'a> Notes<'a> {
    pub fn new(source: &'a Source, keep: Keep) -> Self {
        Self {
            source,
            keep,
            tokens: RefCell::default(),
            awaited: RefCell::default(),
            errors: RefCell::default(),
            is_muted: Cell::new(false),
            is_quoted: Cell::new(false),
            depths: Default::default(),
            is_recording: false,
            allowed: Cell::new(Allowed::AT_TOP),
        }
    }

    pub fn for_recording(source: &'a Source) -> Self {
        Self { is_recording: true, ..Self::new(source, Keep::Nothing) }
    }
}

#[derive(Clone, Copy)]
pub struct ParserInput<'a> {
    pub(super) text: &'a str,
    pub(super) notes: &'a Notes<'a>,
}

impl<'a> ParserInput<'a> {
    pub(super) fn new(notes: &'a Notes<'a>) -> Self {
        Self { text: &notes.source.text, notes }
    }

    pub(super) fn offset(&self) -> usize {
        self.notes.source.text.len() - self.text.len()
    }

    pub(super) fn spelling(&self, span: Span) -> &'a str {
        &self.notes.source[span]
    }

    #[inline(always)]
    pub(super) fn after_blanks(self) -> Self {
        Self { text: lexeme::after_blanks(self.text), ..self }
    }

    /// Consumes the text up to `after` as one token, and returns the remaining input and the token's span.
    #[inline(always)]
    pub(super) fn accept(self, role: Role, after: &'a str) -> (Self, Span) {
        let rest = Self { text: after, ..self };
        let span = Span::from(self.offset()..rest.offset());
        if self.notes.keep == Keep::Tokens {
            self.keep_token(Token { role, span, is_quoted: self.notes.is_quoted.get() });
        }
        (rest, span)
    }

    fn keep_token(&self, token: Token) {
        self.drop_tokens_ahead();
        self.notes.tokens.borrow_mut().push(token);
    }

    /// Drops the tokens beyond this position, which are left from an alternative that failed.
    pub(super) fn drop_tokens_ahead(&self) {
        let mut tokens = self.notes.tokens.borrow_mut();
        while tokens.pop_if(|token| token.span.end() > self.offset()).is_some() {}
    }

    /// Records completion candidates, if they are being collected and this is the end of the text.
    #[inline(always)]
    pub(super) fn awaits<All: IntoIterator<Item = Awaited>>(&self, awaited: impl FnOnce() -> All) {
        if self.notes.keep == Keep::Awaited {
            self.note_awaited(awaited);
        }
    }

    #[cold]
    fn note_awaited<All: IntoIterator<Item = Awaited>>(&self, awaited: impl FnOnce() -> All) {
        if self.after_blanks().text.is_empty() && !self.notes.is_muted.get() {
            self.notes.awaited.borrow_mut().extend(awaited());
        }
    }

    pub(super) fn awaits_words<All: IntoIterator<Item = &'static str>>(&self, words: impl FnOnce() -> All) {
        self.awaits(|| words().into_iter().map(Awaited::Word));
    }
}

/// nom's repeating combinators, such as `many0`, require this trait.
impl<'a> nom::Input for ParserInput<'a> {
    type Item = char;
    type Iter = Chars<'a>;
    type IterIndices = CharIndices<'a>;

    fn input_len(&self) -> usize {
        self.text.len()
    }

    fn take(&self, index: usize) -> Self {
        Self { text: &self.text[..index], ..*self }
    }

    fn take_from(&self, index: usize) -> Self {
        Self { text: &self.text[index..], ..*self }
    }

    fn take_split(&self, index: usize) -> (Self, Self) {
        (self.take_from(index), self.take(index))
    }

    fn position<P: Fn(char) -> bool>(&self, predicate: P) -> Option<usize> {
        self.text.find(predicate)
    }

    fn iter_elements(&self) -> Chars<'a> {
        self.text.chars()
    }

    fn iter_indices(&self) -> CharIndices<'a> {
        self.text.char_indices()
    }

    fn slice_index(&self, count: usize) -> Result<usize, nom::Needed> {
        self.text.slice_index(count)
    }
}
