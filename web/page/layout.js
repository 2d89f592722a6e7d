// A page that is read from its top lays out each block, and mounts each explorer, only when it comes
// near. Until then its height is a guess. All that is above the reader must have its true height, or
// Back would return to the wrong place. So a jump lays out the whole page.
// web/head.js sets the attribute, and prose.css names the blocks.

import { mountEveryExplorer } from "./explorers.js";
import { keepingPlace } from "./place.js";
import { markWideTables } from "./tables.js";

export function layOutWholePage() {
  if (!document.documentElement.hasAttribute("data-lazy")) return;
  keepingPlace(() => {
    document.documentElement.removeAttribute("data-lazy");
    mountEveryExplorer();
    markWideTables();
  });
}

export function followLayout() {
  let [width, y] = [innerWidth, 0];
  addEventListener("scroll", () => {
    if (scrollY - y > innerHeight) layOutWholePage();
    y = scrollY;
  });
  addEventListener("click", ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    if (link && link.hash && link.pathname === location.pathname) layOutWholePage();
  });
  // A phone also resizes the window when its address bar slides away, which changes no block.
  addEventListener("resize", () => {
    if (width === innerWidth) return;
    width = innerWidth;
    layOutWholePage();
    markWideTables();
  });
  for (const type of ["toggle", "contentvisibilityautostatechange"])
    addEventListener(type, ({ target }) => markWideTables(/** @type {Element} */ (target)), true);
}
