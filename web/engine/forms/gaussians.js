// The question of the boundary between Gaussian classes, with the Bayes error.

import { paragraph, say } from "../../kit/language.js";
import { num, sum, upperTail } from "../../kit/numbers.js";
import {
  bestAt,
  equationOf,
  monomials,
  polynomial,
  ruleFor,
  termText,
  thresholdsOf,
} from "../boundary.js";
import { inverted, quadratic } from "../densities.js";
import { brief } from "../remarks.js";
import { STEPS } from "../steps.js";
import { ofFloat } from "../value.js";

/** @import { Classes } from "../boundary.js" */
/** @import { Block, Equation } from "../report.js" */
/** @import { Question, Working } from "../working.js" */

/** With more dimensions or classes than this, the equations are too many to read. */
const MOST = { dimensions: 3, classes: 6 };

/** @type {(working: Working, error: number) => void} */
function writeBayesError(working, error) {
  working.addOne("error", `P(${say("error")})`, STEPS.error, ofFloat(error), "error");
  working.answer();
}

/** @param {number} z */
const above = (z) => (Number.isFinite(z) ? upperTail(z) : +(z < 0));

/** @type {(low: number, high: number) => number} Each tail is taken from its own side. */
const area = (low, high) => (high < 0 ? above(-high) - above(-low) : above(low) - above(high));

/** @type {(working: Working, problem: Classes) => void} */
function writeThresholds(working, problem) {
  const { cuts, best } = thresholdsOf(ruleFor(problem, working.slip));
  const own = cuts.map((x, i) => {
    const name = say("threshold {n} on {what}", { n: i + 1, what: problem.axes[0] });
    const used = working.addOne(
      "threshold",
      name,
      STEPS.boundary,
      ofFloat(x),
      `threshold ${i + 1}`,
    );
    working.answer();
    return used.x;
  });
  if (problem.loss) return;
  const errors = problem.gaussians.map(({ mean: [mean], covariance: [[variance]] }, k) => {
    const zs = [-Infinity, ...own, Infinity].map((x) => (x - mean) / Math.sqrt(variance));
    return ofFloat(sum(best.map((chosen, i) => (chosen === k ? 0 : area(zs[i], zs[i + 1])))));
  });
  const used = working.add({
    kind: "error",
    id: "errors",
    label: say("chance of error within the class"),
    step: STEPS.error,
    columns: problem.classes,
    entries: errors,
    nameOf: (c) => `P(${say("error")} | ${c})`,
  });
  writeBayesError(working, sum(used.map(({ x }, k) => x * problem.priors[k])));
}

/** @type {(working: Working, problem: Classes) => void} */
function writeEquations(working, problem) {
  const [{ surfaces, choices }, d] = [ruleFor(problem, working.slip), problem.axes.length];
  for (const { between, coefficients } of surfaces) {
    const { left = [], right } = equationOf(coefficients) ?? {};
    const [a, b] = between.map((k) => choices[k]);
    /** @type {(what: string, id: string, x: number) => void} */
    const write = (what, id, x) => {
      const name = surfaces.length > 1 ? say("{what}, between {a} and {b}", { what, a, b }) : what;
      working.addOne("coefficient", name, STEPS.boundary, ofFloat(x), `${between} ${id}`);
    };
    left.forEach((c, n) => {
      const term = termText(monomials(d)[n], d);
      if (c) write(say("coefficient of {term}", { term }), term, c);
    });
    if (right !== undefined) write(say("right-hand side"), "constant", right);
  }
  // Two classes with one covariance matrix differ along one direction only.
  const { gaussians, priors, loss } = problem;
  if (loss || gaussians.length > 2 || surfaces[0].coefficients.slice(0, -d - 1).some(Boolean))
    return;
  const gap = gaussians[0].mean.map((x, i) => x - gaussians[1].mean[i]);
  const distance = Math.sqrt(quadratic(inverted(gaussians[0].covariance)?.inverse ?? [], gap));
  const errors = priors.map(
    (p, k) => p * above(distance / 2 + Math.log(p / priors[1 - k]) / distance),
  );
  if (distance) writeBayesError(working, sum(errors));
}

/** @param {Classes} problem */
function summary(problem) {
  const [rule, d] = [ruleFor(problem), problem.axes.length];
  const name = (/** @type {number} */ k) => brief(rule.choices[k]);
  const merits = rule.meritsAt(problem.gaussians[0].mean);
  const everywhere = merits.every((merit) => merit === merits[0])
    ? say("It is a tie everywhere.")
    : say("Choose {name} everywhere.", { name: name(bestAt(rule, problem.gaussians[0].mean)) });
  if (d === 1) {
    const [{ cuts, best }, x] = [thresholdsOf(rule), brief(problem.axes[0])];
    const sentences = best.map((k, i) => {
      const [low, high] = [cuts[i - 1], cuts[i]].map((cut) => cut !== undefined && num(cut));
      const range =
        low && high ? `${low} < ${x} < ${high}` : low ? `${x} > ${low}` : `${x} < ${high}`;
      return say("Choose {name} where {range}.", { name: name(k), range });
    });
    return cuts.length ? paragraph(sentences) : everywhere;
  }
  const sentences = rule.surfaces.map(({ between, coefficients }) => {
    const [found, [a, b]] = [equationOf(coefficients), between.map(name)];
    const equation = found && `${polynomial(found.left, d)} = ${num(found.right)}`;
    const isFirst = (coefficients.find(Boolean) ?? 0) > 0 === Boolean(problem.loss);
    const names = { a, b, equation: equation ?? "", name: isFirst ? a : b };
    return (
      equation &&
      say(
        "The boundary between {a} and {b} is {equation}. Where the left side is smaller, {name} is the better choice.",
        names,
      )
    );
  });
  return paragraph(sentences) || everywhere;
}

/** @type {(problem: Classes) => Block[]} */
function discriminants(problem) {
  const { classes, axes } = problem;
  /** @type {Equation[]} */
  const equations = ruleFor(problem).discriminants.map((own, k) => ({
    left: `g(${classes[k]})`,
    chain: [["≈", polynomial(own, axes.length)]],
  }));
  const names = axes
    .map((name, i) => `${termText([i], axes.length)} = ${name}`)
    .filter((text) => !/^(.+) = \1$/.test(text));
  const text = paragraph([
    say(
      "A class's discriminant is g = ln p(x | c) + ln P(c), without the constant that all share. The class with the largest g is the most probable.",
    ),
    names.length > 0 && say("Here {names}.", { names: names.join(", ") }),
  ]);
  return [STEPS.boundary, { text }, { equations: [equations] }];
}

/**
 * The question of the boundary, if there are few enough classes and dimensions.
 * @type {(problem: Classes, sentences?: string[]) => Question[]}
 */
export function boundaryQuestions(problem, sentences = []) {
  const [{ classes, priors, loss }, d] = [problem, problem.axes.length];
  const fits =
    d > 0 && d <= MOST.dimensions && classes.length > 1 && classes.length <= MOST.classes;
  if (!fits || priors.includes(0) || (loss && classes.length > 2)) return [];
  const request =
    d === 1
      ? say("Find the thresholds at which the best choice changes.")
      : say("Find the boundary, as an equation whose first coefficient is 1.");
  return [
    {
      title: say("The boundary"),
      extra: "boundary",
      sentences: [request, ...sentences],
      opening: () => discriminants(problem),
      write: (working) => (d === 1 ? writeThresholds : writeEquations)(working, problem),
      summary: () => summary(problem),
      closing: () => (d <= 2 ? [{ picture: { boundary: problem } }] : []),
    },
  ];
}
