// What a student's sheet says of a problem. Nothing in it is worked out, so it holds no answer.

import { paragraph, say } from "../../kit/language.js";
import { sum } from "../../kit/numbers.js";
import { inLine } from "../formulas.js";
import { cut } from "../read/grid.js";
import { queryIn } from "../read/queries.js";
import { Fault, equalPriors } from "../remarks.js";
import { lossesOf } from "../report.js";

/** @import { Place } from "../remarks.js" */
/** @import { Attempt } from "../solve.js" */
/** @import { Part } from "./asked.js" */
/** @import { Variant } from "./variants.js" */

/**
 * A paragraph, some short lines, or a table whose first row is its head.
 * @typedef {string | {lines: string[]} | {table: string[][]}} Shown
 */

/** The most rows that the calculator writes out. */
const MOST_ROWS = 200;
/** The questions' own sentences say these in words. */
const IN_WORDS = ["rounds", "fixed", "variance"];

/** @type {(attempt: Attempt) => Shown[]} */
function tablesOf(attempt) {
  const { table, form, model, given } = attempt;
  if (
    (table?.size ?? (form === "counts" ? 0 : sum(model?.sizes ?? []) + attempt.answers.length)) >
    MOST_ROWS
  )
    throw new Fault(
      "too many rows",
      say(
        "A sheet shows at most {limit} rows. Add a line such as “@rows: 12”, to give each student a sample.",
        { limit: MOST_ROWS },
      ),
    );
  return [...(given?.() ?? []), ...lossesOf(attempt)].flatMap((block) =>
    "tables" in block
      ? block.tables.map(({ head, rows }) => ({
          table: [
            head,
            ...rows.map((row) =>
              row.map((cell) => (typeof cell === "string" ? cell : inLine(cell.formula))),
            ),
          ],
        }))
      : [],
  );
}

/** @type {(lines: Place[]) => Shown} Lines are a table if they have equally many cells. */
function asTable(lines) {
  const [head, ...rows] = lines
    .map((place) => cut(place).cells)
    .filter((cells) => !/^[-:]*$/.test(cells.join("")));
  const width = rows[0]?.length;
  if (
    !(width > 1) ||
    rows.some(({ length }) => length !== width) ||
    ![0, 1].includes(width - head.length)
  )
    return { lines: lines.map(({ text }) => text) };
  return { table: [head.length < width ? ["", ...head] : head, ...rows] };
}

/**
 * Probabilities are shown as they were typed, because the tables made of them have the complements.
 * @type {(text: string, attempt: Attempt) => Shown[]}
 */
function asTyped(text, { statements }) {
  /** @type {{lines: Place[], isStated: boolean}[]} */
  const groups = [];
  text.split("\n").forEach((each, i) => {
    const own = statements.filter(({ line }) => line === i + 1);
    const isStated = own.length > 0 || queryIn(each) !== undefined;
    const isSaid =
      own.length > 0 &&
      own.every(
        ({ kind, setting }) => kind === "question" || IN_WORDS.includes(setting?.[0] ?? ""),
      );
    if (isSaid || /^\s*(?:#|$)/.test(each)) return;
    const [last, place] = [groups[groups.length - 1], { line: i + 1, text: each.trimEnd() }];
    if (last?.isStated === isStated && (isStated || last.lines.some(({ line }) => line === i)))
      last.lines.push(place);
    else groups.push({ lines: [place], isStated });
  });
  return groups.map(({ lines, isStated }) =>
    isStated ? { lines: lines.map(({ text }) => text.trim()) } : asTable(lines),
  );
}

/**
 * What stands above the questions, and what each of them asks. No sentence is said twice.
 * @type {(variant: Variant, attempt: Attempt, parts: Part[]) => {shown: Shown[], requests: string[]}}
 */
export function posed({ problem, wording, hidesGivens }, attempt, parts) {
  const { model, settings, statements, notes, remarks } = attempt;
  const hasVariance = statements.some(
    ({ gaussian, text }) => gaussian?.mean.length === 1 && /N\s*\([^²^=]*$/.test(text),
  );
  const conventions = [
    // The notes that are no sentences give a Gaussian in words, which may have been fitted to points.
    ...notes.filter((note) => /[.。]$/.test(note) && !(hidesGivens && /\bN\(|loss\(/.test(note))),
    hasVariance && !hidesGivens && say("The second number of each N(…) is read as a variance."),
    attempt.table &&
      Boolean(settings?.lambda.n) &&
      !settings?.countUnseen &&
      model?.attributes.some(({ kind }) => kind === "category") &&
      say("An attribute has just the values that the table shows."),
    remarks.some(({ code }) => code === "equal priors") && equalPriors(),
  ];
  // A long query is cut short in its sentence.
  const questions = parts.some(({ question }) => question.sentences[0].includes("…"))
    ? statements.filter(({ kind }) => kind === "question").map(({ text }) => text)
    : [];
  const said = new Set();
  const requests = parts.map(({ question: { sentences } }, n) =>
    paragraph(
      [...sentences, ...(n ? [] : conventions)].filter(
        (each, i) => !(i && said.has(each)) && said.add(each),
      ),
    ),
  );
  const givens = model ? tablesOf(attempt) : hidesGivens ? [] : asTyped(problem.text, attempt);
  return {
    shown: [...wording, ...givens, ...(questions.length ? [{ lines: questions }] : [])],
    requests,
  };
}
