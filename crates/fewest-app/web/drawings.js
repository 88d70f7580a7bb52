// Drawings of states, fetched as they are wanted.

import { ask } from "./api.js";
import { element, miniature } from "./dom.js";

const MOST_KEPT = 5000;

export class Drawings {
  /**
   * @param {import("./main.js").Page} page
   * @param {() => void} onArrival
   */
  constructor(page, onArrival) {
    /** @type {Map<string, { large: string, small: string | null, thumbnail?: Element }>} */
    this.known = new Map();
    /** @type {Set<string>} */
    this.missed = new Set();
    this.isBusy = false;
    this.page = page;
    this.onArrival = onArrival;
  }

  /**
   * @param {string} state
   * @returns {string | undefined}
   */
  large(state) {
    if (!this.known.has(state)) this.missed.add(state);
    return this.known.get(state)?.large;
  }

  /**
   * @param {string} state
   * @returns {Node}
   */
  thumbnail(state) {
    const drawn = this.large(state) && this.known.get(state);
    if (!drawn) return element("span", {}, "…");
    drawn.thumbnail ??= miniature(drawn.small ?? drawn.large);
    return drawn.thumbnail.cloneNode(true);
  }

  /** @param {() => string[]} soon To be fetched along with any that were missed since the last call. */
  fetchMissed(soon) {
    const missed = [...this.missed];
    this.missed.clear();
    if (this.isBusy || missed.length === 0) return;
    if (this.known.size > MOST_KEPT) this.known.clear();
    const states = [...new Set([...missed, ...soon()])].filter((state) => !this.known.has(state));
    const fetchAll = async () => {
      this.isBusy = true;
      const asked = ask("draw", { scene: this.page.work.scene, states }, this.page.signal);
      const drawings = await asked.finally(() => (this.isBusy = false));
      drawings.forEach((drawn, index) => this.known.set(states[index], drawn));
      this.onArrival();
    };
    this.page.attempt(fetchAll());
  }
}
