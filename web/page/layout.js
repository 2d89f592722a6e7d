// A page that is read from its top lays out each block, and mounts each explorer, only when it comes
// near. Until then its height is a guess. All that is above the reader must have its true height, or
// Back would return to the wrong place. So after a jump the rest is laid out, a section at a time.
// web/head.js sets the attribute, and prose.css names the blocks.

import { explorersOnPage, mountEveryExplorer, mountExplorer } from "./explorers.js";
import { firstInView, keepingPlace, topOf, whileTurning } from "./place.js";
import { busyWith, nearestFirst, pause } from "./steps.js";
import { markWideTables } from "./tables.js";

/** With the focus on one of these, End scrolls the page. */
const IGNORES_END = "body, main, :is(main, header) :is(a, button, summary)";

export const isLazy = () => document.documentElement.hasAttribute("data-lazy");
const sections = () => [...document.querySelectorAll("article section")];
let hasJumped = false;

export function layOutWholePage() {
  if (!isLazy()) return;
  keepingPlace(() => {
    document.documentElement.removeAttribute("data-lazy");
    mountEveryExplorer();
    markWideTables();
  });
}

/** Its own blocks, and not those of the sections within it. @param {Element} section */
function layOut(section) {
  section.setAttribute("data-laid-out", "");
  for (const each of explorersOnPage())
    if (each.closest("section") === section) mountExplorer(each);
  markWideTables(section);
}

/** The screen above a jump's target, which would otherwise push it down. @param {Element} target */
function layOutAbove(target) {
  const all = sections();
  const own = all.findIndex((each) => each === target.closest("section"));
  for (const section of all.slice(0, own + 1).reverse()) {
    layOut(section);
    if (topOf(target) - topOf(section) > innerHeight) return;
  }
}

/** @param {Element | null | undefined} target */
function layOutFrom(target) {
  hasJumped = true;
  if (target) keepingPlace(() => layOutAbove(target));
  busyWith(async () => {
    await new Promise(requestAnimationFrame);
    await pause();
    for (const section of nearestFirst(sections())) {
      if (isLazy()) keepingPlace(() => layOut(section));
      await pause();
    }
    layOutWholePage();
  });
}

export function followLayout() {
  let y = 0;
  addEventListener("scroll", () => {
    if (scrollY - y > innerHeight && isLazy() && !hasJumped) layOutFrom(firstInView());
    y = scrollY;
  });
  addEventListener("click", ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    if (!link || !isLazy()) return;
    if (hasJumped) return layOutWholePage(); // the browser is about to note this place for Back
    if (link.hash && link.pathname === location.pathname)
      layOutFrom(document.getElementById(decodeURIComponent(link.hash.slice(1))));
  });
  // The browser's own glide to the end may never start if the page's height has just changed.
  addEventListener("keydown", (event) => {
    const { key, metaKey, shiftKey, target } = event;
    const isEnd = key === "End" || (key === "ArrowDown" && metaKey);
    if (!isEnd || !isLazy()) return;
    layOutWholePage();
    const isForPage = target instanceof Element && target.matches(IGNORES_END);
    if (!isForPage || shiftKey || event.defaultPrevented) return;
    event.preventDefault();
    scrollTo(0, document.documentElement.scrollHeight);
  });
  whileTurning(() => {
    layOutWholePage();
    markWideTables();
  });
  for (const type of ["toggle", "contentvisibilityautostatechange"])
    addEventListener(type, ({ target }) => markWideTables(/** @type {Element} */ (target)), true);
}
