// Shows a state, and knows where its parts are.

import { box, button, element, picture, readableScale, shape } from "./dom.js";
import { Pointer } from "./pointer.js";
import { say } from "./text.js";

/**
 * @typedef {import("./api.js").Area} Area
 * @typedef {[number, number]} Point In the units of the state's drawing.
 */

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** A grid of more cells can be zoomed. */
const MOST_UNZOOMED = 400;
const LONGEST_NAME = 100;
const ZOOM_STEP = 1.5;
const LARGEST_SCALE = 5;
/** What is revealed lies at least this share of the window from its edges. */
const REVEALED_MARGIN = 0.3;

/**
 * @param {import("./api.js").Opened} opened
 * @returns {Board} One that can be zoomed, if that may be needed.
 */
export function boardFor({ board, drawing }) {
  return new Board(board === "graph" || drawing.parts.length > MOST_UNZOOMED);
}

export class Board {
  /** @param {boolean} isZoomable It then begins large enough to be read, and scrolls. */
  constructor(isZoomable) {
    this.isZoomable = isZoomable;
    this.surface = box("board");
    this.surface.role = "img";
    this.window = box("window", this.surface);
    /** For what a view draws over the state, in the state's own units. */
    this.marks = shape("g");
    this.cursor = shape("g");
    /** For what a drag shows. */
    this.carried = shape("g");
    this.overlay = shape("svg", { class: "overlay" });
    this.overlay.append(this.marks, this.cursor, this.carried);
    /** @type {Area[]} */
    this.parts = [];
    /** @type {Area[]} */
    this.lifted = [];
    /** @type {Area | undefined} */
    this.focus = undefined;
    this.size = [1, 1];
    this.source = "";
    this.caption = element("b", { className: "standing" });
    this.pointer = new Pointer(this);
    const zoomIn = button("+", () => this.zoom(ZOOM_STEP));
    zoomIn.ariaLabel = say("page-zoom-in");
    const zoomOut = button("−", () => this.zoom(1 / ZOOM_STEP));
    zoomOut.ariaLabel = say("page-zoom-out");
    const showAll = button(say("page-fit"), () => this.zoom(0));
    const zooms = box("row zooms", zoomIn, zoomOut, showAll);
    this.element = box(
      isZoomable ? "viewer zoomable" : "viewer",
      this.window,
      isZoomable && box("under", this.caption, zooms),
    );
    // It is first shown before it has a size.
    if (isZoomable) new ResizeObserver(() => this.reveal(this.focus)).observe(this.window);
  }

  /**
   * @param {{ svg: string, parts?: Area[], lifted?: Area[] }} drawing
   * @param {string} description
   */
  show({ svg, parts = [], lifted = [] }, description) {
    this.surface.ariaLabel = `${say("page-board")}: ${description}`;
    this.parts = parts;
    this.lifted = lifted;
    if (svg === this.source) return;
    const drawn = picture(svg);
    const { style } = this.surface;
    if (this.isZoomable && this.source === "") style.setProperty("--scale", String(readableScale(drawn) ?? 0));
    this.source = svg;
    this.size = ["width", "height"].map((side) => Number(drawn.getAttribute(side)));
    style.setProperty("--ratio", String(this.size[0] / this.size[1]));
    style.setProperty("--natural", `${this.size[0]}px`);
    this.overlay.setAttribute("viewBox", `0 0 ${this.size.join(" ")}`);
    this.surface.replaceChildren(drawn, this.overlay);
  }

  /** @param {string} state Is named under a board that can be zoomed, unless it is too long to be a name. */
  name(state) {
    this.caption.textContent = state.length <= LONGEST_NAME ? say("page-standing", { state }) : "";
  }

  /** @returns {number} Pixels for each unit of the drawing. */
  scale() {
    return this.surface.clientWidth / this.size[0];
  }

  /** @param {number} factor It never gets smaller than its window. */
  zoom(factor) {
    this.surface.style.setProperty("--scale", String(Math.min(LARGEST_SCALE, this.scale() * factor)));
    this.reveal(this.focus);
  }

  /** @returns {boolean} Whether some of it is outside its window. */
  scrolls() {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = this.window;
    return this.isZoomable && (scrollWidth > clientWidth || scrollHeight > clientHeight);
  }

  /**
   * @param {Area | null | undefined} area Is scrolled into view, and kept there.
   * @param {Area[]} others Are too, as far as there is room.
   */
  reveal(area, others = []) {
    this.focus = area ?? undefined;
    if (!area || !this.scrolls()) return;
    this.scrollTo(area, REVEALED_MARGIN);
    for (const each of [...others, area]) this.scrollTo(each, 0);
  }

  /**
   * @param {Area} area
   * @param {number} margin The share of the window to keep between it and each edge.
   */
  scrollTo(area, margin) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.window;
    const [left, top, width, height] = area.map((length) => length * this.scale());
    /** @type {(now: number, span: number, first: number, size: number) => number} */
    const scrolled = (now, span, first, size) => {
      const room = Math.min(margin * span, (span - size) / 2);
      return Math.min(Math.floor(first - room), Math.max(now, Math.ceil(first + size + room - span)));
    };
    this.window.scrollTo(
      scrolled(scrollLeft, clientWidth, left, width),
      scrolled(scrollTop, clientHeight, top, height),
    );
  }

  /**
   * @param {number | null} part
   * @param {number[]} others
   */
  revealPart(part, others = []) {
    this.reveal(
      part === null ? null : this.parts[part],
      others.map((other) => this.parts[other]),
    );
  }

  /**
   * @param {number} part
   * @returns {Point}
   */
  centre(part) {
    const [left, top, width, height] = this.parts[part];
    return [left + width / 2, top + height / 2];
  }

  /**
   * @param {number} part
   * @param {string} className
   * @returns {SVGElement}
   */
  outline(part, className) {
    const [x, y, width, height] = this.parts[part];
    return shape("rect", { x: x + 1, y: y + 1, width: width - 2, height: height - 2, rx: 2, class: className });
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.surface.getBoundingClientRect();
    return [((clientX - left) / width) * this.size[0], ((clientY - top) / height) * this.size[1]];
  }

  /**
   * @param {Point} point
   * @returns {number} The part there, or -1.
   */
  partAt([x, y]) {
    return this.parts.findIndex(
      ([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height,
    );
  }

  /**
   * @param {Point} point
   * @param {number[]} parts
   * @returns {number} The first of them that holds it, or else the nearest.
   */
  nearestPart([x, y], parts = [...this.parts.keys()]) {
    const gap = (/** @type {number} */ part) => {
      const [left, top, width, height] = this.parts[part];
      if (width === 0) return Infinity;
      return Math.hypot(Math.max(left - x, 0, x - left - width), Math.max(top - y, 0, y - top - height));
    };
    return parts.reduce((best, part) => (gap(part) < gap(best) ? part : best));
  }

  /** @param {import("./pointer.js").Handlers} handlers */
  listen(handlers) {
    this.surface.role = "application";
    this.pointer.handlers = handlers;
  }

  /**
   * Lets the arrows move a cursor over a grid, and Space press its cell.
   * @param {() => number} columns
   * @param {import("./pointer.js").Handlers["press"]} press
   */
  listenToKeys(columns, press) {
    let at = 0;
    const point = () => {
      at = Math.min(at, this.parts.length - 1);
      this.cursor.replaceChildren(this.outline(at, "cursor"));
    };
    this.surface.tabIndex = 0;
    this.surface.onfocus = point;
    this.surface.onkeydown = (event) => {
      if (event.key in ARROWS) {
        const [down, right] = ARROWS[event.key];
        const next = at + down * columns() + right;
        const staysInRow = down !== 0 || Math.floor(next / columns()) === Math.floor(at / columns());
        if (staysInRow && next >= 0 && next < this.parts.length) at = next;
      } else if (event.key === " " || event.key === "Enter") press(at, event.repeat);
      else return;
      event.preventDefault();
      point();
    };
  }
}
