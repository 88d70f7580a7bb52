// Which step a walker takes when it is led, or sent along a line.

import { areAdjacent, difference, distance, landings, nearest } from "./aim.js";

/**
 * @typedef {import("./aim.js").Landing} Landing
 * @typedef {import("./api.js").Move} Move
 * @typedef {import("./api.js").Position} Position
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./board.js").Point} Point
 */

/** In cells. A walker that is led this far to one side of a box is going round it. */
const BESIDE_BOX = 0.45;
/** In cells. A walker waits until it is led this far, so that a slanting drag is not taken for two straight ones. */
export const LEAD = 0.85;

/**
 * @param {Board} board
 * @param {Position} position
 * @returns {{ steps: Landing[], areAll: boolean }} The moves that take the walker to a cell next to its own.
 */
export function stepsOfWalker(board, position) {
  const { walker } = position;
  if (position.board !== "grid" || walker === null) return { steps: [], areAll: false };
  // The first drag of a slide is to where it ends.
  const ends = landings(position, walker).filter(({ move }, index, all) => move !== all[index - 1]?.move);
  const steps = ends.filter(({ to }) => areAdjacent(board, walker, to));
  return { steps, areAll: steps.length > 0 && steps.length === ends.length };
}

/**
 * @param {Board} board
 * @param {Position} position
 * @param {Point} point
 * @returns {Move | undefined} The step that brings the walker nearest to it, if any brings it nearer.
 */
export function stepTowards(board, position, point) {
  const { walker } = position;
  if (walker === null) return undefined;
  const home = board.centre(walker);
  const isMeant = (/** @type {Landing} */ { move, to }) => {
    const [across, down] = difference(board.centre(to), home);
    const aside = across === 0 ? point[0] - home[0] : down === 0 ? point[1] - home[1] : 0;
    return !pushes(position, move) || Math.abs(aside) < BESIDE_BOX * board.parts[to][2];
  };
  const best = nearest(board, stepsOfWalker(board, position).steps.filter(isMeant), point);
  return best && distance(board.centre(best.to), point) < distance(home, point) ? best.move : undefined;
}

/**
 * @param {Position} position
 * @param {Move} move
 * @returns {boolean} Whether the walker goes where another piece is taken from.
 */
function pushes({ walker }, { drags }) {
  return drags.some(([held, to]) => held === walker && drags.some(([other]) => other === to));
}

/**
 * @param {Board} board
 * @param {Position} position
 * @param {number} cell
 * @returns {Move | undefined} The walker's next step, if that cell is in its row or its column.
 */
export function stepAlongLine(board, position, cell) {
  const { steps, areAll } = stepsOfWalker(board, position);
  if (!areAll || position.walker === null) return undefined;
  const home = board.centre(position.walker);
  const wayTo = (/** @type {number} */ part) => difference(board.centre(part), home).map(Math.sign);
  const wanted = wayTo(cell);
  if (!wanted.includes(0)) return undefined;
  return steps.find(({ move, to }) => wayTo(to).join() === wanted.join() && !pushes(position, move))?.move;
}
