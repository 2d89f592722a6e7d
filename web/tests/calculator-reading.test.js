import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { textOf } from "../table-form/files.js";
import { LIMITS } from "../engine/limits.js";
import { AUTOMATIC } from "../engine/read/reading.js";
import { BLANK, accepting } from "../table-form/sheet.js";
import { attempt, valuesOf } from "./solving.js";
import { readTable } from "../engine/read/table.js";
import { spellingOf } from "../engine/read/values.js";

const read = (text, others) => {
  const { table, fault } = attempt(text, others);
  return fault?.code ?? table.columns.map(({ name, cells }) => [name, ...cells]);
};

const ROWS = [
  ["sky", "heat", "play"],
  ["sun", "21.5", "no"],
  ["rain", "-3", "yes"],
  ["sun", "18", "yes"],
  ["rain", "20", "?"],
];
const lines = (between, rows = ROWS) => rows.map((row) => row.join(between)).join("\n");
const CLEAN = [
  ["sky", "sun", "rain", "sun", "rain"],
  ["heat", "21.5", "-3", "18", "20"],
  ["play", "no", "yes", "yes", null],
];

// tests/unit/test_shared_tables.py gives the same tables to Python's reader.
const SHARED = JSON.parse(readFileSync(new URL("../../tests/cases/tables.json", import.meta.url)));
const forms = Object.entries(SHARED.forms).map(([name, text]) => ({
  name,
  text,
  table: SHARED.clean,
}));
for (const { name, text, table, says, refused } of [...forms, ...SHARED.cases]) {
  test(`a shared table: ${name}`, () => {
    if (refused) return assert.throws(() => readTable(text), { code: refused[1] });
    const { columns, remarks, reading } = readTable(text);
    const typed = ({ cells, holds }) =>
      cells.map((cell) => (cell && holds === "numbers" ? +cell : cell));
    assert.deepEqual(Object.fromEntries(columns.map((each) => [each.name, typed(each)])), table);
    assert.ok(!says || remarks.some(({ code }) => code === says[1]));
    assert.deepEqual(readTable(text, reading).columns.map(typed), columns.map(typed));
  });
}

test("a copy with one cell on each line is folded into rows", () => {
  assert.deepEqual(read(ROWS.flat().join("\n")), CLEAN);
  const numbered = [
    "Outlook",
    "Play Tennis",
    ..."0 sun no 1 rain yes 2 sun no 3 rain yes".split(" "),
  ];
  assert.deepEqual(
    read(numbered.join("\n")).map(([name]) => name),
    ["#1", "Outlook", "Play Tennis"],
  );
});

test("a table may lie on its side, or have no names", () => {
  assert.deepEqual(
    read(
      lines(
        " ",
        CLEAN.map((c) => c.map((v) => v ?? "?")),
      ),
      { reading: { ...AUTOMATIC, sideways: true } },
    ),
    CLEAN,
  );
  const unnamed = CLEAN.map(([, ...cells], j) => [`#${j + 1}`, ...cells]);
  assert.deepEqual(read(lines(",", ROWS.slice(1))), unnamed);
});

test("a cell keeps the separators of other tables", () => {
  const first = (text) => read(text)[0].slice(1);
  assert.deepEqual(first('a,y\n"p, ""q""\nr",u\n好，很好,v\n5" nail,u'), [
    'p, "q" r',
    "好，很好",
    '5" nail',
  ]);
  assert.deepEqual(first("a   y\nvery dark   u\npale   v"), ["very dark", "pale"]);
  assert.deepEqual(first('a y\n"very dark" u\npale v'), ["very dark", "pale"]);
  assert.deepEqual(first("a\ty\nwell, so be it\tu\nno; never\tv"), ["well, so be it", "no; never"]);
  assert.deepEqual(first("|a|y|\n|-|-|\n|p\\|q|u|\n||v|"), ["p|q", null]);
  assert.deepEqual(read("a,b,y\n-,-,-\n+,-,+\n+,+,-")[0], ["a", "-", "+", "+"]);
});

const FAULTS = [
  ["empty", " \n", undefined],
  ["one column", "a\nb\nc", 1],
  ["no rows", "a,y", undefined],
  ["ragged", 'a,b,y\n\n"p\nq",r,u\np,u\np,q,v', 5],
  ["ragged", "a b y\np q u\nvery p q u\np q v", 3],
  ["ragged", "sky play tennis\nsun no\nrain no\nsun yes", 1],
  ["ragged", "a,y\np,q,u\nr,s,v\np,s,u", 2],
  ["ragged", "sky heat play\nsun no", 2],
  ["ragged", "a,y\np,u\nq\nr,v", 3],
  ["same name", "a,a,y\np,q,u", 1],
  ["names again", "a,y\np,u\na,y\nq,v", 3],
  ["word among numbers", "a,y\n1.5,u\n2.5,u\nlots,v\n3.5,v", 4],
  ["word among numbers", "a,y\n1.5,u\n2.5,u\n1e200,v", 4],
  ["too small", "a,y\n1.5,u\n2.5,u\n1e-170,v\n3e-170,v", 4],
  ["too small", "a,y\n1.5e-170,u\n?,u\n2.5e-170,v\n?,v", 2],
  ["ambiguous number", "a;y\n15;u\n1,234;v", 3],
  ["bad count", "a,count,y\np,3,u\nq,2e9,v", 3],
  ["two counts", "a,计数,count,y\np,4,3,u\nq,7,2,v", undefined],
  ["no labels", "a,y\np,?", undefined],
  ["not text", "a\0,\0y\0", undefined],
];
for (const [code, text, line] of FAULTS) {
  test(`${JSON.stringify(text)} is refused as ${code}`, () => {
    const { fault } = attempt(text);
    assert.deepEqual([fault?.code, fault?.line], [code, line]);
  });
}

test("a message names the row, the column and the cell", () => {
  const { message } = attempt("heat,y\n1.5,u\n2.5,u\nlots,v\n3.5,v").fault;
  for (const part of ["3", "heat", "lots"]) assert.ok(message.includes(part), part);
});

test("a table on its side with a repeated value is offered the other reading", () => {
  const text = "X1 1 1 2 2\nX2 S M M S\nY -1 1 1 ?";
  const [offer] = attempt(text).fault.offers;
  assert.deepEqual(attempt(text, accepting(BLANK, offer)).model.classes, ["-1", "1"]);
  assert.match(attempt("a,a,y\np,q,u").fault.message, /Two columns are named “a”/);
});

test("semicolons that only end lines are not the separator", () => {
  const names = read("色泽，好瓜\n青绿，是；\n浅白，否；\n青绿，？").map(([name]) => name);
  assert.deepEqual(names, ["色泽", "好瓜"]);
});

const DOUBTS = [
  ["title", `Weather\n${lines(",")}`],
  ["no names", "0.5,x\n0.7,y\n0.1,x"],
  ["no names", "ham\tsee you at noon\nspam\twin cash now\nham\ton my way"],
  ["data like names", `Survey, 2024\nsky,play\n${"sun,no\nrain,yes\n".repeat(4)}`],
  ["odd line", "x\ty\nvery dark\tu\npale v\npale\tu"],
  ["like values", "a,y\nsun,u\nSun,v"],
  ["like values", "色泽，好瓜\n青绿，是；\n浅白，否；\n乌黑，是。\n乌黑，否；"],
  ["dash", "a,y\np,u\n-,v"],
  ["one class", "a,y\np,u\nq,u"],
  ["one value", "cough,y\nx,ill\n,well\nx,well"],
  ["unseen value", "a,y\np,u\nq,v\nr,?"],
  ["unseen words", "a,y\nwin some cash,u\nsee you soon,v\nwin a car,?"],
];
for (const [code, text] of DOUBTS) {
  test(`${JSON.stringify(text)} draws the remark ${code}`, () => {
    assert.ok(attempt(text).remarks.some((remark) => remark.code === code));
  });
}

test("names that every object has are ordinary names", () => {
  const text = "__proto__,constructor\ntoString,__proto__\nvalueOf,constructor\ntoString,?";
  assert.deepEqual(valuesOf(attempt(text, { useLosses: true }), "posterior"), [2 / 3, 1 / 3]);
});

test("a cell is a number only as a table would print one", () => {
  const cells = [
    "-1.5e3",
    ".5",
    "1,234.5",
    "0。697",
    "0.697。",
    "1-2",
    "0x10",
    "Infinity",
    "1。2。3",
    "(1)",
  ];
  const numbers = cells.map((cell) => Number(spellingOf(cell)?.["."]));
  assert.deepEqual(numbers, [-1500, 0.5, 1234.5, 0.697, 0.697, NaN, NaN, NaN, NaN, NaN]);
});

test("the limits are taken, and one more is refused", () => {
  const table = (rows, columns) =>
    `${[...Array(columns).keys()].map((j) => `c${j}`)}\n${`${Array(columns).fill("p")}\n`.repeat(rows)}`;
  assert.equal(attempt(table(LIMITS.rows, LIMITS.columns)).model.sizes[0], LIMITS.rows);
  assert.equal(read(table(LIMITS.rows + 1, 2)), "too many rows");
  assert.equal(read(table(2, LIMITS.columns + 1)), "too many columns");
  assert.equal(read(table(100, LIMITS.columns + 1)), "too many columns");
  assert.equal(read(`a,y${"\n".repeat(100_000)}p,u`), "too many lines");
  assert.equal(read("p".repeat(LIMITS.characters + 1)), "too many characters");
  const labels = [...Array(LIMITS.classes + 1).keys()].map((k) => `p,c${k}`).join("\n");
  assert.equal(read(`a,y\n${labels}`, { label: "y" }), "too many classes");
});

test("a file is read in the encoding that is named, or refused", async () => {
  const file = (name, ...bytes) => Object.assign(new Blob([new Uint8Array(bytes)]), { name });
  const gbk = file("a.csv", 0xc4, 0xd0, 0x2c, 0xc5, 0xae);
  await assert.rejects(textOf(gbk, "utf-8"), { code: "encoding" });
  assert.equal(await textOf(gbk, "gb18030"), "男,女");
  await assert.rejects(textOf(file("a.xlsx", 0x50, 0x4b), "utf-8"), { code: "workbook" });
});
