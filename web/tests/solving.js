// What the tests of the engine share.

import assert from "node:assert/strict";

import { BLANK } from "../table-form/sheet.js";
import { askedLines, check } from "../engine/check.js";
import { solve } from "../engine/solve.js";

/** The attempt, with its first answer. " / " starts a line. */
export function attempt(text, others) {
  const solved = solve({ ...BLANK, text: text.replaceAll(" / ", "\n"), ...others });
  const [{ question, working } = {}] = solved.answers;
  return {
    ...solved,
    question,
    working,
    remarks: [...solved.remarks, ...(question?.remarks ?? [])],
  };
}

export const valuesOf = ({ working }, kind) => working.last(kind)?.entries.map(({ x }) => x);

/** Every number of every working, by its name. */
export function results(text, others) {
  const { answers, fault } = attempt(text, others);
  assert.equal(fault?.message, undefined);
  const lines = answers.flatMap(({ working }) => working.lines);
  return Object.fromEntries(
    lines.flatMap((line) => line.columns.map((c, k) => [line.nameOf(c), line.entries[k].x])),
  );
}

/** Check these steps, which are listed by the identifiers of their lines. */
export function checked({ question, working }, steps, verdict) {
  const lines = askedLines(working);
  for (const id of Object.keys(steps))
    assert.ok(
      lines.some((line) => line.id === id),
      id,
    );
  const typed = lines.map(({ id, columns }) => columns.map((_, k) => steps[id]?.[k] ?? ""));
  return check(question, typed, verdict === undefined ? null : working.choices.indexOf(verdict));
}
