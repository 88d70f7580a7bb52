// Play's drags: a piece is carried and dropped, and a walker is led step by step.

import { areAdjacent, cellsApart, companions, landingOf, landings, middleOfHeld } from "./aim.js";
import { Lift } from "./lift.js";
import { LEAD, stepTowards, stepsOfWalker } from "./walk.js";

/**
 * @typedef {import("./api.js").Move} Move
 * @typedef {import("./board.js").Point} Point
 * @typedef {import("./pointer.js").Drag} Drag
 *
 * @typedef {object} Game
 * @property {import("./board.js").Board} board
 * @property {() => import("./api.js").Position} here
 * @property {(action: () => Promise<unknown>) => void} act Runs it after all that the user did before.
 * @property {(move: Move | undefined) => Promise<void>} make
 * @property {(part: number) => Promise<void>} press
 */

/** In cells. A finger may miss a small walker by this much. */
const REACH = 1.2;

/**
 * A piece that moves one cell at a time, as a box does, goes on in that direction for as far as it was dragged.
 * @param {Game} game
 * @param {number} from
 * @param {number} to Where its first move has taken it.
 * @param {Point} middle
 */
async function goOn({ board, here, make }, from, to, middle) {
  if (here().board !== "grid" || !areAdjacent(board, from, to)) return;
  const stride = to - from;
  for (let cell = to; ; cell += stride) {
    const next = landings(here(), cell).find((landing) => landing.to === cell + stride);
    if (!next || cellsApart(board, next.to, middle) >= cellsApart(board, cell, middle)) return;
    await make(next.move);
  }
}

/**
 * @param {Game} game
 * @param {number} from
 * @param {Point} origin
 * @returns {Drag}
 */
function carry(game, from, origin) {
  const { board, here, act, make, press } = game;
  const carriedBy = (/** @type {import("./aim.js").Landing} */ landing) => companions(board, here(), from, landing);
  const groups = landings(here(), from).map((landing) => carriedBy(landing).map(([held]) => held));
  const piece = groups.reduce((common, group) => common.filter((part) => group.includes(part)), groups[0] ?? []);
  const lift = Lift.ofParts(board, origin, piece);
  return {
    move(point) {
      const landing = landingOf(board, here(), from, origin, point);
      lift.show(point, landing && carriedBy(landing).map(([, to]) => to));
    },
    drop(point) {
      const finish = async () => {
        const landing = landingOf(board, here(), from, origin, point);
        if (!landing) return board.partAt(point) === from ? press(from) : undefined;
        await make(landing.move);
        await goOn(game, from, landing.to, middleOfHeld(board, from, origin, point));
      };
      act(() => finish().finally(() => lift.remove()));
    },
    cancel: () => lift.remove(),
  };
}

/**
 * @param {Game} game
 * @param {number} shown Its cell on the screen.
 * @param {Point} origin Where it was taken hold of, which may be beside that.
 * @returns {Drag}
 */
function lead({ board, here, act, make, press }, shown, origin) {
  const lift = Lift.ofWalker(board, origin, shown);
  // It is led from where the moves that are still on their way leave it.
  let from = shown;
  act(async () => (from = here().walker ?? shown));
  let hasWalked = false;
  /** @type {(point: Point, least: number) => Promise<void>} */
  const follow = async (point, least) => {
    const middle = middleOfHeld(board, from, origin, point);
    while (cellsApart(board, here().walker ?? from, middle) >= least) {
      const step = stepTowards(board, here(), middle);
      if (!step) return;
      hasWalked = true;
      await make(step);
    }
  };
  return {
    move(point) {
      lift.show(point);
      act(() => follow(point, LEAD));
    },
    drop(point) {
      lift.remove();
      act(async () => {
        await follow(point, 0);
        const last = board.partAt(middleOfHeld(board, from, origin, point));
        if (!hasWalked && last === from) return press(board.partAt(origin));
        // A wall may have been in the way of a walk that is free.
        await make(here().moves.find(({ isFree, presses }) => isFree && presses[0]?.[0] === last));
      });
    },
    cancel: () => lift.remove(),
  };
}

/**
 * @param {Game} game
 * @param {number} part
 * @param {Point} origin
 * @returns {Drag | undefined}
 */
export function grab(game, part, origin) {
  const { board } = game;
  const position = game.here();
  const { walker } = position;
  const isPiece = landings(position, part).length > 0;
  const isAtWalker = walker !== null && (part === walker || (!isPiece && cellsApart(board, walker, origin) < REACH));
  if (isAtWalker && stepsOfWalker(board, position).areAll) return lead(game, walker, origin);
  // A move that is still on its way may make it a piece.
  return isPiece || !board.scrolls() ? carry(game, part, origin) : undefined;
}
