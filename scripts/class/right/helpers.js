// A solution of the maze exercise, to try `gridplay grade` on.
/** @typedef {string[][]} Maze */

/** @type {Record<string, number[]>} */
const STEPS = { u: [-1, 0], d: [1, 0], l: [0, -1], r: [0, 1] };
/** @type {Record<string, string>} */
const BACK = { u: "d", d: "u", l: "r", r: "l" };

/** @type {(maze: Maze, row: number, col: number) => string[]} */
function openWays(maze, row, col) {
  return Object.keys(STEPS).filter((way) => "-g".includes(maze[row + STEPS[way][0]][col + STEPS[way][1]]));
}

/** @type {(maze: Maze, player: number, way: string) => void} */
function slide(maze, player, way) {
  let row = maze.findIndex((cells) => cells.includes(String(player)));
  let col = maze[row].indexOf(String(player));
  let ways = openWays(maze, row, col).filter((open) => open === way);
  maze[row][col] = "-";
  while (ways.length === 1 && maze[row][col] !== "g") {
    const [heading] = ways;
    row += STEPS[heading][0];
    col += STEPS[heading][1];
    ways = openWays(maze, row, col).filter((open) => open !== BACK[heading]);
  }
  maze[row][col] = String(player);
}

/** @type {(maze: Maze, moves: string[], players: number) => Maze} */
exports.play = (maze, moves, players) => {
  moves.forEach((way, index) => {
    if (maze.flat().includes("g")) slide(maze, (index % players) + 1, way);
  });
  return maze;
};
