// The server's questions and answers. All rules, searches and drawings of states are its work.

/**
 * @typedef {object} Scene
 * @property {string} puzzle
 * @property {string} file
 * @property {string | null} start
 * @property {string | null} goal
 * @property {string | null} metric
 * @property {string | null} [level]
 * @property {boolean} diagonal
 * @property {number | null} maxDepth
 *
 * @typedef {{ label: string, paint: string | object }} Face
 * @typedef {{ kind: "grid", cols: number, cells: Face[] } | { kind: "jugs" | "stacks" | "graph" | "values" }} Look
 *
 * @typedef {object} Opened
 * @property {string} title
 * @property {string | null} goal
 * @property {string | null} metric
 * @property {string | null} states
 * @property {string} start
 * @property {Look} look
 * @property {string} svg
 * @property {string | null} maze A maze in plain characters.
 *
 * @typedef {{ status: "solved", length: number, moves: string[], states: string[] }} Solved
 * @typedef {Solved | { status: "unsolvable" | "depth" } | { status: "limit", length: number }} Outcome
 * @typedef {{ name: string, state: string, changes: [number, Face][] }} Move
 * @typedef {{ state: string, svg: string, faces: Face[], moves: Move[], outcome: Outcome | null }} Position
 * @typedef {{ states: string[], parents: number[], depths: number[], sides: number[], outcome: Outcome }} Trace
 * @typedef {{ states: string[], depths: number[], toGoal: number[], moves: number[][] }} Graph
 * @typedef {{ chart: string, isComplete: boolean, most: number }} Chart
 * @typedef {{ id: string, title: string, chinese: string | null, scene: Scene, svg: string }} Card
 * @typedef {{ classics: Card[], more: Card[], files: Card[], problems: { name: string, sample: string }[] }} Gallery
 *
 * @typedef {object} Answers
 * @property {Gallery} gallery
 * @property {Scene} import
 * @property {Opened} open
 * @property {string[]} draw
 * @property {string} shuffle
 * @property {Position} play
 * @property {Trace} watch
 * @property {Graph | Chart} map
 *
 * @typedef {object} Query
 * @property {Scene} [scene]
 * @property {string[]} [states]
 * @property {boolean} [bothEnds]
 * @property {number} [seed]
 * @property {string} [problem]
 * @property {string} [input]
 */

export class Refusal extends Error {
  /** @param {{ message: string, source?: string, line?: number, column?: number }} details */
  constructor(details) {
    super(details.message);
    this.details = details;
  }
}

/**
 * Aborting `signal` also stops the search on the server.
 * @template {keyof Answers} Question
 * @param {Question} question
 * @param {Query} query
 * @param {AbortSignal} signal
 * @returns {Promise<Answers[Question]>}
 */
export async function ask(question, query, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`api/${question}`, { method: "POST", headers, body: JSON.stringify(query), signal });
  if (response.ok) return response.json();
  const isExplained = response.headers.get("Content-Type") === "application/json";
  throw new Refusal(isExplained ? await response.json() : { message: await response.text() });
}
