// Shows a state, and turns the pointer and the keyboard into cells.

import { box, element, picture } from "./dom.js";
import { say } from "./text.js";

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  /** @param {import("./api.js").Look} look */
  constructor(look) {
    this.canvas = element("canvas");
    this.cursor = box("cursor");
    this.element = box("board");
    this.element.role = "img";
    this.element.ariaLabel = say("board");
    this.cols = 0;
    this.rows = 0;
    this.resize(look);
  }

  /** @param {import("./api.js").Look} look */
  resize(look) {
    this.cols = look.kind === "grid" ? look.cols : 0;
    this.rows = look.kind === "grid" ? look.cells.length / look.cols : 0;
  }

  /**
   * @param {string} source
   * @param {string} description
   */
  show(source, description) {
    const drawn = picture(source);
    const ratio = Number(drawn.getAttribute("width")) / Number(drawn.getAttribute("height"));
    this.element.style.setProperty("--ratio", String(ratio));
    this.element.ariaLabel = `${say("board")}: ${description}`;
    this.element.replaceChildren(drawn, this.canvas, this.cursor);
  }

  /**
   * A blank layer over the board, on which a cell is one unit wide.
   * @returns {CanvasRenderingContext2D}
   */
  overlay() {
    const unit = Math.ceil(1000 / Math.max(this.cols, this.rows));
    Object.assign(this.canvas, { width: this.cols * unit, height: this.rows * unit });
    const context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    context.scale(unit, unit);
    return context;
  }

  /**
   * @param {PointerEvent} event
   * @returns {number}
   */
  cellAt(event) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const along = (/** @type {number} */ share, /** @type {number} */ count) =>
      Math.min(count - 1, Math.max(0, Math.floor(share * count)));
    return (
      along((event.clientY - top) / height, this.rows) * this.cols + along((event.clientX - left) / width, this.cols)
    );
  }

  /** @param {number} cell */
  point(cell) {
    const [width, height] = [100 / this.cols, 100 / this.rows];
    const [left, top] = [(cell % this.cols) * width, Math.floor(cell / this.cols) * height];
    Object.assign(this.cursor.style, { left: `${left}%`, top: `${top}%`, width: `${width}%`, height: `${height}%` });
  }

  /**
   * `touch` hears of each cell that a stroke enters, and `drop` of where it began and ended.
   * With `hasCursor`, the arrows and Space do the same.
   * @param {{ touch?: (cell: number, isFirst: boolean) => void, drop?: (from: number, to: number) => void, hasCursor?: boolean }} handlers
   */
  listen({ touch, drop, hasCursor }) {
    let [held, at] = [-1, 0];
    const hold = (/** @type {number} */ cell) => {
      held = cell;
      this.element.classList.toggle("holding", held >= 0 && drop !== undefined);
    };
    const release = () => {
      if (held >= 0) drop?.(held, at);
      hold(-1);
    };
    Object.assign(this.element, { tabIndex: hasCursor ? 0 : -1, role: "application" });
    this.point(at);
    this.element.onpointerdown = (event) => {
      this.element.setPointerCapture(event.pointerId);
      at = this.cellAt(event);
      hold(at);
      this.point(at);
      touch?.(at, true);
    };
    this.element.onpointermove = (event) => {
      if (held < 0 || event.buttons === 0 || this.cellAt(event) === at) return;
      at = this.cellAt(event);
      this.point(at);
      touch?.(at, false);
    };
    this.element.onpointerup = release;
    this.element.onkeydown = (event) => {
      if (!hasCursor || !(event.key in ARROWS || event.key === " " || event.key === "Enter")) return;
      event.preventDefault();
      if (event.key in ARROWS) {
        const [row, col] = [Math.floor(at / this.cols) + ARROWS[event.key][0], (at % this.cols) + ARROWS[event.key][1]];
        if (row >= 0 && row < this.rows && col >= 0 && col < this.cols) at = row * this.cols + col;
        this.point(at);
      } else if (touch) touch(at, true);
      else if (held < 0) hold(at);
      else release();
    };
  }
}
