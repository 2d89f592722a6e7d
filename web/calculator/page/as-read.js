// The problem as the calculator understood it.

import { stack } from "../../kit/elements.js";
import { say } from "../../kit/language.js";
import { written } from "../../kit/written.js";
import { editing, fold, named, shownIf, unhurried } from "../../table-form/parts.js";
import { readingControls } from "./reading.js";
import { understood } from "../../table-form/understood.js";

/** @import { Page } from "../../table-form/parts.js" */

/**
 * It opens for print, and for a reader who checks their working, since it is then the whole problem.
 * @param {Page} page
 */
export function asRead(page) {
  const isRows = () => page.attempt().form === "rows";
  const given = unhurried(page, () => !isRows() && written(page.attempt().given?.() ?? []));
  const whole = fold(
    say("The problem as it was read"),
    named("given", given),
    shownIf(page, isRows, stack(understood(page), editing(readingControls(page)))),
  );
  let wasNeeded = false;
  page.watch(() => {
    const isNeeded = page.now.checking || (isRows() && page.attempt().fault?.code === "one column");
    if (isNeeded && !wasNeeded) whole.open = true;
    wasNeeded = isNeeded;
  });
  addEventListener("beforeprint", () => (whole.open = true));
  return shownIf(page, () => isRows() || page.attempt().given, named("read", whole));
}
