//! The input of every rule: the text that is left, and where to note what was seen on the way.

use std::cell::{Cell, RefCell};
use std::str::{CharIndices, Chars};

use super::lexeme::is_blank;
use crate::base::source::{Source, Span};
use crate::lang::syntax::{Role, SyntaxProblem, Token};

/// What a caller wants besides statements and errors.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Nothing,
    Tokens,
    Awaited,
}

/// Something that a rule looked for where the text ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaited {
    Word(&'static str),
    Path,
}

#[derive(Clone, Copy)]
pub enum Nesting {
    Blocks,
    Brackets,
    Conditions,
}

pub struct Notes<'a> {
    pub source: &'a Source,
    keep: Keep,
    pub tokens: RefCell<Vec<Token>>,
    pub awaited: RefCell<Vec<Awaited>>,
    pub errors: RefCell<Vec<SyntaxProblem>>,
    /// Errors are not reported for now, as they would only follow from an earlier one.
    pub is_muted: Cell<bool>,
}

impl<'a> Notes<'a> {
    pub fn new(source: &'a Source, keep: Keep) -> Self {
        let (tokens, awaited, errors, is_muted) = Default::default();
        Self { source, keep, tokens, awaited, errors, is_muted }
    }
}

#[derive(Clone, Copy)]
pub struct Rest<'a> {
    pub(super) text: &'a str,
    pub(super) notes: &'a Notes<'a>,
    /// The tokens before here. Any further ones in the notes are from a rule that was given up.
    tokens: u32,
    /// By [`Nesting`].
    pub(super) depths: [u8; 3],
    pub(super) is_quoted: bool,
}

impl<'a> Rest<'a> {
    pub(super) fn new(notes: &'a Notes<'a>) -> Self {
        Self { text: &notes.source.text, notes, tokens: 0, depths: [0; 3], is_quoted: false }
    }

    pub(super) fn offset(&self) -> usize {
        self.notes.source.text.len() - self.text.len()
    }

    pub(super) fn spelling(&self, span: Span) -> &'a str {
        &self.notes.source[span]
    }

    pub(super) fn after_blanks(self) -> Self {
        Self { text: self.text.trim_start_matches(is_blank), ..self }
    }

    /// Makes a token of the text up to `after`.
    pub(super) fn accept(self, role: Role, after: &'a str) -> (Self, Span) {
        let mut rest = Self { text: after, ..self };
        let span = Span::from(self.offset()..rest.offset());
        if self.notes.keep == Keep::Tokens {
            self.drop_tokens_ahead();
            self.notes.tokens.borrow_mut().push(Token { role, span, is_quoted: self.is_quoted });
            rest.tokens += 1;
        }
        (rest, span)
    }

    pub(super) fn drop_tokens_ahead(&self) {
        self.notes.tokens.borrow_mut().truncate(self.tokens as usize);
    }

    /// Notes what is looked for here, if this is where something is being typed.
    pub(super) fn awaits<All: IntoIterator<Item = Awaited>>(&self, awaited: impl FnOnce() -> All) {
        if self.notes.keep == Keep::Awaited
            && self.after_blanks().text.is_empty()
            && !self.notes.is_muted.get()
        {
            self.notes.awaited.borrow_mut().extend(awaited());
        }
    }

    pub(super) fn awaits_words<All: IntoIterator<Item = &'static str>>(&self, words: impl FnOnce() -> All) {
        self.awaits(|| words().into_iter().map(Awaited::Word));
    }
}

/// nom's repetitions ask for this.
impl<'a> nom::Input for Rest<'a> {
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
