//! A student's program as a child process. It is bounded, and is no sandbox.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::base::words::brief;

const OUTPUT_MB: u64 = 8;
/// How often a silent process is looked at.
const GLANCE: Duration = Duration::from_millis(20);

#[derive(Clone, Copy)]
pub struct Bounds {
    pub timeout: Duration,
    pub is_interrupted: fn() -> bool,
}

/// Dropping it ends its whole group.
pub struct Process {
    child: Box<dyn ChildWrapper>,
    /// None says that it has printed too much.
    lines: Receiver<Option<String>>,
    last_complaint: Receiver<String>,
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        let group = process_wrap::std::ProcessGroup::leader();
        #[cfg(windows)]
        let group = process_wrap::std::JobObject;
        let mut child = CommandWrap::from(command).wrap(group).spawn()?;
        let (output, errors) =
            child.stdout().take().zip(child.stderr().take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let ((say, lines), (complain, last_complaint)) = (channel(), channel());
        let process = Self { child, lines, last_complaint };
        thread::Builder::new().spawn(move || {
            let mut output = output.take(OUTPUT_MB << 20);
            let is_heard = lines_of(&mut output).all(|line| say.send(Some(line)).is_ok());
            (is_heard && output.limit() == 0).then(|| say.send(None))
        })?;
        thread::Builder::new().spawn(move || {
            let mut errors = errors;
            let said: Vec<String> =
                lines_of((&mut errors).take(1 << 16)).filter(|line| !line.trim().is_empty()).collect();
            let ending =
                said[said.len().saturating_sub(4)..].iter().map(|line| brief(line.trim(), 160).into_owned());
            (complain.send(ending.collect::<Vec<_>>().join(" | ")), io::copy(&mut errors, &mut io::sink()))
        })?;
        Ok(process)
    }

    /// A process that does not listen is found out by its answer.
    pub fn say(&mut self, line: &str) {
        let _ = self.child.stdin().as_mut().map(|input| input.write_all(format!("{line}\n").as_bytes()));
    }

    pub fn close_input(&mut self) {
        self.child.stdin().take();
    }

    /// None once it has ended. The error is the bound that it passed.
    pub fn next_line(&mut self, since: Instant, bounds: Bounds) -> Result<Option<String>, String> {
        let mut pause = Duration::from_micros(200);
        while since.elapsed() < bounds.timeout && !(bounds.is_interrupted)() {
            match self.lines.recv_timeout(GLANCE) {
                Ok(line) => return line.map(Some).ok_or(format!("It printed more than {OUTPUT_MB} MB.")),
                // What it started may still hold the pipe open.
                Err(RecvTimeoutError::Timeout) if self.has_ended() => drop(self.child.start_kill()),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) if self.has_ended() => return Ok(None),
                Err(RecvTimeoutError::Disconnected) => {
                    thread::sleep(pause);
                    pause = GLANCE.min(2 * pause);
                }
            }
        }
        Err(format!("It did not answer within {:.1} s.", bounds.timeout.as_secs_f64()))
    }

    fn has_ended(&mut self) -> bool {
        !matches!(self.child.inner_mut().try_wait(), Ok(None))
    }

    /// Once it has ended: how it failed, if it did.
    pub fn failure(&mut self) -> Option<String> {
        let status = self.child.inner_mut().try_wait().ok()?.filter(|status| !status.success())?;
        let _ = self.child.start_kill();
        Some(
            format!(
                "It ended with {status}. {}",
                self.last_complaint.recv_timeout(10 * GLANCE).unwrap_or_default()
            )
            .trim_end()
            .into(),
        )
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It fails only where nothing is left to end.
        let _ = (self.child.start_kill(), self.child.inner_mut().start_kill(), self.child.inner_mut().wait());
    }
}

fn lines_of(stream: impl Read) -> impl Iterator<Item = String> {
    BufReader::new(stream)
        .split(b'\n')
        .map_while(Result::ok)
        .map(|line| String::from_utf8_lossy(&line).into_owned())
}
