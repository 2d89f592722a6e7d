// The answers, next to the box, with what they rest on.

import { aboutSmoothing } from "../../engine/counted/question.js";
import { ending } from "../../engine/formulas.js";
import { brief } from "../../engine/remarks.js";
import { verdictOf } from "../../engine/report.js";
import {
  bar,
  bars,
  block,
  fill,
  h,
  live,
  note,
  result,
  strong,
  swatch,
} from "../../kit/elements.js";
import { say, sayCount } from "../../kit/language.js";
import { fixed } from "../../kit/numbers.js";
import { equation, written } from "../../kit/written.js";
import { coloured, editing, named, remark } from "../../table-form/parts.js";

/** @import { Answer, Attempt } from "../../engine/solve.js" */
/** @import { Child } from "../../kit/elements.js" */
/** @import { Page, Setup } from "../../table-form/parts.js" */

/**
 * The names of the results that the answers carry, which the working does not carry again.
 * @param {Attempt} attempt
 */
export const answerNames = ({ answers }) =>
  new Set(
    answers.flatMap(({ working }) =>
      working.answers.flatMap(({ columns, nameOf }) => columns.map(nameOf)),
    ),
  );

/** @type {(answer: Answer, hasTitle: boolean, setup: Setup, named: Set<string>) => Child} */
function shown(answer, hasTitle, setup, named) {
  const [{ question, working }, verdict] = [answer, verdictOf(answer)];
  if (working.choices.length > 0 && working.best.length === 0)
    return [{ code: "all zero", message: verdict }, ...(question.remarks ?? [])].map(remark);
  const posterior = working.last("posterior");
  const asked = posterior &&
    question.asked !== undefined && {
      left: posterior.nameOf(posterior.columns[question.asked]),
      chain: ending(posterior.entries[question.asked]),
    };
  const lines = working.answers.map(({ kind, columns, entries, nameOf }) => {
    if (kind !== "posterior")
      return block("outcomes")(
        columns.map((c, k) =>
          equation({ left: nameOf(c), chain: ending(entries[k]), value: entries[k].x }, { named }),
        ),
      );
    return bars(
      coloured(columns, setup).map((c, k) => [
        swatch(c),
        bar(0, entries[k].x, c.color),
        result(nameOf(columns[k]), entries[k].x, fixed),
      ]),
    );
  });
  const isNamed =
    question.title === (asked ? asked.left : working.answers[working.answers.length - 1]?.label);
  return block("stack nb-verdict")(
    hasTitle && !isNamed && h("div", {}, question.title),
    asked && block("title")(equation(asked, {})),
    verdict && strong(verdict),
    question.remarks?.slice(0, 8).map(remark),
    lines,
  );
}

/**
 * The choices that decide the verdict and are folded away, each as a button that leads to its control.
 * @type {(page: Page) => Child}
 */
function inForce(page) {
  const [{ table, model, settings }, { usePriors, useLosses }] = [page.attempt(), page.now];
  const choices = {
    label: table && model && say("label: {label}", { label: brief(model.label) }),
    countUnseen: settings?.countUnseen && say("unseen values counted"),
    cut:
      model?.attributes.some((each) => each.kind === "text" && each.isCut && table !== undefined) &&
      say("already cut into words"),
    usePriors: settings && usePriors && say("given priors"),
    useLosses: settings && useLosses && say("a loss matrix"),
  };
  const buttons = Object.entries(choices).flatMap(([part, text]) =>
    text ? [" ", h("button", { type: "button", class: "nb-reset", "data-goes": part }, text)] : [],
  );
  return buttons.length > 0 && named("in force", editing(note(say("Settings:"), buttons)));
}

/** @param {Page} page If nobody chose λ, the answer says what it is, and offers the other usual one. */
function unchosenSmoothing(page) {
  const { settings, statements, model } = page.attempt();
  const isStated = statements.some(({ setting }) => setting?.[0] === "smoothing");
  const counts = model?.attributes.some(({ kind }) => kind !== "number") || settings?.smoothPrior;
  if (!settings || settings.m || isStated || page.now.smoothing !== null || !counts) return;
  const offer = settings.lambda.n
    ? { text: say("No smoothing"), sets: { smoothing: "0" } }
    : { text: "λ = 1", sets: { smoothing: "1" } };
  return editing(
    remark({ code: "usual smoothing", message: aboutSmoothing(settings), offers: [offer] }),
  );
}

/** @param {Page} page */
function status(page) {
  const attempt = page.attempt();
  const { table, unlabelled = [], chosen, fault, answers, notes } = attempt;
  if (fault?.code === "empty") return note(fault.message);
  if (fault) return remark(fault);
  const rows =
    table &&
    sayCount(
      "{n} labelled row, and {others} to classify.",
      "{n} labelled rows, and {others} to classify.",
      table.size - unlabelled.length,
      { others: unlabelled.length },
    );
  const isObvious =
    answers.length === 1 && (!table || (unlabelled.length === 1 && chosen?.row === unlabelled[0]));
  const names = new Set();
  return [
    page.now.checking
      ? note(say("The answer is hidden while you check your working."))
      : answers.map((each) => shown(each, !isObvious, page.data, names)),
    !page.now.checking && answers.map(({ question }) => written(question.beside?.() ?? [])),
    unchosenSmoothing(page),
    rows && editing(note(rows)),
    notes.map((text) => note(text)),
    inForce(page),
  ];
}

/** @param {Page} page */
export const answer = (page) =>
  fill(
    live(page, () => status(page)),
    { role: "status", "data-part": "status" },
    [],
  );

/** @param {Page} page */
export function remarks(page) {
  const build = () => {
    const { remarks, answers } = page.attempt();
    const all = [
      ...(page.now.checking ? answers : []).flatMap(({ question }) => question.remarks ?? []),
      ...remarks,
    ];
    return [...new Map(all.map((each) => [each.message, each])).values()].slice(0, 16).map(remark);
  };
  return named("remarks", live(page, build));
}
