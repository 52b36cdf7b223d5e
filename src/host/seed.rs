//! A seed that differs from run to run.

use std::hash::{BuildHasher, RandomState};

use crate::base::rng::Seed;

/// Random seeds stay below this, so that they are easy to type again.
const RANDOM_SEED_LIMIT: u64 = 1_000_000;

pub fn random_seed() -> Seed {
    Seed((RandomState::new().hash_one(()) % RANDOM_SEED_LIMIT) as i64)
}
