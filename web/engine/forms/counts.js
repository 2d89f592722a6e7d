// A table of counts for each class, with the classes' totals.

import { say } from "../../kit/language.js";
import { sum } from "../../kit/numbers.js";
import { askedQuestions, queriesIn } from "../counted/asking.js";
import { fraction } from "../fraction.js";
import { LIMITS } from "../limits.js";
import { eventIn, folded, otherTruth } from "../read/events.js";
import { entryIn } from "../read/gaussians.js";
import { cellsOf, eventsOfCells } from "../read/grid-cells.js";
import { PRIOR, TOTAL, WORD, gridOf, groupsOf } from "../read/grid.js";
import { questionAt, withQueries } from "../read/queries.js";
import {
  Fault,
  brief,
  contradiction,
  equalPriors,
  everythingObserved,
  faultOn,
  listed,
} from "../remarks.js";
import { readSettings, stated, wordModel } from "../settings.js";
import { ofFraction } from "../value.js";
import { ruleQuestions } from "./losses.js";

/** @import { Model, Placed, Tally } from "../counted/model.js" */
/** @import { Cell } from "../read/grid-cells.js" */
/** @import { Statement } from "../read/statements.js" */
/** @import { Remark } from "../remarks.js" */
/** @import { Reader } from "../solve.js" */

const DOCUMENTS = /^(?:total )?(?:docs|documents|文档数)$/i;

/**
 * The count of each class in these cells.
 * @type {(cells: Cell[], classes: string[]) => number[]}
 */
function countsIn(cells, classes) {
  return classes.map((name) => {
    const [own, ...others] = cells.filter((cell) => cell.name === name);
    if (!own)
      throw faultOn(
        "ragged",
        cells[0],
        say("The class “{name}” has no count for it.", { name: brief(name) }),
      );
    const count = entryIn(own.number)?.x ?? NaN;
    if (!Number.isInteger(count) || count < 0 || count > 1e12)
      throw faultOn("bad count", own, say("A count is a whole number, 0 or more."));
    const other = others.find(({ number }) => entryIn(number)?.x !== count);
    if (other) throw contradiction(other, own.line);
    return count;
  });
}

/** @type {<T>(items: T[], keyOf: (item: T) => string) => T[][]} */
function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return [...groups.values()];
}

/** @type {(counts: Tally["counts"], classes: string[]) => number[]} */
const sumsOf = (counts, classes) =>
  classes.map((_, k) => sum([...counts.values()].map((own) => own[k])));

/** @param {Cell} cell */
const noTotals = (cell) =>
  faultOn("no totals", cell, say("Add each class's total, under the name “total”."));

/** @type {(cells: Cell[], sums: number[], totals: number[], classes: string[]) => void} */
function checkTotals(cells, sums, totals, classes) {
  const k = sums.findIndex((own, c) => own > totals[c]);
  if (k < 0) return;
  const names = { name: brief(classes[k]), count: sums[k], total: totals[k] };
  throw faultOn(
    "sum",
    cells.find(({ name }) => name === classes[k]) ?? cells[0],
    say("That makes {count} in the class “{name}”, whose total is {total}.", names),
  );
}

/**
 * A bare name is true or false. What the named values leave of a total belongs to one more value.
 * @type {(cells: Cell[], classes: string[], statements: Statement[], sizes: number[] | undefined, remarks: Remark[]) => (Placed & Tally)[]}
 */
function categories(cells, classes, statements, sizes, remarks) {
  const events = eventsOfCells(
    cells,
    statements,
    (total, name) => !sizes || total === sizes[classes.indexOf(name)],
  );
  const all = cells.map((cell, i) => ({ ...cell, event: events[i] }));
  return grouped(all, ({ event }) => folded(event.name ?? event.word)).map((own, position) => {
    const [{ event }] = own;
    const [name, isBare] = [event.name ?? event.word, !event.name];
    const values = grouped(own, (cell) =>
      isBare ? `${cell.event.isNegated}` : folded(cell.event.word),
    );
    const counts = new Map(
      values.map((each) => [
        isBare ? each[0].event.text : each[0].event.word,
        countsIn(each, classes),
      ]),
    );
    const sums = sumsOf(counts, classes);
    if (sizes) checkTotals([...own].reverse(), sums, sizes, classes);
    if (!sizes && counts.size === 1) throw noTotals(own[0]);
    if (sizes && (counts.size === 1 || (!isBare && `${sums}` !== `${sizes}`))) {
      const only =
        counts.size === 1 &&
        (isBare ? (event.isNegated ? name : `¬${name}`) : otherTruth(event.word));
      counts.set(
        only || say("other"),
        sizes.map((size, k) => size - sums[k]),
      );
      const message = say(
        "The counts of “{name}” are below the totals, so the rest is taken for one more value.",
        { name: brief(name) },
      );
      if (!only) remarks.push({ code: "sum", message, line: own[0].line });
    }
    // A bare attribute's first value is the true one.
    const ordered = isBare && event.isNegated ? new Map([...counts].reverse()) : counts;
    return {
      kind: "category",
      name,
      position,
      isBare,
      counts: ordered,
      totals: sumsOf(counts, classes),
    };
  });
}

/** @type {(cells: Cell[], classes: string[], totals: number[] | undefined, isBernoulli: boolean) => Placed & Tally} */
function words(cells, classes, totals, isBernoulli) {
  const groups = grouped(cells, ({ item }) => item.toLowerCase());
  const rows = groups.map((own) => countsIn(own, classes));
  const counts = new Map(groups.map(([{ item }], i) => [item.toLowerCase(), rows[i]]));
  const sums = sumsOf(counts, classes);
  if (isBernoulli && !totals) throw noTotals(cells[0]);
  if (totals && !isBernoulli) checkTotals([...cells].reverse(), sums, totals, classes);
  if (totals) groups.forEach((own, i) => checkTotals(own, rows[i], totals, classes));
  return {
    kind: "text",
    name: "w",
    position: 0,
    isBare: true,
    isCut: true,
    counts,
    totals: totals ?? sums,
  };
}

/** @type {Reader} */
export function readCounts(parts, problem, so) {
  const { statements: typed, lines } = withQueries(parts);
  const grids = groupsOf(lines).map(gridOf);
  const all = cellsOf(grids, typed, problem.classesAt);
  const classes = [...new Set(all.map(({ name }) => name))];
  const named = (/** @type {(item: string) => boolean} */ test) => {
    const own = all.filter(({ item }) => test(item));
    return own.length ? countsIn(own, classes) : undefined;
  };
  const cells = all.filter(({ item }) => !TOTAL.test(item) && !PRIOR.test(item));
  if (cells.length === 0 || classes.length > LIMITS.classes) {
    const message = say(
      "Give a table with a count for each class and attribute, and at most {limit} classes.",
      { limit: LIMITS.classes },
    );
    throw new Fault("no counts", message);
  }
  /** @type {Statement[]} */
  const priors = all.flatMap(({ line, text, name, item, number }) =>
    PRIOR.test(item)
      ? {
          line,
          text,
          kind: "probability",
          events: [eventIn(name)],
          given: [],
          value: entryIn(number),
        }
      : [],
  );
  const statements = [...priors, ...typed];
  const [documents, totals] = [
    named((item) => DOCUMENTS.test(item)),
    named((item) => TOTAL.test(item) && !DOCUMENTS.test(item)),
  ];
  const isText = Boolean(
    stated(typed, "V") ??
    stated(typed, "model") ??
    grids[0].corner.find((name) => WORD.test(name)) ??
    all.find(({ item }) => /^total (?:words|tokens)$|词数$/i.test(item)),
  );
  const isBernoulli = wordModel(typed, problem) === "Bernoulli";
  const attributes = isText
    ? [words(cells, classes, isBernoulli ? (documents ?? totals) : totals, isBernoulli)]
    : categories(cells, classes, typed, totals ?? documents, so.remarks);
  const largest = classes.map((_, k) => Math.max(...attributes.map((each) => each.totals[k])));
  const sizes =
    isText && !isBernoulli ? (documents ?? classes.map(() => 0)) : (documents ?? totals ?? largest);
  const uneven = isText ? [] : attributes.filter((each) => `${each.totals}` !== `${sizes}`);
  const message = say(
    "The counts of these do not add up to the size of each class, so each divides by its own sum: {names}.",
    { names: listed(uneven.map(({ name }) => name)) },
  );
  if (uneven.length) so.remarks.push({ code: "uneven", message });
  /** @type {Model} */
  const model = (so.model = { label: say("class"), classes, sizes, attributes });
  // A problem that gives counts and mentions no smoothing means their plain shares.
  const smoothing = problem.smoothing ?? (isText ? "1" : "0");
  const settings = (so.settings = readSettings(
    { ...problem, smoothing },
    statements,
    classes,
    isText,
  ));
  if (!sum(sizes) && !settings.priors) {
    settings.priors = classes.map(() => ofFraction(fraction(1, classes.length)));
    so.remarks.push({ code: "equal priors", message: equalPriors() });
  }
  if (
    isText &&
    !isBernoulli &&
    !settings.vocabulary &&
    settings.lambda.n &&
    `${attributes[0].totals}` !== `${sumsOf(attributes[0].counts, classes)}`
  )
    throw new Fault(
      "no vocabulary",
      say(
        "The totals include words that are not listed. Add the size of the vocabulary, as in V = 20. If the counts are of documents, choose the Bernoulli model.",
      ),
      undefined,
      [{ text: say("Bernoulli"), sets: { words: "Bernoulli" } }],
    );
  so.given = () => [
    {
      tables: grids.map(({ corner, columns, rows }) => ({
        head: [corner.join(" ") || "n", ...columns],
        rows: rows.map(({ labels, numbers }) => [labels.join(" = "), ...numbers]),
      })),
    },
  ];

  const asked = queriesIn(model, statements);
  if (asked.length === 0) {
    if (!attributes.every(({ isBare, kind }) => isBare && kind === "category")) {
      const values = attributes.map(({ counts }) => [...counts.keys()][0]).join(", ");
      throw new Fault(
        "no question",
        say("Add a line that asks a question, such as {example}", {
          example: brief(`P(${classes[0]} | ${values}) = ?`),
        }),
      );
    }
    so.remarks.push(everythingObserved());
    const query = attributes.map(({ counts }) => [...counts.keys()][0]);
    asked.push({ query, statement: questionAt(cells[0]) });
  }
  return [...askedQuestions(model, settings, asked), ...ruleQuestions(classes, settings.loss)];
}
