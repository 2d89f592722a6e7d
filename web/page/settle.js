// Finish a page in short steps, so that it can be read and scrolled meanwhile.
// Until then <html> has `data-busy`, which is what `settle` in tools/browser.py waits on.

import { showFound } from "../search/arrival.js";
import {
  explorersOnPage,
  mountEveryExplorer,
  mountExplorer,
  mountWhenNeeded,
} from "./explorers.js";
import { takeSpot } from "./language-switch.js";
import { keepingPlace } from "./place.js";
import { markWideTables } from "./tables.js";
import { isReturning } from "./visit.js";

/** Let the browser paint and answer the reader. A timer would crawl in a background tab. */
const pause = () =>
  new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resume;
    port2.postMessage(0);
  });

export async function settle() {
  const { dataset } = document.documentElement;
  dataset.busy = "";
  const goToSpot = takeSpot();
  let moved = false;
  for (const type of ["wheel", "pointerdown", "keydown"])
    addEventListener(type, () => (moved = true), { once: true, passive: true, capture: true });

  mountWhenNeeded();
  const returning = isReturning();
  if (returning) {
    mountEveryExplorer();
    markWideTables();
  }

  await pause();
  const found = showFound();
  const arrive = () => {
    if (moved || returning) return;
    if (goToSpot) goToSpot();
    else if (found) found.scrollIntoView();
    else document.querySelector(":target")?.scrollIntoView();
  };
  arrive();
  const waiting = explorersOnPage()
    .map((explorer) => ({ explorer, distance: Math.abs(explorer.getBoundingClientRect().top) }))
    .filter(({ distance }) => !("lazy" in dataset) || distance < 2 * innerHeight)
    .sort((a, b) => a.distance - b.distance);
  for (const { explorer } of waiting) {
    await pause();
    keepingPlace(() => mountExplorer(explorer));
  }
  await document.fonts.ready;
  await pause();
  keepingPlace(markWideTables);
  arrive();
  delete dataset.busy;
}
