// A right solution that walks cell by cell in the maze itself, with tables of offsets and counting loops.
const LETTERS = ["u", "d", "l", "r"];
const ROW_STEP = [-1, 1, 0, 0];
const COL_STEP = [0, 0, -1, 1];
const BACK = [1, 0, 3, 2];

function find(maze, symbol) {
  for (let row = 1; row < maze.length - 1; row++) {
    for (let col = 1; col < maze[row].length - 1; col++) {
      if (maze[row][col] === symbol) return [row, col];
    }
  }
  return null;
}

function isOpen(maze, row, col) {
  if (row < 1 || col < 1 || row > maze.length - 2 || col > maze[0].length - 2) return false;
  return maze[row][col] === "-" || maze[row][col] === "g";
}

function slide(maze, player, way) {
  let [row, col] = find(maze, player);
  if (!isOpen(maze, row + ROW_STEP[way], col + COL_STEP[way])) return;
  maze[row][col] = "-";
  while (true) {
    row += ROW_STEP[way];
    col += COL_STEP[way];
    if (maze[row][col] === "g") break;
    let waysOn = 0;
    let next = way;
    for (let other = 0; other < 4; other++) {
      if (other !== BACK[way] && isOpen(maze, row + ROW_STEP[other], col + COL_STEP[other])) {
        waysOn++;
        next = other;
      }
    }
    if (waysOn === 0 || waysOn >= 2) break;
    way = next;
  }
  maze[row][col] = player;
}

export function play(maze, moves, takesTurns) {
  let players = 1;
  while (takesTurns && find(maze, String(players + 1)) !== null) players++;
  for (let index = 0; index < moves.length; index++) {
    if (find(maze, "g") === null) break;
    slide(maze, String((index % players) + 1), LETTERS.indexOf(moves[index]));
  }
  return maze;
}
