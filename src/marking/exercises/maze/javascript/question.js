// Puts one question to a student's file. Both the embedded engine and Node run this.
// It uses plain loops, because a student may have replaced any method of arrays.

/**
 * A case has a maze, and a turn has a board. With neither, the file is only loaded.
 * @typedef {{file: string, name: string, maze?: string[][], moves: string[], isOneMove: boolean, board?: string[], round: number}} Question
 */

(function () {
  const { parse, stringify } = JSON;
  const { isArray } = Array;
  let asked = "{}";
  /** @returns {Question} A fresh copy, since programs change their arguments. */
  const question = () => parse(asked);

  /**
   * JSON that a student's `Array.prototype.toJSON` has no say in.
   * @param {unknown} value
   * @returns {string}
   */
  function json(value) {
    if (!isArray(value)) return stringify(value) ?? "null";
    let text = "";
    for (let index = 0; index < value.length; index++)
      text += (index ? "," : "") + json(value[index]);
    return `[${text}]`;
  }

  /** @param {unknown[]} maze */
  function rowsOf(maze) {
    const rows = [];
    for (let index = 0; index < maze.length; index++) {
      const row = maze[index];
      let text = "";
      if (isArray(row)) for (let col = 0; col < row.length; col++) text += row[col] ?? "";
      rows[index] = isArray(row) ? text : row;
    }
    return rows;
  }

  /**
   * The reply, as `Reply` in `reply.rs` reads it.
   * @param {string} kind
   * @param {unknown} value
   */
  const reply = (kind, value) => `{"${kind}":${json(value)}}`;

  /**
   * @param {Function} solve
   * @param {Question} question
   */
  function solved(solve, { name, maze, moves, isOneMove }) {
    const argument = isOneMove ? moves[0] : moves;
    const advice = `${name}(maze) has to return a function, which takes the moves.`;
    let play;
    try {
      play = solve(maze);
    } catch (error) {
      // A function that wants the maze and the moves at once usually throws when it gets no moves.
      if (solve.length < 2 || !isArray(solve(question().maze, argument))) throw error;
      return reply("notCurried", advice);
    }
    if (play === undefined && solve.length < 2)
      return reply("nothing", `It returned undefined. ${advice}`);
    if (typeof play !== "function") return reply("notCurried", advice);
    const after = play(argument);
    if (after === undefined) return reply("nothing", "It returned undefined, which is no maze.");
    return reply("answer", isArray(after) ? rowsOf(after) : String(after));
  }

  return {
    /** Stands in for the course's `helpers.js`, which many students do not hand in. */
    helpers: {
      readMazeFile: () => question().maze,
      readMovesFile: () => question().moves,
      printMaze() {},
    },
    /**
     * @param {string} text A `Question`, as JSON.
     * @param {(file: string) => any} load
     */
    ask(text, load) {
      asked = text;
      const current = question();
      const { file, name, board, round } = current;
      const exports = load(file);
      if (typeof exports?.[name] !== "function")
        return reply("missing", `${file} does not export a function ${name}.`);
      return current.maze
        ? solved(exports[name].bind(exports), current)
        : reply("answer", board && exports[name](board, round));
    },
  };
});
