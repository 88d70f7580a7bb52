// Play does what the hand meant.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  at,
  cell,
  doubleClick,
  drag,
  dragBetween,
  eventually,
  figure,
  follow,
  goBack,
  goTo,
  press,
  see,
  seeFigure,
  seeState,
  shipped,
  spot,
  stateOf,
  usePlayground,
  visit,
} from "./harness.js";

usePlayground();

const playing = (fields) => at({ view: "play", ...fields });
const withFile = (name) => playing({ puzzle: name, file: shipped(name) });

test("the 8-puzzle is played by hints, keys and clicks, with no stray moves", async (t) => {
  const page = await visit(t);
  await follow(page, "The 8-puzzle");
  await follow(page, "Play");
  for (let left = 6; left > 0; left--) {
    await see(page, `Moves to the goal: ${left}`);
    await press(page, "Hint");
    const { x, y, width, height } = await page.locator(".overlay .hinted").boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
  }
  await see(page, "Solved!");
  await drag(page, [3, 3], [2, 2], [2, 1]);
  await drag(page, [3, 3], [2, 1], [2, 1], { button: "right" });
  await page.keyboard.press("ArrowUp");
  await seeState(page, "1 2 3 / 4 5 0 / 7 8 6");
  await seeFigure(page, "Moves made", 7);
});

test("a double click makes one move", async (t) => {
  const page = await visit(t, withFile("lights-out.toml"));
  await doubleClick(page, await cell(page, [5, 5], [2, 2]));
  await page.keyboard.press("1");
  await seeFigure(page, "Moves made", 2);
  await page.keyboard.press("z");
  await page.keyboard.press("z");
  await seeFigure(page, "Moves made", 0);
  await press(page, "press 2 2");
  await seeFigure(page, "Moves made", 1);
});

// The exit makes Rush Hour's picture wider than its cells.
for (const [card, size] of [
  ["Rush Hour, 6 × 6", [6, 6 + 20 / 36]],
  ["Sliding blocks, 5 × 4", [5, 4]],
]) {
  test(`${card} is solved by drags, held by each cell of a piece in turn`, async (t) => {
    const page = await visit(t);
    await follow(page, card);
    await follow(page, "Play");
    await see(page, /Moves to the goal: \d+/);
    const length = Number(await figure(page, "Fewest possible").textContent());
    const cols = Math.floor(size[1]);
    const places = await Promise.all(
      Array.from({ length: size[0] * cols }, (_, at) => cell(page, size, [Math.floor(at / cols), at % cols])),
    );
    for (let made = 0; made < length; made++) {
      await page.keyboard.press("h");
      const name = await page.locator("button.hinted").getAttribute("data-label");
      const cells = [...(await stateOf(page)).replaceAll("/", "")];
      const own = [...cells.keys()].filter((index) => cells[index] === name[0]);
      const ways = { U: -cols, D: cols, L: -1, R: 1 };
      const legs = [...name.matchAll(/([UDLR])(\d)/g)].map(([, way, far]) => ways[way] * far);
      const shift = name.includes(":") ? legs.reduce((a, b) => a + b) : name.slice(1) * (own[1] - own[0]);
      const held = own[made % own.length];
      await dragBetween(page, places[held], places[held + shift]);
      await see(page, made + 1 < length ? new RegExp(`goal: ${length - made - 1}$`) : "Solved!");
    }
    assert.ok(length > 50);
  });
}

test("a move and an undo show at once, while the distance is still sought", async (t) => {
  const start = "24 23 22 21 20 / 19 18 17 16 15 / 14 13 12 11 10 / 9 8 7 6 5 / 4 3 2 1 0";
  const page = await visit(t, playing({ puzzle: "tiles:5x5", start }));
  await see(page, "Moves to the goal: searching…");
  for (const key of ["ArrowUp", "ArrowLeft", "z"]) await page.keyboard.press(key);
  await seeState(page, start.replace("5 / 4 3 2 1 0", "0 / 4 3 2 1 5"));
  await seeFigure(page, "Moves made", 1);
  assert.match(await page.locator(".status").textContent(), /searching…/);
});

test("jugs, pegs, pancakes and river banks respond on the board, as the help says", async (t) => {
  const page = await visit(t, playing({ puzzle: "jugs:3,5", goal: "4" }));
  const help = () => page.locator(".help").textContent();
  const clickOn = async (text, index = 0) => {
    const { x, y, width, height } = await page
      .locator(".board text")
      .getByText(text, { exact: true })
      .nth(index)
      .boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
  };
  await clickOn("+", 1);
  await seeState(page, "0,5");
  await dragBetween(page, await spot(page, 0.75, 0.4), await spot(page, 0.25, 0.4));
  await seeState(page, "3,2");
  await clickOn("−");
  await seeState(page, "0,2");
  assert.match(await help(), /^To pour.* fills a jug.* Keys: 1–\d for the moves, H for a hint, Z to undo\.$/);

  await goTo(page, playing({ puzzle: "hanoi:3,2" }));
  await seeState(page, "AA");
  await clickOn("A");
  await clickOn("C");
  await seeState(page, "CA");
  await goTo(page, playing({ puzzle: "pancake:4", start: "3 1 2 4" }));
  await seeState(page, "3 1 2 4");
  await clickOn("2");
  await seeState(page, "2 1 3 4");

  await goTo(page, withFile("wolf-goat-cabbage.toml"));
  await clickOn("goat");
  await see(page, "Moves to the goal: 6");
  await clickOn("farmer");
  await see(page, "Moves to the goal: 5");
  await goTo(page, withFile("missionaries.toml"));
  for (const text of ["cannibals×3", "cannibals×3", "far"]) await clickOn(text);
  await page.getByLabel(/^Board: .*cannibals=1,2/).waitFor();
});

test("the focus stays on a button, and shows", async (t) => {
  const page = await visit(t, playing({ puzzle: "jugs:3,5", goal: "4" }));
  const focus = () =>
    page.evaluate(() => [document.activeElement.textContent, getComputedStyle(document.activeElement).outlineStyle]);
  await page.getByRole("button", { name: "fill A" }).focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await seeState(page, "0,5");
  assert.match((await focus()).join(), /[AB],solid$/);
  await page.getByRole("button", { name: "Undo" }).press("Enter");
  await seeState(page, "0,0");
  assert.deepEqual(await focus(), ["Undo", "solid"]);
});

test("Klotski's map can be walked, and follows the arrows when zoomed", async (t) => {
  const page = await visit(t, at({ puzzle: "blocks:k.txt", file: shipped("klotski.txt"), view: "map" }));
  await see(page, "25,955");
  for (let zooms = 0; zooms < 8; zooms++) await press(page, "Zoom in");
  const map = page.locator("canvas.graph");
  for (let steps = 0; steps < 10; steps++) await map.press("ArrowRight");
  await seeFigure(page, "To the goal", 71);
  // Each step leaves the window at this zoom, so the ring around the state stood on is brought to the middle.
  const hasRing = (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(canvas.width / 2 - 12, canvas.height / 2 - 12, 24, 24);
    return data.filter((red, index) => index % 4 === 0 && red === 0xd5 && data[index + 2] === 0).length > 20;
  };
  await eventually(() => map.evaluate(hasRing), true);
  await press(page, "Play from here");
  await see(page, "Moves to the goal: 71");
});

test("Play says what it counts from, and survives a bad address and a drag from nowhere", async (t) => {
  await see(await visit(t, playing({ puzzle: "maze:a.txt", file: "s.....st" })), "Fewest from where you began");
  const page = await visit(t, playing({ puzzle: "graph:a.txt", file: "a b\nb c\n", goal: "c", at: "zz" }));
  await see(page, "so this is its start");
  await dragBetween(page, await spot(page, 0.02, 0.02), await spot(page, 0.5, 0.5));
  await page.keyboard.press("1");
  await seeState(page, "b");
  await follow(page, "Map");
  await page.locator("canvas.graph").press("ArrowRight");
  await press(page, "Play from here");
  await seeState(page, "c");
  await goBack(page);
  await page.locator("canvas.graph").waitFor();
  await follow(page, "Play");
  await seeFigure(page, "Moves made", 1);
});
