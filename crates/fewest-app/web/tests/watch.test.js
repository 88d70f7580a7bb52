// Watch teaches the loop, and claims only what is so.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  boxes,
  at,
  command,
  field,
  follow,
  goBack,
  paste,
  press,
  retype,
  see,
  seeFigure,
  shipped,
  usePlayground,
  visit,
} from "./harness.js";

usePlayground();

const OPEN_MAZE = { puzzle: "maze:a.txt", file: "s....\n.....\n.....\n.....\n....t\n" };
const lit = (page) => page.locator(".code mark").textContent();
const status = (page) => page.locator(".status").textContent();

test("the loop runs line by line, in Python or C++", async (t) => {
  const page = await visit(t, at(OPEN_MAZE));
  for (const line of ["popleft", "for new in moves", "if new in dist", "dist[new] =", "queue.append", "is_goal(new)"]) {
    await press(page, "Next line");
    assert.ok((await lit(page)).includes(line), line);
  }
  await press(page, "C++");
  assert.match(await lit(page), /is_goal\(next\)/);
  await press(page, "Next layer");
  await press(page, "Next layer");
  assert.deepEqual(await page.locator(".overlay .distance").allTextContents(), ["0", "1", "1", "2", "2", "2"]);
  assert.equal(await page.locator(".overlay .expanding").count(), 1);
  await press(page, "Previous state");
  await see(page, "New states: 2");
  await field(page, "Lines a second").selectOption("2000");
  await press(page, "Run");
  await see(page, "The fewest moves: 8");
});

test("off the grid a tree grows, with moves to reached states struck out", async (t) => {
  const page = await visit(t, at({ puzzle: "jugs:3,5", goal: "4" }));
  const nodes = () => page.locator(".tree .node").evaluateAll((all) => all.map((node) => node.title));
  await press(page, "Next state");
  assert.deepEqual(await nodes(), ["0,0", "3,0", "0,5"]);
  await press(page, "Next state");
  assert.deepEqual(await nodes(), ["0,0", "3,0", "3,5", "0,3", "0,5"]);
  assert.equal(await page.locator(".node.expanding s[title='0,0']").textContent(), "empty A");
  await page.locator(".states svg text").first().waitFor();
  const heights = (await boxes(page, ".states svg text")).map(({ height }) => height);
  assert.ok(Math.min(...heights) >= 10);
});

test("the level-order tree is nodes and edges, with distances", async (t) => {
  const page = await visit(t);
  await follow(page, "Level order traversal");
  await press(page, "Skip to the end");
  await see(page, "Every state has been reached. The last layer: 3");
  assert.deepEqual(
    await page.locator(".board > svg:first-child text").allTextContents(),
    "8 3 10 1 6 14 4 7 13".split(" "),
  );
  assert.deepEqual(await page.locator(".overlay .distance").allTextContents(), [..."011222333"]);
});

test("both ends have two queues, a meeting and a sum, and count no state twice", async (t) => {
  const page = await visit(t, at(OPEN_MAZE));
  await press(page, "From both ends: 25 states");
  await press(page, "Next layer");
  await see(page, "The start's queue (2)");
  await see(page, "The goal's queue (1)");
  await press(page, "Skip to the end");
  await see(page, "4 from the start + 1 + 3 from the goal = 8 moves");
  assert.equal(await page.locator(".overlay .meeting").count(), 2);
  await seeFigure(page, "Reached", 25);
});

test("a long solution is listed whole or marked as cut, under its own last board", async (t) => {
  const hanoi = await visit(t, at({ puzzle: "hanoi:3,9" }));
  await press(hanoi, "Skip to the end");
  assert.equal((await hanoi.locator(".route").textContent()).split(" ").length, 511);
  const jugs = await visit(t, at({ puzzle: "jugs:30000,30001", goal: "15000" }));
  await press(jugs, "Skip to the end");
  await see(jugs, /These are the first 20,000 of its [\d,]+ moves/);
  await jugs.getByLabel(/^Board: .*15000/).waitFor();
});

test("a replay that is cut short ends as the engine says", async (t) => {
  const tiles = await visit(t, at({ puzzle: "tiles:4x4", start: "2 1 3 4 5 6 7 8 9 10 11 12 13 14 15 0" }));
  await press(tiles, "Skip to the end");
  await see(tiles, /The replay ends here.* Unsolvable: parity/);
  await see(tiles, /… and [\d,]+ more/);
  const start = [20, ...Array.from({ length: 19 }, (_, index) => ((index * 7) % 19) + 1)].join(" ");
  const pancakes = await visit(t, at({ puzzle: "pancake:20", start }));
  await press(pancakes, "Skip to the end");
  await see(pancakes, /The replay ends here.* Solved/);
  const aimless = await visit(t, at({ puzzle: "jugs:100000,100001" }));
  await press(aimless, "Skip to the end");
  assert.match(await status(aimless), /^The replay ends here, after 200,000 states, though the search would go on\./);
});

test("a depth limit is shown, is never success or a dead end, and stays with its puzzle", async (t) => {
  const limited = await visit(t, at({ puzzle: "jugs:3,5", goal: "4", maxDepth: 2 }));
  await see(limited, "Depth limit: 2");
  await press(limited, "Skip to the end");
  assert.equal(await status(limited), "No solution lies within the depth limit of 2.");
  await follow(limited, "Map");
  await seeFigure(limited, "To the goal", "Not known");
  assert.equal(await limited.getByText("Dead end").count(), 0);

  for (const card of ["Growing grass", "Invasion of the Milkweed"]) {
    const page = await visit(t);
    await follow(page, card);
    await follow(page, "Edit");
    await field(page, "Puzzle").fill("jugs:3,5");
    await field(page, "Goal").fill("4");
    await follow(page, "Watch");
    await press(page, "Skip to the end");
    await see(page, "The fewest moves: 6");
  }
});

test("pasted input shows the judge's output, and each of its cases", async (t) => {
  assert.equal(await paste(await visit(t), "eight", "4 1 3\n7 2 6\n0 5 8\n1 2 3\n4 5 6\n7 8 0\n"), "7\n");
  const page = await visit(t);
  assert.equal(await paste(page, "hdu1495", "7 4 3\n4 1 3\n0 0 0\n"), "NO\n3\n");
  await press(page, "Skip to the end");
  await see(page, "Unsolvable");
  await retype(page, "Case, of 2", "2");
  await page.keyboard.press("Enter");
  await see(page, "The start is in the queue");
  await press(page, "Skip to the end");
  await see(page, "The fewest moves: 3");
  await goBack(page);
  assert.equal(await field(page, "Input").inputValue(), "7 4 3\n4 1 3\n0 0 0\n");
});

test("an input too large to draw still gets its answer", async (t) => {
  const page = await visit(t);
  const side = 200;
  const rows = Array(side).fill(".".repeat(side)).join("\n").slice(1, -1);
  assert.equal(await paste(page, "maze", `${side} ${side}\ns${rows}t\n`), `${2 * side - 2}\n`);
  await see(page, "This case cannot be drawn");
});

test("a graph, a clock, a table, many starts and words can each be watched to the end", async (t) => {
  for (const [problem, input, output, ending] of [
    ["cses1667", "5 5\n1 2\n1 3\n2 4\n3 4\n4 5\n", "4\n1 2 4 5\n", "The fewest moves: 3"],
    ["uva11624", "1\n4 5\n#####\n#J..#\n#.#..\n#F###\n", "5\n", "The fewest moves: 4"],
    ["poj3669", "3\n0 0 2\n0 2 4\n2 1 6\n", "3\n", "The fewest moves: 3"],
    ["poj2386", "3 4\nWW..\n..W.\nW...\n", "2\n", "The last layer: 0"],
    ["acwing173", "2 3\n100\n001\n", "0 1 1\n1 1 0\n", "The last layer: 1"],
    ["kama110", "3\ncold warm\ncord\ncard\nward\n", "5\n", "The fewest moves: 4"],
  ]) {
    const page = await visit(t);
    assert.equal(await paste(page, problem, input), output);
    await press(page, "Skip to the end");
    await see(page, ending);
  }
});

test("a line can be taken back, and from both ends every line that runs is lit", async (t) => {
  const page = await visit(t, at(OPEN_MAZE));
  const topOf = async (locator) => (await locator.boundingBox()).y;
  assert.ok((await topOf(page.getByText("From both ends"))) < (await topOf(page.locator(".board"))));
  await press(page, "From both ends: 25 states");
  await press(page, "Next layer");
  await see(page, "Now expand a layer of the goal's end");
  for (const line of ["while queue and other:", "dist, far = far, dist", "queue, other = other, queue"]) {
    await press(page, "Previous line");
    assert.equal((await lit(page)).trim(), line);
  }
  await press(page, "C++");
  assert.equal((await lit(page)).trim(), "swap(q, other);");
});

test("one of anything is not a plural", async (t) => {
  const page = await visit(t, at({ puzzle: "maze:a.txt", file: "s#t" }));
  await press(page, "From one end: 1 state");
});

test("a route that is shown passes verify, in either language", async (t) => {
  for (const [puzzle, file, fields, locale] of [
    ["sokoban:a.xsb", shipped("sokoban.xsb"), {}, "en"],
    ["a.toml", shipped("wolf-goat-cabbage.toml"), {}, "zh-CN"],
    ["maze:a.txt", OPEN_MAZE.file, {}, "zh-CN"],
    ["graph:a.csv", 'source,target\nOld Town,"Mill, North"\n"Mill, North",Zoo\n', { goal: "Zoo" }, "en"],
    ["jugs:3,5", "", { goal: "4" }, "en"],
  ]) {
    const page = await visit(t, at({ puzzle, file, ...fields }), { locale });
    await press(page, /Skip to the end|跳到结尾/);
    const route = await page.locator(".route").textContent();
    if (puzzle.startsWith("sokoban")) assert.match(route, /^[lurdLURD]+$/);
    const words = ["verify", puzzle, "--solution", route, ...(fields.goal ? ["--goal", fields.goal] : [])];
    assert.match(command(words, { [puzzle.split(":").at(-1)]: file }), /^A shortest solution/, route);
  }
});
