// Runs the mutants of each right solution on varied mazes, and those that are wrong on generated
// cases.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compileFunction } from "node:vm";
import { folder, gridplay } from "../../tests/browser/support.mjs";
import { isLoop, mutantsOf, nodesOf } from "./mutants.mjs";
import { variedCases } from "./varied-cases.mjs";

const SOLUTIONS = new URL("solutions/", import.meta.url);
/**
 * The rounds of loops, for each cell and move, after which a program counts as endless. A recursion
 * overflows the stack.
 */
const MOST_ROUNDS = 50;

function generatedCases(seed) {
  const name = `seed-${seed}`;
  const { status, stderr } = gridplay(["cases", name, "--seed", String(seed)]);
  assert.equal(status, 0, stderr);
  const read = (file) =>
    readFileSync(join(folder, name, file), "utf8")
      .trim()
      .split("\n");
  const stems = readdirSync(join(folder, name))
    .filter((file) => file.endsWith(".solution"))
    .map((file) => file.split(".")[0]);
  return stems.map((stem) => {
    const part = Number(stem.match(/\d+/)[0]);
    const moves = read(`${stem}.moves.emf`)[0].split(",");
    return {
      part,
      maze: read(`${stem}.maze.emf`).map((row) => row.split(",")),
      moves: part % 2 === 1 ? moves.slice(0, 1) : moves,
      expected: read(`${stem}.solution`).map((row) => [...row]),
    };
  });
}

/** Puts a call of `countRound` at the start of every loop's body. */
function withCounter(source) {
  const insertions = nodesOf(source)
    .filter(isLoop)
    .flatMap(({ body }) => [
      [body.start, "{ countRound(); "],
      [body.end, " }"],
    ]);
  return insertions
    .sort(([one], [other]) => other - one)
    .reduce((text, [at, added]) => text.slice(0, at) + added + text.slice(at), source);
}

/** A function that tells whether the program fails a case. */
function compile(source) {
  let roundsLeft = 0;
  const countRound = () => {
    if (--roundsLeft < 0) throw new Error("endless loop");
  };
  const load = compileFunction(`"use strict"; ${withCounter(source)}\nreturn play;`, [
    "countRound",
  ]);
  return ({ part, maze, moves, expected }) => {
    roundsLeft = MOST_ROUNDS * maze.length * maze[0].length * (moves.length + 1);
    try {
      const answer = load(countRound)(
        maze.map((row) => row.slice()),
        moves.slice(),
        part === 4,
      );
      const isRightRow = (row, index) =>
        answer[index].length === row.length &&
        row.every((cell, col) => cell === answer[index][col]);
      return answer.length !== expected.length || !expected.every(isRightRow);
    } catch {
      return true;
    }
  };
}

/**
 * Yields a result for each solution, from one mutant in every `oneIn`. A mutant is wrong if it
 * fails a varied maze or a case of any seed, and a wrong one survives if it gets full marks on some
 * seed.
 */
export function* mutationTrial({ seeds, mazes, oneIn = 1 }) {
  const varied = variedCases(mazes);
  const exams = seeds.map(generatedCases);
  for (const name of readdirSync(SOLUTIONS)) {
    const source = readFileSync(new URL(name, SOLUTIONS), "utf8").replace(
      "export function",
      "function",
    );
    assert.ok(![varied, ...exams].flat().some(compile(source)), `${name} is not a right solution`);
    const mutants = mutantsOf(source).filter((_, index) => index % oneIn === 0);
    const wrong = mutants.flatMap(({ kind, description, source }) => {
      const fails = compile(source);
      const passedSeeds = seeds.filter((_, index) => !exams[index].some(fails));
      return passedSeeds.length < seeds.length || varied.some(fails)
        ? [{ kind, description, passedSeeds }]
        : [];
    });
    yield {
      name,
      mutants,
      wrong,
      survivors: wrong.filter(({ passedSeeds }) => passedSeeds.length > 0),
    };
  }
}
