// Tell an edit of a table from its replacement by another, however the reader made it.

import { BLANK, NO_WORKING } from "../table-form/sheet.js";

/** @import { Sheet } from "../table-form/sheet.js" */

/**
 * Whether most of the old text is gone.
 * @type {(before: string, after: string) => boolean}
 */
export function isReplaced(before, after) {
  const lines = before.split("\n").filter((line) => line.trim());
  if (lines.length < 2) return false;
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before[before.length - 1 - end] === after[after.length - 1 - end])
    end++;
  if (2 * (start + end) > before.length) return false;
  const left = new Set(after.split("\n"));
  return 2 * lines.filter((line) => left.has(line)).length <= lines.length;
}

/**
 * The sheet for another table. Only a course's conventions carry over, and not those of a textbook
 * example or of somebody's link. Priors and losses belong to their table.
 * @type {(text: string, old: Sheet, areOwn: boolean) => Sheet}
 */
export function sheetFor(text, old, areOwn) {
  const { preset, smoothing, useM, m, p, smoothPrior, ddof, countUnseen, words, checking } = old;
  const conventions = areOwn && {
    preset,
    smoothing,
    useM,
    m,
    p,
    smoothPrior,
    ddof,
    countUnseen,
    words,
  };
  return { ...BLANK, ...conventions, checking, text };
}

/**
 * The sheet after an edit. A choice of lines by their numbers ends when the lines may have moved.
 * @type {(sheet: Sheet, text: string) => Sheet}
 */
export function edited(sheet, text) {
  const { dropped, plainQuotes } = sheet.reading;
  const hasMoved =
    (dropped?.length || plainQuotes?.length) &&
    text.split("\n").length !== sheet.text.split("\n").length;
  const reading = hasMoved ? { ...sheet.reading, dropped: null, plainQuotes: null } : sheet.reading;
  return { ...sheet, text, reading };
}

/** @type {(a: Sheet, b: Sheet) => boolean} */
export function isSameProblem(a, b) {
  const problem = (/** @type {Sheet} */ sheet) =>
    JSON.stringify({ ...sheet, ...NO_WORKING, checking: false, read: undefined });
  return a.text === b.text && problem(a) === problem(b);
}
