// A mouse and a finger, and where on the screen a board's parts are.

import { isFirefox } from "./harness.js";

function handOf(down, move, up) {
  const drag = async (first, ...later) => {
    await down(first);
    for (const point of later) await move(point);
    await up();
  };
  return { down, move, up, drag, tap: (point) => drag(point) };
}

export function mouse(page) {
  const move = (point) => page.mouse.move(...point);
  const down = (point) => move(point).then(() => page.mouse.down());
  return handOf(down, move, () => page.mouse.up());
}

/** Firefox cannot be touched from here. There the mouse passes for a finger, which leaves the focus where it is. */
export async function finger(page) {
  if (isFirefox) {
    await page.evaluate(() => {
      let taps = 0;
      const disguise = (type, name, value) =>
        addEventListener(type, (event) => Object.defineProperty(event, name, { value: value() }), true);
      for (const type of ["pointerdown", "pointermove", "pointerup"]) disguise(type, "pointerType", () => "touch");
      disguise("click", "detail", () => ++taps);
      addEventListener("mousedown", (event) => event.target.closest(".board") && event.preventDefault(), true);
    });
    return mouse(page);
  }
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
  return handOf(
    (point) => touch("touchStart", point),
    (point) => touch("touchMove", point),
    () => touch("touchEnd"),
  );
}

/** Gives the place of a part of the board that shows this `drawing`, moved by shares of the part's size. */
export async function placesOn(page, { svg, parts }) {
  const box = await page.locator(".board:has(svg)").boundingBox();
  const scale = box.width / Number(svg.match(/width="([\d.]+)"/)[1]);
  return (part, [across, down] = [0, 0]) => {
    const [left, top, width, height] = parts[part];
    return [box.x + (left + (0.5 + across) * width) * scale, box.y + (top + (0.5 + down) * height) * scale];
  };
}
