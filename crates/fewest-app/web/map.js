// The whole state graph, to walk about on.

import { ask } from "./api.js";
import { ARROWS, Board } from "./board.js";
import { box, button, element, figures, legend, picture } from "./dom.js";
import { COLOURS, GraphView } from "./graph.js";
import { say } from "./text.js";

/**
 * @param {import("./main.js").Page} page
 * @param {import("./api.js").Opened} opened
 * @returns {Promise<HTMLElement>}
 */
export async function map(page, opened) {
  const graph = await ask("map", { scene: page.place.scene }, page.signal);
  if ("chart" in graph) {
    const notes = [say("tooMany", graph.most), graph.isComplete ? "" : say("firstLayers")].join(" ");
    return box("panel chart", element("p", { className: "note" }, notes), picture(graph.chart));
  }
  const { states, depths, toGoal, moves } = graph;
  const [board, counts, view] = [new Board(opened.look), box(""), new GraphView(graph, stand, page.signal)];

  /** @param {number} state */
  function stand(state) {
    view.stand(state);
    page.remember({ at: state === 0 ? null : states[state] });
    const distance = toGoal[state] >= 0 ? String(toGoal[state]) : opened.goal === null ? "–" : "✕";
    counts.replaceChildren(
      figures([
        [say("fromStart"), String(depths[state])],
        [say("toGoal"), distance],
      ]),
    );
    const draw = async () => {
      const [drawn] = await ask("draw", { scene: page.place.scene, states: [states[state]] }, page.signal);
      if (view.standing === state) board.show(drawn, states[state]);
    };
    page.attempt(draw());
  }

  view.canvas.ariaLabel = say("graph");
  view.canvas.onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [[down, right], from] = [ARROWS[event.key], view.standing];
    const layer = view.layout.layers[depths[from] + right] ?? [];
    const linked = layer.filter((other) => moves[from].includes(other) || moves[other].includes(from));
    const next = right
      ? (linked.find((other) => toGoal[other] === toGoal[from] - right) ?? linked[0])
      : layer[layer.indexOf(from) + down];
    if (next !== undefined) stand(next);
  };
  stand(Math.max(0, states.indexOf(page.place.at ?? "")));

  const zooms = [
    button(say("zoomIn"), () => view.zoom(2)),
    button(say("zoomOut"), () => view.zoom(0.5)),
    button(say("fit"), () => view.zoom(0)),
  ];
  const key = legend([
    ["●", COLOURS.state, say("state")],
    ["■", COLOURS.goal, say("goal")],
    ["○", COLOURS.dead, say("dead")],
    ["━", COLOURS.lit, say("shortest")],
  ]);
  const playHere = button(
    say("playHere"),
    () => (location.hash = page.link({ ...page.place, view: "play" })),
    "primary",
  );
  const side = box(
    "panel",
    board.element,
    counts,
    playHere,
    figures([[say("states"), states.length.toLocaleString("en")]]),
  );
  return box(
    "view wide",
    box("panel", view.canvas, key, box("row", ...zooms), element("p", { className: "note" }, say("mapHelp"))),
    side,
  );
}
