//! A line from a terminal that allows no editing.

use std::io::{self, IsTerminal, Write};

use rustyline::error::ReadlineError;

use crate::terminal::signals;

/// Reads a line. rustyline has a fallback for such terminals, but Ctrl-C cannot interrupt it.
pub fn read_line(prompt: &str) -> Result<String, ReadlineError> {
    let mut out: Box<dyn Write> = if io::stdout().is_terminal() {
        Box::new(io::stdout())
    } else {
        Box::new(io::stderr())
    };
    signals::clear_interrupt();
    write!(out, "{prompt}").and_then(|()| out.flush())?;
    while !is_line_ready() {
        if signals::is_interrupted() {
            writeln!(out)?;
            return Err(ReadlineError::Interrupted);
        }
    }
    let mut line = String::new();
    if io::stdin().read_line(&mut line)? == 0 {
        return Err(ReadlineError::Eof);
    }
    Ok(line.trim_end_matches(['\n', '\r']).to_owned())
}

/// Waits up to 100 ms for a line on standard input.
#[cfg(unix)]
fn is_line_ready() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let timeout = Timespec {
        tv_sec: 0,
        tv_nsec: 100_000_000,
    };
    !matches!(
        poll(
            &mut [PollFd::new(&io::stdin(), PollFlags::IN)],
            Some(&timeout)
        ),
        Ok(0) | Err(rustix::io::Errno::INTR)
    )
}

#[cfg(not(unix))]
fn is_line_ready() -> bool {
    true
}
