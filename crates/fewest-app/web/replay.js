// Steps through the frames of an exported replay.

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const slider = /** @type {HTMLInputElement} */ (part("slider"));
const pictures = [...document.querySelectorAll("template")];
const last = pictures.length - 1;
let timer = 0;

/** @param {number} index */
function show(index) {
  slider.valueAsNumber = index;
  part("frame").replaceChildren(pictures[slider.valueAsNumber].content.cloneNode(true));
  part("place").textContent = `${slider.value} / ${last}`;
}

/** @param {number} index */
function stopAt(index) {
  clearInterval(timer);
  timer = 0;
  part("play").textContent = "Play";
  show(index);
}

function play() {
  if (slider.valueAsNumber === last) show(0);
  part("play").textContent = "Pause";
  const advance = () => (slider.valueAsNumber + 1 >= last ? stopAt : show)(slider.valueAsNumber + 1);
  timer = setInterval(advance, Math.min(700, Math.max(80, 12000 / pictures.length)));
}

slider.max = String(last);
slider.oninput = () => stopAt(slider.valueAsNumber);
part("back").onclick = () => stopAt(slider.valueAsNumber - 1);
part("step").onclick = () => stopAt(slider.valueAsNumber + 1);
part("play").onclick = () => (timer ? stopAt(slider.valueAsNumber) : play());
show(0);
