// Opens a puzzle, and tells what its file is read as.

import { Refusal, ask } from "./api.js";
import { whileBusy } from "./busy.js";
import { labelled, menu } from "./dom.js";
import { say } from "./text.js";
import { revise } from "./work.js";

/** @typedef {import("./api.js").Opened | Error} Opening The puzzle, or why there is none. */

const KINDS = {
  maze: "page-kind-maze",
  graph: "page-kind-graph",
  sokoban: "page-kind-sokoban",
  blocks: "page-kind-blocks",
  "rush-hour": "page-kind-rush-hour",
  stones: "page-kind-stones",
  toml: "page-kind-toml",
  tws: "page-kind-tws",
  def: "page-kind-def",
  json: "page-kind-json",
  gap: "page-kind-gap",
};

/**
 * @param {import("./api.js").Scene} scene
 * @param {AbortSignal} signal
 * @returns {Promise<Opening>}
 */
export function open(scene, signal) {
  const opening = whileBusy(say("page-opening"), signal, (own) => ask("open", { scene }, own));
  return opening.catch((/** @type {Error} */ error) => error);
}

/**
 * @param {Opening} opening
 * @returns {string | null | undefined} Null if it has no file, and undefined if the engine never said.
 */
export function kindOf(opening) {
  if (opening instanceof Refusal) return opening.details.kind;
  return opening instanceof Error ? undefined : opening.kind;
}

/**
 * @param {import("./api.js").Scene} scene
 * @returns {string | undefined} The name of a puzzle that needs no file.
 */
export function builtInOf({ puzzle }) {
  const [, withParameters, alone] = puzzle.toLowerCase().match(/^\s*([a-z-]+):|^\s*(magic-board)\s*$/) ?? [];
  const name = withParameters ?? alone;
  return name === "rush-hour" || !Object.hasOwn(KINDS, name) ? name : undefined;
}

/**
 * @param {import("./api.js").Scene} scene
 * @returns {string} That of its file, without the kind before it.
 */
export function nameOf({ puzzle }) {
  return puzzle.slice(puzzle.indexOf(":") + 1);
}

export class KindChoice {
  /** @param {import("./main.js").Page} page */
  constructor(page) {
    this.select = menu(KINDS);
    this.select.id = "kind";
    this.select.onchange = () => {
      const { scene } = page.work;
      const puzzle = `${this.select.value}:${nameOf(scene)}`;
      revise(page.work, { scene: { ...scene, puzzle, level: null, shuffled: null }, card: null });
      page.save();
      page.refresh();
    };
    this.element = labelled(say("page-kind"), this.select);
    this.element.className = "inline";
  }

  /** @param {string | null | undefined} kind */
  show(kind) {
    this.element.hidden = kind === null;
    this.select.value = kind ?? "";
  }
}
