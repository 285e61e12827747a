// Makes the viewer's lanes editable: their windows are dragged, typed, added and removed.

import { byId, make } from "../dom.js";
import { viewer } from "../main.js";
import { clamp } from "../vector.js";
import { draggable } from "./dragging.js";
import { action, entriesOf, keyed, menu, numberField, signed } from "./fields.js";
import { correct } from "./link.js";
import { editor, update } from "./state.js";

/** In seconds: what a drag keeps to in a file with no `fps`, the shortest window, and a new one. */
const [GRID, SHORTEST, NEW_WINDOW] = [0.005, 0.001, 0.15];
const KINDS = { hit: "Hit", parry: "Parry", invulnerable: "Invulnerable", notify: "Notify" };

const duration = () => viewer.shown.take.times[1];

/** @type {(time: number, isFree?: boolean) => number} */
function snapped(time, isFree) {
  const step = isFree ? SHORTEST : 1 / (editor.facts.fps ?? 1 / GRID);
  return Math.round(time / step) * step;
}

/** @type {(lane: Timing, times: number[][]) => void} */
function retime(lane, times) {
  const [{ clip }, { kind, name }] = [editor.facts, Object.assign(lane, { times })];
  if (clip !== null) correct({ type: "times", clip, kind, name, times });
}

/** At the playhead, or else in the gap after it, or the last. @type {(lane: Timing, length: number) => void} */
function addTo(lane, length) {
  const [now, step] = [snapped(viewer.shown.time), 1 / (editor.facts.fps ?? 1 / GRID)];
  const starts = [0, ...lane.times.map(([, end]) => end + step)];
  const ends = [...lane.times.map(([start]) => start - step), duration()];
  const least = length > 0 ? step : 0;
  const gaps = starts.map((start, i) => [start, ends[i]]).filter(([a, b]) => b - a >= least);
  const gap = gaps.find(([, end]) => end - least >= now) ?? gaps.at(-1);
  if (!gap) return update({ message: "the lane has no room for another", is_refused: true });
  const start = clamp(now, gap[0], gap[1] - least);
  const end = length > 0 ? clamp(snapped(start + length), start + least, gap[1]) : start;
  retime(lane, [...lane.times, [start, end]]);
}

/**
 * A window with one edge moved, or with both. It stays clear of its neighbours.
 * @type {(lane: Timing, index: number, edge: number | null, time: number) => number[]}
 */
function movedTo({ times, kind }, index, edge, time) {
  const [start, end] = times[index];
  const others = kind === "notify" ? [] : times;
  const [first, last] = [
    Math.min(others[index - 1]?.[1] ?? 0, start),
    Math.max(others[index + 1]?.[0] ?? duration(), end),
  ];
  if (edge === 0) return [clamp(time, first, end - SHORTEST), end];
  if (edge === 1) return [start, clamp(time, start + SHORTEST, last)];
  const from = clamp(time, first, last - (end - start));
  return [from, from + (end - start)];
}

/** @type {(lane: Timing, index: number, bar: HTMLElement, fields: HTMLInputElement[]) => void} */
function letDrag(lane, index, bar, fields) {
  const isInstant = lane.times[index][0] === lane.times[index][1];
  const grips = isInstant ? [] : [make("i", "grip start"), make("i", "grip end")];
  bar.append(...grips);
  bar.classList.toggle("instant", isInstant);
  [...grips, bar].forEach((element, place) => {
    const edge = element === bar ? null : place;
    draggable(element, () => {
      const [before, { clientWidth }] = [lane.times[index], bar.parentElement ?? bar];
      let now = before;
      viewer.seek(before[edge ?? 0]);
      /** @type {(right: number, down: number, isFree: boolean) => void} */
      const move = (right, _, isFree) => {
        const time = before[edge ?? 0] + (right / clientWidth) * duration();
        now = right ? movedTo(lane, index, edge, snapped(time, isFree)) : before;
        bar.style.left = `${(100 * now[0]) / duration()}%`;
        bar.style.width = `${(100 * (now[1] - now[0])) / duration()}%`;
        const rate = editor.facts.fps ?? 1;
        fields.forEach((own, i) => (own.defaultValue = String(Number((now[i] * rate).toFixed(3)))));
        // The pose follows, since that is what an edge is set by.
        viewer.seek(now[edge ?? 0]);
      };
      return { move, drop: () => retime(lane, lane.times.with(index, now)) };
    });
  });
}

/** @type {(lane: Timing, number: number, row: Element) => void} */
function editLane(lane, number, row) {
  const [{ fps }, bars] = [editor.facts, row.querySelectorAll("i.span")];
  const words = `${KINDS[lane.kind]} of ${lane.name}`;
  const chips = lane.times.map((times, index) => {
    const [key, isInstant] = [`lane-${number}-${index}`, times[0] === times[1]];
    const fields = (isInstant ? ["time"] : ["start", "end"]).map((which, edge) =>
      numberField(
        `${key}-${which}`,
        `${words}: ${which}`,
        times[edge] * (fps ?? 1),
        fps ? 1 : 0.01,
        (value) => {
          const [time, [start, end]] = [value / (fps ?? 1), lane.times[index]];
          // To type an edge beyond the other is to move the window there.
          const isBeyond = isInstant || (edge === 0 ? time >= end : time <= start);
          const moved = isBeyond
            ? movedTo(lane, index, null, time - edge * (end - start))
            : movedTo(lane, index, edge, time);
          retime(lane, lane.times.with(index, moved));
        },
      ),
    );
    const remove = () => retime(lane, lane.times.toSpliced(index, 1));
    if (bars[index] instanceof HTMLElement) letDrag(lane, index, bars[index], fields);
    const numbers = fields.flatMap((field, edge) => (edge ? ["–", field] : [field]));
    return make(
      "span",
      "chip",
      ...numbers,
      fps ? "f" : "s",
      signed(`${key}-remove`, "×", "Remove it", remove),
    );
  });
  const length = lane.times.length > 0 && lane.times.every(([a, b]) => a === b) ? 0 : NEW_WINDOW;
  const add = signed(`lane-${number}-add`, "+", "Add one at the playhead", () =>
    addTo(lane, length),
  );
  row.querySelectorAll(".caption").forEach((caption) => caption.remove());
  row.querySelector(".heading b")?.before(make("span", "kind", KINDS[lane.kind]));
  row.querySelector(".heading output")?.before(...chips, add);
}

/** The controls for a lane that the clip does not have yet. */
function adder() {
  const { colliders, lanes } = editor.facts;
  /** @type {(...roles: Role[]) => [string, string][]} */
  const named = (...roles) =>
    entriesOf(
      roles
        .flatMap((role) => colliders.filter((own) => own.role === role && !own.whole))
        .map(({ name }) => name),
    );
  const kinds = menu("add-kind", "What to add", [
    [
      "",
      [
        ["invulnerable", "Invulnerable window"],
        ["parry", "Parry window"],
        ["instant", "Notify"],
        ["span", "Notify span"],
      ],
    ],
  ]);
  const name = Object.assign(keyed(make("input", ""), "add-name"), {
    placeholder: "Its name",
    ariaLabel: "The notify's name",
    required: true,
  });
  /** @type {Record<string, HTMLInputElement | HTMLSelectElement>} */
  const subjects = {
    invulnerable: menu("add-hurtbox", "What is invulnerable", [
      ["", [["*", "all hurtboxes"], ...named("hurtbox")]],
    ]),
    parry: Object.assign(menu("add-parry", "What parries", [["", named("blocker", "weapon")]]), {
      required: true,
    }),
  };
  const subject = () => subjects[kinds.value] ?? name;
  const slot = make("span", "", subject());
  kinds.addEventListener("change", () => slot.replaceChildren(subject()));
  const add = () => {
    if (!subject().reportValidity()) return;
    const kind = /** @type {Timed} */ (kinds.value in subjects ? kinds.value : "notify");
    const own = subject() === name ? name.value.trim() : subject().value;
    const lane = lanes.find((lane) => lane.kind === kind && lane.name === own);
    addTo(
      lane ?? { kind, name: own, times: [], bases: null },
      kinds.value === "instant" ? 0 : NEW_WINDOW,
    );
  };
  name.addEventListener("keydown", ({ key }) => key === "Enter" && add());
  return [kinds, slot, action("add-lane", "Add at the playhead", add)];
}

/** After the viewer has drawn them. */
export function editLanes() {
  const rows = byId("lanes", HTMLElement).querySelectorAll(".lane");
  editor.facts.lanes.forEach((lane, number) => editLane(lane, number, rows[number]));
  byId("adder", HTMLElement).replaceChildren(...adder());
}
