// Changes the puzzle: on the board where that is natural, and as text always.

import { Refusal, ask } from "./api.js";
import { Board } from "./board.js";
import { box, button, complaint, element, labelled, toggles } from "./dom.js";
import { contestInput, fileChooser } from "./gallery.js";
import { painted, readSketch, resized, scattered, writeSketch } from "./sketch.js";
import { say } from "./text.js";

/**
 * @typedef {import("./api.js").Scene} Scene
 * @typedef {import("./api.js").Opened} Opened
 * @typedef {{ scene: () => Scene, opened: () => Opened, change: (changes: Partial<Scene>) => void, board: Board }} Editor
 */

/**
 * @param {string} label
 * @param {number} value
 * @param {[number, number]} range
 * @param {(value: number) => void} change
 * @returns {HTMLElement}
 */
function numberField(label, value, [min, max], change) {
  const input = element("input", {
    type: "number",
    value: String(value),
    min: String(min),
    max: String(max),
    required: true,
  });
  input.oninput = () => input.checkValidity() && change(input.valueAsNumber);
  return labelled(label, input);
}

/**
 * @param {Editor} editor
 * @returns {HTMLElement[]}
 */
function drawingTools({ scene, opened, change, board }) {
  const [isStones, isGrass] = [opened().maze === null, scene().maxDepth !== null];
  /** @type {[string, string][]} */
  const marks = isStones
    ? [
        [say("stone"), "S"],
        [say("start"), "U"],
        [say("goal"), "A"],
      ]
    : isGrass
      ? [
          [say("grass"), "s"],
          [say("wall"), "#"],
        ]
      : [
          [say("wall"), "#"],
          [say("start"), "s"],
          [say("goal"), "t"],
        ];
  const [obstacles, single] = isStones ? ["Ss", "UA"] : ["#*", isGrass ? "" : "st"];
  const read = () => readSketch(opened().maze ?? scene().file, board.rows);
  let [tool, stroke, sketch, written] = [marks[0][1], ".", read(), scene().file];
  const current = () => (scene().file === written ? sketch : read());
  const save = (/** @type {import("./sketch.js").Sketch} */ next) => {
    [sketch, written] = [next, writeSketch(next)];
    change({ file: written, start: null, goal: null });
  };
  const touch = (/** @type {number} */ cell, /** @type {boolean} */ isFirst) => {
    // A stroke that begins on its own mark rubs it out.
    if (isFirst) stroke = current().flat()[cell] === tool ? "." : tool;
    save(painted(current(), cell, stroke, single));
  };
  board.listen({ touch, hasCursor: true });
  const precious = isStones ? "UAua" : "stST";
  const sizes = [
    numberField(say("rows"), board.rows, [1, 100], (rows) =>
      save(resized(current(), rows, current()[0].length, precious)),
    ),
    numberField(say("columns"), board.cols, [2, 100], (cols) =>
      save(resized(current(), current().length, cols, precious)),
    ),
    isGrass && numberField(say("months"), scene().maxDepth ?? 0, [0, 1000], (maxDepth) => change({ maxDepth })),
  ];
  const diagonal = button(say("diagonal"), () => {
    diagonal.ariaPressed = String(!scene().diagonal);
    change({ diagonal: !scene().diagonal });
  });
  diagonal.ariaPressed = String(scene().diagonal);
  const refill = (/** @type {number} */ share) => () => save(scattered(current(), obstacles, share));
  return [
    toggles([...marks, [say("erase"), "."]], tool, (mark) => (tool = mark)),
    box("row", ...sizes, button(say("shuffle"), refill(0.25)), button(say("clear"), refill(0)), !isStones && diagonal),
    element("p", { className: "note" }, say("drawHelp")),
  ];
}

/**
 * Lets pieces be swapped, if the start is written as a list of them.
 * @param {Editor} editor
 * @returns {HTMLElement[]}
 */
function swapTools({ opened, change, board }) {
  const pieces = () => opened().start.split(/[\s/]+/);
  const labels = () => {
    const { look } = opened();
    return look.kind === "grid" ? look.cells.map((face) => face.label || "0") : [];
  };
  if (labels().toSorted().join() !== pieces().toSorted().join()) return [];
  const drop = (/** @type {number} */ from, /** @type {number} */ to) => {
    const [list, shown] = [pieces(), labels()];
    const [a, b] = [from, to].map((cell) => (list[cell] === shown[cell] ? cell : list.indexOf(shown[cell])));
    [list[a], list[b]] = [list[b], list[a]];
    if (a !== b) change({ start: list.join(" ") });
  };
  board.listen({ drop, hasCursor: true });
  return [element("p", { className: "note" }, say("dragHelp"))];
}

/**
 * @param {Editor} editor
 * @returns {HTMLElement[]}
 */
function jugTools({ scene, change }) {
  const [family, sizes] = scene().puzzle.split(":");
  const capacities = sizes.split(",").map(Number);
  const resize = (/** @type {number} */ jug) => (/** @type {number} */ litres) => {
    capacities[jug] = litres;
    change({ puzzle: `${family}:${capacities.join(",")}`, start: null });
  };
  return [
    box(
      "row",
      ...capacities.map((litres, jug) =>
        numberField(say("jug", String.fromCharCode(65 + jug)), litres, [1, 1e6], resize(jug)),
      ),
    ),
  ];
}

/**
 * @param {HTMLTextAreaElement} text
 * @param {{ line?: number, column?: number }} place
 */
function select(text, { line = 1, column = 1 }) {
  const lines = text.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, earlier) => sum + earlier.length + 1, 0);
  text.focus();
  text.setSelectionRange(start + column - 1, start + (lines[line - 1]?.length ?? 0));
  text.scrollTop = (text.scrollHeight * (line - 4)) / lines.length;
}

/**
 * @param {import("./main.js").Page} page
 * @param {import("./api.js").Gallery} all
 * @returns {HTMLElement}
 */
export function edit(page, all) {
  const [stage, errors, count] = [box("panel"), box(""), element("p", { className: "note" })];
  const file = element("textarea", { rows: 14, spellcheck: false });
  const keys = /** @type {const} */ (["puzzle", "start", "goal", "metric", "level"]);
  const fields = keys.map((key) => element("input", { type: "text", spellcheck: false, oninput: () => typed(key) }));
  /** @type {{ opened: Opened, board: Board } | undefined} */
  let shown;
  let pending = new AbortController();

  const showTools = (/** @type {Opened} */ opened, /** @type {string} */ kind) => {
    const current = (shown = { opened, board: new Board(opened.look) });
    const editor = { scene: () => page.place.scene, opened: () => current.opened, change, board: current.board };
    const shuffle = async () =>
      change({ start: await ask("shuffle", { scene: page.place.scene, seed: Date.now() }, page.signal) });
    const tools = /^(maze|stones):/.test(kind)
      ? drawingTools(editor)
      : [
          ...(/^(jugs|pour):/.test(kind) ? jugTools : swapTools)(editor),
          box(
            "row",
            button(say("shuffle"), () => page.attempt(shuffle())),
          ),
        ];
    stage.replaceChildren(current.board.element, ...tools, count);
    return current;
  };
  const reopen = async (/** @type {boolean} */ isRetyped) => {
    pending.abort();
    pending = new AbortController();
    const [{ scene }, signal] = [page.place, AbortSignal.any([pending.signal, page.signal])];
    try {
      const opened = await ask("open", { scene }, signal);
      const current = shown && !isRetyped ? Object.assign(shown, { opened }) : showTools(opened, scene.puzzle);
      current.board.resize(opened.look);
      current.board.show(opened.svg, opened.start);
      count.textContent = opened.states && say("stateCount", opened.states);
      [opened.start, opened.goal, opened.metric].forEach(
        (value, index) => (fields[index + 1].placeholder = value ?? ""),
      );
      page.remember({}, opened);
      errors.replaceChildren();
    } catch (error) {
      if (signal.aborted) return;
      const place =
        error instanceof Refusal && error.details.source && scene.puzzle.endsWith(error.details.source)
          ? error.details
          : null;
      errors.replaceChildren(
        complaint(error),
        place ? button(say("showError", place.line ?? 1), () => select(file, place)) : "",
      );
    }
    stage.hidden = !shown;
  };
  const fileField = labelled(say("fileText"), file);
  /**
   * @param {Partial<Scene>} changes
   * @param {boolean} isRetyped
   */
  function change(changes, isRetyped = false) {
    const scene = { ...page.place.scene, ...changes };
    page.remember({ scene, at: null });
    if (!isRetyped) keys.forEach((key, index) => (fields[index].value = scene[key] ?? ""));
    if (!isRetyped) file.value = scene.file;
    fileField.hidden = scene.file === "" && !scene.puzzle.includes(".");
    page.attempt(reopen(isRetyped));
  }
  /** @param {(typeof keys)[number]} key */
  function typed(key) {
    const { value } = fields[keys.indexOf(key)];
    change(key === "puzzle" ? { puzzle: value } : { [key]: value.trim() || null }, true);
  }
  file.oninput = () => change({ file: file.value }, true);
  change({});
  const [puzzle, start, goal, metric, level] = keys.map((key, index) => labelled(say(key), fields[index]));
  return box(
    "view",
    stage,
    box(
      "panel",
      box("row", puzzle, metric, level),
      start,
      goal,
      errors,
      fileField,
      fileChooser(page),
      contestInput(page, all),
    ),
  );
}
