// Changes the puzzle: on the board where that is natural, and as text always.

import { Refusal, askGallery } from "./api.js";
import { Board } from "./board.js";
import { contestInput } from "./contest.js";
import { box, button, complaint, element, enable, steadily } from "./dom.js";
import { Fields, selectFrom } from "./fields.js";
import { builtInOf, kindOf, open } from "./opening.js";
import { fileChooser } from "./own.js";
import { say } from "./text.js";
import { toolsFor } from "./tools.js";
import { revise, travel } from "./work.js";

/**
 * @typedef {import("./api.js").Scene} Scene
 * @typedef {import("./opening.js").Opening} Opening
 */

/** A change to any of these is a change to the start, which a shuffled state would hide. */
const OF_START = ["puzzle", "file", "start", "level", "constants", "moves"];

/**
 * @param {Scene} before
 * @param {Partial<Scene>} changes
 * @returns {Partial<import("./work.js").Version>}
 */
function versionAfter(before, changes) {
  const scene = { ...before, ...changes };
  if (OF_START.some((key) => key in changes)) scene.shuffled = null;
  // The options of one puzzle mean something else, or nothing, to another.
  const isAnother = builtInOf(scene) !== undefined && builtInOf(scene) !== builtInOf(before);
  return isAnother ? { scene: { ...scene, diagonal: false, maxDepth: null }, card: null } : { scene };
}

/**
 * @param {import("./main.js").Page} page
 * @param {Opening} first
 * @param {(opening: Opening) => Promise<void>} onEdited
 * @returns {Promise<HTMLElement>}
 */
export async function edit(page, first, onEdited) {
  const { work } = page;
  const { problems } = await askGallery();
  const stage = box("side");
  const errors = box("side");
  const about = element("p", { className: "note" });
  const fields = new Fields(
    (changes, control) => {
      apply(changes, control, true);
      fields.fill(work.scene, control);
    },
    () => (lastAction = undefined),
  );
  const form = box("panel", errors, ...fields.rows, fileChooser(page), contestInput(page, problems));
  const undo = button(say("page-undo"), () => step("undo"));
  const redo = button(say("page-redo"), () => step("redo"));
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
      const current = (shown = { opened, board: new Board(opened.board === "graph") });
      /** @type {import("./tools.js").Editor["change"]} */
      const change = (changes, action) => {
        apply(changes, action, false);
        fields.fill(work.scene);
      };
      const tools = toolsFor({ page, board: current.board, opened: () => current.opened, change });
      stage.replaceChildren(current.board.element, ...tools, about);
    }
    areToolsStale = false;
    shown.opened = opened;
    shown.board.show(opened.drawing, opened.start);
    shown.board.revealPart(opened.walker);
    about.textContent = opened.states && say("page-state-count", { count: opened.states });
    fields.hint("start", work.scene.shuffled ? null : opened.start);
    fields.hint("goal", opened.goal);
    fields.hint("metric", opened.metric);
  }

  /** @param {Error | undefined} error It goes under the field that is being typed in, and so pushes that nowhere. */
  function showError(error) {
    const details = error instanceof Refusal ? error.details : undefined;
    const blamed = fields.blame(details?.source);
    if (!error) return errors.replaceChildren();
    errors.replaceChildren(complaint(error));
    if (!details) errors.append(box("row", button(say("page-again"), reopen)));
    else if (blamed instanceof HTMLTextAreaElement && blamed.rows > 1) {
      const label = say("page-show-error", { line: details.line ?? 1 });
      errors.append(
        box(
          "row",
          button(label, () => selectFrom(blamed, details)),
        ),
      );
    }
    const isGuessed =
      details?.kind && !work.scene.puzzle.includes(":") && !work.scene.puzzle.endsWith(`.${details.kind}`);
    if (isGuessed && blamed === fields.control("file"))
      errors.append(element("p", { className: "note" }, say("page-kind-guessed")));
    const typedIn = fields.rows.find((row) => row.contains(document.activeElement));
    if (typedIn) typedIn.after(errors);
    else form.prepend(errors);
  }

  /** @param {Opening} opening */
  function show(opening) {
    fields.showFor(work.scene, kindOf(opening));
    showError(opening instanceof Error ? opening : undefined);
    if (!(opening instanceof Error)) showBoard(opening);
    showControls();
  }

  function showControls() {
    enable(undo, work.undo.length > 0);
    enable(redo, work.redo.length > 0);
    unlimit.hidden = work.scene.maxDepth === null || Boolean(shown?.opened.hasOwnLimit);
    stage.inert = areToolsStale;
  }

  function reopen() {
    pending.abort();
    pending = new AbortController();
    const signal = AbortSignal.any([pending.signal, page.signal]);
    page.save();
    showControls();
    const showAnswer = async (/** @type {Opening} */ opening) => {
      if (signal.aborted) return;
      steadily(() => show(opening));
      await onEdited(opening);
    };
    page.attempt(open(work.scene, signal).then(showAnswer));
  }

  /**
   * @param {Partial<Scene>} changes
   * @param {object | undefined} action Changes with the same one are undone together.
   * @param {boolean} isTyped Or else a tool made it, which then knows the result.
   */
  function apply(changes, action, isTyped) {
    revise(work, versionAfter(work.scene, changes), action !== undefined && action === lastAction);
    lastAction = action;
    areToolsStale ||= isTyped;
    reopen();
  }

  /** @param {"undo" | "redo"} way */
  function step(way) {
    travel(work, way);
    lastAction = undefined;
    areToolsStale = true;
    fields.fill(work.scene);
    reopen();
  }

  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const isInText = event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement;
    if (isInText || !(event.ctrlKey || event.metaKey) || !/^[zy]$/i.test(event.key)) return;
    event.preventDefault();
    const button = event.key.toLowerCase() === "z" && !event.shiftKey ? undo : redo;
    if (stage.contains(document.activeElement)) button.focus();
    button.click();
  };
  addEventListener("keydown", onKey, { signal: page.signal });
  fields.fill(work.scene);
  show(first);
  return box("view", box("panel", box("row", undo, redo, unlimit), stage), form);
}
