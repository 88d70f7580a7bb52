// The whole state graph, to walk about on.

import { ask } from "./api.js";
import { ARROWS, boardFor } from "./board.js";
import { box, button, element, figures, legend, picture } from "./dom.js";
import { describeEnding } from "./ending.js";
import { COLOURS, GraphView } from "./graph.js";
import { say } from "./text.js";
import { newWork } from "./work.js";

/** What the page and a panel take of the window's width, in pixels. */
const MARGINS = 46;

/**
 * @param {import("./main.js").Page} page
 * @param {import("./api.js").Opened} opened
 * @returns {Promise<HTMLElement>}
 */
export async function map(page, opened) {
  const { work } = page;
  const { scene } = work;
  const query = { scene, state: work.standing ?? work.trail.at(-1), width: innerWidth - MARGINS };
  const graph = await ask("map", query, page.signal);
  if ("chart" in graph) {
    const ending = element("p", { role: "status" }, describeEnding(graph.ending, false).words);
    return box(
      "panel chart",
      element("p", { className: "note" }, say("page-too-many", { most: graph.most })),
      picture(graph.chart),
      ending,
    );
  }
  const { states, depths, toGoal, moves, isWhole } = graph;
  // Past a depth limit there may be a way on, so nothing is known to be a dead end.
  const knowsDeadEnds = isWhole && opened.goal !== null;
  const board = boardFor(opened);
  const counts = box("");
  const view = new GraphView(graph, knowsDeadEnds, choose, page.signal);

  /** @param {number} state */
  function stand(state) {
    view.stand(state);
    const unknown = knowsDeadEnds ? say("page-dead") : opened.goal === null ? "–" : say("page-unknown");
    const distance = toGoal[state] >= 0 ? String(toGoal[state]) : unknown;
    counts.replaceChildren(
      figures([
        [say("page-from-start"), String(depths[state])],
        [say("page-to-goal"), distance],
      ]),
    );
    const draw = async () => {
      const [drawn] = await ask("draw", { scene, states: [states[state]] }, page.signal);
      if (view.standing !== state) return;
      board.show({ svg: drawn.large }, states[state]);
      board.name(states[state]);
      board.reveal(drawn.focus);
    };
    page.attempt(draw());
  }

  /** @param {number} state */
  function choose(state) {
    stand(state);
    work.standing = states[state];
    page.save();
  }

  view.canvas.ariaLabel = say("page-graph");
  view.canvas.onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [down, right] = ARROWS[event.key];
    const from = view.standing;
    const layer = view.layout.layers[depths[from] + right] ?? [];
    const linked = layer.filter((other) => moves[from].includes(other) || moves[other].includes(from));
    const onward = linked.find((other) => toGoal[other] === toGoal[from] - right) ?? linked[0];
    const next = right ? onward : layer[layer.indexOf(from) + down];
    if (next === undefined) return;
    choose(next);
    view.reveal(next);
  };
  stand(graph.standing);

  const zooms = [
    button(say("page-zoom-in"), () => view.zoom(2)),
    button(say("page-zoom-out"), () => view.zoom(0.5)),
    button(say("page-fit"), () => view.zoom(0)),
  ];
  /** @type {[string, string, string][]} */
  const symbols = [
    ["●", COLOURS.state, say("page-state")],
    ["■", COLOURS.goal, say("page-goal")],
    ["○", COLOURS.dead, say("page-dead")],
    ["━", COLOURS.lit, say("page-shortest")],
  ];
  const key = legend(symbols.slice(0, knowsDeadEnds ? symbols.length : opened.goal === null ? 1 : 2));
  const playHere = () => {
    const isWherePlayIs = work.standing === null && (graph.standing > 0 || work.trail.length === 0 || isWhole);
    // As a new piece of work, so that Back finds the moves that were made in this one.
    const { card, contest, title } = work;
    const branch = () => newWork({ scene, card, contest, title, case: work.case, trail: [states[view.standing]] });
    page.go(isWherePlayIs ? work : branch(), "play");
  };
  const cut =
    !isWhole &&
    element(
      "p",
      { role: "status" },
      describeEnding({ status: "depth", depth: depths[depths.length - 1] }, false).words,
    );
  const total = figures([[say("page-states"), states.length.toLocaleString("en")]]);
  const help = element("p", { className: "note" }, say("page-map-help"));
  const facts = box("side", counts, button(say("page-play-here"), playHere, "primary"));
  return box(
    "view wide",
    box("panel", view.canvas, box("side", key, cut, box("row", ...zooms), help)),
    box("panel", box("standing-on", board.element, facts), total),
  );
}
