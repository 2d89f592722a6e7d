// For the tests in Python: read a list of sheets as JSON, and write their results. A sheet's `tries`
// are workings to check, each as {line: [what is typed for each class]}.

import { readFileSync } from "node:fs";

import { sheetFrom } from "../table-form/sheet.js";
import { askedLines, check } from "../engine/check.js";
import { drillQuestion } from "../engine/drills.js";
import { asText } from "../engine/fraction.js";
import { report } from "../engine/report.js";
import { solve } from "../engine/solve.js";
import { worked } from "../engine/working.js";
import { latex } from "../engine/write/latex.js";
import { markdown } from "../engine/write/markdown.js";

const linesOf = ({ lines }) =>
  lines.map(({ kind, id, columns, entries, nameOf }) => ({
    kind,
    id,
    names: columns.map(nameOf),
    values: entries.map(({ x }) => x),
  }));

function checked(question, tries = []) {
  const lines = askedLines(worked(question));
  return tries.map((steps) => {
    const typed = lines.map(({ id, columns }, i) => steps[id] ?? steps[i] ?? columns.map(() => ""));
    return check(question, typed, null);
  });
}

function resultOf({ tries, drill, ...sheet }) {
  if (drill) {
    const question = drillQuestion(sheet.kind, drill);
    return { lines: linesOf(worked(question)), checked: checked(question, tries) };
  }
  const solved = solve(sheetFrom({ reading: {}, ...sheet }));
  if (solved.fault) return { fault: solved.fault.code };
  const [{ question, working }] = solved.answers;
  const exact = Object.entries({ scores: "score", posterior: "posterior", risks: "risk" })
    .map(([name, kind]) => [name, working.last(kind)?.entries.map((entry) => entry.exact)])
    .filter(([, all]) => all?.every(Boolean));
  const lines = solved.answers.flatMap((answer) => linesOf(answer.working));
  return {
    form: solved.form,
    classes: solved.model?.classes,
    remarks: [...solved.remarks, ...(question.remarks ?? [])].map(({ code }) => code),
    factors: working.factors.map(({ entries, power }) =>
      entries.map(({ counted: c }) => c && [asText(c.top), asText(c.bottom), power]),
    ),
    logScores: working.last("score")?.entries.map(({ log }) => String(log)),
    posterior: working.last("posterior")?.entries.map(({ x }) => x),
    risks: working.last("risk")?.entries.map(({ x }) => x),
    best: working.best,
    exact: Object.fromEntries(exact.map(([name, all]) => [name, all.map(asText)])),
    values: Object.fromEntries(
      lines.flatMap(({ names, values }) => names.map((name, k) => [name, values[k]])),
    ),
    checked: checked(question, tries),
    latex: latex(report(solved)),
    markdown: markdown(report(solved)),
  };
}

process.stdout.write(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(resultOf)));
