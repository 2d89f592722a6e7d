// Saving the book for offline. web/page/offline.js loads this only when it is needed, and
// tools/book/offline.py writes `nbOffline` above it, with the book's size and this script's Chinese.

import { useCatalogue } from "./kit/language.js";
import { Copy } from "./offline/copy.js";
import { linkManifest } from "./offline/home-screen.js";
import { guardUnsavedLinks, hideNotice, showNotice } from "./offline/notices.js";
import { headline, mountPanel, nextStep } from "./offline/panel.js";

const { nbOffline } = /** @type {any} */ (window);

/** @type {(root: URL, exportProgress: () => void) => void} */
nbOffline.start = (root, exportProgress) => {
  useCatalogue(nbOffline.catalogue);
  const places = [...document.querySelectorAll(".nb-offline")];
  const isInSight = (/** @type {Element} */ place) => {
    const { top, bottom } = place.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  let [guarded, noticed] = [false, ""];
  const copy = new Copy(root, nbOffline, (status) => {
    panels.forEach((show) => show(status));
    if (status.saved && !guarded) {
      guarded = true;
      guardUnsavedLinks();
    }
    // A failure that an earlier page saw stays in the panels, and interrupts no one again.
    const news = !status.saving && (status.newer || copy.heard) ? headline(status) : "";
    if (news === noticed) return;
    noticed = news;
    if (news && !places.some(isInSight)) showNotice(news, nextStep(copy));
    else hideNotice();
  });
  const panels = places.map((place) => mountPanel(place, copy, exportProgress));
  linkManifest(root);
  if (places.some((place) => place.matches("[data-pressed]"))) copy.save();
  else copy.look();
};
