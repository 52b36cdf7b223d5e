// Keeps each task's answer out of sight until it is asked for.

/** @typedef {{step: number, hint: string | null, solution: string, answer: string | null, end: number}} Task */

export class Spoilers {
  /**
   * @param {Task[]} tasks
   * @param {{kind: string, fresh?: boolean}[]} steps
   */
  constructor(tasks, steps) {
    // The steps after a solution give it away too, so they are hidden up to the next board or task.
    this.unrevealed = tasks.map((task) => {
      let through = task.end;
      while (steps[through + 1] && !steps[through + 1].fresh && steps[through + 1].kind !== "task")
        through++;
      return { ...task, through };
    });
  }

  /** @param {number} step */
  unrevealedAt(step) {
    return this.unrevealed.find((task) => task.step === step);
  }

  /** @param {number} step */
  reveal(step) {
    this.unrevealed = this.unrevealed.filter((task) => task.step !== step);
  }

  /**
   * Returns the step if it is visible, and otherwise the step of the task that hides it.
   * @param {number} step
   */
  visibleStep(step) {
    return this.unrevealed.find((task) => task.step < step && step <= task.through)?.step ?? step;
  }

  /**
   * The last step that can be reached from `step` without revealing a solution.
   * @param {number} step
   */
  lastReachable(step) {
    return this.unrevealed.find((task) => task.step >= step)?.step ?? Infinity;
  }
}
