// The editor's tools for each kind of board.

import { middleOfHeld } from "./aim.js";
import { ask } from "./api.js";
import { whileBusy } from "./busy.js";
import { box, button, element, numberField, toggles } from "./dom.js";
import { Lift } from "./lift.js";
import { builtInOf, nameOf } from "./opening.js";
import { cellsBetween, isOutside, painted, resized, scattered, writeSketch } from "./sketch.js";
import { say } from "./text.js";

/**
 * @typedef {import("./api.js").Scene} Scene
 * @typedef {import("./sketch.js").Sketch} Sketch
 *
 * @typedef {object} Editor
 * @property {import("./main.js").Page} page
 * @property {import("./board.js").Board} board
 * @property {() => import("./api.js").Opened} opened
 * @property {(changes: Partial<Scene>, action?: object) => void} change Changes with the same `action` are undone together.
 */

const LONGEST_SIDE = 100;
const MOST_MONTHS = 1000;
const LARGEST_JUG = 2 ** 32 - 1;
const WALL_SHARE = 0.25;

/**
 * Each number is applied to what there was before the typing began, so the digits on the way to it do no harm.
 * Any other change ends the typing, since a finger draws without taking the focus from a field.
 * @template Before
 * @param {string} label
 * @param {number} value
 * @param {[number, number]} range
 * @param {() => Before} snapshot
 * @param {(before: Before, value: number, action: object) => void} apply
 * @returns {HTMLElement}
 */
function liveNumber(label, value, range, snapshot, apply) {
  /** @type {{ before: Before, after: Before, value: number } | undefined} */
  let typing;
  const { field, input } = numberField(label, value, range, (typed) => {
    if (!typing || typing.after !== snapshot()) typing = { before: snapshot(), after: snapshot(), value };
    value = typed ?? typing.value;
    apply(typing.before, value, typing);
    typing.after = snapshot();
  });
  input.onblur = () => (typing = undefined);
  return field;
}

/**
 * @param {boolean} isStones
 * @param {boolean} isGrass
 * @returns {{ marks: [string, string][], obstacle: string, single: string, precious: string }}
 */
function paletteOf(isStones, isGrass) {
  if (isStones)
    return {
      marks: [
        [say("page-stone"), "S"],
        [say("page-start"), "U"],
        [say("page-goal"), "A"],
      ],
      obstacle: "S",
      single: "UA",
      precious: "UA",
    };
  if (isGrass)
    return {
      marks: [
        [say("page-grass"), "s"],
        [say("page-wall"), "#"],
      ],
      obstacle: "#",
      single: "",
      precious: "st",
    };
  return {
    marks: [
      [say("page-wall"), "#"],
      [say("page-start"), "s"],
      [say("page-goal"), "t"],
    ],
    obstacle: "#",
    single: "st",
    precious: "st",
  };
}

/**
 * @param {Editor} editor
 * @param {string[]} rows
 * @returns {HTMLElement[]}
 */
function drawingTools({ page: { work }, board, opened, change }, rows) {
  const isStones = opened().kind === "stones";
  const isGrass = !isStones && work.scene.maxDepth !== null && opened().goal === null;
  const { marks, obstacle, single, precious } = paletteOf(isStones, isGrass);
  const withTypedEnds = (/** @type {Sketch} */ sketch) => ({ sketch, start: work.scene.start, goal: work.scene.goal });
  let drawn = withTypedEnds(rows.map((row) => [...row]));
  let tool = marks[0][1];
  let stroke = { mark: tool };

  /** @type {(next: Sketch, action?: object, others?: Partial<Scene>) => void} */
  const redraw = (next, action, others) => {
    // A drawing is written in the usual characters, and must not be guessed to be of another kind.
    change(
      { puzzle: `${opened().kind}:${nameOf(work.scene)}`, file: writeSketch(next), walls: null, ...others },
      action,
    );
    drawn = withTypedEnds(next);
  };
  /** @type {(before: typeof drawn, rows: number, cols: number, action: object) => void} */
  const resize = (before, rows, cols, action) => {
    // A typed place that is cut off gives way to the drawing's own mark.
    const kept = (/** @type {string | null} */ typed) => (typed && isOutside(typed, rows, cols) ? null : typed);
    redraw(resized(before.sketch, rows, cols, precious), action, {
      start: kept(before.start),
      goal: kept(before.goal),
    });
  };
  /** @type {(cells: number[], isFirst: boolean) => void} */
  const paint = (cells, isFirst) => {
    // A stroke that begins on its own mark rubs it out.
    if (isFirst) stroke = { mark: drawn.sketch.flat()[cells[0]] === tool && !single.includes(tool) ? "." : tool };
    const { mark } = stroke;
    // Only placing a start or a goal takes the place of one that was typed.
    const replaced = mark === precious[0] ? { start: null } : mark === precious[1] ? { goal: null } : {};
    const touched = single.includes(mark) ? cells.slice(-1) : cells;
    redraw(
      touched.reduce((before, cell) => painted(before, cell, mark, single), drawn.sketch),
      stroke,
      replaced,
    );
  };
  const press = (/** @type {number} */ cell, /** @type {boolean} */ isRepeat) => isRepeat || paint([cell], true);
  /** @type {import("./pointer.js").Handlers["grab"]} */
  const grab = (first) => {
    let last = first;
    let hasPainted = false;
    const move = (/** @type {import("./board.js").Point} */ point) => {
      const cell = board.partAt(point);
      if (cell < 0 || cell === last) return;
      paint(cellsBetween(last, cell, opened().cols), !hasPainted);
      last = cell;
      hasPainted = true;
    };
    return { move, drop: () => hasPainted || press(first, false), cancel() {} };
  };
  board.listen({ press, grab });
  board.listenToKeys(() => opened().cols, press);

  const sizes = [
    liveNumber(
      say("page-rows"),
      drawn.sketch.length,
      [1, LONGEST_SIDE],
      () => drawn,
      (before, count, action) => resize(before, count, before.sketch[0].length, action),
    ),
    liveNumber(
      say("page-columns"),
      drawn.sketch[0].length,
      [2, LONGEST_SIDE],
      () => drawn,
      (before, count, action) => resize(before, before.sketch.length, count, action),
    ),
    isGrass &&
      liveNumber(
        say("page-months"),
        work.scene.maxDepth ?? 0,
        [0, MOST_MONTHS],
        () => null,
        (_, maxDepth, action) => change({ maxDepth }, action),
      ),
  ];
  const refill = (/** @type {number} */ share) => () => redraw(scattered(drawn.sketch, obstacle, share));
  return [
    toggles([...marks, [say("page-erase"), "."]], tool, (mark) => (tool = mark)),
    box("row", ...sizes, button(say("page-scatter"), refill(WALL_SHARE)), button(say("page-clear"), refill(0))),
    element("p", { className: "note" }, say("page-draw-help")),
    work.scene.file.trim() !== writeSketch(drawn.sketch).trim() &&
      element("p", { className: "note" }, say("page-draw-rewrites")),
  ].filter((tool) => tool instanceof HTMLElement);
}

/**
 * Lets pieces be swapped, if the start is written as a list of them.
 * @param {Editor} editor
 * @returns {HTMLElement[]}
 */
function swapTools({ board, opened, change }) {
  const pieces = () => opened().start.split(/[\s/]+/);
  const labels = () => opened().labels.map((label) => label || "0");
  if (labels().toSorted().join() !== pieces().toSorted().join()) return [];
  let held = -1;
  const swap = (/** @type {number} */ from, /** @type {number} */ to) => {
    const [list, shown] = [pieces(), labels()];
    const [a, b] = [from, to].map((cell) => (list[cell] === shown[cell] ? cell : list.indexOf(shown[cell])));
    [list[a], list[b]] = [list[b], list[a]];
    if (a !== b) change({ start: list.join(" ") });
    held = -1;
    board.marks.replaceChildren();
  };
  const press = (/** @type {number} */ cell) => {
    if (held >= 0) return swap(held, cell);
    held = cell;
    board.marks.replaceChildren(board.outline(cell, "held"));
  };
  /** @type {import("./pointer.js").Handlers["grab"]} */
  const grab = (from, origin) => {
    const lift = Lift.ofParts(board, origin, [from]);
    const landing = (/** @type {import("./board.js").Point} */ point) =>
      board.nearestPart(middleOfHeld(board, from, origin, point));
    return {
      move: (point) => lift.show(point, [landing(point)]),
      drop(point) {
        lift.remove();
        if (landing(point) === from) press(from);
        else swap(from, landing(point));
      },
      cancel: () => lift.remove(),
    };
  };
  board.listen({ press, grab });
  board.listenToKeys(() => opened().cols, press);
  return [element("p", { className: "note" }, say("page-drag-help"))];
}

/**
 * @param {Editor} editor
 * @returns {HTMLElement[]}
 */
function jugTools({ page: { work }, change }) {
  const capacities = (work.scene.puzzle.split(":")[1].match(/\d+/g) ?? []).map(Number);
  const field = (/** @type {number} */ litres, /** @type {number} */ jug) =>
    liveNumber(
      say("page-jug", { letter: String.fromCharCode("A".charCodeAt(0) + jug) }),
      litres,
      [1, LARGEST_JUG],
      () => null,
      (_, typed, action) => {
        capacities[jug] = typed;
        change({ puzzle: `${builtInOf(work.scene)}:${capacities.join(",")}` }, action);
      },
    );
  return [box("row", ...capacities.map(field))];
}

/**
 * @param {Editor} editor
 * @returns {HTMLElement[]}
 */
export function toolsFor(editor) {
  const { page, opened, change } = editor;
  const { sketch, goal, kind } = opened();
  if (sketch) return drawingTools(editor, sketch);
  const builtIn = builtInOf(page.work.scene);
  const own = builtIn === "jugs" || builtIn === "pour" ? jugTools(editor) : swapTools(editor);
  if (kind === "maze") own.push(element("p", { className: "note" }, say("page-map-is-text")));
  // A shuffled state is one that can reach the goal.
  if (goal === null) return own;
  const shuffle = async (/** @type {AbortSignal} */ signal) => {
    const { scene } = page.work;
    const shuffled = await ask("shuffle", { scene, seed: Date.now() }, signal);
    if (scene === page.work.scene) change({ shuffled });
  };
  const onClick = () => page.attempt(whileBusy(say("page-shuffling"), page.signal, shuffle));
  return [...own, box("row", button(say("page-shuffle"), onClick))];
}
