const { play } = require("./helpers");

/** @type {(maze: string[][]) => (move: string) => string[][]} */
exports.onePlayerOneMove = (maze) => (move) => play(maze, [move], 1);
