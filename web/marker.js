// Runs in the lecturer's commands, inside a bare JavaScript engine: see tools/homework/engine.py.
// It draws and works the problems that Python does not. No page loads this.

import { POINTS, choicesOf, readProblemFile } from "./calculator/problem-file.js";
import { allAsMeant, askedLines, keyOf } from "./engine/check.js";
import { draw } from "./engine/draw.js";
import { chainInLine, chainOf } from "./engine/formulas.js";
import { toNumber } from "./engine/fraction.js";
import { DEFAULTS } from "./engine/problem.js";
import { Fault } from "./engine/remarks.js";
import { boxesIn, partsOf } from "./engine/setting/asked.js";
import { posed } from "./engine/setting/posed.js";
import { commonest, variantsOf } from "./engine/setting/variants.js";
import { waysIn } from "./engine/setting/ways.js";
import { SLIPS } from "./engine/slips.js";
import { solve } from "./engine/solve.js";
import { worked } from "./engine/working.js";
import { paragraph, say, useCatalogue } from "./kit/language.js";

/** @import { DrawnForm } from "./engine/draw.js" */
/** @import { Part } from "./engine/setting/asked.js" */
/** @import { Variant } from "./engine/setting/variants.js" */
/** @import { Catalogue } from "./kit/language.js" */

/** @typedef {(number | null)[][]} Entered The asked lines × their columns. */

const engine = /** @type {any} */ (globalThis);
engine.atob = (/** @type {string} */ text) =>
  String.fromCharCode(...engine.Uint8Array.fromBase64(text));

/** @type {Catalogue | undefined} */
let catalogue;

/** @param {Catalogue | null} chosen */
engine.speak = (chosen) => {
  useCatalogue((catalogue = chosen ?? undefined));
  recent.clear();
  return null; // a result must be JSON
};

/** @type {<T>(step: () => T) => T} What is stored is the same in every language. */
function inEnglish(step) {
  useCatalogue(undefined);
  try {
    return step();
  } finally {
    useCatalogue(catalogue);
  }
}

engine.slips = () => SLIPS;

/** @type {ReturnType<typeof variantsOf>[]} */
const files = [];

/** @type {(text: string, isSameSize: boolean) => object} The file's number, or its fault. */
engine.readFile = (text, isSameSize) => {
  try {
    const { remarks, varies } = (files[files.length] = variantsOf(
      readProblemFile(text),
      isSameSize,
    ));
    return { file: files.length - 1, varies, remarks: remarks.map(({ message }) => message) };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    // A fault inside a link is on the link's line. One of the whole problem is on the last line.
    const lines = text.trimEnd().split(/\r\n?|\n/);
    const link = lines.findIndex((line) => line.includes("#table-")) + 1;
    const isOwn = error.line && (!link || /^\s*[@＠]/.test(lines[error.line - 1] ?? ""));
    const advice = error.offers?.length
      ? say("Enter the problem in the calculator, choose there, and save it as a problem file.")
      : "";
    return {
      fault: paragraph([error.message, advice]),
      line: isOwn ? error.line : link || lines.length,
    };
  }
};

/** @type {(file: number, seed: string) => object} */
engine.ownVariant = (file, seed) => {
  const { problem, ...rest } = files[file].variant(seed);
  return { ...rest, problem: choicesOf(problem) };
};

/** @type {(form: DrawnForm, number: number) => ReturnType<typeof draw> & {part: Part}} */
function drawn(form, number) {
  const found = draw(form, number);
  const { working } = found.answer;
  return {
    ...found,
    part: { ...found.answer, lines: askedLines(working), hasVerdict: working.choices.length > 0 },
  };
}

/** @type {Map<DrawnForm, number>} */
const usualSizes = new Map();

/** @type {(form: DrawnForm, first: number, isSameSize: boolean) => object} */
engine.drawnVariant = (form, first, isSameSize) =>
  inEnglish(() => {
    const sizeOf = (/** @type {number} */ number) => boxesIn([drawn(form, number).part]);
    if (isSameSize && !usualSizes.has(form))
      usualSizes.set(form, sizeOf(commonest([...Array(40).keys()], sizeOf)));
    let number = first;
    while (isSameSize && sizeOf(number) !== usualSizes.get(form)) number++;
    const { text, part } = drawn(form, number);
    return { form, number, text, choices: part.working.choices };
  });

/** @param {string} json A result of `ownVariant` or of `drawnVariant`. */
function problemIn(json) {
  const { form, number, ...stored } = JSON.parse(json);
  const own = form && drawn(form, number);
  /** @type {Variant} */
  const variant = {
    wording: [],
    points: POINTS,
    ...stored,
    problem: { ...DEFAULTS, ...(own ? { text: own.text } : stored.problem) },
  };
  const attempt = own ? own.attempt : solve(variant.problem);
  /** @type {Part[]} */
  const parts = own ? [own.part] : partsOf(variant.problem, attempt, variant.steps);
  return { variant, attempt, parts };
}

/** @type {Map<string, ReturnType<typeof problemIn>>} Those that were used last. Many students may share one. */
const recent = new Map();

/** @param {string} json */
function problemAt(json) {
  const found = recent.get(json) ?? problemIn(json);
  recent.delete(json);
  if (recent.set(json, found).size > 3000) recent.delete([...recent.keys()][0]);
  return found;
}

/** @param {string} json */
engine.problem = (json) => {
  const { variant, attempt, parts } = problemAt(json);
  const { shown, requests } = posed(variant, attempt, parts);
  return {
    points: variant.points,
    shown,
    smoothing: attempt.settings ? toNumber(attempt.settings.lambda) : 0,
    parts: parts.map(({ lines, working, hasVerdict }, n) => ({
      request: requests[n],
      choices: hasVerdict ? working.choices : [],
      best: working.best[0] ?? 0,
      key: followed(parts[n], [], true),
      lines: lines.map(({ kind, label, columns, entries }) => ({
        kind,
        label:
          kind === "density" && !attempt.model
            ? say("density at {place}", { place: label })
            : label,
        columns,
        counts: entries.map(({ counted }) => counted?.count ?? null),
      })),
    })),
  };
};

/** @type {(part: Part, entered: Entered) => import("./engine/working.js").Manner} */
const mannerOf = ({ lines }, entered) => ({
  entered: new Map(lines.map(({ id }, i) => [id, entered[i].map((x) => x ?? undefined)])),
});

/** @type {(part: Part, entered: Entered, isWritten: boolean) => object} */
function followed(part, entered, isWritten) {
  const { lines, last, manner } = entered.length
    ? worked(part.question, mannerOf(part, entered))
    : part.working;
  const own = part.lines.map(({ id, columns }) => {
    const line = lines.find((each) => each.id === id);
    return columns.map((_, k) => line?.entries[k]);
  });
  const deciding = last("risk") ?? last("posterior");
  const sign = deciding?.kind === "risk" ? -1 : 1;
  return {
    values: own.map((line) => line.map((entry) => entry?.x)),
    steps: isWritten
      ? own.map((line) => line.map((entry) => (entry ? chainInLine(chainOf(entry)) : "")))
      : [],
    merits:
      deciding?.entries.map(({ x }, k) => sign * (manner.entered?.get(deciding.id)?.[k] ?? x)) ??
      [],
  };
}

/** @type {(json: string, n: number, all: Entered[], isWritten: boolean) => object} What follows from each set of entries. */
engine.work = (json, n, all, isWritten) =>
  all.map((entered) => followed(problemAt(json).parts[n], entered, isWritten));

/** @type {WeakMap<Part, ReturnType<typeof keyOf>>} */
const keys = new WeakMap();

/** @type {(json: string, n: number, entered: Entered) => object} The same under each slip. */
engine.slipped = (json, n, entered) => {
  const { attempt, parts } = problemAt(json);
  const part = parts[n];
  // A slip that changes nothing in the key could still differ from a student's rounded steps.
  const key = keys.get(part) ?? keyOf(part.question, part.lines, {}, waysIn(attempt, part.working));
  keys.set(part, key);
  const { slipped } = entered.length
    ? keyOf(part.question, part.lines, mannerOf(part, entered), key.ways)
    : key;
  return slipped.map(({ slip, values }) => ({
    slip,
    values: values.map((line) => (line?.every(Number.isFinite) ? line : null)),
  }));
};

/** @type {(json: string, n: number, typed: string[][]) => object} */
engine.asMeant = (json, n, typed) => {
  const { working, lines } = problemAt(json).parts[n];
  return allAsMeant(working, lines, typed);
};
