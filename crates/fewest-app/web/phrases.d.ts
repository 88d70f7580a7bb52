// The engine generates phrases.js from the catalogue's page.ftl.

/** The phrases of each language, by id. `{name}` is the place of a variable, and `{name:noun}` of an amount. */
export const PHRASES: Record<"en" | "zh", Record<string, string>>;
