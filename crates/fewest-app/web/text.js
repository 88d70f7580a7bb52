// Says the phrases of the catalogue's page.ftl in the page's language.

import { PHRASES } from "./phrases.js";

/** @returns {boolean} */
export function isChinese() {
  return document.documentElement.lang.startsWith("zh");
}

/**
 * @param {string} id Written whole as a literal, in the call or in a table: a test compares those with the catalogue.
 * @param {Record<string, string | number>} variables
 * @returns {string}
 */
export function say(id, variables = {}) {
  const phrases = isChinese() ? PHRASES.zh : PHRASES.en;
  if (!Object.hasOwn(phrases, id)) throw new Error(`no phrase has the id ${id}`);
  return phrases[id].replace(/\{(\w+)(?::(\w+))?\}/g, (_, name, noun) => {
    const value = Object.hasOwn(variables, name) ? variables[name] : undefined;
    if (value === undefined) throw new Error(`${id} needs the variable ${name}`);
    const words = value.toLocaleString("en");
    return noun ? `${words} ${noun}${value === 1 ? "" : "s"}` : words;
  });
}
