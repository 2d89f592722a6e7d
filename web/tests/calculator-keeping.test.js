// Links and stored tables. The example of version 1 is frozen: never change it to pass a test.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { isReplaced, sheetFor } from "../calculator/edits.js";
import { asText } from "../engine/fraction.js";
import { fragmentOf, sheetIn } from "../calculator/link.js";
import { recorded, restored } from "../calculator/record.js";
import { BLANK } from "../table-form/sheet.js";
import { solve } from "../engine/solve.js";
import { KEY, Store } from "../calculator/store.js";

const path = new URL("../../tests/cases/calculator-version-1.json", import.meta.url);
const FROZEN = JSON.parse(readFileSync(path, "utf8"));
const sheet = (text) => ({ ...BLANK, text });

function storage(text, room = Infinity) {
  const items = new Map(text ? [[KEY, text]] : []);
  return {
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, value) {
      if (value.length > room) throw new Error("full");
      items.set(key, value);
    },
  };
}

function opened(place) {
  const store = new Store(() => place);
  return [store, store.load()];
}

const { separator, header, sideways, ...CHOICES } = FROZEN.sheet;
const READ_AS_THEN = { form: "rows", smoothing: "1", cut: false, smoothPrior: true };
const VERSION_1 = {
  ...BLANK,
  ...READ_AS_THEN,
  ...CHOICES,
  reading: { ...BLANK.reading, separator, header, sideways },
};
const sheetsIn = (place) => opened(place)[0].entries.map(({ sheet }) => restored(sheet));
const textsIn = (place) => sheetsIn(place).map(({ text }) => text);

test("a link of version 1 gives the same problem and answer", () => {
  assert.deepEqual(sheetIn(FROZEN.fragment), VERSION_1);
  // 2/3 × 2.5/7.5 × 2.5/7, and 1/3 × 3.5/5.5 × 1.5/5
  const [{ working }] = solve(sheetIn(FROZEN.fragment)).answers;
  const scores = working.last("score").entries.map(({ exact }) => asText(exact));
  assert.deepEqual([scores, working.best], [["5/63", "7/110"], [1]]);
});

test("a store of version 1 loads", () => {
  const place = storage(FROZEN.stored);
  const expected = [
    { ...VERSION_1, steps: [["prior", "是", "1/3"]] },
    { ...sheet("a y\np u"), ...READ_AS_THEN },
  ];
  assert.deepEqual([opened(place)[1], sheetsIn(place)], [undefined, expected]);
  opened(place)[0].save(sheet("new"), false);
  assert.deepEqual(sheetsIn(place), [sheet("new"), ...expected]);
});

test("a link keeps its form when a later edition would recognise another", () => {
  const counts = sheet("w a b\nx 2 3\ny 4 1\nP(a | x) = ?");
  assert.deepEqual([recorded(counts).read.form, restored(recorded(counts))], ["counts", counts]);
  assert.equal(restored({ ...counts, read: { form: "rows" } }).form, "rows");
});

test("a link keeps its meaning when a later edition guesses otherwise", () => {
  const guessed = sheet("n;price;y\n1;1.200;u\n2;950,5;v\n3;1.100;u\n4;900,5;v\nTotal;4.151;");
  assert.deepEqual(restored(recorded(guessed)), guessed);
  const reading = { ...BLANK.reading, decimal: ".", dropped: [3, 6] };
  const other = { ...guessed, reading, kinds: [["n", "number"]], row: 1 };
  const { table, roles, answers } = solve(other);
  const posterior = ([{ working }]) => working.last("posterior").entries.map(({ x }) => x);
  const today = solve(restored({ ...guessed, read: recorded(other).read }));
  assert.deepEqual(
    [today.table.size, today.roles, posterior(today.answers)],
    [table.size, roles, posterior(answers)],
  );
});

test("another table is told from an edit, and takes no priors or losses with it", () => {
  const text = "a y\np u\nq v\np v\nq ?";
  for (const edit of [
    `${text}\nr u`,
    text.replace("a", "sky").replace("?", "u"),
    text.slice(0, -4),
  ])
    assert.equal(isReplaced(text, edit), false, edit);
  for (const other of ["", "b", "b y\nr u\ns v"])
    assert.equal(isReplaced(text, other), true, other);
  assert.deepEqual(sheetFor("new", VERSION_1, false), { ...sheet("new"), checking: true });
  const { smoothing, usePriors, useLosses } = sheetFor("new", VERSION_1, true);
  assert.deepEqual([smoothing, usePriors, useLosses], ["1/2", false, false]);
});

test("a link carries any text, but not the reader's working", () => {
  const own = sheet("<b>🍉 & %20 # \ud800\n");
  const working = { steps: [["prior", "u", "1/2"]], verdict: "u", checked: true };
  assert.deepEqual(sheetIn(fragmentOf({ ...own, ...working })), own);
});

test("a link that is cut short or changed never gives another table", () => {
  const { fragment } = FROZEN;
  for (let i = "#table-1-".length; i < fragment.length - 2; i++) {
    const other = fragment[i] === "A" ? "B" : "A";
    assert.equal(sheetIn(fragment.slice(0, i)), "damaged", `cut at ${i}`);
    const changed = sheetIn(fragment.slice(0, i) + other + fragment.slice(i + 1));
    if (changed !== "damaged") assert.deepEqual(changed, sheetIn(fragment), `changed at ${i}`);
  }
  assert.equal(sheetIn(fragmentOf({ ...BLANK, kinds: [["a", "colour"]] })), "damaged");
  assert.equal(sheetIn(fragmentOf({ ...BLANK, row: -1 })), "damaged");
  assert.equal(sheetIn(fragment.replace("-1-", "-3-")), "newer");
  assert.equal(sheetIn("#what-it-reads"), undefined);
});

test("a large table gets no link", () => {
  const digits = Array.from({ length: 9000 }, (_, i) => Math.sin(i)).join("\n");
  assert.equal(fragmentOf(sheet(digits)), undefined);
});

test("a store that is blocked, damaged or newer says so", () => {
  const blocked = new Store(() => assert.fail("blocked"));
  assert.deepEqual([blocked.load(), blocked.save(BLANK).trouble], ["blocked", "blocked"]);
  for (const text of ["{", "null", '{"version":1,"sheet":{"text":5},"earlier":[]}'])
    assert.equal(opened(storage(text))[1], "damaged");
  const newer = storage('{"version":3}');
  assert.equal(opened(newer)[0].save(sheet("mine")).trouble, "newer");
  assert.equal(newer.getItem(KEY), '{"version":3}');
});

test("a full store loses nothing that it had", () => {
  const place = storage(null, 3000);
  const [store] = opened(place);
  store.save(sheet("a".repeat(600)), false);
  const { id } = store.save(sheet("b".repeat(600)), false);
  assert.deepEqual(store.save(sheet("c".repeat(3000)), false, id), { id, trouble: "full" });
  assert.deepEqual(textsIn(place), ["b".repeat(600), "a".repeat(600)]);
});

test("two tabs that edit in turn keep every table, and an erased one stays erased", () => {
  const place = storage();
  const earlier = [..."12345678"];
  for (const text of earlier) opened(place)[0].save(sheet(text), false);
  const tabs = ["A", "B"].map((name) => ({ name, store: opened(place)[0] }));
  for (const tab of tabs) tab.id = tab.store.entries[0].id;
  for (let turn = 0; turn < 20; turn++)
    for (const tab of tabs) tab.id = tab.store.save(sheet(tab.name + turn), false, tab.id).id;
  assert.deepEqual(textsIn(place), ["B19", "A19", ..."7654321"]);
  tabs[0].store.erase(tabs[0].id);
  tabs[1].store.save(sheet("B"), false, tabs[1].id);
  assert.deepEqual(textsIn(place), ["B", ..."7654321"]);
  tabs[0].store.erase();
  assert.equal(place.getItem(KEY), null);
  tabs[1].store.save(sheet("B"), false, tabs[1].id);
  assert.deepEqual(textsIn(place), ["B"]);
});
