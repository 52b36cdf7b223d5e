// `RegExp.$1` and its like, which tell of the last match.

(function () {
  const { exec } = RegExp.prototype;
  /** @type {RegExpExecArray | undefined} */
  let last;
  // `test`, `match` and `replace` all go through `exec` once it is replaced.
  RegExp.prototype.exec = function (/** @type {string} */ text) {
    const match = exec.call(this, text);
    last = match ?? last;
    return match;
  };
  /**
   * @param {string[]} names
   * @param {(match: RegExpExecArray) => string | undefined} read
   */
  function define(names, read) {
    for (const name of names)
      Object.defineProperty(RegExp, name, { get: () => (last && read(last)) ?? "" });
  }
  for (let group = 1; group <= 9; group++) define([`$${group}`], (match) => match[group]);
  define(["lastMatch", "$&"], (match) => match[0]);
  define(["lastParen", "$+"], (match) => match.slice(1).pop());
  define(["input", "$_"], (match) => match.input);
  define(["leftContext", "$`"], (match) => match.input.slice(0, match.index));
  define(["rightContext", "$'"], (match) => match.input.slice(match.index + match[0].length));
  return {};
});
