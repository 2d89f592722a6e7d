// The rule of least risk, as thresholds on the posterior.

import { paragraph, say } from "../../kit/language.js";
import { chainInLine, derived, ending, row, termOf, written } from "../formulas.js";
import { ONE, ZERO, asText, fraction, less, minus, over, plus, times } from "../fraction.js";
import { brief } from "../remarks.js";
import { STEPS } from "../steps.js";
import { ofFraction } from "../value.js";

/** @import { Entry } from "../formulas.js" */
/** @import { Fraction } from "../fraction.js" */
/** @import { Loss } from "../losses.js" */
/** @import { Question, Working } from "../working.js" */

/**
 * With two classes, each risk is a straight line in p, the first class's posterior. These are the
 * stretches from 0 to 1 on which each action's line is the lowest.
 * @type {(loss: Loss) => {action: number, from: Fraction, to: Fraction}[]}
 */
export function stretchesOf({ actions, matrix: [first, second] }) {
  const slopes = actions.map((_, a) => minus(first[a], second[a]));
  const crossings = slopes.flatMap((slope, a) =>
    slopes.flatMap((other, b) =>
      less(other, slope) ? over(minus(second[b], second[a]), minus(slope, other)) : [],
    ),
  );
  const cuts = [ZERO, ONE, ...crossings.filter((p) => less(ZERO, p) && less(p, ONE))];
  cuts.sort((p, q) => +less(q, p) - +less(p, q));
  /** @type {ReturnType<typeof stretchesOf>} */
  const stretches = [];
  cuts.slice(1).forEach((to, i) => {
    if (!less(cuts[i], to)) return;
    const middle = times(plus(cuts[i], to), fraction(1, 2));
    const risks = slopes.map((slope, a) => plus(second[a], times(slope, middle)));
    const action = risks.findIndex((own) => !risks.some((other) => less(other, own)));
    const last = stretches[stretches.length - 1];
    if (last?.action === action) last.to = to;
    else stretches.push({ action, from: cuts[i], to });
  });
  return stretches;
}

/**
 * Chow's rule, for any number of classes: every error costs the same, and so does rejecting.
 * @type {(classes: string[], loss: Loss) => Pick<Question, "write" | "summary"> | undefined}
 */
function rejectRule(classes, { actions, matrix }) {
  const [K, [, error], reject] = [classes.length, matrix[0], matrix[0][classes.length]];
  const usual = (/** @type {number} */ c, /** @type {number} */ a) =>
    a === K ? reject : a === c ? ZERO : error;
  const fits =
    actions.length === K + 1 &&
    matrix.every((costs, c) => costs.every((cost, a) => !minus(cost, usual(c, a)).n));
  if (!fits || error.n <= 0n) return;
  const arithmetic = () => row("1 − ", { top: written(reject), bottom: written(error) });
  const entry = derived(ofFraction(minus(ONE, over(reject, error))), [], arithmetic);
  return {
    write: (working) => {
      working.addOne("threshold", say("threshold"), STEPS.rule, entry, "threshold");
      working.answer();
    },
    summary: () =>
      say("Choose {action} if the largest posterior is below {threshold}.", {
        action: brief(actions[K]),
        threshold: chainInLine(ending(entry)),
      }),
  };
}

/**
 * Where two actions have equal risks. Given the priors, it is also a value of the likelihood ratio.
 * @type {(working: Working, classes: string[], loss: Loss, priors?: Entry[]) => void}
 */
function writeThresholds(working, classes, { actions, matrix }, priors) {
  const isTransposed = working.slip === "loss matrix transposed";
  const used = matrix.map((own, c) =>
    own.map((cost, a) => (isTransposed && matrix[a]?.[c]) || cost),
  );
  const [[first, second], stretches] = [used, stretchesOf({ actions, matrix: used })];
  stretches.slice(1).forEach(({ action: above, from }, i) => {
    const [below, n] = [stretches[i].action, i + 1];
    const gaps = [minus(second[above], second[below]), minus(first[below], first[above])];
    const entries = [from, minus(ONE, from)].map((share, k) =>
      derived(ofFraction(share), [], () => {
        return { top: written(gaps[k]), bottom: gaps.map(written).join(" + ") };
      }),
    );
    working.add({
      kind: "threshold",
      id: `threshold ${n}`,
      label: say("posterior at which {a} and {b} have equal risks", {
        a: actions[below],
        b: actions[above],
      }),
      step: STEPS.rule,
      columns: classes,
      entries,
      nameOf: (c) => say("threshold {n} on {what}", { n, what: `P(${c} | x)` }),
    });
    working.answer();
    const [p, q] = priors ?? [];
    if (!p?.exact?.n || !q?.exact?.n) return;
    const ratio = ofFraction(over(times(gaps[0], q.exact), times(gaps[1], p.exact)));
    const [top, bottom] = [q, p].map((prior, k) => row(written(gaps[k]), " × ", termOf(prior)));
    const what = `p(x | ${classes[0]}) / p(x | ${classes[1]})`;
    const name = say("threshold {n} on {what}", { n, what });
    working.addOne(
      "threshold",
      name,
      STEPS.rule,
      derived(ratio, [], () => ({ top, bottom })),
      `ratio ${n}`,
    );
  });
}

/** @type {(classes: string[], loss: Loss, priors?: Entry[]) => Pick<Question, "write" | "summary" | "closing">} */
function twoClassRule(classes, loss, priors) {
  const stretches = stretchesOf(loss);
  /** @type {(from: Fraction, to: Fraction) => string} */
  const range = (from, to) => say("{from} to {to}", { from: asText(from), to: asText(to) });
  const rows = stretches.map(({ action, from, to }) => [
    loss.actions[action],
    range(from, to),
    range(minus(ONE, to), minus(ONE, from)),
  ]);
  const head = [say("least risk"), ...classes.map((c) => `P(${c} | x)`)];
  const sentences = stretches.map(({ action, from, to }) =>
    say("Choose {action} while P({name} | x) is from {from} to {to}.", {
      action: brief(loss.actions[action]),
      name: brief(classes[0]),
      from: asText(from),
      to: asText(to),
    }),
  );
  return {
    write: (working) => writeThresholds(working, classes, loss, priors),
    summary: () => paragraph(sentences),
    closing: () => [{ tables: [{ head, rows }] }],
  };
}

/**
 * The question of the rule, if the rule is one of thresholds.
 * @type {(classes: string[], loss?: Loss, priors?: Entry[]) => Question[]}
 */
export function ruleQuestions(classes, loss, priors) {
  if (!loss || classes.length < 2) return [];
  const rule = classes.length > 2 ? rejectRule(classes, loss) : twoClassRule(classes, loss, priors);
  const sentences = [say("Find the posteriors at which the action of least risk changes.")];
  return rule ? [{ title: say("The decision rule"), extra: "rule", sentences, ...rule }] : [];
}
