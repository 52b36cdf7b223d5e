//! Terminals that are odd, closed or shared.

use super::{CTRL_C, CTRL_D, Terminal, UP};
use crate::support::{BINARY, Folder, GAME};

fn shell(folder: &Folder) -> Terminal {
    let env = [("PS1", "sh>"), ("G", BINARY), ("PATH", "/usr/bin:/bin")];
    let mut terminal = Terminal::of_program(folder, "/bin/sh", &["-i"], &env);
    terminal.prompts("sh>");
    terminal
}

#[test]
fn play_asks_only_for_clicks_and_passes_over_alt() {
    let folder = Folder::new().with("a.grid", GAME);
    let mut terminal = Terminal::open(&folder, &["play", "a.grid"]);
    terminal.shows("Round 1");
    assert_eq!(
        terminal.parser.screen().mouse_protocol_mode(),
        vt100::MouseProtocolMode::PressRelease
    );
    terminal
        .keys("\x1bdw")
        .shows("You move to 4,5")
        .shows("Round 2");
}

#[test]
fn a_suspended_repl_and_a_blocked_run_end_when_they_are_killed() {
    let folder = Folder::new();
    let mut terminal = shell(&folder);
    terminal
        .keys("$G\r")
        .prompts("setup>")
        .keys("\x1a")
        .prompts("sh>");
    terminal
        .keys("jobs -p > pid; kill $(cat pid); bg; wait $(cat pid); echo status $?\r")
        .shows("status 143");
    terminal
        .prompts("sh>")
        .keys("clear; mkfifo p; exec 3<> p; sh -c 'echo $$ > pid; exec $G > p'; echo then $?\r");
    terminal
        .prompts("setup>")
        .keys("save started; repeat 99999 { show }\r");
    folder
        .shell("until [ -e started ]; do sleep 0.05; done; kill $(cat pid)")
        .exits(0);
    terminal.shows("then 143");
}

#[test]
fn typing_into_a_pipeline_has_a_prompt_and_survives_a_slip() {
    let folder = Folder::new();
    let mut terminal = shell(&folder);
    terminal
        .keys("$G | tee log\r")
        .prompts("setup>")
        .keys("oops\r")
        .shows("no command")
        .prompts("setup>");
    terminal
        .keys("maze new 3 3\r")
        .prompts("maze, player 1>")
        .keys(CTRL_D)
        .prompts("sh>");
    assert!(folder.read("log").contains("> maze new 3 3") && !folder.read("log").contains('\x1b'));
}

#[test]
fn ctrl_c_leaves_an_open_block_on_a_dumb_terminal() {
    let folder = Folder::new();
    let mut terminal = Terminal::with_env(&folder, &[], &[("TERM", "dumb")]);
    terminal
        .prompts("setup>")
        .keys("repeat 2 {\r")
        .prompts("...")
        .keys(CTRL_C)
        .prompts("setup>");
    assert!(
        terminal
            .keys("seed 7\r")
            .shows("The seed is 7")
            .keys(CTRL_D)
            .ends()
    );
}

#[test]
fn tab_completes_any_file_name_to_one_that_opens() {
    for name in ["cost$5.grid", "co\"st `a\\b`.grid"] {
        let folder = Folder::new().with(name, "seed 42");
        Terminal::open(&folder, &[])
            .prompts("setup>")
            .keys("source co\t\r")
            .shows("The seed is 42");
    }
}

#[test]
fn long_lines_break_between_words() {
    let folder = Folder::new();
    let line = |words| ["abcdef"].repeat(words).join(" ");
    let mut terminal = Terminal::open(&folder, &["run", "-e", &format!("note {}", line(13))]);
    terminal.shows(&format!("{}\n{}\n", line(11), line(2)));
}

#[cfg(target_os = "linux")]
#[test]
fn a_byte_that_is_no_utf_8_does_not_end_the_history() {
    let folder = Folder::new().with("state/gridplay/history", b"#V2\nnote caf\xe9\nseed 5\n");
    let mut terminal = Terminal::open(&folder, &[]);
    assert!(
        terminal
            .prompts("setup>")
            .keys(UP)
            .prompts("setup> seed 5")
            .keys("6\r")
            .shows("is 56")
            .keys("quit\r")
            .ends()
    );
    assert!(
        folder
            .read("state/gridplay/history")
            .contains("\nseed 5\nseed 56\n")
    );
}
