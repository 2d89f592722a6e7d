// Finish a page in short steps, so that it can be read and scrolled meanwhile.
// Until then <html> has `data-busy`, which is what `settle` in tools/browser.py waits on.

import { showFound } from "../search/arrival.js";
import { explorersOnPage, mountExplorer } from "./explorers.js";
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

  const waiting = explorersOnPage();
  const mountTheRest = () => waiting.splice(0).forEach(mountExplorer);
  addEventListener("beforeprint", mountTheRest);
  const returning = isReturning();
  if (returning) {
    mountTheRest();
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
  const distances = new Map(
    waiting.map((each) => [each, Math.abs(each.getBoundingClientRect().top)]),
  );
  waiting.sort((a, b) => Number(distances.get(a)) - Number(distances.get(b)));
  while (waiting.length > 0) {
    await pause();
    keepingPlace(() => waiting.splice(0, 1).forEach(mountExplorer));
  }
  await document.fonts.ready;
  await pause();
  keepingPlace(markWideTables);
  arrive();
  delete dataset.busy;
}
