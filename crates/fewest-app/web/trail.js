// The moves that have been made in Play.

/** @typedef {import("./work.js").Work} Work */

export class Trail {
  /**
   * @param {Work} work
   * @param {string} start
   */
  constructor(work, start) {
    this.work = work;
    this.start = start;
  }

  /** @returns {string[]} From where the user began. */
  states() {
    return this.work.trail.length > 0 ? this.work.trail : [this.start];
  }

  /** @returns {string} */
  last() {
    return this.states()[this.states().length - 1];
  }

  /** @returns {string} The state before any walks at the end, which is as far from the goal. */
  lastCounted() {
    const { steps } = this.work;
    const walks = steps.length - 1 - steps.findLastIndex(({ isFree }) => !isFree);
    return this.states()[this.states().length - 1 - walks];
  }

  /** @returns {number} */
  count() {
    return this.states().length - 1 - this.work.steps.filter(({ isFree }) => isFree).length;
  }

  /**
   * @param {boolean} isSpelt
   * @returns {string} As `fewest verify` reads it; nothing unless it leads from the puzzle's start.
   */
  written(isSpelt) {
    if (this.states()[0] !== this.start) return "";
    const names = this.work.steps.map(({ written }) => written);
    if (isSpelt) return names.join("");
    return names.join(names.some((name) => name.includes(" ")) ? ", " : " ");
  }

  /**
   * @param {import("./api.js").Move} move
   * @returns {Partial<Work>}
   */
  after({ state, written, isFree }) {
    return { trail: [...this.states(), state], steps: [...this.work.steps, { written, isFree }] };
  }

  /** @returns {Partial<Work> | undefined} Without its last move; or else as it was before the last Restart. */
  undone() {
    const { trail, steps, restarted } = this.work;
    if (trail.length <= 1)
      return restarted.length > 0 ? { ...restarted.at(-1), restarted: restarted.slice(0, -1) } : undefined;
    const isBackAtStart = trail.length === 2 && trail[0] === this.start;
    return { trail: isBackAtStart ? [] : trail.slice(0, -1), steps: steps.slice(0, -1) };
  }

  /** @returns {Partial<Work> | undefined} */
  restarted() {
    const { trail, steps, restarted } = this.work;
    return trail.length > 0 ? { trail: [], steps: [], restarted: [...restarted, { trail, steps }] } : undefined;
  }
}
