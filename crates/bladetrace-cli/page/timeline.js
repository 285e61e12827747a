// The lanes under the picture: windows, parry frames, i-frames, layers' weights and the tip's speed.

import { byId, inked, make } from "./dom.js";
import { rowAt } from "./motion.js";
import { clamp } from "./vector.js";

const SVG = "http://www.w3.org/2000/svg";

/** How far through a take a time is, from 0 to 100. @type {(take: Take, time: number) => number} */
const percent = ({ times: [start, end] }, time) =>
  100 * clamp((time - start) / (end - start) || 0, 0, 1);

/** @param {Take} take @param {Curve} curve */
function plot(take, { times, values, top }) {
  const points = [...times].map(
    (time, i) => `${percent(take, time)},${100 - (96 * values[i]) / (top || 1)}`,
  );
  const [svg, area] = ["svg", "polygon"].map((tag) => document.createElementNS(SVG, tag));
  svg.setAttribute("viewBox", "0 0 100 100");
  svg.setAttribute("preserveAspectRatio", "none");
  area.setAttribute("points", ["-1,110", ...points, "101,110"].join(" "));
  svg.append(area);
  return svg;
}

/** @param {Take} take @param {Lane} lane */
function laneRow(take, { name, spans, curve }) {
  const bars = spans.map(({ times, ink, label }) => {
    const [bar, [left, right]] = [
      inked(make("i", "span"), ink),
      times.map((time) => percent(take, time)),
    ];
    Object.assign(bar.style, { left: `${left}%`, width: `${right - left}%` });
    return Object.assign(bar, { title: label });
  });
  // A window can be a few pixels wide, so its words stand in a line of their own.
  const captions = spans.map(({ ink, label }) => inked(make("span", "caption", label), ink));
  const heading = make("div", "heading", make("b", "", name), ...captions, make("output", ""));
  return make(
    "div",
    "lane",
    heading,
    make(
      "div",
      curve ? `strip ${curve.quantity === "weight" ? "" : "tall"}` : "strip",
      ...bars,
      ...(curve ? [plot(take, curve)] : []),
    ),
  );
}

/** @param {Shot} shot */
export function showLanes({ take, variant }) {
  const marks = variant.outcomes
    .filter(({ ink }, index) => ink !== "gap" || index < 3)
    .map(({ time, ink }) => {
      const mark = inked(make("i", ""), ink);
      mark.style.left = `${percent(take, time)}%`;
      return mark;
    });
  byId("marks", HTMLElement).replaceChildren(...marks);
  byId("lanes", HTMLElement).replaceChildren(...take.lanes.map((lane) => laneRow(take, lane)));
  const slider = byId("time", HTMLInputElement);
  [slider.min, slider.max] = take.times.map(String);
  byId("transport", HTMLElement).hidden = take.times[0] === take.times[1];
}

/** @param {Shown} shown */
export function showTime({ take, time }) {
  const [slider, lanes] = [byId("time", HTMLInputElement), byId("lanes", HTMLElement)];
  slider.valueAsNumber = time;
  slider.setAttribute(
    "aria-valuetext",
    (byId("clock", HTMLElement).textContent = `${time.toFixed(4)} s`),
  );
  lanes.style.setProperty("--now", `${percent(take, time)}%`);
  lanes.querySelectorAll("output").forEach((output, index) => {
    const { curve } = take.lanes[index];
    if (!curve) return;
    const [value] = rowAt(curve.times, curve.values, time);
    output.textContent = `${curve.quantity} ${value.toFixed(curve.top > 10 ? 0 : 2)}`;
    output.setAttribute("aria-live", "off");
  });
}

/** Lets a press or a drag on the lanes set the time. @param {(share: number) => void} seek From 0 to 1. */
export function scrubLanes(seek) {
  const lanes = byId("lanes", HTMLElement);
  /** @param {PointerEvent} event */
  const scrub = (event) => {
    const strip =
      event.target instanceof Element && event.target.closest(".strip")?.getBoundingClientRect();
    if (strip && event.buttons === 1) seek(clamp((event.clientX - strip.left) / strip.width, 0, 1));
  };
  lanes.addEventListener("pointerdown", scrub);
  lanes.addEventListener("pointermove", scrub);
}
