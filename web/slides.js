// The script of the slides: reveal.js, with the book's explorers.

import Reveal from "reveal.js";
import Notes from "reveal.js/plugin/notes";

import { explorersOnPage, mountExplorer, pageViews } from "./page/explorers.js";
import { followPageLanguage } from "./page/language.js";
import { views } from "./views/index.js";

/**
 * Keys that are pressed in an explorer belong to it, and Escape gives them back to the slides.
 * A presenter's remote sends Page Up and Page Down, so those always pass.
 * @param {KeyboardEvent} event
 */
function isForTheSlides({ target, key }) {
  if (!(target instanceof HTMLElement && target.closest(".nb-explorer"))) return true;
  if (key === "Escape") target.blur();
  const turns = ["PageUp", "PageDown"].includes(key);
  if (turns) target.blur(); // reveal.js leaves a box or a slider its keys
  return turns;
}

followPageLanguage();
Object.assign(pageViews, views);
explorersOnPage().forEach(mountExplorer);

const deck = new Reveal({
  width: 1280,
  height: 720,
  margin: 0,
  minScale: 0.1,
  maxScale: 4,
  center: false,
  hash: true,
  slideNumber: "c/t",
  transition: "none",
  controlsTutorial: false,
  hideInactiveCursor: false,
  scrollActivationWidth: 0,
  pdfSeparateFragments: false,
  pdfMaxPagesPerSlide: 1,
  keyboardCondition: isForTheSlides,
  plugins: [Notes],
});
// Or the hidden explorer would keep the keys.
deck.on("slidechanged", () => {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
});
// A slide has the same name in both languages.
for (const event of ["ready", "slidechanged"]) {
  deck.on(event, () => {
    const link = document.querySelector(".other-language a");
    if (link instanceof HTMLAnchorElement) link.hash = `/${deck.getCurrentSlide().id}`;
  });
}
deck.initialize();
