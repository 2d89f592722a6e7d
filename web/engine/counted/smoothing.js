// A probability from counts: (count + λ) / (total + Sλ), or the m-estimate.

import { say } from "../../kit/language.js";
import { written } from "../formulas.js";
import { ONE, ZERO, fraction, over, plus, times } from "../fraction.js";
import { ofFloat, ofFraction } from "../value.js";

/** @import { Chain, Entry } from "../formulas.js" */
/** @import { Fraction } from "../fraction.js" */
/** @import { Settings } from "../settings.js" */
/** @import { Slip } from "../slips.js" */
/** @import { Attribute } from "./model.js" */

/**
 * What a fraction counts: a value of an attribute in class k, or with no attribute the class itself.
 * `about` says in words what is counted above and below. `size` is S, the number of values.
 * @typedef {object} Counts
 * @property {number} count
 * @property {number} total
 * @property {number} size
 * @property {{k: number, attribute?: Attribute, value?: string}} of
 * @property {() => [string, string]} about
 */
/** @typedef {Counts & {top: Fraction, bottom: Fraction, added: Fraction}} Counted */
/** @typedef {Pick<Settings, "lambda" | "m" | "p">} Smoothing */

/** @type {Smoothing} */
export const UNSMOOTHED = { lambda: ZERO };

/**
 * The estimate, as a student makes it who has this slip, and who would add `usual` unasked.
 * @type {(counts: Counts, smoothing: Smoothing, slip?: Slip, usual?: Fraction) => Entry}
 */
export function smoothed(counts, { lambda, m, p }, slip, usual = ZERO) {
  let { count, total, size } = counts;
  if (slip === "smoothing left out") [lambda, m] = [ZERO, undefined];
  if (slip === "smoothing not asked for" && !lambda.n) lambda = usual.n ? usual : ONE;
  if (slip === "1 in place of λ" && lambda.n && !m) lambda = ONE;
  if (slip === "zero counts replaced by 1") [count, lambda, m] = [count || 1, ZERO, undefined];
  const share = slip === "m in place of mp" ? ONE : (p ?? fraction(1, size || 1));
  const [added, all] = m
    ? [slip === "p in place of mp" ? share : times(m, share), m]
    : [lambda, times(fraction(size), lambda)];
  const top = plus(fraction(count), added);
  const bottom = plus(fraction(total), slip === "λ on top only" ? ZERO : all);
  if (bottom.n === 0n) return ofFloat(NaN); // only a slip can lead here

  const [above, below] = m
    ? [`${written(m)} × ${written(share)}`, written(m)]
    : [written(lambda), `${size} × ${written(lambda)}`];
  /** @type {Counted["about"]} */
  const about = () => {
    const [part, whole] = counts.about();
    const sum = (/** @type {string} */ what, /** @type {string} */ more) =>
      all.n ? say("{what}, plus {more}", { what, more }) : what;
    return [sum(part, above), sum(whole, below)];
  };
  const counted = { count: counts.count, total, size, of: counts.of, top, bottom, added, about };
  // Counts are not reduced, so that they can be traced.
  const shown = { top: written(top), bottom: written(bottom), counted };
  /** @type {Chain} */
  const sums = all.n ? [["=", { top: `${count} + ${above}`, bottom: `${total} + ${below}` }]] : [];
  /** @type {() => Chain} */
  const chain = () => [...sums, ["=", shown]];
  // A marker makes very many of these, and adding to a spread object is slow.
  return Object.assign(ofFraction(over(top, bottom)), { counted, shown, chain });
}
