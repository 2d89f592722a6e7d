// Bundle web/ into nbcore/static/ and tools/static/. With --check, write nothing, and fail if a bundle is stale.

import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, posix, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

/** Each entry point, and its format. A page needs "iife", because file:// blocks modules. */
const ENTRIES = {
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

const WEB = fileURLToPath(new URL(".", import.meta.url));

/** @type {import("esbuild").BuildOptions} */
const COMMON = {
  absWorkingDir: WEB,
  target: ["safari15", "chrome90"],
  bundle: true,
  external: ["*.woff2"], // the theme holds them
  minify: true,
  lineLimit: 500,
  write: false,
  metafile: true,
};

/** @type {(name: string, options: import("esbuild").BuildOptions) => Promise<void>} */
async function write(name, options) {
  const outfile = `../${IN_PACKAGE.includes(name) ? "nbcore" : "tools"}/static/${name}`;
  const { outputFiles: [{ path, text }] = [] } = await build({ ...COMMON, ...options, outfile });
  if (!process.argv.includes("--check")) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${outfile.slice(3)} is stale. Run: make web`);
    process.exitCode = 1;
  }
}

for (const [name, format] of Object.entries(ENTRIES))
  await write(name, { entryPoints: [name], format });

// A page loads book.js, and one script for each view that it shows. A module that book.js has is
// not bundled again: the view takes it from `nbShared`, with its state, such as the language.

const { metafile } = await build({ ...COMMON, entryPoints: ["book.js"] });
/** @type {Set<string>} */
const shared = new Set();

/** @type {import("esbuild").Plugin} */
const fromBook = {
  name: "from the book's script",
  setup: ({ onResolve, onLoad }) => {
    onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
      const name = posix.join(relative(WEB, resolveDir).replaceAll(sep, posix.sep), path);
      return metafile?.inputs[name] && { path: name, namespace: "shared" };
    });
    onLoad({ filter: /./, namespace: "shared" }, ({ path }) => {
      shared.add(path);
      return { contents: `module.exports = nbShared["${path}"];` };
    });
  },
};

/** @type {(contents: string) => import("esbuild").BuildOptions} */
const script = (contents) => ({ stdin: { contents, resolveDir: WEB }, format: "iife" });

const views = readdirSync(`${WEB}views`).filter((file) => file !== "index.js");
for (const path of [...views.map((file) => `views/${file}`), "practice/problems.js"]) {
  const view = posix.basename(path, ".js").replace(/-./g, ([, letter]) => letter.toUpperCase());
  const entry = `import { ${view}View } from "./${path}"; nbViews.${view} = ${view}View;`;
  await write(`views/${view}.js`, { ...script(entry), plugins: [fromBook] });
}

const names = [...shared].sort();
const imports = names.map((name, i) => `import * as m${i} from "./${name}";`).join("");
const exported = names.map((name, i) => `"${name}": m${i}`).join();
await write("book.js", script(`import "./book.js"; ${imports} window.nbShared = {${exported}};`));
