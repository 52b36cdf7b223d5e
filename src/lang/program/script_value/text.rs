//! A text whose characters are found in constant time.

use std::cell::RefCell;
use std::ops::Range;

use super::memory::MemoryCharge;

#[derive(Debug)]
pub struct Text {
    text: String,
    length: usize,
    /// Where each character ends, as far as any has been asked for. ASCII needs none of this.
    ends: RefCell<Vec<u32>>,
    memory: MemoryCharge,
}

impl Text {
    pub fn new(text: &str) -> Self {
        let length = text.chars().count();
        Self {
            text: text.into(),
            length,
            ends: RefCell::default(),
            memory: charge_for(text, length),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The number of characters.
    pub fn length(&self) -> usize {
        self.length
    }

    pub fn push(&mut self, tail: &Self) {
        self.text += &tail.text;
        self.length += tail.length;
        self.memory = charge_for(&self.text, self.length);
    }

    /// The range counts characters from 0, and lies within the text.
    pub fn characters(&self, range: Range<usize>) -> &str {
        &self.text[self.bytes_of(range.start)..self.bytes_of(range.end)]
    }

    fn bytes_of(&self, characters: usize) -> usize {
        if characters == 0 || self.length == self.text.len() {
            return characters;
        }
        let mut ends = self.ends.borrow_mut();
        let mut end = ends.last().copied().unwrap_or_default();
        let missing = characters.saturating_sub(ends.len());
        for symbol in self.text[end as usize..].chars().take(missing) {
            end += symbol.len_utf8() as u32;
            ends.push(end);
        }
        ends[characters - 1] as usize
    }
}

fn charge_for(text: &str, length: usize) -> MemoryCharge {
    let ends = if length == text.len() { 0 } else { length };
    MemoryCharge::new(text.len() + ends * size_of::<u32>())
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Text {}
