// The playground in headless Chromium. FEWEST names the binary, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../../../..", import.meta.url));
const fewest = process.env.FEWEST ?? join(root, "target/debug/fewest");
let server, browser, address;

before(async () => {
  server = spawn(fewest, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  address = String(await once(server.stdout, "data")).trim();
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: ["--disable-quic"],
  });
});

after(async () => {
  await browser?.close();
  server.kill();
});

/** Opens a page that fails the test on any error, and on any request that leaves the playground. */
async function visit(t, url = address, options = {}) {
  const context = await browser.newContext(options);
  const [page, faults] = [await context.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on(
    "request",
    (request) => [address, "file:", "data:"].some((own) => request.url().startsWith(own)) || faults.push(request.url()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

const at = (fields) => `${address}#${new URLSearchParams(fields)}`;
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const follow = (page, name) => page.getByRole("link", { name, exact: true }).first().click();
const see = (page, text) => page.getByText(text).first().waitFor();

/** Drags across the board, between `[row, column]` cells of a `rows` × `cols` grid. */
async function drag(page, [rows, cols], from, to = from) {
  const { x, y, width, height } = await page.locator(".board:has(svg)").boundingBox();
  const point = ([row, col]) => [x + ((col + 0.5) * width) / cols, y + ((row + 0.5) * height) / rows];
  await page.mouse.move(...point(from));
  await page.mouse.down();
  await page.mouse.move(...point(to), { steps: 12 });
  await page.mouse.up();
}

test("a maze is drawn, and watched being solved", async (t) => {
  const page = await visit(t);
  await follow(page, "Maze");
  await follow(page, "Edit");
  await press(page, "Clear");
  await drag(page, [5, 8], [1, 0], [1, 6]);
  await drag(page, [5, 8], [3, 7], [3, 1]);
  assert.equal(
    await page.getByLabel("Puzzle file", { exact: true }).inputValue(),
    "s.......\n#######.\n........\n.#######\n.......t\n",
  );
  await follow(page, "Watch");
  await press(page, "Step");
  await see(page, "New states: 1");
  await page.getByLabel("Steps a second").selectOption("40");
  await press(page, "Run");
  await see(page, "The fewest moves: 25");
  await page.getByLabel("Step of the search").fill("0");
  await see(page, "The start is in the queue");

  const shared = await visit(t, page.url());
  await press(shared, "Skip to the end");
  await see(shared, "The fewest moves: 25");
});

test("searching from both ends visits fewer states", async (t) => {
  const page = await visit(t, at({ puzzle: "tiles:3x3", start: "123 745 086", goal: "813 402 765" }));
  const count = async (name) => Number((await page.getByRole("button", { name }).textContent()).replace(/\D/g, ""));
  assert.ok((await count(/both ends/)) * 3 < (await count(/one end/)));
  await page.getByRole("button", { name: /both ends/ }).click();
  await press(page, "Skip to the end");
  await see(page, "Solved.");
  assert.equal(Number((await page.locator("dd").last().textContent()).replace(/\D/g, "")), await count(/both ends/));
});

test("the 8-puzzle is played to its goal by hints", async (t) => {
  const page = await visit(t);
  await follow(page, "The 8-puzzle");
  await follow(page, "Play");
  for (let left = 6; left > 0; left--) {
    await see(page, `Moves to the goal: ${left}`);
    await press(page, "Hint");
    await page.locator("button.hinted").click();
  }
  await see(page, "Solved!");
  await press(page, "Undo");
  await see(page, "Moves to the goal: 1");
  await page.keyboard.press("ArrowUp");
  await see(page, "Moves to the goal: 2");
  await drag(page, [3, 3], [2, 1]);
  await see(page, "Moves to the goal: 1");
});

test("tiles are swapped by dragging, and a dead end is marked", async (t) => {
  const page = await visit(t, at({ puzzle: "tiles:3x3", view: "edit" }));
  await drag(page, [3, 3], [0, 0], [0, 1]);
  assert.equal(await page.getByLabel("Start", { exact: true }).inputValue(), "2 1 3 4 5 6 7 8 0");
  await follow(page, "Play");
  await see(page, "Dead end");
});

test("a puzzle file is loaded, its error shown in place, and its names stay text", async (t) => {
  const page = await visit(t);
  const file = readFileSync(join(root, "puzzles/wolf-goat-cabbage.toml"), "utf8").replace(
    "cross alone",
    "<img src=x onerror=alert(1)>",
  );
  const buffer = Buffer.from(file.replace("cargo == farmer", "cargo == framer"));
  await page.getByLabel("Load a puzzle file").setInputFiles({ name: "river.toml", mimeType: "text/plain", buffer });
  await see(page, "did you mean `farmer`?");
  await page.getByRole("button", { name: /Go to line/ }).click();
  const text = page.getByLabel("Puzzle file", { exact: true });
  assert.equal(await text.evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd)), 'framer"');
  await text.fill(file);
  await page.locator(".board svg").waitFor();
  await follow(page, "Play");
  await see(page, "Moves to the goal: 7");
  await press(page, "take the goat");
  await see(page, "<img src=x onerror=alert(1)>");
  assert.equal(await page.locator("main img").count(), 0);
});

test("contest input is pasted, and jugs are resized", async (t) => {
  const page = await visit(t);
  await page.getByText("Paste contest input").click();
  await page.getByLabel("Input", { exact: true }).fill("5 7 3");
  await press(page, "Open");
  await press(page, "Skip to the end");
  await see(page, "The fewest moves: 6");
  await follow(page, "Edit");
  await page.getByLabel("Jug A").fill("3");
  await follow(page, "Play");
  await see(page, "Moves to the goal: 2");
});

test("Klotski's map can be walked, and a larger puzzle gets the chart", async (t) => {
  const page = await visit(
    t,
    at({ puzzle: "blocks:k.txt", file: readFileSync(join(root, "puzzles/klotski.txt"), "utf8"), view: "map" }),
  );
  await see(page, "25,955");
  await page.locator("canvas.graph").press("ArrowRight");
  assert.deepEqual((await page.locator("dd").allTextContents()).slice(0, 2), ["1", "80"]);
  await page.locator("canvas.graph").click();
  assert.ok(Number(await page.locator("dd").first().textContent()) > 20);
  await press(page, "Play from here");
  await see(page, "Moves to the goal");
  await see(await visit(t, at({ puzzle: "tiles:3x3", view: "map" })), "181,440 states within 31 moves");
});

test("every card opens every view in Chinese, in the dark, at phone width", async (t) => {
  const page = await visit(t, address, { viewport: { width: 375, height: 700 }, locale: "zh-CN", colorScheme: "dark" });
  await see(page, "十道经典题");
  const links = await page.locator(".card").evaluateAll((cards) => cards.map((card) => card.href));
  assert.ok(links.length >= 28);
  // Lights Out takes seconds to map in a debug build.
  for (const link of links.filter((link) => !link.includes("lights-out"))) {
    for (const view of ["edit", "watch", "play", "map"].filter(
      (view) => view !== "map" || !link.includes("more-tiles"),
    )) {
      await page.goto(link.replace("view=watch", `view=${view}`));
      await page.locator(`#tab-${view}[aria-current]`).waitFor();
      await page.locator(".board svg, .chart svg").first().waitFor();
      assert.deepEqual(
        await page.evaluate(() => [
          document.documentElement.scrollWidth,
          document.querySelector(".error")?.textContent,
        ]),
        [375, undefined],
        link,
      );
    }
  }
});

test("an exported replay works offline", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "fewest-"));
  t.after(() => rmSync(folder, { recursive: true }));
  execFileSync(fewest, ["solve", "jugs:3,5", "--goal", "4", "--picture", join(folder, "replay.html")]);
  const page = await visit(t, pathToFileURL(join(folder, "replay.html")).href, { offline: true });
  await press(page, "Step");
  await see(page, "1. fill B");
  await page.getByLabel("Frame").fill("4");
  await see(page, "4 / 6");
  await press(page, "Play");
  await see(page, "6. pour B A");
});
