// A folder's files on a free local port, and a headless browser to open them.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import puppeteer from "puppeteer-core";
import { FILES } from "./data.js";

const imports = {
  bladetrace: "/node_modules/bladetrace/dist/index.js",
  "bladetrace/three": "/node_modules/bladetrace/dist/three/index.js",
  three: "/node_modules/three/build/three.module.js",
  "three/addons/": "/node_modules/three/examples/jsm/",
};
const PAGE = `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>`;

export async function serve() {
  const server = createServer(async ({ url }, response) => {
    if (url === "/") return response.setHeader("content-type", "text/html").end(PAGE);
    const file = await readFile(FILES[url.slice(1)] ?? join(".", url)).catch(() => null);
    const type = { ".js": "text/javascript", ".html": "text/html" }[extname(url)];
    if (type) response.setHeader("content-type", type);
    response.writeHead(file ? 200 : 404).end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { address: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
}

export function launch(name) {
  const executablePath = execFileSync("which", [name], { encoding: "utf8" }).trim();
  const args = [
    "--enable-unsafe-swiftshader",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  const own = name.startsWith("firefox") ? { browser: "firefox" } : { args };
  return puppeteer.launch({ executablePath, timeout: 120_000, ...own });
}
