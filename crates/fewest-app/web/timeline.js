// Cuts a recorded search into ticks, each of which runs one line of the textbook loop.

/**
 * @typedef {"swap" | "swap-marks" | "while" | "layer"} Turn From both ends, the lines between two layers.
 * @typedef {"start" | "loop" | "take" | "try" | "meet" | "test" | "mark" | "append" | "goal" | Turn | "end"} Line
 *
 * @typedef {object} Moment The search after a tick.
 * @property {Line} line
 * @property {number} visit The one being expanded, or -1 before the first.
 * @property {number} tried How many tries have begun. The last is in hand, from "try" to "goal".
 * @property {number} tested How many have been tested.
 * @property {number} reached How many visits are marked.
 * @property {number} appended How many have entered a queue.
 * @property {number} found How many of those this expansion has added.
 * @property {number[]} taken How many have left the queue of each end.
 */

/**
 * @param {ArrayLike<number>} sorted
 * @param {number} bound
 * @returns {number} How many are below `bound`.
 */
function countBelow(sorted, bound) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < bound) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Timeline {
  /**
   * @param {import("./api.js").Trace} trace
   * @param {boolean} hasGoal
   */
  constructor(trace, hasGoal) {
    this.trace = trace;
    this.hasBothEnds = trace.sides.includes(1);
    this.testsGoals = hasGoal && !this.hasBothEnds;
    /** The visits of the start's end and of the goal's, in order. @type {number[][]} */
    this.ends = [[], []];
    trace.sides.forEach((side, visit) => this.ends[side].push(visit));
    this.roots = trace.parents.filter((parent) => parent < 0).length;

    // What stands before each expansion, and after the last.
    const beginningWith = (/** @type {number} */ first) => new Int32Array(trace.taken.length + 1).fill(first);
    this.firstTick = beginningWith(1);
    this.firstTry = beginningWith(0);
    this.firstVisit = beginningWith(this.roots);
    /** For each visit, its expansion or -1. */
    this.expansions = new Int32Array(trace.states.length).fill(-1);
    trace.taken.forEach((visit, expansion) => {
      const moments = this.momentsOf(expansion);
      const { tried, reached } = moments[moments.length - 1];
      this.expansions[visit] = expansion;
      this.firstTick[expansion + 1] = this.firstTick[expansion] + moments.length;
      this.firstTry[expansion + 1] = tried;
      this.firstVisit[expansion + 1] = reached;
    });
    this.lastTick = this.firstTick[trace.taken.length];
  }

  /**
   * @param {number} expansion
   * @returns {Pick<Moment, "line" | "tried" | "reached">[]}
   */
  momentsOf(expansion) {
    const { taken, tryCounts, results, sides, ending } = this.trace;
    let tried = this.firstTry[expansion];
    let reached = this.firstVisit[expansion];
    /** @type {Pick<Moment, "line" | "tried" | "reached">[]} */
    const moments = [];
    const run = (/** @type {Line} */ line) => moments.push({ line, tried, reached });
    run("take");
    for (let count = 0; count < tryCounts[expansion]; count++) {
      const result = results[tried++];
      run("try");
      if (this.hasBothEnds) run("meet");
      if (sides[result] !== sides[taken[expansion]]) break;
      run("test");
      if (result < reached) continue;
      reached++;
      run("mark");
      run("append");
      if (this.testsGoals) run("goal");
    }
    const isFinished = expansion + 1 < taken.length || ending.status === "unsolvable" || ending.status === "explored";
    if (!isFinished) return moments;
    run("loop");
    const isLastOfLayer = sides[taken[expansion + 1]] !== sides[taken[expansion]];
    if (!this.hasBothEnds || !isLastOfLayer) return moments;
    run("swap");
    run("swap-marks");
    run("while");
    if (expansion + 1 < taken.length) run("layer");
    return moments;
  }

  /**
   * @param {number} tick
   * @returns {number} The expansion that it is in: -1 before the first, and their number after the last.
   */
  expansionAt(tick) {
    return countBelow(this.firstTick, tick + 1) - 1;
  }

  /**
   * @param {number} tick
   * @returns {Moment}
   */
  at(tick) {
    const expansion = Math.min(this.expansionAt(tick), this.trace.taken.length - 1);
    const moments = expansion < 0 ? [] : this.momentsOf(expansion);
    const own = moments[tick - this.firstTick[expansion]] ??
      moments.at(-1) ?? { line: "start", tried: 0, reached: this.roots };
    const line = tick === this.lastTick ? "end" : own.line;
    const visit = this.trace.taken[expansion] ?? -1;
    const takenOfSide = visit < 0 ? 0 : countBelow(this.ends[this.trace.sides[visit]], visit + 1);
    const taken = [takenOfSide, expansion + 1 - takenOfSide];
    return {
      ...own,
      line,
      visit,
      tested: own.tried - (line === "try" || line === "meet" ? 1 : 0),
      appended: own.reached - (line === "mark" ? 1 : 0),
      found: own.reached - this.firstVisit[Math.max(0, expansion)],
      taken: this.trace.sides[visit] === 1 ? taken.toReversed() : taken,
    };
  }

  /**
   * @param {Moment} moment
   * @param {number} side
   * @returns {[number, number]} Where its queue lies in `ends[side]`: the front, and past the back.
   */
  queue({ taken, appended }, side) {
    return [taken[side], countBelow(this.ends[side], appended)];
  }

  /**
   * @param {number} expansion
   * @returns {number} Its last tick.
   */
  endOf(expansion) {
    return expansion + 1 >= this.trace.taken.length ? this.lastTick : this.firstTick[Math.max(0, expansion + 1)] - 1;
  }

  /**
   * @param {number} tick
   * @returns {number} The tick that finishes the next state.
   */
  nextState(tick) {
    return this.endOf(this.expansionAt(tick + 1));
  }

  /**
   * @param {number} tick
   * @returns {number} The tick that finished the state before.
   */
  previousState(tick) {
    const expansion = Math.min(this.expansionAt(tick), this.trace.taken.length - 1);
    return this.firstTick[Math.max(0, expansion)] - 1;
  }

  /**
   * @param {number} tick
   * @returns {number} The tick that finishes the next layer.
   */
  nextLayer(tick) {
    const { taken, depths, sides } = this.trace;
    let expansion = this.expansionAt(tick + 1);
    const first = taken[expansion];
    const isInLayer = (/** @type {number} */ visit) => depths[visit] === depths[first] && sides[visit] === sides[first];
    while (expansion + 1 < taken.length && isInLayer(taken[expansion + 1])) expansion++;
    return this.endOf(expansion);
  }
}
