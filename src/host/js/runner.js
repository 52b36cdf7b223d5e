// The little of Node that students' files use. This evaluates to a function that sets it up.

/**
 * A case has a maze, and a turn has a board. With neither, the file is only loaded.
 * @typedef {{file: string, name: string, maze?: string[], moves: string[], isOneMove: boolean, board?: string[], round: number}} Question
 */

(
  /**
   * @param {(from: string, wanted: string) => string | undefined} resolve
   * @param {(file: string) => Function} compile
   * @param {(operations: number) => boolean} charge Counts operations, and returns whether the limit is passed.
   */
  function (resolve, compile, charge) {
    const { parse, stringify } = JSON;
    /** @type {Map<string, {exports: any}>} */
    const modules = new Map();
    /** @type {Question} */
    let question;
    let chance = 1;

    // A built-in function counts as one operation however much it does, so the expensive ones are charged here.
    const pay = (/** @type {number} */ operations) => {
      if (charge(operations)) throw new RangeError("out of operations");
    };
    const print = () => pay(20);
    const maze = () => (question.maze ?? []).map((row) => row.split(""));
    const moves = () => [...question.moves];
    const helpers = { readMazeFile: maze, readMovesFile: moves, printMaze: print };
    const fs = new Proxy({}, {
      get: (_, name) => () => {
        throw new Error(`fs.${String(name)} is not available: a submission has no files`);
      },
    });
    Object.assign(globalThis, {
      global: globalThis,
      console: new Proxy({}, { get: () => print }),
      process: { argv: [], env: {}, stdout: { write: print }, stderr: { write: print } },
      structuredClone: (/** @type {unknown} */ value) => JSON.parse(JSON.stringify(value)),
    });
    JSON.stringify = (/** @type {unknown} */ value, /** @type {any} */ replacer, /** @type {any} */ space) => {
      const text = stringify(value, replacer, space);
      pay(text?.length ?? 0);
      return text;
    };
    Math.random = () => (chance = (chance * 48271) % 2147483647) / 2147483647;

    /** @param {string} file */
    function load(file) {
      const module = modules.get(file) ?? { exports: {} };
      if (modules.has(file)) return module.exports;
      modules.set(file, module);
      const require = (/** @type {string} */ wanted) => {
        const found = resolve(file, String(wanted));
        if (found) return load(found);
        if (/^\..*\/helpers(\.js)?$/i.test(wanted)) return helpers;
        if (/^(node:)?fs$/.test(wanted)) return fs;
        throw new Error(`Cannot find module '${wanted}': only the submission's own files can be required`);
      };
      compile(file).call(module.exports, module.exports, require, module, file, ".");
      return module.exports;
    }

    /** @param {Function} solve */
    function solved(solve) {
      const play = solve(maze());
      if (typeof play !== "function") throw new TypeError(`${question.name}(maze) has to return a function, which takes the moves`);
      const after = play(question.isOneMove ? question.moves[0] : moves());
      return Array.isArray(after) ? after.map((row) => (Array.isArray(row) ? row.join("") : row)) : String(after);
    }

    return (/** @type {string} */ asked) => {
      question = parse(asked);
      const { file, name, board, round } = question;
      const exports = load(file);
      if (typeof exports?.[name] !== "function") return stringify({ missing: `${file} does not export a function ${name}.` });
      return stringify({ answer: question.maze ? solved(exports[name].bind(exports)) : board && exports[name](board, round) });
    };
  }
);
