// Counts what built-in functions do. QuickJS counts a call of one as a single operation, however
// long the array or the string is. Functions such as `map` are left out, since their callbacks are
// counted.

(function (
  // Throws once the program has to stop.
  /** @type {(work: number, calls: number, operations: number) => void} */ charge,
) {
  const { apply, construct } = Reflect;
  let work = 0;
  let calls = 0;

  /**
   * @param {any} owner
   * @param {string} names
   * @param {number} cost The work for each element or character.
   */
  function meter(owner, names, cost) {
    for (const name of names.split(" ")) {
      const original = owner[name];
      owner[name] = function () {
        const result = apply(original, this, arguments);
        work += 2 + cost * ((this?.length | 0) + (result?.length | 0));
        calls++;
        // Calling into Rust for each short array would take longer than the work itself.
        if (work > 5000) {
          charge(work, calls, 0);
          work = calls = 0;
        }
        return result;
      };
    }
  }

  meter(
    String.prototype,
    "includes indexOf lastIndexOf padEnd padStart repeat replace replaceAll",
    0.1,
  );
  meter(
    Array.prototype,
    "concat copyWithin fill includes indexOf lastIndexOf reverse shift slice splice unshift",
    0.2,
  );
  meter(Array.prototype, "flat flatMap join sort toSorted", 1);
  meter(Array, "from", 1);
  meter(Object, "entries keys values", 1);
  meter(String.prototype, "split", 0.5);

  // A promise swallows even the error that stops a program, so a loop that makes promises would
  // never end. Once the program has to stop, `charge` throws here instead, and the next such error
  // falls outside a promise.
  /** @type {ProxyHandler<any>} */
  const stoppable = {
    apply: (target, self, values) => (charge(0, 0, 1), apply(target, self, values)),
    construct: (target, values, newTarget) => (
      charge(0, 0, 1),
      construct(target, values, newTarget)
    ),
  };
  for (const name of /** @type {const} */ (["all", "allSettled", "any", "race", "resolve"]))
    Promise[name] = new Proxy(Promise[name], stoppable);
  globalThis.Promise = Promise.prototype.constructor = new Proxy(Promise, stoppable);

  // Many programs copy the maze through JSON. Each character counts as an operation of the
  // student's.
  const { stringify } = JSON;
  JSON.stringify = function () {
    const text = apply(stringify, JSON, arguments);
    charge(0, 1, text?.length ?? 0);
    return text;
  };
});
