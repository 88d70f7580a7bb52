// What has been typed on the first page. It outlasts that page, and a reload.

const KEY = "drafts";

/** @type {{ puzzle: string, contest: import("./work.js").Contest | null }} */
export const drafts = JSON.parse(sessionStorage.getItem(KEY) ?? "null") ?? { puzzle: "", contest: null };

addEventListener("pagehide", () => sessionStorage.setItem(KEY, JSON.stringify(drafts)));
