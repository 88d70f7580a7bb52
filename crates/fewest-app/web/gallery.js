// The first page.

import { askGallery } from "./api.js";
import { contestInput } from "./contest.js";
import { box, button, element, labelled, picture } from "./dom.js";
import { say } from "./text.js";
import { NO_SCENE, addressOf, newWork, ownWorks } from "./work.js";

/** @typedef {import("./main.js").Shell} Shell */

const SHELF_TITLES = { classics: "page-classics", more: "page-more", files: "page-files" };

/**
 * @param {Shell} shell
 * @returns {HTMLElement}
 */
export function fileChooser(shell) {
  const chooser = element("input", {
    type: "file",
    accept: ".toml,.tws,.def,.json,.gap,.txt,.map,.xsb,.sok,.dot,.gv,.csv,.tsv",
  });
  const load = (/** @type {File} */ chosen) => {
    // Unlike `File.text`, this heeds the mark of UTF-16.
    const reader = new FileReader();
    reader.onload = () => {
      const level = /\.(xsb|sok)$/i.test(chosen.name) ? "1" : null;
      const puzzle = chosen.name.replaceAll(":", "-");
      shell.go(newWork({ scene: { ...NO_SCENE, puzzle, file: String(reader.result), level } }), "edit");
    };
    reader.readAsText(chosen);
  };
  chooser.onchange = () => [...(chooser.files ?? [])].forEach(load);
  return labelled(say("page-load-file"), chooser);
}

/**
 * @param {import("./api.js").Card} card
 * @returns {HTMLElement}
 */
function cardLink({ id, title, scene, svg }) {
  const drawn = picture(svg);
  drawn.ariaHidden = "true";
  return element("a", { className: "card", href: addressOf({ view: "watch", card: id, ...scene }) }, drawn, title);
}

/**
 * @param {Shell} shell
 * @returns {Promise<HTMLElement[]>}
 */
export async function gallery(shell) {
  const all = await askGallery();
  const resumers = ownWorks().map((work) =>
    button(work.title || work.scene.puzzle, () => shell.go(work, work.contest ? "watch" : "edit")),
  );
  const shelves = /** @type {const} */ (["classics", "more", "files"]).flatMap((shelf) => [
    element("h2", {}, say(SHELF_TITLES[shelf])),
    box("cards", ...all[shelf].map(cardLink)),
  ]);
  return [
    element("h1", {}, say("page-welcome")),
    element("p", { className: "note" }, say("page-invitation")),
    ...(resumers.length > 0 ? [element("h2", {}, say("page-resume")), box("row", ...resumers)] : []),
    ...shelves,
    element("h2", {}, say("page-own")),
    box("panel", fileChooser(shell), contestInput(shell, all.problems)),
  ];
}
