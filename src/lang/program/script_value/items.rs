//! Reading and setting the items of a value.

use std::rc::Rc;

use super::{Collection, MemoryCharge, ScriptValue, check_limits, map_memory};
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::base::words::counted;

impl ScriptValue {
    /// The number of items, keys or characters.
    pub fn length(&self) -> Option<usize> {
        match self {
            Self::Number(_) => None,
            Self::Text(text) => Some(text.length()),
            Self::List(list) => Some(list.items.len()),
            Self::Map(map) => Some(map.items.len()),
        }
    }

    /// `VALUE[KEY]`. Lists and texts count from 1.
    pub fn item(&self, key: &Self) -> Result<Self, Problem> {
        match self {
            Self::Number(_) => Err(self.type_error("a list before `[`")),
            Self::List(list) => Ok(list.items[self.index_of(key)?].clone()),
            Self::Text(text) => {
                let index = self.index_of(key)?;
                Ok(text.characters(index..index + 1).into())
            }
            Self::Map(map) => map.items.get(key).cloned().ok_or_else(|| {
                let message = format!("the map has no key {}", key.shown());
                Problem::new(Cause::WrongValue, message)
                    .with_help("`KEY in $map` tells whether it has one")
            }),
        }
    }

    /// `VALUE[FIRST..LAST]`: those of these items or characters that there are.
    pub fn slice(&self, first: i64, last: i64) -> Result<Self, Problem> {
        let length = self.length().unwrap_or_default() as i64;
        let end = last.clamp(0, length);
        let range = first.saturating_sub(1).clamp(0, end) as usize..end as usize;
        match self {
            Self::Number(_) | Self::Map(_) => Err(self.type_error("a list or a text to slice")),
            _ if first < 1 => Err(self.no_item(first)),
            Self::List(list) => Self::from_iter(list.items[range].iter().cloned()).within_limits(),
            Self::Text(text) => Self::from(text.characters(range)).within_limits(),
        }
    }

    /// Fails as [`Self::set_item`] would have to, and changes nothing.
    pub fn check_set_item(&self, keys: &[Self], value: &Self) -> Result<(), Problem> {
        let (mut old, mut size) = (self.clone(), self.size() + value.size());
        for (number, key) in (1..).zip(keys) {
            old = match &old {
                Self::Map(map) if number == keys.len() && !map.items.contains_key(key) => {
                    size += 1 + key.size();
                    Self::Number(0)
                }
                Self::Map(_) | Self::List(_) => old.item(key)?,
                _ => return Err(old.type_error("a list or a map to set an item of")),
            };
        }
        let depth = keys.iter().map(Self::depth).fold(value.depth(), usize::max);
        check_limits(size - old.size(), keys.len() + depth)
    }

    /// `let NAME[KEY][KEY] = VALUE`. It copies only what another value shares.
    pub fn set_item(&mut self, keys: &[Self], value: Self) {
        let [key, inner @ ..] = keys else {
            return *self = value;
        };
        let set = |item: &mut Self, size: &mut usize, depth: &mut usize| {
            *size -= item.size();
            item.set_item(inner, value);
            *size += item.size();
            *depth = (*depth).max(1 + item.depth().max(key.depth()));
        };
        match (self, key) {
            (Self::List(list), &Self::Number(number)) => {
                let Collection {
                    items, size, depth, ..
                } = Rc::make_mut(list);
                set(&mut items[number as usize - 1], size, depth);
            }
            (Self::Map(map), _) => {
                let Collection {
                    items,
                    size,
                    depth,
                    memory,
                } = Rc::make_mut(map);
                let item = items.entry(key.clone()).or_insert_with(|| {
                    *size += 1 + key.size();
                    Self::Number(0)
                });
                set(item, size, depth);
                *memory = MemoryCharge::new(map_memory(items));
            }
            _ => {}
        }
    }

    fn index_of(&self, key: &Self) -> Result<usize, Problem> {
        let &Self::Number(number) = key else {
            return Err(key.type_error("a number"));
        };
        if (1..=self.length().unwrap_or_default() as i64).contains(&number) {
            Ok(number as usize - 1)
        } else {
            Err(self.no_item(number))
        }
    }

    #[cold]
    fn no_item(&self, number: i64) -> Problem {
        let noun = if self.as_text().is_some() {
            "character"
        } else {
            "item"
        };
        let length = counted(self.length().unwrap_or_default(), noun);
        let message = format!("{} has no {noun} {number}: it has {length}", self.shown());
        let mut problem = Problem::new(Cause::WrongValue, message);
        problem.help = (number < 1).then(|| "lists count from 1, as rows do".into());
        problem
    }
}
