const { play } = require("./helpers");

/** @type {(maze: string[][]) => (move: string) => string[][]} */
exports.manyPlayersOneMove = (maze) => (move) => play(maze, [move], 1);
