// Takes a puzzle of the user's own: a file, or pasted text.

import { ask, requireRoom } from "./api.js";
import { whileBusy } from "./busy.js";
import { box, button, element, enable, labelled } from "./dom.js";
import { drafts } from "./drafts.js";
import { say } from "./text.js";
import { NO_SCENE, newWork } from "./work.js";

/** @typedef {import("./main.js").Shell} Shell */

const PASTED_NAME = "pasted.txt";

/**
 * @param {File} file
 * @param {"readAsText" | "readAsDataURL"} method Unlike `File.text`, the first heeds the mark of UTF-16.
 * @returns {Promise<string>}
 */
function read(file, method) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader[method](file);
  });
}

/**
 * @param {File} chosen
 * @param {AbortSignal} signal
 * @returns {Promise<import("./api.js").Scene>}
 */
async function sceneOf(chosen, signal) {
  requireRoom(chosen);
  const puzzle = chosen.name.replaceAll(":", "-");
  if (/\.png$/i.test(puzzle)) {
    const [, encoded = ""] = (await read(chosen, "readAsDataURL")).split(",");
    const file = await ask("picture", { scene: { ...NO_SCENE, puzzle, file: encoded } }, signal);
    return { ...NO_SCENE, puzzle: `maze:${puzzle}`, file };
  }
  const level = /\.(xsb|sok|slc)$/i.test(puzzle) ? "1" : null;
  const file = await read(chosen, "readAsText");
  signal.throwIfAborted();
  return { ...NO_SCENE, puzzle, file, level };
}

/**
 * A file may also be dropped anywhere on its page.
 * @param {Shell} shell
 * @returns {HTMLElement}
 */
export function fileChooser(shell) {
  const load = (/** @type {File | undefined} */ chosen) => {
    if (!chosen) return;
    const reading = whileBusy(say("page-opening"), shell.signal, (signal) => sceneOf(chosen, signal));
    shell.attempt(reading.then((scene) => shell.go(newWork({ scene }), "edit")));
  };
  const chooser = element("input", { type: "file", onchange: () => load(chooser.files?.[0]) });
  const onDrag = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") load(event.dataTransfer.files[0]);
  };
  addEventListener("dragover", onDrag, { signal: shell.signal });
  addEventListener("drop", onDrag, { signal: shell.signal });
  return labelled(say("page-load-file"), chooser);
}

/**
 * @param {Shell} shell
 * @returns {HTMLElement}
 */
export function pastedPuzzle(shell) {
  const text = element("textarea", { rows: 6, spellcheck: false, value: drafts.puzzle });
  const open = () => shell.go(newWork({ scene: { ...NO_SCENE, puzzle: PASTED_NAME, file: text.value } }), "edit");
  const opener = button(say("page-open"), open, "primary");
  const keep = () => {
    drafts.puzzle = text.value;
    enable(opener, text.value.trim() !== "");
  };
  text.oninput = keep;
  keep();
  return element(
    "details",
    { open: drafts.puzzle !== "" },
    element("summary", {}, say("page-paste-puzzle")),
    labelled(say("page-pasted-text"), text),
    box("row", opener),
  );
}
