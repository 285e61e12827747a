// The code in the manual and the README.

import { readFileSync } from "node:fs";

export const MANUAL = "javascript.md";
export const README = "node_modules/bladetrace/README.md";

/** A page's blocks in one language, in order. */
export function blocks(page, language) {
  const all = [...readFileSync(page, "utf8").matchAll(/^```(\w+)\n(.*?)^```/gms)];
  return all.filter(([, own]) => own === language).map(([, , code]) => code);
}
