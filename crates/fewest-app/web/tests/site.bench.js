// Times Klotski's map from the server and from the static site, in turn. harness.js has the settings; SITE is needed.

import { host, launch, serve, shipped, site } from "./harness.js";

const RUNS = 7;
const klotski = new URLSearchParams({ puzzle: "blocks:klotski.txt", file: shipped("klotski.txt"), view: "play" });

/** From the click on Map until it is shown, in a page that has loaded and has made no map yet. */
async function milliseconds(browser, address) {
  const page = await browser.newPage();
  await page.goto(`${address}#${klotski}`);
  await page.getByText("Moves to the goal: 81").waitFor();
  const time = await page.evaluate(async () => {
    const began = performance.now();
    document.getElementById("tab-map").click();
    while (!document.querySelector("canvas.graph")) await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - began;
  });
  await page.close();
  return time;
}

const browser = await launch();
const sides = [await serve(), await host(site)];
const times = [[], []];
for (let run = 0; run < RUNS; run++) {
  for (const [side, [address]] of sides.entries()) times[side].push(await milliseconds(browser, address));
}
const [server, browserOnly] = times.map((own) => own.toSorted((a, b) => a - b)[RUNS >> 1]);
console.log(
  `server ${server.toFixed()} ms, site ${browserOnly.toFixed()} ms: ${(browserOnly / server).toFixed(2)} times`,
);
await browser.close();
for (const [, stop] of sides) await stop();
