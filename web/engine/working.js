// A hand calculation, line by line: right, or with a slip, or built on a student's own numbers.
// A form of problem writes its steps once, and the solution and every wrong working come from that.

import { ofFloat } from "./value.js";

/** @import { Entry } from "./formulas.js" */
/** @import { Remark } from "./remarks.js" */
/** @import { Block, Equation } from "./report.js" */
/** @import { Slip } from "./slips.js" */

/**
 * A heading of the working, and the section of the book that derives it.
 * @typedef {{heading: string, link: string, isByColumn?: boolean, round?: number}} Step
 */
/**
 * @typedef {object} Line
 * @property {string} kind
 * @property {string} id The same in every language. What a student typed is stored under it.
 * @property {string} label
 * @property {Step} step
 * @property {string[]} columns The classes, or the actions.
 * @property {Entry[]} entries One for each column.
 * @property {(column: string) => string} nameOf Such as P(sunny | yes).
 * @property {Equation} [before] What its entries have in common, such as their denominator.
 */
/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string[]} sentences They state the question, and all that its answer assumes.
 * @property {(working: Working) => void} write
 * @property {(working: Working) => Block[]} [opening] What the working starts from, such as counts.
 * @property {(working: Working) => Block[]} [closing] What follows it, such as a picture.
 * @property {(working: Working) => string} [summary] The answer in words, where it is no verdict.
 * @property {() => Block[]} [beside] More answers, which are shown with this one.
 * @property {string} [ifAllZero] What to do if every class scores zero.
 * @property {"rule" | "boundary"} [extra] Which it is, if it is worked out without being asked.
 * @property {number} [asked] The class whose posterior is asked for.
 * @property {Remark[]} [remarks]
 */
/**
 * @typedef {object} Manner
 * @property {Slip} [slip]
 * @property {import("./fraction.js").Fraction} [lambda] What is added by smoothing that was not asked for.
 * @property {string} [part] The only part of the working in which the slip is made.
 * @property {Map<string, (number | undefined)[]>} [entered] The student's numbers, by line.
 * @property {(x: number, kind: string) => number} [round] How a number is rounded on paper.
 */

export class Working {
  /** @param {Manner} manner */
  constructor(manner) {
    this.manner = manner;
    this.slip = manner.slip;
    /** Whether it is the right working, with nobody's numbers in it. */
    this.isSolution = Object.keys(manner).length === 0;
    /** @type {Line[]} */
    this.lines = [];
    /** @type {Line[]} The lines that answer the question. */
    this.answers = [];
    /** @type {import("./decision.js").Factor[]} What the last scores are the products of. */
    this.factors = [];
    /** The product of the factors that cancel, which the scores leave out. A student may keep it. */
    this.cancelled = 1;
    /** @type {string[]} What a verdict chooses among. A question may have no verdict. */
    this.choices = [];
    /** @type {number[]} The right verdicts: several in a tie, and none if every score is zero. */
    this.best = [];
    /** @type {(line: Line) => Line} A drill renames the lines of each of its parts. */
    this.rename = (line) => line;
  }

  /** @param {string} part */
  slipIn = (part) => ((this.manner.part ?? part) === part ? this.slip : undefined);

  /** @type {(x: number, kind: string) => number} */
  round = (x, kind) => this.manner.round?.(x, kind) ?? x;

  /**
   * Add a line, and return the numbers that later lines build on.
   * @type {(line: Line) => Entry[]}
   */
  add(written) {
    const line = this.rename(written);
    this.lines.push(line);
    const { slip, entered, round } = this.manner;
    if (!slip && !entered && !round) return line.entries;
    // Only the solution needs fractions, and floats are much quicker.
    const own = line.entries.map(
      ({ x }, k) => entered?.get(line.id)?.[k] ?? this.round(x, line.kind),
    );
    // `relative` leaves out a constant, so it serves only if every column has it.
    const isUnchanged = line.entries.every(({ x }, k) => own[k] === x);
    return line.entries.map(({ x, log, relative }, k) =>
      own[k] === x ? { x, log, relative: isUnchanged ? relative : undefined } : ofFloat(own[k]),
    );
  }

  /**
   * Add a line of one number, and return that which later lines build on.
   * @type {(kind: string, name: string, step: Step, entry: Entry, id?: string) => Entry}
   */
  addOne(kind, name, step, entry, id = name) {
    const nameOf = () => name;
    return this.add({ kind, id, label: name, step, columns: [""], entries: [entry], nameOf })[0];
  }

  /** Mark the line that was last added as an answer. */
  answer() {
    this.answers.push(this.lines[this.lines.length - 1]);
  }

  /**
   * The last line of this kind.
   * @param {string} kind
   */
  last = (kind) => this.lines.filter((line) => line.kind === kind).pop();
}

/** @type {(question: Question, manner?: Manner) => Working} */
export function worked(question, manner = {}) {
  const working = new Working(manner);
  question.write(working);
  return working;
}
