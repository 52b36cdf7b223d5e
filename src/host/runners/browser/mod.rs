//! An installed browser, run headless and driven through the DevTools protocol.

mod connection;
mod find;
mod tab;

use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use super::process::{ProcessLimits, lines_of, start_server};
use crate::base::cause::Cause;
use crate::base::problem::{Problem, Warning};
use crate::base::words::brief;
use crate::host::cleanup::{CleanupGuard, temp_folder};
use crate::marking::exercises::page::{Site, Tab};
use connection::{POLL_INTERVAL, interrupted};

/// How long the browser may take over its own work, as opposed to a page's.
const BROWSER_TIMEOUT: Duration = Duration::from_secs(60);

const FLAGS: &[&str] = &[
    "--headless",
    "--remote-debugging-port=0",
    "--no-startup-window",
    // Each tab answers its page's requests itself. These close the ways that lead past it: sockets
    // and WebRTC.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--block-new-web-contents",
    "--js-flags=--max-old-space-size=512",
    // The rest only saves time, or keeps the browser from reaching for the network and the user's
    // keys.
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-dev-shm-usage",
    "--disable-extensions",
    // The last five are parts of the browser's own window, which it would draw even when headless.
    "--disable-features=BackForwardCache,MediaRouter,PaintHolding,RenderDocument,Translate,\
     InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup,WebUIReloadButton",
    "--disable-gpu",
    "--disable-ipc-flooding-protection",
    "--disable-quic",
    "--disable-sync",
    "--mute-audio",
    "--no-first-run",
    "--password-store=basic",
    "--use-mock-keychain",
];

/// A running browser with a profile of its own. Dropping it ends the browser and removes the
/// profile.
pub struct Browser {
    /// The address of its DevTools socket.
    address: String,
    limits: ProcessLimits,
    // Fields are dropped in order, so the browser has ended before its profile is removed.
    _process: CleanupGuard,
    _profile: CleanupGuard,
}

impl Browser {
    /// Starts the browser that is `named`, or else an installed one. The warning says that it has
    /// no sandbox.
    pub fn start(
        named: Option<&Path>,
        limits: ProcessLimits,
    ) -> Result<(Self, Option<Warning>), Problem> {
        let program = find::browser(named)?;
        let (browser, warning) = match Self::launch(&program, true, limits) {
            // The sandbox cannot run as root, nor in some containers. The browser then says so, and
            // ends.
            Err(Failure::Ended(said)) if said.contains("sandbox") => {
                let message = "the browser cannot use its sandbox here, so pages run without it";
                (
                    Self::launch(&program, false, limits),
                    Some(Warning::new(message)),
                )
            }
            launched => (launched, None),
        };
        match browser {
            Ok(browser) => Ok((browser, warning)),
            Err(Failure::Interrupted) => Err(interrupted()),
            Err(Failure::Ended(said)) => {
                let last_words = said.lines().last().unwrap_or("it ended without a word");
                let message = format!(
                    "cannot start the browser {}: {}",
                    program.display(),
                    brief(last_words, 300)
                );
                Err(Problem::new(Cause::System, message)
                    .with_help("`--browser FILE` names a Chrome, Chromium or Edge"))
            }
        }
    }

    fn launch(program: &Path, has_sandbox: bool, limits: ProcessLimits) -> Result<Self, Failure> {
        let (profile, _profile) = temp_folder(&[])?;
        let mut command = Command::new(program);
        command
            .args(FLAGS)
            .arg(format!("--user-data-dir={}", profile.display()));
        command.args((!has_sandbox).then_some("--no-sandbox"));
        // A browser that is killed would leave its temporary files and crash reports behind
        // elsewhere.
        command
            .env("TMPDIR", &profile)
            .env("CHROME_CONFIG_HOME", &profile);
        let (errors, _process) = start_server(command)?;
        let (sender, lines) = channel();
        // The stream is read to its end, since the browser would stop if it could not write.
        std::thread::Builder::new()
            .spawn(move || lines_of(errors).for_each(|line| drop(sender.send(line))))?;

        let began = Instant::now();
        let mut said = String::new();
        while began.elapsed() < BROWSER_TIMEOUT {
            match lines.recv_timeout(POLL_INTERVAL) {
                _ if (limits.is_interrupted)() => return Err(Failure::Interrupted),
                Ok(line) => match line.strip_prefix("DevTools listening on ") {
                    Some(address) => {
                        return Ok(Self {
                            address: address.trim().into(),
                            limits,
                            _process,
                            _profile,
                        });
                    }
                    None if said.len() < 1 << 16 && !line.trim().is_empty() => {
                        said += &(line + "\n")
                    }
                    None => {}
                },
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Failure::Ended(said)),
            }
        }
        Err(Failure::Ended("it did not answer as a Chrome does".into()))
    }

    /// A tab that shares nothing with any other. It is opened when it is first used.
    pub fn tab(&self, site: Site) -> Box<dyn Tab> {
        Box::new(tab::BrowserTab::new(&self.address, site, self.limits))
    }
}

enum Failure {
    /// The browser did not come up, and said this.
    Ended(String),
    Interrupted,
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::Ended(error.to_string())
    }
}
