// Which questions of a problem, and which of their steps, a lecturer's sheet asks.

import { say } from "../../kit/language.js";
import { sum } from "../../kit/numbers.js";
import { askedLines } from "../check.js";
import { checkQuestions } from "../limits.js";
import { Fault } from "../remarks.js";
import { verdictOf } from "../report.js";
import { solve } from "../solve.js";

/** @import { Problem } from "../problem.js" */
/** @import { Answer, Attempt } from "../solve.js" */
/** @import { Line, Question } from "../working.js" */

/** The steps that can be asked, each with its Chinese name. Problem files hold both, so neither changes. */
export const STEP_NAMES = {
  prior: "先验",
  conditional: "条件概率",
  mean: "均值",
  variance: "方差",
  density: "密度",
  product: "乘积",
  score: "得分",
  posterior: "后验",
  risk: "风险",
  error: "错误率",
  verdict: "判定",
  rule: "决策规则",
  boundary: "决策边界",
  "E step": "E 步",
  "M step": "M 步",
};
/** @typedef {keyof typeof STEP_NAMES} StepName */
/**
 * A question, with the lines that have boxes.
 * @typedef {Answer & {lines: Line[], hasVerdict: boolean}} Part
 */

/** Nobody works more steps than this by hand. */
export const MOST_BOXES = 300;

/** @type {(question: Question, line: Line) => StepName} */
function stepOf({ extra }, { kind, step }) {
  if (step.round) return kind === "responsibility" ? "E step" : "M step";
  return (
    extra ??
    /** @type {StepName} */ (
      { term: "product", ratio: "posterior", determinant: "density", distance: "density" }[kind] ??
        kind
    )
  );
}

/** @type {(parts: {lines: Line[]}[]) => number} */
export const boxesIn = (parts) =>
  sum(parts.flatMap(({ lines }) => lines.map(({ columns }) => columns.length)));

/**
 * The calculator works one row of a table at a time. A sheet asks for every row that has no label.
 * @type {(problem: Problem, attempt: Attempt) => Answer[]}
 */
function answersOf(problem, { answers, unlabelled, statements }) {
  if (!unlabelled || problem.row !== null) return answers;
  if (unlabelled.length === 0 && !statements.some(({ kind }) => kind === "question"))
    return answers.slice(1);
  checkQuestions(unlabelled.map(() => ({ line: 0 })));
  const earlier = unlabelled.slice(0, -1).flatMap((row) => solve({ ...problem, row }).answers[0]);
  return [...earlier, ...answers];
}

/**
 * Without `steps`, every step of the text's own questions is asked. With them, such a question
 * still has its answer asked, if it has none of those steps.
 * @type {(problem: Problem, attempt: Attempt, steps?: StepName[]) => Part[]}
 */
export function partsOf(problem, attempt, steps) {
  const answers = answersOf(problem, attempt);
  const own = answers.filter(({ question }) => !question.extra);
  // Between Gaussians, P(error) = ? is answered with the boundary.
  const asksError =
    attempt.statements.filter(({ kind }) => kind === "question").length > own.length;
  const parts = answers.flatMap((answer) => {
    const { question, working } = answer;
    const isWritten =
      !question.extra ||
      (question.extra === "boundary" && asksError) ||
      (!own.length && !steps && !attempt.table);
    const all = askedLines(working);
    const chosen = all.filter((line) => steps?.includes(stepOf(question, line)) ?? isWritten);
    const lines =
      chosen.length || !isWritten ? chosen : all.filter((line) => working.answers.includes(line));
    if (working.choices.length > 0 && working.best.length === 0)
      throw new Fault("all zero", verdictOf(answer));
    const hasVerdict = working.choices.length > 0 && (steps?.includes("verdict") ?? true);
    return lines.length ? { ...answer, lines, hasVerdict } : [];
  });
  if (parts.length === 0)
    throw new Fault(
      "no question",
      say("Nothing is asked. Add a row with ? as its label, or a question such as P(a | b) = ?"),
    );
  if (boxesIn(parts) > MOST_BOXES)
    throw new Fault("too many steps", say("This question has too many steps to check by hand."));
  return parts;
}

/** @type {(parts: Part[]) => StepName[]} */
export const stepsIn = (parts) => [
  ...new Set(
    parts.flatMap(({ question, lines, hasVerdict }) => [
      ...lines.map((line) => stepOf(question, line)),
      ...(hasVerdict ? [/** @type {const} */ ("verdict")] : []),
    ]),
  ),
];
