//! An installed browser, run headless and driven through the DevTools protocol.

mod connection;
mod find;
mod tab;
mod transport;

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::sync_channel;
use std::time::{Duration, Instant};

use super::process::{ProcessLimits, lines_of, start_server};
use crate::base::cause::Cause;
use crate::base::problem::{Problem, Warning};
use crate::base::words::{brief, joined};
use crate::host::cleanup::{CleanupGuard, temp_folder};
use crate::marking::exercises::page::{Site, Tab, TabError};
use connection::{Connection, Link, interrupted};

/// How long the browser may take over its own work, as opposed to a page's.
const BROWSER_TIMEOUT: Duration = Duration::from_secs(60);

/// How many lines of its standard error are kept, to say why it has not started.
const LINES_KEPT: usize = 200;

const FLAGS: &[&str] = &[
    "--headless",
    "--no-startup-window",
    // Each tab answers its page's requests itself. These close the ways that lead past it: sockets
    // and WebRTC.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--block-new-web-contents",
    // Otherwise a script from an http:// address is dropped before the tab can report it.
    "--allow-running-insecure-content",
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
    link: Arc<Link>,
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
        let programs = find::browsers(named)?;
        let mut started = Self::start_program(&programs[0], limits);
        // What is installed under a browser's name may only say how to get one, as on Ubuntu.
        for program in &programs[1..] {
            if started
                .as_ref()
                .is_err_and(|problem| problem.cause == Cause::System)
            {
                started = Self::start_program(program, limits).or(started);
            }
        }
        started
    }

    fn start_program(
        program: &Path,
        limits: ProcessLimits,
    ) -> Result<(Self, Option<Warning>), Problem> {
        let (browser, warning) = match Self::launch(program, true, limits) {
            // The sandbox cannot run as root, nor in some containers. The browser then says so, and
            // ends.
            Err(Failure::Ended(said)) if said.contains("sandbox") => {
                let message = "the browser cannot use its sandbox here, so pages run without it";
                (
                    Self::launch(program, false, limits),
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
        let profile = std::path::absolute(profile)?;
        let mut command = transport::command(program, &profile);
        command
            .args(FLAGS)
            .arg(format!("--user-data-dir={}", profile.display()));
        command.args((!has_sandbox).then_some("--no-sandbox"));
        // A browser that is killed would leave its crash reports behind elsewhere.
        command.env("CHROME_CONFIG_HOME", &profile);
        let (server, errors, _process) = start_server(command)?;
        let (sender, lines) = sync_channel(LINES_KEPT);
        // The stream is read to its end, since the browser would stop if it could not write.
        std::thread::Builder::new()
            .spawn(move || lines_of(errors).for_each(|line| drop(sender.try_send(line))))?;
        let next_line = |wait| lines.recv_timeout(wait).ok();
        let address = || {
            let mut lines = std::iter::from_fn(|| next_line(BROWSER_TIMEOUT));
            lines.find_map(|line| Some(line.strip_prefix("DevTools listening on ")?.trim().into()))
        };
        let (send, messages) = transport::connect(server, address)?;
        let link = Link::new(send, messages)?;

        let mut connection = Connection::new(&link, limits.is_interrupted);
        let asked = connection.send("Browser.getVersion", serde_json::json!({}));
        match asked.and_then(|_| connection.receive(Instant::now(), BROWSER_TIMEOUT)) {
            Ok(_) => Ok(Self {
                link,
                limits,
                _process,
                _profile,
            }),
            Err(_) if (limits.is_interrupted)() => Err(Failure::Interrupted),
            Err(TabError::Hang) => Err(Failure::Ended("it did not answer as a Chrome does".into())),
            Err(_) => {
                let said =
                    std::iter::from_fn(|| next_line(Duration::from_secs(1))).take(LINES_KEPT);
                Err(Failure::Ended(joined(
                    said.filter(|line| !line.trim().is_empty()),
                    "\n",
                )))
            }
        }
    }

    /// A tab that shares nothing with any other. It is opened when it is first used.
    pub fn tab(&self, site: Site) -> Box<dyn Tab> {
        Box::new(tab::BrowserTab::new(&self.link, site, self.limits))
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
