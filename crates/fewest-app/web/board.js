// Shows a state, and turns the pointer and the keyboard into its parts.

import { box, picture, shape } from "./dom.js";
import { say } from "./text.js";

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @typedef {object} Handlers
 * @property {(part: number, isRepeat: boolean) => void} press `isRepeat` for the second click of a double one.
 * @property {(from: number, to: number) => void} [drag] Where a drag began and ended.
 * @property {(from: number, to: number, isFirst: boolean) => void} [stroke] Each stretch of a drag.
 */

export class Board {
  constructor() {
    this.element = box("board");
    this.element.role = "img";
    /** For what a view draws over the state, in the state's own units. */
    this.marks = shape("g");
    this.cursor = shape("g");
    this.overlay = shape("svg", { class: "overlay" });
    this.overlay.append(this.marks, this.cursor);
    /** @type {import("./api.js").Area[]} */
    this.parts = [];
    this.size = [1, 1];
    this.source = "";
  }

  /**
   * @param {{ svg: string, parts?: import("./api.js").Area[] }} drawing
   * @param {string} description
   */
  show({ svg, parts = [] }, description) {
    this.element.ariaLabel = `${say("page-board")}: ${description}`;
    this.parts = parts;
    if (svg === this.source) return;
    this.source = svg;
    const drawn = picture(svg);
    this.size = ["width", "height"].map((side) => Number(drawn.getAttribute(side)));
    this.element.style.setProperty("--ratio", String(this.size[0] / this.size[1]));
    this.element.style.setProperty("--natural", `${this.size[0]}px`);
    this.overlay.setAttribute("viewBox", `0 0 ${this.size.join(" ")}`);
    this.element.replaceChildren(drawn, this.overlay);
  }

  /**
   * @param {number} part
   * @returns {[number, number]}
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
   * @returns {number} The part under the pointer, or -1.
   */
  partAt(event) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const x = ((event.clientX - left) / width) * this.size[0];
    const y = ((event.clientY - top) / height) * this.size[1];
    return this.parts.findIndex(
      (area) => x >= area[0] && x < area[0] + area[2] && y >= area[1] && y < area[1] + area[3],
    );
  }

  /** @param {Handlers} handlers */
  listen({ press, drag, stroke }) {
    /** @type {{ from: number, last: number, hasMoved: boolean } | undefined} */
    let held;
    /** The part that the pointer went down and came up on, without leaving it. */
    let clicked = -1;
    const release = () => {
      held = undefined;
      this.cursor.replaceChildren();
    };
    this.element.role = "application";
    this.element.onpointerdown = (event) => {
      const from = this.partAt(event);
      clicked = -1;
      release();
      if (event.button !== 0 || !event.isPrimary || from < 0) return;
      this.element.setPointerCapture(event.pointerId);
      held = { from, last: from, hasMoved: false };
    };
    this.element.onpointermove = (event) => {
      const part = held && event.isPrimary ? this.partAt(event) : -1;
      if (!held || part < 0 || part === held.last) return;
      stroke?.(held.last, part, !held.hasMoved);
      held = { from: held.from, last: part, hasMoved: true };
      if (drag) this.cursor.replaceChildren(this.outline(held.from, "held"), this.outline(part, "held"));
    };
    this.element.onpointerup = () => {
      clicked = held && !held.hasMoved ? held.from : -1;
      if (held && held.from !== held.last) drag?.(held.from, held.last);
      release();
    };
    this.element.onpointercancel = release;
    this.element.onclick = (event) => {
      if (clicked >= 0 && clicked === this.partAt(event)) press(clicked, event.detail > 1);
    };
  }

  /**
   * Lets the arrows move a cursor over a grid, and Space press its cell.
   * @param {() => number} columns
   * @param {Handlers["press"]} press
   */
  listenToKeys(columns, press) {
    let at = 0;
    const point = () => {
      at = Math.min(at, this.parts.length - 1);
      this.cursor.replaceChildren(this.outline(at, "cursor"));
    };
    this.element.tabIndex = 0;
    this.element.onfocus = point;
    this.element.onkeydown = (event) => {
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
