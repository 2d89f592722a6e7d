// Labelled documents, and texts to classify.

import { say } from "../../kit/language.js";
import { askedQuestions, queriesIn } from "../counted/asking.js";
import { columnOf, learn } from "../counted/model.js";
import { documentsIn, isHeader } from "../read/documents.js";
import { questionAt } from "../read/queries.js";
import { Fault, faultOn } from "../remarks.js";
import { readSettings, stated } from "../settings.js";
import { ruleQuestions } from "./losses.js";

/** @import { Cell, Model } from "../counted/model.js" */
/** @import { Problem } from "../problem.js" */
/** @import { Document } from "../read/documents.js" */
/** @import { Statement } from "../read/statements.js" */
/** @import { Place } from "../remarks.js" */
/** @import { Attempt, Reader } from "../solve.js" */

/** How many documents a copy has. */
export const MOST_SHOWN = 200;

/** @type {(documents: Document[]) => string[]} In the order in which they first occur. */
export function classesOf(documents) {
  const classes = [...new Set(documents.flatMap(({ label }) => label ?? []))];
  if (classes.length > 1) return classes;
  throw new Fault("no labels", say("Give documents of at least two classes, each with its class."));
}

/**
 * The questions of a model whose one attribute is a text.
 * @type {(model: Model, documents: Document[], queries: (Place & {cell: Cell})[], statements: Statement[], problem: Problem, so: Attempt) => import("../working.js").Question[]}
 */
export function textQuestions(model, documents, queries, statements, problem, so) {
  const rows = documents.slice(0, MOST_SHOWN).map(({ label, text }) => [label ?? "?", text]);
  so.given = () => [{ tables: [{ head: [say("class"), say("text")], rows, isText: true }] }];
  so.model = model;
  const settings = (so.settings = readSettings(problem, statements, model.classes, true));
  const [[tally], V] = [model.attributes, stated(statements, "V")];
  if (V && tally.kind === "text" && (settings.vocabulary ?? 0) < tally.counts.size)
    throw faultOn(
      "setting",
      V,
      say("The documents have {n} different words.", { n: tally.counts.size }),
    );
  const asked = [
    ...queries.map((each) => ({ statement: questionAt(each), query: [each.cell] })),
    ...queriesIn(model, statements),
  ];
  if (asked.length)
    return [
      ...askedQuestions(model, settings, asked),
      ...ruleQuestions(model.classes, settings.loss),
    ];
  throw new Fault(
    "no question",
    say("Add a line with ? in place of the class, for what is to be classified."),
  );
}

/** @type {Reader} */
export function readDocuments({ lines, statements }, problem, so) {
  const header = lines.length && isHeader(lines[0].text) ? lines[0].text : undefined;
  const documents = documentsIn(lines.slice(header ? 1 : 0), problem.classesAt, header);
  const columns = [
    columnOf(
      "w",
      documents.map(({ text }) => text),
    ),
    columnOf(
      say("class"),
      documents.map(({ label }) => label),
    ),
  ];
  const model = learn({ columns }, ["text", "label"], problem.cut, classesOf(documents));
  model.attributes[0].isBare = true;
  const queries = documents.flatMap((each) =>
    each.label === null ? { ...each, cell: each.text } : [],
  );
  return textQuestions(model, documents, queries, statements, problem, so);
}
