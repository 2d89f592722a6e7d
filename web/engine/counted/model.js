// Learn from the labelled rows: count each attribute within each class, as nbcore/families does.

import { say } from "../../kit/language.js";
import { sum } from "../../kit/numbers.js";
import { mostly } from "../read/header.js";
import { isChinese, tokenize } from "../words.js";
import { asKind, countColumn } from "../read/kinds.js";
import { LIMITS } from "../limits.js";
import { Fault, brief } from "../remarks.js";
import { numberIn, sortedClasses } from "../read/values.js";

/** @import { Role } from "../read/kinds.js" */
/** @import { Column, Table } from "../read/table.js" */

/** @typedef {Map<string, number>} Bag How often a text has each word. */
/**
 * How often each value or word occurs in each class, and the sum of those counts.
 * @typedef {object} Tally
 * @property {"category" | "text"} kind
 * @property {Map<string, number[]>} counts
 * @property {number[]} totals
 * @property {Map<string, number[]>} [present] How many texts of each class have the word.
 * @property {number[]} [distinct] The sum of those.
 * @property {number[]} [documents] How many texts each class has.
 * @property {boolean} [isCut] Whether its Chinese is already cut into words.
 */
/**
 * For each class: how many values it has, their mean less `origin`, Σ(x − mean)², and the values if
 * they are few.
 * @typedef {{kind: "number", totals: number[], origin: number, offsets: number[], squares: number[], values?: number[][]}} Moments
 */
/** @typedef {{name: string, position: number, isBare?: boolean}} Placed A bare value needs no name. */
/** @typedef {Placed & (Tally | Moments)} Attribute */
/** @typedef {{label: string, classes: string[], sizes: number[], attributes: Attribute[]}} Model */
/** @typedef {string | Bag} Cell */
/** @typedef {(Cell | null)[]} Query What is to be classified, by the attributes' positions. */
/** @typedef {{i: number, k: number, weight: number}} Row Row i is in class k. */

/**
 * The number in a cell of row i, or of the row that the reader built if there is no i.
 * @type {(cell: string, column: Column, i?: number) => number}
 */
export function measurement(cell, { name, lineOf }, i) {
  const x = numberIn(cell);
  if (Math.abs(x) < 1e100) return x;
  const [column, text] = [brief(name), brief(cell)];
  if (i === undefined) {
    const message = say("“{column}” is a number, but your row has “{text}”. Correct or clear it.", {
      column,
      text,
    });
    throw new Fault("built word", message);
  }
  const row = i + 1;
  const message = Number.isNaN(x)
    ? say(
        "Row {row} has “{text}” in the column “{column}”, which holds numbers. Correct it, write ? if it is missing, or make the column a category.",
        { row, text, column },
      )
    : say(
        "Row {row} has “{text}” in the column “{column}”, which is too large to square. Use a larger unit.",
        { row, text, column },
      );
  throw new Fault("word among numbers", message, lineOf(i), [asKind([name], "category")]);
}

/** @type {(name: string, cells: (string | null)[]) => Column} */
export const columnOf = (name, cells) => {
  return { name, cells, lineOf: (i) => i + 1, holds: "text", unit: "" };
};

/** @type {(column: Column, i: number) => number} */
function weightOf({ name, cells, lineOf }, i) {
  const weight = numberIn(cells[i] ?? "");
  if (Number.isInteger(weight) && weight >= 0 && weight <= 1e9) return weight;
  const message = say(
    "Row {row} has “{text}” in the column “{column}”, which counts rows. Give a whole number from 0 to 1000000000, or make the column a number.",
    { row: i + 1, text: brief(cells[i] ?? "?"), column: brief(name) },
  );
  throw new Fault("bad count", message, lineOf(i), [asKind([name], "number")]);
}

/** @type {(counts: Tally["counts"], value: string, K: number) => number[]} */
function lineIn(counts, value, K) {
  const line = counts.get(value) ?? Array(K).fill(0);
  counts.set(value, line);
  return line;
}

/** @type {(column: Column, rows: Row[], K: number) => Tally} */
function tally({ cells }, rows, K) {
  const [counts, totals] = [new Map(), Array(K).fill(0)];
  for (const { i, k, weight } of rows) {
    const cell = cells[i];
    if (cell === null) continue;
    lineIn(counts, cell, K)[k] += weight;
    totals[k] += weight;
  }
  return { kind: "category", counts, totals };
}

/** @type {(texts: {bag: Bag, k: number, weight: number}[], K: number) => Tally} */
export function wordTally(texts, K) {
  const [counts, present] = [new Map(), new Map()];
  const [totals, distinct, documents] = [0, 0, 0].map(() => Array(K).fill(0));
  for (const { bag, k, weight } of texts) {
    documents[k] += weight;
    for (const [word, times] of bag) {
      lineIn(counts, word, K)[k] += weight * times;
      totals[k] += weight * times;
      lineIn(present, word, K)[k] += times && weight;
      distinct[k] += times && weight;
    }
  }
  return { kind: "text", counts, totals, present, distinct, documents };
}

/**
 * Whether most of the Chinese texts have spaces or 、 between their words, which are short.
 * @param {string[]} texts
 */
export function areCut(texts) {
  const chinese = texts.slice(0, 200).filter(isChinese);
  const isCut = (/** @type {string} */ text) => {
    const runs = text.match(/\p{Script=Han}+/gu) ?? [];
    return /\S[ 、,，/]+\S/.test(text) && runs.every(({ length }) => length <= 4);
  };
  const isSpaced = chinese.some((text) => /\S[ 、/]+\S/.test(text));
  return isSpaced && mostly(chinese, (text) => isCut(text) || text.length <= 3);
}

/** @type {Map<string, Bag>[]} Splitting text is the slow step, and an edit leaves most cells as they were. */
const bags = [new Map(), new Map()];

/** @type {(tally: {isCut?: boolean}, cell: Cell) => Bag} */
export function bagIn({ isCut = false }, cell) {
  if (typeof cell !== "string") return cell;
  const known = bags[+isCut];
  if (known.size > 3 * LIMITS.rows) known.clear();
  let bag = known.get(cell);
  if (bag) return bag;
  known.set(cell, (bag = new Map()));
  for (const word of tokenize(cell, isCut)) bag.set(word, (bag.get(word) ?? 0) + 1);
  return bag;
}

/** @type {(column: Column, rows: Row[], K: number, cut: boolean | null) => Tally} */
function textTally({ cells }, rows, K, cut) {
  const isCut = cut ?? areCut(cells.filter((cell) => cell !== null));
  const texts = rows.flatMap(({ i, k, weight }) => {
    const cell = cells[i];
    return cell === null ? [] : { bag: bagIn({ isCut }, cell), k, weight };
  });
  return { ...wordTally(texts, K), isCut };
}

/**
 * Squares are lost if all of a class's values are very near 0.
 * @type {(column: Column, known: Row[], xs: number[]) => void}
 */
function refuseTiny({ name, cells, lineOf }, known, xs) {
  const safe = new Set(known.filter(({ i }) => Math.abs(xs[i]) >= 1e-140).map(({ k }) => k));
  const tiny = known.find(({ i, k }) => xs[i] && !safe.has(k));
  if (!tiny) return;
  const message = say(
    "Row {row} has “{text}” in the column “{column}”, which is too small to square. Use a smaller unit, or logarithms.",
    { row: tiny.i + 1, text: brief(cells[tiny.i] ?? ""), column: brief(name) },
  );
  throw new Fault("too small", message, lineOf(tiny.i));
}

/** @type {(column: Column, rows: Row[], K: number) => Moments} */
function moments(column, rows, K) {
  const xs = column.cells.map((cell, i) => (cell === null ? NaN : measurement(cell, column, i)));
  const known = rows.filter(({ i }) => !Number.isNaN(xs[i]));
  // Measured from the value nearest to 0, neither a large offset nor a distant class costs digits.
  const nearer = (/** @type {number} */ a, /** @type {Row} */ { i }) =>
    Math.abs(xs[i]) < Math.abs(a) ? xs[i] : a;
  const origin = known.length ? known.reduce(nearer, Infinity) : 0;
  const byClass = (/** @type {(x: number, k: number) => number} */ term) => {
    const sums = Array(K).fill(0);
    for (const { i, k, weight } of known) sums[k] += weight * term(xs[i] - origin, k);
    return sums;
  };
  const totals = byClass(() => 1);
  refuseTiny(column, known, xs);
  const rough = byClass((x) => x).map((total, k) => total / (totals[k] || 1));
  const errors = byClass((x, k) => x - rough[k]); // 0, but for rounding
  const offsets = rough.map((mean, k) => mean + errors[k] / (totals[k] || 1));
  const squares = byClass((x, k) => (x - offsets[k]) ** 2);
  const areFew = totals.every((n) => n <= 12) && known.every(({ weight }) => weight === 1);
  const valuesOf = (/** @type {number} */ c) => known.flatMap(({ i, k }) => (k === c ? xs[i] : []));
  const values = areFew ? totals.map((_, k) => valuesOf(k)) : undefined;
  return { kind: "number", totals, origin, offsets, squares, values };
}

/**
 * The classes are sorted, unless their `order` is given.
 * @type {(table: Pick<Table, "columns">, roles: Role[], cut: boolean | null, order?: string[]) => Model}
 */
export function learn(table, roles, cut, order) {
  const labels = table.columns[roles.indexOf("label")];
  const weights = countColumn(table, roles);
  const labelled = labels.cells
    .flatMap((name, i) =>
      name === null ? [] : [{ i, name, weight: weights ? weightOf(weights, i) : 1 }],
    )
    .filter(({ weight }) => weight > 0);
  const names = [...new Set(labelled.map(({ name }) => name))];
  const column = brief(labels.name);
  if (names.length === 0) {
    const message = say(
      "No row with a label in the column “{column}” is there to count. Add some, or choose another column as the label.",
      { column },
    );
    throw new Fault("no labels", message);
  }
  if (names.length > LIMITS.classes) {
    const message = say(
      "The label “{column}” has {count} different values, and the limit is {limit}. Choose the column that holds the classes.",
      { column, count: names.length, limit: LIMITS.classes },
    );
    throw new Fault("too many classes", message);
  }

  const classes = order ?? sortedClasses(names);
  const rows = labelled.map(({ i, name, weight }) => ({ i, k: classes.indexOf(name), weight }));
  const sizes = classes.map((_, k) => sum(rows.map((row) => (row.k === k ? row.weight : 0))));
  const attributes = table.columns.flatMap((each, position) => {
    const kind = roles[position];
    if (kind !== "category" && kind !== "text" && kind !== "number") return [];
    const K = classes.length;
    const counted = { number: moments, category: tally, text: textTally }[kind](each, rows, K, cut);
    return [{ name: each.name, position, ...counted }];
  });
  return { label: labels.name, classes, sizes, attributes };
}
