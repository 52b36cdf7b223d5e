//! Ctrl-C, and leaving the terminal as it was found, and no child process behind, however the
//! program ends.

#[cfg(unix)]
mod unix;

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};

use ratatui::crossterm::{cursor, event, execute, terminal};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// While this is true there is nothing to restore or clean up, so a fatal signal ends the program
/// at once, even if its output is blocked.
static CAN_END_AT_ONCE: LazyLock<Arc<AtomicBool>> =
    LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static MAY_HAVE_CHILDREN: AtomicBool = AtomicBool::new(false);
static FULL_SCREEN: AtomicBool = AtomicBool::new(false);

/// Records whether the terminal's modes are changed, and so have to be restored on a fatal signal.
pub fn set_terminal_changed(is_changed: bool) {
    CAN_END_AT_ONCE.store(
        !is_changed && !MAY_HAVE_CHILDREN.load(Ordering::SeqCst),
        Ordering::SeqCst,
    );
}

/// Makes the handlers of [`guard_terminal`] end child processes and remove their folders on a fatal
/// signal.
pub fn expect_child_processes() {
    MAY_HAVE_CHILDREN.store(true, Ordering::SeqCst);
    CAN_END_AT_ONCE.store(false, Ordering::SeqCst);
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

pub fn clear_interrupt() {
    INTERRUPTED.store(false, Ordering::Relaxed);
}

/// From now on Ctrl-C only sets a flag.
pub fn catch_ctrl_c() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // Without the handler Ctrl-C ends the program, which the autosave makes harmless.
        let _ = signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&INTERRUPTED));
    });
}

/// From now on Ctrl-C only sets a flag, and a panic or a fatal signal restores the terminal.
pub fn guard_terminal() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        catch_ctrl_c();
        let default_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            leave_full_screen();
            default_hook(panic);
        }));
        #[cfg(unix)]
        unix::watch();
    });
}

pub fn enter_full_screen() -> std::io::Result<()> {
    guard_terminal();
    FULL_SCREEN.store(true, Ordering::SeqCst);
    set_terminal_changed(true);
    terminal::enable_raw_mode()?;
    // Not every terminal has an alternate screen.
    let clear = terminal::Clear(terminal::ClearType::All);
    execute!(
        std::io::stdout(),
        terminal::EnterAlternateScreen,
        clear,
        ReportClicks,
        cursor::Hide
    )?;
    // The old console of Windows cannot tell a paste from typing, and says so with an error.
    let _ = execute!(std::io::stdout(), event::EnableBracketedPaste);
    Ok(())
}

/// Turns on reports of mouse clicks. crossterm's `EnableMouseCapture` would also report every
/// motion.
struct ReportClicks;

impl ratatui::crossterm::Command for ReportClicks {
    fn write_ansi(&self, out: &mut impl std::fmt::Write) -> std::fmt::Result {
        out.write_str("\x1b[?1000h\x1b[?1006h")
    }

    #[cfg(windows)]
    fn execute_winapi(&self) -> std::io::Result<()> {
        event::EnableMouseCapture.execute_winapi()
    }

    #[cfg(windows)]
    fn is_ansi_code_supported(&self) -> bool {
        false
    }
}

pub fn leave_full_screen() {
    if FULL_SCREEN.swap(false, Ordering::SeqCst) {
        // Each step is worth trying even if another fails, and there is nowhere to report a
        // failure.
        let mut out = std::io::stdout();
        let _ = execute!(out, event::DisableBracketedPaste);
        let _ = execute!(
            out,
            event::DisableMouseCapture,
            terminal::Clear(terminal::ClearType::All),
            cursor::MoveTo(0, 0),
            terminal::LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
        let _ = out.flush();
        set_terminal_changed(false);
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    /// No input is known to cause a panic, so this test runs itself on a pseudo-terminal and panics
    /// there.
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
        assert!(
            !pty.slave
                .spawn_command(command)
                .unwrap()
                .wait()
                .unwrap()
                .success()
        );
        assert_eq!(pty.master.get_termios(), before);

        drop(pty.slave);
        let mut output = Vec::new();
        let mut terminal = vt100::Parser::default();
        pty.master
            .try_clone_reader()
            .unwrap()
            .read_to_end(&mut output)
            .unwrap();
        terminal.process(&output);
        assert!(
            !terminal.screen().alternate_screen()
                && terminal.screen().contents().contains("on purpose")
        );
    }
}
