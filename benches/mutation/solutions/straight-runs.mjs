// A right solution that keeps the pieces apart from the walls, and has a loop for each direction.
function read(maze) {
  const game = { maze, players: [], goal: null, isSolved: false };
  for (let y = 0; y < maze.length; y++) {
    for (let x = 0; x < maze[0].length; x++) {
      const cell = maze[y][x];
      if (cell === "x" || cell === "-") continue;
      if (cell === "g") game.goal = { x, y };
      else game.players[Number(cell) - 1] = { x, y };
      maze[y][x] = "-";
    }
  }
  return game;
}

function isFree(game, mover, x, y) {
  if (game.maze[y][x] === "x") return false;
  for (const other of game.players) {
    if (other !== mover && other.x === x && other.y === y) return false;
  }
  return true;
}

function look(game, mover) {
  const { x, y } = mover;
  const up = isFree(game, mover, x, y - 1);
  const down = isFree(game, mover, x, y + 1);
  const left = isFree(game, mover, x - 1, y);
  const right = isFree(game, mover, x + 1, y);
  const isOnGoal = x === game.goal.x && y === game.goal.y;
  return { up, down, left, right, isOnGoal, goesOn: !isOnGoal && up + down + left + right === 2 };
}

function slide(game, mover, way) {
  let view = look(game, mover);
  do {
    if (way === "u" && view.up) {
      do {
        mover.y--;
        view = look(game, mover);
      } while (view.goesOn && view.up);
      way = view.left ? "l" : "r";
    } else if (way === "d" && view.down) {
      do {
        mover.y++;
        view = look(game, mover);
      } while (view.goesOn && view.down);
      way = view.left ? "l" : "r";
    } else if (way === "l" && view.left) {
      do {
        mover.x--;
        view = look(game, mover);
      } while (view.goesOn && view.left);
      way = view.up ? "u" : "d";
    } else if (way === "r" && view.right) {
      do {
        mover.x++;
        view = look(game, mover);
      } while (view.goesOn && view.right);
      way = view.up ? "u" : "d";
    } else {
      return;
    }
  } while (view.goesOn);
  game.isSolved = view.isOnGoal;
}

export function play(maze, moves, takesTurns) {
  const game = read(maze);
  let turn = 0;
  for (const way of moves) {
    if (!game.isSolved) slide(game, game.players[turn], way);
    if (takesTurns) turn += 1;
    if (turn >= game.players.length) turn = 0;
  }
  maze[game.goal.y][game.goal.x] = "g";
  for (let index = 0; index < game.players.length; index++) {
    maze[game.players[index].y][game.players[index].x] = String(index + 1);
  }
  return maze;
}
