// The script of every page of the built book. Each job is a listener of its own, so that an error
// in one cannot stop the others.

import { offerEditors } from "./coding/box.js";
import { countInProse } from "./counting/prose.js";
import { connectContents } from "./page/contents.js";
import { copyEquationsInLine } from "./page/copying.js";
import { connectLanguageSwitch } from "./page/language-switch.js";
import { followPageLanguage } from "./page/language.js";
import { followLayout } from "./page/layout.js";
import { offerSaving } from "./page/offline.js";
import { prepareForPrinting } from "./page/print.js";
import { keepSettingsOnLeaving } from "./page/settings.js";
import { settle } from "./page/settle.js";
import { connectMenu, connectSwitches, offerCopying } from "./page/tools.js";
import { addCards } from "./progress/cards.js";
import { offerToContinue, rememberPlace } from "./progress/place.js";
import { showProgress } from "./progress/sidebar.js";
import { addTicks } from "./progress/ticks.js";

for (const job of [
  followPageLanguage,
  connectLanguageSwitch,
  connectSwitches,
  connectMenu,
  connectContents,
  offerCopying,
  copyEquationsInLine,
  prepareForPrinting,
  offerEditors,
  addTicks,
  addCards,
  showProgress,
  offerSaving,
  offerToContinue,
  rememberPlace,
  keepSettingsOnLeaving,
  followLayout,
  countInProse,
  settle,
]) {
  addEventListener("DOMContentLoaded", job);
}
