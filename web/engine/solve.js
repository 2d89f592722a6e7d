// The whole calculation for a problem, as far as it can go. Nothing here touches the page.

import { paragraph, say } from "../kit/language.js";
import { readCounts } from "./forms/counts.js";
import { readDocuments } from "./forms/documents.js";
import { readEm } from "./forms/em.js";
import { readProbabilities } from "./forms/probabilities.js";
import { readRows, tableOf } from "./forms/rows.js";
import { readWords } from "./forms/words.js";
import { memoizeLast } from "./memo.js";
import { formOf } from "./read/recognise.js";
import { partsOf } from "./read/statements.js";
import { Fault, remarkOn } from "./remarks.js";
import { worked } from "./working.js";

/** @import { Model } from "./counted/model.js" */
/** @import { Chosen } from "./forms/rows.js" */
/** @import { Form, Problem } from "./problem.js" */
/** @import { Role } from "./read/kinds.js" */
/** @import { Reading } from "./read/reading.js" */
/** @import { Parts, Statement } from "./read/statements.js" */
/** @import { Table } from "./read/table.js" */
/** @import { Remark } from "./remarks.js" */
/** @import { Block } from "./report.js" */
/** @import { Settings } from "./settings.js" */
/** @import { Question, Working } from "./working.js" */

/** @typedef {{question: Question, working: Working}} Answer */
/**
 * A fault leaves out the parts that depend on its cause.
 * @typedef {object} Attempt
 * @property {Answer[]} answers
 * @property {Fault} [fault]
 * @property {Form} [form]
 * @property {string} [title] A closer name for the form, such as "a network".
 * @property {Statement[]} statements
 * @property {Remark[]} remarks
 * @property {string[]} notes How the text was read, where that decides the answer.
 * @property {() => Block[]} [given] The whole problem, as it was read.
 * @property {string[]} uses The names of the settings that can change the answer.
 * @property {Model} [model]
 * @property {Settings} [settings]
 * @property {Table} [table] This and the rest belong to a table of examples.
 * @property {Role[]} [roles]
 * @property {number[]} [unlabelled] The rows whose label is missing.
 * @property {Chosen} [chosen]
 */
/**
 * A form's reader returns the questions. On the way, it fills in the attempt.
 * @typedef {(parts: Parts, problem: Problem, so: Attempt) => Question[]} Reader
 */

/** @type {Record<Form, Reader>} */
const READERS = {
  rows: readRows,
  probabilities: readProbabilities,
  counts: readCounts,
  documents: readDocuments,
  words: readWords,
  em: readEm,
};

const partsIn = memoizeLast(partsOf);
const formIn = memoizeLast((/** @type {Parts} */ parts, /** @type {Reading} */ reading) =>
  formOf(parts, () => tableOf(parts.body, reading)),
);

/**
 * The names of the settings that can change the answer.
 * @type {(attempt: Attempt) => string[]}
 */
function settingsUsed({ uses, model, settings }) {
  if (!model) return uses;
  const has = (/** @type {string} */ kind) => model.attributes.some((each) => each.kind === kind);
  return [
    ...["smoothing", "m", "prior"],
    ...(settings?.m ? ["p"] : []),
    ...(has("number") ? ["variance"] : []),
    ...(has("text") ? ["model", "V"] : []),
  ];
}

/** @type {(attempt: Attempt) => Remark[]} */
function unusedSettings(attempt) {
  const used = settingsUsed(attempt);
  return attempt.statements
    .filter(
      ({ setting }) => setting && !used.includes(setting[0]) && !/equal|相等/.test(setting[1]),
    )
    .map((statement) =>
      remarkOn("unused", statement, say("This form of problem does not use it.")),
    );
}

/** A text that ends with a question in words. A cell that is missing has no letter before its "?". */
const QUESTION = /\p{L}[?？]\s*$/u;

/** @param {Fault} fault */
function inProse({ code, message, line, offers }) {
  const advice = say(
    "If the problem is in prose, write its facts like P(a | b) = 0.8, or enter them in the grid.",
  );
  return new Fault(code, paragraph([message, advice]), line, offers);
}

/** @type {(problem: Problem) => Attempt} */
export function solve(problem) {
  /** @type {Attempt} */
  const so = { answers: [], statements: [], remarks: [], notes: [], uses: [] };
  try {
    if (!problem.text.trim())
      throw new Fault("empty", say("Paste or type a problem here, or start from an example."));
    const parts = partsIn(problem.text);
    so.statements = parts.statements;
    const questions = READERS[(so.form = problem.form ?? formIn(parts, problem.reading))](
      parts,
      problem,
      so,
    );
    so.remarks = [...so.remarks, ...unusedSettings(so)];
    so.answers = questions.map((question) => ({ question, working: worked(question) }));
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    so.fault = so.statements.length === 0 && QUESTION.test(problem.text) ? inProse(error) : error;
  }
  return { ...so, uses: settingsUsed(so) };
}
