// Turns a mouse or a finger on a board into presses and drags.

/**
 * @typedef {import("./board.js").Point} Point
 *
 * @typedef {object} Drag
 * @property {(point: Point) => void} move
 * @property {(point: Point) => void} drop
 * @property {() => void} cancel
 *
 * @typedef {object} Handlers
 * @property {(part: number, isRepeat: boolean) => void} press `isRepeat` for the second click of a double one.
 * @property {(part: number, point: Point) => Drag | undefined} grab A drag that it does not take scrolls the board.
 *
 * @typedef {object} Touch From when the pointer goes down.
 * @property {PointerEvent} first
 * @property {PointerEvent} last
 * @property {Point} origin
 * @property {number} part
 * @property {boolean} hasMoved
 * @property {Drag} [drag]
 */

/** A hand that presses shakes by up to this many pixels. */
const TREMBLE = 5;

export class Pointer {
  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.board = board;
    /** @type {Handlers | undefined} */
    this.handlers = undefined;
    /** @type {Touch | undefined} */
    this.touch = undefined;
    /** The part that the mouse has come up on, until the browser says which click that was; and the one before. */
    this.clicked = -1;
    this.clickedBefore = -1;
    const { surface } = board;
    surface.onpointerdown = (event) => this.begin(event);
    surface.onpointermove = (event) => event.isPrimary && this.move(event);
    surface.onpointerup = (event) => event.isPrimary && this.end(event);
    surface.onpointercancel = () => this.cancel();
    // Or else a quick drag ends in a fling, and the browser takes the next tap for stopping that.
    surface.addEventListener("touchmove", (event) => this.handlers && event.preventDefault(), { passive: false });
    surface.onclick = (event) => this.click(event);
  }

  cancel() {
    this.touch?.drag?.cancel();
    this.touch = undefined;
  }

  /** @param {PointerEvent} event */
  begin(event) {
    this.cancel();
    this.clicked = -1;
    if (event.button !== 0 || !event.isPrimary) return;
    this.board.surface.setPointerCapture(event.pointerId);
    const origin = this.board.pointOf(event);
    this.touch = { first: event, last: event, origin, part: this.board.partAt(origin), hasMoved: false };
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { touch, board } = this;
    if (!touch) return;
    if (!touch.hasMoved) {
      if (Math.hypot(event.clientX - touch.first.clientX, event.clientY - touch.first.clientY) <= TREMBLE) return;
      touch.hasMoved = true;
      if (touch.part >= 0) touch.drag = this.handlers?.grab(touch.part, touch.origin);
    }
    if (touch.drag) touch.drag.move(board.pointOf(event));
    else board.window.scrollBy(touch.last.clientX - event.clientX, touch.last.clientY - event.clientY);
    touch.last = event;
  }

  /** @param {PointerEvent} event */
  end(event) {
    const { touch } = this;
    this.touch = undefined;
    if (touch?.drag) return touch.drag.drop(this.board.pointOf(event));
    if (!touch || touch.hasMoved || touch.part < 0) return;
    // A browser counts quick taps as one double click even on different parts, so only the mouse has those.
    if (event.pointerType === "mouse") this.clicked = touch.part;
    else this.handlers?.press(touch.part, false);
  }

  /** @param {MouseEvent} event */
  click({ detail }) {
    const { clicked, clickedBefore } = this;
    this.clickedBefore = clicked;
    this.clicked = -1;
    if (clicked >= 0) this.handlers?.press(clicked, detail > 1 && clicked === clickedBefore);
  }
}
