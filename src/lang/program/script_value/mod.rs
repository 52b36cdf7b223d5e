//! The values of the language: numbers, texts and lists. None ever changes where a script could see
//! it.

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::grid::Coord;
use crate::base::limits::{NESTING, VALUE_SIZE, VALUES_MB};
use crate::base::problem::Problem;
use crate::base::words::{brief, counted, joined};
use crate::session::Quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScriptValue {
    Number(i64),
    Text(Rc<Text>),
    List(Rc<List>),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Text(String, MemoryCharge);

#[derive(Debug, PartialEq, Eq)]
pub struct List {
    /// The number of items and bytes of text, counting those of nested values.
    size: usize,
    depth: usize,
    items: Vec<ScriptValue>,
    memory: MemoryCharge,
}

/// The memory that a text or a list is taken to need besides its content.
const OVERHEAD_BYTES: usize = 96;

thread_local! {
    /// The memory of all texts and lists that are alive on this thread.
    static LIVE_BYTES: Cell<usize> = const { Cell::new(0) };
}

/// Adds a value's memory to `LIVE_BYTES` until it is dropped.
#[derive(Debug, PartialEq, Eq)]
struct MemoryCharge(usize);

impl MemoryCharge {
    fn new(content_bytes: usize) -> Self {
        let bytes = content_bytes + OVERHEAD_BYTES;
        LIVE_BYTES.set(LIVE_BYTES.get() + bytes);
        Self(bytes)
    }
}

impl Drop for MemoryCharge {
    fn drop(&mut self) {
        LIVE_BYTES.set(LIVE_BYTES.get() - self.0);
    }
}

impl ScriptValue {
    /// The empty list, which stands for a missing answer.
    pub fn nothing() -> Self {
        std::iter::empty::<Self>().collect()
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self {
            Some(&text.0)
        } else {
            None
        }
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        if let Self::List(list) = self {
            Some(&list.items)
        } else {
            None
        }
    }

    /// The row and column of a list of two numbers.
    pub fn as_cell(&self) -> Option<(i64, i64)> {
        if let [Self::Number(row), Self::Number(col)] = self.as_list()? {
            Some((*row, *col))
        } else {
            None
        }
    }

    fn size(&self) -> usize {
        match self {
            Self::Number(_) => 0,
            Self::Text(text) => text.0.len(),
            Self::List(list) => list.size,
        }
    }

    fn depth(&self) -> usize {
        if let Self::List(list) = self {
            list.depth
        } else {
            0
        }
    }

    /// Checks the limits on size, depth and total memory. Every text and list that a script builds
    /// goes through this.
    pub fn within_limits(self) -> Result<Self, Problem> {
        let limit = if self.size() > VALUE_SIZE {
            format!("a value is limited to {VALUE_SIZE} items or bytes of text")
        } else if self.depth() > NESTING {
            format!("lists are nested deeper than the limit of {NESTING}")
        } else if LIVE_BYTES.get() > VALUES_MB << 20 {
            format!("all values together are limited to {VALUES_MB} MB")
        } else {
            return Ok(self);
        };
        Err(Problem::new(ErrorCode::Limit, limit))
    }

    /// Concatenates two texts or two lists. Any other pair gives `None`.
    pub fn concat(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Text(left), Self::Text(right)) => {
                Some([&*left.0, &*right.0].concat().as_str().into())
            }
            (Self::List(left), Self::List(right)) => {
                Some(left.items.iter().chain(&right.items).cloned().collect())
            }
            _ => None,
        }
    }

    /// Whether `tail` can be added to this without passing the limit on size.
    pub fn has_room_for(&self, tail: &Self) -> bool {
        self.size() + tail.size() <= VALUE_SIZE
    }

    /// Like [`Self::concat`], but copies nothing if this is the only reference to the text or the
    /// list.
    pub fn extended(mut self, tail: &Self) -> Option<Self> {
        if let (Self::Text(text), Self::Text(tail)) = (&mut self, tail)
            && let Some(text) = Rc::get_mut(text)
        {
            text.0 += &tail.0;
            text.1 = MemoryCharge::new(text.0.len());
        } else if let (Self::List(list), Self::List(tail)) = (&mut self, tail)
            && let Some(list) = Rc::get_mut(list)
        {
            list.items.extend_from_slice(&tail.items);
            list.size += tail.size;
            list.depth = list.depth.max(tail.depth);
            list.memory = MemoryCharge::new(size_of_val(&*list.items));
        } else {
            return self.concat(tail);
        }
        Some(self)
    }

    /// An item of a list or a character of a text, counted from 1.
    pub fn item(&self, index: i64) -> Result<Self, Problem> {
        let at = usize::try_from(index)
            .ok()
            .and_then(|index| index.checked_sub(1));
        let (item, length, noun) = match self {
            Self::Number(_) => return Err(self.type_error("a list before `[`")),
            Self::List(list) => (
                at.and_then(|at| list.items.get(at).cloned()),
                list.items.len(),
                "item",
            ),
            Self::Text(text) => {
                let symbol = at.and_then(|at| text.0.split_inclusive(|_| true).nth(at));
                (symbol.map(Self::from), text.0.chars().count(), "character")
            }
        };
        item.ok_or_else(|| {
            let message = format!(
                "{} has no {noun} {index}: it has {}",
                self.shown(),
                counted(length, noun)
            );
            let mut problem = Problem::new(Cause::WrongValue, message);
            problem.help = (index < 1).then(|| "lists count from 1, as rows do".into());
            problem
        })
    }

    /// The value as an error message quotes it, shortened if it is long.
    pub fn shown(&self) -> String {
        brief(&self.to_string(), 80).into_owned()
    }

    /// The value as a learner types it after `answer`.
    pub fn as_answer(&self) -> String {
        match (self.as_cell(), self.as_list()) {
            (Some((row, col)), _) => format!("{row},{col}"),
            (_, Some([])) => "none".into(),
            (_, Some(items)) => joined(items.iter().map(Self::as_answer), " "),
            (_, None) => format!("{self:#}"),
        }
    }

    /// The error for finding this value where `wanted` was expected.
    pub fn type_error(&self, wanted: &str) -> Problem {
        let kind = match self {
            Self::Number(_) => "number",
            Self::Text(_) => "text",
            Self::List(_) => "list",
        };
        Problem::new(
            Cause::WrongValue,
            format!("expected {wanted}, but this is the {kind} {}", self.shown()),
        )
    }
}

/// Prints the value as a script writes it. `{:#}` omits the quotes of a text, unless it is inside a
/// list.
impl fmt::Display for ScriptValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) if f.alternate() => f.write_str(&text.0),
            Self::Text(text) => Quoted(&text.0).fmt(f),
            Self::List(list) => write!(f, "[{}]", joined(&list.items, ", ")),
        }
    }
}

impl From<i64> for ScriptValue {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for ScriptValue {
    fn from(text: &str) -> Self {
        Self::Text(Rc::new(Text(text.into(), MemoryCharge::new(text.len()))))
    }
}

impl From<Coord> for ScriptValue {
    fn from(at: Coord) -> Self {
        Self::from_iter([at.row as i64, at.col as i64])
    }
}

impl<T: Into<Self>> From<Option<T>> for ScriptValue {
    fn from(answer: Option<T>) -> Self {
        answer.map_or_else(Self::nothing, T::into)
    }
}

impl<T: Into<Self>> FromIterator<T> for ScriptValue {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items: Vec<Self> = items.into_iter().map(T::into).collect();
        let size = items
            .iter()
            .fold(items.len(), |size, item| size.saturating_add(item.size()));
        let depth = 1 + items.iter().map(Self::depth).max().unwrap_or_default();
        Self::List(Rc::new(List {
            size,
            depth,
            memory: MemoryCharge::new(size_of_val(&*items)),
            items,
        }))
    }
}
