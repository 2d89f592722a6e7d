// A problem file: the calculator's notation or a link, and options on lines that start with @.
// Lecturers keep these files: see docs/homework.md before changing the format.

import { say } from "../kit/language.js";
import { Dice } from "../engine/draw.js";
import { DEFAULTS } from "../engine/problem.js";
import { checkSize } from "../engine/limits.js";
import { tidied } from "../engine/read/values.js";
import { faultOn, listed } from "../engine/remarks.js";
import { STEP_NAMES, partsOf, stepsIn } from "../engine/setting/asked.js";
import { withValues } from "../engine/setting/variants.js";
import { solve } from "../engine/solve.js";
import { sheetIn } from "./link.js";
import { sheetFrom } from "../table-form/sheet.js";

/** @import { Problem } from "../engine/problem.js" */
/** @import { Place } from "../engine/remarks.js" */
/** @import { Source } from "../engine/setting/variants.js" */

export const VERSION = 1;
export const POINTS = 10;

/** Each option, with its Chinese name. */
const OPTIONS = {
  version: "版本",
  wording: "题干",
  points: "分值",
  steps: "步骤",
  rows: "抽样",
  givens: "已知",
  remarks: "提示",
  choices: "设置",
};
const OPTION = /^\s*[@＠]\s*([^\s:：=]*)\s*[:：=]?\s*(.*)$/;
const LAST_NOTE = /[ \t][#＃] .*/;
/** A # that may start a note, unlike those of "C#" and "#3". */
const DOUBTFUL = /\B[#＃](?!\d+(?![\d%％]|[./]\d))/g;
const LINK = /^\s*(?:URL=|<)?(?:https?|file):\S*?(#table-.*)/im;

/** @type {<T extends string>(names: Record<T, string>, typed: string) => T | undefined} */
function named(names, typed) {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replace(/[\s-]|s$/g, "");
  const all = /** @type {(keyof typeof names)[]} */ (Object.keys(names));
  return all.find((name) => [name, names[name]].map(plain).includes(plain(typed)));
}

/** @param {string} text */
export const isProblemFile = (text) =>
  text.split(/[\r\n]/, 1000).some((line) => named(OPTIONS, OPTION.exec(line)?.[1] ?? ""));

/** @param {string} line */
const cellsIn = (line) => line.trim().split(/[\s,，;|]+/);

/**
 * A text that students will see, without its backslashes. A note in it might give the answer, and
 * "the # of words" is no note, so the lecturer must say which is meant.
 * @type {(text: string, place: Place) => string}
 */
function shown(text, place) {
  if (text.replace(/\\[#＃]/g, "").search(DOUBTFUL) >= 0)
    throw faultOn(
      "note",
      place,
      say(
        "Students would see this # and what follows it. Put a note on a line of its own. For a plain #, put a backslash before it.",
      ),
    );
  return text.replace(/(^|\s)\\([@＠])/g, "$1$2").replace(/\\([#＃])/g, "$1");
}

/**
 * The text with an empty line in place of each option and note, so that a fault names the file's line.
 * @type {(file: string) => {lines: string[], own: number[], options: (Place & {name: keyof OPTIONS, value: string})[]}}
 */
function separated(file) {
  /** @type {ReturnType<typeof separated>} */
  const found = { lines: [], own: [], options: [] };
  let isInWording = false;
  tidied(file)
    .split("\n")
    .forEach((text, i, all) => {
      const [place, [, typed, value]] = [{ line: i + 1, text }, OPTION.exec(text) ?? []];
      const next = cellsIn(all[i + 1] ?? "");
      // "#" may also head a column that numbers the rows.
      const isHead =
        next[0] === "1" && next.length === cellsIn(text).length && cellsIn(text)[0] === "#";
      const isNote = /^\s*[#＃]/.test(text) && !isHead;
      const goesOn = isInWording && typed === undefined && !isNote && text.trim() !== "";
      const name = goesOn ? "wording" : named(OPTIONS, typed ?? "");
      if (goesOn && !/^\s/.test(text))
        throw faultOn(
          "wording",
          place,
          say(
            "If it belongs to the wording, start it with a space. If not, put an empty line above it.",
          ),
        );
      if (typed !== undefined && !name)
        throw faultOn(
          "no such option",
          place,
          say("The options are: {names}. For a plain @, put a backslash before it.", {
            names: listed(Object.keys(OPTIONS).map((each) => `@${local(OPTIONS, each)}`)),
          }),
        );
      const last = found.options[found.options.length - 1];
      const space = /\p{Script=Han}|[，。]/u.test(text.trim()[0] ?? "") ? "" : " ";
      if (goesOn) last.value = (last.value + space + shown(text, place).trim()).trim();
      else if (name) {
        const own =
          name === "choices"
            ? value
            : name === "wording"
              ? shown(value, place)
              : value.replace(LAST_NOTE, "");
        found.options.push({ ...place, name, value: own.trim() });
      }
      if (!name) found.own.push(i + 1);
      isInWording = name === "wording";
      const own = name || isNote ? "" : text.replace(LAST_NOTE, "");
      found.lines.push(isHead || own.includes("#table-") ? own : shown(own, place));
    });
  return { ...found, options: found.options.filter(({ value }) => value) };
}

/** @type {(names: Record<string, string>, name: string) => string} In the reader's language. */
const local = (names, name) => (say("verdict") === STEP_NAMES.verdict ? names[name] : name);

/** @type {(sheet: Problem) => Problem} Without the reader's working. */
const problemOf = (sheet) =>
  /** @type {Problem} */ (
    Object.fromEntries(Object.entries(sheet).filter(([name]) => name in DEFAULTS))
  );

/** @type {(problem: Problem) => Partial<Problem>} The fields that are not the default. */
export const choicesOf = (problem) =>
  Object.fromEntries(
    Object.entries(problemOf(problem)).filter(
      ([name, value]) =>
        JSON.stringify(value) !== JSON.stringify(DEFAULTS[/** @type {keyof Problem} */ (name)]),
    ),
  );

/** @param {string} text */
const withPlainBraces = (text) => text.replace(/[{｛]/g, "\\$&");

/** @type {(lines: string[], own: number[], choices?: Place & {value: string}) => Problem & {isLinked?: boolean}} */
function problemIn(lines, own, choices) {
  const [text, at] = [lines.join("\n"), lines.findIndex((line) => LINK.test(line))];
  if (at >= 0) {
    const place = { line: at + 1, text: lines[at] };
    const other = lines.findIndex(
      (line, i) => i !== at && !/^\s*(?:[\w-]*>?|\[.*\]|\w+=\S*)\s*$/.test(line),
    );
    if (other >= 0)
      throw faultOn(
        "link",
        { line: other + 1, text: lines[other] },
        say("A file with a link can have only options and notes beside it."),
      );
    // A mail program may have broken the link into lines.
    const [whole, joined] = [lines[at], lines.slice(at).join("")].map((each) =>
      sheetIn(LINK.exec(each)?.[1].replace(/\s/g, "") ?? ""),
    );
    const sheet = [whole, joined].find((each) => typeof each === "object");
    if (sheet) return { ...problemOf(sheet), text: withPlainBraces(sheet.text), isLinked: true };
    throw faultOn(
      "link",
      place,
      say("This link is damaged, or comes from a newer edition. Copy it again."),
    );
  }
  if (!choices) return { ...DEFAULTS, text };
  let sheet;
  try {
    const stored = JSON.parse(choices.value);
    if (Object.keys(stored).every((name) => name in DEFAULTS))
      sheet = sheetFrom({ reading: {}, ...stored, text });
  } catch {
    // It is refused below.
  }
  if (!sheet)
    throw faultOn(
      "choices",
      choices,
      say("The calculator did not write it so. Save the file there again."),
    );
  // Lines are counted without the options, so that more options can be added.
  return renumbered(problemOf(sheet), (line) => own[line - 1] ?? line);
}

/** @type {(problem: Problem, moved: (line: number) => number) => Problem} */
function renumbered(problem, moved) {
  const { reading } = problem;
  const [dropped, plainQuotes] = [reading.dropped, reading.plainQuotes].map(
    (lines) => lines && lines.map(moved).filter((line) => line > 0),
  );
  return { ...problem, reading: { ...reading, dropped, plainQuotes } };
}

/** @type {(file: string) => Source} It throws a Fault that names the line. */
export function readProblemFile(file) {
  checkSize(file);
  const version = /^\s*[@＠]\s*(?:version|版本)\W*(\d+)/im.exec(file);
  if (version && Number(version[1]) > VERSION) {
    const line = file.slice(0, version.index + version[0].length).split("\n").length;
    throw faultOn(
      "newer",
      { line, text: version[0] },
      say("The file was made for a newer edition of the book."),
    );
  }
  const { lines, own, options } = separated(file);
  const places = Object.fromEntries(options.map((each) => [each.name, each]));
  const twice = options.find((each) => each.name !== "wording" && places[each.name] !== each);
  if (twice)
    throw faultOn(
      "twice",
      twice,
      say("“{name}” is given twice.", { name: `@${local(OPTIONS, twice.name)}` }),
    );
  /** @type {(name: keyof OPTIONS, pattern: RegExp, example: string) => string | undefined} */
  const option = (name, pattern, example) => {
    if (!places[name] || pattern.test(places[name].value)) return places[name]?.value;
    throw faultOn(
      "bad option",
      places[name],
      say("Write it like “{example}”.", { example: `@${local(OPTIONS, name)}: ${example}` }),
    );
  };
  option("version", /^1$/, "1");
  const steps = places.steps?.value.match(/(?:\b[EM] )?[^\s,，、;；]+/gi)?.map((typed) => {
    const name = named(STEP_NAMES, typed);
    if (name) return name;
    const all = Object.keys(STEP_NAMES)
      .map((each) => local(STEP_NAMES, each))
      .join(", ");
    throw faultOn(
      "no such step",
      places.steps,
      say("“{name}” is none of the steps: {steps}.", { name: typed, steps: all }),
    );
  });
  const wording = options.filter(({ name }) => name === "wording");
  const hidesGivens = Boolean(option("givens", /^(?:hidden|隐藏)$/i, "hidden"));
  if (hidesGivens && wording.length === 0)
    throw faultOn(
      "untold",
      places.givens,
      say("The givens can be hidden only if a wording states them."),
    );
  const { isLinked, ...problem } = problemIn(lines, own, places.choices);
  return {
    problem,
    wording: wording.map(({ line, value }) => ({ line, text: value })),
    points: Number(option("points", /^(?!0*\.?0*$)\d{1,4}(?:\.\d\d?)?$/, "7.5") ?? POINTS),
    steps,
    rows: Number(option("rows", /^(?:[2-9]|[1-9]\d\d?)$/, "12")) || undefined,
    hidesGivens,
    acceptsRemarks: Boolean(option("remarks", /^(?:accepted|接受)$/i, "accepted") ?? isLinked),
    places,
  };
}

/**
 * The file of a problem that has an answer, with the options that a lecturer is likeliest to edit.
 * @param {Problem} problem
 */
export function problemFile(problem) {
  const attempt = solve(problem);
  // A row that the calculator chose by itself is still the one to classify.
  const isUnasked =
    attempt.unlabelled?.length === 0 && !attempt.statements.some(({ kind }) => kind === "question");
  const own = {
    ...problem,
    form: attempt.form ?? null,
    row: problem.row ?? (isUnasked ? 0 : null),
  };
  const { text = "", ...choices } = choicesOf(own);
  const parts = partsOf(own, attempt);
  const hasRemarks =
    attempt.remarks.length > 0 || parts.some(({ question }) => question.remarks?.length);
  const options = {
    version: VERSION,
    wording: "",
    points: POINTS,
    steps: stepsIn(parts)
      .map((name) => local(STEP_NAMES, name))
      .join(", "),
    ...(hasRemarks && { remarks: "accepted" }),
    choices: JSON.stringify(choices),
  };
  const head = Object.entries(options).map(
    ([name, value]) => `@${local(OPTIONS, name)}: ${value}\n`,
  );
  // The calculator too takes a line that starts with # for a note, except in a table.
  const lines = withPlainBraces(text)
    .split("\n")
    .map((line) =>
      !attempt.table && /^\s*#/.test(line)
        ? line
        : line.replace(DOUBTFUL, "\\$&").replace(/^(\s*)([@＠#＃])/, "$1\\$2"),
    );
  return `${head.join("")}${lines.join("\n").trimEnd()}\n`;
}

/**
 * The problem of a file as the calculator shows it: with a value in each field, and all its rows.
 * @type {(file: string) => Problem}
 */
export function problemShown(file) {
  const { problem } = withValues(readProblemFile(file), new Dice(file));
  const gap = problem.text.length - problem.text.replace(/^\n+/, "").length;
  return renumbered({ ...problem, text: problem.text.slice(gap) }, (line) => line - gap);
}
