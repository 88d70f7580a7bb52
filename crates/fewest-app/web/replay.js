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
  const { width, height } = drawn.viewBox.baseVal;
  Object.assign(drawn.style, { minWidth: `${width * LEAST_SCALE}px`, minHeight: `${height * LEAST_SCALE}px` });
  part("place").textContent = `${slider.value} / ${last}`;
  translate();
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
part("frame").scrollLeft = (part("frame").scrollWidth - part("frame").clientWidth) / 2;
