//! The embedded engine against Node, on what students write, and what happens when a program runs
//! away.

use serde_json::{Value, json};

use crate::support::{Folder, project};

/// Each is true in Node. It stands in front of a right solution, which then gets its point.
const IDIOMS: &[&str] = &[
    "({ count } = require('console'), true)",
    "['util', 'assert', 'path', 'process', 'os', 'readline', 'node:fs', 'fs/promises', 'http'].every(require)",
    "({ createInterface } = require('readline'), { spawn } = require('child_process'), true)",
    "structuredClone(new Set([1])).has(1) && structuredClone(new Map([[1, [2]]])).get(1)[0] === 2",
    "structuredClone([Infinity])[0] === Infinity && 'a' in structuredClone({ a: undefined })",
    "(a = [], a[0] = a, b = structuredClone(a), b[0] === b && b !== a)",
    "/(\\d)x/.test('a1x') && RegExp.$1 === '1' && 'b2'.replace(/(b)/, '') === '2' && RegExp.$1 === 'b'",
    "!!module.parent && require.main !== module",
    "process.hrtime(process.hrtime()).length === 2 && typeof process.hrtime.bigint() === 'bigint'",
    "(clearTimeout(setTimeout(() => { throw 1; }, 0)), setInterval(() => {}, 1000).unref(), true)",
    "Buffer.from('aü').length === 3 && Buffer.from('aü').toString() === 'aü' && Buffer.alloc(2)[1] === 0",
    "(Array.prototype.toJSON = function () { return 'mine'; }, true)",
    "(Array.prototype.last = function () {}, Object.prototype.toJSON = () => 1, true)",
    "require(require('path').join(__dirname, 'part.json')).part === 1 && require(__dirname + '/part').part",
    "require('path').basename(__filename, '.js') === 'helpers' && require('path').extname('a.emf') === '.emf'",
    "require('util').format('%s:%d', 'a', 1, 'b') === 'a:1 b' && require('util').inspect([1, 'a']) === \"[ 1, 'a' ]\"",
    "require('util').isDeepStrictEqual([[1]], [[1]]) && !require('util').isDeepStrictEqual([1], ['1'])",
    "(assert = require('assert'), assert(1), assert.deepEqual([1], ['1']), assert.throws(() => assert.strictEqual(1, '1')), true)",
    "(e = new (class extends require('events') {})(), e.once('a', (v) => (seen = v)), e.emit('a', 2), !e.emit('a', 3) && seen === 2)",
    "(console.time('a'), console.table([1]), console.timeEnd('a'), process.stdout.write('\\ud83d'), true)",
    "performance.now() >= 0 && require('perf_hooks').performance.now() >= 0 && require('os').EOL.endsWith('\\n')",
    "!process.env.GRIDPLAY_DEBUG && !process.argv[2] && global === globalThis",
    "(performance = 1, URL = 2, path = [], performance + URL === 3)",
    "[1, 2].every(() => { try { require('./throws'); } catch { return true; } })",
    "(() => { try { require('left-pad'); } catch (error) { return error.code === 'MODULE_NOT_FOUND'; } })()",
    "[3, 1].toSorted().at(-1) === 3 && [[1]].flat().findLast(Boolean) && 'a'.replaceAll('a', 'b') === 'b'",
    "(p = Promise.resolve(1), p instanceof Promise && p.constructor === Promise && Promise.resolve(p) === p)",
    "(() => { for (const key in [7]) if (key !== '0') return false; return Array.from('ab').join() === 'a,b'; })()",
];

/// Writes the right solution to the folder `name`, with its `helpers.js` changed by `edit`.
pub fn submit(folder: &Folder, name: &str, edit: impl Fn(&str) -> String) {
    for file in project("scripts/class/right")
        .read_dir()
        .unwrap()
        .map(Result::unwrap)
    {
        let file_name = file.file_name().into_string().unwrap();
        let text = std::fs::read_to_string(file.path()).unwrap();
        folder.write(
            &format!("{name}/{file_name}"),
            if file_name == "helpers.js" {
                edit(&text)
            } else {
                text
            },
        );
    }
}

fn with_cases(counts: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&["cases", "c", "--counts", counts]).exits(0);
    folder
}

fn marked(folder: &Folder, first_line: &str, flags: &[&str]) -> Value {
    submit(folder, "s", |right| format!("{first_line}\n{right}"));
    folder
        .run(&[&["grade", "s", "--cases", "c", "--json"], flags].concat())
        .json()
        .remove(0)
}

fn codes(mark: &Value) -> Vec<&str> {
    mark["attention"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| one["code"].as_str().unwrap())
        .collect()
}

fn assert_idioms_hold(flags: &[&str]) {
    let folder = with_cases("1,0,0,0")
        .with("s/part.json", r#"{"part": 1}"#)
        .with("s/throws.js", "throw 1;");
    for idiom in IDIOMS {
        let mark = marked(
            &folder,
            &format!("if (!({idiom})) throw new Error('untrue');"),
            flags,
        );
        assert_eq!(
            (&mark["score"], &mark["attention"]),
            (&json!(1), &json!([])),
            "{idiom}\n{mark}"
        );
    }
    for (line, remark) in [
        ("throw null;", "It threw: null"),
        ("\nlet 1;", "helpers.js:2: SyntaxError"),
    ] {
        let mark = marked(&folder, line, flags);
        assert!(
            mark["points"][0]["remark"]
                .as_str()
                .unwrap()
                .starts_with(remark),
            "{mark}"
        );
        assert_eq!(codes(&mark), ["does-not-load"]);
    }
}

#[test]
fn what_students_write_works_in_the_embedded_engine() {
    assert_idioms_hold(&[]);
}

#[test]
#[ignore = "needs Node"]
fn the_same_works_in_node() {
    assert_idioms_hold(&["--node"]);
    let mark = marked(
        &with_cases("1,0,0,0"),
        "require('crypto').randomUUID().length.toFixed();",
        &["--node"],
    );
    assert_eq!((&mark["score"], codes(&mark)), (&json!(1), vec![]));
}

#[test]
fn an_error_is_given_no_line_that_is_not_its_own() {
    let folder = with_cases("0,1,0,0");
    for (line, remark) in [
        ("{", "helpers.js: SyntaxError: the file ends too early"),
        (
            "const a = 1; a += 1;",
            "helpers.js: TypeError: 'a' is read-only",
        ),
        ("import a from 'a';", "Use `require`"),
    ] {
        let feedback = marked(&folder, line, &[])["feedback"].to_string();
        assert!(
            feedback.contains(remark) && !feedback.contains("first wrong"),
            "{feedback}"
        );
    }
}

#[test]
fn a_person_is_told_when_to_look() {
    let folder = with_cases("1,1,0,0");
    assert_eq!(
        codes(&marked(&folder, "require('crypto').randomUUID();", &[])),
        ["engine-lacks"]
    );
    assert_eq!(
        codes(&marked(
            &folder,
            "try { require('fs').readFileSync('a'); } catch {}",
            &[]
        )),
        ["engine-lacks"]
    );
    let slow = "a = new Array(1e5).fill([1]); for (;;) a.flat();";
    assert_eq!(
        codes(&marked(&folder, slow, &["--timeout", "0.1"])),
        ["timed-out"]
    );

    submit(&folder, "two/backup", str::to_owned);
    submit(&folder, "two/final", str::to_owned);
    folder.run(&["grade", "two", "--cases", "c"]).prints(
        "It has 2 copies: final/ (score 2), backup/ (score 2). The mark is that of final/, the best.",
    );

    for name in ["fine", "lost", "short"] {
        submit(&folder, name, str::to_owned);
    }
    std::fs::remove_file(folder.path("lost/helpers.js")).unwrap();
    std::fs::remove_file(folder.path("short/csce322homeWork02part02.js")).unwrap();
    let table = folder
        .run(&["grade", "fine", "lost", "short", "--cases", "c"])
        .exits(1)
        .stdout;
    let (_, list) = table
        .split_once("A person should look at 2 submissions:\n")
        .unwrap();
    assert!(
        list.starts_with("  lost: It has no helpers.js") && !list.contains("fine"),
        "{list}"
    );
    assert!(
        list.ends_with("  short: There is no file csce322homeWork02part02.js.\n"),
        "{list}"
    );
}

#[test]
fn a_loop_is_paid_for_once_and_costs_only_its_own_cases() {
    let folder = with_cases("10,0,0,0");
    let is_up = |number: &usize| {
        folder
            .read(&format!("c/part01test{number:02}.moves.emf"))
            .starts_with('u')
    };
    let looping = (1..=10).filter(is_up).count();
    assert!(
        looping >= 2,
        "the cases have too few moves upwards for this test"
    );
    submit(&folder, "s", str::to_owned);
    let file = "s/csce322homeWork02part01.js";
    let wrapper = "{ const right = module.exports.onePlayerOneMove; module.exports.onePlayerOneMove = (maze) => (move) => {
        for (let step = 0; step < 1e5; step++); while (move == 'u'); return right(maze)(move); }; }";
    folder.write(file, folder.read(file) + wrapper);
    let mark = folder
        .run(&["grade", "s", "--cases", "c", "--json"])
        .json()
        .remove(0);
    assert_eq!(
        (&mark["score"], codes(&mark)),
        (&json!(10 - looping), vec![]),
        "{mark}"
    );
    assert_eq!(
        mark["points"]
            .to_string()
            .matches("the limit is lower")
            .count(),
        looping - 1
    );
}

#[test]
fn counting_built_in_functions_takes_none_of_a_programs_operations() {
    let folder = with_cases("1,0,0,0");
    // A round of this loop is three operations.
    let score = |rounds: &str| {
        let line = format!("for (let step = 0, a = []; step < {rounds}; step++) a.includes(1);");
        marked(&folder, &line, &["--timeout", "60"])["score"].clone()
    };
    assert_eq!([score("6.6e6"), score("7e6")], [1, 0]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_shows_the_finished_marks_and_names_the_rest() {
    let folder = with_cases("1,0,0,0")
        .with("a/run.sh", "echo")
        .with("b/run.sh", "kill -INT $PPID; sleep 9");
    let grade = format!(
        "RAYON_NUM_THREADS=1 {} grade a b --cases c --csv m.csv --trust --run 'sh {{dir}}/run.sh {{dir}}'",
        env!("CARGO_BIN_EXE_gridplay")
    );
    let output = folder.shell(&grade).complains("there is no mark for b");
    assert!(
        output.stdout.contains("\na ") && !folder.path("m.csv").exists(),
        "{}",
        output.stdout
    );
}

#[test]
fn a_slow_program_that_throws_once_keeps_its_full_limits() {
    let folder = Folder::new();
    for (name, maze, moves) in [
        ("01", "xxxx\nx1gx\nxxxx\n", "u"),
        ("02", "xxxxx\nx1-gx\nxxxxx\n", "r"),
    ] {
        folder.write(&format!("c/part01test{name}.maze.emf"), maze);
        folder.write(&format!("c/part01test{name}.moves.emf"), moves);
    }
    let slow =
        "{ for (let step = 0; step < 6e6; step++); if (moves[0] == 'u') throw 1; moves.forEach(";
    submit(&folder, "s", |right| {
        right.replace("{\n  moves.forEach(", slow)
    });
    folder.run(&["grade", "s", "--cases", "c"]).prints("1 of 2");
}

#[test]
fn a_promise_does_not_swallow_the_end_of_an_endless_loop() {
    let folder = with_cases("1,0,0,0");
    for promise in [
        "new Promise(() => { for (;;); })",
        "Promise.all({ [Symbol.iterator]() { for (;;); } })",
    ] {
        let mark = marked(
            &folder,
            &format!("for (;;) try {{ {promise}; }} catch {{}}"),
            &["--timeout", "60"],
        );
        assert!(
            mark["points"][0]["remark"]
                .as_str()
                .unwrap()
                .contains("ran out of operations"),
            "{mark}"
        );
    }
}
