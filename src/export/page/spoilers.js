// Keeps each task's answer out of sight until it is asked for.

/** @typedef {{step: number, hint: string | null, solution: string, end: number}} Task */

export class Spoilers {
  /**
   * @param {Task[]} tasks
   * @param {{kind: string, fresh?: boolean}[]} steps
   */
  constructor(tasks, steps) {
    // What follows a solution gives it away too, up to the next board or task.
    this.closed = tasks.map((task) => {
      let through = task.end;
      while (steps[through + 1] && !steps[through + 1].fresh && steps[through + 1].kind !== "task") through++;
      return { ...task, through };
    });
  }

  /** @param {number} step */
  closedAt(step) {
    return this.closed.find((task) => task.step === step);
  }

  /** @param {number} step */
  open(step) {
    this.closed = this.closed.filter((task) => task.step !== step);
  }

  /**
   * The step itself, or the task that hides it.
   * @param {number} step
   */
  landing(step) {
    return this.closed.find((task) => task.step < step && step <= task.through)?.step ?? step;
  }

  /**
   * How far one can go on from a step without asking.
   * @param {number} step
   */
  horizon(step) {
    return this.closed.find((task) => task.step >= step)?.step ?? Infinity;
  }
}
