//! The REPL.

use super::{CTRL_C, CTRL_D, Terminal, UP};
use crate::support::{Folder, GAME};

fn repl(folder: &Folder) -> Terminal {
    let mut terminal = Terminal::open(folder, &["--seed", "1"]);
    terminal.shows("tutorial").prompts("setup>");
    terminal
}

fn saved_sessions(folder: &Folder) -> usize {
    std::fs::read_dir(folder.path("state/gridplay/sessions")).map_or(0, Iterator::count)
}

#[test]
fn a_whole_game_is_played_and_resumed_without_a_file() {
    let folder = Folder::new();
    let mut terminal = repl(&folder);
    terminal
        .keys("place u 1 1\rplace r 3 4\rplace m 6 6\rstart\rmove s\r")
        .prompts("play, round 2>");
    assert!(
        terminal.has_colour()
            && terminal
                .keys("plcae\r")
                .shows("did you mean")
                .keys("quit\r")
                .ends()
    );

    let mut terminal = Terminal::open(&folder, &["resume"]);
    terminal
        .prompts("play, round 2>")
        .keys("record stop\rs\rs\r")
        .shows("The computer wins")
        .prompts("end, round 3>");
    assert!(
        terminal
            .keys("maze new 7 7 players 2; maze l\r")
            .prompts("maze, player 2>")
            .keys(CTRL_D)
            .ends()
    );
    assert_eq!(saved_sessions(&folder), 1);
    folder
        .pipe(&["resume"], "expect outcome computer and maze turn 2")
        .exits(0);
}

#[test]
fn tab_completes_commands_arguments_and_paths_and_hints_show_the_rest() {
    let folder = Folder::new().with("my mazes/first.emf", "1-g");
    let mut terminal = repl(&folder);
    terminal
        .keys("plac\t")
        .shows("place KIND ROW COL")
        .keys("ro\t2 3\r")
        .shows("Placed a robot at 2,3");
    terminal
        .prompts("setup>")
        .keys("maze lo\tmy\tf\t")
        .prompts("setup> maze load \"my mazes/first.emf\"")
        .keys("\r")
        .prompts("maze, player 1>");
}

#[test]
fn blocks_span_lines_and_a_pasted_script_runs() {
    let folder = Folder::new();
    let mut terminal = repl(&folder);
    terminal
        .keys("for i in 1..2 {\rprint \"pass $i\"\r}\r")
        .shows("pass 2")
        .prompts("setup>");
    terminal
        .keys("\x1b[200~layout fill . {\r\n u.r\r\n m\r\n}\r\n# go\r\nstart\x1b[201~\r")
        .prompts("play, round 1>");
}

#[test]
fn two_repls_at_once_both_keep_their_history() {
    let folder = Folder::new();
    let (mut first, mut second) = (repl(&folder), repl(&folder));
    first
        .keys("print \"al\"\"pha\"\r")
        .shows("al\"pha")
        .prompts("setup>");
    second
        .keys("print \"be\"\"ta\"\r")
        .shows("be\"ta")
        .prompts("setup>");
    assert!(first.keys(CTRL_D).ends() && second.keys(CTRL_D).ends());
    repl(&folder)
        .keys(UP)
        .prompts("setup> print \"be\"\"ta\"")
        .keys("\x15\x12pha\r")
        .shows("al\"pha");
    assert_eq!(saved_sessions(&folder), 0);
}

#[test]
fn ctrl_c_drops_the_line_stops_loops_and_searches_and_keeps_the_game() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &["--seed", "1", "--max-steps", "999999999999"]);
    terminal
        .prompts("setup>")
        .keys(&format!("{GAME}; maze new 90 90 players 9\r"))
        .prompts("maze, player 1>");
    terminal
        .keys("new")
        .prompts("maze, player 1> new")
        .keys(CTRL_C)
        .prompts("maze, player 1>");
    terminal
        .keys("end")
        .prompts("maze, player 1> end")
        .keys(CTRL_C)
        .prompts("maze, player 1>");
    terminal
        .keys("print \"lo\"\"op\"; while 1 = 1 { }\r")
        .shows("lo\"op")
        .keys(CTRL_C)
        .shows("stopped by Ctrl-C")
        .prompts("maze, player 1>");
    terminal
        .keys("\x0crepeat 99 { maze solve }\r")
        .shows("Searching")
        .keys(CTRL_C)
        .shows("stopped by Ctrl-C")
        .prompts("maze, player 1>");
    assert!(
        terminal
            .keys("status\r")
            .shows("Player 1 to move")
            .keys("spaceship\r")
            .shows("Round 1: 2 inactive mines")
            .prompts("play, round 1>")
            .keys(CTRL_D)
            .ends()
    );
}

#[test]
fn the_newest_20_sessions_are_kept_and_a_flag_keeps_none() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &["--no-autosave"]);
    assert!(terminal.prompts("setup>").keys("new\rquit\r").ends() && saved_sessions(&folder) == 0);
    (0..25).for_each(|number| {
        folder.write(
            &format!("state/gridplay/sessions/{number:02}.replay.yaml"),
            "",
        )
    });
    assert!(repl(&folder).keys("place u 7 7\rquit\r").ends());
    assert_eq!(saved_sessions(&folder), 20);
    folder.pipe(&["resume"], "expect user 7 7").exits(0);
}

#[test]
fn the_times_of_files_decide_neither_the_last_session_nor_which_are_kept() {
    let folder = Folder::new();
    let into_the_future = || {
        folder
            .shell("touch -t 209901010000 state/gridplay/sessions/0*")
            .exits(0)
    };
    (0..25).for_each(|number| {
        folder.write(
            &format!("state/gridplay/sessions/{number:02}.replay.yaml"),
            "",
        )
    });
    into_the_future();
    assert!(repl(&folder).keys("place u 7 7\rquit\r").ends());
    let mut first = repl(&folder);
    first.keys("place u 1 1\r").shows("Placed");
    assert!(repl(&folder).keys("place u 2 2\rquit\r").ends());
    into_the_future();
    folder.pipe(&["resume"], "expect user 2 2").exits(0);
    assert!(first.keys("place m 5 5\rquit\r").ends());
    folder.pipe(&["resume"], "expect user 1 1").exits(0);
    folder
        .shell("grep -r 'place u 7 7' state/gridplay/sessions")
        .exits(0);
    assert_eq!(saved_sessions(&folder), 20);
}

#[test]
fn a_state_folder_that_cannot_be_written_gives_one_warning() {
    let folder = Folder::new().with("state", "a file is in the way");
    let mut terminal = repl(&folder);
    let screen = terminal
        .keys("seed 1\rseed 2\r")
        .shows("The seed is 2")
        .screen();
    assert_eq!(screen.matches("warning").count(), 1, "{screen}");
}

#[test]
fn it_works_without_colour_and_on_a_dumb_terminal() {
    for env in [("NO_COLOR", "1"), ("TERM", "dumb")] {
        let folder = Folder::new();
        let mut terminal = Terminal::with_env(&folder, &[], &[env]);
        terminal
            .prompts("setup>")
            .keys("layout fill . {\ru.r m\r}; start\r")
            .prompts("play, round 1>")
            .keys("oops\r")
            .shows("no command");
        assert!(!terminal.has_colour() && terminal.prompts("play, round 1>").keys(CTRL_D).ends());
    }
}

#[test]
fn a_fatal_signal_restores_the_terminal() {
    assert!(!repl(&Folder::new()).terminate().ends());
}

#[test]
fn the_tutorial_leaves_the_game_as_it_was() {
    let folder = Folder::new();
    let mut terminal = repl(&folder);
    terminal
        .keys("maze new 5 5\rtutorial\r")
        .prompts("play, round 1>")
        .keys("s\rs\rd\r")
        .shows("Well done")
        .keys("quit\r")
        .prompts("maze, player 1>");
}

#[test]
fn run_i_opens_the_prompt_with_the_scripts_names() {
    let folder = Folder::new().with(
        "a.grid",
        format!("{GAME}; let total = 41; def answer() {{ return $total + 1 }}"),
    );
    let mut terminal = Terminal::open(&folder, &["run", "-qi", "a.grid"]);
    terminal
        .prompts("play, round 1>")
        .keys("print ans\t) + $to\t\r")
        .shows("\n83");
    assert!(terminal.prompts("play, round 1>").keys(CTRL_D).ends());
}

#[test]
fn every_lesson_can_be_read_in_a_small_window_and_is_taken_up_where_it_was_left() {
    let folder = Folder::new();
    let whole = folder.pipe(&["tutorial"], "solution\n".repeat(20)).stdout;
    let mut terminal = Terminal::open(&folder, &["tutorial", "1"]);
    let mut seen = String::new();
    let is_over = |terminal: &Terminal| terminal.screen().contains("end of the tutorial");
    let mut last = String::new();
    while !is_over(terminal.until(|now| {
        is_over(now)
            || now.parser.screen().cursor_position().1 > 0
                && now.screen().trim_end().ends_with('>')
                && now.screen().trim_end() != last
    })) {
        last = terminal.screen().trim_end().to_owned();
        seen += &format!("{last}\n");
        terminal.keys(if last.ends_with("Enter goes on>") {
            "\r"
        } else {
            "solution\r"
        });
    }
    seen += &terminal.screen();
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for line in whole.lines() {
        assert!(words(&seen).contains(&words(line)), "never in view: {line}");
    }

    let folder = Folder::new();
    folder.pipe(&["tutorial", "3"], "d,d,d\nquit").exits(0);
    Terminal::open(&folder, &["tutorial"])
        .shows("at lesson 3, task 2")
        .keys("\r")
        .shows("Lure the robot");
}

#[test]
fn one_input_draws_one_board_and_a_refusal_is_one_line() {
    let mut terminal = Terminal::open(&Folder::new(), &[]);
    terminal
        .prompts("setup>")
        .keys("layout fill a { u..mm.r }; start\r");
    let screen = terminal.prompts("play, round 1>").settled().screen();
    assert!(
        screen.matches("9 10").count() == 1 && screen.contains("u your ship"),
        "{screen}"
    );
    let screen = terminal
        .keys("s\r")
        .shows("error[asteroid]")
        .settled()
        .screen();
    assert!(!screen.contains("╭"), "{screen}");
    terminal.keys("? suppose\r").shows("a copy of both games");
    terminal
        .keys("suppose { move d }\r")
        .shows("Round 2")
        .prompts("play, round 1>");
}
