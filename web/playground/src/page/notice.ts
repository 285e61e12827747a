// The box that says what went wrong.

import { Refusal } from "../refusal.ts";
import { find } from "./dom.ts";

/**
 * Says what failed, and why. Any error but a `Refusal` is in a programmer's words, so the box shows
 * `advice`, and folds the error's own message away under it.
 */
export function complain(what: string, error: unknown, advice: string): void {
  if (error instanceof Refusal) show(`${what} ${error.message}`, error.cause);
  else show(`${what} ${advice}`, error);
}

export function closeNotice(): void {
  show("", undefined);
}

function show(message: string, cause: unknown): void {
  const text = cause instanceof Error ? cause.message : typeof cause === "string" ? cause : "";
  find("#notice", HTMLElement).hidden = !message;
  find("#message", HTMLElement).textContent = message;
  find("#cause", HTMLElement).textContent = text;
  const details = find("#notice details", HTMLDetailsElement);
  [details.hidden, details.open] = [!text, false];
}
