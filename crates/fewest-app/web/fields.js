// The editor's fields: one for each part of a scene.

import { box, element, labelled, menu } from "./dom.js";
import { builtInOf } from "./opening.js";
import { say } from "./text.js";

/**
 * @typedef {import("./api.js").Scene} Scene
 * @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control
 *
 * @typedef {object} Field
 * @property {keyof Scene} key
 * @property {string} label
 * @property {"line" | "lines" | "switch" | Record<string, string>} form The last is a choice: each value, and its label.
 * @property {string[]} [kinds] The only kinds of file that it is for. Once it has a value, it shows for any.
 */

/** @type {Field[][]} */
const ROWS = [
  [
    { key: "puzzle", label: "page-puzzle", form: "line" },
    { key: "metric", label: "page-metric", form: "line" },
    { key: "moves", label: "page-only-moves", form: "line" },
  ],
  [
    { key: "start", label: "page-start", form: "lines" },
    { key: "goal", label: "page-goal", form: "lines" },
  ],
  [{ key: "shuffled", label: "page-shuffled-to", form: "line", kinds: [] }],
  [
    { key: "level", label: "page-level", form: "line", kinds: ["sokoban", "rush-hour", "toml"] },
    { key: "constants", label: "page-constants", form: "lines", kinds: ["toml"] },
    { key: "walls", label: "page-walls", form: "line", kinds: ["maze"] },
    { key: "diagonal", label: "page-diagonal", form: "switch", kinds: ["maze"] },
    {
      key: "firstLine",
      label: "page-first-line",
      form: { "": "page-unsaid", header: "page-header", data: "page-data" },
      kinds: ["graph"],
    },
    {
      key: "columns",
      label: "page-further-columns",
      form: { "": "page-unsaid", ignored: "page-ignored", neighbours: "page-neighbours" },
      kinds: ["graph"],
    },
    { key: "directed", label: "page-directed", form: "switch", kinds: ["graph"] },
  ],
  [{ key: "file", label: "page-file-text", form: "lines" }],
];
/** An error names these as its source, and else the file. @type {Record<string, keyof Scene>} */
const SOURCES = {
  PUZZLE: "puzzle",
  START: "start",
  GOAL: "goal",
  LEVEL: "level",
  MOVES: "moves",
  CONSTANTS: "constants",
  SHUFFLED: "shuffled",
};
const FILE_ROWS = 12;
const MOST_ROWS = 8;
/** Of the lines above one that is pointed at, so many are scrolled into view. */
const LINES_ABOVE = 3;

/**
 * @param {Field["form"]} form
 * @returns {Control}
 */
function controlOf(form) {
  if (form === "line") return element("input", { type: "text", spellcheck: false, autocapitalize: "off" });
  if (form === "lines") return element("textarea", { rows: 1, spellcheck: false, autocapitalize: "off" });
  if (form === "switch") return element("input", { type: "checkbox" });
  return menu(form);
}

/**
 * @param {keyof Scene} key
 * @param {Control} control
 * @returns {string | boolean | null}
 */
function valueOf(key, control) {
  if (control instanceof HTMLInputElement && control.type === "checkbox") return control.checked;
  if (key === "puzzle" || key === "file") return control.value;
  // Spaces may be cells or walls, so they are kept.
  const isBlank = key === "walls" ? control.value === "" : control.value.trim() === "";
  return isBlank ? null : control.value;
}

export class Fields {
  /**
   * @param {(changes: Partial<Scene>, control: Control) => void} onInput
   * @param {() => void} onLeave
   */
  constructor(onInput, onLeave) {
    const make = (/** @type {Field} */ field) => {
      const control = controlOf(field.form);
      control.oninput = () => onInput({ [field.key]: valueOf(field.key, control) }, control);
      control.onblur = onLeave;
      const labelledControl = labelled(say(field.label), control);
      labelledControl.classList.toggle("inline", field.form === "switch");
      return { ...field, control, labelledControl };
    };
    const rows = ROWS.map((row) => row.map(make));
    this.all = rows.flat();
    this.rows = rows.map((row) => box("row fields", ...row.map((field) => field.labelledControl)));
    this.unused = element("small", { className: "fault unused" });
    this.control("file").before(this.unused);
    this.hint("constants", say("page-constants-hint"));
  }

  /**
   * @param {keyof Scene} key
   * @returns {Control}
   */
  control(key) {
    return this.all.filter((field) => field.key === key)[0].control;
  }

  /**
   * @param {keyof Scene} key
   * @param {string | null} words What holds while the field is empty.
   */
  hint(key, words) {
    this.control(key).setAttribute("placeholder", words ?? "");
  }

  /**
   * @param {Scene} scene
   * @param {Control} [typedIn] Is left as it is.
   */
  fill(scene, typedIn) {
    for (const { key, form, control } of this.all.filter((field) => field.control !== typedIn)) {
      Object.assign(control, form === "switch" ? { checked: scene[key] } : { value: scene[key] ?? "" });
    }
    this.fitRows();
  }

  fitRows() {
    for (const { key, control } of this.all) {
      if (!(control instanceof HTMLTextAreaElement)) continue;
      control.rows = key === "file" ? FILE_ROWS : control.value.split("\n", MOST_ROWS).length;
    }
  }

  /**
   * @param {Scene} scene
   * @param {string | null | undefined} kind That of its file.
   */
  showFor(scene, kind) {
    const needsFile = Boolean(kind) || /\.[a-z]+$/i.test(scene.puzzle);
    for (const { key, kinds, control, labelledControl } of this.all) {
      const isOfUse = key === "file" ? needsFile : (kinds?.includes(kind ?? builtInOf(scene) ?? "") ?? true);
      labelledControl.hidden = !(isOfUse || scene[key] || control === document.activeElement);
    }
    const isReplaced = scene.start !== null && ["sokoban", "rush-hour"].includes(kind ?? "");
    const remark = kind === null ? "page-file-unused" : isReplaced && "page-start-is-level";
    this.unused.textContent = remark && scene.file ? say(remark) : "";
  }

  /**
   * @param {string | undefined} source That of an error, whose field is marked.
   * @returns {Control | undefined}
   */
  blame(source) {
    const key = source && (Object.hasOwn(SOURCES, source) ? SOURCES[source] : "file");
    for (const field of this.all) field.control.ariaInvalid = String(field.key === key);
    return key ? this.control(key) : undefined;
  }
}

/**
 * @param {HTMLTextAreaElement} text
 * @param {{ line?: number, column?: number }} place
 */
export function selectFrom(text, { line = 1, column = 1 }) {
  const lines = text.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, earlier) => sum + earlier.length + 1, 0);
  text.focus();
  text.setSelectionRange(start + column - 1, start + (lines[line - 1]?.length ?? 0));
  text.scrollTop = (text.scrollHeight * (line - 1 - LINES_ABOVE)) / lines.length;
}
