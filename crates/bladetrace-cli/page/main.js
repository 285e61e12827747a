// Holds what is shown, and joins the controls to it.

import { Camera, steer } from "./camera.js";
import { Painter } from "./draw.js";
import { highlight, listEvents, make, markTimeline, menu, part } from "./panel.js";

/** @type {Page} */
const page = JSON.parse(part("data", HTMLScriptElement).text);
const canvas = part("view", HTMLCanvasElement);
const slider = part("time", HTMLInputElement);
const playButton = part("play", HTMLButtonElement);
const takeMenu = menu(
  "take",
  page.takes.map((take) => take.name),
  page.choice.take,
);
const methodMenu = menu("method", page.methods, page.choice.method);
const rateMenu = menu(
  "rate",
  page.rates.map((fps) => `${fps} fps`),
  page.choice.rate,
);
/** For each method, each rate. */
const chartCells = [...document.querySelectorAll("#chart [data-method]")];

/** @type {Shown} */
const shown = {
  take: page.takes[0],
  variant: page.takes[0].variants[0],
  time: 0,
  event: null,
  hidden: new Set(),
};
let camera = new Camera(shown.take.framing);
/** The animation frame that has been asked for, while playing. @type {number | null} */
let playing = null;

function redraw() {
  new Painter(canvas, camera).paint(shown);
}

/** @param {number} time */
function seek(time) {
  shown.time = slider.valueAsNumber = time;
  part("clock", HTMLOutputElement).value = `${time.toFixed(4)} s`;
  redraw();
}

function pause() {
  if (playing !== null) cancelAnimationFrame(playing);
  playing = null;
  playButton.textContent = "Play";
}

/** @param {number} [before] When the last frame was drawn, in milliseconds. */
function play(before) {
  playButton.textContent = "Pause";
  playing = requestAnimationFrame((now) => {
    const speed = Number(part("speed", HTMLSelectElement).value);
    const time = shown.time + (speed * (now - (before ?? now))) / 1000;
    seek(time > shown.take.times[1] ? shown.take.times[0] : time);
    play(now);
  });
}

function showVariant() {
  const index = methodMenu.selectedIndex * page.rates.length + rateMenu.selectedIndex;
  shown.variant = shown.take.variants[index];
  shown.event = null;
  listEvents(shown.variant, (event) => {
    pause();
    shown.event = event;
    seek(event.time);
  });
  markTimeline(shown);
  highlight(chartCells, chartCells[index]);
  seek(shown.time);
}

function showTake() {
  shown.take = page.takes[takeMenu.selectedIndex];
  shown.time = shown.take.moment;
  camera = new Camera(shown.take.framing);
  [slider.min, slider.max] = shown.take.times.map(String);
  showVariant();
}

document.title = part("title", HTMLElement).textContent = page.title;
part("headline", HTMLElement).textContent = page.headline;
part("notes", HTMLElement).replaceChildren(...page.notes.map((note) => make("li", note)));
part("take-label", HTMLElement).hidden = chartCells.length === 0;

takeMenu.addEventListener("change", showTake);
methodMenu.addEventListener("change", showVariant);
rateMenu.addEventListener("change", showVariant);
chartCells.forEach((cell, index) =>
  cell.addEventListener("click", () => {
    methodMenu.selectedIndex = Math.floor(index / page.rates.length);
    rateMenu.selectedIndex = index % page.rates.length;
    showVariant();
    canvas.scrollIntoView({ behavior: "smooth", block: "nearest" });
  }),
);
playButton.addEventListener("click", () => (playing === null ? play() : pause()));
slider.addEventListener("input", () => {
  pause();
  seek(slider.valueAsNumber);
});
for (const box of part("layers", HTMLElement).querySelectorAll("input")) {
  box.addEventListener("change", () => {
    if (box.checked) shown.hidden.delete(box.name);
    else shown.hidden.add(box.name);
    redraw();
  });
}
canvas.addEventListener("dblclick", () => {
  camera = new Camera(shown.take.framing);
  redraw();
});
canvas.addEventListener("keydown", (event) => {
  if (event.key !== " ") return;
  event.preventDefault();
  playButton.click();
});
steer(canvas, () => camera, redraw);
new ResizeObserver(redraw).observe(canvas);
showTake();
