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
      return { words: say("page-solved-in", { length: ending.length }), tone: "good" };
    case "unsolvable":
      return { words: say("page-unsolvable", { reason: ending.reason }), tone: "bad" };
    case "explored":
      return { words: say("page-explored", { depth: ending.depth }), tone: "" };
    case "depth":
      return { words: say(seeksGoal ? "page-none-within" : "page-at-depth-limit", { depth: ending.depth }), tone: "" };
    case "stopped":
      return {
        words:
          say("page-stopped", { reason: ending.reason }) +
          (ending.atLeast ? say("page-at-least", { length: ending.atLeast }) : ""),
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
