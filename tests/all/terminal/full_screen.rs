//! Full-screen play and the viewer.

use super::{CTRL_C, CTRL_D, LEFT, RIGHT, Terminal, UP};
use crate::support::{Folder, GAME};

impl Terminal {
    fn click_cell(&mut self, row: usize, col: usize) -> &mut Self {
        self.click(2 * row, 4 * col)
    }
}

#[test]
fn a_whole_game_is_set_up_with_the_mouse_played_and_recorded() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &["play", "--record", "r"]);
    terminal
        .shows("Setup")
        .keys("\r")
        .shows("your ship is not on");
    terminal
        .click_cell(2, 3)
        .keys("u")
        .shows("your ship at 2,3")
        .keys("q")
        .shows("`q` cannot be placed");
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
    folder
        .run(&["replay", "r"])
        .exits(0)
        .prints("Verified 12 steps");
}

#[test]
fn a_large_maze_scrolls_and_takes_only_the_arrow_keys() {
    let folder = Folder::new().with(
        "m.emf",
        format!("1{}g\n{}", "-".repeat(198), "x".repeat(200)),
    );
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
        .shows("Hint")
        .resize(30, 120)
        .shows("Restart")
        .keys("\x12")
        .shows("The maze is as it was");
}

#[test]
fn the_terminal_is_restored_on_every_way_out() {
    let folder = Folder::new();
    for keys in ["\x1b", CTRL_C, CTRL_D] {
        assert!(
            Terminal::open(&folder, &["play"])
                .shows("Quit")
                .keys(keys)
                .ends()
        );
    }
    assert!(
        !Terminal::open(&folder, &["play"])
            .shows("Quit")
            .terminate()
            .ends()
    );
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
    assert!(
        terminal
            .keys("undo\r")
            .prompts("setup>")
            .keys(CTRL_D)
            .ends()
    );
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

#[test]
fn the_board_grows_with_the_window_and_a_click_still_finds_its_cell() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &["play"]);
    for way_in in [
        "Random board",
        "Robots: hunter",
        "Puzzles",
        "Lessons",
        "Maze size",
    ] {
        terminal.shows(way_in);
    }
    terminal
        .resize(45, 160)
        .shows("▄██████▄")
        .click(41, 90)
        .keys("r")
        .shows("a robot at 10,10")
        .shows("██ ██ ██");
    assert!(
        !terminal
            .click_on("Maze size")
            .shows("31 x 47")
            .keys("\t")
            .shows("Slide to")
            .settled()
            .screen()
            .to_lowercase()
            .contains("robot")
    );
}

#[test]
fn the_command_line_completes_and_remembers() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &["play"]);
    terminal
        .shows("Quit")
        .keys(":let Far = 7; plac\t")
        .shows("KIND ROW COL")
        .keys("u $F\t 2\r")
        .shows("your ship at 7,2");
    assert!(
        terminal
            .keys(&format!(":{UP}\r"))
            .shows("already holds")
            .keys(":quit\r")
            .ends()
    );
}

#[test]
fn the_reply_is_seen_after_the_move_and_one_key_goes_back_to_the_losing_one() {
    let folder = Folder::new().with("a.grid", "layout fill a { u..mm.r ....... }; start; move d");
    let mut terminal = Terminal::open(&folder, &["play", "a.grid"]);
    let robots = |terminal: &Terminal| {
        terminal
            .screen()
            .lines()
            .nth(2)
            .unwrap_or_default()
            .chars()
            .position(|symbol| symbol == '[')
    };
    let before = robots(terminal.shows("Round 2"));
    terminal
        .keys("s")
        .until(|terminal| terminal.screen().contains('↓') && robots(terminal) == before)
        .shows("Round 3");
    terminal
        .keys("d")
        .shows("A draw")
        .keys("\x1a\x1a:layout fill a { u..r.am }; start; move d,d\r")
        .shows("The computer wins");
    terminal.keys("\r").shows("No move is to blame");
    terminal
        .keys(":layout fill a { u.... ..a.r ..aaa maaaa }; start; move d,d\r")
        .shows("Round 2")
        .keys("\r")
        .shows("You lost it here")
        .shows("Hint");
}

#[test]
fn lessons_and_puzzles_run_full_screen_and_leave_the_game_as_it_was() {
    let folder = Folder::new().with("a.grid", "place u 7 7");
    let mut terminal = Terminal::open(&folder, &["play", "a.grid"]);
    terminal
        .click_on("Lessons")
        .click_on("Robots")
        .shows("1 move left")
        .keys("a")
        .shows("Try again")
        .keys("\rs")
        .shows("Well done");
    terminal
        .keys("\r")
        .shows("Win in one")
        .keys("d")
        .shows("Continue")
        .keys("\r")
        .shows("2 tries")
        .click_on("Leave");
    terminal
        .click_on("Lessons")
        .shows("Robots ✓")
        .keys("\r")
        .shows("Lesson 3 of 8")
        .click_on("Leave");
    terminal
        .click_on("Puzzles")
        .shows("Win in 2: 2 left")
        .click_on("Solution")
        .shows("You win")
        .keys("\r")
        .shows("Puzzle 2");
    assert!(
        terminal
            .click_on("Leave")
            .shows("Random board")
            .keys(":expect user 7 7; quit\r")
            .ends()
    );
}

#[test]
fn the_viewer_exports_a_marked_part_with_its_notes_changed() {
    let folder = Folder::new();
    folder.record(&format!(
        "{GAME}; move w; note old\nmove a; note gone\nmove s; move d"
    ));
    let mut terminal = Terminal::open(&folder, &["replay", "game.replay.yaml", "--step"]);
    terminal
        .shows("Step 0 of 11")
        .keys("g6\ra")
        .keys(RIGHT)
        .keys("n and new\r")
        .shows("old and new");
    terminal
        .keys("g9\rn\x15\r")
        .shows("Step 8 of 10")
        .keys(RIGHT)
        .keys("bnAdded\r")
        .shows("from 6 to 10");
    terminal
        .keys("q")
        .shows("not saved")
        .keys("ecut.replay.yaml\r")
        .shows("Wrote cut.replay.yaml");
    assert!(terminal.keys("q").ends());
    let commands = folder
        .shell("sed -n 's/^command: //p' cut.replay.yaml")
        .stdout;
    assert_eq!(
        commands,
        "|-\nstart\nnote \"old and new\"\nmove a\nmove s\nnote \"Added\"\n"
    );
}

#[test]
fn the_viewer_steps_through_a_script_for_a_lecture_and_gives_nothing_away() {
    let script = format!(
        "{GAME}; note Early\nmove w; maze layout {{ 1-g x2x }}\ntask \"Where?\" predict player(1) solution {{ maze r }}\nnote Later"
    );
    let folder = Folder::new().with("a.grid", script);
    let mut terminal = Terminal::open(&folder, &[]);
    terminal
        .prompts("setup>")
        .keys("replay a.grid\r")
        .shows("Step 0 of 10")
        .keys("]")
        .shows("Step 6 of");
    assert!(!terminal.settled().screen().contains("move w"));
    terminal
        .keys("\x1b[6~")
        .shows("Step 7 of")
        .keys("ts")
        .shows("You move to 5,5")
        .keys("\x1b")
        .shows("Step 7 of");
    let screen = terminal.keys("]").shows("Task: Where?").settled().screen();
    assert!(
        !screen.contains("Later")
            && !screen.contains("answer is")
            && screen.matches("Early").count() == 1,
        "{screen}"
    );
    terminal
        .keys("\x1b[6~")
        .shows("(player 1)")
        .shows("The answer is 1,3.")
        .keys("[[")
        .shows("Step 6 of");
    assert!(terminal.keys("q").prompts("setup>").keys(CTRL_D).ends());
}

#[test]
fn a_cell_is_chosen_with_the_keys_in_full_screen() {
    let folder = Folder::new().with(
        "a.grid",
        "maze layout { 1-g }; task \"Where?\" predict player(1) solution { maze r }",
    );
    let mut terminal = Terminal::open(&folder, &["tutorial", "a.grid", "--full-screen"]);
    terminal
        .shows("Where?")
        .keys(&RIGHT.repeat(5))
        .keys(" ")
        .shows("Chosen: 1,3")
        .keys("\r")
        .shows("Well done!");
}
