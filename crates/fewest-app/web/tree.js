// The search tree so far. Moves to states that were already reached are struck out.

import { box, element } from "./dom.js";
import { say } from "./text.js";

/** Of a larger tree, only the branch being expanded is shown, with this many of its ancestors. */
const MOST_NODES = 150;
const ANCESTORS = 2;
const MOST_STRUCK = 12;

export class Tree {
  /** @param {import("./drawings.js").Drawings} drawings */
  constructor(drawings) {
    this.drawings = drawings;
    this.note = element("p", { className: "note" });
    this.pane = element("div", { className: "tree", tabIndex: 0, role: "group", ariaLabel: say("page-tree") });
    this.element = box("panel", element("h3", {}, say("page-tree")), this.pane, this.note);
  }

  /**
   * @param {import("./timeline.js").Timeline} timeline
   * @param {import("./timeline.js").Moment} moment
   */
  show(timeline, moment) {
    const { states, parents, depths, sides, results, moves, labels, meeting, ending } = timeline.trace;
    const isOver = moment.line === "end";
    const isWhole = moment.reached <= MOST_NODES;
    const lineage = (/** @type {number} */ last) => {
      const visits = [];
      for (let visit = last; visit >= 0; visit = parents[visit]) visits.push(visit);
      return visits;
    };
    const goal = meeting ?? (moment.tried > 0 ? [results[moment.tried - 1]] : []);
    const solution = new Set(isOver && ending.status === "solved" ? goal.flatMap(lineage) : []);
    const branch = lineage(Math.max(0, moment.visit)).slice(0, ANCESTORS + 1);

    /** @type {(visit: number, move: string | null) => HTMLElement} */
    const node = (visit, move) => {
      const expansion = timeline.expansions[visit];
      /** @type {HTMLElement[][]} */
      const [children, struck] = [[], []];
      let next = timeline.firstVisit[expansion];
      const end = expansion < 0 ? 0 : Math.min(timeline.firstTry[expansion + 1], moment.tested);
      for (let attempt = timeline.firstTry[expansion]; attempt < end; attempt++) {
        const [result, label] = [results[attempt], labels[moves[attempt]]];
        if (result === next && parents[result] === visit) {
          const isShown = isWhole || visit === branch[0] || branch.includes(result);
          if (next++ < moment.reached && isShown && children.length < MOST_NODES) children.push(node(result, label));
        } else if (sides[result] === sides[visit])
          struck.push(element("s", { title: states[result] }, label ?? say("page-step-back")));
      }
      const more = struck.length > MOST_STRUCK && say("page-and-more", { count: struck.length - MOST_STRUCK });
      const drawn = box("drawn", this.drawings.thumbnail(states[visit]), element("b", {}, String(depths[visit])));
      const card = box("node", move && element("span", {}, move), drawn, ...struck.slice(0, MOST_STRUCK), more);
      card.title = states[visit];
      card.dataset.side = String(sides[visit]);
      card.classList.toggle("expanding", visit === moment.visit && !isOver);
      card.classList.toggle("solution", solution.has(visit));
      card.classList.toggle("meeting", isOver && (meeting?.includes(visit) ?? false));
      return element("li", {}, card, children.length > 0 && element("ul", {}, ...children));
    };

    const roots = isWhole ? [...Array(timeline.roots).keys()] : branch.slice(-1);
    this.pane.replaceChildren(element("ul", {}, ...roots.map((root) => node(root, null))));
    this.note.textContent = say(isWhole ? "page-tree-help" : "page-branch-only");
    this.follow(this.pane.querySelector(".expanding") ?? [...this.pane.querySelectorAll(".solution")].at(-1));
  }

  /** @param {Element | undefined} card Is scrolled to within the pane, while the page stays where it is. */
  follow(card) {
    if (!card) return;
    const [own, pane] = [card, this.pane].map((shown) => shown.getBoundingClientRect());
    if (own.left < pane.left || own.right > pane.right)
      this.pane.scrollLeft += own.left - pane.left - (pane.width - own.width) / 2;
    if (own.top < pane.top || own.bottom + own.height > pane.bottom)
      this.pane.scrollTop += own.top - pane.top - pane.height / 4;
  }
}
