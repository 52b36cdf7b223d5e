//! The buffers of standard output and standard error. They are shared, so that a write to a file
//! such as `/dev/stdout` can wait for what was printed before it.

use std::io::{self, BufWriter, Stderr, Stdout, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

const BUFFER_BYTES: usize = 1 << 16;

pub fn out() -> MutexGuard<'static, BufWriter<Stdout>> {
    static OUT: LazyLock<Mutex<BufWriter<Stdout>>> =
        LazyLock::new(|| Mutex::new(BufWriter::with_capacity(BUFFER_BYTES, io::stdout())));
    OUT.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn err() -> MutexGuard<'static, BufWriter<Stderr>> {
    static ERR: LazyLock<Mutex<BufWriter<Stderr>>> =
        LazyLock::new(|| Mutex::new(BufWriter::with_capacity(BUFFER_BYTES, io::stderr())));
    ERR.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A failure is ignored here, since the console meets it again and reports it.
pub fn flush() {
    let _ = out().flush();
    let _ = err().flush();
}
