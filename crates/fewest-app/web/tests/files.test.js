// A file opens as the kind that it is, and what an error advises can be done on the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  PHONE,
  address,
  at,
  eventually,
  field,
  follow,
  goBack,
  goTo,
  load,
  press,
  root,
  see,
  seeState,
  shipped,
  site,
  usePlayground,
  visit,
} from "./harness.js";

usePlayground();

const LEVEL = "#####\n#@$.#\n#####\n";
const RING = "Set P 3 1\nSolved\nP\n1 2 3\nEnd\nMove A\nP\n2 3 1\nEnd\n";
const KPUZZLE = JSON.stringify({
  name: "ring",
  orbits: [{ orbitName: "P", numPieces: 3, numOrientations: 1 }],
  defaultPattern: { P: { pieces: [0, 1, 2], orientation: [0, 0, 0] } },
  moves: { A: { P: { permutation: [1, 2, 0], orientationDelta: [0, 0, 0] } } },
});
const OCTILE = "type octile\nheight 3\nwidth 4\nmap\n@@.T\n....\n@.@@\n";
/** Three pixels square, with a gap down the middle. */
const PICTURE = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAMAAAADCAAAAABzQ+pjAAAADklEQVR4nGNg+M/AAMUAEfoC/rByD+UAAAAASUVORK5CYII=",
  "base64",
);
const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");

/** Each with its kind, and what is wrong with it if anything. */
const FILES = [
  ["sokoban.xsb", shipped("sokoban.xsb"), "sokoban"],
  ["PACK.SOK", `First\n${LEVEL}\nSecond\n${LEVEL}`, "sokoban"],
  [
    "a.slc",
    "<SokobanLevels><LevelCollection><Level Id='1'><L>#####</L><L>#@$.#</L><L>#####</L></Level></LevelCollection></SokobanLevels>",
    "sokoban",
  ],
  ["level.txt", utf16(LEVEL), "sokoban"],
  ["a.dot", "digraph { a -> b }", "graph"],
  ["a.gv", "graph { a -- b }", "graph"],
  ["edges.txt", "# MY GRAPH\nA B\nB C\nC A\n", "graph"],
  ["numbers", "0 1\n1 2\n2 0\n", "graph"],
  ["a.csv", "source,target\nann,bob\n", "graph"],
  ["a.tsv", "source\ttarget\nann\tbob\n", "graph"],
  ["a.mtx", "%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2\n", "graph"],
  ["a.gr", "p sp 2 1\na 1 2 1\n", "graph"],
  ["lists.json", '{"a": ["b"], "b": []}', "graph"],
  ["maze.txt", shipped("maze.txt"), "maze"],
  ["cells.csv", "s,0,1\n1,0,t\n", "maze"],
  ["nested.json", "[[0, 1, 0], [0, 0, 0]]", "maze", "under “Start”"],
  ["arena.map", OCTILE, "maze", "under “Start”"],
  ["arena.txt", OCTILE, "maze", "under “Start”"],
  ["crosses.txt", "XXXXX\nXS  X\nX XEX\nXXXXX\n", "maze", "under “Walls”"],
  ["squares.txt", "⬛⬛⬛\n⬜⬜⬜\n⬛⬛⬛\n", "maze", "under “Walls”"],
  ["dashes.txt", "a--b\nb--c\nc--a\n", "graph", "write an edge on each line"],
  ["notes.txt", `; NO. 1 BY A. B. C., 2 X 3\n;K2,J9,Z7,Q4,W8\n${LEVEL}`, "sokoban"],
  ["digits.txt", "12.\n13.\n\n..1\n..1\n", "blocks"],
  ["maze.png", PICTURE, "maze"],
  ["stones.txt", shipped("stones.txt"), "stones"],
  ["klotski.txt", shipped("klotski.txt"), "blocks"],
  ["short.txt", "AB..\nA..\n....\n\n....\n...A\n...A\n", "blocks", "with `.` for an empty cell"],
  ["jam.txt", "BB...C\nD..E.C\nDAAE.C\nD..E..\nF...GG\nF.HHH.\n", "rush-hour"],
  ["jams", "60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332\n", "rush-hour"],
  ["knight.toml", shipped("knight.toml"), "toml"],
  ["knight.txt", shipped("knight.toml"), "toml"],
  ["cube.tws", shipped("cube.tws"), "tws"],
  ["ring.def", RING, "def"],
  ["ring.json", KPUZZLE, "json"],
  ["ring.gap", "a:=(1,2,3);\nGen:=[a];\n", "gap"],
];

const kind = (page) => field(page, "Read as");
const seeBoard = (page) => page.locator("main:not(:has(.error)) .board:not([inert] *) svg").first().waitFor();

test("a file of every ending and kind opens, or gets the error of its own kind", async (t) => {
  const page = await visit(t);
  for (const [name, file, expected, complaint] of FILES) {
    await load(page, name, file);
    await eventually(async () => (await field(page, "Puzzle").inputValue()).endsWith(name), true);
    const error = (await page.locator(".error").allTextContents()).join();
    assert.equal(await kind(page).inputValue(), expected, name);
    assert.ok(complaint ? error.includes(complaint) : error === "", `${name}: ${error}`);
    assert.ok(await kind(page).isVisible());
  }
  const offered = await kind(page)
    .locator("option")
    .evaluateAll((all) => all.map(({ value }) => value));
  assert.deepEqual(new Set(offered), new Set(FILES.map(([, , own]) => own)));
});

test("the kind can be chosen, with an error or without, and the choice undone", async (t) => {
  const page = await visit(t, address, PHONE);
  await load(page, "mine.txt", "0 1 1\n1 0 1\n");
  await see(page, "The kind of this file was guessed");
  assert.ok((await kind(page).boundingBox()).y < 200);
  await kind(page).selectOption("graph");
  await seeState(page, "0");
  await follow(page, "Play");
  await kind(page).selectOption("toml");
  await page.locator(".error").waitFor();
  await press(page, "Undo");
  await seeState(page, "0");
});

test("an error names the page's own field, and that mends it", async (t) => {
  const page = await visit(t);
  for (const [name, file, label, value] of [
    ["counts.txt", "3 2\n1 2\n2 3\n", "First line", "header"],
    ["weights.txt", "ann bob 5\nbob cy 7\n", "Further columns", "ignored"],
    ["crosses.txt", "s.XX\nX..t\n", "Walls", "X"],
    ["arena.map", OCTILE, "Start", "2,1"],
  ]) {
    await load(page, name, file);
    await see(page, `“${label}”`);
    assert.doesNotMatch(await page.locator(".error").textContent(), /--[a-z]|START/);
    const control = field(page, label);
    await ((await control.locator("option").count()) > 0 ? control.selectOption(value) : control.fill(value));
    await seeBoard(page);
    await follow(page, "Play");
    await (await visit(t, page.url())).locator(".play .board").waitFor();
    await follow(page, "Edit");
  }
  await field(page, "Goal").fill("9,9");
  await see(page, "the field “Goal”, line 1");
});

test("a collection opens at its first level, and without one the error names the field", async (t) => {
  const page = await visit(t);
  const jam = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM\n";
  for (const [name, file] of [
    ["two.txt", `${LEVEL}\n${LEVEL}`],
    ["jams.txt", jam + jam],
  ]) {
    await load(page, name, file);
    await eventually(() => field(page, "Puzzle").inputValue(), name);
    await seeBoard(page);
    await field(page, "Level").fill("");
    await see(page, "“Level”");
    assert.doesNotMatch(await page.locator(".error").textContent(), /--[a-z]|START/);
    await field(page, "Level").fill("2");
    await seeBoard(page);
  }
});

test("a board of tiles opens as that puzzle, and each pasted puzzle can be found again", async (t) => {
  const page = await visit(t);
  await page.getByText("Paste a puzzle").click();
  for (const [text, state] of [
    ["1 2 3\n4 _ 6\n7 5 8", "1 2 3 / 4 0 6 / 7 5 8"],
    ["s.t", "1,1"],
    ["t.s", "1,3"],
  ]) {
    await page.locator(".own textarea").first().fill(text);
    await press(page, "Open");
    await seeState(page, state);
    await goBack(page);
  }
  await press(page, "pasted-2.txt");
  await seeState(page, "1,3");
  await goBack(page);
  await press(page, "Sliding tiles, 3 × 3");
  await follow(page, "Play");
  await see(page, "Moves to the goal: 2");
});

test("a graph can be made directed, and a constant set", async (t) => {
  const page = await visit(t, at({ puzzle: "a.txt", file: "ann bob\nbob cy\n", view: "edit" }));
  await field(page, "Directed").check();
  await see(page, "Directed graph of 3 nodes");
  const file =
    "version = 1\nkind = 'rules'\nconstants.top = 3\nvariables.n = { values = '0 to top' }\n[[moves]]\nname = 'up'\ndo = 'n += 1'\n";
  await load(page, "count.toml", file);
  await see(page, "States: at most 4.");
  await field(page, "Constants").fill("top=8");
  await see(page, "States: at most 9.");
  await field(page, "Constants").fill("tap=8");
  await see(page, /the field “Constants”[^]*did you mean `top`/);
});

test("Start takes a problem's case of several lines", async (t) => {
  const page = await visit(t);
  await load(page, "fire.toml", readFileSync(join(root, "crates/fewest-judge/exercises/uva11624.toml")));
  await field(page, "Start").pressSequentially("3 4\n####\n#J..\n####");
  await seeBoard(page);
  assert.equal(await field(page, "Start").evaluate((area) => area.rows), 4);
  await follow(page, "Play");
  await see(page, "Moves to the goal: 2");
});

test("loading and pasting are on the first screen, and a pasted puzzle opens", async (t) => {
  const page = await visit(t, address, PHONE);
  for (const text of ["Load a puzzle file", "Paste a puzzle", "Paste contest input"]) {
    assert.ok((await page.getByText(text).boundingBox()).y < PHONE.viewport.height / 2, text);
  }
  await page.getByText("Paste a puzzle").click();
  await page.locator(".own textarea").first().fill(LEVEL);
  await page.reload();
  await press(page, "Open");
  await seeState(page, "#####|#@$.#|#####");
});

test("a slow opening shows a sign, and can be stopped and mended", async (t) => {
  const page = await visit(t);
  await see(page, "The ten classic problems");
  // The engine never hears of the puzzle with this word, on either build.
  await page.evaluate(() => {
    const [ownFetch, ownPost] = [fetch, Worker.prototype.postMessage];
    const hang = (signal) => new Promise((_, reject) => signal.addEventListener("abort", reject));
    const isSlow = (question, body) => question.endsWith("open") && body.includes("slow");
    window.fetch = (url, options) => (isSlow(`${url}`, options?.body) ? hang(options.signal) : ownFetch(url, options));
    Worker.prototype.postMessage = function (message) {
      if (!isSlow(message.question, message.body)) ownPost.call(this, message);
    };
  });
  await load(page, "a.txt", "slow bob\nbob cy\n");
  await see(page, "Opening…");
  await press(page, "Stop");
  await see(page, "You stopped it");
  await field(page, "Puzzle file").fill("ann bob\nbob cy\n");
  await seeState(page, "ann");
});

test("from a file's address, the page says why it cannot run", async (t) => {
  const folder = site ?? join(root, "crates/fewest-app/web");
  await see(
    await visit(t, pathToFileURL(join(folder, "index.html")).href),
    "will not run the playground from a file://",
  );
  assert.ok(await (await visit(t)).locator("#unserved").isHidden());
});

/** The second release wrote these. They must never be made again. */
test("addresses of the second release open at the same state", async (t) => {
  const page = await visit(t);
  for (const line of readFileSync(new URL("addresses.tsv", import.meta.url), "utf8")
    .trim()
    .split("\n")) {
    const [fragment, state] = line.split("\t");
    await goTo(page, address + fragment);
    await seeState(page, state);
    await page.locator(`#tab-${new URLSearchParams(fragment.slice(1)).get("view")}[aria-current]`).waitFor();
    assert.equal(await page.locator(".error, main [role=alert]:not(:empty)").count(), 0, fragment);
  }
});
