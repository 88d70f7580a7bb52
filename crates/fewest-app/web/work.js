// The page's one model of state. A piece of work is a puzzle with all that the user has done to it. Every entry
// of the browser's history names a piece of work and a view, so Back changes the view and never the work.
// The address is written from the work, and read only to begin a new one.

import { say } from "./text.js";

/**
 * @typedef {import("./api.js").Scene} Scene
 * @typedef {{ problem: string, input: string }} Contest
 *
 * @typedef {{ written: string, isFree: boolean }} Step
 *
 * @typedef {object} Version What an edit changes.
 * @property {Scene} scene
 * @property {string | null} card The gallery's card or the problem that it came from.
 * @property {number | null} case The index of the contest's case, until that is edited.
 *
 * @typedef {object} Progress What an edit ends.
 * @property {string[]} trail The states that Play has been through; none until it leaves the start.
 * @property {Step[]} steps The moves between those.
 * @property {{ trail: string[], steps: Step[] }[]} restarted What each Restart has put aside.
 * @property {string | null} standing The state chosen on the map.
 * @property {number} ends How many ends Watch searches from.
 * @property {number} tick Watch's place.
 *
 * @typedef {object} Origin
 * @property {string} id
 * @property {string} title
 * @property {Contest | null} contest
 * @property {Contest | null} draft What has been typed over that, and not yet opened.
 *
 * @typedef {Version & Progress & Origin & { undo: Version[], redo: Version[] }} Work
 */

const MOST_UNDONE = 200;
const MOST_KEPT = 40;
/** Browsers refuse much longer addresses, and ones that change much more often. */
const LONGEST_ADDRESS = 500_000;
const ADDRESS_MILLISECONDS = 120;
const PREFIX = "work:";

/** @type {Scene} */
export const NO_SCENE = {
  puzzle: "",
  file: "",
  start: null,
  goal: null,
  metric: null,
  level: null,
  moves: null,
  constants: null,
  directed: false,
  firstLine: null,
  columns: null,
  walls: null,
  diagonal: false,
  shuffled: null,
  maxDepth: null,
};

/** @returns {Progress} */
function noProgress() {
  return { trail: [], steps: [], restarted: [], standing: null, ends: 1, tick: 0 };
}

/** Oldest first. @type {Map<string, Work>} */
const works = new Map();
const stored = Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX));
for (const key of stored.toSorted()) works.set(key, { ...noProgress(), ...JSON.parse(sessionStorage[key]) });

/** @type {{ timer: number, write?: () => void }} */
const pending = { timer: 0 };

/**
 * @param {Work} work
 * @returns {boolean} Whether a card of the gallery could not bring it back.
 */
function isOwn(work) {
  const { file, start } = work.scene;
  return work.undo.length > 0 || work.contest !== null || (work.card === null && Boolean(file || start));
}

/**
 * @param {Partial<Work>} fields
 * @returns {Work}
 */
export function newWork(fields) {
  const spare = [...works.values()].filter((work) => !isOwn(work));
  for (const { id } of spare.slice(0, -MOST_KEPT)) {
    works.delete(id);
    sessionStorage.removeItem(id);
  }
  const id = `${PREFIX}${Date.now()}-${Math.random()}`;
  const work = {
    id,
    title: "",
    scene: NO_SCENE,
    card: null,
    case: null,
    contest: null,
    draft: null,
    undo: [],
    redo: [],
    ...noProgress(),
    ...fields,
  };
  works.set(id, work);
  return work;
}

/** @returns {Work[]} Newest first. */
export function ownWorks() {
  return [...works.values()].filter(isOwn).toReversed();
}

/**
 * @param {Work} work
 * @returns {Version}
 */
function versionOf(work) {
  return { scene: work.scene, card: work.card, case: work.case };
}

/**
 * @param {Work} work
 * @param {Partial<Version>} changes
 * @param {boolean} goesOn Whether it is undone together with the change before.
 */
export function revise(work, changes, goesOn = false) {
  if (!goesOn) work.undo = [...work.undo.slice(1 - MOST_UNDONE), versionOf(work)];
  Object.assign(work, { case: null, redo: [] }, changes, noProgress());
}

/**
 * @param {Work} work
 * @param {"undo" | "redo"} way
 */
export function travel(work, way) {
  const version = work[way].pop();
  if (!version) return;
  work[way === "undo" ? "redo" : "undo"].push(versionOf(work));
  Object.assign(work, version, noProgress());
}

/**
 * @param {Record<string, unknown>} fields
 * @returns {string}
 */
export function addressOf(fields) {
  const given = Object.entries(fields).filter(([, value]) => value || value === 0);
  return `#${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}

/**
 * @param {Work} work
 * @param {string} view
 * @returns {{ address: string, isWhole: boolean }}
 */
export function link(work, view) {
  const at = (view === "map" && work.standing) || work.trail.at(-1);
  const fields = { view, card: work.card, at, ...work.scene, ...work.contest, case: work.case };
  const address = addressOf(fields);
  if (address.length <= LONGEST_ADDRESS) return { address, isWhole: true };
  return { address: addressOf({ view, puzzle: work.scene.puzzle, problem: work.contest?.problem }), isWhole: false };
}

/** @returns {{ work: Work | null, view: string }} No work is the gallery. */
export function locate() {
  const given = new URLSearchParams(location.hash.slice(1));
  const view = given.get("view") ?? "watch";
  const known = works.get(history.state?.work);
  if (known || !(given.get("puzzle") || given.get("problem"))) return { work: known ?? null, view };
  const whole = (/** @type {string} */ key) => (/^\d+$/.test(given.get(key) ?? "") ? Number(given.get(key)) : null);
  const scene = {
    puzzle: given.get("puzzle") ?? "",
    file: given.get("file") ?? "",
    start: given.get("start"),
    goal: given.get("goal"),
    metric: given.get("metric"),
    level: given.get("level"),
    moves: given.get("moves"),
    constants: given.get("constants"),
    directed: given.has("directed"),
    firstLine: ["header", "data"].find((known) => known === given.get("firstLine")) ?? null,
    columns: ["ignored", "neighbours"].find((known) => known === given.get("columns")) ?? null,
    walls: given.get("walls"),
    diagonal: given.has("diagonal"),
    shuffled: given.get("shuffled"),
    maxDepth: whole("maxDepth"),
  };
  const [problem, at] = [given.get("problem"), given.get("at")];
  const contest = problem ? { problem, input: given.get("input") ?? "" } : null;
  const work = newWork({ scene, card: given.get("card"), contest, case: whole("case"), trail: at ? [at] : [] });
  history.replaceState({ work: work.id }, "");
  return { work, view };
}

/**
 * @param {Work} work
 * @returns {boolean} Whether it will outlast a reload.
 */
function store(work) {
  for (const kept of [work, { ...work, undo: work.undo.slice(-1), redo: [] }]) {
    try {
      sessionStorage.setItem(work.id, JSON.stringify(kept));
      return true;
    } catch {
      sessionStorage.removeItem(work.id);
    }
  }
  return false;
}

/** Carries out a save that is waiting. */
export function flush() {
  clearTimeout(pending.timer);
  const { write } = pending;
  pending.write = undefined;
  pending.timer = write ? setTimeout(flush, ADDRESS_MILLISECONDS) : 0;
  write?.();
}

/**
 * Writes the work to the tab's storage and to the address: at once, unless that was just done.
 * @param {Work} work
 * @param {string} view
 */
export function save(work, view) {
  pending.write = () => {
    const isStored = store(work);
    if (history.state?.work !== work.id || history.state.view !== view) return;
    const { address, isWhole } = link(work, view);
    history.replaceState(history.state, "", address);
    const notice = /** @type {HTMLElement} */ (document.getElementById("storage"));
    notice.textContent = say(isStored ? "page-too-large-to-share" : "page-too-large-to-keep");
    notice.hidden = isWhole;
  };
  if (history.state?.view !== view) history.replaceState({ work: work.id, view }, "");
  if (pending.timer === 0) flush();
}

addEventListener("pagehide", flush);
