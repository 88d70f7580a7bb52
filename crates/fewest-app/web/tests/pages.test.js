// What every page shows: goals, Chinese, a phone, the dark, and saved pages.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  PHONE,
  address,
  at,
  fewest,
  field,
  follow,
  goTo,
  press,
  see,
  seeFigure,
  shipped,
  site,
  visit,
  usePlayground,
} from "./harness.js";

usePlayground();

const CHINESE_PHONE = { ...PHONE, locale: "zh-CN", colorScheme: "dark" };
const VIEWS = ["edit", "watch", "play", "map"];
/** Their maps are charts that take a search's whole time. */
const VAST = /lights-out|more-tiles/;

test("goals are drawn or said, and Rush Hour has a red car and an exit", async (t) => {
  const page = await visit(t, at({ puzzle: "blocks:k.txt", file: shipped("klotski.txt"), view: "play" }));
  await page.locator(".goal svg").waitFor();
  await goTo(page, at({ puzzle: "a.toml", file: shipped("lights-out.toml"), view: "edit" }));
  await see(page, "Goal: put out every light");
  await goTo(page, at({ puzzle: "a.toml", file: shipped("knight.toml").replace(/^aim.*/gm, ""), view: "edit" }));
  await see(page, "Goal, for example:");
  await goTo(page, at({ puzzle: "rush-hour:GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo", view: "play" }));
  await see(page, "drive the red car to the exit");
  await page.locator(".board polygon.red").waitFor();
  assert.ok((await page.locator(".board rect.red").count()) > 1);
});

test("every card opens every view in Chinese, in the dark, on a phone", async (t) => {
  const page = await visit(t, address, CHINESE_PHONE);
  await see(page, "十道经典题");
  const links = await page.locator(".card").evaluateAll((cards) => cards.map((card) => card.href));
  assert.ok(links.length >= 35);
  for (const link of links) {
    await goTo(page, link.replace("view=watch", "view=edit"));
    for (const view of VAST.test(link) ? ["edit", "play"] : VIEWS) {
      if (view !== "edit") await page.locator(`#tab-${view}`).click();
      await page
        .locator(`main:has(#tab-${view}[aria-current]):has(.goal:not(:empty)) :is(.board, .chart) svg`)
        .first()
        .waitFor();
      const seen = await page.evaluate(() => {
        scrollTo(0, 0);
        const texts = [...document.querySelectorAll("h1, h3, .goal, .status, .help, button, dt")];
        const [board, , undo] = document.querySelectorAll(".play .board, .play button");
        return {
          isNarrow: document.documentElement.scrollWidth <= innerWidth,
          error: document.querySelector(".error")?.textContent,
          english: texts.flatMap((text) => text.textContent.replace(/Python|English/, "").match(/[a-z]{3,}/g) ?? []),
          isOnFirstScreen: !board || undo.getBoundingClientRect().bottom <= innerHeight,
        };
      });
      // A graph's nodes have the names that its file gives.
      const english = link.includes("more-graph") ? seen.english : [];
      assert.deepEqual(
        seen,
        { isNarrow: true, error: undefined, english, isOnFirstScreen: true },
        `${view} ${link.slice(0, 99)}`,
      );
    }
  }
});

test("errors and boards are Chinese too, and labels fit on a phone", async (t) => {
  const page = await visit(t, at({ puzzle: "maze:a.txt", file: "s.?\n..t" }), CHINESE_PHONE);
  await see(page, /无法识别的格子：`\?`[^]*第 1 行第 3 列[^]*提示：格子只能是/);
  await goTo(page, at({ puzzle: "a.toml", file: shipped("wolf-goat-cabbage.toml"), view: "play" }));
  await page.locator(".board").getByText("白菜").waitFor();
  await press(page, "English");
  const label = await page.locator(".board").getByText("cabbage").boundingBox();
  assert.ok(label.x > (await page.locator(".board").boundingBox()).x && label.height > 12);
  await goTo(page, at({ puzzle: "tiles:3x3", view: "map" }));
  await see(page, "181,440 states within 31 moves");
  assert.ok((await page.locator(".chart text").first().boundingBox()).height > 12);
});

test("a saved page works offline, says what was found, and follows the reader's language and theme", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "fewest-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const saved = (name, options) => visit(t, pathToFileURL(join(folder, name)).href, options);
  writeFileSync(join(folder, "shut.txt"), "s#t\n");
  execFileSync(fewest, ["solve", "jugs:3,5", "--goal", "4", "--picture", "jugs.html"], { cwd: folder });
  execFileSync(fewest, ["census", "hanoi:3,2", "--to-goal", "--picture", "layers.html"], { cwd: folder });
  spawnSync(fewest, ["solve", "maze:shut.txt", "--picture", "shut.html"], { cwd: folder });
  await see(await saved("shut.html"), "unsolvable");
  await see(await saved("layers.html"), "distances to the goal");

  const page = await saved("jugs.html", CHINESE_PHONE);
  await press(page, "单步");
  await see(page, "1. 装满 B");
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(28, 34, 44)");
  await press(page, "English");
  await field(page, "Frame").fill("4");
  await see(page, "4 / 6");
  await press(page, "Play");
  await see(page, "6. pour B A");
});

test("a search can be stopped, and the next one runs", async (t) => {
  const page = await visit(t, at({ puzzle: "hanoi:4,30", view: "map" }));
  await page.locator(".waiting button").click();
  await see(page, "You stopped the search");
  await follow(page, "Play");
  await press(page, "A-B");
  await seeFigure(page, "Moves made", 1);
});

test("the static site makes no request once it has loaded", { skip: !site }, async (t) => {
  const page = await visit(t);
  await see(page, "The ten classic problems");
  const requests = [];
  page.context().on("request", (request) => request.url().startsWith("http") && requests.push(request.url()));
  await follow(page, "Sliding tiles, 4 × 4");
  await page.locator("#tab-map").click();
  await page.locator(".waiting button").click();
  await follow(page, "Play");
  await press(page, "中文");
  await see(page, "距目标还有");
  assert.deepEqual(requests, []);
});
