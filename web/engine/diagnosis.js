// Compare a student's steps with one key: the right working, and the working under each slip.
// nbcore/practice/diagnosis.py does the same. Both run tests/cases/diagnosis.json.

import { SAME, couldBe, readNumber } from "../kit/typed.js";
import { mark } from "./marking.js";

/** @import { Outcome } from "./marking.js" */
/** @import { Slip } from "./slips.js" */

/**
 * The working under a slip, as lines × columns. A line that stays right may be null.
 * @typedef {{slip: Slip, values: (number[] | null)[]}} Slipped
 */
/** @typedef {{lines: {kind: string, values: number[]}[], slipped: Slipped[]}} Key */
/**
 * What the student typed in column k of line i.
 * @typedef {{i: number, k: number, typed: string, right: number}} Typed
 */
/**
 * A step that is not right. `slips` fit the other steps too. `alone` fit only this one.
 * @typedef {{i: number, k: number, outcome: Outcome, slips: Slip[], alone: Slip[]}} Wrong
 */

/** The kinds of line that come from the problem alone, and build on no other line. */
export const COUNTED = ["prior", "conditional", "mean"];

/**
 * Every step that is not right. The steps are lines × columns, with "" or null for a gap.
 * @type {(key: Key, typed: (string | null)[][]) => Wrong[]}
 */
export function faults(key, typed) {
  const entries = typed.flatMap((line, i) =>
    line.flatMap((text, k) =>
      text?.trim() ? [{ i, k, typed: text, right: key.lines[i].values[k] }] : [],
    ),
  );
  const possible = uncontradicted(key, entries);
  const marks = entries.map((entry) => ({ entry, ...marked(entry, possible) }));
  const wrong = marks.filter(({ outcome }) => outcome !== "right");
  const named = (/** @type {Slipped[]} */ all) => [...new Set(all.map(({ slip }) => slip))];
  return wrong.map(({ entry, outcome, fitting }) => {
    // Two slips may agree on one step. Prefer the one that explains most of the others.
    const votes = fitting.map((each) => wrong.filter((at) => at.fitting.includes(each)).length);
    const likeliest = fitting.filter((_, n) => votes[n] === Math.max(...votes));
    const alone = outcome === "wrong" ? marked(entry, key.slipped).fitting : [];
    const slips = outcome === "slip" ? named(likeliest) : [];
    return { i: entry.i, k: entry.k, outcome, slips, alone: named(alone) };
  });
}

/**
 * The step's value under the slip, or NaN if the slip does not change it.
 * @type {(entry: Typed, slipped: Slipped) => number}
 */
function under({ i, k, right }, slipped) {
  const value = slipped.values[i]?.[k] ?? right;
  return Math.abs(value - right) > SAME * Math.abs(right) ? value : NaN;
}

/** @type {(entry: Typed, among: Slipped[]) => {outcome: Outcome, fitting: Slipped[]}} */
function marked(entry, among) {
  const values = among.map((each) => under(entry, each));
  const [outcome, fitting] = mark(entry.typed, entry.right, values);
  return { outcome, fitting: fitting.map((n) => among[n]) };
}

/** @type {(entry: Typed, slipped: Slipped) => boolean} */
function contradicts(entry, slipped) {
  const [number, value] = [readNumber(entry.typed), under(entry, slipped)];
  return typeof number !== "string" && !Number.isNaN(value) && !couldBe(number, value);
}

/**
 * The slips that show in every entry that they would change.
 *
 * Below the first wrong line, a wrong step that builds on others counts against no slip, because
 * a second mistake may have gone into it.
 * @type {(key: Key, entries: Typed[]) => Slipped[]}
 */
function uncontradicted(key, entries) {
  const wrong = entries.filter((entry) => marked(entry, []).outcome !== "right");
  const builtOnOthers = wrong.filter(
    ({ i }) => i > wrong[0].i && !COUNTED.includes(key.lines[i].kind),
  );
  const evidence = entries.filter((entry) => !builtOnOthers.includes(entry));
  return key.slipped.filter((each) => !evidence.some((entry) => contradicts(entry, each)));
}
