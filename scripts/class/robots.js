// Robots for `gridplay match`. They keep rules 1 and 2, and think no further.

/** @type {(board: string[]) => number[][][]} */
exports.robots = (board) => {
  const grid = board.map((row) => row.split(""));
  const cells = grid.flatMap((row, down) => row.map((_, across) => [down + 1, across + 1]));
  const holding = (/** @type {string} */ glyphs) => cells.filter(([row, col]) => glyphs.includes(grid[row - 1][col - 1]));
  const gap = (/** @type {number[]} */ one, /** @type {number[]} */ other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
  const [ship] = holding("u@");
  const steps = [];
  for (const robot of holding("r")) {
    if (gap(robot, ship) < 2) return [...steps, [robot, ship]];
    const around = (/** @type {string} */ glyphs) => holding(glyphs).filter((cell) => gap(cell, robot) < 2);
    const [to] = (around("m").length ? around("m") : around(".")).sort((one, other) => gap(one, ship) - gap(other, ship));
    if (!to) continue;
    grid[robot[0] - 1][robot[1] - 1] = ".";
    grid[to[0] - 1][to[1] - 1] = holding("*@").some((mine) => gap(mine, to) < 2) ? "." : "r";
    steps.push([robot, to]);
  }
  return steps;
};
