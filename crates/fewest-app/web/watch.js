// Replays a search, line by line.

import { ask } from "./api.js";
import { Board } from "./board.js";
import { Code } from "./code.js";
import { box, button, element, figures, labelled, legend, toggles } from "./dom.js";
import { Drawings } from "./drawings.js";
import { describeEnding, showStatus, statusLine } from "./ending.js";
import { Spread } from "./spread.js";
import { say } from "./text.js";
import { Timeline } from "./timeline.js";
import { Tree } from "./tree.js";

/**
 * @typedef {import("./timeline.js").Moment} Moment
 * @typedef {import("./api.js").Ending} Ending
 */

/** Lines a second. At first it is the slowest that ends within the usual time. */
const SPEEDS = [2, 8, 40, 200, 2000, 20_000, 200_000];
const USUAL_SECONDS = 40;
const SHOWN_IN_QUEUE = 6;
const DRAWN_AHEAD = 100;

/**
 * @param {Timeline} timeline
 * @param {Moment} moment Any but the end.
 * @returns {string}
 */
function commentary({ trace }, { line, visit, tried, reached, found }) {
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
      return say("page-did-test-goal");
    case "loop":
      return say("page-expanded", { count: found });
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
function queues(timeline, moment, depict) {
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
function routeOf({ meeting, depths }, ending) {
  if (ending?.status !== "solved") return [];
  const unlisted = ending.length - ending.moves.length;
  return [
    meeting &&
      element("p", {}, say("page-sum", { near: depths[meeting[0]], far: depths[meeting[1]], length: ending.length })),
    element("p", { className: "note route", tabIndex: 0 }, ending.moves.join(" · ")),
    unlisted > 0 &&
      element(
        "p",
        { className: "note" },
        say("page-first-moves", { count: ending.moves.length, length: ending.length }),
      ),
  ].filter((part) => part instanceof HTMLElement);
}

/**
 * @param {import("./main.js").Page} page
 * @param {import("./api.js").Opened} opened
 * @returns {Promise<HTMLElement>}
 */
export async function watch(page, opened) {
  const { work } = page;
  const { scene } = work;
  const hasGoal = opened.goal !== null;
  const traces = await Promise.all([false, true].map((bothEnds) => ask("watch", { scene, bothEnds }, page.signal)));
  const timelines = traces.flatMap((trace) => (trace ? [new Timeline(trace, hasGoal)] : []));
  let timeline = timelines[work.ends - 1] ?? timelines[0];
  let frame = 0;
  /** How the engine ends a search that is too large to replay. @type {Ending | "asked" | undefined} */
  let sequel;
  /** @type {Spread | undefined} */
  let spread;

  const board = new Board();
  const drawings = new Drawings(page, render);
  const tree = new Tree(drawings);
  const code = new Code({ hasGoal, hasLimit: scene.maxDepth !== null });
  const status = statusLine();
  const [route, details] = [box("side"), box("panel")];
  const slider = element("input", {
    type: "range",
    min: "0",
    ariaLabel: say("page-progress"),
    oninput: () => go(slider.valueAsNumber),
  });
  const speed = element(
    "select",
    {},
    ...SPEEDS.map((rate) => element("option", { value: String(rate) }, rate.toLocaleString("en"))),
  );
  speed.value = String(SPEEDS.find((rate) => timeline.lastTick / rate < USUAL_SECONDS) ?? SPEEDS.at(-1));
  const runner = button(say("page-run"), () => (frame ? go(work.tick) : run()), "primary");
  const key = legend([
    ["■", "var(--reached)", say("page-reached")],
    ["■", "var(--queued)", say("page-queue")],
    ["□", "var(--warm)", say("page-expanding")],
  ]);

  /** @returns {{ status: import("./ending.js").Status, ending?: Ending }} */
  function conclusion() {
    const { ending } = timeline.trace;
    if (ending.status !== "stopped" || !hasGoal) return { status: describeEnding(ending, hasGoal), ending };
    if (!sequel) {
      sequel = "asked";
      page.attempt(
        ask("solve", { scene }, page.signal)
          .then((found) => (sequel = found))
          .then(render),
      );
    }
    const cut = say("page-replay-ends", { count: timeline.trace.states.length });
    if (sequel === "asked") return { status: { words: `${cut} ${say("page-working")}`, tone: "" } };
    const { words, tone } = describeEnding(sequel, true);
    return { status: { words: `${cut} ${words}`, tone }, ending: sequel };
  }

  function render() {
    const { states, depths } = timeline.trace;
    const moment = timeline.at(work.tick);
    const current = Math.max(0, moment.visit);
    const told =
      moment.line === "end"
        ? conclusion()
        : { status: { words: commentary(timeline, moment), tone: /** @type {const} */ ("") } };
    showStatus(status, told.status);
    status.ariaLive = frame ? "off" : "polite";
    route.replaceChildren(...routeOf(timeline.trace, told.ending));
    code.show(timeline, moment.line);

    if (spread) spread.show(moment);
    else {
      const shown = told.ending?.status === "solved" ? told.ending.last : states[current];
      const svg = drawings.large(shown);
      if (svg) board.show({ svg }, shown);
      board.element.classList.toggle("stale", !svg);
      tree.show(timeline, moment);
    }
    const depict = (/** @type {number} */ visit) => (spread ? states[visit] : drawings.thumbnail(states[visit]));
    const counts = figures([
      [say("page-layer"), depths[current].toLocaleString("en")],
      [say("page-reached"), moment.reached.toLocaleString("en")],
    ]);
    details.replaceChildren(counts, ...queues(timeline, moment, depict));
    drawings.fetchMissed(() => [current, moment.reached].flatMap((first) => states.slice(first, first + DRAWN_AHEAD)));
    Object.assign(slider, { max: timeline.lastTick, value: work.tick });
    runner.textContent = say(frame ? "page-pause" : "page-run");
  }

  /** @param {number} tick Pauses there. */
  function go(tick) {
    cancelAnimationFrame(frame);
    frame = 0;
    work.tick = Math.max(0, Math.min(timeline.lastTick, tick));
    page.save();
    render();
  }

  function run() {
    let position = work.tick === timeline.lastTick ? 0 : work.tick;
    let before = performance.now();
    const advance = () => {
      if (page.signal.aborted) return;
      const now = performance.now();
      position += ((now - before) / 1000) * Number(speed.value);
      before = now;
      if (position >= timeline.lastTick) return go(Infinity);
      const isDue = frame === 0 || Math.floor(position) !== work.tick;
      frame = requestAnimationFrame(advance);
      if (!isDue) return;
      work.tick = Math.floor(position);
      page.save();
      render();
    };
    advance();
  }

  /**
   * @param {number} ends
   * @param {number} tick
   */
  function searchFrom(ends, tick) {
    work.ends = ends;
    timeline = timelines[ends - 1];
    const { places } = timeline.trace;
    board.show(opened.drawing, opened.start);
    board.marks.replaceChildren();
    spread = places ? new Spread(board, timeline, places, opened.cols > 0) : undefined;
    key.hidden = !spread;
    tree.element.hidden = spread !== undefined;
    go(tick);
  }
  searchFrom(timelines.indexOf(timeline) + 1, work.tick);

  /** @type {[string, number][]} */
  const choices = timelines.map(({ trace: { states, ending } }, index) => {
    const count = states.length.toLocaleString("en") + (ending.status === "stopped" ? "+" : "");
    return [say(index === 0 ? "page-one-end" : "page-both-ends", { count }), index + 1];
  });
  const choose = (/** @type {number} */ ends) => searchFrom(ends, work.tick === timeline.lastTick ? Infinity : 0);
  const onlyOneEnd =
    hasGoal && scene.maxDepth === null && element("p", { className: "note" }, say("page-only-one-end"));
  const controls = box(
    "row",
    runner,
    button(say("page-back"), () => go(timeline.previousState(work.tick))),
    button(say("page-next-line"), () => go(work.tick + 1)),
    button(say("page-step"), () => go(timeline.nextState(work.tick))),
    button(say("page-next-layer"), () => go(timeline.nextLayer(work.tick))),
    button(say("page-to-end"), () => go(Infinity)),
    labelled(say("page-speed"), speed),
  );
  const ends = choices.length > 1 ? toggles(choices, work.ends, choose) : onlyOneEnd;
  return box(
    spread ? "view watch" : "view watch branching",
    box("side", box("panel", board.element, key, slider, controls, status, route), tree.element),
    box("side", code.element, details, ends && box("panel", ends)),
  );
}
