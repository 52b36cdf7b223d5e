//! Runs the real binary in a temporary folder.

use std::path::{Path, PathBuf};
use std::process::Command;

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_gridplay");

/// A game in play, in which the robot is far away.
pub const GAME: &str = "place u 5 5; place r 10 10; place m 1 1; place m 1 10; start";

/// How gridplay refuses to run a program on a system without Landlock.
const UNCONFINED: &str = "cannot be confined here";

/// A path within the repository.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A proptest configuration with a fixed seed, so that every run tries the same cases.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

/// A text in each of the ways that editors save it.
pub fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    let big_endian = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    let texts = [
        format!("\u{feff}{crlf}"),
        text.replace('\n', "\r"),
        text.replace('\n', " \t\n"),
        text.trim_end().into(),
        format!("\n{text}\n\n"),
    ];
    texts
        .into_iter()
        .map(String::into_bytes)
        .chain([utf16(&crlf), big_endian])
        .collect()
}

/// A temporary folder that is both the current and the home folder of the commands run in it.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Replaces the first occurrence of something that the file has to hold.
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "no `{old}` in\n{text}");
        self.write(name, text.replacen(old, new, 1));
    }

    /// The environment of a user whose home is this folder.
    pub fn environment(&self) -> [(&'static str, PathBuf); 2] {
        [
            ("HOME", self.path("")),
            ("XDG_STATE_HOME", self.path("state")),
        ]
    }

    pub fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command
            .args(args)
            .current_dir(self.0.path())
            .envs(self.environment())
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, args: &[&str]) -> Output {
        self.pipe(args, "")
    }

    /// Runs a call that starts students' programs. They are confined wherever the system can do
    /// that.
    pub fn run_programs(&self, args: &[&str]) -> Output {
        let output = self.run(args);
        if output.stderr.contains(UNCONFINED) {
            self.run(&[args, &["--trust"]].concat())
        } else {
            output
        }
    }

    pub fn pipe(&self, args: &[&str], input: impl Into<Vec<u8>>) -> Output {
        Output::of(self.command(BINARY, args), input.into())
    }

    /// Runs a shell command line in which `gridplay` is the binary under test.
    pub fn shell(&self, line: &str) -> Output {
        let mut command = self.command("sh", &["-c", line]);
        command.env(
            "PATH",
            format!(
                "{}:{}",
                Path::new(BINARY).parent().unwrap().display(),
                std::env::var("PATH").unwrap()
            ),
        );
        Output::of(command, Vec::new())
    }

    /// Records a session, refusals and all, as `game.replay.yaml`.
    pub fn record(&self, commands: &str) -> Output {
        self.pipe(
            &[
                "run",
                "-",
                "--json",
                "--keep-going",
                "--record",
                "game.replay.yaml",
                "--force",
            ],
            commands,
        )
    }
}

/// Runs a script in a fresh folder.
pub fn run(script: &str) -> Output {
    Folder::new()
        .with("script.grid", script)
        .run(&["run", "script.grid"])
}

/// Runs a script with `--json --keep-going`, and returns its answers.
pub fn json(script: &str) -> Vec<Value> {
    Folder::new()
        .with("script.grid", script)
        .run(&["run", "script.grid", "--json", "--keep-going"])
        .json()
}

/// The last JSON answer of a script.
pub fn last(script: &str) -> Value {
    json(script).pop().unwrap()
}

/// A finished command. The methods `exits`, `prints` and `complains` are assertions that can be
/// chained.
#[derive(Debug)]
pub struct Output {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    fn of(command: Command, input: Vec<u8>) -> Self {
        let output = assert_cmd::Command::from_std(command)
            .write_stdin(input)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(
            self.status,
            Some(status),
            "\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text),
            "no `{text}` in\n{}",
            self.stdout
        );
        self
    }

    /// Asserts that standard error contains the text.
    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(
            self.stderr.contains(text),
            "no `{text}` in\n{}",
            self.stderr
        );
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

/// What a script that passes prints.
#[track_caller]
pub fn printed(script: &str) -> String {
    Folder::new()
        .with("script.grid", script)
        .run(&["run", "--quiet", "script.grid"])
        .exits(0)
        .stdout
}
