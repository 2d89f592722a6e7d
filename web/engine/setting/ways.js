// Most slips cannot be made in a given problem. A class's work is marked much sooner without them.

import { WAYS } from "../slips.js";

/** @import { Attempt } from "../solve.js" */
/** @import { Working } from "../working.js" */

const NORMAL = ["density", "threshold", "coefficient", "responsibility"];

/**
 * The wrong workings that are worth trying. A test holds these to all that change a step.
 * @type {(attempt: Attempt, working: Working) => typeof WAYS}
 */
export function waysIn({ form, model, settings }, { lines }) {
  const has = (/** @type {string[]} */ kinds) => lines.some(({ kind }) => kinds.includes(kind));
  /** @type {[slips: RegExp, arePossible: unknown][]} */
  const groups = [
    [/λ|smooth|count|denominator|by N$|^P\(c|given prior/, model],
    [/^[mp] in place of mp/, settings?.m],
    [
      /word|token|vocabulary|absent|repeats|Vλ/,
      model?.attributes.some(({ kind }) => kind === "text"),
    ],
    [/σ|Σ|exp|variance|pooled|squares|n − 1/, has(NORMAL)],
    [/complement|observation used|maximum/, !model],
    [/assignment|all observations|old mean/, form === "em"],
    [/risk|loss/, has(["risk", "threshold"])],
  ];
  return WAYS.filter(({ slip }) => groups.every(([slips, are]) => are || !slips.test(slip)));
}
