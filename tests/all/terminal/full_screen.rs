//! Full-screen play and the viewer.

use super::{CTRL_C, CTRL_D, LEFT, RIGHT, Terminal};
use crate::support::{Folder, GAME};

impl Terminal {
    fn click_cell(&mut self, row: usize, col: usize) -> &mut Self {
        self.click(row + 2, 3 * col + 3)
    }
}

#[test]
fn a_whole_game_is_set_up_with_the_mouse_played_and_recorded() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &["play", "--record", "r"]);
    terminal.shows("Setup").keys("\r").shows("not on the board");
    terminal.click_cell(2, 3).keys("u").shows("your ship at 2,3").keys("q").shows("`q` cannot be placed");
    terminal
        .keys(RIGHT)
        .keys("a")
        .shows("asteroid at 2,4")
        .keys("\x1b[3~")
        .shows("Removed")
        .keys("M")
        .click_cell(3, 5)
        .keys("r");
    terminal
        .click_on("Start")
        .shows("Round 1: 1 inactive mine, 1 robot")
        .shows("!")
        .keys("x")
        .shows("w a s d")
        .keys("?")
        .shows("Play d");
    terminal
        .keys("d")
        .shows("You win: no robot is left")
        .keys("w\x1a")
        .shows("Undid")
        .click_on("End")
        .shows("you ended the game");
    assert!(terminal.keys("q").ends());
    folder.run(&["replay", "r"]).exits(0).prints("Verified 12 steps");
}

#[test]
fn a_large_maze_scrolls_and_takes_only_the_arrow_keys() {
    let folder = Folder::new().with("m.emf", format!("1{}g\n{}", "-".repeat(198), "x".repeat(200)));
    let mut terminal = Terminal::with_env(&folder, &["play", "m.emf"], &[("NO_COLOR", "1")]);
    terminal
        .shows("part of 2 x 200")
        .keys("d")
        .shows("arrow keys.")
        .keys(RIGHT)
        .shows("→ → 1")
        .shows("player 1 wins");
    assert!(!terminal.has_colour());
    terminal
        .resize(3, 9)
        .shows("grid")
        .resize(30, 120)
        .shows("Restart")
        .keys("\x12")
        .shows("as it was loaded");
}

#[test]
fn the_terminal_is_restored_on_every_way_out() {
    let folder = Folder::new();
    for keys in ["\x1b", CTRL_C, CTRL_D] {
        assert!(Terminal::open(&folder, &["play"]).shows("Quit").keys(keys).ends());
    }
    assert!(!Terminal::open(&folder, &["play"]).shows("Quit").terminate().ends());
    folder.run(&["play"]).exits(2).complains("needs a terminal");
}

#[test]
fn play_in_the_repl_shares_its_session() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &["--seed", "1"]);
    terminal
        .prompts("setup>")
        .keys("play\r")
        .shows("Random board")
        .keys("\x07\r")
        .shows("Round 1")
        .keys(CTRL_C)
        .prompts("play, round 1>");
    assert!(terminal.keys("undo\r").prompts("setup>").keys(CTRL_D).ends());
}

#[test]
fn the_viewer_steps_plays_and_hands_over_without_touching_the_file() {
    let folder = Folder::new();
    folder.record(&format!("{GAME}; note Watch this\nmove w,w"));
    let before = folder.read("game.replay.yaml");
    let mut terminal = Terminal::open(&folder, &["replay", "game.replay.yaml", "--step"]);
    terminal
        .shows("Step 0 of 8")
        .keys(RIGHT)
        .shows("your ship at 5,5")
        .keys("+++ ")
        .shows("Step 8 of 8, paused")
        .shows("Watch this");
    terminal
        .keys(LEFT)
        .shows("Step 7 of")
        .keys("g5\r")
        .shows("Step 5 of")
        .keys("t")
        .shows("Undo")
        .keys("s")
        .shows("You move to 6,5");
    assert!(terminal.keys(CTRL_C).ends());
    assert_eq!(folder.read("game.replay.yaml"), before);
}
