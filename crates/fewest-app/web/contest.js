// Pasted contest input: the box that takes it, and the judge's output with a choice of case.

import { ask } from "./api.js";
import { whileBusy } from "./busy.js";
import { box, button, complaint, element, labelled, numberField } from "./dom.js";
import { drafts } from "./drafts.js";
import { say } from "./text.js";
import { NO_SCENE, newWork, revise } from "./work.js";

/** @typedef {import("./work.js").Contest} Contest */

/** @type {WeakMap<Contest, import("./api.js").Answers["judge"]>} */
const judged = new WeakMap();

/**
 * @param {import("./main.js").Shell | import("./main.js").Page} shell
 * @param {import("./api.js").Gallery["problems"]} problems
 * @returns {HTMLElement}
 */
export function contestInput(shell, problems) {
  const page = "work" in shell ? shell : undefined;
  const first = page?.work.draft ?? page?.work.contest ?? drafts.contest;
  const options = problems.map(({ name, title }) => element("option", { value: name }, `${name} · ${title}`));
  const problem = element("select", {}, ...options);
  problem.value = first?.problem ?? problems[0].name;
  const input = element("textarea", { rows: 6, spellcheck: false, value: first?.input ?? problems[0].sample });
  const errors = box("");
  const keep = () => {
    const contest = { problem: problem.value, input: input.value };
    drafts.contest = contest;
    if (page?.work.contest) page.work.draft = contest;
    page?.save();
    return contest;
  };
  input.oninput = keep;
  problem.onchange = () => {
    if (problems.some(({ sample }) => sample === input.value)) input.value = problems[problem.selectedIndex].sample;
    keep();
  };
  const open = async (/** @type {AbortSignal} */ signal) => {
    const contest = keep();
    const answer = await ask("judge", contest, signal);
    judged.set(contest, answer);
    const scene = answer.cases > 0 ? await ask("case", contest, signal) : NO_SCENE;
    shell.go(newWork({ scene, contest, case: 0, card: contest.problem }), "watch");
  };
  const opener = button(
    say("page-open"),
    () =>
      void whileBusy(say("page-opening"), shell.signal, open).catch((error) =>
        errors.replaceChildren(complaint(error)),
      ),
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

export class ContestOutput {
  /**
   * @param {import("./main.js").Page} page
   * @param {Contest} contest
   */
  constructor(page, contest) {
    this.page = page;
    this.contest = contest;
    this.element = box("panel contest", element("h3", {}, say("page-judge-output")));
    const judge = async () => {
      judged.set(contest, await ask("judge", contest, page.signal));
      this.show();
    };
    if (judged.has(contest)) this.show();
    else page.attempt(judge());
  }

  /** The answer is not that of an edited case, so it is then put away. */
  show() {
    const answer = judged.get(this.contest);
    if (!answer) return;
    const { work } = this.page;
    const isEdited = work.case === null;
    const wasEdited = [element("p", { className: "note" }, say("page-edited-since"))];
    const output = [
      element("h3", {}, say("page-judge-output")),
      element("pre", { className: "output", tabIndex: 0 }, answer.output),
      element("p", { className: "note" }, say("page-judge-counts")),
    ];
    this.element.replaceChildren(...(isEdited ? wasEdited : output));
    if (answer.cases > 1 || isEdited) this.element.append(this.caseChoice(answer.cases));
  }

  /**
   * @param {number} cases
   * @returns {HTMLElement}
   */
  caseChoice(cases) {
    const { page, contest } = this;
    const view = async (/** @type {number} */ index) => {
      const scene = await ask("case", { ...contest, case: index }, page.signal);
      revise(page.work, { scene, case: index, card: contest.problem });
      page.refresh();
    };
    const lastShown = [...page.work.undo, page.work].findLast((version) => version.case !== null);
    let wanted = /** @type {number | undefined} */ ((lastShown?.case ?? 0) + 1);
    const label = say("page-case-of", { cases });
    const { field, input } = numberField(label, wanted ?? 1, [1, cases], (number) => (wanted = number));
    const show = () => wanted && page.attempt(view(wanted - 1));
    input.id = "case";
    input.onchange = show;
    return box("row", field, page.work.case === null && button(say("page-show-case"), show));
  }
}
