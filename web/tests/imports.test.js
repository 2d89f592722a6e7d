// The calculator, the drills and the explorers share the engine and the kit, and not each other.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

const WEB = new URL("../", import.meta.url);
const PAGES = ["calculator", "homework", "practice", "upload", "views"];

/** The folders of `web/` that a folder's modules import. An index only lists what a page mounts. */
function importedBy(/** @type {string} */ folder) {
  const files = readdirSync(new URL(folder, WEB), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".js") && name !== "index.js")
    .map((name) => new URL(`${folder}/${name}`, WEB));
  const paths = files.flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(/ from "(\..*)";/g)].map(([, to]) => new URL(to, file)),
  );
  return new Set(paths.map(({ href }) => href.slice(WEB.href.length).split("/")[0]));
}

for (const folder of [...PAGES, "engine", "kit", "table-form"])
  test(`${folder} imports no other page`, () => {
    const imported = importedBy(folder);
    assert.ok(imported.has("kit"));
    assert.deepEqual(
      PAGES.filter((page) => page !== folder && imported.has(page)),
      [],
    );
  });
