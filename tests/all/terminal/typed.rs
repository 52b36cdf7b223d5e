//! What only a prompt takes. `src/app/tests/typed.rs` has the corners, through the same
//! interpreter.

use super::{CTRL_C, CTRL_D, Terminal};
use crate::support::{Folder, run};

const MAZE: &str = "maze layout { xxxxx x1--x x-x-x x--gx xx-xx }";

fn repl(folder: &Folder) -> Terminal {
    let mut terminal = Terminal::open(folder, &["--seed", "1", "--record", "r.replay.yaml"]);
    terminal.prompts("setup>");
    terminal
}

#[test]
fn a_maze_is_played_with_bare_letters_and_exported_as_a_test() {
    let folder = Folder::new();
    let mut terminal = repl(&folder);
    terminal
        .keys("6 * 7\r")
        .shows("\n42")
        .keys(&format!("{MAZE}\r"))
        .prompts("maze, player 1>");
    terminal
        .keys("hint\r")
        .shows("Play r (right)")
        .keys("r\r")
        .prompts("maze, solved>");
    terminal
        .keys("expo\t")
        .shows("export FILE [from N]")
        .keys("\"my tests/a.grid\"\r");
    terminal
        .shows("`gridplay test \"my tests/a.grid\"`")
        .keys("spaceship\r")
        .prompts("setup>");
    assert!(terminal.keys(CTRL_D).ends());

    assert!(folder.read("r.replay.yaml").contains("maze move r"));
    folder.run(&["test", "my tests/a.grid"]).exits(0);
    folder
        .run(&["export", "r.replay.yaml", "-o", "b.grid"])
        .exits(0);
    assert_eq!(folder.read("my tests/a.grid"), folder.read("b.grid"));
}

#[test]
fn clear_empties_the_screen_and_puzzles_come_back_to_the_session() {
    let folder = Folder::new();
    let mut terminal = repl(&folder);
    terminal
        .keys("place u 1 1; start\r")
        .prompts("end, round 0>");
    terminal
        .keys("clear\r")
        .until(|terminal| terminal.screen().trim() == "end, round 0>");
    terminal
        .keys("puzzles maze\r")
        .shows("Task:")
        .keys("export p.grid\r")
        .shows("cannot be exported");
    terminal.keys("play\r").shows("`quit` leaves");
    terminal.keys("quit\r").prompts("end, round 0>");
}

#[test]
fn the_full_screens_command_line_takes_the_same() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &["play"]);
    terminal
        .shows("Start")
        .keys(":111 * 111\r")
        .shows("12321")
        .keys(&format!(":{MAZE}\r:r\r:history\r"));
    terminal
        .shows("2  maze move r")
        .keys(":export p.html\r")
        .shows("Wrote p.html");
    assert!(terminal.keys(CTRL_C).ends());
    assert!(folder.read("p.html").contains("maze move r"));
}

#[test]
fn a_paste_in_full_screen_goes_to_the_command_line_and_moves_no_ship() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &["play"]);
    terminal
        .shows("Start")
        .keys(":new random; start\r")
        .shows("Round 1");
    terminal
        .keys("\x1b[200~let seeds = 1234\rlet was = 5\r$seeds * $was + $round\r\x1b[201~\r")
        .shows("6171");
    assert!(terminal.keys(CTRL_C).ends());
}

#[test]
fn scripts_and_pipes_keep_their_meaning() {
    for typed in [
        "1 + 2",
        "$round",
        "l",
        "vars",
        "history",
        "clear",
        "puzzles",
        "export a.grid",
        "spaceship",
        "maze",
    ] {
        let script = format!("{MAZE}\n{typed}");
        run(&script).exits(2);
        Folder::new().pipe(&[], script).exits(2);
    }
    run("vars").complains("can be typed at the prompt");
    let calls = format!("{MAZE}\ncells(\"r\")\ndef export() {{ return 77 }}\nexport()\nshow");
    let output = Folder::new().pipe(&["--json"], calls).exits(0).json();
    assert!(output.iter().all(|answer| answer["text"].is_null()));
    assert!(output.last().unwrap()["space"].is_object());
}

#[test]
fn a_saved_session_is_resumed_by_its_number_with_its_variables_and_procedures() {
    let folder = Folder::new();
    for typed in [
        "new; let x = 6; def seven() { return 7 }; record mine; print 1000 + 1\r",
        "maze new 5 5; print 1000 + 1\r",
    ] {
        let mut terminal = Terminal::open(&folder, &[]);
        assert!(
            terminal
                .prompts("setup>")
                .keys(typed)
                .shows("1001")
                .settled()
                .keys(CTRL_D)
                .ends()
        );
    }
    let list = folder.run(&["resume", "--list"]).exits(0).stdout;
    let [first, second] = list.lines().collect::<Vec<_>>()[..] else {
        panic!("{list}");
    };
    assert!(
        first.starts_with(" 1") && first.contains("ago") && first.contains("maze"),
        "{list}"
    );
    assert!(
        second.contains("spaceship") && second.contains("1 step"),
        "{list}"
    );
    folder.run(&["replay", "2"]).prints("A new, empty game");
    folder
        .run(&["replay", "3"])
        .exits(2)
        .complains("no saved session 3");
    for name in ["2", "mine.replay.yaml"] {
        let mut terminal = Terminal::open(&folder, &["resume", name]);
        assert!(
            terminal
                .prompts("setup>")
                .keys("$x * seven()\r")
                .shows("\n42")
                .settled()
                .keys(CTRL_D)
                .ends()
        );
    }
}
