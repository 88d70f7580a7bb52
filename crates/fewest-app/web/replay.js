// Steps through the frames of an exported replay.

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const slider = /** @type {HTMLInputElement} */ (part("slider"));
const pictures = [...document.querySelectorAll("template")];
const last = pictures.length - 1;
/** A picture that does not fit at this scale scrolls, so that its labels can still be read. */
const LEAST_SCALE = 0.85;
let timer = 0;
let isChinese = navigator.language.startsWith("zh");

/** Each text that has a translation carries it. */
function translate() {
  document.documentElement.lang = isChinese ? "zh-CN" : "en";
  for (const { dataset, firstChild } of /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll("[data-zh]")
  )) {
    if (!firstChild) continue;
    dataset.en ??= firstChild.textContent ?? "";
    firstChild.textContent = (isChinese ? dataset.zh : dataset.en) ?? "";
  }
  part("play").textContent = (timer ? ["Pause", "暂停"] : ["Play", "播放"])[Number(isChinese)];
  slider.ariaLabel = isChinese ? "帧" : "Frame";
}

/** @param {number} index */
function show(index) {
  slider.valueAsNumber = index;
  part("frame").replaceChildren(pictures[slider.valueAsNumber].content.cloneNode(true));
  const drawn = /** @type {SVGSVGElement} */ (part("frame").firstElementChild);
  liftCaptions(drawn);
  if (drawn.querySelector("text")) keepReadable(drawn, changedShapes(drawn, slider.valueAsNumber));
  part("place").textContent = `${slider.value} / ${last}`;
  translate();
}

/**
 * @param {SVGSVGElement} drawn
 * @param {number} index
 * @returns {Element[]} Those that the frame before lacks; or for the first frame, the next.
 */
function changedShapes(drawn, index) {
  const other = pictures[index > 0 ? index - 1 : Math.min(1, last)].content.firstElementChild;
  const same = new Set([...(other?.children ?? [])].map((shape) => shape.outerHTML));
  return [...drawn.children].filter((shape) => !same.has(shape.outerHTML));
}

/** @param {SVGSVGElement} drawn Its captions become text of the page, which does not shrink with it. */
function liftCaptions(drawn) {
  const captions = /** @type {NodeListOf<SVGElement>} */ (drawn.querySelectorAll("[data-caption]"));
  const lines = [...captions].map((caption) => {
    const line = Object.assign(document.createElement("span"), { textContent: caption.textContent });
    if (caption.dataset.zh) line.dataset.zh = caption.dataset.zh;
    caption.remove();
    return line;
  });
  part("captions").replaceChildren(...lines);
}

/**
 * @param {SVGSVGElement} drawn
 * @param {Element[]} changed Are scrolled to.
 */
function keepReadable(drawn, changed) {
  const { width, height } = drawn.viewBox.baseVal;
  Object.assign(drawn.style, { minWidth: `${width * LEAST_SCALE}px`, minHeight: `${height * LEAST_SCALE}px` });
  const boxes = (changed.length > 0 ? changed : [drawn]).map((shape) => shape.getBoundingClientRect());
  const frame = part("frame").getBoundingClientRect();
  /** @type {(first: "left" | "top", last: "right" | "bottom") => number} */
  const offCentre = (first, last) => {
    const ends = Math.min(...boxes.map((box) => box[first])) + Math.max(...boxes.map((box) => box[last]));
    return (ends - frame[first] - frame[last]) / 2;
  };
  part("frame").scrollBy(offCentre("left", "right"), offCentre("top", "bottom"));
}

/** @param {number} index */
function stopAt(index) {
  clearInterval(timer);
  timer = 0;
  show(index);
}

function play() {
  if (slider.valueAsNumber === last) show(0);
  const advance = () => (slider.valueAsNumber + 1 >= last ? stopAt : show)(slider.valueAsNumber + 1);
  timer = setInterval(advance, Math.min(700, Math.max(80, 12000 / pictures.length)));
  translate();
}

slider.max = String(last);
slider.oninput = () => stopAt(slider.valueAsNumber);
part("back").onclick = () => stopAt(slider.valueAsNumber - 1);
part("step").onclick = () => stopAt(slider.valueAsNumber + 1);
part("play").onclick = () => (timer ? stopAt(slider.valueAsNumber) : play());
part("language").onclick = () => {
  isChinese = !isChinese;
  translate();
};
show(0);
