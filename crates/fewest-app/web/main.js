// The address holds everything: the puzzle, the view and the state stood on.

import { ask } from "./api.js";
import { box, button, complaint, element } from "./dom.js";
import { edit } from "./edit.js";
import { gallery } from "./gallery.js";
import { map } from "./map.js";
import { play } from "./play.js";
import { isChinese, say, titleOf } from "./text.js";
import { watch } from "./watch.js";

/**
 * @typedef {import("./api.js").Scene} Scene
 * @typedef {import("./api.js").Opened} Opened
 *
 * @typedef {object} Place
 * @property {Scene} scene
 * @property {string} view
 * @property {string | null} card The gallery's card that it came from.
 * @property {string | null} at The state stood on.
 *
 * @typedef {object} Page
 * @property {Place} place
 * @property {AbortSignal} signal Aborted when the view is left.
 * @property {(place: Place) => string} link
 * @property {(changes: Partial<Place>, opened?: Opened) => void} remember Updates the address and the heading.
 * @property {(work: Promise<unknown>) => void} attempt Shows the error if `work` fails.
 */

const VIEWS = /** @type {const} */ (["edit", "watch", "play", "map"]);
const [header, main] = ["header", "main"].map((tag) => /** @type {HTMLElement} */ (document.querySelector(tag)));
const cards = ask("gallery", {}, new AbortController().signal);
let leaving = new AbortController();

/** @returns {Place} */
function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const scene = {
    puzzle: given.get("puzzle") ?? "",
    file: given.get("file") ?? "",
    start: given.get("start"),
    goal: given.get("goal"),
    metric: given.get("metric"),
    level: given.get("level"),
    diagonal: given.has("diagonal"),
    maxDepth: given.has("maxDepth") ? Number(given.get("maxDepth")) : null,
  };
  return { scene, view: given.get("view") ?? "watch", card: given.get("card"), at: given.get("at") };
}

/**
 * @param {Place} place
 * @returns {string}
 */
function link({ scene, ...rest }) {
  const entries = Object.entries({ ...rest, ...scene }).filter(([, value]) => value || value === 0);
  return `#${new URLSearchParams(entries.map(([key, value]) => [key, String(value)]))}`;
}

/**
 * @param {Place} place
 * @param {Opened | undefined} opened
 * @param {import("./api.js").Gallery} all
 * @returns {HTMLElement[]}
 */
function heading(place, opened, all) {
  const card = [...all.classics, ...all.more, ...all.files].find(
    ({ id, scene }) => id === place.card && scene.puzzle.split(":")[0] === place.scene.puzzle.split(":")[0],
  );
  const title = (card && (isChinese() || card.chinese) ? titleOf(card) : opened?.title) ?? place.scene.puzzle;
  document.title = `${title} · fewest`;
  const goal =
    opened && element("p", { className: "note" }, opened.goal === null ? say("noGoal") : say("goalIs", opened.goal));
  const tabs = VIEWS.map((view) =>
    element(
      "a",
      { href: link({ ...place, view }), id: `tab-${view}`, ariaCurrent: view === place.view ? "page" : null },
      say(view),
    ),
  );
  return [box("", element("h1", {}, title), goal), element("nav", { className: "tabs" }, ...tabs)];
}

/**
 * @param {"lang" | "theme"} key
 * @param {string} value
 */
function prefer(key, value) {
  localStorage.setItem(key, value);
  render();
}

function showHeader() {
  const root = document.documentElement;
  root.lang = localStorage.getItem("lang") ?? (navigator.language.startsWith("zh") ? "zh-CN" : "en");
  root.dataset.theme =
    localStorage.getItem("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  const language = button(say("otherLanguage"), () => prefer("lang", isChinese() ? "en" : "zh-CN"));
  const theme = button(say("theme"), () => prefer("theme", root.dataset.theme === "dark" ? "light" : "dark"));
  [language.id, theme.id] = ["language", "theme"];
  header.replaceChildren(
    element("a", { className: "home", href: "#" }, element("img", { src: "icon.svg", alt: "" }), "fewest"),
    language,
    theme,
  );
}

function render() {
  leaving.abort();
  leaving = new AbortController();
  const [{ signal }, place, focused] = [leaving, readAddress(), document.activeElement?.id];
  const attempt = (/** @type {Promise<unknown>} */ work) => {
    work.catch((error) => {
      if (signal.aborted) return;
      main.querySelectorAll(":scope > .error, .waiting").forEach((stale) => stale.remove());
      main.append(complaint(error));
    });
  };
  const show = async () => {
    const [all, top] = [await cards, box("heading")];
    /** @type {Opened | undefined} */
    let opened;
    /** @type {Page["remember"]} */
    const remember = (changes, reopened = opened) => {
      opened = reopened;
      history.replaceState(null, "", link(Object.assign(place, changes)));
      top.replaceChildren(...heading(place, opened, all));
    };
    const page = { place, signal, link, remember, attempt };
    if (place.scene.puzzle === "") {
      document.title = "fewest";
      return main.replaceChildren(...gallery(page, all));
    }
    // A puzzle that does not open can only be mended.
    opened = await ask("open", { scene: place.scene }, signal).catch(() => undefined);
    signal.throwIfAborted();
    const view = (opened && VIEWS.find((name) => name === place.view)) ?? "edit";
    remember({ view });
    const waiting = element("p", { className: "note waiting" }, say("working"));
    main.replaceChildren(top, waiting);
    if (focused) document.getElementById(focused)?.focus();
    waiting.replaceWith(view === "edit" || !opened ? edit(page, all) : await { watch, play, map }[view](page, opened));
  };
  showHeader();
  attempt(show());
}

addEventListener("hashchange", render);
render();
