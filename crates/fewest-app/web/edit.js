// Changes the puzzle: on the board where that is natural, and as text always.

import { Refusal, ask, askGallery } from "./api.js";
import { Board } from "./board.js";
import { contestInput } from "./contest.js";
import { box, button, complaint, element, enable, labelled } from "./dom.js";
import { fileChooser } from "./gallery.js";
import { say } from "./text.js";
import { toolsFor } from "./tools.js";
import { revise, travel } from "./work.js";

/** @typedef {import("./api.js").Scene} Scene */

const FILE_KINDS = ["maze", "stones", "blocks", "sokoban", "graph"];
const TYPED = /** @type {const} */ (["puzzle", "start", "goal", "metric", "level"]);
const LABELS = {
  puzzle: "page-puzzle",
  start: "page-start",
  goal: "page-goal",
  metric: "page-metric",
  level: "page-level",
};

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
 * @param {Scene} scene
 * @returns {string | undefined} The name of a puzzle that needs no file.
 */
function builtInOf({ puzzle }) {
  const name = puzzle
    .match(/^\s*([a-z-]+):|^\s*(magic-board)\s*$/i)
    ?.slice(1)
    .join("")
    .toLowerCase();
  return name && !FILE_KINDS.includes(name) ? name : undefined;
}

/**
 * @param {import("./main.js").Page} page
 * @param {import("./heading.js").Heading} heading
 * @returns {Promise<HTMLElement>}
 */
export async function edit(page, heading) {
  const { work } = page;
  const { problems } = await askGallery();
  const stage = box("side");
  const errors = box("");
  const about = element("p", { className: "note" });
  const file = element("textarea", { rows: 14, spellcheck: false });
  const fileField = labelled(say("page-file-text"), file);
  const fields = TYPED.map(() => element("input", { type: "text", spellcheck: false }));
  const undo = button(say("page-undo"), () => step("undo"));
  const redo = button(say("page-redo"), () => step("redo"));
  const straighten = button(say("page-straighten"), () => apply({ diagonal: false }, undefined, true));
  const unlimit = button(say("page-unlimit"), () => apply({ maxDepth: null }, undefined, true));
  /** @type {{ opened: import("./api.js").Opened, board: Board } | undefined} */
  let shown;
  /** Whether the tools hold a board that the text no longer says. */
  let areToolsStale = true;
  /** @type {object | undefined} */
  let lastAction;
  let pending = new AbortController();

  /** @param {import("./api.js").Opened} opened */
  function showBoard(opened) {
    if (!shown || areToolsStale) {
      const current = (shown = { opened, board: new Board() });
      /** @type {import("./tools.js").Editor["change"]} */
      const change = (changes, action) => apply(changes, action, false);
      stage.replaceChildren(
        current.board.element,
        ...toolsFor({ page, board: current.board, opened: () => current.opened, change }),
        about,
      );
    }
    areToolsStale = false;
    shown.opened = opened;
    shown.board.show(opened.drawing, opened.start);
    const isGuessed = opened.kind !== null && !work.scene.puzzle.includes(":");
    about.textContent = [
      opened.states && say("page-state-count", { count: opened.states }),
      isGuessed && say("page-read-as", { kind: String(opened.kind) }),
    ]
      .filter(Boolean)
      .join(" ");
    [opened.start, opened.goal, opened.metric].forEach((value, index) => (fields[index + 1].placeholder = value ?? ""));
  }

  /** @param {unknown} error */
  function showError(error) {
    const details = error instanceof Refusal ? error.details : undefined;
    const place = details?.source && work.scene.puzzle.endsWith(details.source) ? details : undefined;
    errors.replaceChildren(
      complaint(error),
      place ? button(say("page-show-error", { line: place.line ?? 1 }), () => select(file, place)) : "",
    );
  }

  async function reopen() {
    pending.abort();
    pending = new AbortController();
    const signal = AbortSignal.any([pending.signal, page.signal]);
    const { scene } = work;
    page.save();
    enable(undo, work.undo.length > 0);
    enable(redo, work.redo.length > 0);
    unlimit.hidden = scene.maxDepth === null;
    fileField.hidden = document.activeElement !== file && scene.file === "" && !scene.puzzle.includes(".");
    stage.inert = areToolsStale;
    const opened = await ask("open", { scene }, signal).catch((/** @type {Error} */ error) => error);
    if (signal.aborted) return;
    straighten.hidden = !(scene.diagonal && opened instanceof Error);
    if (opened instanceof Error) showError(opened);
    else {
      errors.replaceChildren();
      showBoard(opened);
    }
    stage.inert = areToolsStale;
    await heading.show(opened instanceof Error ? undefined : opened);
  }

  function fillFields() {
    TYPED.forEach((key, index) => (fields[index].value = work.scene[key] ?? ""));
    file.value = work.scene.file;
  }

  /**
   * @param {Partial<Scene>} changes
   * @param {object | undefined} action
   * @param {boolean} isTyped Or else a tool made it, which then knows the result.
   */
  function apply(changes, action, isTyped) {
    const scene = { ...work.scene, ...changes };
    // The options of one puzzle mean something else, or nothing, to another.
    const isAnother = builtInOf(scene) !== undefined && builtInOf(scene) !== builtInOf(work.scene);
    const version = isAnother ? { scene: { ...scene, diagonal: false, maxDepth: null }, card: null } : { scene };
    revise(work, version, action !== undefined && action === lastAction);
    lastAction = action;
    areToolsStale ||= isTyped;
    if (!isTyped) fillFields();
    page.attempt(reopen());
  }

  /** @param {"undo" | "redo"} way */
  function step(way) {
    travel(work, way);
    lastAction = undefined;
    areToolsStale = true;
    fillFields();
    page.attempt(reopen());
  }

  TYPED.forEach((key, index) => {
    const field = fields[index];
    field.oninput = () =>
      apply(key === "puzzle" ? { puzzle: field.value } : { [key]: field.value.trim() || null }, field, true);
  });
  file.oninput = () => apply({ file: file.value }, file, true);
  for (const field of [file, ...fields]) field.onblur = () => (lastAction = undefined);
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const isInText = event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement;
    if (isInText || !(event.ctrlKey || event.metaKey) || !/^[zy]$/i.test(event.key)) return;
    event.preventDefault();
    const button = event.key.toLowerCase() === "z" && !event.shiftKey ? undo : redo;
    if (stage.contains(document.activeElement)) button.focus();
    button.click();
  };
  addEventListener("keydown", onKey, { signal: page.signal });
  fillFields();
  await reopen();

  const [puzzle, start, goal, metric, level] = TYPED.map((key, index) => labelled(say(LABELS[key]), fields[index]));
  return box(
    "view",
    box("panel", box("row", undo, redo, unlimit, straighten), stage),
    box(
      "panel",
      box("row", puzzle, metric, level),
      start,
      goal,
      errors,
      fileField,
      fileChooser(page),
      contestInput(page, problems, work.contest),
    ),
  );
}
