// All that the reader has typed and chosen. A link and the store both hold this, so it is a format
// that people keep: see docs/calculator.md before changing it.

import { DEFAULTS, FORMS, WORD_MODELS } from "../engine/problem.js";
import { KINDS } from "../engine/read/kinds.js";
import { readingFrom } from "../engine/read/reading.js";

/** @import { Problem } from "../engine/problem.js" */
/** @import { Offer } from "../engine/remarks.js" */

export const VERSION = 2;

/**
 * The reader's own working.
 * @typedef {object} Work
 * @property {number} question The one that is being checked, counted from 0.
 * @property {[string, string, string][]} steps A line of the working, a class, and what was typed.
 * @property {string} verdict The class that the reader chose beneath the steps, or "".
 * @property {boolean} checked Whether the feedback on the steps is showing.
 */
/** @typedef {Problem & Work & {preset: string | null, checking: boolean}} Sheet */

/** @type {Work} */
export const NO_WORKING = { question: 0, steps: [], verdict: "", checked: false };

/** @type {Sheet} */
export const BLANK = { ...DEFAULTS, preset: null, checking: false, ...NO_WORKING };

/** @typedef {(value: any) => boolean} Test */
/** @type {Test} */
const isText = (value) => typeof value === "string";
/** @type {Test} */
const isFlag = (value) => typeof value === "boolean";
/** @type {(allowed: readonly unknown[]) => Test} */
const among = (allowed) => (value) => allowed.includes(value);
/** @type {(...parts: Test[]) => Test} */
const listOf =
  (...parts) =>
  (list) =>
    Array.isArray(list) &&
    list.every((item) => Array.isArray(item) && parts.every((fits, i) => fits(item[i])));

/** @type {Record<keyof Sheet, Test>} */
const TESTS = {
  text: isText,
  form: among([null, ...Object.keys(FORMS)]),
  classesAt: among([null, "start", "end", "top"]),
  reading: Boolean,
  label: (value) => value === null || isText(value),
  kinds: listOf(isText, among(KINDS)),
  row: (value) => value === null || value === "built" || (Number.isInteger(value) && value >= 0),
  built: listOf(isText, isText),
  preset: (value) => value === null || isText(value),
  smoothing: (value) => value === null || isText(value),
  useM: isFlag,
  m: isText,
  p: isText,
  smoothPrior: among([null, true, false]),
  ddof: among([0, 1]),
  countUnseen: isFlag,
  keepUnknown: isFlag,
  words: among(Object.keys(WORD_MODELS)),
  cut: among([null, true, false]),
  usePriors: isFlag,
  priors: listOf(isText, isText),
  useLosses: isFlag,
  losses: listOf(isText, isText, isText),
  checking: isFlag,
  question: (value) => Number.isInteger(value) && value >= 0,
  steps: listOf(isText, isText, isText),
  verdict: isText,
  checked: isFlag,
};

/**
 * Version 1 had three fields for the reading. Its `header` was true unless the reader unticked it,
 * so it is a choice only if another choice depends on it.
 * @param {any} stored
 */
function readingOfVersion1({ separator, header = true, sideways, label, kinds = [], row }) {
  const dependsOnNames = Boolean(label ?? row ?? kinds[0]) || row === 0;
  return { separator, header: header && !dependsOnNames ? null : header, sideways };
}

/** @type {Partial<Sheet>} Version 1 read only tables of examples, and guessed none of these. */
const IN_VERSION_1 = { form: "rows", smoothing: "1", cut: false, smoothPrior: true };

/**
 * The sheet that was stored as this JSON value, or undefined if it is none.
 * @type {(stored: any) => Sheet | undefined}
 */
export function sheetFrom(stored) {
  if (!isText(stored?.text)) return;
  const reading = readingFrom(stored.reading ?? readingOfVersion1(stored));
  const sheet = { ...BLANK, ...(stored.reading ? {} : IN_VERSION_1), ...stored, reading };
  if (!Object.entries(TESTS).every(([name, fits]) => fits(sheet[name]))) return;
  return /** @type {Sheet} */ (Object.fromEntries(Object.keys(BLANK).map((n) => [n, sheet[n]])));
}

/**
 * The list with this item, in place of any that has the same names before its last part.
 * @type {<T extends string[]>(list: T[], item: T) => T[]}
 */
export const withItem = (list, item) => [
  ...list.filter((old) => item.slice(0, -1).some((name, i) => old[i] !== name)),
  item,
];

/**
 * The changes that take up an offer. `label` is the present one, which a new guess must not move.
 * @type {(sheet: Sheet, offer: Offer, label?: string) => Partial<Sheet>}
 */
export const accepting = (sheet, offer, label) =>
  offer.sets ??
  (offer.reading
    ? { reading: { ...sheet.reading, ...offer.reading } }
    : {
        kinds: (offer.kinds ?? []).reduce(withItem, sheet.kinds),
        label: offer.label ?? label ?? sheet.label,
      });
