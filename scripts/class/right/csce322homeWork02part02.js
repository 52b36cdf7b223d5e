const { play } = require("./helpers");

/** @type {(maze: string[][]) => (moves: string[]) => string[][]} */
exports.onePlayerManyMoves = (maze) => (moves) => play(maze, moves, 1);
