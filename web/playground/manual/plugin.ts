// Builds the manual into the site's folder `manual`, since it has no public address to link to.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix, sep } from "node:path";

import type { Plugin } from "vite";

import { type Locate, pageOf, render } from "./render.ts";

const IMAGE = /\.(png|svg|jpe?g|gif|webp)$/i;

/** The manual's files by their paths: the README, docs/, and the pages and images that they link to. */
export function manualOf(repository: string): Map<string, string | Uint8Array> {
  const docs = readdirSync(join(repository, "docs"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => posix.join("docs", ...name.split(sep)));
  const sources = new Set(["README.md", ...docs]);
  const files = new Map<string, string | Uint8Array>();
  const isFile = (path: string): boolean =>
    statSync(join(repository, path), { throwIfNoEntry: false })?.isFile() ?? false;

  const locate: Locate = (path) => {
    if (path.startsWith("..")) return undefined;
    if (IMAGE.test(path) && isFile(path)) {
      files.set(path, readFileSync(join(repository, path)));
      return path;
    }
    const source = path.endsWith(".md") ? path : posix.join(path, "README.md");
    const isFolder = statSync(join(repository, path), { throwIfNoEntry: false })?.isDirectory();
    if (!(isFolder || source === path) || !isFile(source)) return undefined;
    sources.add(source);
    return pageOf(source);
  };
  // The loop also visits the pages that `locate` adds.
  for (const source of sources) {
    const text = readFileSync(join(repository, source), "utf8");
    files.set(pageOf(source), render(source, text, locate));
  }
  return files.set("style.css", readFileSync(new URL("style.css", import.meta.url)));
}

export function manual(repository: string): Plugin {
  return {
    name: "manual",
    generateBundle() {
      for (const [path, source] of manualOf(repository)) {
        this.emitFile({ type: "asset", fileName: `manual/${path}`, source });
      }
    },
  };
}
