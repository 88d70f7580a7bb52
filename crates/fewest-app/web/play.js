// Lets the user make moves. Each shows at once, and its distance to the goal follows.

import { ask } from "./api.js";
import { boardFor } from "./board.js";
import { Distances } from "./distances.js";
import { box, button, element, enable, figures } from "./dom.js";
import { grab } from "./drags.js";
import { describeEnding, showStatus, statusLine } from "./ending.js";
import { Hand, gestureHelp } from "./hand.js";
import { routeText } from "./route.js";
import { say } from "./text.js";
import { Trail } from "./trail.js";
import { stepAlongLine, stepsOfWalker } from "./walk.js";

/**
 * @typedef {import("./api.js").Position} Position
 * @typedef {import("./api.js").Move} Move
 */

const NUMBERED_MOVES = 9;

/**
 * @param {Position} position
 * @param {import("./api.js").Opened} opened
 * @param {import("./api.js").Ending | undefined} ending
 * @returns {import("./ending.js").Status}
 */
function verdict(position, { goal, hasWalks }, ending) {
  if (goal === null) return { words: say("page-explore"), tone: "" };
  if (position.isGoal) return { words: say("page-arrived"), tone: "good" };
  if (!ending) return { words: say("page-measuring"), tone: "" };
  if (ending.status === "solved")
    return { words: say(hasWalks ? "page-pushes-to-go" : "page-to-go", { distance: ending.length }), tone: "" };
  if (ending.status === "unsolvable") return { words: say("page-dead-end", { reason: ending.reason }), tone: "bad" };
  return describeEnding(ending, true);
}

/**
 * @param {Position} position
 * @returns {Move[]} Without the walks.
 */
function counted({ moves }) {
  return moves.filter(({ isFree }) => !isFree);
}

/**
 * @param {Position} position
 * @param {boolean} hasGoal
 * @returns {string}
 */
function keyHelp(position, hasGoal) {
  const count = Math.min(NUMBERED_MOVES, counted(position).length);
  const keys = [
    position.moves.some(({ key }) => key) && say("page-key-arrows"),
    count > 0 && say("page-key-numbers", { numbers: count > 1 ? `1–${count}` : "1" }),
    hasGoal && say("page-key-hint"),
    say("page-key-undo"),
  ];
  return say("page-keys", { keys: keys.filter(Boolean).join(say("page-comma")) });
}

/**
 * @param {import("./main.js").Page} page
 * @param {import("./api.js").Opened} opened
 * @returns {Promise<HTMLElement>}
 */
export async function play(page, opened) {
  const { work } = page;
  const hasGoal = opened.goal !== null;
  const trail = new Trail(work, opened.start);
  const positionOf = (/** @type {string} */ state) => ask("position", { scene: work.scene, state }, page.signal);
  let here = await positionOf(trail.last());
  let isHinted = false;
  let queue = Promise.resolve();

  const board = boardFor(opened);
  const hand = new Hand();
  const distances = new Distances(page, showAdvice);
  const status = statusLine();
  const counts = box("");
  const choices = box("row moves");
  const route = box("side");
  const helpLine = element("p", { className: "note help" });
  const hint = button("", () => act(() => (isHinted ? make(best()) : (isHinted = best() !== undefined))), "primary");
  hint.id = "hint";
  const undo = button(say("page-undo"), () => act(() => follow(trail.undone())));
  const restart = button(say("page-restart"), () => act(() => follow(trail.restarted())));

  /** @returns {Move | undefined} */
  function best() {
    const next = distances.known.get(trail.lastCounted())?.next;
    return counted(here).find(({ state }) => state === next);
  }

  /** @param {() => Promise<unknown> | unknown} action It waits its turn, so that quick presses all count. */
  function act(action) {
    const done = queue.then(action).then(showAdvice);
    page.attempt(done);
    queue = done.catch(() => undefined);
  }

  /** @param {Partial<import("./work.js").Work> | undefined} progress */
  async function follow(progress) {
    if (!progress) return;
    here = await positionOf(progress.trail?.at(-1) ?? opened.start);
    Object.assign(work, progress, { standing: null });
    page.save();
    isHinted = false;
    hand.pressed = [];
    showPosition();
    showAdvice();
  }

  /** @param {Move | undefined} move */
  async function make(move) {
    if (move) await follow(trail.after(move));
  }

  function showPosition() {
    board.show(here.drawing, here.state);
    const neighbours = here.board === "graph" ? here.moves.flatMap(({ presses }) => presses.flat()) : [];
    board.revealPart(here.walker, neighbours);
    board.name(here.state);
    const gestures = opened.hasWalks
      ? [say("page-help-free-walks")]
      : gestureHelp(here, stepsOfWalker(board, here).areAll);
    const keys = element("span", { className: "keys" }, keyHelp(here, hasGoal));
    helpLine.replaceChildren(...gestures.filter(Boolean).map((sentence) => `${sentence} `), keys);
    const written = trail.written(here.isSpelt);
    route.replaceChildren(written && box("", element("h3", {}, say("page-your-route")), routeText(written)));
    showChoices();
  }

  function showChoices() {
    const focused = [...choices.children].findIndex((choice) => choice === document.activeElement);
    const buttons = counted(here).map(({ label }, index) => {
      const choice = button(label, () => act(() => make(counted(here).find((move) => move.label === label))));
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
    const [beginning] = trail.states();
    if (hasGoal) distances.want([trail.lastCounted(), beginning]);
    const first = distances.known.get(beginning)?.ending;
    const hinted = isHinted ? best() : undefined;
    showStatus(status, verdict(here, opened, distances.known.get(trail.lastCounted())?.ending));
    const fewest = first?.status === "solved" ? first.length.toLocaleString("en") : hasGoal && !first ? "…" : "–";
    counts.replaceChildren(
      figures([
        [say(opened.hasWalks ? "page-pushes-made" : "page-made"), String(trail.count())],
        [say(opened.hasOneStart && beginning === opened.start ? "page-fewest" : "page-fewest-here"), fewest],
      ]),
    );
    counted(here).forEach((move, index) => choices.children[index].classList.toggle("hinted", move === hinted));
    hand.mark(board, hinted);
    hint.textContent = say(hinted ? "page-take-hint" : "page-hint");
    hint.hidden = !hasGoal;
    enable(hint, best() !== undefined);
    undo.classList.toggle("idle", !trail.undone());
  }

  /** @type {(part: number, isRepeat?: boolean) => Promise<void>} */
  const press = async (part, isRepeat = false) => {
    const move = hand.press(here.moves, part, isRepeat);
    if (move || isRepeat || hand.pressed.length > 0 || opened.hasWalks) return make(move);
    let step = stepAlongLine(board, here, part);
    while (step) {
      await make(step);
      step = stepAlongLine(board, here, part);
    }
  };
  board.listen({
    press: (part, isRepeat) => act(() => press(part, isRepeat)),
    grab: (part, origin) => grab({ board, here: () => here, act, make, press }, part, origin),
  });
  let hasArrows = false;
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const isInField = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
    if (event.altKey || event.ctrlKey || event.metaKey || isInField) return;
    hasArrows ||= here.moves.some(({ key }) => key);
    if (event.key.toLowerCase() === "h") hint.click();
    else if (event.key.toLowerCase() === "z") undo.click();
    else if (/^[1-9]$/.test(event.key)) act(() => make(counted(here)[Number(event.key) - 1]));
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
    box("panel", counts, box("", element("h3", {}, say("page-moves")), choices), route),
  );
}
