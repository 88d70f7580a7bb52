// Finds the distances of the states that Play stands on, one search at a time and behind the moves.

import { ask } from "./api.js";

/** @typedef {{ ending: import("./api.js").Ending, next?: string }} Distance `next` is the state after a best move. */

export class Distances {
  /**
   * @param {import("./main.js").Page} page
   * @param {() => void} onArrival
   */
  constructor(page, onArrival) {
    this.page = page;
    this.onArrival = onArrival;
    /** @type {Map<string, Distance>} */
    this.known = new Map();
    /** @type {{ state: string, stopper: AbortController } | undefined} */
    this.search = undefined;
  }

  /** @param {string[]} states The most urgent first. A search for any other is stopped. */
  want(states) {
    const state = states.find((each) => !this.known.has(each));
    if (state === this.search?.state) return;
    this.search?.stopper.abort();
    this.search = state === undefined ? undefined : { state, stopper: new AbortController() };
    if (this.search) this.page.attempt(this.find(this.search));
  }

  /** @param {{ state: string, stopper: AbortController }} search */
  async find({ state, stopper }) {
    const signal = AbortSignal.any([stopper.signal, this.page.signal]);
    const ending = await ask("solve", { scene: this.page.work.scene, state }, signal);
    this.known.set(state, { ending });
    // The rest of a shortest solution is a shortest solution too.
    for (const [made, along] of ending.status === "solved" ? ending.states.entries() : []) {
      const solved = /** @type {import("./api.js").Solved} */ (ending);
      const rest = { ending: { ...solved, length: solved.length - made }, next: solved.states[made + 1] };
      if (rest.next !== undefined || made === solved.length) this.known.set(made === 0 ? state : along, rest);
    }
    this.onArrival();
  }
}
