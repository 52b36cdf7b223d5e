//! The values of the language: numbers, texts, lists and maps. None ever changes where a script
//! could see it.

mod items;
mod memory;
mod text;

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::grid::Coord;
use crate::base::limits::{NESTING, VALUE_SIZE, VALUES_MB};
use crate::base::problem::Problem;
use crate::base::words::{brief, joined};
use crate::session::Quoted;
use memory::{MemoryCharge, live_bytes};
use text::Text;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScriptValue {
    Number(i64),
    Text(Rc<Text>),
    List(Rc<Collection<Vec<ScriptValue>>>),
    Map(Rc<Collection<Map>>),
}

type Map = IndexMap<ScriptValue, ScriptValue, FxBuildHasher>;

#[derive(Clone, Debug)]
pub struct Collection<Items> {
    /// The number of items and bytes of text, counting those of nested values.
    size: usize,
    depth: usize,
    items: Items,
    memory: MemoryCharge,
}

impl<Items: PartialEq> PartialEq for Collection<Items> {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.items == other.items
    }
}

impl<Items: Eq> Eq for Collection<Items> {}

thread_local! {
    /// Glyphs and moves are texts of one letter, which a search makes by the million.
    static LETTERS: [Rc<Text>; 128] =
        std::array::from_fn(|code| Rc::new(Text::new(&char::from(code as u8).to_string())));
}

/// A map keeps a hash and an index beside each key and value.
fn map_memory(map: &Map) -> usize {
    map.len() * 3 * size_of::<ScriptValue>()
}

fn check_limits(size: usize, depth: usize) -> Result<(), Problem> {
    let limit = if size > VALUE_SIZE {
        format!("a value is limited to {VALUE_SIZE} items or bytes of text")
    } else if depth > NESTING {
        format!("lists are nested deeper than the limit of {NESTING}")
    } else if live_bytes() > VALUES_MB << 20 {
        format!("all values together are limited to {VALUES_MB} MB")
    } else {
        return Ok(());
    };
    Err(Problem::new(ErrorCode::Limit, limit))
}

impl ScriptValue {
    /// A map. Of two pairs with one key, the later value counts.
    pub fn map<Key: Into<Self>>(pairs: impl IntoIterator<Item = (Key, Self)>) -> Self {
        let items: Map = pairs
            .into_iter()
            .map(|(key, value)| (key.into(), value))
            .collect();
        let parts = || items.keys().chain(items.values());
        Self::Map(Rc::new(Collection {
            size: parts().fold(items.len(), |size, part| size.saturating_add(part.size())),
            depth: 1 + parts().map(Self::depth).max().unwrap_or_default(),
            memory: MemoryCharge::new(map_memory(&items)),
            items,
        }))
    }

    pub fn as_map(&self) -> Option<&Map> {
        if let Self::Map(map) = self {
            Some(&map.items)
        } else {
            None
        }
    }

    /// The order of `sort`: numbers, then texts, then lists by their items, then maps as they come.
    pub fn order(&self, other: &Self) -> Ordering {
        let rank = |value: &Self| match value {
            Self::Number(_) => 0,
            Self::Text(_) => 1,
            Self::List(_) => 2,
            Self::Map(_) => 3,
        };
        match (self, other) {
            (Self::Number(left), Self::Number(right)) => left.cmp(right),
            (Self::Text(left), Self::Text(right)) => left.as_str().cmp(right.as_str()),
            (Self::List(left), Self::List(right)) => {
                let pairs = left.items.iter().zip(&right.items);
                pairs
                    .map(|(left, right)| left.order(right))
                    .find(|order| order.is_ne())
                    .unwrap_or(left.items.len().cmp(&right.items.len()))
            }
            _ => rank(self).cmp(&rank(other)),
        }
    }

    /// The empty list, which stands for a missing answer.
    pub fn nothing() -> Self {
        std::iter::empty::<Self>().collect()
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self {
            Some(text.as_str())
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
            Self::Text(text) => text.as_str().len(),
            Self::List(list) => list.size,
            Self::Map(map) => map.size,
        }
    }

    fn depth(&self) -> usize {
        match self {
            Self::Number(_) | Self::Text(_) => 0,
            Self::List(list) => list.depth,
            Self::Map(map) => map.depth,
        }
    }

    /// Checks the limits on size, depth and total memory. Every text and list that a script builds
    /// goes through this.
    pub fn within_limits(self) -> Result<Self, Problem> {
        check_limits(self.size(), self.depth()).map(|()| self)
    }

    /// Concatenates two texts or two lists. Any other pair gives `None`.
    pub fn concat(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Text(left), Self::Text(right)) => {
                Some([left.as_str(), right.as_str()].concat().as_str().into())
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
            text.push(tail);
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
            Self::Map(_) => "map",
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
            Self::Text(text) if f.alternate() => f.write_str(text.as_str()),
            Self::Text(text) => Quoted(text.as_str()).fmt(f),
            Self::Map(map) if map.items.is_empty() => f.write_str("map()"),
            Self::Map(map) => {
                let pairs = map
                    .items
                    .iter()
                    .map(|(key, value)| format!("[{key}, {value}]"));
                write!(f, "map([{}])", joined(pairs, ", "))
            }
            Self::List(list) => write!(f, "[{}]", joined(&list.items, ", ")),
        }
    }
}

impl Hash for ScriptValue {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Number(number) => number.hash(state),
            Self::Text(text) => text.as_str().hash(state),
            Self::List(list) => list.items.hash(state),
            // Equal maps may hold their keys in different orders.
            Self::Map(map) => map.size.hash(state),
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
        Self::Text(match text.as_bytes() {
            &[letter] => LETTERS.with(|letters| Rc::clone(&letters[usize::from(letter)])),
            _ => Rc::new(Text::new(text)),
        })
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
        Self::List(Rc::new(Collection {
            size,
            depth,
            memory: MemoryCharge::new(size_of_val(&*items)),
            items,
        }))
    }
}
