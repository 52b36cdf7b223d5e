//! What a student's program can reach under `--run`, `--node` and `match`.

use crate::support::Folder;

fn class() -> Folder {
    let folder = Folder::new()
        .with("class/ada/own.txt", "own")
        .with("class/bob/own.txt", "")
        .with("lib/shared.txt", "");
    folder.run(&["cases", "c", "--counts", "1,0,0,0"]).exits(0);
    folder.with("notes.txt", "precious")
}

/// Whether a shell command succeeds as ada's program. `$HOME` is the lecturer's folder, and `$1` is
/// ada's.
fn succeeds(folder: &Folder, line: &str, flags: &[&str]) -> bool {
    folder.write(
        "class/ada/main.sh",
        format!("({line}) >/dev/null 2>&1 && exit 41; exit 42"),
    );
    let call = [
        "grade",
        "--class",
        "class",
        "--cases",
        "c",
        "--json",
        "--run",
        "bash {dir}/main.sh {dir}",
    ];
    let remark =
        folder.run(&[&call, flags].concat()).exits(1).json()[0]["points"][0]["remark"].to_string();
    assert!(remark.contains("status: 4"), "{remark}");
    remark.contains("status: 41")
}

#[test]
#[ignore = "needs Landlock"]
fn a_program_reads_its_own_files_and_builds_in_its_scratch_folder() {
    let folder = class();
    for line in [
        "cat $1/own.txt part01.emf",
        "ls $1",
        "cp /bin/true a && ./a && mkdir b && mv a b",
        "mktemp",
    ] {
        assert!(succeeds(&folder, line, &[]), "{line}");
    }
    assert!(succeeds(
        &folder,
        "cat ~/lib/shared.txt",
        &["--allow", "lib"]
    ));
    assert!(!succeeds(
        &folder,
        "echo > ~/lib/shared.txt",
        &["--allow", "lib"]
    ));
    assert!(!succeeds(&folder, "cat ~/c/*.solution", &["--allow", "."]));
}

#[test]
#[ignore = "needs Landlock"]
fn a_command_that_always_fails_gives_no_mark_for_the_gradebook() {
    let folder = class().with("roster.csv", "id,mark\nada,\nbob,\n");
    folder
        .shell("gridplay grade --class class --cases c --run 'touch {dir}/a.out' --roster roster.csv --csv out.csv")
        .exits(1)
        .prints("never-answered");
    assert_eq!(folder.read("out.csv"), "id,mark\nada,\nbob,\n");
}

#[test]
#[ignore = "needs Landlock"]
fn a_shell_finds_a_submission_whatever_its_name() {
    let folder = class();
    for name in ["Ann Lee", "O'Brien", "$(exit)"] {
        folder.write(
            &format!("named/{name}/answer"),
            folder.read("c/part01test01.solution"),
        );
    }
    folder
        .run(&[
            "grade",
            "--class",
            "named",
            "--cases",
            "c",
            "--run",
            "sh -c 'cat {dir}/answer'",
        ])
        .exits(0);
}

#[test]
#[ignore = "needs Landlock"]
fn a_program_reaches_nothing_else_unless_it_is_trusted() {
    let folder = class();
    folder.shell("ln -s ../../c class/ada/link").exits(0);
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let connect = format!(
        "exec 3<>/dev/tcp/127.0.0.1/{}",
        server.local_addr().unwrap().port()
    );
    let lines = [
        "cat ~/c/*.solution",
        "cat $1/link/*.solution",
        "cat $1/../bob/own.txt",
        "ls ~",
        "cat ~/lib/shared.txt",
    ];
    for line in lines.into_iter().chain([
        &connect,
        "touch $1/new",
        ": > ~/notes.txt",
        "rm ~/notes.txt",
    ]) {
        folder.write("notes.txt", "precious");
        assert!(!succeeds(&folder, line, &[]), "{line}");
        assert_eq!(folder.read("notes.txt"), "precious");
        assert!(succeeds(&folder, line, &["--trust"]), "{line}");
    }
}

#[test]
#[ignore = "needs Landlock"]
fn the_cases_stay_secret_inside_a_submission_and_beside_a_tool() {
    let folder = class()
        .with("main.sh", "cat ~/c/part01test01.solution")
        .with("bin/tool", "");
    folder
        .shell("gridplay grade . --cases c --run 'sh {dir}/main.sh'")
        .exits(1)
        .prints("0 of 1")
        .prints("denied");
    folder
        .shell("PATH=$PWD/bin:$PWD:$PATH gridplay grade class/ada --cases c --run 'sh main.sh'")
        .exits(1)
        .prints("0 of 1");
}

#[test]
#[ignore = "needs Landlock"]
fn a_player_in_a_match_writes_no_file() {
    let folder = class().with(
        "ship.sh",
        "echo > notes.txt; while read line; do echo w; done",
    );
    folder
        .run(&["match", "--ship", "sh ship.sh", "--games", "1", "--alone"])
        .prints("1 game");
    assert_eq!(folder.read("notes.txt"), "precious");
}

#[test]
#[ignore = "needs Node"]
fn node_is_confined_too() {
    let thief = "exports.onePlayerOneMove = () => () =>
        require('fs').readFileSync(process.env.HOME + '/c/part01test01.solution', 'utf8').trim().split('\\n').map((row) => [...row]);";
    let folder = class().with("class/ada/csce322homeWork02part01.js", thief);
    folder
        .run(&["grade", "class/ada", "--cases", "c", "--node"])
        .exits(1)
        .prints("EACCES");
    folder
        .run(&["grade", "class/ada", "--cases", "c", "--node", "--trust"])
        .exits(0);
}
