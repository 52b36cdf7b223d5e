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

/// The browser that a person has `named`, or else those that are installed. There is at least one.
pub fn browsers(named: Option<&Path>) -> Result<Vec<PathBuf>, Problem> {
    let (found, message) = match named {
        Some(named) => (
            Vec::from_iter(which::which(named)),
            format!(
                "the browser {} is not there, or is no program",
                named.display()
            ),
        ),
        None => (
            usual_places()
                .flat_map(which::which_all)
                .flatten()
                .collect(),
            "no browser was found to open the page in".into(),
        ),
    };
    // The browser is started in another folder.
    let found: Vec<_> = found.iter().flat_map(std::path::absolute).collect();
    Some(found)
        .filter(|found| !found.is_empty())
        .ok_or_else(|| {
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
