// Bundle web/ into nbcore/static/ and tools/static/. With --check, write nothing, and fail if a bundle is stale.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

/** Each entry point, and its format. A page needs "iife", because file:// blocks modules. */
const ENTRIES = {
  "book.js": "iife",
  "book.css": undefined,
  "head.js": "iife",
  "search.js": "iife",
  "offline.js": "iife",
  "offline.css": undefined,
  "offline-worker.js": "iife",
  "editor.js": "iife",
  "editor.css": undefined,
  "python-worker.js": "iife",
  "typesetter.js": "iife",
  "notebook.js": "esm",
  "explorers.css": undefined,
  "calculator.js": "iife",
  "calculator.css": undefined,
  "practice.js": "iife",
  "practice.css": undefined,
  "drills.js": "iife",
  "slides.js": "iife",
  "slides.css": undefined,
  "upload.js": "esm",
  "upload.css": undefined,
  "marker.js": "iife",
  "homework.js": "iife",
  "homework.css": undefined,
};

/** What notebooks load is part of the package. The rest serves the site, the slides and homework. */
const IN_PACKAGE = ["notebook.js", "explorers.css", "upload.js", "upload.css"];

const check = process.argv.includes("--check");

for (const [entry, format] of Object.entries(ENTRIES)) {
  const outfile = `${IN_PACKAGE.includes(entry) ? "nbcore" : "tools"}/static/${entry}`;
  const [{ path, text }] = buildSync({
    absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
    entryPoints: [`web/${entry}`],
    outfile,
    format,
    target: ["safari15", "chrome90"],
    bundle: true,
    external: ["*.woff2"], // the theme holds them
    minify: true,
    lineLimit: 500,
    write: false,
  }).outputFiles;
  if (!check) writeFileSync(path, text);
  else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${outfile} is stale. Run: make web`);
    process.exitCode = 1;
  }
}
