// The sign that the engine is at work on something that has no view of its own yet.

import { box, button, element } from "./dom.js";
import { say } from "./text.js";

/** A quicker task shows no sign. */
const PATIENCE_MILLISECONDS = 300;

/**
 * Fails with a message for the user if they stop it.
 * @template Result
 * @param {string} words
 * @param {AbortSignal} signal
 * @param {(signal: AbortSignal) => Promise<Result>} task
 * @returns {Promise<Result>}
 */
export async function whileBusy(words, signal, task) {
  const stopper = new AbortController();
  const stop = button(say("page-stop"), () => stopper.abort(new Error(say("page-stopped-early"))));
  const sign = box("busy", element("progress"), element("p", { role: "status" }, words), stop);
  const timer = setTimeout(() => document.body.append(sign), PATIENCE_MILLISECONDS);
  try {
    return await task(AbortSignal.any([signal, stopper.signal]));
  } finally {
    clearTimeout(timer);
    sign.remove();
  }
}
