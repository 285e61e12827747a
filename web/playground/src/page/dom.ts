export function find<T extends Element>(
  selector: string,
  kind: new () => T,
  within: ParentNode = document,
): T {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`The page has no ${selector}`);
  return element;
}

/** Leaves an unchanged text alone, so that it can be set in every frame. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function count(amount: number, noun: string): string {
  return `${String(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Gives the keyboard back to the game. */
export function focusGame(): void {
  find("#canvas", HTMLElement).focus({ preventScroll: true });
}

export const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;
