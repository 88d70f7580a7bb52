// Pasted contest input: the box that takes it, and the judge's output with a choice of case.

import { ask } from "./api.js";
import { box, button, complaint, element, labelled, numberField } from "./dom.js";
import { say } from "./text.js";
import { NO_SCENE, newWork, revise } from "./work.js";

/** @typedef {import("./work.js").Contest} Contest */

const DRAFT = "draft";

/** What is in the box, which outlasts the box. @type {Contest | null} */
let draft = JSON.parse(sessionStorage.getItem(DRAFT) ?? "null");
/** @type {WeakMap<Contest, import("./api.js").Answers["judge"]>} */
const judged = new WeakMap();
/** What has been typed over each input that is open. @type {WeakMap<Contest, Contest>} */
const drafts = new WeakMap();

addEventListener("pagehide", () => draft && sessionStorage.setItem(DRAFT, JSON.stringify(draft)));

/**
 * @param {import("./main.js").Shell} shell
 * @param {import("./api.js").Gallery["problems"]} problems
 * @param {Contest | null} own What the puzzle in hand came from.
 * @returns {HTMLElement}
 */
export function contestInput(shell, problems, own = null) {
  const first = (own && drafts.get(own)) ?? own ?? draft;
  const options = problems.map(({ name, title }) => element("option", { value: name }, `${name} · ${title}`));
  const problem = element("select", {}, ...options);
  problem.value = first?.problem ?? problems[0].name;
  const input = element("textarea", { rows: 6, spellcheck: false, value: first?.input ?? problems[0].sample });
  const errors = box("");
  const keep = () => {
    draft = { problem: problem.value, input: input.value };
    if (own) drafts.set(own, draft);
    return draft;
  };
  input.oninput = keep;
  problem.onchange = () => {
    if (problems.some(({ sample }) => sample === input.value)) input.value = problems[problem.selectedIndex].sample;
    keep();
  };
  const open = async () => {
    const contest = keep();
    const answer = await ask("judge", contest, shell.signal);
    judged.set(contest, answer);
    const scene = answer.cases > 0 ? await ask("case", contest, shell.signal) : NO_SCENE;
    shell.go(newWork({ scene, contest, case: 0, card: contest.problem }), "watch");
  };
  const opener = button(
    say("page-open"),
    () => void open().catch((error) => errors.replaceChildren(complaint(error))),
    "primary",
  );
  return element(
    "details",
    { open: first !== null },
    element("summary", {}, say("page-paste")),
    labelled(say("page-input"), input),
    box("row", labelled(say("page-problem"), problem), opener),
    errors,
  );
}

/**
 * @param {import("./main.js").Page} page
 * @param {Contest} contest
 * @returns {HTMLElement}
 */
export function contestOutput(page, contest) {
  const { work } = page;
  const panel = box("panel contest", element("h3", {}, say("page-judge-output")));
  const view = async (/** @type {number} */ index) => {
    const scene = await ask("case", { ...contest, case: index }, page.signal);
    revise(work, { scene, case: index, card: contest.problem });
    page.refresh();
  };
  const fill = (/** @type {import("./api.js").Answers["judge"]} */ { output, cases }) => {
    let wanted = /** @type {number | undefined} */ ((work.case ?? 0) + 1);
    const { field, input } = numberField(
      say("page-case-of", { cases }),
      wanted ?? 1,
      [1, cases],
      (number) => (wanted = number),
    );
    const show = () => wanted && page.attempt(view(wanted - 1));
    input.id = "case";
    input.onchange = show;
    panel.append(element("pre", { className: "output", tabIndex: 0 }, output));
    const isEdited = work.case === null;
    if (isEdited) panel.append(element("p", { className: "note" }, say("page-edited-since")));
    if (cases > 1 || isEdited) panel.append(box("row", field, isEdited && button(say("page-show-case"), show)));
  };
  const known = judged.get(contest);
  if (known) fill(known);
  else page.attempt(ask("judge", contest, page.signal).then((answer) => judged.set(contest, answer) && fill(answer)));
  return panel;
}
