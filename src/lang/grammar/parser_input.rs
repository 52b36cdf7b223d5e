//! The input of every rule: the text that is left, and the state that all rules share.

use std::cell::{Cell, RefCell};
use std::str::{CharIndices, Chars};

use super::lexeme;
use crate::base::source::{Dialect, Source, Span};
use crate::lang::syntax::{Role, SyntaxProblem, Token};

/// What the parser collects besides statements and errors.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Collect {
    Nothing,
    Tokens,
    Candidate,
}

/// A completion candidate: something that a rule looked for at the end of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Candidate {
    Word(&'static str),
    Path,
    Value,
    Statement,
}

/// Which of the restricted statements may stand at the current place.
#[derive(Clone, Copy)]
pub struct AllowedStatements {
    /// `break` and `continue`.
    pub can_break: bool,
    pub can_return: bool,
    pub can_define: bool,
    pub can_test: bool,
}

impl AllowedStatements {
    const AT_TOP: Self = Self {
        can_break: false,
        can_return: false,
        can_define: true,
        can_test: true,
    };
    pub const ALL: Self = Self {
        can_break: true,
        can_return: true,
        ..Self::AT_TOP
    };

    pub fn in_loop(self) -> Self {
        Self {
            can_break: true,
            ..self
        }
    }

    /// For a block that has to run to its end or fail: no `break`, `continue` or `return` may leave
    /// it.
    pub fn without_jumps(self) -> Self {
        Self {
            can_break: false,
            can_return: false,
            ..self
        }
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
pub struct ParserState<'a> {
    pub source: &'a Source,
    collect: Collect,
    pub tokens: RefCell<Vec<Token>>,
    pub candidates: RefCell<Vec<Candidate>>,
    pub errors: RefCell<Vec<SyntaxProblem>>,
    /// While this is set, errors are not reported, as they would only follow from an earlier one.
    pub is_muted: Cell<bool>,
    /// Whether the parser is inside a quoted text.
    pub is_quoted: Cell<bool>,
    /// Whether the text is a step of a recording. That format has no computed words: in `move $d`,
    /// `$d` is a wrong direction.
    pub is_recording: bool,
    pub allowed: Cell<AllowedStatements>,
    /// Whether the current place is read as at a prompt. A procedure or a test never is.
    pub is_typed: Cell<bool>,
    /// The current depths, indexed by [`Nesting`].
    pub depths: [Cell<usize>; 3],
}

impl<'a> ParserState<'a> {
    pub fn new(source: &'a Source, collect: Collect) -> Self {
        Self {
            source,
            collect,
            tokens: RefCell::default(),
            candidates: RefCell::default(),
            errors: RefCell::default(),
            is_muted: Cell::new(false),
            is_quoted: Cell::new(false),
            depths: Default::default(),
            is_recording: false,
            is_typed: Cell::new(source.dialect != Dialect::Script),
            allowed: Cell::new(AllowedStatements::AT_TOP),
        }
    }

    pub fn for_recording(source: &'a Source) -> Self {
        Self {
            is_recording: true,
            ..Self::new(source, Collect::Nothing)
        }
    }
}

#[derive(Clone, Copy)]
pub struct ParserInput<'a> {
    pub(super) text: &'a str,
    pub(super) state: &'a ParserState<'a>,
}

impl<'a> ParserInput<'a> {
    pub(super) fn new(state: &'a ParserState<'a>) -> Self {
        Self {
            text: &state.source.text,
            state,
        }
    }

    pub(super) fn offset(&self) -> usize {
        self.state.source.text.len() - self.text.len()
    }

    pub(super) fn spelling(&self, span: Span) -> &'a str {
        &self.state.source[span]
    }

    #[inline(always)]
    pub(super) fn after_blanks(self) -> Self {
        Self {
            text: lexeme::after_blanks(self.text),
            ..self
        }
    }

    /// Consumes the text up to `after` as one token, and returns the remaining input and the
    /// token's span.
    #[inline(always)]
    pub(super) fn accept(self, role: Role, after: &'a str) -> (Self, Span) {
        let rest = Self {
            text: after,
            ..self
        };
        let span = Span::from(self.offset()..rest.offset());
        if self.state.collect == Collect::Tokens {
            self.push_token(Token {
                role,
                span,
                is_quoted: self.state.is_quoted.get(),
            });
        }
        (rest, span)
    }

    fn push_token(&self, token: Token) {
        self.drop_tokens_ahead();
        self.state.tokens.borrow_mut().push(token);
    }

    /// Drops the tokens beyond this position, which are left from an alternative that failed.
    pub(super) fn drop_tokens_ahead(&self) {
        let mut tokens = self.state.tokens.borrow_mut();
        while tokens
            .pop_if(|token| token.span.end() > self.offset())
            .is_some()
        {}
    }

    /// Records completion candidates, if they are being collected and this is the end of the text.
    #[inline(always)]
    pub(super) fn suggest<All: IntoIterator<Item = Candidate>>(
        &self,
        candidates: impl FnOnce() -> All,
    ) {
        if self.state.collect == Collect::Candidate {
            self.push_candidates(candidates);
        }
    }

    #[cold]
    fn push_candidates<All: IntoIterator<Item = Candidate>>(
        &self,
        candidates: impl FnOnce() -> All,
    ) {
        if self.after_blanks().text.is_empty() && !self.state.is_muted.get() {
            self.state.candidates.borrow_mut().extend(candidates());
        }
    }

    pub(super) fn suggest_words<All: IntoIterator<Item = &'static str>>(
        &self,
        words: impl FnOnce() -> All,
    ) {
        self.suggest(|| words().into_iter().map(Candidate::Word));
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
        Self {
            text: &self.text[..index],
            ..*self
        }
    }

    fn take_from(&self, index: usize) -> Self {
        Self {
            text: &self.text[index..],
            ..*self
        }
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
