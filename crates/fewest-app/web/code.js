// The textbook loop, with the running line lit.

import { box, element, toggles } from "./dom.js";

/**
 * A line's tag says when it runs. One that ends in `?` is there only if the search has a goal, or a depth limit.
 * @typedef {[string, string][]} Listing
 */

/** @type {Record<string, { one: Listing, both: Listing }>} */
const LISTINGS = {
  Python: {
    one: [
      ["start", "dist = {s: 0 for s in starts}"],
      ["start", "queue = deque(starts)"],
      ["given?", "if any(map(is_goal, starts)): return 0"],
      ["loop", "while queue:"],
      ["take", "  state = queue.popleft()"],
      ["limit?", "  if dist[state] == limit: break"],
      ["try", "  for new in moves(state):"],
      ["test", "    if new in dist: continue"],
      ["mark", "    dist[new] = dist[state] + 1"],
      ["append", "    queue.append(new)"],
      ["goal?", "    if is_goal(new): return dist[new]"],
      ["none", "return None"],
    ],
    both: [
      ["start", "dist = {s: 0 for s in starts}"],
      ["start", "far = {g: 0 for g in goals}"],
      ["start", "queue, other = deque(dist), deque(far)"],
      ["given", "if dist.keys() & far.keys(): return 0"],
      ["while", "while queue and other:"],
      ["loop", "  for _ in range(len(queue)):"],
      ["take", "    state = queue.popleft()"],
      ["try", "    for new in neighbours(state):"],
      ["meet", "      if new in far:"],
      ["met", "        return dist[state] + 1 + far[new]"],
      ["test", "      if new in dist: continue"],
      ["mark", "      dist[new] = dist[state] + 1"],
      ["append", "      queue.append(new)"],
      ["swap", "  queue, other = other, queue"],
      ["swap-marks", "  dist, far = far, dist"],
      ["none", "return None"],
    ],
  },
  "C++": {
    one: [
      ["start", "map<State, int> dist; queue<State> q;"],
      ["start", "for (State s : starts) dist[s] = 0, q.push(s);"],
      ["given?", "for (State s : starts) if (is_goal(s)) return 0;"],
      ["loop", "while (!q.empty()) {"],
      ["take", "  State state = q.front(); q.pop();"],
      ["limit?", "  if (dist[state] == limit) break;"],
      ["try", "  for (State next : moves(state)) {"],
      ["test", "    if (dist.count(next)) continue;"],
      ["mark", "    dist[next] = dist[state] + 1;"],
      ["append", "    q.push(next);"],
      ["goal?", "    if (is_goal(next)) return dist[next];"],
      ["", "  }"],
      ["", "}"],
      ["none", "return -1;"],
    ],
    both: [
      ["start", "map<State, int> dist, far; queue<State> q, other;"],
      ["start", "for (State s : starts) dist[s] = 0, q.push(s);"],
      ["start", "for (State g : goals) far[g] = 0, other.push(g);"],
      ["given", "for (State s : starts) if (far.count(s)) return 0;"],
      ["while", "while (!q.empty() && !other.empty()) {"],
      ["loop", "  for (int n = q.size(); n > 0; n--) {"],
      ["take", "    State state = q.front(); q.pop();"],
      ["try", "    for (State next : neighbours(state)) {"],
      ["meet", "      if (far.count(next))"],
      ["met", "        return dist[state] + 1 + far[next];"],
      ["test", "      if (dist.count(next)) continue;"],
      ["mark", "      dist[next] = dist[state] + 1;"],
      ["append", "      q.push(next);"],
      ["", "    }"],
      ["", "  }"],
      ["swap", "  swap(q, other);"],
      ["swap-marks", "  swap(dist, far);"],
      ["", "}"],
      ["none", "return -1;"],
    ],
  },
};

/**
 * @param {import("./api.js").Trace} trace
 * @returns {string} The tag of the line that the search ends on. A search that is stopped ends on none.
 */
function lastTag({ ending, meeting }) {
  if (ending.status === "solved") return ending.length === 0 ? "given" : meeting ? "met" : "goal";
  return { unsolvable: "none", explored: "none", depth: "limit", stopped: "stopped" }[ending.status];
}

export class Code {
  /** @param {{ hasGoal: boolean, hasLimit: boolean }} search */
  constructor({ hasGoal, hasLimit }) {
    /** @type {Record<string, boolean>} */
    this.optional = { "given?": hasGoal, "goal?": hasGoal, "limit?": hasLimit };
    this.language = localStorage.getItem("code") === "C++" ? "C++" : "Python";
    this.lines = element("pre", { className: "code", tabIndex: 0 });
    /** The lit line alone, for a screen with no room for the others. */
    this.running = element("pre", { className: "running", ariaHidden: "true" });
    this.showAgain = () => {};
    const choose = (/** @type {string} */ language) => {
      localStorage.setItem("code", language);
      this.language = language;
      this.showAgain();
    };
    const languages = toggles(
      Object.keys(LISTINGS).map((name) => [name, name]),
      this.language,
      choose,
    );
    this.element = box("panel", languages, this.lines);
  }

  /**
   * @param {import("./timeline.js").Timeline} timeline
   * @param {import("./timeline.js").Line} line
   */
  show(timeline, line) {
    this.showAgain = () => this.show(timeline, line);
    // A layer begins on the line that each of its states ends on.
    const tag = line === "layer" ? "loop" : line;
    const running = tag === "end" ? lastTag(timeline.trace) : tag;
    const listing = LISTINGS[this.language][timeline.hasBothEnds ? "both" : "one"];
    const shown = listing.filter(([tag]) => this.optional[tag] ?? true);
    this.lines.replaceChildren(
      ...shown.map(([tag, text]) => element(tag.replace("?", "") === running ? "mark" : "span", {}, text)),
    );
    this.running.textContent = [...this.lines.querySelectorAll("mark")].at(-1)?.textContent?.trim() ?? "";
  }
}
