const { play } = require("./helpers");

/** @type {(maze: string[][]) => (moves: string[]) => string[][]} */
exports.manyPlayersManyMoves = (maze) => (moves) => play(maze, moves, maze.flat().filter(Number).length);
