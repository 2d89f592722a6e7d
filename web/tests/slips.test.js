// Slips as students make them, each worked here from its formula and not by the engine.

import assert from "node:assert/strict";
import { test } from "node:test";

import { worked } from "../engine/working.js";
import { attempt, checked } from "./solving.js";

// In u: 5 rows, 2 sunny and 4 windy. In v: 3 rows, 1 sunny and none windy.
const ROWS =
  "sky wind y / sun on u / sun on u / rain on u / fog on u / rain off u / sun off v / rain off v / fog off v / sun on ?";
const [RAW, LAPLACE] = [`${ROWS} / λ = 0`, `${ROWS} / prior: unsmoothed`];
const TEXT = "a: x y x / a: x z / b: y w w w / ?: x x w new";
const SPAM =
  "P(spam) = .4 / P(w | spam) = .8; P(w | ham) = .1 / P(v | spam) = .3; P(v | ham) = .6 / P(spam | w, ¬v) = ?";
const BELL = "P(yes) = .8 / x | yes ~ N(10, 36) / x | no ~ N(0, 25) / P(yes | x = 4) = ?";
const PLANE = "x | a ~ N([0, 0], [[2, 1], [1, 2]]) / x | b ~ N([3, 1], I) / P(a | x = (1, 1)) = ?";
const RISK =
  "P(a) = .9 / p(x | a) = .2; p(x | b) = .4 / loss(a | b) = 6; loss(b | a) = 1 / P(a | x) = ?";
const CHAIN =
  "P(a) = .3 / P(h | a) = .8; P(h | ¬a) = .1 / P(e | h) = .7; P(e | ¬h) = .2 / P(a | e) = ?";
const COINS = "π = .4; p = .6; q = .7 / data: 1101001011";
const HEIGHTS = "x y / 10.3 u / 12.9 u / 17.2 u / 20.4 v / 23.1 v / 29.9 v / 16 ?";
const bell = (x, mean, variance) =>
  Math.exp(-((x - mean) ** 2) / 2 / variance) / Math.sqrt(2 * Math.PI * variance);
const paper = (x) => [x.toPrecision(3)];

// prettier-ignore
const NAMED = [
  ["zero factor skipped", RAW, { score: ["", "3/8 × 1/3"] }],
  ["only the zero smoothed", LAPLACE, { "sky = sun": ["2/5", "1/3"], "wind = on": ["4/5", "1/5"] }],
  ["only one attribute smoothed", LAPLACE, { "sky = sun": ["2/5", "1/3"], "wind = on": ["5/7", "1/5"] }],
  ["only one class smoothed", LAPLACE, { "sky = sun": ["2/5", "2/6"], "wind = on": ["4/5", "1/5"], score: ["1/5", "1/40"] }],
  ["zero counts replaced by 1", LAPLACE, { "wind = on": ["4/5", "1/3"] }],
  ["the other class's denominator", RAW, { "sky = sun": ["2/3", "1/5"] }],
  ["the other class's prior", SPAM, { score: [".6 × .8 × .7", ".4 × .1 × .4"] }],
  ["miscount by one", RAW, { "wind = on": ["3/5"], score: ["5/8 × 2/5 × 3/5"] }],
  ["miscount by one", LAPLACE, { score: ["5/8 × 3/8 × 4/7"] }],
  ["p in place of mp", `${ROWS} / m = 3; p = .5`, { "sky = sun": ["2.5/8", "1.5/6"] }],
  ["prior counted from tokens", TEXT, { prior: ["5/9", "4/9"] }],
  ["factors added", SPAM, { score: [".4 + .8 + .7"] }],
  ["a factor left out", SPAM, { score: [".4 × .8"] }],
  ["likelihood given as the posterior", SPAM, { posterior: [".56"] }],
  ["not divided by σ", BELL, { "x = 4": paper(bell(1, 0, 1)) }],
  ["risks from the prior", RISK, { risk: [".6", ".9"] }],
  ["hard assignment", COINS, { "1: 1": ["0", "1"] }],
  ["m in place of mp", `${ROWS} / m = 3`, { "sky = sun": ["5/8"] }],
  ["λ in place of Sλ", LAPLACE, { "sky = sun": ["3/8", "2/4"], "wind = on": ["5/7", "1/5"] }],
  ["repeated word used once", TEXT, { score: ["2/3 × 4/9 × 1/9"] }],
  ["vocabulary counted within the class", TEXT, { "w: x": ["4/8", "1/6"] }],
  ["unknown word used", TEXT, { score: ["2/3 × (4/9)² × 1/9 × 1/9"] }],
  ["unknown word counted in V", TEXT, { "w: x": ["4/10", "1/9"] }],
  ["repeats not removed", `${TEXT} / model: binarised`, { "w: x": ["4/9"] }],
  ["complement not taken", SPAM, { "¬v": ["0.3", "0.6"] }],
  ["evidence as a product of marginals", SPAM, { posterior: [".224/(.38 × .52)"] }],
  ["divided by the other score", SPAM, { score: [".224", ".024"], posterior: ["9.33"] }],
  ["posteriors exchanged", SPAM, { score: [".224", ".024"], posterior: ["0.0968"] }],
  ["score reported as probability", SPAM, { posterior: ["0.224"] }],
  ["digits cut off", SPAM, { posterior: ["", "0.096"] }],
  ["repeated observation used once", SPAM.replace("w, ¬v", "w, w"), { posterior: ["0.842"] }],
  ["2 left out of the exponent", BELL, { "x = 4": paper(Math.exp(-1) / Math.sqrt(72 * Math.PI)) }],
  ["factor before exp left out", BELL, { "x = 4": paper(Math.exp(-0.5)) }],
  ["σ in place of σ²", BELL, { "x = 4": paper(bell(4, 10, 6)) }],
  ["σ² in place of σ", BELL, { "x = 4": paper(bell(4, 10, 36 ** 2)) }],
  ["σ² in place of σ before exp", BELL, { "x = 4": paper(bell(4, 10, 36) / 6) }],
  ["the exponent's sign", BELL, { "x = 4": paper(bell(4, 10, 36) * Math.E) }],
  ["σ in place of σ²", HEIGHTS, { "x = 16": paper(bell(16, 13.5, Math.sqrt(8.1))) }],
  ["2 left out of the exponent", HEIGHTS, { "x = 16": paper(bell(16, 13.5, 8.1 / 2) / Math.SQRT2) }],
  ["covariances ignored", PLANE, { "determinant of x = (1, 1)": ["4"] }],
  ["Σ in place of its inverse", PLANE, { "distance of x = (1, 1)": ["6"] }],
  ["loss matrix transposed", RISK, { risk: ["2/11", "54/11"] }],
  ["largest risk chosen", RISK, { risk: ["12/11", "9/11"] }, "a"],
  ["maximum in place of the sum", CHAIN, { score: [".3 × .8 × .7", ".7 × .9 × .2"] }],
  ["prior left out", COINS, { "1: 1": ["6/13"] }],
  ["divided by all observations", COINS, { "1: new mean": ["6 × 4/11 / 10"] }],
];

for (const [slip, text, steps, verdict] of NAMED) {
  test(`${slip}: ${JSON.stringify(steps)}`, () => {
    const { slips, correct } = checked(attempt(text), steps, verdict);
    assert.ok(slips.includes(slip) && !correct, `${slips}`);
  });
}

test("numbers that are rounded as on paper are right", () => {
  const steps = {
    "mean of x": ["13.5", "24.5"],
    "x = 16": [bell(16, 13.5, 8.1), bell(16, 24.5, 16)].flatMap(paper),
  };
  assert.equal(checked(attempt(HEIGHTS), steps, "u").correct, true);
});

test("a score's logarithm, and a small posterior to two places, are right", () => {
  assert.equal(checked(attempt(SPAM), { score: ["-1.496", "-3.730"] }, "spam").correct, true);
  const sure = attempt("P(x | a) = .14; P(x | b) = .01; P(a | x) = ?");
  assert.equal(checked(sure, { posterior: [".93", "7%"] }, "a").correct, true);
  assert.equal(checked(sure, { posterior: [".93", "6%"] }, "a").correct, false);
});

test("a repeated word's factor may be entered with its power", () => {
  const steps = { "w: x": ["(4/9)²"], score: ["2/3 × (4/9)² × 1/9"] };
  assert.deepEqual(checked(attempt(TEXT), steps).outcomes.flat().filter(Boolean), [
    "right",
    "right",
  ]);
});

test("a curved boundary can be got right", () => {
  const solved = attempt("P(a) = .4 / x | a ~ N((0,0), I) / x | b ~ N((1,3), 2I)");
  assert.equal(checked(solved, { "0,1 x₂": ["6"], "0,1 constant": ["11.15"] }).correct, true);
});

test("a later step that follows from a miscount is said to", () => {
  const { outcomes } = checked(attempt(RAW), { "wind = on": ["3/5"], score: ["3/20"] });
  assert.deepEqual([outcomes[2][0], outcomes[3][0]], ["slip", "follows"]);
});

test("a fraction that fits no slip is told which part is wrong", () => {
  const said = (typed) => checked(attempt(RAW), { "wind = on": [typed] }).message;
  assert.match(said("1/5"), /bottom is right. The top should be 4: .*“wind = on”/);
  assert.match(said("4/11"), /top is right. The bottom should be 5: /);
});

test("a number that no slip gives is given none", () => {
  for (const text of [LAPLACE, TEXT, SPAM, BELL, RISK, CHAIN])
    for (const typed of ["0.013579", "0.47113", "7/53"])
      assert.deepEqual(checked(attempt(text), { score: [typed] }).slips, [], `${typed} in ${text}`);
});

test("a question with no verdict is right once its answer is", () => {
  const solved = attempt(SPAM.replace("spam | w, ¬v", "w"));
  assert.deepEqual(
    [{}, { score: ["0.38"] }].map((steps) => checked(solved, steps).correct),
    [false, true],
  );
});

test("a posterior follows from one density that is entered and one that is not", () => {
  const { question, working } = attempt(
    "P(a) = 0.8 / x | a ~ N(10, 36) / x | b ~ N(0, 36) / P(a | x = 4) = ?",
  );
  const { id, entries } = working.last("density");
  const own = worked(question, { entered: new Map([[id, [0.03, undefined]]]) });
  assert.ok(
    Math.abs(own.last("posterior").entries[0].x - 0.024 / (0.024 + 0.2 * entries[1].x)) < 1e-12,
  );
});
