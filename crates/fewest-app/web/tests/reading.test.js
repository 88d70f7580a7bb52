// What is drawn can be read, on a desk and on a phone.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  boxes,
  PHONE,
  address,
  at,
  cardAt,
  cards,
  eventually,
  fewest,
  follow,
  goTo,
  press,
  root,
  see,
  seeState,
  shipped,
  usePlayground,
  visit,
} from "./harness.js";

usePlayground();

/** In pixels, for the box of a label. */
const READABLE = 12;
const WORDS = ["Cathedral", "North", "Ferry", "Exhibition", "Old", "University"].flatMap((first) =>
  ["Square", "Road", "Gardens", "Interchange", "Hill"].map((second) => `${first} ${second}`),
);
/** Two lines of stations, which cross twice. */
const LINES = [
  WORDS.slice(0, 17),
  [...WORDS.slice(17, 21), WORDS[4], ...WORDS.slice(21, 26), WORDS[12], ...WORDS.slice(26)],
];
const METRO = LINES.flatMap((line) => line.slice(1).map((station, index) => `${line[index]},${station}\n`)).join("");
/** Their maps are charts. */
const VAST = /lights-out|tiles|eight|peg-solitaire|loopover|pancake/;

const labels = (page) => boxes(page, ".board > svg:first-child text");

test("thirty stations can be read and zoomed, and the one stood on is named and in view", async (t) => {
  for (const options of [{}, PHONE]) {
    const page = await visit(
      t,
      at({ puzzle: "graph:a.csv", file: `source,target\n${METRO}`, goal: WORDS[29] }),
      options,
    );
    const heights = new Set();
    const seeStanding = async (name) => {
      await see(page, `At: ${name}`);
      const isInView = async () => {
        const [{ left, right, top, bottom }] = await boxes(page, ".window");
        const label = (await labels(page)).find(({ text }) => text === name);
        return (
          label.height >= READABLE &&
          label.left >= left &&
          label.right <= right &&
          label.top >= top &&
          label.bottom <= bottom
        );
      };
      await eventually(isInView, true, name);
      // The buttons below do not move with the length of a name.
      heights.add((await boxes(page, ".under"))[0].height.toFixed(1));
      assert.equal(heights.size, 1);
    };
    await seeStanding(WORDS[0]);
    const [small] = await labels(page);
    await press(page, "Zoom in");
    assert.ok((await labels(page))[0].width > 1.3 * small.width);
    await press(page, "Skip to the end");
    await seeStanding(WORDS[29]);
    await follow(page, "Play");
    await press(page, WORDS[1]);
    await seeStanding(WORDS[1]);
    await follow(page, "Map");
    await seeStanding(WORDS[1]);
  }
});

test("a binary tree keeps its left and right", async (t) => {
  const page = await visit(t);
  await follow(page, "Level order traversal");
  const across = Object.fromEntries((await labels(page)).map(({ text, x, width }) => [text, x + width / 2]));
  for (const [left, right] of [
    [3, 8],
    [8, 10],
    [10, 14],
    [13, 14],
  ])
    assert.ok(across[left] < across[right] - 10, `${left}, ${right}`);
});

test("targets show, under the player too, and tubes have their numbers", async (t) => {
  const page = await visit(t);
  const marks = () => page.locator(".board .goal").count();
  for (const puzzle of ["sokoban.toml", "sokoban:sokoban.xsb"]) {
    await goTo(page, at({ puzzle, file: shipped(puzzle.split(":").at(-1)), view: "play" }));
    await page.locator("h1", { hasText: puzzle.includes(":") ? /^Sokoban$/ : "as rules" }).waitFor();
    await eventually(marks, 3);
  }
  await goTo(page, at({ puzzle: "sokoban:a.xsb", file: "#####\n#+$ #\n#####", view: "play" }));
  await seeState(page, "#####|#+$_#|#####");
  assert.ok((await marks()) > 0);
  await goTo(page, at({ puzzle: "a.toml", file: shipped("sokoban.toml"), start: "#####\n#+$ #\n#####", view: "play" }));
  await see(page, "as rules");
  await eventually(() => page.locator(".board .walker").count(), 1);
  assert.ok((await marks()) > 0);
  await goTo(page, at({ puzzle: "a.toml", file: shipped("water-sort.toml"), view: "play" }));
  await see(page, "1 into 6");
  assert.equal(
    (await labels(page))
      .map(({ text }) => text)
      .join("")
      .replace(/\D/g, ""),
    "1234567",
  );
});

test("on a phone, what changes together is on one screen, for every card", async (t) => {
  const page = await visit(t, address, PHONE);
  const span = async (selector) => {
    const all = await boxes(page, selector);
    assert.ok(all.length >= selector.split(",").length && all.every(({ height }) => height > 0), selector);
    return Math.max(...all.map(({ bottom }) => bottom)) - Math.min(...all.map(({ top }) => top));
  };
  for (const card of (await cards(page)).filter(({ id }) => !VAST.test(id))) {
    await goTo(page, cardAt(card, { view: "watch" }));
    await page.locator(".watch").waitFor();
    await page.locator(".ends button:last-child, .controls button").first().click();
    await press(page, "Next state");
    await page.locator(".watch:not(:has(.stale))").waitFor();
    assert.ok((await span(".window, .controls, .running, .queue")) <= PHONE.viewport.height, card.id);
    assert.equal(
      await page.locator(".running").textContent(),
      (await page.locator(".code mark").last().textContent()).trim(),
    );
    await follow(page, "Map");
    if (await page.locator(".chart").isVisible()) continue;
    await page.locator(".board svg").first().waitFor();
    assert.ok((await span(".graph, .window, .standing-on .figures")) <= PHONE.viewport.height, card.id);
  }
});

test("a saved page's labels can be read on a phone", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "fewest-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const words of [
    ["census", "hanoi:3,4"],
    ["solve", "graph:puzzles/trams.txt", "--goal", "Zoo"],
    ["solve", "maze:puzzles/maze.txt"],
  ]) {
    const path = join(folder, `${words[1].split(":")[0]}.html`);
    execFileSync(fewest, [...words, "--picture", path], { cwd: root });
    const page = await visit(t, pathToFileURL(path).href, PHONE);
    const heights = (await boxes(page, "main text, header span")).map(({ height }) => height);
    assert.ok(heights.length > 0 && Math.min(...heights) >= READABLE, `${words}: ${heights}`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }
  writeFileSync(join(folder, "metro.csv"), `source,target\n${METRO}`);
  execFileSync(fewest, ["solve", "graph:metro.csv", "--goal", WORDS[29], "--picture", "metro.html"], { cwd: folder });
  const page = await visit(t, pathToFileURL(join(folder, "metro.html")).href, PHONE);
  for (const station of WORDS.slice(1, 5)) {
    await press(page, "Step");
    const { left, right } = (await boxes(page, "main text")).find(({ text }) => text === station);
    assert.ok(left >= 0 && right <= PHONE.viewport.width, station);
  }
});
