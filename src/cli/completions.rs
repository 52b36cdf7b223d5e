//! `gridplay completions`.

use clap::CommandFactory;

use super::args::Cli;
use crate::interp::Stop;
use crate::terminal::console::Console;

pub fn completions(shell: clap_complete::Shell, console: &mut Console) -> Result<(), Stop> {
    // `clap_complete` panics if a write fails, so it is given a buffer rather than standard output.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "gridplay", &mut script);
    console.print(&String::from_utf8_lossy(&script))
}
