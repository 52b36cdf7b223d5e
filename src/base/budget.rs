//! Bounds on searches. They count work, never time, so an answer is the same on every machine.

/// The user stopped a search before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// Called now and then during a long search, to show progress and to stop it.
pub type Watch<'a> = &'a dyn Fn() -> Result<(), Interrupted>;

/// The [`Watch`] that lets every search run to its end.
pub const UNWATCHED: Watch<'static> = &|| Ok(());

/// Why a search stopped short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SearchStop {
    Exhausted,
    Interrupted,
}

impl From<Interrupted> for SearchStop {
    fn from(_: Interrupted) -> Self {
        Self::Interrupted
    }
}

/// Turns a used-up budget into `Ok(None)`, which callers report as "unknown". An interruption stays
/// an error.
pub(crate) fn unless_exhausted<T>(result: Result<T, SearchStop>) -> Result<Option<T>, Interrupted> {
    match result {
        Ok(found) => Ok(Some(found)),
        Err(SearchStop::Exhausted) => Ok(None),
        Err(SearchStop::Interrupted) => Err(Interrupted),
    }
}

const NODES_PER_WATCH: u64 = 1 << 14;

/// Counts the work of a search in nodes, stops it at a limit, and calls its [`Watch`] now and then.
pub(crate) struct Budget<'a> {
    limit: u64,
    spent: u64,
    pub watch: Watch<'a>,
}

impl<'a> Budget<'a> {
    pub fn new(limit: u64, watch: Watch<'a>) -> Self {
        Self {
            limit,
            spent: 0,
            watch,
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn spend(&mut self, nodes: u64) -> Result<(), SearchStop> {
        let before = self.spent;
        self.spent += nodes;
        if before / NODES_PER_WATCH != self.spent / NODES_PER_WATCH {
            (self.watch)()?;
        }
        if self.spent > self.limit {
            Err(SearchStop::Exhausted)
        } else {
            Ok(())
        }
    }
}

/// What a search for a shortest list of moves found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<Move> {
    /// Moves that win, if any were found.
    pub moves: Option<Vec<Move>>,
    /// Whether the list is proven shortest or, without a list, it is proven that none exists.
    pub exact: bool,
}

impl<Move> Solution<Move> {
    pub(crate) fn exact(moves: Option<Vec<Move>>) -> Self {
        Self { moves, exact: true }
    }

    pub(crate) fn unproven(moves: Option<Vec<Move>>) -> Self {
        Self {
            moves,
            exact: false,
        }
    }
}
