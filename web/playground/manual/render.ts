// One Markdown file as a page of the site, with the anchors that GitHub gives its headings.

import { posix } from "node:path";

import Slugger from "github-slugger";
import MarkdownIt, { type Token } from "markdown-it";

/** Takes a path in the repository, and gives its path in the manual if the site has that file. */
export type Locate = (path: string) => string | undefined;

const markdown = new MarkdownIt({ html: true });
const { escapeHtml } = markdown.utils;

export function pageOf(source: string): string {
  return source === "README.md" ? "index.html" : source.replace(/\.md$/, ".html");
}

/** `source` is the file's path in the repository. */
export function render(source: string, text: string, locate: Locate): string {
  const folder = posix.dirname(source);
  const fromHere = (path: string): string => posix.relative(`/site/${folder}`, `/site/${path}`);
  const follow = (link: string): { path: string; address: string | undefined } => {
    if (/^([a-z][a-z\d+.-]*:|\/\/|#)/i.test(link)) return { path: link, address: link };
    const [file = "", anchor] = link.split("#");
    const path = posix.join(folder, decodeURIComponent(file));
    const place = locate(path);
    return { path, address: place && encodeURI(fromHere(place)) + (anchor ? `#${anchor}` : "") };
  };

  const blocks = markdown.parse(text, {});
  const title = nameHeadings(blocks)[0] ?? source;
  for (const tokens of [blocks, ...blocks.map(({ children }) => children ?? [])]) {
    for (const [at, token] of tokens.entries()) {
      if (token.type === "image") {
        token.attrSet("src", follow(String(token.attrGet("src"))).address ?? "data:,");
      } else if (token.type === "link_open") {
        const { path, address } = follow(String(token.attrGet("href")));
        if (address) token.attrSet("href", address);
        else unlink(tokens.slice(at), path);
      } else if (token.type.startsWith("html_")) {
        token.content = token.content.replace(/ (src|href)="([^"]*)"/g, (_, name, link: string) => {
          const { address } = follow(link);
          return address ? ` ${String(name)}="${address}"` : "";
        });
      }
    }
  }

  return `<!doctype html>
<html lang="en">
<meta charset="utf-8" />
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src 'self' data:; style-src 'self' 'unsafe-inline'" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:," />
<link rel="stylesheet" href="${fromHere("style.css")}" />
<nav><a href="${fromHere("index.html")}">Bladetrace manual</a> <a href="${fromHere("../index.html")}">Playground</a></nav>
<main>
${markdown.renderer.render(blocks, markdown.options, {})}</main>
</html>
`;
}

/** Gives each heading its id, and returns their texts. */
function nameHeadings(blocks: readonly Token[]): string[] {
  const slugger = new Slugger();
  return blocks.flatMap((block, at) => {
    if (block.type !== "heading_open") return [];
    const text = textOf(blocks[at + 1]?.children ?? []);
    block.attrSet("id", slugger.slug(text));
    return [text];
  });
}

/** The site lacks the file of the link that `tokens` begin with, so the reader is told its path. */
function unlink(tokens: readonly Token[], path: string): void {
  const end = tokens.findIndex(({ type }) => type === "link_close");
  const [open, close] = [tokens[0], tokens[end]];
  if (!open || !close) return;
  const bare = path.replace(/\/$/, "");
  const isNamed = textOf(tokens.slice(0, end)).includes(bare);
  open.type = close.type = "html_inline";
  open.content = "";
  close.content = isNamed ? "" : ` (<code>${escapeHtml(bare)}</code> in the repository)`;
}

function textOf(tokens: readonly Token[]): string {
  const words = tokens.filter(({ type }) => type === "text" || type === "code_inline");
  return words.map(({ content }) => content).join("");
}
