// Cuts a recorded search into steps, each of which takes one state from a queue.

/**
 * @typedef {object} Step
 * @property {number} visit The state taken, or -1 before the first.
 * @property {number} reached How many states have been reached after it.
 * @property {number[]} taken How many states have left the queue of each end.
 */

export class Timeline {
  /** @param {import("./api.js").Trace} trace */
  constructor(trace) {
    const { parents, depths, sides, outcome } = trace;
    this.trace = trace;
    /** The visits of the start's end and of the goal's, in order. @type {number[][]} */
    this.ends = [[], []];
    sides.forEach((side, visit) => this.ends[side].push(visit));
    /** @type {Step[]} */
    this.steps = [{ visit: -1, reached: parents.filter((parent) => parent < 0).length, taken: [0, 0] }];
    for (let visit = this.steps[0].reached; visit < parents.length; visit++) {
      this.takeWhile(sides[visit], (next) => next <= parents[visit]);
      this.steps[this.steps.length - 1].reached = visit + 1;
      const endsLayer = sides[visit + 1] !== sides[visit] || depths[visit + 1] !== depths[visit];
      const endsSearch = visit + 1 === parents.length && ["solved", "limit"].includes(outcome.status);
      if (endsLayer && !endsSearch) this.takeWhile(sides[visit], (next) => depths[next] < depths[visit]);
    }
    if (outcome.status === "unsolvable") {
      const [forward, backward] = [0, 1].map(
        (side) => this.ends[side].length - this.steps[this.steps.length - 1].taken[side],
      );
      this.takeWhile(backward > 0 && backward < forward ? 1 : 0, () => true);
    }
  }

  /**
   * @param {number} side
   * @param {(visit: number) => boolean} isDue
   */
  takeWhile(side, isDue) {
    for (;;) {
      const { reached, taken } = this.steps[this.steps.length - 1];
      const visit = this.ends[side][taken[side]];
      if (visit === undefined || !isDue(visit)) return;
      this.steps.push({ visit, reached, taken: taken.with(side, taken[side] + 1) });
    }
  }

  /**
   * The first `count` states in the queues after a step, those of the end at work first.
   * @param {Step} step
   * @param {number} count
   * @returns {number[]}
   */
  queue({ visit, reached, taken }, count) {
    const waiting = (/** @type {number} */ side) =>
      this.ends[side].slice(taken[side], taken[side] + count).filter((next) => next < reached);
    const side = this.trace.sides[visit] ?? 0;
    return [...waiting(side), ...waiting(1 - side)].slice(0, count);
  }

  /**
   * The visits of the layer that `visit` is in, as a first and an end.
   * @param {number} visit
   * @returns {[number, number]}
   */
  layerOf(visit) {
    const { depths, sides } = this.trace;
    const isInLayer = (/** @type {number} */ other) => depths[other] === depths[visit] && sides[other] === sides[visit];
    let [first, end] = [visit, visit + 1];
    while (isInLayer(first - 1)) first--;
    while (isInLayer(end)) end++;
    return [first, end];
  }

  /**
   * @param {number} index
   * @returns {number} The step that finishes the next layer.
   */
  nextLayer(index) {
    const last = this.steps.length - 1;
    const { visit } = this.steps[Math.min(last, index + 1)];
    return visit < 0 ? last : Math.min(last, index + this.layerOf(visit)[1] - visit);
  }
}
