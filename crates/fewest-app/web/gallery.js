// The first page.

import { askGallery } from "./api.js";
import { contestInput } from "./contest.js";
import { box, button, element, picture } from "./dom.js";
import { nameOf } from "./opening.js";
import { fileChooser, pastedPuzzle } from "./own.js";
import { say } from "./text.js";
import { addressOf, ownWorks } from "./work.js";

/** @typedef {import("./main.js").Shell} Shell */

const SHELF_TITLES = { classics: "page-classics", more: "page-more", files: "page-files" };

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
 * @param {import("./work.js").Work} work
 * @returns {string} Files of one kind share a title, so they go by their names.
 */
function labelOf({ card, scene, title }) {
  if (card === null && scene.file) return nameOf(scene);
  return title || scene.puzzle;
}

/**
 * @param {Shell} shell
 * @returns {Promise<HTMLElement[]>}
 */
export async function gallery(shell) {
  const all = await askGallery();
  const resumers = ownWorks().map((work) =>
    button(labelOf(work), () => shell.go(work, work.contest ? "watch" : "edit")),
  );
  const shelves = /** @type {const} */ (["classics", "more", "files"]).flatMap((shelf) => [
    element("h2", {}, say(SHELF_TITLES[shelf])),
    box("cards", ...all[shelf].map(cardLink)),
  ]);
  return [
    element("h1", {}, say("page-welcome")),
    element("p", { className: "note" }, say("page-invitation")),
    box("panel own", fileChooser(shell), pastedPuzzle(shell), contestInput(shell, all.problems)),
    ...(resumers.length > 0 ? [element("h2", {}, say("page-resume")), box("row", ...resumers)] : []),
    ...shelves,
  ];
}
