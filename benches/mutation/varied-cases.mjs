// Mazes that tell a wrong mutant from a harmless one. They share no code or method with `gridplay
// cases`.
const STEPS = { u: [-1, 0], d: [1, 0], l: [0, -1], r: [0, 1] };

/** A seeded source of whole numbers from `first` to `last`. */
function randomNumbers(state) {
  return (first, last) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return first + Math.floor((state / 2 ** 32) * (last - first + 1));
  };
}

const grid = (rows, cols, cellAt) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) =>
      row > 0 && col > 0 && row < rows - 1 && col < cols - 1 && cellAt(row, col) ? "-" : "x",
    ),
  );

function scattered(rows, cols, between) {
  const floorPercent = between(45, 95);
  return grid(rows, cols, () => between(1, 100) <= floorPercent);
}

/** One corridor that sweeps to and fro. */
function serpentine(rows, cols) {
  return grid(rows, cols, (row, col) => row % 2 === 1 || col === (row % 4 === 0 ? 1 : cols - 2));
}

/** One corridor that turns at two cells out of three. */
function zigzag(rows, cols) {
  return grid(
    rows,
    cols,
    (row, col) => row < 4 && (col % 2 === 1 || row === (col % 4 === 0 ? 1 : 3)),
  );
}

/** Corridors that branch and never meet again. */
function labyrinth(rows, cols, between) {
  const maze = grid(rows, cols, () => false);
  const dig = (row, col) => {
    maze[row][col] = "-";
    for (const ways = Object.values(STEPS); ways.length > 0;) {
      const [[down, right]] = ways.splice(between(0, ways.length - 1), 1);
      const [nextRow, nextCol] = [row + 2 * down, col + 2 * right];
      if (nextRow < rows - 1 && nextCol < cols - 1 && maze[nextRow]?.[nextCol] === "x") {
        maze[row + down][col + right] = "-";
        dig(nextRow, nextCol);
      }
    }
  };
  dig(1, 1);
  return maze;
}

/**
 * The maze after the moves, or null if a slide comes back to its start, which the exercise does not
 * settle.
 */
function byTheRules(original, moves, turnTakers) {
  const maze = original.map((row) => [...row]);
  for (const [index, letter] of moves.entries()) {
    const player = String((index % turnTakers) + 1);
    const startRow = maze.findIndex((row) => row.includes(player));
    const startCol = maze[startRow].indexOf(player);
    let [row, col] = [startRow, startCol];
    const isOpen = ([down, right]) => ["-", "g", player].includes(maze[row + down][col + right]);
    for (let ways = [STEPS[letter]].filter(isOpen); ways.length === 1 && maze[row][col] !== "g";) {
      const [[down, right]] = ways;
      [row, col] = [row + down, col + right];
      if (maze[row][col] === player) return null;
      ways = Object.values(STEPS).filter(
        (way) => (way[0] !== -down || way[1] !== -right) && isOpen(way),
      );
    }
    const isSolved = maze[row][col] === "g";
    maze[startRow][startCol] = "-";
    maze[row][col] = player;
    if (isSolved) break;
  }
  return maze;
}

function randomCase(between) {
  const pick = (items) => items[between(0, items.length - 1)];
  const small = [
    [3, 8],
    [3, 8],
  ];
  const middling = [
    [5, 16],
    [5, 16],
  ];
  const sides = pick([
    small,
    small,
    small,
    small,
    middling,
    middling,
    middling,
    [
      [15, 35],
      [15, 35],
    ],
    [
      [3, 8],
      [30, 95],
    ],
    [
      [30, 95],
      [3, 8],
    ],
  ]);
  let maze = pick([scattered, scattered, scattered, labyrinth, serpentine, zigzag])(
    between(...sides[0]),
    between(...sides[1]),
    between,
  );
  if (between(0, 1)) maze = maze[0].map((_, col) => maze.map((row) => row[col]));
  const part = between(1, 4);
  const players = part >= 3 ? between(2, 4) : 1;
  const floor = maze.flatMap((cells, row) =>
    cells.flatMap((cell, col) => (cell === "-" ? [[row, col]] : [])),
  );
  if (floor.length <= players) return null;
  for (const piece of "g1234".slice(0, players + 1)) {
    // A piece often starts at an end of the maze, from where the slides are longest.
    const [[row, col]] = floor.splice(
      pick([0, floor.length - 1, ...[1, 2, 3].map(() => between(0, floor.length - 1))]),
      1,
    );
    maze[row][col] = piece;
  }
  const moves = Array.from(
    { length: part % 2 === 1 ? 1 : between(1, pick([5, 20, 20, 50, 200])) },
    () => pick(Object.keys(STEPS)),
  );
  const expected = byTheRules(maze, moves, part === 4 ? players : 1);
  return expected && { part, maze, moves, expected };
}

/**
 * Cases with closed borders and up to 4 players, 95 cells a side and 200 moves. They are the same
 * each time.
 */
export function variedCases(count) {
  const between = randomNumbers(1);
  const cases = [];
  while (cases.length < count) cases.push(...[randomCase(between)].filter(Boolean));
  return cases;
}
