// Another sample of a problem's rows or documents, and another one of them to classify.

import { say } from "../../kit/language.js";
import { sum } from "../../kit/numbers.js";
import { AUTOMATIC } from "../read/reading.js";
import { faultOn } from "../remarks.js";

/** @import { Dice } from "../draw.js" */
/** @import { Problem } from "../problem.js" */
/** @import { Place } from "../remarks.js" */
/** @import { Attempt } from "../solve.js" */

/** @param {string} cell */
const quoted = (cell) => (/["\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

/**
 * The rows as they were read, the place of their label, and how to write some of them again.
 * @type {(attempt: Attempt) => {rows: string[][], at: number, write: (rows: string[][]) => Partial<Problem>} | undefined}
 */
function poolOf({ form, table, roles = [], given, model }) {
  if (table) {
    const [names, at] = [table.columns.map(({ name }) => name), roles.indexOf("label")];
    const kinds = /** @type {Problem["kinds"]} */ (
      names.map((name, j) => [name, roles[j]]).filter((_, j) => j !== at)
    );
    const reading = {
      ...AUTOMATIC,
      separator: /** @type {const} */ ("tab"),
      header: true,
      decimal: /** @type {const} */ ("."),
      dropped: [],
    };
    return {
      rows: table.columns[0].cells.map((_, i) => table.columns.map(({ cells }) => cells[i] ?? "?")),
      at,
      write: (rows) => ({
        text: [names, ...rows].map((row) => row.map(quoted).join("\t")).join("\n"),
        label: names[at],
        kinds,
        reading,
      }),
    };
  }
  const [block] = form === "documents" || form === "words" ? (given?.() ?? []) : [];
  if (!block || !("tables" in block)) return;
  const [{ head, rows }] = /** @type {{head: string[], rows: string[][]}[]} */ (block.tables);
  if (rows.filter(([label]) => label !== "?").length < sum(model?.sizes ?? [])) return;
  const names = form === "words" ? [["class", ...head.slice(1)]] : [];
  return {
    rows,
    at: 0,
    write: (own) => ({
      text: [...names, ...own].map((row) => row.join("\t")).join("\n"),
      classesAt: "start",
    }),
  };
}

/**
 * The problem with `count` of its labelled rows. If it has nothing to classify, that is one of the others.
 * @type {(problem: Problem, attempt: Attempt, count: number, place: Place, dice: Dice) => Problem}
 */
export function sampled(problem, attempt, count, place, dice) {
  const pool = poolOf(attempt);
  if (!pool)
    throw faultOn(
      "no rows",
      place,
      say("Only a table of examples, or up to 200 documents, can be sampled."),
    );
  const { rows, at, write } = pool;
  const { chosen, statements } = attempt;
  const labelled = rows.filter((row) => row[at] !== "?");
  const queries =
    chosen && problem.row !== null
      ? [chosen.query.map((cell) => cell ?? "?")]
      : rows.filter((row) => row[at] === "?");
  const spare = +(queries.length === 0 && !statements.some(({ kind }) => kind === "question"));
  if (count + spare > labelled.length)
    throw faultOn(
      "too few rows",
      place,
      say("A sample can have at most {count} of these rows.", { count: labelled.length - spare }),
    );
  const drawn = dice.sample(labelled, count + spare);
  const asked = [...queries, ...drawn.splice(count)].map((row) =>
    row.map((cell, j) => (j === at ? "?" : cell)),
  );
  const written = write([...labelled.filter((row) => drawn.includes(row)), ...asked]);
  const text = [written.text, ...new Set(statements.map((each) => each.text))].join("\n");
  return { ...problem, ...written, text, form: attempt.form ?? null, row: null };
}
