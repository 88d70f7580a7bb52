// The first page, and the two ways to bring a puzzle of one's own.

import { ask } from "./api.js";
import { box, button, complaint, element, labelled, picture } from "./dom.js";
import { say, titleOf } from "./text.js";

/**
 * @typedef {import("./main.js").Page} Page
 * @typedef {import("./api.js").Gallery} Gallery
 */

/**
 * @param {Page} page
 * @param {Gallery} all
 * @returns {HTMLElement}
 */
export function contestInput(page, all) {
  const input = element("textarea", { rows: 6, spellcheck: false, value: all.problems[0].sample });
  const problem = element("select", {}, ...all.problems.map(({ name }) => element("option", {}, name)));
  const errors = box("");
  let sample = input.value;
  problem.onchange = () => {
    if (input.value === sample) input.value = sample = all.problems[problem.selectedIndex].sample;
  };
  const open = async () => {
    const scene = await ask("import", { problem: problem.value, input: input.value }, page.signal);
    location.hash = page.link({ scene, view: "watch", card: problem.value, at: null });
  };
  const opener = button(
    say("open"),
    () => void open().catch((error) => errors.replaceChildren(complaint(error))),
    "primary",
  );
  return element(
    "details",
    {},
    element("summary", {}, say("paste")),
    labelled(say("input"), input),
    box("row", labelled(say("problem"), problem), opener),
    errors,
  );
}

/**
 * @param {Page} page
 * @returns {HTMLElement}
 */
export function fileChooser(page) {
  const chooser = element("input", { type: "file", accept: ".toml,.tws,.def,.json,.gap,.txt,.xsb,.sok,.dot,.gv,.csv,.tsv" });
  const load = (/** @type {File} */ chosen) => {
    const reader = new FileReader();
    reader.onload = () => {
      const file = String(reader.result);
      // A drawing does not say which puzzle it is; its characters do, and the name can be changed.
      const isMaze = /^[\s\d.,;#*█[\]steg]*$/i.test(file);
      const family = isMaze ? "maze:" : /^[\s\d.SUA]*$/.test(file) ? "stones:" : "blocks:";
      const isSokoban = /\.(xsb|sok)$/i.test(chosen.name);
      const byEnding = /\.(dot|gv|csv|tsv)$/i.test(chosen.name) ? "graph:" : isSokoban ? "sokoban:" : "";
      const puzzle = (/\.txt$/i.test(chosen.name) ? family : byEnding) + chosen.name;
      const level = isSokoban ? "1" : null;
      const scene = { puzzle, file, start: null, goal: null, metric: null, level, diagonal: false, maxDepth: null };
      location.hash = page.link({ scene, view: "edit", card: null, at: null });
    };
    reader.readAsText(chosen);
  };
  chooser.onchange = () => [...(chooser.files ?? [])].forEach(load);
  return labelled(say("loadFile"), chooser);
}

/**
 * @param {Page} page
 * @param {Gallery} all
 * @returns {HTMLElement[]}
 */
export function gallery(page, all) {
  const card = (/** @type {import("./api.js").Card} */ shown) => {
    const drawn = picture(shown.svg);
    drawn.ariaHidden = "true";
    const href = page.link({ scene: shown.scene, view: "watch", card: shown.id, at: null });
    return element("a", { className: "card", href }, drawn, titleOf(shown));
  };
  const shelves = /** @type {const} */ (["classics", "more", "files"]).flatMap((shelf) => [
    element("h2", {}, say(shelf)),
    box("cards", ...all[shelf].map(card)),
  ]);
  const own = [element("h2", {}, say("own")), box("panel", fileChooser(page), contestInput(page, all))];
  return [
    element("h1", {}, say("welcome")),
    element("p", { className: "note" }, say("invitation")),
    ...shelves,
    ...own,
  ];
}
