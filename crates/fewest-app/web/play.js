// Lets the user make moves, with the server's distance to the goal after each.

import { ask } from "./api.js";
import { ARROWS, Board } from "./board.js";
import { box, button, element, figures } from "./dom.js";
import { say } from "./text.js";

/**
 * @typedef {import("./api.js").Position} Position
 * @typedef {import("./api.js").Move} Move
 */

/**
 * The move that a gesture most likely means, judged only by how each move changes the board.
 * @param {Position} position
 * @param {number} cols
 * @param {number} from
 * @param {number} to
 * @returns {Move | undefined}
 */
function moveFor({ moves, faces }, cols, from, to) {
  const isSame = (/** @type {unknown} */ a, /** @type {unknown} */ b) => JSON.stringify(a) === JSON.stringify(b);
  const after = (/** @type {Move} */ move, /** @type {number} */ cell) =>
    move.changes.find(([changed]) => changed === cell)?.[1] ?? faces[cell];
  const touches = (/** @type {Move} */ move, /** @type {number} */ cell) =>
    move.changes.some(([changed]) => changed === cell);
  // How far the middle of a move's changes lies from the middle of the gesture.
  const miss = (/** @type {Move} */ { changes }) => {
    const middle = (/** @type {number[]} */ cells, /** @type {(cell: number) => number} */ axis) =>
      cells.reduce((sum, cell) => sum + axis(cell), 0) / cells.length;
    const cells = changes.map(([cell]) => cell);
    const offsets = [
      (/** @type {number} */ cell) => cell % cols,
      (/** @type {number} */ cell) => Math.floor(cell / cols),
    ].map((axis) => middle(cells, axis) - middle([from, to], axis));
    return Math.hypot(...offsets);
  };
  const carries = (/** @type {Move} */ move) =>
    isSame(after(move, to), faces[from]) && (touches(move, from) || touches(move, to));
  const walksTo = (/** @type {Move} */ move) =>
    touches(move, to) && (after(move, to).paint === "walker" || !faces.some((face) => face.paint === "walker"));
  return moves.filter(from === to ? walksTo : carries).toSorted((a, b) => miss(a) - miss(b))[0];
}

/**
 * @param {import("./api.js").Outcome | null} outcome
 * @returns {[string, string]} What to say, and its tone.
 */
function verdict(outcome) {
  if (outcome?.status === "solved")
    return outcome.length === 0 ? [say("arrived"), "good"] : [say("toGo", outcome.length), ""];
  if (outcome?.status === "limit") return [say("atLeast", outcome.length), ""];
  return outcome?.status === "unsolvable" ? [say("deadEnd"), "bad"] : [say("explore"), ""];
}

/**
 * @param {import("./main.js").Page} page
 * @param {import("./api.js").Opened} opened
 * @returns {Promise<HTMLElement>}
 */
export async function play(page, opened) {
  const fetchPosition = (/** @type {string | null} */ state) =>
    ask("play", { scene: page.place.scene, states: state ? [state] : [] }, page.signal);
  const trail = [await fetchPosition(page.place.at)];
  const [board, status, counts, choices] = [
    new Board(opened.look),
    element("p", { role: "status" }),
    box(""),
    box("row moves"),
  ];
  const here = () => trail[trail.length - 1];
  const best = () => {
    const { outcome, moves } = here();
    return outcome?.status === "solved" ? moves.find((move) => move.name === outcome.moves[0]) : undefined;
  };
  let [isHinted, queue] = [false, Promise.resolve()];

  /**
   * Actions wait their turn, so that quick key presses all count.
   * @param {() => Promise<unknown> | unknown} action
   */
  function act(action) {
    const done = queue.then(action).then(render);
    page.attempt(done);
    queue = done.catch(() => undefined);
  }
  const make = async (/** @type {Move | undefined} */ move) => {
    if (!move) return;
    trail.push(await fetchPosition(move.state));
    isHinted = false;
  };
  const keep = (/** @type {number} */ count) => {
    trail.length = Math.max(1, count);
    isHinted = false;
  };
  const hint = button("", () => act(() => (isHinted ? make(best()) : (isHinted = true))), "primary");
  const undo = button(say("undo"), () => act(() => keep(trail.length - 1)));
  const beginAgain = async () => {
    trail[0] = await fetchPosition(null);
    keep(1);
  };
  const restart = button(say("restart"), () => act(beginAgain));

  function render() {
    const [{ state, svg, moves, outcome }, first] = [here(), trail[0].outcome];
    const [words, tone] = verdict(outcome);
    const focused = [...choices.children].indexOf(document.activeElement ?? choices);
    board.show(svg, state);
    Object.assign(status, { textContent: words, className: `status large ${tone}` });
    counts.replaceChildren(
      figures([
        [say("made"), String(trail.length - 1)],
        [say("fewest"), first?.status === "solved" ? String(first.length) : "–"],
      ]),
    );
    const buttons = moves.map((move, index) => {
      const choice = button(
        move.name,
        () => act(() => make(here().moves.find(({ name }) => name === move.name))),
        isHinted && move === best() ? "hinted" : "",
      );
      if (index < 9) choice.prepend(element("kbd", { ariaHidden: "true" }, String(index + 1)));
      return choice;
    });
    choices.replaceChildren(...buttons);
    if (focused >= 0) buttons[Math.min(focused, buttons.length - 1)]?.focus();
    Object.assign(hint, { textContent: say(isHinted ? "takeHint" : "hint"), disabled: !best() });
    undo.disabled = trail.length === 1;
    if (board.cols > 0) {
      const context = Object.assign(board.overlay(), { strokeStyle: "#d55e00", lineWidth: 0.08 });
      for (const [cell] of (isHinted && best()?.changes) || [])
        context.strokeRect((cell % board.cols) + 0.07, Math.floor(cell / board.cols) + 0.07, 0.86, 0.86);
    }
    page.remember({ at: state === opened.start ? null : state });
  }

  if (board.cols > 0) board.listen({ drop: (from, to) => act(() => make(moveFor(here(), board.cols, from, to))) });
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const key = event.key.toLowerCase();
    if (key === "h") hint.click();
    else if (key === "z") undo.click();
    else if (/^[1-9]$/.test(key)) act(() => make(here().moves[Number(key) - 1]));
    else if (event.key in ARROWS && here().moves.some(({ name }) => /^[UDLR]$/.test(name))) {
      event.preventDefault();
      act(() => make(here().moves.find(({ name }) => name === event.key["Arrow".length])));
    }
  };
  addEventListener("keydown", onKey, { signal: page.signal });
  render();
  const side = box(
    "panel",
    status,
    counts,
    box("row", hint, undo, restart),
    box("", element("h3", {}, say("moves")), choices),
  );
  return box("view", box("panel", board.element, element("p", { className: "note" }, say("playHelp"))), side);
}
