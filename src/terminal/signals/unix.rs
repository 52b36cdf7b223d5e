//! Cleans up and restores the terminal on a fatal signal, and exits when the terminal is closed.

use std::fs::File;
use std::io::stdin;
use std::sync::atomic::Ordering;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use ratatui::crossterm::{event, execute};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::termios::{OptionalActions, Termios, tcgetattr, tcgetpgrp, tcsetattr};
use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};
use signal_hook::low_level::emulate_default_handler;

use super::{CAN_END_AT_ONCE, FULL_SCREEN, leave_full_screen};
use crate::host::cleanup;
use crate::host::threads::take_no_signals;

const FATAL: [i32; 3] = [SIGTERM, SIGHUP, SIGQUIT];
/// How long to wait for the terminal to be restored. If its output is blocked, the program ends
/// anyway.
const RESTORE_TIMEOUT: Duration = Duration::from_millis(500);
/// How long to wait for child processes to end and for their folders to be removed.
const CLEANUP_TIMEOUT: Duration = Duration::from_secs(10);

pub fn watch() {
    let signals = signal_hook::iterator::Signals::new(FATAL);
    for signal in FATAL {
        let _ =
            signal_hook::flag::register_conditional_default(signal, Arc::clone(&CAN_END_AT_ONCE));
    }
    let modes = tcgetattr(stdin()).ok();
    thread::spawn(move || {
        take_no_signals();
        let Ok(mut signals) = signals else { return };
        let Some(signal) = signals.forever().next() else {
            return;
        };
        run_within(RESTORE_TIMEOUT, move || restore(modes));
        run_within(CLEANUP_TIMEOUT, cleanup::before_exit);
        let _ = emulate_default_handler(signal);
    });
    thread::spawn(exit_on_hangup);
}

fn run_within(timeout: Duration, work: impl FnOnce() + Send + 'static) {
    let (done, wait) = mpsc::channel();
    let _ = thread::Builder::new().spawn(move || {
        work();
        done.send(())
    });
    let _ = wait.recv_timeout(timeout);
}

/// Restores the terminal's modes, unless another process group is in the foreground. Errors are
/// ignored, since the terminal may be gone.
fn restore(modes: Option<Termios>) {
    if tcgetpgrp(stdin()).is_ok_and(|foreground| foreground != rustix::process::getpgrp()) {
        return;
    }
    if let Some(modes) = &modes {
        let _ = tcsetattr(stdin(), OptionalActions::Now, modes);
    }
    leave_full_screen();
    if let Ok(mut terminal) = File::options().write(true).open("/dev/tty") {
        let _ = execute!(terminal, event::DisableBracketedPaste);
    }
}

/// Exits if the terminal closes in full-screen mode. That can happen without a SIGHUP, and
/// crossterm would then retry its read for ever.
fn exit_on_hangup() {
    take_no_signals();
    let keyboard = stdin();
    let mut watched = [PollFd::new(&keyboard, PollFlags::empty())];
    while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
    if watched[0].revents().contains(PollFlags::HUP) && FULL_SCREEN.load(Ordering::SeqCst) {
        let _ = emulate_default_handler(SIGHUP);
    }
}
