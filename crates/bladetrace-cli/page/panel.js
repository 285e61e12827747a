// The parts of the page around the view. Users' names only ever become text nodes.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function part(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${id}`);
  return element;
}

/** @type {(tag: string, ...children: (Node | string)[]) => HTMLElement} */
export const make = (tag, ...children) => {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
};

/** @param {string} id @param {string[]} names @param {number} chosen @returns {HTMLSelectElement} */
export function menu(id, names, chosen) {
  const select = part(id, HTMLSelectElement);
  select.replaceChildren(...names.map((name) => new Option(name)));
  select.selectedIndex = chosen;
  return select;
}

/** Marks one of `elements` as the current one. @param {Iterable<Element>} elements @param {Element | null} chosen */
export function highlight(elements, chosen) {
  for (const element of elements) element.setAttribute("aria-current", String(element === chosen));
}

/** @param {Variant} variant @param {(event: Entry) => void} choose */
export function listEvents({ events, summary }, choose) {
  const list = part("events", HTMLOListElement);
  part("summary", HTMLElement).textContent = summary;
  list.replaceChildren();
  for (const event of events) {
    const button = make(
      "button",
      make("time", event.time.toFixed(4)),
      make("b", event.kind),
      make("span", event.text),
    );
    button.className = event.verdict;
    button.addEventListener("click", () => {
      highlight(list.querySelectorAll("button"), button);
      choose(event);
    });
    list.append(make("li", button));
  }
}

/** Shows the hit windows and the events above the time slider. @param {Shown} shown */
export function markTimeline({ take, variant }) {
  const [first, last] = take.times;
  const marks = part("marks", HTMLElement);
  /** @type {(kind: string, start: number, end: number) => void} */
  const mark = (kind, start, end) => {
    const element = marks.appendChild(make("div"));
    element.className = kind;
    element.style.left = `${(100 * (start - first)) / (last - first)}%`;
    element.style.width = `${(100 * (end - start)) / (last - first)}%`;
  };
  marks.replaceChildren();
  take.windows.forEach(([start, end]) => mark("truth", start, end));
  variant.events.forEach(({ verdict, time }) => mark(verdict, time, time));
}
