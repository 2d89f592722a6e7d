// What the calculator tells the reader about their input.

import { paragraph, say, series, shortened } from "../kit/language.js";

/** @import { Problem } from "./problem.js" */
/** @import { Kind } from "./read/kinds.js" */
/** @import { Reading } from "./read/reading.js" */

/**
 * Another way to take the input, which one press chooses.
 * @typedef {{text: string, reading?: Partial<Reading>, kinds?: [string, Kind][], label?: string, sets?: Partial<Problem>}} Offer
 */
/**
 * `code` identifies the kind of remark, and `line` is the line of the typed text that it concerns.
 * @typedef {{code: string, message: string, line?: number, offers?: Offer[]}} Remark
 */

/** A remark that stops the calculation. */
export class Fault extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {number} [line]
   * @param {Offer[]} [offers]
   */
  constructor(code, message, line, offers) {
    super(message);
    this.code = code;
    this.line = line;
    this.offers = offers;
  }
}

/** @typedef {{line: number, text: string}} Place A line of the typed text, or a part of one. */

/**
 * A fault that quotes its line, and then says `why`.
 * @type {(code: string, place: Place, why: string, offers?: Offer[]) => Fault}
 */
export const faultOn = (code, { line, text }, why, offers) =>
  new Fault(
    code,
    paragraph([say("Line {line} has “{text}”.", { line, text: brief(text.trim()) }), why]),
    line,
    offers,
  );

/**
 * The same, where the calculation can go on.
 * @type {(...same: Parameters<typeof faultOn>) => Remark}
 */
export function remarkOn(...same) {
  const { code, message, line, offers } = faultOn(...same);
  return { code, message, line, offers };
}

/**
 * A cell or a name, short enough to quote.
 * @param {string} text
 */
export const brief = (text) => shortened(text.slice(0, 200), 60);

/** @param {string[]} texts */
export const listed = (texts) =>
  series([...texts.slice(0, 8).map(brief), ...(texts.length > 8 ? ["…"] : [])]);

/** @type {(place: Place, other: number) => Fault} */
export const contradiction = ({ line, text }, other) =>
  new Fault(
    "contradiction",
    say("Line {line} has “{text}”, which contradicts line {other}.", {
      line,
      text: brief(text),
      other,
    }),
    line,
  );

/** @type {(statement: string, line?: number) => Fault} */
export const missing = (statement, line) =>
  new Fault(
    "missing statement",
    say("The answer needs {statement}, and no line gives it.", { statement: brief(statement) }),
    line,
  );

/** @type {(place: Place, name: string, classes: string[]) => Fault} */
export const unknownClass = (place, name, classes) =>
  faultOn(
    "unknown class",
    place,
    say("“{name}” is none of the classes: {classes}.", {
      name: brief(name),
      classes: listed(classes),
    }),
  );

/** @type {() => Remark} */
export const everythingObserved = () => ({
  code: "all observed",
  message: say(
    "No line asks a question, so everything that is named is taken to be observed. To ask another, add a line such as P(a | b) = ?",
  ),
});

export const equalPriors = () =>
  say("No prior is given, so the classes are taken to be equally probable.");
