import assert from "node:assert/strict";
import { test } from "node:test";

import { BLANK } from "../table-form/sheet.js";
import { numbersOf } from "../upload/page.js";

test("priors and losses are sent with the classes that they follow", () => {
  const priors = Object.entries({ b: "3/4", a: "25%" });
  const sheet = { ...BLANK, usePriors: true, priors, useLosses: true, losses: [["a", "b", "5"]] };
  const { numbers } = numbersOf(sheet, ["a", "b"]);
  assert.deepEqual(numbers.classes, ["a", "b"]);
  assert.deepEqual(numbers.priors, [0.25, 0.75]);
  assert.deepEqual(numbers.loss.flat(), [0, 5, 1, 0]);
  assert.deepEqual(numbersOf(sheet, undefined).numbers.classes, []);
  assert.equal(numbersOf(sheet, ["a", "c"]).numbers, null);
});
