// Fills the page in, and joins its controls to the viewer.

import { readAddress } from "./address.js";
import { page, shotOf, styleList } from "./data.js";
import { byId, make, rove } from "./dom.js";
import { Scores } from "./scores.js";
import { steer } from "./steering.js";
import { scrubLanes } from "./timeline.js";
import { Viewer } from "./viewer.js";
import { showWarnings } from "./warnings.js";

/** What the comma and the full stop step by, in seconds. */
const TIME_STEP = 0.002;

for (const { ink, colour } of styleList) document.body.style.setProperty(`--${ink}`, colour);
document.title = byId("title", HTMLElement).textContent = page.title;
byId("headline", HTMLElement).textContent = page.headline;
byId("subject", HTMLElement).textContent = page.subject;
byId("notes", HTMLElement).replaceChildren(...page.notes.map((note) => make("li", "", note)));
byId("main", HTMLElement).hidden = false;

const entries = {
  take: page.takes,
  method: page.methods.map(([name]) => name),
  rate: page.rates.map((fps) => `${fps} fps`),
};
const menus = /** @type {(keyof Choice)[]} */ (["take", "method", "rate"]).map((name) => {
  const menu = byId(name, HTMLSelectElement);
  menu.replaceChildren(...entries[name].map((entry) => make("option", "", entry)));
  menu.closest("label")?.toggleAttribute("hidden", entries[name].length === 0);
  menu.addEventListener("change", () => viewer.open({ [name]: menu.selectedIndex }));
  return { name, menu };
});
const scores =
  page.scores &&
  new Scores(page.scores, async (change, toWatch) => {
    await viewer.open(change);
    if (toWatch) viewer.watch();
  });
export const viewer = new Viewer(await shotOf(readAddress().choice), (choice) => {
  for (const { name, menu } of menus) menu.selectedIndex = choice[name];
  byId("method", HTMLElement).title = page.methods[choice.method]?.[1] ?? "";
  scores?.show(choice);
});

showWarnings(page.warnings, (take) => viewer.open({ take }).then(() => viewer.watch()));

function followAddress() {
  const { choice, ...saved } = readAddress();
  return viewer.open(choice, saved);
}

function togglePlay() {
  if (viewer.playing === null) viewer.play(() => Number(byId("speed", HTMLSelectElement).value));
  else viewer.settle();
}

const slider = byId("time", HTMLInputElement);
slider.addEventListener("input", () => viewer.seek(slider.valueAsNumber));
slider.addEventListener("change", () => viewer.settle());
scrubLanes((share) => {
  const [start, end] = viewer.shown.take.times;
  viewer.seek(start + share * (end - start));
});
byId("lanes", HTMLElement).addEventListener("pointerup", () => viewer.settle());
byId("play", HTMLElement).addEventListener("click", togglePlay);
viewer.canvas.addEventListener("keydown", (event) => {
  if (![" ", ",", "."].includes(event.key)) return;
  event.preventDefault();
  if (event.key === " ") togglePlay();
  else viewer.seek(viewer.shown.time + (event.key === "," ? -TIME_STEP : TIME_STEP));
});
steer(
  viewer.canvas,
  (change) => viewer.move(change),
  (at, isTap) => viewer.point(at, isTap),
);
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.defaultPrevented) viewer.unchoose();
});
rove(byId("outcomes", HTMLElement), 1);
addEventListener("hashchange", followAddress);
addEventListener("pageshow", (event) => event.persisted && viewer.showChoice(viewer.shown.choice));
await followAddress();
new ResizeObserver(() => viewer.move(() => {})).observe(viewer.canvas);
