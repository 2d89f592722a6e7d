// Each form of problem, typed in the ways that courses print it. The answers are the textbooks'.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { EXAMPLES, sheetOf } from "../calculator/examples.js";
import { BLANK, accepting } from "../table-form/sheet.js";
import { report, verdictOf } from "../engine/report.js";
import { latex } from "../engine/write/latex.js";
import { attempt, results } from "./solving.js";

const CASES = JSON.parse(readFileSync(new URL("../../tests/cases/forms.json", import.meta.url)));

for (const [form, text, answers, others] of CASES.answered) {
  test(`${form}: ${text}`, () => {
    const [solved, found] = [attempt(text, others), results(text, others)];
    assert.equal(solved.form, form);
    for (const [name, value] of Object.entries(answers))
      assert.ok(
        Math.abs(found[name] - value) <= 6e-4 * Math.abs(value),
        `${name} in ${JSON.stringify(found)}`,
      );
    assert.doesNotMatch(latex(report(solved)), /NaN|undefined|Infinity/);
  });
}

for (const [code, line, text, says = ""] of CASES.refused) {
  test(`${code}: ${text}`, () => {
    const { fault } = attempt(text);
    assert.deepEqual([fault?.code, fault.line ?? null], [code, line]);
    assert.ok(fault.message.includes(says), fault.message);
  });
}

test("each offer of a question settles it", () => {
  for (const [code, , text] of CASES.refused.filter(([code]) => code.startsWith("which")))
    for (const offer of attempt(text).fault.offers)
      assert.notEqual(attempt(text, accepting(BLANK, offer)).fault?.code, code, text);
});

test("every example of the page is solved, with no remark", () => {
  for (const sheet of EXAMPLES.flatMap((each) => sheetOf(each) ?? [])) {
    const { fault, remarks } = attempt(sheet.text, sheet);
    assert.deepEqual([fault, remarks], [undefined, []], sheet.text);
  }
});

test("nothing is assumed silently", () => {
  const said = (text) => {
    const { question, notes, remarks } = attempt(text);
    return [...question.sentences, ...notes, ...remarks.map(({ message }) => message)].join(" ");
  };
  assert.match(said("P(x | a) = .2 / P(x | b) = .4 / P(a | x) = ?"), /equally probable/);
  assert.match(said("P(x | a) = .2 / P(x | b) = .4"), /taken to be observed/);
  assert.match(said("P(x | a) = .2 / P(x | b) = .4 / P(a | x, x) = ?"), /new observation/);
  assert.match(
    said("P(s = up | a) = .2 / P(s = up | b) = .4 / P(a | s = upp) = ?"),
    /s = upp.*that these leave/,
  );
  assert.match(
    said("x | a ~ N(0, 4) / x | b ~ N(1, sd = 3)"),
    /variance 4, standard deviation 2.*variance 9/,
  );
  assert.match(said("P(x | a) = .2 / P(x | b) = .4 / P(a | x) = ? / λ = 1"), /does not use it/);
  assert.match(said("θA = .6; θB = .5 / data: HHT HTT"), /2 sets.*priors are equal/);
});

test("a tie is called a tie", () => {
  assert.match(
    verdictOf(attempt("P(a) = 1/3 / P(x | a) = .6 / P(x | b) = .3 / P(a | x) = ?")),
    /tie between a, b/,
  );
});

test("the boundary is an equation, or thresholds", () => {
  assert.match(
    verdictOf(attempt("a: (0,0) (2,0) (2,2) (0,2) / b: (4,4) (6,4) (6,6) (4,6)")),
    /x₁ \+ x₂ = 6\..*smaller, a is/,
  );
  assert.match(
    verdictOf(attempt("x | a ~ N(0, 1) / x | b ~ N(0, 4)")),
    /b where x < −1.36.*a where −1.36 < x < 1.36/,
  );
});

test("the boundary says which side is whose, also under losses", () => {
  for (const losses of ["", " / loss(a | b) = 2; loss(b | a) = 1"])
    for (const [low, high] of ["ab", "ba"]) {
      const [own, other] = [`x | ${low} ~ N([0, 0], I)`, `x | ${high} ~ N([4, 4], I)`].sort();
      const { answers } = attempt(`${own} / ${other}${losses}`);
      assert.match(verdictOf(answers.at(-1)), RegExp(`smaller, ${low} is`));
    }
});

test("a problem past a limit is refused", () => {
  const many = (n, line) => Array.from({ length: n }, (_, i) => line(i)).join("\n");
  const chain = (n) =>
    `P(v0) = .5\n${many(n, (i) => `P(v${i + 1} | v${i}) = .9; P(v${i + 1} | ¬v${i}) = .2`)}\nP(v0 | v${n}) = ?`;
  assert.equal(attempt(chain(12)).fault, undefined);
  assert.equal(attempt(chain(13)).fault.code, "too many products");
  assert.equal(attempt(chain(5000)).fault.code, "too many statements");
  assert.equal(
    attempt(`P(a) = .5\n${many(21, () => "P(a) = ?")}`).fault.code,
    "too many questions",
  );
  assert.equal(
    attempt(`θA = .6; θB = .5\ndata: ${"H".repeat(201)}`).fault.code,
    "too many observations",
  );
});

test("the engine touches no page, and imports no part of one", () => {
  const folder = new URL("../engine/", import.meta.url);
  const allowed = /\/kit\/(?:accepted|language|numbers|typed|wording)\.js$|\/engine\//;
  for (const name of readdirSync(folder, { recursive: true }).filter((each) =>
    each.endsWith(".js"),
  )) {
    const [url, source] = [new URL(name, folder), readFileSync(new URL(name, folder), "utf8")];
    assert.doesNotMatch(source, /\b(?:window|localStorage)\b|\bdocument\.\w/, name);
    for (const [, path] of source.matchAll(/from "(\.[^"]+)";/g))
      assert.match(new URL(path, url).href, allowed, name);
  }
});

test("a variance too small to hold its digits is refused", () => {
  const given = (sd) => attempt(`x | a ~ N(0, sd = ${sd}) / x | b ~ N(0, 1) / x = 0`);
  assert.equal(given("1e-100").fault, undefined);
  assert.match(given("1e-160").fault.message, /variance must be above 0/);
});

test("a problem in prose is told how to enter it, and a table with a fault is not", () => {
  for (const text of [
    "1% are ill. The test finds 90% of them, with 5% false positives. What is the chance?",
    "发病率为1%。 / 灵敏度为90%，误报率为5%。 / 患病的概率是多少？",
  ])
    assert.match(attempt(text).fault.message, /in prose.*grid/);
  assert.doesNotMatch(attempt("a,y / 1.5,u / 2.5,u / 1e200,v / 2,?").fault.message, /prose/);
});
