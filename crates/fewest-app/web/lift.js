// Shows a piece in the hand: a copy of it follows the pointer, and its own place fades.

import { shape } from "./dom.js";

/** @typedef {import("./board.js").Point} Point */

export class Lift {
  /**
   * @param {import("./board.js").Board} board
   * @param {Point} origin Where it was taken hold of.
   * @param {SVGElement} copy
   * @param {SVGElement[]} behind
   */
  constructor(board, origin, copy, behind) {
    this.board = board;
    this.origin = origin;
    this.landing = shape("g");
    this.copy = shape("g", { class: "lifted" });
    this.copy.append(copy);
    this.element = shape("g");
    this.element.append(...behind, this.landing, this.copy);
    board.carried.replaceChildren(this.element);
  }

  /**
   * @param {import("./board.js").Board} board
   * @param {Point} origin
   * @param {number[]} parts
   * @returns {Lift}
   */
  static ofParts(board, origin, parts) {
    const areas = parts.map((part) => board.lifted[part] ?? board.parts[part]);
    const rectangles = (/** @type {string} */ className) =>
      areas.map(([x, y, width, height]) => shape("rect", { x, y, width, height, class: className }));
    const clip = shape("clipPath", { id: "lifted-parts" });
    clip.append(...rectangles(""));
    const copy = shape("g", { "clip-path": "url(#lifted-parts)", "font-family": "system-ui, sans-serif" });
    copy.append(clip, ...[...board.surface.children[0].children].map((drawn) => drawn.cloneNode(true)));
    return new Lift(board, origin, copy, rectangles("left-behind"));
  }

  /**
   * The walker itself moves as it is led, so this only shows where it is led to.
   * @param {import("./board.js").Board} board
   * @param {Point} origin
   * @param {number} part
   * @returns {Lift}
   */
  static ofWalker(board, origin, part) {
    const [cx, cy] = board.centre(part);
    return new Lift(board, origin, shape("circle", { cx, cy, r: board.parts[part][3] / 3, class: "lead" }), []);
  }

  /**
   * @param {Point} point
   * @param {number[]} landing The parts that it would go to from there.
   */
  show([x, y], landing = []) {
    this.copy.setAttribute("transform", `translate(${x - this.origin[0]} ${y - this.origin[1]})`);
    this.landing.replaceChildren(...landing.map((part) => this.board.outline(part, "held")));
  }

  remove() {
    this.element.remove();
  }
}
