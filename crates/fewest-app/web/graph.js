// Draws a state graph by layer on a canvas, with pan and zoom.

import { element } from "./dom.js";

export const COLOURS = { state: "#3d8fd0", dead: "#8b94a3", goal: "#009e73", lit: "#d55e00" };
const MARGIN = 24;

/**
 * Each layer is a column, ordered by where its states' predecessors are so that fewer moves cross.
 * @param {import("./api.js").Graph} graph
 * @returns {{ layers: number[][], xs: Float32Array, ys: Float32Array }} Places from 0 to 1.
 */
function layOut({ depths, moves }) {
  /** @type {number[][]} */
  const layers = [];
  depths.forEach((depth, state) => (layers[depth] ??= []).push(state));
  const [xs, ys, pulls, counts] = [0, 1, 2, 3].map(() => new Float32Array(depths.length));
  const widest = layers.reduce((most, layer) => Math.max(most, layer.length), 1);
  layers.forEach((layer, depth) => {
    const span = Math.sqrt(layer.length / widest);
    layer.sort((a, b) => pulls[a] / counts[a] - pulls[b] / counts[b] || a - b);
    layer.forEach((state, row) => {
      xs[state] = layers.length > 1 ? depth / (layers.length - 1) : 0.5;
      ys[state] = 0.5 + ((row + 0.5) / layer.length - 0.5) * span;
      for (const next of moves[state].filter((other) => depths[other] > depth)) {
        pulls[next] += ys[state];
        counts[next]++;
      }
    });
  });
  return { layers, xs, ys };
}

export class GraphView {
  /**
   * @param {import("./api.js").Graph} graph
   * @param {boolean} knowsDeadEnds
   * @param {(state: number) => void} pick
   * @param {AbortSignal} signal
   */
  constructor(graph, knowsDeadEnds, pick, signal) {
    this.graph = graph;
    this.knowsDeadEnds = knowsDeadEnds;
    this.layout = layOut(graph);
    this.canvas = element("canvas", { className: "graph", tabIndex: 0, role: "application" });
    this.camera = { zoom: 1, x: 0, y: 0 };
    // While the camera moves, the last full drawing is only stretched, which is what keeps it smooth.
    this.still = { canvas: element("canvas"), ...this.camera };
    this.timer = 0;
    this.standing = 0;
    /** @type {[number, number][]} */
    this.lit = [];
    const observer = new ResizeObserver(() => this.redraw());
    observer.observe(this.canvas);
    signal.addEventListener("abort", () => observer.disconnect());

    let travelled = 0;
    this.canvas.onpointerdown = (event) => {
      travelled = 0;
      this.canvas.setPointerCapture(event.pointerId);
    };
    this.canvas.onpointermove = (event) => {
      if (event.buttons !== 1) return;
      travelled += Math.hypot(event.movementX, event.movementY);
      this.move({ ...this.camera, x: this.camera.x + event.movementX, y: this.camera.y + event.movementY });
    };
    this.canvas.onpointerup = (event) =>
      event.button === 0 && travelled < 5 && pick(this.nearest(event.offsetX, event.offsetY));
    this.canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 400), [event.offsetX, event.offsetY]);
    };
  }

  /**
   * @param {number} state
   * @returns {[number, number]} Its place on the canvas.
   */
  place(state) {
    const [{ zoom, x, y }, { xs, ys }, { width, height }] = [
      this.camera,
      this.layout,
      this.size ?? { width: 0, height: 0 },
    ];
    return [
      (MARGIN + xs[state] * (width - 2 * MARGIN)) * zoom + x,
      (MARGIN + ys[state] * (height - 2 * MARGIN)) * zoom + y,
    ];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {number}
   */
  nearest(x, y) {
    const gaps = this.graph.depths.map((_, state) =>
      Math.hypot(...this.place(state).map((at, axis) => at - [x, y][axis])),
    );
    return gaps.reduce((best, gap, state) => (gap < gaps[best] ? state : best), 0);
  }

  /**
   * @param {number} factor
   * @param {[number, number]} fixed The point that stays where it is.
   */
  zoom(factor, [x, y] = this.place(this.standing)) {
    const zoom = Math.min(400, Math.max(1, this.camera.zoom * factor));
    const change = zoom / this.camera.zoom;
    this.move(
      zoom === 1
        ? { zoom, x: 0, y: 0 }
        : { zoom, x: x - (x - this.camera.x) * change, y: y - (y - this.camera.y) * change },
    );
  }

  /** @param {number} state Is brought to the middle if it is near an edge or past one. */
  reveal(state) {
    const [x, y] = this.place(state);
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (x >= MARGIN - 1 && y >= MARGIN - 1 && x <= width - MARGIN + 1 && y <= height - MARGIN + 1) return;
    this.move({ ...this.camera, x: this.camera.x + width / 2 - x, y: this.camera.y + height / 2 - y });
  }

  /** @param {{ zoom: number, x: number, y: number }} camera */
  move(camera) {
    this.camera = camera;
    this.compose();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.redraw(), 120);
  }

  /** @param {number} state Lights every shortest path from it to a goal. */
  stand(state) {
    const [{ moves, toGoal }, onPaths] = [this.graph, new Set([state])];
    this.standing = state;
    this.lit = [];
    for (const from of onPaths) {
      for (const to of moves[from].filter((next) => toGoal[from] > 0 && toGoal[next] === toGoal[from] - 1)) {
        onPaths.add(to);
        this.lit.push([from, to]);
      }
    }
    this.compose();
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @returns {CanvasRenderingContext2D} Blank, and measured in CSS pixels.
   */
  blank(canvas) {
    const { width, height } = this.size ?? { width: 1, height: 1 };
    Object.assign(canvas, {
      width: Math.max(1, width * devicePixelRatio),
      height: Math.max(1, height * devicePixelRatio),
    });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.scale(devicePixelRatio, devicePixelRatio);
    return context;
  }

  /** @returns {number} */
  radius() {
    return Math.min(7, Math.max(0.8, (70 * Math.sqrt(this.camera.zoom)) / Math.sqrt(this.graph.depths.length)));
  }

  redraw() {
    this.size = { width: this.canvas.clientWidth, height: this.canvas.clientHeight };
    const [context, { moves, depths, toGoal }, radius, { width, height }] = [
      this.blank(this.still.canvas),
      this.graph,
      this.radius(),
      this.size,
    ];
    const places = depths.map((_, state) => this.place(state));
    const isInView = places.map(([x, y]) => x > -9 && y > -9 && x < width + 9 && y < height + 9);
    Object.assign(context, { strokeStyle: COLOURS.dead, lineWidth: 1 / devicePixelRatio });
    moves.forEach((results, from) => {
      for (const to of results.filter((next) => next !== from && (isInView[from] || isInView[next]))) {
        const isOnward = depths[to] > depths[from];
        if (!isOnward && (depths.length > 500 || (to < from && moves[to].includes(from)))) continue;
        context.globalAlpha = Math.min(0.7, radius / 7) * (isOnward ? 1 : 0.3);
        context.beginPath();
        context.moveTo(...places[from]);
        context.lineTo(...places[to]);
        context.stroke();
      }
    });
    context.globalAlpha = 1;
    places.forEach(([x, y], state) => {
      if (!isInView[state]) return;
      const isDead = this.knowsDeadEnds && toGoal[state] < 0;
      context.fillStyle = context.strokeStyle =
        toGoal[state] === 0 ? COLOURS.goal : isDead ? COLOURS.dead : COLOURS.state;
      if (toGoal[state] === 0 || radius < 2) return context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      if (isDead) context.stroke();
      else context.fill();
    });
    Object.assign(this.still, this.camera);
    this.compose();
  }

  compose() {
    if (!this.size) return;
    const [context, { still, camera }] = [this.blank(this.canvas), this];
    const scale = camera.zoom / still.zoom;
    context.drawImage(
      still.canvas,
      camera.x - still.x * scale,
      camera.y - still.y * scale,
      this.size.width * scale,
      this.size.height * scale,
    );
    Object.assign(context, { strokeStyle: COLOURS.lit, lineWidth: this.lit.length > 400 ? 1 : 2.5 });
    for (const [from, to] of this.lit) {
      context.beginPath();
      context.moveTo(...this.place(from));
      context.lineTo(...this.place(to));
      context.stroke();
    }
    context.lineWidth = 3;
    context.beginPath();
    context.arc(...this.place(this.standing), this.radius() + 5, 0, 2 * Math.PI);
    context.stroke();
  }
}
