//! Finds an installed Chrome, Chromium or Edge.

use std::path::{Path, PathBuf};

use crate::base::cause::Cause;
use crate::base::problem::Problem;

const ON_PATH: [&str; 8] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
];
const ON_MACOS: [&str; 3] = ["Google Chrome", "Chromium", "Microsoft Edge"];
const ON_WINDOWS: [&str; 3] = [
    r"Google\Chrome\Application\chrome.exe",
    r"Chromium\Application\chrome.exe",
    r"Microsoft\Edge\Application\msedge.exe",
];

/// The browser that a person has `named`, or else the first that is installed.
pub fn browser(named: Option<&Path>) -> Result<PathBuf, Problem> {
    let (found, message) = match named {
        Some(named) => (
            which::which(named).ok(),
            format!(
                "the browser {} is not there, or is no program",
                named.display()
            ),
        ),
        None => (
            usual_places().find_map(|place| which::which(place).ok()),
            "no browser was found to open the page in".into(),
        ),
    };
    found.ok_or_else(|| {
        Problem::new(Cause::Unavailable, message).with_help(
            "install Chrome, Chromium or Edge, or name its program with `--browser FILE`",
        )
    })
}

fn usual_places() -> impl Iterator<Item = PathBuf> {
    let on_macos = ON_MACOS
        .iter()
        .map(|name| format!("/Applications/{name}.app/Contents/MacOS/{name}").into());
    let on_windows = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"]
        .into_iter()
        .filter_map(std::env::var_os)
        .flat_map(|folder| ON_WINDOWS.map(|program| Path::new(&folder).join(program)));
    ON_PATH
        .iter()
        .map(PathBuf::from)
        .chain(on_macos)
        .chain(on_windows)
}
