// Takes a puzzle of the user's own: a file, or pasted text.

import { ask, requireRoom } from "./api.js";
import { whileBusy } from "./busy.js";
import { box, button, element, enable, labelled } from "./dom.js";
import { drafts } from "./drafts.js";
import { nameOf } from "./opening.js";
import { say } from "./text.js";
import { NO_SCENE, newWork, ownWorks } from "./work.js";

/**
 * @typedef {import("./main.js").Shell} Shell
 * @typedef {{ puzzle: string, file: string }} Brought The name of a file, and its text. A picture is in Base64.
 */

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
 * @returns {Promise<Brought>}
 */
async function contentsOf(chosen) {
  requireRoom(chosen);
  const puzzle = chosen.name.replaceAll(":", "-");
  if (!/\.png$/i.test(puzzle)) return { puzzle, file: await read(chosen, "readAsText") };
  const [, encoded = ""] = (await read(chosen, "readAsDataURL")).split(",");
  return { puzzle, file: encoded };
}

/**
 * @param {Shell} shell
 * @param {Brought | Promise<Brought>} brought
 */
function begin(shell, brought) {
  const askScene = async (/** @type {AbortSignal} */ signal) =>
    ask("own", { scene: { ...NO_SCENE, ...(await brought) } }, signal);
  const asking = whileBusy(say("page-opening"), shell.signal, askScene);
  shell.attempt(asking.then((scene) => shell.go(newWork({ scene }), "edit")));
}

/** @returns {string} One that no other work has. */
function nameForPasted() {
  const taken = ownWorks().map(({ scene }) => nameOf(scene));
  for (let number = 1; ; number++) {
    const name = number === 1 ? "pasted.txt" : `pasted-${number}.txt`;
    if (!taken.includes(name)) return name;
  }
}

/**
 * A file may also be dropped anywhere on its page.
 * @param {Shell} shell
 * @returns {HTMLElement}
 */
export function fileChooser(shell) {
  const load = (/** @type {File | undefined} */ chosen) => chosen && begin(shell, contentsOf(chosen));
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
  const open = () => begin(shell, { puzzle: nameForPasted(), file: text.value });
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
