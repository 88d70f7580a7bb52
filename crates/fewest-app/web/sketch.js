// Edits the drawing of a maze or a stones board as characters.

/** @typedef {string[][]} Sketch */

/**
 * @param {string} text
 * @param {number} rows
 * @returns {Sketch} The last `rows` lines: a title or a size line may come before them.
 */
export function readSketch(text, rows) {
  const lines = text.split(/[\r\n]+/).map((line) => [...line.replace(/[\s,;]/g, "")]);
  return lines.filter((line) => line.length > 0).slice(-rows);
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
