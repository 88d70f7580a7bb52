// A piece goes where the hand takes it, however roughly.

import assert from "node:assert/strict";
import { test } from "node:test";
import { finger, mouse, placesOn } from "./hands.js";
import {
  PHONE,
  at,
  cardAt,
  cards,
  cell,
  command,
  engine,
  eventually,
  goTo,
  press,
  see,
  seeFigure,
  seeState,
  shipped,
  stateOf,
  usePlayground,
  visit,
} from "./harness.js";

usePlayground();

/** In shares of a cell. */
const GRABS = [
  [0.4, -0.35],
  [-0.4, 0.35],
  [0.3, 0.4],
  [-0.35, -0.4],
];
const OVERSHOOT = 0.3;
const DRIFT = 0.25;
const TALL = { viewport: { width: 1280, height: 1000 } };
const SOKOBAN = { puzzle: "sokoban:a.xsb", file: shipped("sokoban.xsb") };
/** Its rows and columns, and the step from cell to cell of each letter. */
const LEVEL_SIZE = [6, 8];
const WAYS = { l: [0, -1], r: [0, 1], u: [-1, 0], d: [1, 0] };

/** The start, and a state halfway along a solution. */
async function someStates(page, scene) {
  const { start, goal } = await engine(page, "open", { scene });
  const { states = [] } = goal === null ? {} : await engine(page, "solve", { scene });
  return new Set([start, states[states.length >> 1] ?? start]);
}

/** Held off its centre, and let go past its place and to one side. Each `turn` misses in another way. */
function roughly(position, place, [from, to], turn) {
  const [a, b] = [place(from), place(to)];
  const length = Math.hypot(b[0] - a[0], b[1] - a[1]);
  const [across, down] = [(b[0] - a[0]) / length, (b[1] - a[1]) / length];
  const drift = turn % 2 ? DRIFT : -DRIFT;
  const miss = [across * OVERSHOOT - down * drift, down * OVERSHOOT + across * drift];
  const grab = GRABS[turn % GRABS.length];
  const dropped = position.board === "grid" ? [miss[0] + grab[0], miss[1] + grab[1]] : miss;
  return [place(from, grab), place(to, dropped)];
}

test("every move of two states of each card is made by a rough drag, or else by presses", async (t) => {
  const page = await visit(t, undefined, TALL);
  const hand = mouse(page);
  let dragged = 0;
  for (const card of await cards(page)) {
    for (const state of await someStates(page, card.scene)) {
      const position = await engine(page, "position", { scene: card.scene, state });
      await goTo(page, cardAt(card, { view: "play", at: state }));
      await page.locator(".play").waitFor();
      await seeState(page, state);
      await page.locator(".goal:not(:empty)").waitFor();
      const place = await placesOn(page, position.drawing);
      for (const move of position.moves.filter(({ drags, presses }) => drags.length + presses.length > 0)) {
        // A slide's other drags are those that stop short.
        const held = move.drags.filter(([from], index) => move.drags[index - 1]?.[0] !== from);
        if (held.length > 0) await hand.drag(...roughly(position, place, held[dragged % held.length], dragged++));
        else for (const part of move.presses[0]) await hand.tap(place(part, GRABS[0]));
        await eventually(() => stateOf(page), move.state, `${card.id}: ${move.label} from ${state}`);
        await page.keyboard.press("z");
        await eventually(() => stateOf(page), state);
      }
    }
  }
  assert.ok(dragged > 200, dragged);
});

test("a car follows the pointer, and stops at the last legal place however far it is dragged", async (t) => {
  const page = await visit(t, at({ puzzle: `rush-hour:BB..../...C../AA.C..${"/......".repeat(3)}`, view: "play" }));
  const size = [6, 6 + 20 / 36];
  const hand = mouse(page);
  await hand.down(await cell(page, size, [2, 0]));
  const dropped = await cell(page, size, [2.8, 4]);
  await hand.move(dropped);
  const [before, after] = [await cell(page, size, [2, 0]), await page.locator(".lifted").getAttribute("transform")];
  const units = after.match(/[\d.]+/g).map(Number);
  assert.ok(Math.abs(units[0] / units[1] - (dropped[0] - before[0]) / (dropped[1] - before[1])) < 0.2, after);
  assert.equal(await page.locator(".overlay .held").count(), 2);
  await hand.up();
  await eventually(async () => (await stateOf(page)).slice(12, 18), "oAACoo");
  assert.equal(await page.locator(".lifted").count(), 0);
});

test("Sokoban is walked by arrows, by drags and by taps, and only its pushes count", async (t) => {
  const files = { "a.xsb": SOKOBAN.file };
  const letters = JSON.parse(command(["solve", "sokoban:a.xsb", "--json"], files)).moves.join("");
  for (const means of ["arrows", "drags", "taps"]) {
    const page = await visit(t, at({ ...SOKOBAN, view: "play" }), means === "taps" ? PHONE : {});
    await see(page, "Only pushes count");
    await page.locator(".goal:not(:empty)").waitFor();
    const hand = means === "taps" ? await finger(page) : mouse(page);
    const [corner, inner] = [await cell(page, LEVEL_SIZE, [0, 0]), await cell(page, LEVEL_SIZE, [1, 1])];
    const place = ([row, col]) => [col, row].map((cells, axis) => corner[axis] + cells * (inner[axis] - corner[axis]));
    let player = [3, 1];
    for (const letter of letters.toLowerCase()) {
      const next = [player[0] + WAYS[letter][0], player[1] + WAYS[letter][1]];
      const [from, to] = [player, next].map(place);
      if (means === "arrows")
        await page.keyboard.press({ l: "ArrowLeft", r: "ArrowRight", u: "ArrowUp", d: "ArrowDown" }[letter]);
      else await (means === "drags" ? hand.drag(from, to) : hand.tap(to));
      player = next;
    }
    await see(page, "Solved!");
    await seeFigure(page, "Pushes made", 6);
    assert.equal(await page.locator(".route").textContent(), letters, means);
  }
});

test("a player who is dragged into a box pushes it that way, though it could go the other way too", async (t) => {
  const file = "#######\n#     #\n# @$ .#\n#     #\n#######\n";
  const page = await visit(t, at({ puzzle: "sokoban:a.xsb", file, view: "play" }));
  await page.locator(".goal:not(:empty)").waitFor();
  const drag = async (from, to) => mouse(page).drag(await cell(page, [5, 7], from), await cell(page, [5, 7], to));
  await drag([2, 2], [2, 3]);
  await eventually(async () => (await stateOf(page)).split("|")[2], "#__@$.#");
  await drag([2, 4], [2, 3]);
  await eventually(async () => (await stateOf(page)).split("|")[2], "#__$@.#");
});

test("on a phone every quick tap counts, a drag walks a corridor, and Restart can be undone", async (t) => {
  const file = `s${".".repeat(19)}\n${"#".repeat(19)}.\nt${".".repeat(19)}\n`;
  const page = await visit(t, at({ puzzle: "maze:a.txt", file, view: "play" }), PHONE);
  await page.locator(".goal:not(:empty)").waitFor();
  const hand = await finger(page);
  const places = (...cells) => Promise.all(cells.map((own) => cell(page, [3, 20], own)));
  for (const place of await places([0, 1], [0, 2], [0, 3], [0, 4], [0, 3])) await hand.tap(place);
  await seeFigure(page, "Moves made", 5);
  await hand.drag(...(await places([0, 3], [0.4, 9], [0.6, 18.6], [1.8, 19.2], [2.3, 12], [2, 6])));
  await seeState(page, "3,7");
  await seeFigure(page, "Moves made", 36);
  await press(page, "Restart");
  await seeState(page, "1,1");
  await press(page, "Undo");
  await seeState(page, "3,7");
  await press(page, "Undo");
  await seeFigure(page, "Moves made", 35);
});

test("a player is led round a box, a box is dragged far, a click walks a line, and a row wraps", async (t) => {
  const file = "########\n#      #\n# $   .#\n#@     #\n########\n";
  const page = await visit(t, at({ puzzle: "sokoban:a.xsb", file, view: "play" }));
  const drag = async (size, ...cells) => {
    await page.locator(".goal:not(:empty)").waitFor();
    await mouse(page).drag(...(await Promise.all(cells.map((own) => cell(page, size, own)))));
  };
  const seeRoute = (expected) => eventually(() => page.locator(".route").allTextContents(), [expected]);
  await drag([5, 8], [3, 1], [2, 1], [1.5, 1.6], [1.2, 1.9], [1, 2]);
  await seeRoute("uur");
  await drag([5, 8], [2, 2], [2.2, 5.3]);
  await seeRoute("uurldRRR");

  await goTo(page, at({ puzzle: "maze:a.txt", file: "s...#.\n.....t\n", view: "play" }));
  await seeState(page, "1,1");
  await drag([2, 6], [0, 3]);
  await seeRoute("R R R");
  await goTo(page, at({ puzzle: "loopover:3x3", view: "play" }));
  await see(page, "Solved!");
  await page.locator(".goal svg").waitFor();
  await drag([3, 3], [1, 2], [1, 2.8]);
  await seeRoute("2R");
});
