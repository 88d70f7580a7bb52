// Edits the drawing of a maze or a stones board as characters.

/** @typedef {string[][]} Sketch */

/**
 * @param {number} from
 * @param {number} to
 * @param {number} cols
 * @returns {number[]} The cells from the one to the other, each sharing a side with the next.
 */
export function cellsBetween(from, to, cols) {
  const down = Math.floor(to / cols) - Math.floor(from / cols);
  const right = (to % cols) - (from % cols);
  const cells = [from];
  let [rowsGone, colsGone] = [0, 0];
  while (rowsGone < Math.abs(down) || colsGone < Math.abs(right)) {
    if ((rowsGone + 0.5) * Math.abs(right) < (colsGone + 0.5) * Math.abs(down)) rowsGone++;
    else colsGone++;
    cells.push(from + Math.sign(down) * rowsGone * cols + Math.sign(right) * colsGone);
  }
  return cells;
}

/**
 * @param {Sketch} sketch
 * @returns {string}
 */
export function writeSketch(sketch) {
  return sketch.map((row) => `${row.join("")}\n`).join("");
}

/**
 * Puts `mark` on a cell. A mark in `single` moves there and cannot be drawn over.
 * @param {Sketch} sketch
 * @param {number} cell
 * @param {string} mark
 * @param {string} single
 * @returns {Sketch}
 */
export function painted(sketch, cell, mark, single) {
  const isSingle = (/** @type {string} */ other) => single.toLowerCase().includes(other.toLowerCase());
  if (isSingle(sketch.flat()[cell])) return sketch;
  const kept = (/** @type {string} */ other) =>
    isSingle(mark) && other.toLowerCase() === mark.toLowerCase() ? "." : other;
  return sketch.map((line, row) => line.map((other, col) => (row * line.length + col === cell ? mark : kept(other))));
}

/**
 * @param {Sketch} sketch
 * @param {string} obstacles
 * @param {number} share How many of the cells without another mark get the first of `obstacles`.
 * @returns {Sketch}
 */
export function scattered(sketch, obstacles, share) {
  const roll = () => (Math.random() < share ? obstacles[0] : ".");
  return sketch.map((line) => line.map((mark) => (`.${obstacles}`.includes(mark) ? roll() : mark)));
}

/**
 * Marks in `precious` that would be cut off move in to the nearest cell that is free of them.
 * @param {Sketch} sketch
 * @param {number} rows
 * @param {number} cols
 * @param {string} precious
 * @returns {Sketch}
 */
export function resized(sketch, rows, cols, precious) {
  const made = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => sketch[row]?.[col] ?? "."),
  );
  sketch.forEach((line, row) =>
    line.forEach((mark, col) => {
      if (!precious.includes(mark) || (row < rows && col < cols)) return;
      const [edge, last] = [made[Math.min(row, rows - 1)], Math.min(col, cols - 1)];
      edge[precious.includes(edge[last]) ? (last + cols - 1) % cols : last] = mark;
    }),
  );
  return made;
}

/**
 * @param {string} typed A row and a column, from 1, or several of those.
 * @param {number} rows
 * @param {number} cols
 * @returns {boolean} Whether a board of this size lacks any of them.
 */
export function isOutside(typed, rows, cols) {
  const places = [...typed.matchAll(/(\d+)\D+(\d+)/g)];
  return places.some(([, row, col]) => Number(row) > rows || Number(col) > cols);
}
