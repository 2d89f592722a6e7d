// On a phone a long line of code scrolls. Point that out, and let the keyboard reach it.

/**
 * To measure any others would lay them out: see layout.js.
 * @type {(part: Element, selector: string) => HTMLElement[]}
 */
export const laidOut = (part, selector) =>
  /** @type {HTMLElement[]} */ ([...part.querySelectorAll(selector)]).filter(
    (each) => each.checkVisibility?.({ contentVisibilityAuto: true }) ?? true,
  );

/** @param {Element} part */
export function markWideCode(part = document.body) {
  const blocks = laidOut(part, ".highlight > pre");
  const wide = blocks.map((each) => each.scrollWidth > each.clientWidth + 1);
  blocks.forEach((block, i) => {
    block.classList.toggle("too-wide", wide[i]);
    if (wide[i]) block.tabIndex = 0;
    else block.removeAttribute("tabindex");
  });
}
