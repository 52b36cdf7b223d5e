//! Seeded choices. Every random number is derived here from `next_u64`, because the ranges and
//! shuffles of `rand` change their values between versions and seeded results must not.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};

/// The number that decides every random choice of a session.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seed(pub i64);

/// Gives each use of a seed its own random stream. Changing a number changes the seeded results.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    RandomRobots = 1,
    Autoplay = 2,
    Generator = 3,
    Script = 4,
    Puzzles = 5,
    Cases = 6,
}

pub(crate) struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// A stream that depends on the seed, the purpose and `context` alone.
    pub(crate) fn new(
        seed: Seed,
        purpose: Purpose,
        context: impl IntoIterator<Item = u64>,
    ) -> Self {
        let mut stream = Self::from_u64(seed.0.cast_unsigned());
        for value in std::iter::once(purpose as u64).chain(context) {
            stream = Self::from_u64(stream.0.next_u64() ^ value);
        }
        stream
    }

    /// The stream for generating a board or a maze, after `earlier_uses` others from the same seed.
    pub(crate) fn for_generator(seed: Seed, earlier_uses: u64) -> Self {
        Self::new(seed, Purpose::Generator, [earlier_uses])
    }

    fn from_u64(value: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(value))
    }

    /// A number in `0..bound`, or 0 when the range is empty.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A number from `first` to `last`, both included.
    pub(crate) fn between(&mut self, first: i64, last: i64) -> i64 {
        let count = u128::from(last.abs_diff(first)) + 1;
        first.wrapping_add_unsigned(((u128::from(self.0.next_u64()) * count) >> 64) as u64)
    }

    /// True with a probability of `chance` percent.
    pub(crate) fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// Removes a random item. The order of the others changes.
    pub(crate) fn take<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }
}
