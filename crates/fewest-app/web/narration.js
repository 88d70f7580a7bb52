// What Watch tells of a moment: the running line in words, the queues, and the route at the end.

import { box, element } from "./dom.js";
import { routeText } from "./route.js";
import { isChinese, say } from "./text.js";

/**
 * @typedef {import("./timeline.js").Timeline} Timeline
 * @typedef {import("./timeline.js").Moment} Moment
 * @typedef {import("./api.js").Ending} Ending
 */

const SHOWN_IN_QUEUE = 6;

/**
 * @param {Timeline} timeline
 * @param {Moment} moment Any but the end.
 * @returns {string}
 */
export function commentary({ trace }, { line, visit, tried, reached, found }) {
  const result = trace.results[tried - 1];
  const label = trace.labels[trace.moves[tried - 1]];
  switch (line) {
    case "take":
      return say("page-did-take", { distance: trace.depths[visit] });
    case "try":
      return label ? say("page-did-try", { move: label }) : say("page-did-try-back");
    case "meet":
      return say(trace.sides[result] === trace.sides[visit] ? "page-did-not-meet" : "page-did-meet");
    case "test":
      return say(result < reached ? "page-was-reached" : "page-is-new");
    case "mark":
      return say("page-did-mark", { distance: trace.depths[result] });
    case "append":
      return say("page-did-append");
    case "goal":
      return say(
        trace.ending.status === "solved" && tried === trace.results.length ? "page-is-goal" : "page-is-no-goal",
      );
    case "loop":
      return say("page-expanded", { count: found });
    case "swap":
      return say("page-did-swap");
    case "swap-marks":
      return say("page-did-swap-marks");
    case "while":
      return say("page-did-test-queues");
    case "layer":
      return say(trace.sides[visit] === 0 ? "page-layer-of-goal" : "page-layer-of-start");
    default:
      return say("page-ready");
  }
}

/**
 * @param {Timeline} timeline
 * @param {Moment} moment
 * @param {(visit: number) => Node | string} depict
 * @returns {HTMLElement[]}
 */
export function queues(timeline, moment, depict) {
  const titles = timeline.hasBothEnds ? ["page-start-queue", "page-goal-queue"] : ["page-queue-front"];
  return titles.map((title, side) => {
    const [front, back] = timeline.queue(moment, side);
    const visits = timeline.ends[side].slice(front, Math.min(back, front + SHOWN_IN_QUEUE));
    const item = (/** @type {number} */ visit) =>
      box("drawn", depict(visit), element("b", {}, String(timeline.trace.depths[visit])));
    const hidden = back - front - visits.length;
    const shelf = box(
      "states",
      ...visits.map(item),
      hidden > 0 && element("span", {}, say("page-and-more", { count: hidden })),
    );
    shelf.dataset.side = String(side);
    return box("queue", element("h3", {}, say(title, { count: back - front })), shelf);
  });
}

/**
 * @param {import("./api.js").Trace} trace
 * @param {Ending | undefined} ending
 * @returns {HTMLElement[]} The sum at a meeting, and the moves of a solution.
 */
export function routeOf({ meeting, depths }, ending) {
  if (ending?.status !== "solved") return [];
  const unlisted = ending.length - ending.moves.length;
  return [
    meeting &&
      element("p", {}, say("page-sum", { near: depths[meeting[0]], far: depths[meeting[1]], length: ending.length })),
    ending.written && routeText(ending.written),
    // The names that `verify` reads are not translated.
    isChinese() &&
      ending.moves.length > 0 &&
      element(
        "details",
        {},
        element("summary", {}, say("page-each-move")),
        element("ol", {}, ...ending.moves.map((move) => element("li", {}, move))),
      ),
    unlisted > 0 &&
      element(
        "p",
        { className: "note" },
        say("page-first-moves", { count: ending.moves.length, length: ending.length }),
      ),
  ].filter((part) => part instanceof HTMLElement);
}
