// Runs the playground in a headless browser.
//
// FEWEST names the binary. With SITE, the static site in that folder is tested in its server's place.
// BROWSER is `chromium` or `firefox`, and BROWSER_PATH its program if that is not on the path.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, delimiter, extname, join, resolve } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const root = fileURLToPath(new URL("../../../..", import.meta.url));
export const fewest = process.env.FEWEST ?? join(root, "target/debug/fewest");
export const site = process.env.SITE && resolve(root, process.env.SITE);
export let address;

// A plain host may not know the type of WebAssembly.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
export const isFirefox = process.env.BROWSER === "firefox";
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: !isFirefox };
const SUB_PATH = "/some/where/";
let browser, stopServing;

/** Hosts the static site. */
export async function host(folder) {
  const server = createServer(({ url }, response) => {
    const path = join(folder, url === SUB_PATH ? "index.html" : basename(url));
    if (!url.startsWith(SUB_PATH) || !existsSync(path)) return response.writeHead(404).end();
    const headers = { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream", "Cache-Control": "no-store" };
    response.writeHead(200, headers).end(readFileSync(path));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return [`http://127.0.0.1:${server.address().port}${SUB_PATH}`, stop];
}

/** Starts `fewest serve`. */
export async function serve(port = 0) {
  const server = spawn(fewest, ["serve", "--port", port], { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  return [String(await once(server.stdout, "data")).trim(), () => server.kill() && exited];
}

export function launch() {
  const names = isFirefox ? ["firefox-esr", "firefox"] : ["chromium"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const executablePath = process.env.BROWSER_PATH ?? onPath.find(existsSync);
  // This channel drives a stock Firefox, by WebDriver BiDi. Firefox ESR cannot change its colour scheme by that, so it is
  // always dark; and from 1.65, playwright-core fails on trying.
  const firefoxUserPrefs = { "layout.css.prefers-color-scheme.content-override": 0 };
  if (isFirefox) return firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs });
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

export function usePlayground() {
  before(async () => {
    [address, stopServing] = await (site ? host(site) : serve());
    browser = await launch();
  });
  after(async () => {
    await browser?.close();
    await stopServing();
  });
}

/** Opens a page that fails the test on any error, and on any request that leaves this machine's loopback. */
export async function visit(t, url = address, options = {}) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on(
    "request",
    (request) => /^(http:\/\/127\.0\.0\.1:|file:|data:|blob:)/.test(request.url()) || faults.push(request.url()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

export const at = (fields) => `${address}#${new URLSearchParams(fields)}`;
export const shipped = (name) => readFileSync(join(root, "puzzles", name), "utf8");
export const press = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" }).click();
export const field = (page, name) => page.getByLabel(name, { exact: true });
export const see = (page, text) => page.getByText(text).first().waitFor();
export const seeState = (page, state) => field(page, `Board: ${state}`).waitFor();
export const figure = (page, name) => page.locator(".figures div", { hasText: name }).locator("dd");
export const seeFigure = (page, name, value) => figure(page, name).getByText(String(value), { exact: true }).waitFor();

export const stateOf = async (page) =>
  (await page.locator(".board:has(svg)").getAttribute("aria-label")).slice("Board: ".length);
export const load = (page, name, file) =>
  field(page, "Load a puzzle file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(file) });

/** Asks the engine, as the page does. */
export const engine = (page, question, query = {}) =>
  page.evaluate(
    async (asked) => (await import(new URL("api.js", location.href))).ask(...asked, new AbortController().signal),
    [question, query],
  );

export async function cards(page) {
  const { classics, more, files } = await engine(page, "gallery");
  return [...classics, ...more, ...files];
}

/** The address of a view of a card. */
export function cardAt({ id, scene }, fields) {
  const given = Object.entries({ card: id, ...scene, ...fields }).filter(([, value]) => value || value === 0);
  return at(given);
}

export async function paste(page, problem, input) {
  await page.getByText("Paste contest input").click();
  await field(page, "Problem").selectOption(problem);
  await field(page, "Input").evaluate((area, text) => {
    area.value = text;
    area.dispatchEvent(new Event("input"));
  }, input);
  await press(page, "Open");
  return page.locator(".output").textContent();
}

/** What `fewest` prints for these arguments, in a folder that has these files. */
export function command(words, files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "fewest-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const { stdout, stderr } = spawnSync(fewest, words, { cwd, encoding: "utf8", env: { ...process.env, LC_ALL: "C" } });
  rmSync(cwd, { recursive: true });
  return (stdout + stderr).trim();
}

/** Playwright's own would wait in Firefox for a page to load. */
export const goBack = (page) => page.evaluate(() => history.back());

/** The same holds for its `goto`, when only the address's fragment changes. */
export async function goTo(page, url) {
  const navigate = (url) =>
    new Promise((resolve) => {
      addEventListener("hashchange", () => resolve(), { once: true });
      location.assign(url);
    });
  await page.evaluate(navigate, url);
}

/** Elements are found and measured in one call, since a drawing that arrives in between replaces some. */
export const boxes = (page, selector) =>
  page.evaluate(
    (selector) =>
      [...document.querySelectorAll(selector)].map((shown) => ({
        ...shown.getBoundingClientRect().toJSON(),
        text: shown.textContent,
      })),
    selector,
  );

/** Playwright's `fill` adds to the number that a field has in Firefox. */
export async function retype(page, name, text) {
  await field(page, name).press("Control+a");
  await field(page, name).pressSequentially(text);
}

/** Firefox does not count the clicks of a driven mouse, so there the page is told what it would be. */
export async function doubleClick(page, place) {
  const count = () => {
    let clicks = 0;
    addEventListener("click", (event) => Object.defineProperty(event, "detail", { value: ++clicks }), true);
  };
  if (isFirefox) await page.evaluate(count);
  await page.mouse.dblclick(...place);
}

/** Follows a card, or changes the view. */
export async function follow(page, name) {
  await page.getByRole("link", { name, exact: true }).first().click();
  await page
    .locator(["Edit", "Watch", "Play", "Map"].includes(name) ? `[aria-current]:text-is("${name}")` : ".tabs")
    .waitFor();
  await page.locator(".view, .chart").waitFor();
}

/** Where the board has these shares of its width and height. */
export async function spot(page, across, down) {
  const board = page.locator(".board:has(svg):not([inert] *)");
  await board.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await board.boundingBox();
  return [x + across * width, y + down * height];
}

/** The middle of a cell of a `rows` × `cols` grid. */
export const cell = (page, [rows, cols], [row, col]) => spot(page, (col + 0.5) / cols, (row + 0.5) / rows);

export async function dragBetween(page, from, to, options = {}) {
  await page.mouse.move(...from);
  await page.mouse.down(options);
  await page.mouse.move(...to);
  await page.mouse.up(options);
}

/** In one jump, as a quick hand does. */
export async function drag(page, size, from, to = from, options = {}) {
  await dragBetween(page, await cell(page, size, from), await cell(page, size, to), options);
}

/** Waits for `read` to give `expected`. */
export async function eventually(read, expected, message) {
  for (let tries = 0; tries < 1000 && JSON.stringify(await read()) !== JSON.stringify(expected); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  const last = await read();
  assert.deepEqual(last, expected, message && `${message} gives ${last}`);
}
