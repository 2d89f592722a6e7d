// Normal densities as lines of a working, in one dimension or several.

import { say } from "../kit/language.js";
import { clamp, logBell, num, raised, sum } from "../kit/numbers.js";
import { derived, guarded, row } from "./formulas.js";
import { STEPS } from "./steps.js";
import { ofFloat, ofLog } from "./value.js";

/** @import { Entry } from "./formulas.js" */
/** @import { Working } from "./working.js" */

/** @typedef {{mean: number[], covariance: number[][]}} Gaussian */

/**
 * A mean needs more digits when it is large beside the spread.
 * @type {(mean: number, sd: number) => string}
 */
export const meanText = (mean, sd) =>
  num(mean, 4 + Math.min(8, Math.max(0, Math.floor(Math.log10(Math.abs(mean) / sd)) || 0)));

/**
 * Each class's log density at x, less that of the nearest class.
 *
 * Far from every mean, z² is so large that rounding would hide the gap between two classes.
 * Writing z² − w² as (z − w)(z + w) keeps it.
 * @type {(x: number, means: number[], sds: number[]) => number[]}
 */
function relativeLogs(x, means, sds) {
  const zs = means.map((mean, k) => (x - mean) / sds[k]);
  const distances = zs.map(Math.abs);
  const b = distances.indexOf(Math.min(...distances));
  return means.map((mean, k) => {
    const minus = (x - means[b]) * (1 / sds[k] - 1 / sds[b]) + (means[b] - mean) / sds[k];
    return Math.log(sds[b] / sds[k]) - clamp(minus * (zs[k] + zs[b]), -1e300, 1e300) / 2;
  });
}

/**
 * The density of each class at x. The means are measured from `origin`.
 * @type {(working: Working, x: number, means: number[], variances: number[], origin?: number) => Entry[]}
 */
export function densities(working, x, means, variances, origin = 0) {
  const { slip } = working;
  const power = slip === "σ² in place of σ" ? 1 : slip === "σ in place of σ²" ? 0.25 : 0.5;
  const sds = variances.map((variance) => working.round(variance ** power, "sd"));
  const relative = relativeLogs(x - origin, means, sds);
  return means.map((mean, k) => {
    const [sd, half] = [sds[k], ((x - origin - mean) / sds[k]) ** 2 / 2];
    /** @type {Record<string, number>} What each slip adds to the log of the density. */
    const changes = {
      "2 left out of the exponent": -half,
      "the exponent's sign": 2 * half,
      "factor before exp left out": Math.log(sd * Math.sqrt(2 * Math.PI)),
      "not divided by σ": Math.log(sd),
      "σ² in place of σ before exp": -Math.log(sd),
    };
    const change = changes[slip ?? ""] ?? 0;
    const value = ofLog(logBell(x - origin, mean, sd) + change, relative[k] + change);
    return derived(value, [value], () => {
      const [mu, variance] = [guarded(meanText(origin + mean, sd)), num(variances[k])];
      const exponent = { top: `(${num(x, 15)} − ${mu})²`, bottom: `2 × ${variance}` };
      return row({ top: "1", bottom: `√(2π × ${variance})` }, { exp: row("−", exponent) });
    });
  });
}

/**
 * The determinant and the inverse, by elimination. They are undefined unless the matrix is
 * positive definite.
 * @type {(matrix: number[][]) => {determinant: number, inverse: number[][]} | undefined}
 */
export function inverted(matrix) {
  const rows = matrix.map((own, i) => [...own, ...own.map((_, j) => +(i === j))]);
  let determinant = 1;
  for (const [i, { [i]: pivot }] of rows.entries()) {
    if (!(pivot > 1e-12 * matrix[i][i] + 1e-300)) return;
    determinant *= pivot;
    rows[i] = rows[i].map((cell) => cell / pivot);
    rows.forEach((own, r) => {
      if (r !== i) rows[r] = own.map((cell, j) => cell - own[i] * rows[i][j]);
    });
  }
  return { determinant, inverse: rows.map((own) => own.slice(matrix.length)) };
}

/** @type {(matrix: number[][], v: number[]) => number} vᵀ M v */
export const quadratic = (matrix, v) =>
  sum(matrix.flatMap((own, i) => own.map((cell, j) => v[i] * cell * v[j])));

/**
 * The determinant and the squared distance of each class, as lines, and then its density at x.
 * @type {(working: Working, name: string, classes: string[], x: number[], gaussians: Gaussian[]) => Entry[]}
 */
export function jointDensities(working, name, classes, x, gaussians) {
  const { slip } = working;
  const parts = gaussians.map(({ mean, covariance }) => {
    const isDiagonal = slip === "covariances ignored";
    const used = covariance.map((own, i) => own.map((c, j) => (isDiagonal && i !== j ? 0 : c)));
    const { determinant = NaN, inverse = used } = inverted(used) ?? {};
    const gap = x.map((each, i) => each - mean[i]);
    const distance = quadratic(slip === "Σ in place of its inverse" ? used : inverse, gap);
    return { determinant, distance };
  });
  /** @type {(kind: "determinant" | "distance", label: string, nameOf: (c: string) => string) => number[]} */
  const line = (kind, label, nameOf) => {
    const [id, entries] = [`${kind} of ${name}`, parts.map((part) => ofFloat(part[kind]))];
    const written = { kind, id, label, step: STEPS.densities, columns: classes, entries, nameOf };
    return working.add(written).map((entry) => entry.x);
  };
  const determinants = line("determinant", say("determinant |Σ|"), (c) => `|Σ(${c})|`);
  const distances = line("distance", "(x − μ)ᵀ Σ⁻¹ (x − μ)", (c) =>
    say("(x − μ)ᵀ Σ⁻¹ (x − μ) for {name}", { name: c }),
  );
  return determinants.map((determinant, k) => {
    const scale = -0.5 * Math.log((2 * Math.PI) ** x.length * determinant);
    const halves = slip === "2 left out of the exponent" ? 1 : 2;
    const exponent = ((slip === "the exponent's sign" ? 1 : -1) * distances[k]) / halves;
    const value = ofLog((slip === "factor before exp left out" ? 0 : scale) + exponent);
    const bottom = `√((2π)${raised(x.length)} × ${num(determinant)})`;
    const half = { top: num(distances[k]), bottom: "2" };
    return derived(value, [value], () => row({ top: "1", bottom }, { exp: row("−", half) }));
  });
}
