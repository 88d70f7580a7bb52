// Words for how a search ended.

import { element } from "./dom.js";
import { say } from "./text.js";

/** @typedef {{ words: string, tone: "good" | "bad" | "" }} Status */

/**
 * @param {import("./api.js").Ending} ending
 * @param {boolean} seeksGoal
 * @returns {Status}
 */
export function describeEnding(ending, seeksGoal) {
  switch (ending.status) {
    case "solved":
      return { words: say("solvedIn", ending.length), tone: "good" };
    case "unsolvable":
      return { words: say("unsolvable", ending.reason), tone: "bad" };
    case "explored":
      return { words: say("explored", ending.depth), tone: "" };
    case "depth":
      return { words: say(seeksGoal ? "noneWithin" : "atDepthLimit", ending.depth), tone: "" };
    case "stopped":
      return {
        words: say("stopped", ending.reason) + (ending.atLeast ? say("atLeast", ending.atLeast) : ""),
        tone: "",
      };
  }
}

/** @returns {HTMLParagraphElement} */
export function statusLine() {
  return element("p", { role: "status", className: "status" });
}

/**
 * @param {HTMLElement} line
 * @param {Status} status
 */
export function showStatus(line, { words, tone }) {
  line.textContent = words;
  line.dataset.tone = tone;
}
