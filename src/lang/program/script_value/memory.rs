//! Counts the memory of all values, so that a script cannot fill the machine's.

use std::cell::Cell;

/// The memory that a text, a list or a map is taken to need besides its content.
const OVERHEAD_BYTES: usize = 96;

thread_local! {
    static LIVE_BYTES: Cell<usize> = const { Cell::new(0) };
}

/// The memory of all values that are alive on this thread.
pub fn live_bytes() -> usize {
    LIVE_BYTES.get()
}

/// Adds a value's memory to [`live_bytes`] until it is dropped.
#[derive(Debug)]
pub struct MemoryCharge(usize);

impl MemoryCharge {
    pub fn new(content_bytes: usize) -> Self {
        let bytes = content_bytes + OVERHEAD_BYTES;
        LIVE_BYTES.set(LIVE_BYTES.get() + bytes);
        Self(bytes)
    }
}

impl Clone for MemoryCharge {
    fn clone(&self) -> Self {
        Self::new(self.0 - OVERHEAD_BYTES)
    }
}

impl Drop for MemoryCharge {
    fn drop(&mut self) {
        LIVE_BYTES.set(LIVE_BYTES.get() - self.0);
    }
}
