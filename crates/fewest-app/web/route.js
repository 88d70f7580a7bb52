// A route as text that `fewest verify` reads.

import { box, button, element } from "./dom.js";
import { say } from "./text.js";

/**
 * @param {string} written
 * @returns {HTMLElement}
 */
export function routeText(written) {
  const text = element("p", { className: "route", tabIndex: 0, translate: false }, written);
  const copy = button(say("page-copy"), () => {
    // It stays selected for the user to copy, where the browser keeps the clipboard from a page.
    getSelection()?.selectAllChildren(text);
    navigator.clipboard?.writeText(written).then(
      () => (copy.textContent = say("page-copied")),
      () => undefined,
    );
  });
  return box("copyable", text, copy);
}
