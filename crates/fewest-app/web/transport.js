// Takes a question to `fewest serve`. The static site has site/transport.js in its place.

import { say } from "./text.js";

const REFUSED = 422;
const BUSY = 503;

/**
 * @param {string} question
 * @param {string} body
 * @param {AbortSignal} signal
 * @returns {Promise<import("./api.js").Reply>}
 */
export async function send(question, body, signal) {
  const headers = { "Content-Type": "application/json" };
  try {
    const response = await fetch(`api/${question}`, { method: "POST", headers, body, signal });
    if (response.ok) return { Ok: await response.json() };
    if (response.status === REFUSED) return { Err: await response.json() };
    return response.status === BUSY
      ? null
      : { Err: { message: say("page-engine-failed", { cause: `HTTP ${response.status}` }) } };
  } catch {
    return null;
  }
}
