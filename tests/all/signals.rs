//! What a signal leaves behind when `grade` or `match` is running other programs.

use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Output, Stdio};

use crate::support::{BINARY, Folder};

/// Answers once, and then holds the pipe `alive` open, as does a child of its own. Its ship keeps
/// off the edge.
const PROGRAM: &str = r#"read line
case $line in *'["'*u*'","'*'","'*'","'*'","'*'","'*) echo '"s"';; *) echo '"w"';; esac
exec 3> "$HOME/alive"
sleep 600 &
echo >&3
wait"#;
const SLOW_ROBOTS: &str =
    "exports.robots = () => { const big = Array(1e6).fill(0); for (;;) big.indexOf(1); }";
const MATCH: [&str; 9] = [
    "match",
    "--ship",
    "sh program.sh",
    "--robots",
    "r.js",
    "--games",
    "1",
    "--asteroids",
    "0",
];

/// Signals gridplay once the program runs, and returns only when every process of the program has
/// ended.
fn signalled(folder: &Folder, args: &[&str], signal: &str) -> Output {
    folder.write("program.sh", PROGRAM);
    folder.shell("mkdir tmp; mkfifo alive").exits(0);
    let mut command = folder.command(BINARY, &[args, &["--timeout", "600", "--trust"]].concat());
    command
        .env("TMPDIR", folder.path("tmp"))
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let gridplay = command.spawn().unwrap();
    let mut alive = std::fs::File::open(folder.path("alive")).unwrap();
    alive.read_exact(&mut [0]).unwrap();
    folder
        .shell(&format!("kill -{signal} {}", gridplay.id()))
        .exits(0);
    let output = gridplay.wait_with_output().unwrap();
    alive.read_to_end(&mut Vec::new()).unwrap();
    assert_eq!(std::fs::read_dir(folder.path("tmp")).unwrap().count(), 0);
    output
}

#[test]
fn a_fatal_signal_leaves_no_process_no_folder_and_no_mark() {
    for (signal, number) in [("TERM", 15), ("HUP", 1)] {
        let grade = [
            "grade",
            "s",
            "--cases",
            "c",
            "--run",
            "sh program.sh",
            "--csv",
            "m.csv",
        ];
        for args in [&grade[..], &MATCH] {
            let folder = Folder::new()
                .with("s/notes.txt", "")
                .with("r.js", SLOW_ROBOTS);
            folder.run(&["cases", "c", "--counts", "1,0,0,0"]);
            let output = signalled(&folder, args, signal);
            assert_eq!(
                (output.status.signal(), &output.stdout[..]),
                (Some(number), &[][..])
            );
            assert!(!folder.path("m.csv").exists());
        }
    }
}

#[test]
fn ctrl_c_stops_a_match_while_javascript_is_busy() {
    let folder = Folder::new().with("r.js", SLOW_ROBOTS);
    let output = signalled(&folder, &MATCH, "INT");
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("stopped by Ctrl-C"),
        "{output:?}"
    );
}

#[test]
fn a_signal_leaves_no_temporary_file() {
    let script = "maze new 300 300; repeat 99999 { maze save $name force }";
    for (call, signal) in [
        ("run -q a.grid", "TERM"),
        ("test a.grid b.grid", "TERM"),
        ("test a.grid b.grid", "HUP"),
    ] {
        let folder = Folder::new()
            .with("a.grid", script.replace("$name", "a.emf"))
            .with("b.grid", script.replace("$name", "b.emf"));
        let wait = "until ls -A | grep -q '^.tmp' && test -f a.emf; do :; done";
        let line = format!("gridplay {call} & {wait}; kill -{signal} $!; wait; ls -A");
        let left = folder.shell(&line).stdout;
        assert!(
            left.contains("a.emf") && !left.contains(".tmp"),
            "{call}: {left}"
        );
    }
}
