//! Times the real binary against baselines that are measured in the same run.
//!
//! It needs `lua5.4`, `python3`, `sqlite3` and GNU `time` on the path.

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

const BINARY: &str = env!("CARGO_BIN_EXE_gridplay");
const MILLION: usize = 1_000_000;
const LUA: &str = "lua5.4 empty.lua";
const PAIRS: usize = 9;
/// Exported as a script, these games are about 500,000 lines.
const GAMES: &str = "for n in 1..8000 { seed $n; new random asteroids 12 mines 5 robots 2; start; autoplay rounds 30 }";

/// One game of 100 steps, with as many robots as `new random` gives.
const LONG_GAME: &str =
    "seed 7; new random asteroids 12 mines 8 robots 1; start; autoplay rounds 97; expect round 98";

/// The same loop in both languages, with global variables.
const LOOP: [&str; 2] = [
    "let sum = 0; for i in 1..3000000 { let sum = $sum + $i % 7; if $sum > 1000 { let sum = $sum - 1000 } }; print $sum",
    "sum = 0; for i = 1, 3000000 do sum = sum + i % 7; if sum > 1000 then sum = sum - 1000 end end; print(sum)",
];
const FIB: [&str; 2] = [
    "def fib(n) { if $n < 2 { return $n }; return fib($n - 1) + fib($n - 2) }; print fib(27)",
    "def fib(n):\n    if n < 2:\n        return n\n    return fib(n - 1) + fib(n - 2)\nprint(fib(27))",
];

/// The search of `scripts/examples/maze-solver.grid`, line for line.
const SOLVER_IN_PYTHON: &str = r#"
rows = open("search.emf").read().replace(",", "").split()
find = lambda glyph: next((r, row.index(glyph)) for r, row in enumerate(rows) if glyph in row)
start, goal = find("1"), find("g")
steps = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}
onward = {"u": "ulr", "d": "dlr", "l": "udl", "r": "udr"}
def beside(at, way): return (at[0] + steps[way][0], at[1] + steps[way][1])
def is_open(at): return rows[at[0]][at[1]] in ("-", "g", "1")
def slide(begin, way):
    at = beside(begin, way)
    if not is_open(at): return begin
    while at != goal and at != begin:
        exits = []
        for following in onward[way]:
            if is_open(beside(at, following)): exits.append(following)
        if len(exits) != 1: break
        way = exits[0]; at = beside(at, way)
    return at
def shortest():
    queue = [start]; came = {start: None}; head = 0
    while head < len(queue) and goal not in came:
        at = queue[head]; head += 1
        for way in steps:
            to = slide(at, way)
            if to not in came: came[to] = (at, way); queue.append(to)
    moves = []; at = goal
    while came.get(at): moves.append(came[at][1]); at = came[at][0]
    return moves[::-1]
for _ in range(10): print(len(shortest()))
"#;

struct Bench {
    folder: tempfile::TempDir,
}

impl Bench {
    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path().join(name), text).expect("the folder can be written");
    }

    fn command(&self, line: &str) -> Command {
        let mut words = line
            .split(' ')
            .map(|word| if word == "gridplay" { BINARY } else { word });
        let mut command = Command::new(words.next().expect("a program"));
        command
            .args(words)
            .current_dir(self.folder.path())
            .stdout(Stdio::null());
        command
    }

    fn seconds(&self, line: &str) -> f64 {
        let start = Instant::now();
        assert!(
            self.command(line)
                .status()
                .is_ok_and(|status| status.success()),
            "`{line}` failed"
        );
        start.elapsed().as_secs_f64()
    }

    /// The median ratio of the two commands' times. They run alternately, so that a change in load
    /// affects both.
    fn ratio(&self, line: &str, baseline: &str, pairs: usize) -> f64 {
        median((0..pairs).map(|_| self.seconds(line) / self.seconds(baseline)))
    }

    fn megabytes(&self, line: &str) -> f64 {
        let report = self
            .command(&format!("time -f %M {line}"))
            .output()
            .expect("GNU time is installed")
            .stderr;
        String::from_utf8_lossy(&report)
            .trim()
            .parse::<f64>()
            .expect("kilobytes")
            / 1024.0
    }

    /// Runs one script at two sizes, and compares the times.
    fn growth(&self, name: &str, small: &str, large: &str) {
        self.write("small.grid", small);
        self.write("large.grid", large);
        let growth = self.ratio(
            "gridplay run -q large.grid",
            "gridplay run -q small.grid",
            PAIRS,
        );
        println!("| {name} | {growth:.1} times the time | | 12 times |");
    }

    fn against_lua(&self, name: &str, line: &str, target: &str) {
        println!(
            "| {name} | {:.2} L | {:.0} MB | {target} |",
            self.ratio(line, LUA, PAIRS),
            self.megabytes(line)
        );
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn random_moves(count: usize) -> Vec<&'static str> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    (0..count)
        .map(|_| ["u", "d", "l", "r"][rng.next_u64() as usize % 4])
        .collect()
}

/// The course's third maze with its goal walled in, so that no move is wasted on a solved maze.
fn endless_maze() -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/maze/part03.maze.emf");
    let mut text = std::fs::read(path).expect("the maze is there");
    let goal = text.iter().position(|&cell| cell == b'g').expect("a goal");
    let row_bytes = 28;
    for at in [goal - 2, goal + 2, goal - row_bytes, goal + row_bytes] {
        text[at] = b'x';
    }
    String::from_utf8_lossy(&text).into()
}

fn maze_script(moves: usize) -> String {
    let mut script = "maze load maze.emf\n".to_owned();
    for direction in random_moves(moves) {
        let _ = writeln!(script, "maze move {direction}");
    }
    script
}

/// A script of games against `hunter`. Each game is six steps, four of which are rounds.
fn hunter_script(games: usize) -> String {
    let layout = "layout fill . { r...m....r . . . . . . u . ....m....r }";
    format!("repeat {games} {{ {layout}; start; move s,d,a,s }}; expect round 5")
}

fn main() {
    let bench = Bench {
        folder: tempfile::tempdir().expect("a temporary folder"),
    };
    bench.write(
        "empty.lua",
        &format!("function f() end\n{}", "f()\n".repeat(MILLION)),
    );
    bench.write("maze.emf", &endless_maze());
    bench.write("many.emf", &random_moves(MILLION).join(","));
    bench.write("few.emf", "l,r,d");
    bench.write("maze.grid", &maze_script(MILLION));
    bench.write("hunter.grid", &hunter_script(MILLION / 4));
    for (name, script) in [
        ("maze", maze_script(100_000)),
        ("space", hunter_script(100_000_usize.div_ceil(6))),
    ] {
        bench.write("recorded.grid", &script);
        bench.seconds(&format!(
            "gridplay run -q recorded.grid --record {name}.replay.yaml"
        ));
    }

    bench.write("games.grid", GAMES);
    bench.seconds("gridplay run -q games.grid --record games.replay.yaml");
    bench.seconds("gridplay export games.replay.yaml -o export.grid");

    for (name, script) in [
        ("one", LONG_GAME.into()),
        (
            "three",
            LONG_GAME
                .replace("seed 7", "seed 2")
                .replace("robots 1", "robots 3"),
        ),
        ("players", maze_script(100)),
    ] {
        bench.write("recorded.grid", &script);
        bench.seconds(&format!(
            "gridplay run -q recorded.grid --record {name}.replay.yaml"
        ));
    }

    let lua = median((0..PAIRS).map(|_| bench.seconds(LUA)));
    println!("L = {lua:.3} s\n\n| Work | Measured | Memory | Target |\n|---|---|---|---|");
    for (name, line, target) in [
        (
            "the export, `run --quiet`",
            "gridplay run -q export.grid",
            "3 L, 120 MB",
        ),
        (
            "the export, with text output",
            "gridplay run export.grid",
            "8 L",
        ),
        (
            "the export, with `--json`",
            "gridplay run --json export.grid",
            "6 L",
        ),
        (
            "the export, `fmt --check`",
            "gridplay fmt --check export.grid",
            "4 L",
        ),
        (
            "1,000,000 `maze move` lines",
            "gridplay run -q maze.grid",
            "2 L, 200 MB",
        ),
        (
            "`emf` with 1,000,000 moves",
            "gridplay emf maze.emf many.emf",
            "",
        ),
        (
            "1,000,000 rounds against `hunter`",
            "gridplay run -q hunter.grid",
            "20 L",
        ),
        (
            "replaying 100,000 maze steps",
            "gridplay replay -q maze.replay.yaml",
            "",
        ),
        (
            "replaying 100,000 spaceship steps",
            "gridplay replay -q space.replay.yaml",
            "",
        ),
    ] {
        bench.against_lua(name, line, target);
    }

    for (name, file) in [
        ("against 1 robot", "one"),
        ("against 3 robots", "three"),
        ("in the maze", "players"),
    ] {
        let line = format!("gridplay export {file}.replay.yaml --to 100 -o a.gif --force");
        let ratio = bench.ratio(&line, LUA, PAIRS);
        let size = bench
            .folder
            .path()
            .join("a.gif")
            .metadata()
            .expect("the GIF")
            .len()
            / 1024;
        println!("| a GIF of 100 steps {name} | {ratio:.2} L, {size} KiB | | 1 L, 170 KiB |");
    }

    bench.write(
        "suppose.grid",
        "maze load maze.emf; repeat 1000000 { suppose { maze r } }",
    );
    bench.against_lua(
        "1,000,000 supposed maze moves",
        "gridplay run -q suppose.grid",
        "2 L",
    );
    let solver = include_str!("../scripts/examples/maze-solver.grid");
    let (solver, _) = solver.split_once("\ntest ").expect("a test");
    let searches = |maze| format!("{solver}\n{maze}; repeat 10 {{ print len(shortest()) }}");
    bench.write("ours.grid", "maze new 129 129; maze save search.emf");
    bench.seconds("gridplay run -q ours.grid");
    for (name, [ours, theirs], other, target) in [
        (
            "the example's maze solver, 129 x 129",
            [&*searches("maze load search.emf"), SOLVER_IN_PYTHON],
            "python3",
            "1 time",
        ),
        (
            "3,000,000 rounds with a sum and an `if`",
            LOOP,
            "lua5.4",
            "3 times",
        ),
        ("a recursive `fib(27)`", FIB, "python3", "1 time"),
    ] {
        bench.write("ours.grid", ours);
        bench.write("theirs", theirs);
        let ratio = bench.ratio(
            "gridplay run -q ours.grid",
            &format!("{other} theirs"),
            PAIRS,
        );
        println!("| {name} | {ratio:.2} times `{other}` | | {target} |");
    }
    let start_up = bench.ratio(
        "gridplay emf maze.emf few.emf",
        "sqlite3 :memory: select(1)",
        201,
    );
    println!("| start-up, as `emf` on a small maze | {start_up:.2} times `sqlite3` | | 2 times |");
    bench.growth(
        "ten times the steps",
        &maze_script(MILLION / 10),
        &maze_script(MILLION),
    );
    let building = |count| {
        format!(
            r#"let l = []; let s = ""; for i in 1..{count} {{ let l = $l + [$i]; let s = f"$s." }}"#
        )
    };
    bench.growth(
        "ten times the items, added one by one to a list and a text",
        &building(MILLION / 10),
        &building(MILLION),
    );
    bench.growth(
        "ten times the cells: that solver, from 41 x 41",
        &searches("maze new 41 41"),
        &searches("maze new 129 129"),
    );
    bench.growth(
        "ten times the cells: `maze new`, `maze solve`",
        "maze new 633 633; maze solve",
        "maze new 2001 2001; maze solve",
    );

    std::fs::create_dir(bench.folder.path().join("small")).expect("a folder");
    for number in 0..1000 {
        bench.write(&format!("small/{number}.grid"), &hunter_script(1));
    }
    bench.write(
        "one.grid",
        "new random asteroids 0 mines 8 robots 1; analyze",
    );
    bench.write(
        "two.grid",
        "new random asteroids 0 mines 4 robots 2; analyze",
    );
    for (name, line) in [
        ("`test` on 1,000 small scripts", "gridplay test small"),
        (
            "`analyze`: 1 robot, 8 mines, open board",
            "gridplay run -q one.grid",
        ),
        (
            "`analyze`: 2 robots, 4 mines, open board",
            "gridplay run -q two.grid",
        ),
    ] {
        bench.against_lua(name, line, "");
    }
}
