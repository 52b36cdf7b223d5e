//! Drives the real binary through a pseudo-terminal, and reads its screen.

mod full_screen;
mod mishaps;
mod repl;
mod typed;

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::{BINARY, Folder};

/// Only a test that is about to fail waits this long.
const TIMEOUT: Duration = Duration::from_secs(30);

const UP: &str = "\x1b[A";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";

/// A program on a pseudo-terminal. `shows`, `prompts` and `until` wait for its screen, and panic on
/// a timeout.
struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    pty: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    modes_before: String,
}

impl Terminal {
    fn open(folder: &Folder, args: &[&str]) -> Self {
        Self::with_env(folder, args, &[])
    }

    fn with_env(folder: &Folder, args: &[&str], env: &[(&str, &str)]) -> Self {
        Self::of_program(folder, BINARY, args, env)
    }

    fn of_program(folder: &Folder, program: &str, args: &[&str], env: &[(&str, &str)]) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(program);
        command.env_clear();
        command.args(args);
        command.cwd(folder.path(""));
        folder
            .environment()
            .into_iter()
            .for_each(|(name, value)| command.env(name, value));
        [("TERM", "xterm-256color")]
            .iter()
            .chain(env)
            .for_each(|(name, value)| command.env(name, value));
        let modes_before = format!("{:?}", pair.master.get_termios());
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        let child = pair.slave.spawn_command(command).unwrap();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                if sender.send(buffer[..length].to_vec()).is_err() {
                    break;
                }
            }
        });
        Self {
            child,
            keyboard: pair.master.take_writer().unwrap(),
            pty: pair.master,
            output,
            parser: vt100::Parser::default(),
            modes_before,
        }
    }

    fn screen(&self) -> String {
        self.parser
            .screen()
            .rows(0, u16::MAX)
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Self) -> bool) -> &mut Self {
        while !holds(self) {
            let Ok(bytes) = self.output.recv_timeout(TIMEOUT) else {
                panic!("it never came:\n{}", self.screen())
            };
            self.parser.process(&bytes);
        }
        self
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        self.until(|terminal| terminal.screen().contains(text))
    }

    /// Waits until the cursor's line holds exactly this before the cursor.
    #[track_caller]
    fn prompts(&mut self, text: &str) -> &mut Self {
        self.until(|terminal| {
            let (row, col) = terminal.parser.screen().cursor_position();
            terminal
                .parser
                .screen()
                .contents_between(row, 0, row, col)
                .trim_end()
                == text
        })
    }

    /// Reads output until it pauses, so that a frame that was seen in part is complete.
    fn settled(&mut self) -> &mut Self {
        while let Ok(bytes) = self.output.recv_timeout(Duration::from_millis(150)) {
            self.parser.process(&bytes);
        }
        self
    }

    fn click(&mut self, row: usize, col: usize) -> &mut Self {
        self.keys(&format!(
            "\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m",
            col + 1,
            row + 1
        ))
    }

    fn click_on(&mut self, label: &str) -> &mut Self {
        let screen = self.shows(label).settled().screen();
        let (row, line) = screen
            .lines()
            .enumerate()
            .filter(|(_, line)| line.contains(label))
            .last()
            .unwrap();
        self.click(row, line[..line.find(label).unwrap()].chars().count() + 1)
    }

    fn resize(&mut self, rows: u16, cols: u16) -> &mut Self {
        self.parser = vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0);
        self.pty
            .resize(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        self
    }

    fn has_colour(&self) -> bool {
        let mut cells = (0..24)
            .flat_map(|row| (0..80).filter_map(move |col| self.parser.screen().cell(row, col)));
        cells.any(|cell| cell.fgcolor() != vt100::Color::Default)
    }

    /// Waits for the program to exit, and asserts that it restored the terminal. Returns whether it
    /// succeeded.
    #[track_caller]
    fn ends(&mut self) -> bool {
        while let Ok(bytes) = self.output.recv_timeout(TIMEOUT) {
            self.parser.process(&bytes);
        }
        let screen = self.parser.screen();
        assert!(
            !screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste(),
            "{}",
            self.screen()
        );
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.pty.get_termios()), self.modes_before);
        self.child.wait().unwrap().success()
    }

    fn terminate(&mut self) -> &mut Self {
        Folder::new()
            .shell(&format!("kill {}", self.child.process_id().unwrap()))
            .exits(0);
        self
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
