// Replays a search, line by line.

import { ask } from "./api.js";
import { boardFor } from "./board.js";
import { Code } from "./code.js";
import { box, button, element, figures, labelled, legend, toggles } from "./dom.js";
import { Drawings } from "./drawings.js";
import { describeEnding, showStatus, statusLine } from "./ending.js";
import { commentary, queues, routeOf } from "./narration.js";
import { Spread } from "./spread.js";
import { say } from "./text.js";
import { Timeline } from "./timeline.js";
import { Tree } from "./tree.js";

/** @typedef {import("./api.js").Ending} Ending */

/** Lines a second. At first it is the slowest that ends within the usual time. */
const SPEEDS = [2, 8, 40, 200, 2000, 20_000, 200_000];
const USUAL_SECONDS = 40;
const DRAWN_AHEAD = 100;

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

  const board = boardFor(opened);
  const drawings = new Drawings(page, render);
  const tree = new Tree(drawings);
  const code = new Code({ hasGoal, hasLimit: opened.maxDepth !== null });
  const status = statusLine();
  const route = box("side");
  const details = box("panel queues");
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
  const goalsEnd = legend([["■", "var(--queued)", say("page-goals-end")]]);
  goalsEnd.dataset.side = "1";
  key.append(goalsEnd);

  /** @returns {{ status: import("./ending.js").Status, ending?: Ending }} */
  function conclusion() {
    const { ending } = timeline.trace;
    if (ending.status !== "stopped") return { status: describeEnding(ending, hasGoal), ending };
    const count = timeline.trace.states.length;
    if (!hasGoal) return { status: { words: say("page-replay-ends-alone", { count }), tone: "" } };
    if (!sequel) {
      sequel = "asked";
      page.attempt(
        ask("solve", { scene }, page.signal)
          .then((found) => (sequel = found))
          .then(render),
      );
    }
    const cut = say("page-replay-ends", { count });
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

    const shown = told.ending?.status === "solved" ? told.ending.last : states[current];
    board.name(shown);
    if (spread) spread.show(moment, shown);
    else {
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
    details.replaceChildren(...queues(timeline, moment, depict), counts);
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
    goalsEnd.hidden = !timeline.hasBothEnds;
    tree.element.hidden = spread !== undefined;
    go(tick);
  }
  searchFrom(timelines.indexOf(timeline) + 1, work.tick);

  /** @type {[string, number][]} */
  const choices = timelines.map(({ trace: { states, ending } }, index) => {
    const more = ending.status === "stopped" ? say("page-or-more") : "";
    return [say(index === 0 ? "page-one-end" : "page-both-ends", { count: states.length }) + more, index + 1];
  });
  const choose = (/** @type {number} */ ends) => searchFrom(ends, work.tick === timeline.lastTick ? Infinity : 0);
  const onlyOneEnd =
    hasGoal && opened.maxDepth === null && element("p", { className: "note" }, say("page-only-one-end"));
  const controls = box(
    "controls",
    runner,
    button(say("page-next-layer"), () => go(timeline.nextLayer(work.tick))),
    button(say("page-to-end"), () => go(Infinity)),
    labelled(say("page-speed"), speed),
    button(say("page-previous-line"), () => go(work.tick - 1)),
    button(say("page-next-line"), () => go(work.tick + 1)),
    button(say("page-previous-state"), () => go(timeline.previousState(work.tick))),
    button(say("page-next-state"), () => go(timeline.nextState(work.tick))),
  );
  const ends = choices.length > 1 && box("ends", toggles(choices, work.ends, choose));
  const stage = box("side stage", ends, board.element, key, slider, controls, code.running);
  return box(
    spread ? "view watch" : "view watch branching",
    box("side", box("panel replay", stage, box("side told", status, route)), tree.element),
    box("side", code.element, details, choices.length === 1 && onlyOneEnd),
  );
}
