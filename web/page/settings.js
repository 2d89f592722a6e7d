// Keep the explorers' controls and the open folds in this page's entry of the history, so that Back
// finds them as they were left. A new visit starts afresh.

/** @import { Values } from "../kit/state.js" */

/** Milliseconds. Safari throws if a page writes its history at every step of a drag. */
const PAUSE = 400;

/** @type {Record<string, Values>} */
const kept = { ...history.state?.explorers };
let pending = 0;

/** Its position and a hash of its data, because an old edition's settings may not fit this one. */
function nameOf(/** @type {HTMLElement} */ explorer) {
  const { state = "" } = explorer.dataset;
  let hash = 0;
  for (let i = 0; i < state.length; i++) hash = (Math.imul(hash, 31) + state.charCodeAt(i)) | 0;
  return `${[...document.querySelectorAll("div[data-explorer]")].indexOf(explorer)} ${hash}`;
}

const FOLDS = "article details:not(.nb-explorer *)";

/** Its place in its section or card, since the mock interview moves cards. @param {Element} fold */
function placeOf(fold) {
  const part = fold.closest("section[id], .nb-card");
  return `${part?.id} ${[...(part?.querySelectorAll(FOLDS) ?? [])].indexOf(fold)}`;
}

function write() {
  clearTimeout(pending);
  pending = 0;
  const folds = [...document.querySelectorAll(`${FOLDS}[open]`)].map(placeOf);
  if (Object.keys(kept).length > 0 || folds.length > 0 || history.state?.folds)
    history.replaceState({ ...history.state, explorers: kept, folds }, "");
}

export function reopenFolds() {
  for (const fold of document.querySelectorAll(FOLDS))
    if (history.state?.folds?.includes(placeOf(fold))) fold.setAttribute("open", "");
}

/** @type {(explorer: HTMLElement) => Values | undefined} */
export const recall = (explorer) => (history.state?.explorers ? kept[nameOf(explorer)] : undefined);

/** @type {(explorer: HTMLElement) => (now: Values) => void} */
export function rememberer(explorer) {
  let name = "";
  return (now) => {
    kept[(name ||= nameOf(explorer))] = now;
    pending ||= setTimeout(write, PAUSE);
  };
}

export function keepSettingsOnLeaving() {
  addEventListener("hashchange", write); // a link within the page has made a new entry
  const toggled = (/** @type {Event} */ { target }) => {
    if (!(target instanceof Element && target.matches(FOLDS))) return;
    clearTimeout(pending);
    pending = setTimeout(write);
  };
  addEventListener("toggle", toggled, true);
  addEventListener("submit", () => pending && write(), true);
  const followed = (/** @type {Event} */ { target }) =>
    pending && target instanceof Element && target.closest("a") && write();
  addEventListener("click", followed, true);
}
