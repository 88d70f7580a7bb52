// Shows the view that the browser's history is at.

import { Refusal, ask, showConnection } from "./api.js";
import { ContestOutput } from "./contest.js";
import { box, button, complaint, element } from "./dom.js";
import { edit } from "./edit.js";
import { gallery } from "./gallery.js";
import { Heading, VIEWS } from "./heading.js";
import { map } from "./map.js";
import { open } from "./opening.js";
import { play } from "./play.js";
import { isChinese, say } from "./text.js";
import { watch } from "./watch.js";
import { flush, link, locate, save } from "./work.js";

/**
 * @typedef {import("./work.js").Work} Work
 *
 * @typedef {object} Shell
 * @property {AbortSignal} signal Aborted when the view is left.
 * @property {(work: Work, view: string) => void} go
 * @property {(task: Promise<unknown>) => void} attempt Shows the error if `task` fails, until a later one succeeds.
 *
 * @typedef {Shell & { work: Work, save: () => void, refresh: () => void }} Page
 */

const root = document.documentElement;
const [header, main] = ["header", "main"].map((tag) => /** @type {HTMLElement} */ (document.querySelector(tag)));
const errors = box("errors");
const language = button("", () => prefer("lang", isChinese() ? "en" : "zh-CN"));
const theme = button("", () => prefer("theme", root.dataset.theme === "dark" ? "light" : "dark"));
let leaving = new AbortController();

/**
 * @param {"lang" | "theme"} key
 * @param {string} value
 */
function prefer(key, value) {
  localStorage.setItem(key, value);
  applyPreferences();
  if (key === "lang") render();
}

function applyPreferences() {
  root.lang = localStorage.getItem("lang") ?? (navigator.language.startsWith("zh") ? "zh-CN" : "en");
  root.dataset.theme =
    localStorage.getItem("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  language.textContent = say("page-other-language");
  theme.textContent = say("page-theme");
}

/** @type {Shell["go"]} */
function go(work, view) {
  flush();
  history.pushState({ work: work.id, view }, "", link(work, view).address);
  scrollTo(0, 0);
  render();
}

/** @returns {HTMLElement} What stands in for a view while the engine works. */
function waiting() {
  const stop = button(say("page-stop"), () => {
    leaving.abort();
    const again = button(say("page-again"), render);
    row.replaceChildren(element("p", { role: "status" }, say("page-stopped-by-you")), again);
    again.focus();
  });
  const row = box("row waiting", element("p", { className: "note" }, say("page-working")), stop);
  return row;
}

/**
 * An address may name a state that its puzzle does not have.
 * @param {Page} page
 * @returns {Promise<boolean>}
 */
async function dropsStrangeState({ work, signal }) {
  if (work.trail.length !== 1) return false;
  try {
    await ask("draw", { scene: work.scene, states: work.trail }, signal);
    return false;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    work.trail = [];
    return true;
  }
}

/**
 * @param {Shell} shell
 * @param {Work} work
 * @param {string} wanted
 */
async function showWork(shell, work, wanted) {
  const focused = document.activeElement?.id;
  const opened = await open(work.scene, shell.signal);
  shell.signal.throwIfAborted();
  // A puzzle that does not open can only be mended; a contest's case still has its answer.
  const isUndrawn = opened instanceof Error && work.case !== null;
  const known = VIEWS.find((name) => name === wanted) ?? "watch";
  const view = opened instanceof Error && !isUndrawn ? "edit" : known;
  const page = { ...shell, work, save: () => shell.signal.aborted || save(work, view), refresh: render };
  const remark =
    !(opened instanceof Error) && (await dropsStrangeState(page))
      ? element("p", { role: "alert" }, say("page-bad-state"))
      : "";
  const heading = new Heading(page, view, !isUndrawn);
  await heading.show(opened);
  shell.signal.throwIfAborted();
  page.save();

  const body = waiting();
  const output = work.contest && new ContestOutput(page, work.contest);
  const parts = [body, output?.element ?? ""];
  main.replaceChildren(heading.element, errors, remark, ...(view === "watch" ? parts.toReversed() : parts));
  const showEdited = (/** @type {import("./opening.js").Opening} */ edited) => {
    output?.show();
    return heading.show(edited);
  };
  const refocus = () =>
    focused && document.activeElement === document.body && document.getElementById(focused)?.focus();
  refocus();
  try {
    if (isUndrawn) body.replaceWith(box("panel", element("p", {}, say("page-undrawn")), complaint(opened)));
    else if (view === "edit" || opened instanceof Error) body.replaceWith(await edit(page, opened, showEdited));
    else body.replaceWith(await { watch, play, map }[view](page, opened));
  } finally {
    if (!shell.signal.aborted) body.remove();
  }
  refocus();
}

function render() {
  leaving.abort();
  leaving = new AbortController();
  flush();
  const { signal } = leaving;
  /** @type {Shell["attempt"]} */
  const attempt = (task) => {
    const tell = (/** @type {Node[]} */ ...complaints) => {
      if (signal.aborted) return;
      errors.replaceChildren(...complaints);
      if (complaints.length > 0 && !errors.isConnected) main.replaceChildren(errors);
      if (complaints.length > 0) errors.scrollIntoView({ block: "nearest" });
    };
    const stale = errors.firstChild;
    task.then(
      () => stale && stale === errors.firstChild && tell(),
      (error) => error.name === "AbortError" || tell(complaint(error), button(say("page-again"), render)),
    );
  };
  const shell = { signal, go, attempt };
  const { work, view } = locate();
  errors.replaceChildren();
  showConnection(false);
  /** @type {HTMLElement} */ (document.getElementById("storage")).hidden = true;
  if (main.childElementCount === 0) main.append(element("p", { className: "note" }, say("page-loading")));
  const showGallery = async () => {
    const contents = await gallery(shell);
    signal.throwIfAborted();
    document.title = "fewest";
    main.replaceChildren(errors, ...contents);
  };
  attempt(work ? showWork(shell, work, view) : showGallery());
}

Object.assign(language, { id: "language" });
Object.assign(theme, { id: "theme" });
header.append(
  element("a", { className: "home", href: "#" }, element("img", { src: "icon.svg", alt: "" }), "fewest"),
  language,
  theme,
);
addEventListener("popstate", render);
applyPreferences();
render();
