// A right solution without loops or assignments, on the maze as one string.
function offsetOf(letter, width) {
  return { u: -width, d: width, l: -1, r: 1 }[letter];
}

function put(cells, at, symbol) {
  return cells.slice(0, at) + symbol + cells.slice(at + 1);
}

function exits(cells, width, at) {
  return [at - width, at + width, at - 1, at + 1].filter((next) => cells[next] !== "x" && !"1234".includes(cells[next]));
}

function destination(cells, width, from, at) {
  const waysOn = exits(cells, width, at).filter((next) => next !== from);
  return cells[at] !== "g" && waysOn.length === 1 ? destination(cells, width, at, waysOn[0]) : at;
}

function move(cells, width, player, letter) {
  const start = cells.indexOf(player, width + 1);
  const first = start + offsetOf(letter, width);
  if (!exits(cells, width, start).includes(first)) return cells;
  const vacated = put(cells, start, "-");
  return put(vacated, destination(vacated, width, start, first), player);
}

function playAll(cells, width, queue, moves) {
  if (moves.length === 0 || cells.lastIndexOf("g", cells.length - width - 2) < 0) return cells;
  return playAll(move(cells, width, queue[0], moves[0]), width, [...queue.slice(1), queue[0]], moves.slice(1));
}

function toRows(cells, width) {
  return cells.length > 0 ? [cells.slice(0, width).split(""), ...toRows(cells.slice(width), width)] : [];
}

export function play(maze, moves, takesTurns) {
  const cells = maze.map((row) => row.join("")).join("");
  const queue = takesTurns ? ["1", "2", "3", "4"].filter((player) => cells.includes(player)) : ["1"];
  return toRows(playAll(cells, maze[0].length, queue, moves), maze[0].length);
}
