// Builds elements. Text is only ever added as text.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return made;
}

/**
 * @param {string} className
 * @param {Child[]} children
 * @returns {HTMLDivElement}
 */
export function box(className, ...children) {
  return element("div", { className }, ...children);
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {string} className
 * @returns {HTMLButtonElement}
 */
export function button(label, onclick, className = "") {
  return element("button", { type: "button", onclick, className }, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @returns {HTMLLabelElement}
 */
export function labelled(label, control) {
  control.ariaLabel = label;
  return element("label", {}, label, control);
}

/**
 * Buttons of which one is pressed.
 * @template T
 * @param {[string, T][]} choices
 * @param {T} chosen
 * @param {(value: T) => void} choose
 * @returns {HTMLDivElement}
 */
export function toggles(choices, chosen, choose) {
  const buttons = choices.map(([label, value]) => {
    const made = button(label, () => {
      buttons.forEach((other) => (other.ariaPressed = String(other === made)));
      choose(value);
    });
    made.ariaPressed = String(value === chosen);
    return made;
  });
  return box("row", ...buttons);
}

/**
 * @param {[string, string][]} pairs
 * @returns {HTMLElement}
 */
export function figures(pairs) {
  const items = pairs.map(([name, value]) => box("", element("dt", {}, name), element("dd", {}, value)));
  return element("dl", { className: "figures" }, ...items);
}

/**
 * @param {[string, string, string][]} entries A symbol, its colour and its meaning.
 * @returns {HTMLDivElement}
 */
export function legend(entries) {
  const items = entries.map(([symbol, colour, meaning]) => {
    const key = element("b", {}, symbol);
    key.style.color = colour;
    return element("span", {}, key, meaning);
  });
  return box("legend", ...items);
}

/**
 * A picture that the server drew.
 * @param {string} source
 * @returns {Element}
 */
export function picture(source) {
  return new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
}

/**
 * @param {unknown} error
 * @returns {HTMLPreElement}
 */
export function complaint(error) {
  const message = error instanceof Error ? error.message : String(error);
  return element("pre", { className: "error", role: "alert" }, message);
}
