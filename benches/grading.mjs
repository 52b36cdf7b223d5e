// Prints how `grade` compares with starting Node for each case. GRIDPLAY names the release binary.
import { execFile, execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { folder, gridplay, write } from "../tests/browser/support.mjs";

// Node would read these certificates at every start, which is no fair yardstick.
delete process.env.NODE_EXTRA_CA_CERTS;

const STUDENTS = 150;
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

const began = performance.now();
const marks = gridplay(["grade", ...students, "--cases", "cases", "--json"])
  .stdout.trim()
  .split("\n");
const graded = performance.now();
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (let run = 0; run < NODE_RUNS / availableParallelism(); run++)
      await promisify(execFile)("node", [driver], { cwd: folder });
  }),
);
const ours = (graded - began) / STUDENTS / CASES;
const nodes = (performance.now() - graded) / NODE_RUNS;
console.log(
  `${marks.length} submissions: ${ours.toFixed(2)} ms a case against ${nodes.toFixed(1)} ms, or ${(nodes / ours).toFixed(0)} times as fast.`,
);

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
  const seconds = cpuSeconds(
    resolve(process.env.GRIDPLAY),
    "grade",
    `student-${10 * index + 9}`,
    "--cases",
    "cases",
  );
  console.log(
    `${name}: ${seconds.toFixed(1)} s of CPU, or ${(seconds / nodeStart).toFixed(0)} starts of Node.`,
  );
});
