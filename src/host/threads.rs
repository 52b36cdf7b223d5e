//! Threads with the stack, and the signals, that their work needs.

use std::io;
use std::thread::Builder;

/// Enough for the deepest nesting that the limits allow. A main thread has as little as 1 MB.
pub const STACK_BYTES: usize = 64 << 20;

/// Does the program's work on a deep stack. That thread alone takes signals, so that Ctrl-Z and
/// `kill` stop it before it does anything more.
pub fn on_deep_stack<T: Send + 'static>(work: fn() -> T) -> io::Result<T> {
    let worker = Builder::new().name("main".into()).stack_size(STACK_BYTES).spawn(work)?;
    take_no_signals();
    Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}

/// Blocks all signals on the calling thread, so that other threads receive them.
pub fn take_no_signals() {
    // Blocking signals fails only for invalid arguments, so the result can be ignored.
    #[cfg(unix)]
    let _ = nix::sys::signal::SigSet::all().thread_block();
}
