//! `gridplay cases` and `gridplay grade`, on solutions that are written as students write them.

use serde_json::{Value, json};

use crate::support::{Folder, project};

const FUNCTIONS: [&str; 4] = [
    "onePlayerOneMove",
    "onePlayerManyMoves",
    "manyPlayersOneMove",
    "manyPlayersManyMoves",
];

/// A correct but sloppy solution: it leaks globals, prints, changes its argument and writes digits
/// as numbers.
const STUDENT: &str = r#"var fs = require('fs');
dr = {u: -1, d: 1, l: 0, r: 0}; dc = {u: 0, d: 0, l: -1, r: 1}; back = {u: 'd', d: 'u', l: 'r', r: 'l'};
function free(m, r, c) { return m[r][c] == '-' || m[r][c] == 'g'; }
function has(m, s) {
  for (i = 0; i < m.length; i++) for (j = 0; j < m[i].length; j++) if (m[i][j] == s) { r = i; c = j; return true; }
  return false;
}
function go(m, p, d) {
  if (!has(m, p) || !free(m, r + dr[d], c + dc[d])) return false;
  while (true) {
    m[r][c] = '-'; r += dr[d]; c += dc[d];
    won = m[r][c] == 'g'; m[r][c] = p;
    console.log('now at', r, c);
    if (won) return true;
    ways = ['u', 'd', 'l', 'r'].filter(function (w) { return w != back[d] && free(m, r + dr[w], c + dc[w]); });
    if (ways.length != 1) return true;
    d = ways[0];
  }
}
module.exports = function (m, moves, many) {
  n = 1; while (many && has(m, n + 1)) n++;
  turn = 0;
  for (k = 0; k < moves.length; k++) {
    if (!has(m, 'g')) break;
    go(m, turn + 1, moves[k]); turn = (turn + 1) % n;
  }
  return m;
};
"#;

/// A text in `STUDENT`, and its replacement.
type Edit = (&'static str, &'static str);
const STOP: &str = "if (ways.length != 1) return true;";
const STOPS_AT_CORNER: Edit = ("d = ways[0];", "if (ways[0] != d) return true;");
const TURNS_AT_T: Edit = (
    STOP,
    "if (!ways.length || (ways.length > 1 && ways.includes(d))) return true;",
);
const MOVES_AFTER_GOAL: Edit = ("if (!has(m, 'g')) break;", "");

fn submit(folder: &Folder, name: &str, edits: &[Edit]) {
    let edited = edits.iter().fold(STUDENT.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    folder.write(&format!("{name}/hw2/Play.js"), edited);
    for (part, function) in (1..).zip(FUNCTIONS) {
        let text = format!(
            "var helpers = require('./helpers'), play = require('./play');\nmodule.exports = {{ {function}: function (maze) {{
             return function (moves) {{ helpers.printMaze(maze); return play(maze, moves, {part} == 4); }}; }} }};"
        );
        folder.write(&format!("{name}/hw2/CSCE322homework02part0{part}.js"), text);
    }
}

fn graded(edits: &[Edit], counts: &str) -> Value {
    let folder = Folder::new();
    submit(&folder, "s", edits);
    folder
        .run(&["cases", "c", "--counts", counts, "--seed", "7"])
        .exits(0);
    folder
        .run(&["grade", "s", "--cases", "c", "--json"])
        .json()
        .remove(0)
}

#[test]
fn cases_catch_every_misreading_and_are_what_emf_gives() {
    let folder = Folder::new();
    for seed in ["0", "1", "2"] {
        assert!(
            !folder
                .run(&["cases", seed, "--seed", seed])
                .exits(0)
                .prints("two-players-only")
                .stdout
                .contains('!')
        );
    }
    for part in 1..=4 {
        let [maze, moves, solution] = ["maze.emf", "moves.emf", "solution"]
            .map(|ending| format!("0/part0{part}test07.{ending}"));
        assert_eq!(
            folder
                .run(&["emf", &maze, &moves, "--part", &part.to_string()])
                .stdout,
            folder.read(&solution)
        );
    }
    assert_eq!(folder.run(&["cases", "--check", "0"]).exits(0).stderr, "");
    folder
        .run(&["cases", "0", "--seed", "1"])
        .exits(2)
        .complains("--force");
    folder.write(
        "0/part02test03.solution",
        folder.read("0/part02test04.solution"),
    );
    folder
        .run(&["cases", "--check", "0"])
        .exits(1)
        .complains("part02test03.solution is wrong");
    folder
        .run(&["grade", ".", "--cases", "0"])
        .exits(2)
        .complains("part02test03.solution is wrong");
}

#[test]
fn right_solutions_get_full_marks_however_slow() {
    let folder = Folder::new();
    submit(&folder, "plain", &[]);
    let marks = folder
        .run(&[
            "grade",
            "plain",
            project("scripts/class/right").to_str().unwrap(),
            "--json",
        ])
        .exits(0)
        .json();
    assert_eq!(
        [
            &marks[0]["score"],
            &marks[1]["score"],
            &marks[1]["examples"][0]
        ],
        [&json!(100), &json!(100), &Value::Null]
    );
    assert_eq!(
        graded(
            &[("turn = 0;", "turn = 0; for (z = 0; z < 3e6; z++) {}")],
            "1,0,0,0"
        )["score"],
        1
    );
}

#[test]
fn each_misreading_and_a_pair_is_named_and_shown_on_a_tiny_maze() {
    let turn = "go(m, turn + 1, moves[k]); turn = (turn + 1) % n;";
    let wrong: [(&[&str], &[Edit]); _] = [
        (&["stops-at-corner"], &[STOPS_AT_CORNER]),
        (&["turns-at-t"], &[TURNS_AT_T]),
        (
            &["passes-junction"],
            &[(
                STOP,
                "if (ways.includes(d)) continue; if (ways.length != 1) return true;",
            )],
        ),
        (&["passes-goal"], &[("if (won) return true;", "")]),
        (&["one-cell"], &[("if (won) return true;", "return true;")]),
        (
            &["ignores-players"],
            &[("m[r][c] == '-' || m[r][c] == 'g'", "m[r][c] != 'x'")],
        ),
        (&["moves-after-goal"], &[MOVES_AFTER_GOAL]),
        (
            &["blocked-keeps-turn"],
            &[(
                turn,
                "if (go(m, turn + 1, moves[k])) turn = (turn + 1) % n;",
            )],
        ),
        (&["only-player-1"], &[(turn, "go(m, 1, moves[k]);")]),
        (&["two-players-only"], &[("% n;", "% Math.min(n, 2);")]),
        (
            &["stops-at-corner", "moves-after-goal"],
            &[STOPS_AT_CORNER, MOVES_AFTER_GOAL],
        ),
    ];
    for (names, edits) in wrong {
        let mark = graded(edits, "5,5,5,10");
        assert_eq!(
            mark["misreadings"],
            json!(names),
            "{}",
            mark["feedback"].as_str().unwrap()
        );
        let example = &mark["examples"][0];
        let rows = example["maze"].as_array().unwrap();
        assert!(
            rows.len() * rows[0].as_str().unwrap().len() <= 42
                && example["expected"] != example["got"],
            "{example}"
        );
        let expected: Vec<&str> = example["expected"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row.as_str().unwrap())
            .collect();
        crate::support::run(&format!(
            "{}; expect maze board {{ {} }}",
            example["script"].as_str().unwrap(),
            expected.join(" ")
        ))
        .exits(0);
    }
}

#[test]
fn a_fault_that_no_misreading_explains_is_not_guessed_at() {
    let only_leftwards = (
        "d = ways[0];",
        "if (ways[0] != d && ways[0] == 'l') return true; d = ways[0];",
    );
    for edit in [only_leftwards, ("k < moves.length", "k < moves.length - 1")] {
        let mark = graded(&[edit], "10,10,0,0");
        assert_eq!(mark["misreadings"], json!([]));
        assert!(
            mark["feedback"]
                .as_str()
                .unwrap()
                .contains("No known misreading fits")
                && mark["examples"][0].is_object()
        );
    }
}

#[test]
fn a_solution_that_circles_agrees_with_the_model_that_does() {
    let folder = Folder::new()
        .with(
            "c/part01test01.maze.emf",
            "xxxxxxx\nxxxx--x\nx1----x\nxxxx-xx\nxxxxgxx\nxxxxxxx\n",
        )
        .with("c/part01test01.moves.emf", "r\n");
    folder.write(
        "c/part01test02.maze.emf",
        "xxxxxxx\nxxxx1xx\nxxxx-xx\nxxx---x\nxxx-x-x\nxxx---x\nxxxxxxx\nxgxxxxx\nxxxxxxx\n",
    );
    folder.write("c/part01test02.moves.emf", "d\n");
    submit(
        &folder,
        "s",
        &[(
            STOP,
            "if (ways.includes(d)) continue; if (!ways.length) return true;",
        )],
    );
    // On a slow machine the default time would end the loop before the limit on operations does.
    let mark = folder
        .run(&["grade", "s", "--cases", "c", "--json", "--timeout", "60"])
        .exits(1)
        .json()
        .remove(0);
    assert!(
        mark["points"][1]["remark"]
            .as_str()
            .unwrap()
            .contains("ran out of operations"),
        "{mark}"
    );
    assert_eq!(
        mark["misreadings"],
        json!(["turns-at-t", "passes-junction"])
    );
}

#[test]
fn trouble_costs_only_its_own_cases_and_is_named() {
    let troubles = [
        ("try { for (;;) {} } catch (e) {}", "ran out of operations"),
        ("for (;;) console.log(m);", "ran out of operations"),
        ("(function f() { f(); })();", "Maximum call stack"),
        ("a = []; for (;;) a.push(new Array(1e5).fill(1));", "memory"),
        ("m[99][0];", "hw2/Play.js:22: TypeError"),
        (
            "fs.readFileSync('c/part04test01.solution');",
            "has no files",
        ),
        ("require('../../other/hw2/Play');", "Cannot find module"),
        ("return;", "returned undefined"),
    ];
    let folder = Folder::new();
    submit(&folder, "other", &[]);
    folder.run(&["cases", "c", "--counts", "1,1,1,1"]);
    for (code, words) in troubles {
        submit(&folder, "s", &[]);
        folder.edit(
            "s/hw2/Play.js",
            "turn = 0;",
            &format!("turn = 0; if (many) {{ {code} }}"),
        );
        folder
            .run(&["grade", "s", "--cases", "c"])
            .exits(1)
            .prints("3 of 4")
            .prints(words);
    }
    submit(&folder, "s", &[]);
    std::fs::remove_file(folder.path("s/hw2/CSCE322homework02part01.js")).unwrap();
    folder.edit(
        "s/hw2/CSCE322homework02part02.js",
        "onePlayerManyMoves",
        "other",
    );
    folder
        .run(&["grade", "s", "--cases", "c"])
        .prints("2 of 4")
        .prints("no file csce322homeWork02part01.js")
        .prints("not export a function onePlayerManyMoves");
}

#[test]
fn a_class_gets_its_reports_and_no_other_file_is_lost() {
    let folder = Folder::new().with("notes.csv", "precious");
    submit(&folder, "=1+1", &[]);
    submit(&folder, "b", &[MOVES_AFTER_GOAL]);
    let call = ["grade", "=1+1", "b", "--feedback", "out", "--csv"];
    for _ in 0..2 {
        folder
            .run(&[&call[..], &["marks.csv"]].concat())
            .exits(1)
            .prints("1  moves-after-goal");
        folder
            .run(&["grade", "=1+1", "--gradescope", "results.json"])
            .exits(0);
    }
    assert_eq!(
        folder.read("marks.csv").lines().nth(1),
        Some("'=1+1,100,100,20,20,30,30,,")
    );
    assert!(
        folder
            .read("out/b.txt")
            .contains("gridplay run -e 'maze layout")
    );
    let results: Value = serde_json::from_str(&folder.read("results.json")).unwrap();
    assert_eq!(
        results["tests"][0],
        json!({"name": "part01test01", "score": 1, "max_score": 1, "output": ""})
    );
    folder
        .run(&[&call[..], &["notes.csv"]].concat())
        .exits(2)
        .complains("--force");
    folder
        .run(&["grade", "nobody"])
        .exits(2)
        .complains("nobody");
}

#[cfg(unix)]
#[test]
fn a_command_is_marked_on_its_last_maze_and_ended_with_its_group() {
    let haskell = format!(
        "cat $2; echo '\"Result\"'; {} emf $2 --part $1 | sed 's/.*/\"&\"/'; echo '\"\"'",
        env!("CARGO_BIN_EXE_gridplay")
    );
    let folder = Folder::new()
        .with("s/main.sh", haskell)
        .with("late.sh", "(sleep 1; touch $1/alive) & sleep 9");
    folder.run(&["cases", "c", "--counts", "1,1,1,1"]);
    let grade = |command: &str, timeout: &str| {
        folder.run(&[
            "grade",
            "s",
            "--cases",
            "c",
            "--run",
            command,
            "--timeout",
            timeout,
            "--trust",
        ])
    };
    grade("sh {dir}/main.sh {part} {both}", "20")
        .exits(0)
        .prints("4 of 4");
    grade("sh -c 'echo oops >&2; exit 3'", "20")
        .exits(1)
        .prints("exit status: 3. oops");
    grade("no-such-program", "20")
        .exits(2)
        .complains("cannot start no-such-program");
    grade("sh late.sh {dir}", "0.1")
        .exits(1)
        .prints("did not answer within 0.1 s");
    assert!(!folder.path("s/alive").exists());
}
