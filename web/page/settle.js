// Finish a page that has just opened: its explorers, its tables, and the place that was asked for.

import { showFound } from "../search/arrival.js";
import {
  explorersOnPage,
  mountEveryExplorer,
  mountExplorer,
  mountWhenNeeded,
} from "./explorers.js";
import { takeSpot } from "./language-switch.js";
import { isLazy } from "./layout.js";
import { keepingPlace, topOf } from "./place.js";
import { reopenFolds } from "./settings.js";
import { busyWith, nearestFirst, pause } from "./steps.js";
import { markWideTables } from "./tables.js";
import { isReturning } from "./visit.js";

export const settle = () => busyWith(finish);

async function finish() {
  const goToSpot = takeSpot();
  let moved = false;
  for (const type of ["wheel", "pointerdown", "keydown"])
    addEventListener(type, () => (moved = true), { once: true, passive: true, capture: true });

  mountWhenNeeded();
  const returning = isReturning();
  if (returning) {
    reopenFolds();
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
  const reach = isLazy() ? 2 * innerHeight : Infinity;
  const waiting = explorersOnPage().filter((each) => topOf(each) < reach);
  for (const explorer of nearestFirst(waiting)) {
    await pause();
    keepingPlace(() => mountExplorer(explorer));
  }
  await document.fonts.ready;
  await pause();
  keepingPlace(markWideTables);
  arrive();
}
