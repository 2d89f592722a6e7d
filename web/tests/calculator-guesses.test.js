// What the calculator takes each column for, and what it says of that.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { BLANK, accepting } from "../table-form/sheet.js";
import { attempt } from "./solving.js";

const verdict = ({ model, working }) => model.classes[working.best[0]];
const remarkOf = ({ remarks }, code) => remarks.find((remark) => remark.code === code);

// The notebook's upload runs the same cases.
const CASES = JSON.parse(readFileSync(new URL("../../tests/cases/kinds.json", import.meta.url)));
for (const { text, roles } of CASES)
  test(`the roles in ${text}`, () => assert.deepEqual(attempt(text).roles, roles));

test("a measurement that starts 1, 2, 3 is used", () => {
  const hours = "hours,class / 1,fail / 2,fail / 3,fail / 7,pass / 8,pass / 10,pass / 9,?";
  assert.equal(verdict(attempt(hours)), "pass");
});

for (const text of [
  "word pos neg / I 0.09 0.16 / always 0.07 0.06",
  "class,mean,variance / A,5,1 / B,7,2.5 / ?,6,",
  "outlook yes no / sunny 2/9 3/5 / overcast 4/9 0/5 / rain 3/9 3/5",
  "outlook,play,P(outlook|play) / sun,yes,0.2 / sun,no,0.6 / rain,yes,0.8 / rain,no,0.4",
  "outlook yes no / sunny 2 3 / overcast 4 0 / rain 3 2",
]) {
  test(`as a table of examples, no verdict comes from ${text}`, () => {
    const { fault } = attempt(text, { form: "rows" });
    assert.equal(fault.code, "no examples");
    assert.equal(
      attempt(text, { form: "rows", ...accepting(BLANK, fault.offers[0]) }).fault,
      undefined,
    );
    assert.notEqual(attempt(text).form, "rows");
  });
}

const OFFERED = [
  ["guessed left out", "n,a,y / 1,p,u / 2,q,v / 3,p,u / 4,p,?", ["number", "category", "label"]],
  ["guessed count", "a,count,y / p,3,u / q,2,v / p,1,v", ["category", "number", "label"]],
  ["guessed category", "a,y / 1,u / 2,v / 3,u / 1,?", ["number", "label"]],
  [
    "guessed text",
    "a,y / a fine old film,u / not good at all,v / a good film,?",
    ["category", "label"],
  ],
  ["guessed label", "a,b,c / p,r,u / q,s,v / p,s,u / ?,r,?", ["label", "category", "category"]],
];
for (const [code, text, roles] of OFFERED) {
  test(`the remark ${code} offers the other choice, and then ends`, () => {
    const first = attempt(text);
    const second = attempt(
      text,
      accepting(BLANK, remarkOf(first, code).offers[0], first.model.label),
    );
    assert.deepEqual([second.roles, remarkOf(second, code)], [roles, undefined]);
  });
}

test("a verdict from the prior alone says so, and what to change", () => {
  const rows = "味道很好,好 / 包装很好,好 / 味道太差,差 / 包装太差,差 / ".repeat(3);
  const text = `评论,类别 / ${rows}物流很好,?`;
  const [offer] = remarkOf(attempt(text), "prior alone").offers;
  const asText = attempt(text, accepting(BLANK, offer));
  assert.deepEqual([verdict(asText), remarkOf(asText, "prior alone")], ["好", undefined]);
  const capital = attempt("sky,y / sun,u / rain,v / sun,u / Sun,?");
  assert.ok(remarkOf(capital, "prior alone"));
  assert.match(remarkOf(capital, "unseen value").message, /one of sun, rain/);
  assert.ok(remarkOf(attempt("a,y / 1.5,u / 2.5,u / 4,v / 6,v / ?,?"), "prior alone"));
});
