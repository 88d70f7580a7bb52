// Matches presses to the gestures that the engine lists for each move, and shows a move's gesture.

import { shape } from "./dom.js";
import { say } from "./text.js";

/** @typedef {import("./api.js").Move} Move */

/** For the boards that have one kind of gesture. */
const ONLY_HELP = {
  tubes: "page-help-tubes",
  pile: "page-help-pile",
  pegs: "page-help-pegs",
  graph: "page-help-node",
  values: "page-help-row",
};

/**
 * @param {Move} move
 * @returns {number[][]} Each way to make it by pressing parts in turn.
 */
function sequences(move) {
  return [...move.presses, ...move.drags];
}

export class Hand {
  constructor() {
    /** The beginning of a gesture. @type {number[]} */
    this.pressed = [];
    this.hasJustMoved = false;
  }

  /**
   * @param {Move[]} moves
   * @param {number} part
   * @param {boolean} isRepeat
   * @returns {Move | undefined}
   */
  press(moves, part, isRepeat) {
    if (isRepeat && this.hasJustMoved) return undefined;
    // Pressing what is held lets it go; pressing something else begins anew with that.
    const attempts = this.pressed.at(-1) === part ? [[...this.pressed, part]] : [[...this.pressed, part], [part]];
    this.pressed = [];
    this.hasJustMoved = false;
    for (const pressed of attempts) {
      const beginsSo = (/** @type {number[]} */ sequence) => pressed.every((own, index) => sequence[index] === own);
      const move = moves.find((each) => sequences(each).some((own) => own.length === pressed.length && beginsSo(own)));
      this.hasJustMoved = move !== undefined;
      if (move) return move;
      if (moves.flatMap(sequences).some(beginsSo)) {
        this.pressed = pressed;
        break;
      }
    }
    return undefined;
  }

  /**
   * @param {import("./board.js").Board} board
   * @param {Move | undefined} hinted
   */
  mark(board, hinted) {
    const counted = (/** @type {number[]} */ parts, /** @type {string} */ className) =>
      [...new Set(parts)].flatMap((part) => {
        const [left, top, width] = board.parts[part];
        const times = parts.filter((other) => other === part).length;
        const count = shape("text", { x: left + width - 2, y: top + 2, class: "times" });
        count.textContent = times > 1 ? `×${times}` : "";
        return [board.outline(part, className), count];
      });
    board.marks.replaceChildren(...counted(this.pressed, "held"));
    if (!hinted) return;
    if (hinted.presses.length > 0) return board.marks.append(...counted(hinted.presses[0], "hinted"));
    if (hinted.drags.length === 0) return;
    const [[x1, y1], [x2, y2]] = hinted.drags[0].map((part) => board.centre(part));
    const turn = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
    board.marks.append(
      board.outline(hinted.drags[0][0], "hinted"),
      shape("line", { x1, y1, x2, y2, class: "arrow" }),
      shape("path", { d: "M -7 -5 L 0 0 L -7 5", transform: `translate(${x2} ${y2}) rotate(${turn})`, class: "arrow" }),
    );
  }
}

/**
 * @param {import("./api.js").Position} position
 * @param {boolean} isWalked Whether a drag leads a walker.
 * @returns {string[]} A sentence for each kind of gesture that works there.
 */
export function gestureHelp({ board, moves }, isWalked) {
  const canDrag = moves.some(({ drags }) => drags.length > 0);
  const canPress = moves.some(({ presses }) => presses.length > 0);
  if (!canDrag && !canPress) return [];
  if (board === "jugs") return [canDrag ? say("page-help-pour") : "", canPress ? say("page-help-taps") : ""];
  if (isWalked) return [say("page-help-walk")];
  if (board === "grid") return [canPress ? say("page-help-press") : "", canDrag ? say("page-help-drag") : ""];
  if (board === "banks")
    return [say(moves.some(({ presses }) => presses[0]?.length === 1) ? "page-help-cross" : "page-help-board")];
  return [say(ONLY_HELP[board])];
}
