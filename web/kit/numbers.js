// Arithmetic that the browser lacks, and ways to write a number.

import { say } from "./language.js";
/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @param {number[]} numbers */
export const mean = (numbers) => sum(numbers) / numbers.length;

/** @param {number[]} numbers */
export const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), -Infinity);

/** @type {(x: number, low: number, high: number) => number} */
export const clamp = (x, low, high) => Math.min(high, Math.max(low, x));

/** @type {(low: number, high: number, n: number) => number[]} */
export const spaced = (low, high, n) =>
  Array.from({ length: n }, (_, i) => low + ((high - low) * i) / (n - 1));

/**
 * A copy of the list with one item changed.
 * @type {<T>(list: T[], i: number, item: T) => T[]}
 */
export const changed = (list, i, item) => list.map((old, j) => (i === j ? item : old));

/**
 * Round numbers on a logarithmic scale, from 10^low to 10^high.
 * @type {(low: number, high: number) => number[]}
 */
export const ladder = (low, high) => [
  ...spaced(low, high, high - low + 1)
    .slice(0, -1)
    .flatMap((power) => [1, 1.5, 2, 3, 5, 7].map((step) => Number(`${step}e${power}`))),
  10 ** high,
];

/**
 * Posteriors from log scores. They are NaN if every class scores zero.
 * @param {number[]} logs
 */
export function normalize(logs) {
  const best = largest(logs);
  const shifted = logs.map((log) => Math.exp(log - best));
  const total = sum(shifted);
  return shifted.map((score) => score / total);
}

/**
 * Which log scores are the largest, by the rule of nbcore/bayes.py.
 * @param {number[]} logs
 */
export function tied(logs) {
  const best = largest(logs);
  return logs.map((log) => log >= best - Math.min(1e-12 * Math.abs(best), 1e-6));
}

/** @param {number[]} logs */
export const firstBest = (logs) => tied(logs).indexOf(true);

/**
 * n log p, where 0 log 0 is 0.
 * @type {(n: number, p: number) => number}
 */
export const timesLog = (n, p) => (n === 0 ? 0 : n * Math.log(p));

/** @type {(x: number, mean: number, sd: number) => number} */
export const logBell = (x, mean, sd) =>
  -0.5 * Math.min(((x - mean) / sd) ** 2, 1e300) - Math.log(sd * Math.sqrt(2 * Math.PI));

/**
 * The standard normal's area above z: a series near 0, a continued fraction in the tail.
 * @type {(z: number) => number}
 */
export function upperTail(z) {
  if (z < 0) return 1 - upperTail(-z);
  const height = Math.exp(logBell(z, 0, 1));
  let rest = z < 3 ? 1 : z;
  for (let n = 60; n > 0; n--) rest = z < 3 ? 1 + (rest * z * z) / (2 * n + 1) : z + n / rest;
  return z < 3 ? 0.5 - height * z * rest : height / rest;
}

/**
 * log Γ(x), by Stirling's series once x has been raised to 20.
 * @type {(x: number) => number}
 */
export function logGamma(x) {
  if (x < 20) return logGamma(x + 1) - Math.log(x);
  const series = 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5);
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series;
}

/** @type {(a: number, b: number) => number} */
export const logBeta = (a, b) => logGamma(a) + logGamma(b) - logGamma(a + b);

/**
 * A half rounds up, as on paper. In binary, 0.57375 is a little less than it is written.
 * @param {number} x
 */
const nudged = (x) => x * (1 + 4e-15);

/** @type {(x: number, n: number) => number} */
export const rounded = (x, n) => Number((n < 13 ? nudged(x) : x).toPrecision(n));

/** @param {number} exponent */
export const raised = (exponent) =>
  String(exponent).replace(/./g, (c) => (c === "-" ? "⁻" : "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(c)]));

/** @type {(front: number, exponent: number) => string} */
export const scientific = (front, exponent) =>
  `${front === 1 ? "" : `${front}×`}10${raised(exponent)}`;

/**
 * A number as a book would print it, to n digits.
 * @type {(x: number, n?: number) => string}
 */
export function num(x, n = 4) {
  if (Number.isNaN(x)) return say("undefined");
  if (x < 0) return `−${num(-x, n)}`;
  if (x === Infinity) return "∞";
  if (x >= 1e10 || (x > 0 && x < 1e-4)) {
    const [front, exponent] = nudged(x)
      .toExponential(n - 1)
      .split("e");
    return scientific(Number(front), Number(exponent));
  }
  return x >= 10 ** Math.max(n, 3)
    ? String(Math.round(x)).replace(/\B(?=(\d{3})+$)/g, ",")
    : String(rounded(x, n));
}

/**
 * e to this power, even where a float would underflow.
 * @param {number} log
 */
export function fromLog(log) {
  if (log === -Infinity || Math.abs(log) < 700) return num(Math.exp(log));
  if (Math.abs(log) > 1e6) return `exp(${num(log, 6)})`;
  const exponent = Math.floor(log / Math.LN10);
  return scientific(rounded(Math.exp(log - exponent * Math.LN10), 4), exponent);
}

/** @type {(x: number, places?: number) => string} */
export const fixed = (x, places = 4) =>
  Math.abs(x) < 1e6 ? nudged(x).toFixed(places).replace("-", "−") : num(x);

/** @param {number} x */
export const signed = (x) => (x > 0 ? "+" : "") + fixed(x, 2);

/** @type {(share: number, places?: number) => string} */
export const percent = (share, places = 1) => `${fixed(100 * share, places)}%`;

export const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
