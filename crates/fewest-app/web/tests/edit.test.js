// The editor loses no work.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  at,
  cell,
  command,
  drag,
  eventually,
  field,
  follow,
  goBack,
  goTo,
  load,
  paste,
  press,
  retype,
  see,
  seeFigure,
  seeState,
  serve,
  shipped,
  site,
  stateOf,
  usePlayground,
  visit,
} from "./harness.js";
import { finger } from "./hands.js";

usePlayground();

const MAZE = "s...\n.#..\n...t\n";
const editing = (fields = {}) => at({ puzzle: "maze:a.txt", file: MAZE, view: "edit", ...fields });
const text = (page) => field(page, "Puzzle file");
const seeText = (page, expected) => eventually(() => text(page).inputValue(), expected);

test("a maze is drawn in quick strokes that leave no holes, each undone whole", async (t) => {
  const page = await visit(t);
  await follow(page, "Maze");
  await follow(page, "Edit");
  await press(page, "Clear");
  await drag(page, [5, 8], [1, 0], [1, 6]);
  await drag(page, [5, 8], [3, 7], [3, 1]);
  const drawn = "s.......\n#######.\n........\n.#######\n.......t\n";
  await seeText(page, drawn);
  await press(page, "Undo");
  await seeText(page, "s.......\n#######.\n........\n........\n.......t\n");
  await press(page, "Redo");
  await drag(page, [5, 8], [2, 2], [2, 2], { button: "right" });
  await seeText(page, drawn);
  await follow(page, "Watch");

  const shared = await visit(t, page.url());
  await press(shared, "Skip to the end");
  await see(shared, "The fewest moves: 25");
});

test("digits on the way to a size crop nothing, and a size out of range is refused aloud", async (t) => {
  const page = await visit(t, editing());
  await retype(page, "Rows", "17");
  await seeText(page, MAZE + "....\n".repeat(14));
  await field(page, "Rows").pressSequentially("0");
  await see(page, "Not applied: give a whole number from 1 to 100");
  await seeText(page, MAZE);
});

test("a typed goal that fewer rows cut off moves in, and digits on the way to a size keep it", async (t) => {
  const page = await visit(t, editing({ file: "0 0 0\n0 1 0\n0 0 0\n", start: "1,2", goal: "3,1" }));
  const seeTyped = (...expected) =>
    eventually(() => Promise.all(["Start", "Goal"].map((label) => field(page, label).inputValue())), expected);
  await retype(page, "Rows", "10");
  await see(page, "10 × 3");
  await seeTyped("1,2", "3,1");
  await field(page, "Rows").blur();
  await retype(page, "Rows", "2");
  await seeText(page, ".s.\nt#.\n");
  await seeTyped("1,2", "");
  await follow(page, "Play");
  await see(page, "Moves to the goal: 2");
});

test("Back keeps the drawing, and the first page offers it again", async (t) => {
  const page = await visit(t);
  await follow(page, "Maze");
  await follow(page, "Edit");
  await press(page, "Clear");
  await goBack(page);
  await press(page, "From one end: 40 states");
  await goBack(page);
  await press(page, "Maze");
  await seeText(page, "s.......\n" + "........\n".repeat(3) + ".......t\n");
});

test("a click keeps a typed start and goal, and does nothing while the text has an error", async (t) => {
  const page = await visit(t, editing({ start: "1,2", goal: "3,1" }));
  await drag(page, [3, 4], [0, 3]);
  const walled = "s..#\n.#..\n...t\n";
  await seeText(page, walled);
  assert.deepEqual([await field(page, "Start").inputValue(), await field(page, "Goal").inputValue()], ["1,2", "3,1"]);
  const place = await cell(page, [3, 4], [1, 3]);
  await text(page).fill(`${walled}.?\n`);
  await page.locator(".error").waitFor();
  await page.mouse.click(...place);
  await seeText(page, `${walled}.?\n`);
});

test("a maze file with a title and a typo gets the maze's error, and opens once mended", async (t) => {
  const page = await visit(t);
  await load(page, "mine.txt", `My first maze\n${MAZE.replace("#", "X")}`);
  await see(page, "a cell is one of");
  await text(page).fill(`My first maze\n${MAZE}`);
  await seeState(page, "1,1");
});

test("tiles are swapped by dragging, and jugs are resized", async (t) => {
  const page = await visit(t, at({ puzzle: "tiles:3x3", view: "edit" }));
  await drag(page, [3, 3], [0, 0], [0, 1]);
  await eventually(() => field(page, "Start").inputValue(), "2 1 3 4 5 6 7 8 0");
  await follow(page, "Play");
  await see(page, "Dead end");
  await goTo(page, at({ puzzle: "jugs:5,7", goal: "_,3", view: "edit" }));
  await retype(page, "Jug A", "3");
  await follow(page, "Play");
  await see(page, "Moves to the goal: 2");
});

test("a puzzle file is loaded, its error shown in place, and its names stay text", async (t) => {
  const page = await visit(t);
  const file = shipped("wolf-goat-cabbage.toml").replace("cross alone", "<img src=x onerror=alert(1)>");
  await load(page, "river.toml", file.replace("cargo == farmer", "cargo == framer"));
  await see(page, "did you mean `farmer`?");
  await press(page, /Go to line/);
  assert.equal(
    await text(page).evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd)),
    'framer"',
  );
  await text(page).fill(file);
  await follow(page, "Play");
  await see(page, "Moves to the goal: 7");
  await press(page, "take the goat");
  await see(page, "<img src=x onerror=alert(1)>");
  assert.equal(await page.locator("main img").count(), 0);
});

test("language, theme, view and a reload keep Play's history and Watch's place", async (t) => {
  const page = await visit(t, at({ puzzle: "jugs:3,5", goal: "4" }));
  await press(page, "Next layer");
  await press(page, "Next layer");
  const place = await field(page, "Step of the search").inputValue();
  await follow(page, "Play");
  await press(page, "fill B");
  await press(page, "pour B A");
  await seeState(page, "3,2");
  await press(page, "中文");
  await seeFigure(page, "已走步数", 2);
  await press(page, "English");
  await press(page, "Light / dark");
  await follow(page, "Map");
  await seeFigure(page, "From the start", 2);
  await page.reload();
  await follow(page, "Watch");
  assert.equal(await field(page, "Step of the search").inputValue(), place);
  await follow(page, "Play");
  await press(page, "Undo");
  await seeState(page, "0,5");
});

test("a server that goes is explained, and Watch goes on when it is back", { skip: Boolean(site) }, async (t) => {
  const [own, stop] = await serve();
  t.after(stop);
  const page = await visit(t, `${own}#puzzle=hanoi:3,7`);
  await seeState(page, "AAAAAAA");
  await page.locator(".node svg").waitFor();
  await stop();
  await press(page, "Skip to the end");
  await see(page, "is that still running?");
  t.after((await serve(new URL(own).port))[1]);
  await seeState(page, "CCCCCCC");
  assert.ok(await page.locator("#connection").isHidden());
});

test("what a finger draws outlasts a change of size", async (t) => {
  const page = await visit(t, editing(), PHONE);
  await retype(page, "Rows", "4");
  await seeText(page, `${MAZE}....\n`);
  await eventually(() => page.locator(".board .floor").count(), 16);
  const hand = await finger(page);
  await hand.drag(await cell(page, [4, 4], [3, 0]), await cell(page, [4, 4], [3, 2]));
  await seeText(page, `${MAZE}###.\n`);
  await page.keyboard.press("ArrowUp");
  await seeText(page, `${MAZE}###.\n....\n`);
});

/** Gives the state. */
async function shuffle(page, seed) {
  await page.evaluate((now) => (Date.now = () => now), seed);
  await press(page, "Shuffle");
  await eventually(async () => (await field(page, "Shuffled to").inputValue()) === (await stateOf(page)), true);
  return stateOf(page);
}

test("Shuffle gives what scramble gives, and a later edit of the file still shows", async (t) => {
  const tiles = await visit(t, at({ puzzle: "tiles:3x3", start: "2 1 3 4 5 6 7 8 0", view: "edit" }));
  assert.equal(await shuffle(tiles, 5), command(["scramble", "tiles:3x3", "--seed", "5"]));
  await follow(tiles, "Watch");
  await press(tiles, /From both ends/);
  await press(tiles, "Skip to the end");
  await see(tiles, "Solved.");

  const file = shipped("sokoban.xsb");
  const page = await visit(t, at({ puzzle: "sokoban:a.xsb", file, view: "edit" }));
  assert.equal(await shuffle(page, 7), command(["scramble", "sokoban:a.xsb", "--seed", "7"], { "a.xsb": file }));
  await follow(page, "Map");
  await seeFigure(page, "From the start", 0);
  await eventually(async () => /^\d+$/.test(await page.locator(".figures dd").nth(1).textContent()), true);
  await follow(page, "Edit");
  await text(page).fill("#####\n#@$.#\n#####\n");
  await seeState(page, "#####|#@$.#|#####");
});

const FIRE = "1\n4 5\n#####\n#J..#\n#.#..\n#F###\n";

test("Shuffle keeps a problem's case, and an edited case does not stand with the judge's answer", async (t) => {
  const page = await visit(t);
  await paste(page, "uva11624", FIRE);
  await follow(page, "Edit");
  const given = await field(page, "Start").inputValue();
  assert.match(given, /^4 5\n#####\n#J/);
  await page.locator(".output").waitFor();
  await see(page, "other than the number of moves");
  const state = await shuffle(page, 1);
  assert.equal(await field(page, "Start").inputValue(), given);
  await see(page, "is not its answer");
  assert.equal(await page.locator(".output").count(), 0);
  await follow(page, "Play");
  await seeState(page, state);
  await press(page, "Show that case");
  await page.locator(".output").waitFor();
});

test("input that is typed over survives a reload", async (t) => {
  const page = await visit(t);
  await paste(page, "hdu1495", "7 4 3\n0 0 0\n");
  await follow(page, "Edit");
  await field(page, "Input").fill("4 1 3\n0 0 0\n");
  await page.reload();
  assert.equal(await field(page, "Input").inputValue(), "4 1 3\n0 0 0\n");
});

test("an error does not move the line that is being typed", async (t) => {
  for (const options of [{}, PHONE]) {
    const page = await visit(t, at({ puzzle: "blocks:k.txt", file: shipped("klotski.txt"), view: "edit" }), options);
    await page.locator(".goal svg").waitFor();
    await text(page).evaluate((area) => area.scrollIntoView({ block: "center" }));
    await text(page).press("Control+End");
    const { y } = await text(page).boundingBox();
    const hasStayed = async () => Math.abs((await text(page).boundingBox()).y - y) < 60;
    await page.keyboard.type("?");
    await page.locator(".error").waitFor();
    assert.ok(await hasStayed());
    assert.ok((await page.locator(".error").boundingBox()).y < page.viewportSize().height - 40);
    await page.keyboard.press("Backspace");
    await page.locator(".goal svg").waitFor();
    assert.ok(await hasStayed());
  }
});

test("a problem's limit on moves follows the case that is typed", async (t) => {
  const page = await visit(t);
  const map = "@A.B.\na*.*.\n*..*^\nc..b*\n";
  assert.equal(await paste(page, "hdu1429", `4 5 16\n${map}`), "-1\n");
  await see(page, "Depth limit: 15");
  await follow(page, "Edit");
  await field(page, "Start").fill(`4 5 30\n${map}`);
  await see(page, "Depth limit: 29");
  await follow(page, "Play");
  await see(page, "Moves to the goal: 16");
});

test("an edited case is still the one to go back to", async (t) => {
  const page = await visit(t);
  await paste(page, "hdu1495", "7 4 3\n4 1 3\n0 0 0\n");
  await retype(page, "Case, of 2", "2");
  await page.keyboard.press("Enter");
  await eventually(() => page.url().includes("case=1"), true);
  await follow(page, "Edit");
  await field(page, "Metric").fill("x");
  await see(page, "is not its answer");
  assert.equal(await field(page, "Case, of 2").inputValue(), "2");
});

test("text that is not used says so, in Edit and in Play", async (t) => {
  const page = await visit(t, editing());
  await field(page, "Puzzle").fill("tiles:3x3");
  await see(page, "the text below is not used");
  await follow(page, "Play");
  await see(page, "“Puzzle file” is not used");
});

test("a map that cuts no corners is not redrawn as one that does, and the page says why", async (t) => {
  const file = "type octile\nheight 2\nwidth 2\nmap\n.@\n..\n";
  const page = await visit(t, editing({ file, start: "1,1" }));
  await seeState(page, "1,1");
  assert.equal(await page.getByRole("button", { name: "Wall" }).count(), 0);
  await see(page, "A Moving AI map is edited as text");
  await field(page, "Goal").fill("2,2");
  await page.getByRole("button", { name: "Shuffle" }).waitFor();
});
