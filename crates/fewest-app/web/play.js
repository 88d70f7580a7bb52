// Lets the user make moves. Each shows at once, and its distance to the goal follows.

import { ask } from "./api.js";
import { Board } from "./board.js";
import { Distances } from "./distances.js";
import { box, button, element, enable, figures } from "./dom.js";
import { describeEnding, showStatus, statusLine } from "./ending.js";
import { Hand, gestureHelp } from "./hand.js";
import { say } from "./text.js";

/**
 * @typedef {import("./api.js").Position} Position
 * @typedef {import("./api.js").Move} Move
 */

const NUMBERED_MOVES = 9;

/**
 * @param {Position} position
 * @param {boolean} hasGoal
 * @param {import("./api.js").Ending | undefined} ending
 * @returns {import("./ending.js").Status}
 */
function verdict(position, hasGoal, ending) {
  if (!hasGoal) return { words: say("page-explore"), tone: "" };
  if (position.isGoal) return { words: say("page-arrived"), tone: "good" };
  if (!ending) return { words: say("page-measuring"), tone: "" };
  if (ending.status === "solved") return { words: say("page-to-go", { distance: ending.length }), tone: "" };
  if (ending.status === "unsolvable") return { words: say("page-dead-end", { reason: ending.reason }), tone: "bad" };
  return describeEnding(ending, true);
}

/**
 * @param {Position} position
 * @param {boolean} hasGoal
 * @returns {string}
 */
function help(position, hasGoal) {
  const count = Math.min(NUMBERED_MOVES, position.moves.length);
  const keys = [
    position.moves.some(({ key }) => key) && say("page-key-arrows"),
    count > 0 && say("page-key-numbers", { numbers: count > 1 ? `1–${count}` : "1" }),
    hasGoal && say("page-key-hint"),
    say("page-key-undo"),
  ];
  const keyHelp = say("page-keys", { keys: keys.filter(Boolean).join(say("page-comma")) });
  return [...gestureHelp(position), keyHelp].filter(Boolean).join(" ");
}

/**
 * @param {import("./main.js").Page} page
 * @param {import("./api.js").Opened} opened
 * @returns {Promise<HTMLElement>}
 */
export async function play(page, opened) {
  const { work } = page;
  const hasGoal = opened.goal !== null;
  const trail = () => (work.trail.length > 0 ? work.trail : [opened.start]);
  const positionOf = (/** @type {string} */ state) => ask("position", { scene: work.scene, state }, page.signal);
  let here = await positionOf(trail()[trail().length - 1]);
  let isHinted = false;
  let queue = Promise.resolve();

  const board = new Board();
  const hand = new Hand();
  const distances = new Distances(page, showAdvice);
  const status = statusLine();
  const counts = box("");
  const choices = box("row moves");
  const helpLine = element("p", { className: "note help" });
  const hint = button("", () => act(() => (isHinted ? make(best()) : (isHinted = best() !== undefined))), "primary");
  hint.id = "hint";
  const undo = button(say("page-undo"), () => act(() => follow(trail().slice(0, -1))));
  const restart = button(say("page-restart"), () => act(() => follow([opened.start])));

  /** @returns {Move | undefined} */
  function best() {
    const next = distances.known.get(here.state)?.next;
    return here.moves.find(({ state }) => state === next);
  }

  /** @param {() => Promise<unknown> | unknown} action It waits its turn, so that quick presses all count. */
  function act(action) {
    const done = queue.then(action).then(showAdvice);
    page.attempt(done);
    queue = done.catch(() => undefined);
  }

  /** @param {string[]} states */
  async function follow(states) {
    if (states.length === 0) return;
    here = await positionOf(states[states.length - 1]);
    work.trail = states.length === 1 && states[0] === opened.start ? [] : states;
    work.standing = null;
    page.save();
    isHinted = false;
    hand.pressed = [];
    showPosition();
  }

  /** @param {Move | undefined} move */
  async function make(move) {
    if (move) await follow([...trail(), move.state]);
  }

  function showPosition() {
    board.show(here.drawing, here.state);
    helpLine.textContent = help(here, hasGoal);
    const focused = [...choices.children].findIndex((choice) => choice === document.activeElement);
    const buttons = here.moves.map(({ label }, index) => {
      const choice = button(label, () => act(() => make(here.moves.find((move) => move.label === label))));
      choice.dataset.label = label;
      if (index < NUMBERED_MOVES) choice.prepend(element("kbd", { ariaHidden: "true" }, String(index + 1)));
      return choice;
    });
    const same = buttons.find((choice) => choice.dataset.label === document.activeElement?.getAttribute("data-label"));
    choices.replaceChildren(...buttons);
    if (here.moveCount > buttons.length)
      choices.append(say("page-and-more", { count: here.moveCount - buttons.length }));
    if (here.moveCount === 0) choices.append(say("page-no-moves"));
    if (focused >= 0) (same ?? buttons[Math.min(focused, buttons.length - 1)] ?? undo).focus({ preventScroll: true });
  }

  function showAdvice() {
    if (hasGoal) distances.want([here.state, trail()[0]]);
    const first = distances.known.get(trail()[0])?.ending;
    const hinted = isHinted ? best() : undefined;
    showStatus(status, verdict(here, hasGoal, distances.known.get(here.state)?.ending));
    const fewest = first?.status === "solved" ? first.length.toLocaleString("en") : hasGoal && !first ? "…" : "–";
    counts.replaceChildren(
      figures([
        [say("page-made"), String(trail().length - 1)],
        [say(opened.hasOneStart && trail()[0] === opened.start ? "page-fewest" : "page-fewest-here"), fewest],
      ]),
    );
    here.moves.forEach((move, index) => choices.children[index].classList.toggle("hinted", move === hinted));
    hand.mark(board, hinted);
    hint.textContent = say(hinted ? "page-take-hint" : "page-hint");
    hint.hidden = !hasGoal;
    enable(hint, best() !== undefined);
    undo.classList.toggle("idle", trail().length === 1);
  }

  board.listen({
    press: (part, isRepeat) => act(() => make(hand.press(here.moves, part, isRepeat))),
    drag: (from, to) => act(() => make(hand.drag(here.moves, from, to))),
  });
  let hasArrows = false;
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) return;
    hasArrows ||= here.moves.some(({ key }) => key);
    if (event.key.toLowerCase() === "h") hint.click();
    else if (event.key.toLowerCase() === "z") undo.click();
    else if (/^[1-9]$/.test(event.key)) act(() => make(here.moves[Number(event.key) - 1]));
    else if (hasArrows && event.key.startsWith("Arrow")) {
      event.preventDefault();
      act(() => make(here.moves.find(({ key }) => key === event.key)));
    }
  };
  addEventListener("keydown", onKey, { signal: page.signal });
  showPosition();
  showAdvice();
  status.classList.add("large");
  return box(
    "view play",
    box("panel", board.element, box("row", hint, undo, restart), status, helpLine),
    box("panel", counts, box("", element("h3", {}, say("page-moves")), choices)),
  );
}
