// Takes a question to the engine in a worker. All is fetched at first, since a search is stopped by ending its worker.

import { say } from "./text.js";

/** A question that is dropped may still end within this, which spares its worker. */
const GRACE_MILLISECONDS = 150;
const MOST_IDLE = 3;

/**
 * @param {string} name
 * @returns {Promise<ArrayBuffer>}
 */
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
  return response.arrayBuffer();
}

/** @returns {Promise<[string, WebAssembly.Module]>} */
function load() {
  const script = download("worker.js").then((bytes) =>
    URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })),
  );
  return Promise.all([script, download("fewest.wasm").then(WebAssembly.compile)]);
}

/** @type {ReturnType<typeof load> | undefined} */
let engine;
/** @type {Worker[]} */
const idle = [];

/**
 * @param {string} question
 * @param {string} body
 * @param {AbortSignal} signal
 * @returns {Promise<import("./api.js").Reply>}
 */
export async function send(question, body, signal) {
  const loaded = await (engine ??= load()).catch(() => (engine = undefined));
  if (!loaded || signal.aborted) return null;
  const [script, module] = loaded;
  const worker = idle.pop() ?? new Worker(script);
  return new Promise((resolve) => {
    let timer = 0;
    const stop = () => {
      timer = setTimeout(() => worker.terminate(), GRACE_MILLISECONDS);
      resolve(null);
    };
    signal.addEventListener("abort", stop);
    worker.onmessage = ({ data: { reply, crash } }) => {
      clearTimeout(timer);
      signal.removeEventListener("abort", stop);
      if (crash || idle.length === MOST_IDLE) worker.terminate();
      else idle.push(worker);
      resolve(crash ? { Err: { message: say("page-engine-failed", { cause: crash }) } } : JSON.parse(reply));
    };
    worker.postMessage({ module, question, body });
  });
}
