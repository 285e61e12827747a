// Unpacks what the program wrote: first the page, and then each film when it is asked for.

const blocks = document.querySelectorAll("script.data");

/** @param {number} index @returns {Promise<any>} */
async function unpack(index) {
  const text = atob(blocks[index].textContent ?? "");
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return expanded(await new Response(stream).json());
}

/** Turns each packed list into rows, in place. @param {any} value @returns {any} */
export function expanded(value) {
  if (typeof value !== "object" || value === null) return value;
  if (!value.per_unit) {
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      value[key] = expanded(value[key]);
    }
    return value;
  }
  const { columns, per_unit, steps } = value;
  const [rows, count] = [new Float64Array(steps.length), steps.length / columns];
  for (let column = 0; column < columns; column++) {
    for (let row = 0, sum = 0; row < count; row++) {
      sum += steps[column * count + row];
      rows[row * columns + column] = sum / per_unit;
    }
  }
  return rows;
}

/** @type {[Page, Style[]]} */
export const [page, styleList] = await unpack(0);
export const styles = Object.fromEntries(styleList.map((style) => [style.ink, style]));

/** @type {{index: number, film: Promise<Film>} | null} */
let latest = null;

/** For a page of one film that changes, as the editor's does. @param {Film} film */
export function replaceFilm(film) {
  latest = { index: 0, film: Promise.resolve(film) };
}

/** The place of a method and a rate among a row's cells. @type {(choice: Choice) => number} */
export const cellOf = ({ method, rate }) => method * Math.max(page.rates.length, 1) + rate;

/** @param {Choice} choice @returns {Promise<Shot>} */
export async function shotOf(choice) {
  const cells = page.places.length / page.takes.length;
  const [index, number, variant] = page.places[choice.take * cells + cellOf(choice)];
  if (latest?.index !== index) latest = { index, film: unpack(1 + index) };
  const { things, figures, takes } = await latest.film;
  const take = takes[number];
  return {
    choice,
    figures,
    things: [...things, ...take.things],
    take,
    variant: take.variants[variant],
  };
}
