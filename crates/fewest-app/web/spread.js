// Shows a whole search on one board, where each state is a cell or a node.

import { shape } from "./dom.js";

/** Cells of a board with more than this are too small for their distances. */
const MOST_NUMBERED = 2500;

/** Where a node's distance stands from its top right corner, clear of its outline. */
const BESIDE_NODE = 4;
const ABOVE_NODE = 3;

export class Spread {
  /**
   * @param {import("./board.js").Board} board
   * @param {import("./timeline.js").Timeline} timeline
   * @param {number[]} places
   * @param {boolean} isGrid
   */
  constructor(board, timeline, places, isGrid) {
    this.board = board;
    this.timeline = timeline;
    this.places = places;
    this.isGrid = isGrid;
    /** For each visit so far. @type {SVGElement[]} */
    this.marks = [];
    this.way = shape("g");
    this.visits = shape("g");
    this.accents = shape("g");
    board.marks.replaceChildren(this.way, this.visits, this.accents);
  }

  /**
   * @param {number} visit
   * @returns {SVGElement}
   */
  markOf(visit) {
    const { depths, sides } = this.timeline.trace;
    const part = this.places[visit];
    const mark = shape("g", { "data-side": sides[visit], "data-part": part });
    // A node has its name in the middle, so it gets a ring, and its distance beside it.
    mark.append(this.board.outline(part, this.isGrid ? "shade" : "ring"));
    if (this.board.parts.length > MOST_NUMBERED) return mark;
    const [left, top, width, height] = this.board.parts[part];
    const [x, y] = this.isGrid ? this.board.centre(part) : [left + width + BESIDE_NODE, top - ABOVE_NODE];
    const digits = String(depths[visit]);
    const distance = shape("text", {
      x,
      y,
      "font-size": height * (digits.length > 2 ? 0.38 : 0.52),
      class: "distance",
    });
    distance.textContent = digits;
    mark.append(distance);
    return mark;
  }

  /**
   * @param {import("./timeline.js").Moment} moment
   * @param {string} state The one to keep in view.
   */
  show(moment, state) {
    const { states, results, ending, meeting } = this.timeline.trace;
    this.marks.splice(moment.reached).forEach((mark) => mark.remove());
    while (this.marks.length < moment.reached) this.marks.push(this.visits.appendChild(this.markOf(this.marks.length)));
    const queues = [0, 1].flatMap((side) => this.timeline.ends[side].slice(...this.timeline.queue(moment, side)));
    const queued = new Set(queues);
    this.marks.forEach((mark, visit) => mark.classList.toggle("queued", queued.has(visit)));

    const outline = (/** @type {number} */ visit, /** @type {string} */ kind) =>
      this.board.outline(this.places[visit], kind);
    this.board.revealPart(this.places[states.indexOf(state)] ?? null);
    this.way.replaceChildren();
    this.accents.replaceChildren();
    if (moment.line !== "end") {
      if (moment.visit >= 0) this.accents.append(outline(moment.visit, "expanding"));
      if (!["start", "take", "loop"].includes(moment.line))
        this.accents.append(outline(results[moment.tried - 1], "trying"));
    } else if (ending.status === "solved") {
      const places = new Map(states.map((state, visit) => [state, this.places[visit]]));
      const points = ending.states.map((state) => this.board.centre(places.get(state) ?? 0)).join(" ");
      const thickness = this.board.parts[0][3] * (this.isGrid ? 0.3 : 0.12);
      this.way.append(shape("polyline", { points, "stroke-width": thickness, class: "way" }));
      this.accents.append(...(meeting ?? []).map((visit) => outline(visit, "meeting")));
    }
  }
}
