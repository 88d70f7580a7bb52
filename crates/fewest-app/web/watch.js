// Replays the engine's own record of a search.

import { ask } from "./api.js";
import { Board } from "./board.js";
import { box, button, element, figures, labelled, legend, picture, toggles } from "./dom.js";
import { say } from "./text.js";
import { Timeline } from "./timeline.js";

const SPEEDS = [2, 8, 40, 400, 10000];
const SHOWN = 8;
const COLOURS = { reached: "#56b4e9", fromGoal: "#e69f00", queue: "#0067a5", path: "#d55e00" };

/** Drawings of states, fetched as they are wanted. */
class Drawings {
  /**
   * @param {import("./main.js").Page} page
   * @param {() => void} onArrival
   */
  constructor(page, onArrival) {
    /** @type {Map<string, string>} */
    this.known = new Map();
    this.isBusy = false;
    this.page = page;
    this.onArrival = onArrival;
  }

  /**
   * @param {string[]} needed
   * @param {() => string[]} soon
   */
  want(needed, soon) {
    if (this.isBusy || needed.every((state) => this.known.has(state))) return;
    if (this.known.size > 5000) this.known.clear();
    const states = [...new Set([...needed, ...soon()])].filter((state) => !this.known.has(state));
    const fetchAll = async () => {
      (await ask("draw", { scene: this.page.place.scene, states }, this.page.signal)).forEach((svg, index) =>
        this.known.set(states[index], svg),
      );
      this.isBusy = false;
      this.onArrival();
    };
    this.isBusy = true;
    this.page.attempt(fetchAll());
  }
}

/**
 * @param {Board} board
 * @param {Timeline} timeline
 * @param {number} index
 */
function paintMaze(board, timeline, index) {
  const [context, step, { states, sides, depths, outcome }] = [board.overlay(), timeline.steps[index], timeline.trace];
  const centre = (/** @type {string} */ state) =>
    /** @type {[number, number]} */ (
      state
        .split(",")
        .map((number) => Number(number) - 0.5)
        .reverse()
    );
  const square = (/** @type {number} */ visit, /** @type {number} */ reach) => {
    const [x, y] = centre(states[visit]);
    return /** @type {const} */ ([x - reach, y - reach, 2 * reach, 2 * reach]);
  };
  const isMarked = (/** @type {number} */ visit) => depths[visit] === 0;
  for (let visit = 0; visit < step.reached; visit++) {
    context.fillStyle = sides[visit] ? COLOURS.fromGoal : COLOURS.reached;
    context.globalAlpha = isMarked(visit) ? 0.2 : 0.55;
    context.fillRect(...square(visit, 0.46));
  }
  Object.assign(context, {
    globalAlpha: 1,
    fillStyle: COLOURS.queue,
    strokeStyle: COLOURS.path,
    lineCap: "round",
    lineJoin: "round",
  });
  timeline.queue(step, step.reached).forEach((visit) => isMarked(visit) || context.fillRect(...square(visit, 0.2)));
  if (index === timeline.steps.length - 1 && outcome.status === "solved") {
    context.lineWidth = 0.24;
    outcome.states.forEach((state) => context.lineTo(...centre(state)));
    context.stroke();
  } else if (step.visit >= 0) {
    context.lineWidth = 0.12;
    context.strokeRect(...square(step.visit, 0.42));
  }
}

/**
 * @param {Timeline} timeline
 * @param {number} index
 * @param {boolean} hasGoal
 * @returns {[string, string]} What to say, and its tone.
 */
function commentary({ steps, trace: { outcome, depths } }, index, hasGoal) {
  if (index < steps.length - 1)
    return [index === 0 ? say("ready") : say("expanded", steps[index].reached - steps[index - 1].reached), ""];
  if (outcome.status === "solved") return [say("solvedIn", outcome.length), "good"];
  if (outcome.status === "limit") return [say("cutShort", outcome.length), ""];
  return hasGoal && outcome.status === "unsolvable"
    ? [say("unsolvable"), "bad"]
    : [say("spread", depths[depths.length - 1]), "good"];
}

/**
 * @param {import("./main.js").Page} page
 * @param {import("./api.js").Opened} opened
 * @returns {Promise<HTMLElement>}
 */
export async function watch(page, opened) {
  const traces = await Promise.all(
    [false, true].map((bothEnds) => ask("watch", { scene: page.place.scene, bothEnds }, page.signal)),
  );
  const timelines = traces.map((trace) => new Timeline(trace));
  let [timeline, index, frame] = [timelines[0], 0, 0];
  const [board, drawings, details] = [new Board(opened.look), new Drawings(page, render), box("panel")];
  const [status, route] = [element("p", { role: "status" }), element("p", { className: "note" })];
  const slider = element("input", {
    type: "range",
    min: "0",
    ariaLabel: say("progress"),
    oninput: () => go(slider.valueAsNumber),
  });
  const speed = element(
    "select",
    {},
    ...SPEEDS.map((rate) => element("option", { value: String(rate) }, rate.toLocaleString("en"))),
  );
  speed.value = String(SPEEDS.find((rate) => timeline.steps.length / rate < 25) ?? SPEEDS.at(-1));
  const runner = button(say("run"), () => (frame ? go(index) : run()), "primary");
  board.show(opened.svg, opened.start);

  function render() {
    const [step, { states, depths, sides, outcome }] = [timeline.steps[index], timeline.trace];
    const solution = index === timeline.steps.length - 1 && outcome.status === "solved" ? outcome : null;
    const [current, [first, end]] = [Math.max(0, step.visit), timeline.layerOf(Math.max(0, step.visit))];
    const upTo = (/** @type {number} */ count) => [...Array(Math.min(SHOWN, count)).keys()];
    /** @type {[string, number[]][]} */
    const shelves = [
      [say("queueFront"), timeline.queue(step, SHOWN)],
      [
        say("currentLayer", end - first),
        upTo(end - first).map((offset) => Math.max(first, Math.min(current, end - SHOWN)) + offset),
      ],
      [say("newest"), upTo(step.reached).map((offset) => step.reached - 1 - offset)],
    ];
    const onBoard = solution?.states.at(-1) ?? states[current];
    if (opened.maze) paintMaze(board, timeline, index);
    else {
      const soon = () => [...states.slice(current, current + 100), ...states.slice(step.reached, step.reached + 150)];
      drawings.want([onBoard, ...shelves.flatMap(([, visits]) => visits.map((visit) => states[visit]))], soon);
      const drawn = drawings.known.get(onBoard);
      if (drawn) board.show(drawn, onBoard);
    }
    const thumbnail = (/** @type {number} */ visit) => {
      const drawn = drawings.known.get(states[visit]);
      return element(
        "span",
        { className: sides[visit] ? "back" : "", title: states[visit] },
        drawn ? picture(drawn) : opened.maze ? states[visit] : "…",
      );
    };
    const counts = /** @type {const} */ ([
      ["layer", depths[current]],
      ["queue", step.reached - step.taken[0] - step.taken[1]],
      ["reached", step.reached],
    ]);
    details.replaceChildren(
      figures(counts.map(([name, count]) => [say(name), count.toLocaleString("en")])),
      ...shelves.map(([title, visits]) =>
        box("", element("h3", {}, title), box(opened.maze ? "states plain" : "states", ...visits.map(thumbnail))),
      ),
    );
    const [words, tone] = commentary(timeline, index, opened.goal !== null);
    Object.assign(status, { textContent: words, className: `status ${tone}`, ariaLive: frame ? "off" : "polite" });
    route.textContent = solution?.moves.slice(0, 300).join(" · ") ?? "";
    Object.assign(slider, { max: timeline.steps.length - 1, value: index });
    runner.textContent = say(frame ? "pause" : "run");
  }

  /** @param {number} wanted Pauses there. */
  function go(wanted) {
    cancelAnimationFrame(frame);
    [frame, index] = [0, Math.max(0, Math.min(timeline.steps.length - 1, wanted))];
    render();
  }

  function run() {
    let [position, before] = [index === timeline.steps.length - 1 ? 0 : index, performance.now()];
    const tick = () => {
      const now = performance.now();
      [position, before] = [position + ((now - before) / 1000) * Number(speed.value), now];
      if (position >= timeline.steps.length - 1) return go(Infinity);
      const isFirst = frame === 0;
      frame = requestAnimationFrame(tick);
      if (!isFirst && Math.floor(position) === index) return;
      index = Math.floor(position);
      render();
    };
    tick();
  }
  page.signal.addEventListener("abort", () => cancelAnimationFrame(frame));

  const visited = traces.map(
    ({ states, outcome }) => states.length.toLocaleString("en") + (outcome.status === "limit" ? "+" : ""),
  );
  const ends = traces[1].sides.includes(1)
    ? toggles(
        [
          [say("oneEnd", visited[0]), 0],
          [say("bothEnds", visited[1]), 1],
        ],
        0,
        (chosen) => {
          const wasAtEnd = index === timeline.steps.length - 1;
          timeline = timelines[chosen];
          go(wasAtEnd ? Infinity : 0);
        },
      )
    : opened.goal !== null && element("p", { className: "note" }, say("onlyOneEnd"));
  const key =
    opened.maze &&
    legend([
      ["■", COLOURS.reached, say("reached")],
      ["■", COLOURS.fromGoal, say("fromGoal")],
      ["▪", COLOURS.queue, say("queue")],
      ["□", COLOURS.path, say("expanding")],
    ]);
  const steppers = [
    button(say("back"), () => go(index - 1)),
    button(say("step"), () => go(index + 1)),
    button(say("nextLayer"), () => go(timeline.nextLayer(index))),
    button(say("toEnd"), () => go(Infinity)),
  ];
  render();
  const controls = box("row", runner, ...steppers, labelled(say("speed"), speed));
  return box(
    "view",
    box("panel", board.element, key, status, slider, controls, route),
    box("side", details, ends && box("panel", ends)),
  );
}
