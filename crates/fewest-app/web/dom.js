// Builds elements. Text is only ever added as text.

import { say } from "./text.js";

/** In pixels. */
const SMALLEST_LABEL = 11;
const UNLABELLED_SCALE = 0.35;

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
  const made = element("button", { type: "button", className }, label);
  made.onclick = () => made.ariaDisabled === "true" || onclick();
  return made;
}

/**
 * Unlike a disabled button, this one keeps the focus.
 * @param {HTMLButtonElement} control
 * @param {boolean} isEnabled
 */
export function enable(control, isEnabled) {
  control.ariaDisabled = String(!isEnabled);
}

/**
 * Says so if what is typed is out of range, and then gives `change` nothing.
 * @param {string} label
 * @param {number} value
 * @param {[number, number]} range
 * @param {(value: number | undefined) => void} change
 * @returns {{ field: HTMLElement, input: HTMLInputElement }}
 */
export function numberField(label, value, [min, max], change) {
  const input = element("input", {
    type: "number",
    value: String(value),
    min: String(min),
    max: String(max),
    required: true,
  });
  const fault = element("small", { className: "fault", role: "alert" });
  input.oninput = () => {
    const isValid = input.checkValidity();
    fault.textContent = isValid ? "" : say("page-out-of-range", { min, max });
    change(isValid ? input.valueAsNumber : undefined);
  };
  const field = labelled(label, input);
  field.append(fault);
  return { field, input };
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
 * @param {Record<string, string>} labels For each value, the id of its phrase.
 * @returns {HTMLSelectElement}
 */
export function menu(labels) {
  const options = Object.entries(labels).map(([value, label]) => element("option", { value }, say(label)));
  return element("select", {}, ...options);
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
 * A picture that the engine drew.
 * @param {string} source
 * @returns {Element}
 */
export function picture(source) {
  return new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
}

/**
 * @param {Element} drawn
 * @returns {number | undefined} The least at which its labels can be read, if it has any.
 */
export function readableScale(drawn) {
  const sizes = [...drawn.querySelectorAll("text")].map((label) => Number(label.getAttribute("font-size")));
  return sizes.length > 0 ? SMALLEST_LABEL / sizes.reduce((a, b) => Math.min(a, b)) : undefined;
}

/**
 * A picture made small, but no smaller than its labels can be read at.
 * @param {string} source
 * @returns {Element}
 */
export function miniature(source) {
  const drawn = /** @type {SVGElement} */ (picture(source));
  const scale = readableScale(drawn) ?? UNLABELLED_SCALE;
  drawn.classList.add("miniature");
  drawn.style.width = `${Number(drawn.getAttribute("width")) * scale}px`;
  return drawn;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElement}
 */
export function shape(tag, attributes = {}) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/**
 * @param {unknown} error
 * @returns {HTMLPreElement}
 */
export function complaint(error) {
  const message = error instanceof Error ? error.message : String(error);
  return element("pre", { className: "error", role: "alert" }, message);
}

/**
 * Makes a change to the page, and scrolls so that a field that is being typed in stays where it was in the window.
 * @param {() => void} change
 */
export function steadily(change) {
  const field = document.activeElement?.closest("input, textarea");
  const before = field?.getBoundingClientRect().top;
  change();
  if (field?.isConnected && before !== undefined) scrollBy(0, field.getBoundingClientRect().top - before);
}
