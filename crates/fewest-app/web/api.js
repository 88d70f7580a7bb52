// The engine's questions and answers. All rules, searches and drawings of states are its work.

import { say } from "./text.js";
import { send } from "./transport.js";

/**
 * @typedef {object} Scene
 * @property {string} puzzle
 * @property {string} file
 * @property {string | null} start
 * @property {string | null} goal
 * @property {string | null} metric
 * @property {string | null} level
 * @property {string | null} moves
 * @property {string | null} constants
 * @property {boolean} directed
 * @property {string | null} firstLine
 * @property {string | null} columns
 * @property {string | null} walls
 * @property {boolean} diagonal
 * @property {string | null} shuffled A state in place of the starts.
 * @property {number | null} maxDepth
 *
 * @typedef {[number, number, number, number]} Area Left, top, width and height.
 * @typedef {{ svg: string, parts: Area[], lifted: Area[] }} Drawing `lifted` is what a hand takes of a part, if not all.
 *
 * @typedef {object} Opened
 * @property {string} title
 * @property {string | null} kind What its file is read as.
 * @property {string | null} goal As it is written.
 * @property {string | null} metric
 * @property {string | null} states
 * @property {string} start
 * @property {boolean} hasOneStart
 * @property {boolean} hasWalks Whether a move begins with a walk that does not count.
 * @property {BoardKind} board
 * @property {number | null} walker The part that it is on.
 * @property {number | null} maxDepth
 * @property {boolean} hasOwnLimit Whether that comes from its file.
 * @property {number} cols Zero unless it is a grid.
 * @property {string[]} labels Of a grid's cells.
 * @property {Drawing} drawing
 * @property {string[] | null} sketch The rows of a file that can be drawn on.
 *
 * @typedef {{ form: "none" | "said" | "written", words: string } | { form: "drawn" | "example", svgs: string[] }} Goal
 *
 * @typedef {{ status: "solved", length: number, written: string, moves: string[], states: string[], last: string }} Solved
 * @typedef {{ status: "unsolvable", reason: string }} Unsolvable
 * @typedef {{ status: "stopped", reason: string, atLeast: number | null }} Stopped
 * @typedef {Solved | Unsolvable | Stopped | { status: "explored", depth: number } | { status: "depth", depth: number }} Ending
 *
 * @typedef {object} Move
 * @property {string} label
 * @property {string} written As `fewest verify` reads it.
 * @property {string} state
 * @property {boolean} isFree Whether it is only a walk. Those come last.
 * @property {string | null} key
 * @property {[number, number][]} drags
 * @property {number[][]} presses
 *
 * @typedef {"grid" | "tubes" | "jugs" | "pile" | "pegs" | "graph" | "banks" | "values"} BoardKind
 *
 * @typedef {object} Position
 * @property {string} state
 * @property {boolean} isGoal
 * @property {BoardKind} board
 * @property {number | null} walker
 * @property {Drawing} drawing
 * @property {Move[]} moves
 * @property {number} moveCount Without walks.
 * @property {boolean} isSpelt Whether moves are written with nothing between them.
 *
 * @typedef {object} Trace A visit is the reaching of a state, and is numbered in that order.
 * @property {string[]} states
 * @property {number[]} parents
 * @property {number[]} depths
 * @property {number[]} sides 0 from the start, and 1 from the goal.
 * @property {number[] | null} places The part of the board that each state is, if one board can show them all.
 * @property {number[]} taken The visits, as they leave a queue.
 * @property {number[]} tryCounts How many moves each of those tries.
 * @property {number[]} results The visit that each try leads to.
 * @property {number[]} moves The label of each try.
 * @property {(string | null)[]} labels
 * @property {[number, number] | null} meeting
 * @property {Ending} ending
 *
 * @typedef {{ states: string[], depths: number[], toGoal: number[], moves: number[][], isWhole: boolean, standing: number }} Graph
 * @typedef {{ chart: string, ending: Ending, most: number }} Chart
 * @typedef {{ id: string, title: string, scene: Scene, svg: string }} Card
 * @typedef {{ classics: Card[], more: Card[], files: Card[], problems: { name: string, title: string, sample: string }[] }} Gallery
 *
 * @typedef {object} Answers
 * @property {Gallery} gallery
 * @property {{ output: string, cases: number }} judge
 * @property {Scene} case
 * @property {Scene} own
 * @property {Opened} open
 * @property {Goal} goal
 * @property {{ large: string, small: string | null, focus: Area | null }[]} draw
 * @property {string} shuffle
 * @property {Position} position
 * @property {Ending} solve
 * @property {Trace | null} watch
 * @property {Graph | Chart} map
 *
 * @typedef {object} Query
 * @property {Scene} [scene]
 * @property {string | null} [state]
 * @property {string[]} [states]
 * @property {boolean} [bothEnds]
 * @property {number} [seed]
 * @property {number} [width]
 * @property {string} [problem]
 * @property {string} [input]
 * @property {number} [case]
 *
 * @typedef {{ message: string, source?: string, line?: number, column?: number, kind?: string }} Details
 * @typedef {{ Ok: unknown } | { Err: Details } | null} Reply Null if the engine could not be reached.
 */

const RETRY_MILLISECONDS = 700;
const LONGEST_QUERY = 16 << 20;

export class Refusal extends Error {
  /** @param {Details} details */
  constructor(details) {
    super(details.message);
    this.details = details;
  }
}

/** @param {Blob} contents Is refused if no question could hold it. */
export function requireRoom({ size }) {
  if (size > LONGEST_QUERY) throw new Refusal({ message: say("page-too-long", { limit: LONGEST_QUERY >> 20 }) });
}

/** @param {boolean} isLost */
export function showConnection(isLost) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("connection"));
  notice.textContent = isLost ? say("page-unreachable") : "";
  notice.hidden = !isLost;
}

/**
 * Asks until the engine is reached, so that no view has to recover by itself. Aborting `signal` stops the search.
 * @template {keyof Answers} Question
 * @param {Question} question
 * @param {Query} query
 * @param {AbortSignal} signal
 * @returns {Promise<Answers[Question]>}
 */
export async function ask(question, query, signal) {
  const body = JSON.stringify({ ...query, language: document.documentElement.lang });
  requireRoom(new Blob([body]));
  for (;;) {
    const reply = await send(question, body, signal);
    signal.throwIfAborted();
    showConnection(reply === null);
    if (reply && "Err" in reply) throw new Refusal(reply.Err);
    if (reply) return /** @type {Answers[Question]} */ (reply.Ok);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}

/** @type {Map<string, Promise<Gallery>>} */
const galleries = new Map();

/** @returns {Promise<Gallery>} */
export function askGallery() {
  const { lang } = document.documentElement;
  const gallery = galleries.get(lang) ?? ask("gallery", {}, new AbortController().signal);
  galleries.set(lang, gallery);
  gallery.catch(() => galleries.delete(lang));
  return gallery;
}
