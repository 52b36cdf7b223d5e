//! Restores the terminal on a fatal signal, and exits when the terminal is closed.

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

use super::{FULL_SCREEN, IS_TERMINAL_UNCHANGED, leave_full_screen};
use crate::host::threads::take_no_signals;

const FATAL: [i32; 3] = [SIGTERM, SIGHUP, SIGQUIT];
/// How long to wait for the terminal to be restored. If its output is blocked, the program ends anyway.
const RESTORE_TIMEOUT: Duration = Duration::from_millis(500);

pub fn watch() {
    for signal in FATAL {
        let _ = signal_hook::flag::register_conditional_default(signal, Arc::clone(&IS_TERMINAL_UNCHANGED));
    }
    let signals = signal_hook::iterator::Signals::new(FATAL);
    let modes = tcgetattr(stdin()).ok();
    thread::spawn(move || {
        take_no_signals();
        let Ok(mut signals) = signals else { return };
        let Some(signal) = signals.forever().next() else { return };
        let (done, wait) = mpsc::channel();
        thread::spawn(move || {
            restore(modes);
            done.send(())
        });
        let _ = wait.recv_timeout(RESTORE_TIMEOUT);
        let _ = emulate_default_handler(signal);
    });
    thread::spawn(exit_on_hangup);
}

/// Restores the terminal's modes, unless another process group is in the foreground. Errors are ignored,
/// since the terminal may be gone.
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

/// Exits if the terminal closes in full-screen mode. That can happen without a SIGHUP, and crossterm would
/// then retry its read for ever.
fn exit_on_hangup() {
    take_no_signals();
    let keyboard = stdin();
    let mut watched = [PollFd::new(&keyboard, PollFlags::empty())];
    while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
    if watched[0].revents().contains(PollFlags::HUP) && FULL_SCREEN.load(Ordering::SeqCst) {
        let _ = emulate_default_handler(SIGHUP);
    }
}
