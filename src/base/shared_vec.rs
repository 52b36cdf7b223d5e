//! A list that is cheap to copy, since copies share all but its last items.

use std::collections::VecDeque;
use std::ops::Index;
use std::sync::Arc;

const CHUNK: usize = 256;

#[derive(Clone, Debug)]
pub struct SharedVec<T> {
    /// Each has [`CHUNK`] items.
    chunks: Arc<VecDeque<Arc<[T]>>>,
    tail: Vec<T>,
    /// How many items at the front are no longer part of the list.
    forgotten: usize,
}

impl<T> Default for SharedVec<T> {
    fn default() -> Self {
        Self {
            chunks: Arc::default(),
            tail: Vec::new(),
            forgotten: 0,
        }
    }
}

impl<T: Clone> SharedVec<T> {
    pub fn len(&self) -> usize {
        self.chunks.len() * CHUNK + self.tail.len() - self.forgotten
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        let index = index.checked_add(self.forgotten)?;
        match index.checked_sub(self.chunks.len() * CHUNK) {
            Some(in_tail) => self.tail.get(in_tail),
            None => Some(&self.chunks[index / CHUNK][index % CHUNK]),
        }
    }

    pub fn last(&self) -> Option<&T> {
        self.get(self.len().checked_sub(1)?)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        self.iter_from(0)
    }

    pub fn iter_from(
        &self,
        first: usize,
    ) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        (first..self.len()).map(|index| &self[index])
    }

    pub fn push(&mut self, item: T) {
        // Waiting for two chunks keeps a pop after each push from copying one back every time.
        if self.tail.len() == 2 * CHUNK {
            Arc::make_mut(&mut self.chunks).push_back(self.tail.drain(..CHUNK).collect());
        }
        self.tail.push(item);
    }

    pub fn pop(&mut self) -> Option<T> {
        if self.is_empty() {
            return None;
        }
        if self.tail.is_empty() {
            self.tail = Arc::make_mut(&mut self.chunks).pop_back()?.to_vec();
        }
        self.tail.pop()
    }

    pub fn truncate(&mut self, length: usize) {
        while self.len() > length {
            self.pop();
        }
    }

    pub fn forget_first(&mut self) {
        self.forgotten += usize::from(!self.is_empty());
        if self.forgotten >= CHUNK && Arc::make_mut(&mut self.chunks).pop_front().is_some() {
            self.forgotten -= CHUNK;
        }
    }
}

impl<T: Clone> Index<usize> for SharedVec<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        self.get(index).expect("the index is within the list")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_behaves_as_a_deque_and_leaves_its_copies_alone() {
        let (mut shared, mut plain) = (SharedVec::default(), VecDeque::new());
        for (pushed, forgotten, popped) in [
            (700, 300, 100),
            (3, 0, 400),
            (1500, 256, 1),
            (0, 2000, 5),
            (600, 1, 0),
        ] {
            let (copy, copied) = (shared.clone(), plain.clone());
            (0..pushed).for_each(|item| (shared.push(item), plain.push_back(item)).0);
            (0..forgotten).for_each(|_| (shared.forget_first(), plain.pop_front()).0);
            (0..popped).for_each(|_| assert_eq!(shared.pop(), plain.pop_back()));
            assert!(shared.iter().eq(&plain) && copy.iter().eq(&copied));
        }
    }
}
