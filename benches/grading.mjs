// Prints how `grade` compares with starting Node for each case, and how long a folder of marks takes
// after its first run. GRIDPLAY names the release binary. It needs `lua5.4` and GNU `time`.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { BINARY, folder, gridplay, write } from "../tests/browser/support.mjs";

// Node would read these certificates at every start, which is no fair yardstick.
delete process.env.NODE_EXTRA_CA_CERTS;

const STUDENTS = 150;
const LARGE_CLASS = 1000;
const CASES = 100;
const NODE_RUNS = 200;
/** Every tenth student has one of these endless loops. */
const RUNAWAYS = {
  "an empty loop": ["while (", "for (;;); while ("],
  "a loop around built-in functions": ["while (", 'while (maze.flat().includes("x")); while ('],
  "a slide that never advances": [
    "while (",
    "while (ways.length) ways = ways.filter((one) => one !== maze[0][0]); while (",
  ],
  "an array that grows": ["while (", "for (const trail = []; ; ) trail.push([...maze]); while ("],
  "a loop that prints": ["while (", "for (;;) console.log(maze); while ("],
};
/**
 * A third of the rest is right. The others stop at corners, move on after the goal, drop the last
 * move, or give every move to one player.
 */
const EDITS = [
  ["", ""],
  ["", ""],
  ["while (", "while (ways[0] === way && "],
  ['if (maze.flat().includes("g")) ', ""],
  ["moves.forEach", "moves.slice(0, -1).forEach"],
  ["index % players", "0"],
];

const students = Array.from({ length: STUDENTS }, (_, number) => `student-${number}`);
students.forEach((name, number) => {
  cpSync("scripts/class/right", join(folder, name), { recursive: true });
  const [old, edited] =
    number % 10 === 9
      ? Object.values(RUNAWAYS)[Math.floor(number / 10) % 5]
      : EDITS[number % EDITS.length];
  write(
    `${name}/helpers.js`,
    readFileSync("scripts/class/right/helpers.js", "utf8").replace(old, edited),
  );
});
gridplay(["cases", "cases"]);
const driver = write(
  "driver.js",
  `const read = (name) => require("fs").readFileSync(name, "utf8").trim().split("\\n").map((line) => line.split(","));
const solve = require("./student-0/csce322homeWork02part04.js").manyPlayersManyMoves;
console.log(solve(read("cases/part04test01.maze.emf"))(read("cases/part04test01.moves.emf")[0]).join("\\n"));`,
);

/** The seconds that `grade` takes. Some students fail, so it exits with 1. */
function grading(...flags) {
  const began = performance.now();
  const { status, stderr } = gridplay(["grade", ...flags]);
  assert.equal(status, 1, stderr);
  return (performance.now() - began) / 1000;
}

const median = (measure) =>
  Array.from({ length: 5 }, (_, run) => measure(run)).sort((one, other) => one - other)[2];

const first = grading(...students, "--cases", "cases", "--marks", "marks");
const graded = performance.now();
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (let run = 0; run < NODE_RUNS / availableParallelism(); run++)
      await promisify(execFile)("node", [driver], { cwd: folder });
  }),
);
const ours = (1000 * first) / STUDENTS / CASES;
const nodes = (performance.now() - graded) / NODE_RUNS;
console.log(
  `${STUDENTS} submissions: ${ours.toFixed(2)} ms a case against ${nodes.toFixed(1)} ms, or ${(nodes / ours).toFixed(0)} times as fast.`,
);

const unchanged = median(() => grading(...students, "--marks", "marks"));
console.log(`The unchanged class again: 1/${(first / unchanged).toFixed(0)} of the time.`);

/** Makes the reports of a large class again, in which everybody has a decision. */
function timeReports() {
  const names = Array.from({ length: LARGE_CLASS }, (_, number) => `${number + 1}`);
  // Runaways would only slow the first run. Their results are like any other's.
  names.forEach((name, number) =>
    cpSync(join(folder, students[number % 6]), join(folder, "large", name), { recursive: true }),
  );
  write("roster.csv", `id,mark\n${names.join(",\n")},\n`);
  write("empty.lua", `function f() end\n${"f()\n".repeat(1e6)}`);
  const reports = ["--roster", "roster.csv", "--csv", "import.csv", "--feedback", "feedback"];
  grading("--class", "large", "--cases", "cases", "--marks", "large-marks", ...reports);
  const inL = (changed) => (run) => {
    const row = (name, number) => `${name},adjustment,-${number < changed ? run + 2 : 1},Late.\n`;
    write("large-marks/decisions.csv", `student,item,points,comment\n${names.map(row).join("")}`);
    const began = performance.now();
    execFileSync("lua5.4", ["empty.lua"], { cwd: folder });
    const lua = (performance.now() - began) / 1000;
    return grading("--marks", "large-marks") / lua;
  };
  for (const changed of [10, LARGE_CLASS])
    console.log(
      `The reports of ${LARGE_CLASS} students, of whom ${changed} have a new mark: ${median(inL(changed)).toFixed(2)} L.`,
    );
}
timeReports();

/** The CPU seconds of a command, from GNU time. */
function cpuSeconds(...command) {
  const report = execFileSync(
    "sh",
    ["-c", '/usr/bin/time -f "%U %S" "$@" 2>&1 >/dev/null | tail -n 1', "sh", ...command],
    { cwd: folder, encoding: "utf8" },
  );
  return report.split(" ").reduce((sum, seconds) => sum + Number(seconds), 0);
}

const nodeStart = cpuSeconds("sh", "-c", "for run in $(seq 50); do node -e 0; done") / 50;
Object.keys(RUNAWAYS).forEach((name, index) => {
  const seconds = cpuSeconds(BINARY, "grade", `student-${10 * index + 9}`, "--cases", "cases");
  console.log(
    `${name}: ${seconds.toFixed(1)} s of CPU, or ${(seconds / nodeStart).toFixed(0)} starts of Node.`,
  );
});
