//! A student's program as a child process. Its time and its output are limited.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::confinement::Access;
use super::error_summary::error_summary;
use crate::host::cleanup::CleanupGuard;

const OUTPUT_MB: u64 = 8;
/// How often a process that prints nothing is checked for having ended.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// When to stop waiting for a process.
#[derive(Clone, Copy)]
pub struct ProcessLimits {
    pub timeout: Duration,
    pub is_interrupted: fn() -> bool,
}

/// A running child process. Dropping it kills its whole process group.
pub struct Process {
    _kill_on_drop: CleanupGuard,
    child: SharedChild,
    input: Option<ChildStdin>,
    /// The lines of its standard output. `None` means that it has passed the limit on output.
    lines: Receiver<Option<String>>,
    /// What its standard error says went wrong. It is sent when that stream ends.
    error: Receiver<String>,
}

impl Process {
    /// Without `access` it can do all that the user can.
    pub fn start(mut command: Command, access: Option<Access>) -> io::Result<Self> {
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let (child, _kill_on_drop) = match access {
            Some(access) => {
                command
                    .env("TMPDIR", access.scratch)
                    .env("XDG_CACHE_HOME", access.scratch);
                access.confine(|| start_in_group(command))?
            }
            None => start_in_group(command)?,
        };
        let input = child.lock().stdin().take();
        let output = child
            .lock()
            .stdout()
            .take()
            .ok_or(io::ErrorKind::BrokenPipe)?;
        let errors = child
            .lock()
            .stderr()
            .take()
            .ok_or(io::ErrorKind::BrokenPipe)?;
        let (line_sender, lines) = channel();
        let (error_sender, error) = channel();
        let process = Self {
            _kill_on_drop,
            child,
            input,
            lines,
            error,
        };
        thread::Builder::new().spawn(move || {
            let mut output = output.take(OUTPUT_MB << 20);
            let all_sent = lines_of(&mut output).all(|line| line_sender.send(Some(line)).is_ok());
            if all_sent && output.limit() == 0 {
                let _ = line_sender.send(None);
            }
        })?;
        thread::Builder::new().spawn(move || error_sender.send(error_summary(errors)))?;
        Ok(process)
    }

    /// Writes a line to standard input. A failure is ignored here, since it shows when the answer
    /// is read.
    pub fn send_line(&mut self, line: &str) {
        if let Some(input) = &mut self.input {
            let _ = input.write_all(format!("{line}\n").as_bytes());
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The next line of output, or `None` once the process has ended. An error says which limit it
    /// passed.
    pub fn next_line(
        &mut self,
        since: Instant,
        bounds: ProcessLimits,
    ) -> Result<Option<String>, String> {
        let mut pause = Duration::from_micros(200);
        while since.elapsed() < bounds.timeout && !(bounds.is_interrupted)() {
            match self.lines.recv_timeout(POLL_INTERVAL) {
                Ok(line) => {
                    return line
                        .map(Some)
                        .ok_or(format!("It printed more than {OUTPUT_MB} MB."));
                }
                // The process has ended, but its own children may still hold the pipe open.
                Err(RecvTimeoutError::Timeout) if self.has_ended() => {
                    drop(self.child.lock().start_kill())
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) if self.has_ended() => return Ok(None),
                Err(RecvTimeoutError::Disconnected) => {
                    thread::sleep(pause);
                    pause = POLL_INTERVAL.min(2 * pause);
                }
            }
        }
        Err(format!(
            "It did not answer within {:.1} s.",
            bounds.timeout.as_secs_f64()
        ))
    }

    fn has_ended(&mut self) -> bool {
        !matches!(self.child.lock().inner_mut().try_wait(), Ok(None))
    }

    /// If the process has ended with a failure: a message with its status and the error that it
    /// printed.
    pub fn failure(&mut self) -> Option<String> {
        let status = self
            .child
            .lock()
            .inner_mut()
            .try_wait()
            .ok()?
            .filter(|status| !status.success())?;
        let _ = self.child.lock().start_kill();
        let error = self
            .error
            .recv_timeout(10 * POLL_INTERVAL)
            .unwrap_or_default();
        Some(format!("It ended with {status}. {error}").trim_end().into())
    }
}

/// The ends of a program's standard input and output.
#[cfg(feature = "page")]
#[cfg_attr(windows, expect(dead_code))]
pub struct Server {
    pub input: std::process::ChildStdin,
    pub output: std::process::ChildStdout,
}

/// Starts a program that runs until the guard kills its whole process group.
#[cfg(feature = "page")]
pub fn start_server(
    mut command: Command,
) -> io::Result<(Server, std::process::ChildStderr, CleanupGuard)> {
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let (child, guard) = start_in_group(command)?;
    let mut child = child.lock();
    match (
        child.stdin().take(),
        child.stdout().take(),
        child.stderr().take(),
    ) {
        (Some(input), Some(output), Some(errors)) => Ok((Server { input, output }, errors, guard)),
        _ => Err(io::ErrorKind::BrokenPipe.into()),
    }
}

fn start_in_group(command: Command) -> io::Result<(SharedChild, CleanupGuard)> {
    #[cfg(unix)]
    let group = process_wrap::std::ProcessGroup::leader();
    #[cfg(windows)]
    let group = process_wrap::std::JobObject;
    CleanupGuard::new(|| {
        let child = SharedChild(Arc::new(Mutex::new(
            CommandWrap::from(command).wrap(group).spawn()?,
        )));
        Ok((child.clone(), move || child.kill_and_wait()))
    })
}

/// The child is shared with its [`CleanupGuard`], whose action may run on another thread.
#[derive(Clone)]
struct SharedChild(Arc<Mutex<Box<dyn ChildWrapper>>>);

impl SharedChild {
    fn lock(&self) -> MutexGuard<'_, Box<dyn ChildWrapper>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn kill_and_wait(&self) {
        let mut child = self.lock();
        // Kills the group and then the child itself. These calls fail only if nothing is left to
        // kill.
        let _ = child.start_kill();
        let _ = child.inner_mut().start_kill();
        let _ = child.inner_mut().wait();
    }
}

pub fn lines_of(stream: impl Read) -> impl Iterator<Item = String> {
    BufReader::new(stream)
        .split(b'\n')
        .map_while(Result::ok)
        .map(|line| String::from_utf8_lossy(&line).into_owned())
}
