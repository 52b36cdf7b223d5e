//! Ctrl-C, and leaving the terminal as it was found however the program ends.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};

use ratatui::crossterm::{cursor, event, execute, terminal};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static FULL_SCREEN: AtomicBool = AtomicBool::new(false);

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

pub fn forget_interrupt() {
    INTERRUPTED.store(false, Ordering::Relaxed);
}

/// From now on Ctrl-C only sets a flag, and a panic or a fatal signal restores the terminal.
pub fn guard_terminal() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // Without the handler Ctrl-C ends the program, which the autosave makes harmless.
        let _ = signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&INTERRUPTED));
        let default_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            leave_full_screen();
            default_hook(panic);
        }));
        #[cfg(unix)]
        restore_on_fatal_signal();
    });
}

#[cfg(unix)]
fn restore_on_fatal_signal() {
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};

    let signals = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGQUIT]);
    let (Ok(mut signals), modes) = (signals, tcgetattr(std::io::stdin())) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            leave_full_screen();
            // The program is ending, and the terminal may be gone already.
            let _ = execute!(std::io::stdout(), event::DisableBracketedPaste);
            let _ = modes.as_ref().map(|modes| tcsetattr(std::io::stdin(), OptionalActions::Now, modes));
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

pub fn enter_full_screen() -> std::io::Result<()> {
    guard_terminal();
    FULL_SCREEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(std::io::stdout(), terminal::EnterAlternateScreen, event::EnableMouseCapture, cursor::Hide)
}

pub fn leave_full_screen() {
    if FULL_SCREEN.swap(false, Ordering::SeqCst) {
        // Each part is worth trying even if another fails, and nobody is left to tell.
        let mut out = std::io::stdout();
        let _ = execute!(out, event::DisableMouseCapture, terminal::LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
        let _ = out.flush();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    /// The program has no known way to panic, so this test starts itself on a terminal, and does.
    #[test]
    fn a_panic_restores_the_terminal() {
        if std::env::var_os("PANIC_FULL_SCREEN").is_some() {
            super::enter_full_screen().unwrap();
            panic!("on purpose");
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let before = pty.master.get_termios();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_restores_the_terminal", "--nocapture"]);
        command.env("PANIC_FULL_SCREEN", "1");
        command.env("RUST_BACKTRACE", "0");
        assert!(!pty.slave.spawn_command(command).unwrap().wait().unwrap().success());
        assert_eq!(pty.master.get_termios(), before);

        drop(pty.slave);
        let (mut output, mut terminal) = (Vec::new(), vt100::Parser::default());
        pty.master.try_clone_reader().unwrap().read_to_end(&mut output).unwrap();
        terminal.process(&output);
        assert!(!terminal.screen().alternate_screen() && terminal.screen().contents().contains("on purpose"));
    }
}
