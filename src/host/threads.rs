//! Threads with the stack, and the signals, that their work needs.

use std::io;
use std::sync::RwLock;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread::Builder;
use std::time::Duration;

#[cfg(unix)]
use nix::sys::signal::{SigSet, SigmaskHow, Signal, raise};

/// Enough for the deepest nesting that the limits allow. A main thread has as little as 1 MB.
pub const STACK_BYTES: usize = 64 << 20;

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long interrupted work gets to end by itself, and so to clear its progress bar.
const GRACE_PERIOD: Duration = Duration::from_millis(300);

/// Does the program's work on a deep stack. That thread alone takes signals, so that Ctrl-Z and
/// `kill` stop it before it does anything more.
pub fn on_deep_stack<T: Send + 'static>(work: fn() -> T) -> io::Result<T> {
    let worker = Builder::new()
        .name("main".into())
        .stack_size(STACK_BYTES)
        .spawn(work)?;
    take_no_signals();
    Ok(worker
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}

/// Does work that may not notice an interruption. `None` means that there was one. The work may
/// then still be running, so the program has to end.
pub fn until_interrupted<T: Send + 'static>(
    is_interrupted: fn() -> bool,
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<Option<T>> {
    let (still_working, ended) = channel::<()>();
    let worker = Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let _dropped_at_the_end = still_working;
        work()
    })?;
    while ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) && !is_interrupted() {
    }
    if is_interrupted() {
        let _ = ended.recv_timeout(GRACE_PERIOD);
        return Ok(None);
    }
    Ok(Some(
        worker
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
    ))
}

/// Held for reading during [`holding_signals`].
static SIGNALS_HELD: RwLock<()> = RwLock::new(());

/// Does short work that no signal may cut off, such as the life of a temporary file. A signal takes
/// effect afterwards.
pub fn holding_signals<T>(work: impl FnOnce() -> T) -> T {
    let _held = SIGNALS_HELD.read();
    #[cfg(unix)]
    let before = SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK);
    let done = work();
    #[cfg(unix)]
    let _ = before.and_then(|mask| mask.thread_set_mask());
    done
}

/// Makes [`holding_signals`] work on the threads that are started from now on. Without it, a signal
/// that one of them holds back would end the program through another.
pub fn relay_fatal_signals() {
    #[cfg(unix)]
    {
        let fatal = SigSet::from_iter([
            Signal::SIGINT,
            Signal::SIGTERM,
            Signal::SIGHUP,
            Signal::SIGQUIT,
        ]);
        let relay = move || {
            while let Ok(signal) = fatal.thread_block().and_then(|()| fatal.wait()) {
                let _no_work = SIGNALS_HELD.write();
                let _ = fatal.thread_unblock().and_then(|()| raise(signal));
            }
        };
        if Builder::new().spawn(relay).is_ok() {
            let _ = fatal.thread_block();
        }
    }
}

/// Blocks all signals on the calling thread, so that other threads receive them.
pub fn take_no_signals() {
    // Blocking signals fails only for invalid arguments, so the result can be ignored.
    #[cfg(unix)]
    let _ = SigSet::all().thread_block();
}
