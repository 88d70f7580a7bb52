// Which move a drag means: the one that takes the piece to the legal place nearest to where it is.

/**
 * @typedef {import("./api.js").Move} Move
 * @typedef {import("./api.js").Position} Position
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./board.js").Point} Point
 * @typedef {{ move: Move, to: number }} Landing
 */

/** In cells. A piece that is dragged less far goes back. */
const SHORTEST_DRAG = 0.5;
/** One that is dragged with this cosine towards a far place, is sent there. */
const LEAST_ALIGNMENT = 0.85;

/** @type {(a: Point, b: Point) => Point} */
export const difference = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(...difference(a, b));

/**
 * @param {Position} position
 * @param {number} from
 * @returns {Landing[]}
 */
export function landings({ moves }, from) {
  return moves.flatMap((move) => move.drags.filter(([held]) => held === from).map(([, to]) => ({ move, to })));
}

/**
 * @param {Board} board
 * @param {number} cell
 * @param {Point} point
 * @returns {number} How many cells apart they are, along the axis on which that is more.
 */
export function cellsApart(board, cell, point) {
  const [across, down] = difference(point, board.centre(cell));
  const [, , width, height] = board.parts[cell];
  return Math.max(Math.abs(across) / width, Math.abs(down) / height);
}

/**
 * @param {Board} board
 * @param {number} cell
 * @param {number} other
 * @returns {boolean} Whether they share a side or a corner.
 */
export function areAdjacent(board, cell, other) {
  return Math.round(cellsApart(board, cell, board.centre(other))) === 1;
}

/**
 * @param {Board} board
 * @param {Landing[]} choices
 * @param {Point} point
 * @returns {Landing | undefined}
 */
export function nearest(board, choices, point) {
  const gap = (/** @type {Landing} */ { to }) => distance(board.centre(to), point);
  return choices.toSorted((a, b) => gap(a) - gap(b))[0];
}

/**
 * @param {Board} board
 * @param {Position} position
 * @param {number} from
 * @param {Point} middle Where the middle of that cell has been dragged to.
 * @returns {Landing | undefined}
 */
function onGrid(board, position, from, middle) {
  if (cellsApart(board, from, middle) < SHORTEST_DRAG) return undefined;
  const home = board.centre(from);
  const dragged = difference(middle, home);
  const isAlong = (/** @type {[number, number]} */ [held, to]) => {
    const way = difference(board.centre(to), board.centre(held));
    const alignment = (way[0] * dragged[0] + way[1] * dragged[1]) / Math.hypot(...way) / Math.hypot(...dragged);
    return alignment > LEAST_ALIGNMENT;
  };
  const isMeant = (/** @type {Landing} */ { to }) =>
    distance(board.centre(to), middle) < distance(home, middle) || isAlong([from, to]);
  // A piece that leaves by one edge comes back by the other, while the rest of its row goes its way.
  const wraps = (/** @type {Landing} */ { move }) => 2 * move.drags.filter(isAlong).length > move.drags.length;
  const choices = landings(position, from);
  return nearest(board, choices.filter(isMeant), middle) ?? choices.find(wraps);
}

/**
 * @param {Board} board
 * @param {number} from
 * @param {Point} origin Where that was taken hold of.
 * @param {Point} point Where the pointer is.
 * @returns {Point} Where its middle is.
 */
export function middleOfHeld(board, from, origin, point) {
  return difference(point, difference(origin, board.centre(from)));
}

/**
 * What is dropped on a jug, a peg or a node that cannot take it goes back.
 * @param {Board} board
 * @param {Position} position
 * @param {number} from
 * @param {Point} origin
 * @param {Point} point
 * @returns {Landing | undefined}
 */
export function landingOf(board, position, from, origin, point) {
  if (position.board === "grid") return onGrid(board, position, from, middleOfHeld(board, from, origin, point));
  const choices = landings(position, from);
  const [x, y] = board.centre(from);
  let target;
  if (position.board === "tubes") target = board.nearestPart([x, point[1]]);
  else if (position.board !== "graph") target = board.nearestPart([point[0], y]);
  else if (board.partAt(point) >= 0) target = board.partAt(point);
  else target = board.nearestPart(point, [from, ...choices.map(({ to }) => to)]);
  return choices.find(({ to }) => to === target);
}

/**
 * @param {Board} board
 * @param {Position} position
 * @param {number} from
 * @param {Landing} landing
 * @returns {[number, number][]} The drags of the parts that go along with `from`.
 */
export function companions(board, position, from, { move, to }) {
  if (position.board === "tubes") {
    const isStraight = (/** @type {number[]} */ [held, place]) => board.centre(held)[0] === board.centre(place)[0];
    return move.drags.filter(isStraight);
  }
  if (position.board !== "grid") return [[from, to]];
  return move.drags.filter(
    ([held, place]) => place - held === to - from && (held === from || held !== position.walker),
  );
}
