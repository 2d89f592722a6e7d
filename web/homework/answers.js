// The file or the text that a student hands in. tools/homework/answers.py reads both.

import { deflate } from "pako";

/**
 * What the page is told of its sheet. None of it is secret.
 * @typedef {{variant: number, same_size: boolean, problems: {kind: string, fingerprint: string}[]}} Sheet
 */
/** @typedef {{steps: string[][], verdict: string}} Entered */

/**
 * The file's name and its text.
 * @type {(sheet: Sheet, who: {name: string, student: string, browser: string}, entered: Entered[], saved: Date) => string[]}
 */
export function answerFile(
  { variant, same_size, problems },
  { name, student, browser },
  entered,
  saved,
) {
  const answers = {
    format: "nbcore-answers",
    version: 1,
    name,
    student,
    browser,
    variant,
    same_size,
    saved: saved.toISOString(),
    problems: problems.map((problem, i) => ({ ...problem, ...entered[i] })),
  };
  const words = `${student.slice(0, 20)} ${name.slice(0, 30)}`.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const stem = ["answers", String(variant).padStart(3, "0"), ...words].join("-");
  return [`${stem}.json`, `${JSON.stringify(answers)}\n`];
}

/**
 * The file as a text to paste. It is in base32, because a chat or a form may take any other sign for
 * markup or for an emoticon, and may change the case of a letter.
 * @param {string} file
 */
export function answerText(file) {
  const bits = [...deflate(file, { level: 9 })].map((byte) => byte.toString(2).padStart(8, "0"));
  const letters = (bits.join("").match(/.{1,5}/g) ?? []).map(
    (five) => "abcdefghijklmnopqrstuvwxyz234567"[parseInt(five.padEnd(5, "0"), 2)],
  );
  return `nbanswers1 ${letters.join("").replace(/.{30}(?=.)/g, "$& ")}`;
}
