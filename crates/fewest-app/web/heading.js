// A puzzle's title, its goal, every option that is on, and the tabs.

import { ask, askGallery } from "./api.js";
import { box, element, miniature, steadily } from "./dom.js";
import { KindChoice, kindOf } from "./opening.js";
import { say } from "./text.js";
import { link } from "./work.js";

export const VIEWS = /** @type {const} */ (["edit", "watch", "play", "map"]);
const TAB_LABELS = { edit: "page-edit", watch: "page-watch", play: "page-play", map: "page-map" };

/**
 * @param {import("./api.js").Goal} goal
 * @returns {(Node | string)[]}
 */
function describe(goal) {
  if ("svgs" in goal) {
    const drawn = goal.svgs.flatMap((svg) => [say("page-or"), miniature(svg)]).slice(1);
    return [say(goal.form === "example" ? "page-goal-like" : "page-goal-is", { goal: "" }), ...drawn];
  }
  if (goal.form === "written") return [say("page-goal-condition"), element("code", {}, goal.words)];
  if (goal.form === "none") return [say("page-no-goal", { reason: goal.words })];
  return [say("page-goal-is", { goal: goal.words })];
}

export class Heading {
  /**
   * @param {import("./main.js").Page} page
   * @param {string} view
   * @param {boolean} hasTabs
   */
  constructor(page, view, hasTabs) {
    this.page = page;
    this.title = element("h1");
    this.goal = element("p", { className: "note goal" });
    this.options = box("options");
    this.kind = new KindChoice(page);
    // What a card is read as is no guess.
    const offersKind = hasTabs && (view === "edit" || page.work.card === null);
    this.asking = new AbortController();
    const tab = (/** @type {(typeof VIEWS)[number]} */ name) => {
      const made = element(
        "a",
        { id: `tab-${name}`, href: "#", ariaCurrent: name === view ? "page" : null },
        say(TAB_LABELS[name]),
      );
      // For opening it in another tab.
      made.onpointerdown = made.onfocus = () => (made.href = link(page.work, name).address);
      made.onclick = (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        if (name !== view) page.go(page.work, name);
      };
      return made;
    };
    const tabs = hasTabs && element("nav", { className: "tabs" }, ...VIEWS.map(tab));
    this.element = box("heading", box("", this.title, this.goal, this.options), offersKind && this.kind.element, tabs);
  }

  /** @param {import("./opening.js").Opening} opening */
  async show(opening) {
    const opened = opening instanceof Error ? undefined : opening;
    const { work } = this.page;
    const { scene } = work;
    const isProblem = work.card !== null && !/^(more|file)-/.test(work.card);
    const problem = isProblem ? (await askGallery()).problems.find(({ name }) => name === work.card) : undefined;
    work.title = problem?.title ?? opened?.title ?? scene.puzzle;
    document.title = `${work.title} · fewest`;
    const depth = (opened ?? scene).maxDepth;
    const options = [
      opened?.hasWalks && say("page-only-pushes"),
      scene.moves && say("page-moves-are", { moves: scene.moves }),
      scene.constants,
      opened?.kind === null && scene.file && say("page-has-unused-file"),
      scene.shuffled && say("page-is-shuffled"),
      scene.diagonal && say("page-diagonal"),
      depth !== null && say("page-depth-is", { depth }),
    ];
    steadily(() => {
      this.title.textContent = work.title;
      this.kind.show(kindOf(opening));
      this.options.replaceChildren(...options.flatMap((words) => (words ? [element("span", {}, words)] : [])));
      if (!opened) this.goal.replaceChildren();
    });

    this.asking.abort();
    this.asking = new AbortController();
    if (!opened) return;
    const asked = ask("goal", { scene }, AbortSignal.any([this.asking.signal, this.page.signal]));
    this.page.attempt(asked.then((goal) => steadily(() => this.goal.replaceChildren(...describe(goal)))));
  }
}
