// "Check my working": find a student's first wrong step, and name the slip behind it.

import { paragraph, say } from "../kit/language.js";
import { rounded } from "../kit/numbers.js";
import { SAME, couldBe, near, readNumber } from "../kit/typed.js";
import { OUTCOMES, SENTENCES } from "../kit/wording.js";
import { faults } from "./diagnosis.js";
import { chainInLine, chainOf } from "./formulas.js";
import { aboutFraction, earlierCause, isCutOff, isMiscount } from "./lone-slips.js";
import { SLIPS, WAYS } from "./slips.js";
import { worked } from "./working.js";

/** @import { Key, Wrong } from "./diagnosis.js" */
/** @import { Outcome } from "./marking.js" */
/** @import { Slip } from "./slips.js" */
/** @import { Line, Manner, Question, Working } from "./working.js" */

/**
 * `outcomes` is lines × columns, with null for a gap. A step "follows" if it is right but for an
 * earlier mistake. `slips` are those of the first wrong step, and `all` those of every step.
 * @typedef {object} Diagnosis
 * @property {boolean} correct
 * @property {string} message
 * @property {Slip[]} slips
 * @property {Slip[]} all
 * @property {(Outcome | "follows" | null)[][]} outcomes
 * @property {"right" | "follows" | "wrong" | null} verdict
 */

/** Nobody writes out more products of one sum than this. */
const MOST_TERMS = 32;

/**
 * The lines that a student may enter. A number too small for a float cannot be told from 0.
 * @param {Working} working
 */
export function askedLines({ lines }) {
  const hasManyTerms = lines.filter(({ kind }) => kind === "term").length > MOST_TERMS;
  return lines.filter(
    ({ kind, entries }) =>
      !(kind === "term" && hasManyTerms) &&
      !(kind === "score" && entries.some(({ log }) => log < -700 && log > -Infinity)),
  );
}

/**
 * How a student rounds the steps that they do not enter: to three digits, with σ² or σ, or to three
 * decimal places.
 * @type {NonNullable<Manner["round"]>[]}
 */
const ON_PAPER = [
  (x, kind) => (kind === "sd" ? x : rounded(x, 3)),
  (x, kind) => (kind === "variance" ? x : rounded(x, 3)),
  (x, kind) => (kind === "mean" || kind === "variance" ? rounded(x, 3) : x),
  (x, kind) => (kind === "variance" ? x : Math.abs(x) < 0.01 ? rounded(x, 3) : +x.toFixed(3)),
];

/**
 * The values of these lines, rightly and under each slip that changes one.
 * @type {(question: Question, lines: Line[], manner?: Manner, ways?: typeof WAYS) => Key & {ways: typeof WAYS}}
 */
export function keyOf(question, lines, manner = {}, ways = WAYS) {
  const valuesIn = (/** @type {Manner} */ way) => {
    const found = new Map(worked(question, way).lines.map((line) => [line.id, line.entries]));
    return lines.map(({ id }) => found.get(id)?.map(({ x }) => x) ?? null);
  };
  const right = valuesIn(manner).map((values, i) => values ?? lines[i].entries.map(() => NaN));
  /** @type {(values: number[] | null, i: number) => boolean | undefined} */
  const differs = (values, i) =>
    values?.some((x, k) => Math.abs(x - right[i][k]) > SAME * Math.abs(right[i][k]));
  const slipped = ways
    .map((way) => ({ way, slip: way.slip, values: valuesIn({ ...manner, ...way }) }))
    .filter(({ values }) => values.some(differs));
  return {
    lines: lines.map(({ kind }, i) => ({ kind, values: right[i] })),
    slipped,
    ways: slipped.map(({ way }) => way),
  };
}

/** @param {string | null} text */
function numberIn(text) {
  const number = readNumber(text ?? "");
  return typeof number === "string" || number.bound ? undefined : number;
}

/**
 * The right value, if the text is a usual way to write it that marking by digits would refuse: the
 * logarithm of a score, a repeated factor raised to its power, or a probability near 0 or 1 to two decimal places or more.
 * @type {(text: string | null, line: Line, k: number, power: number) => string | null}
 */
function asMeant(text, { kind, entries }, k, power) {
  const [number, { x, log }] = [numberIn(text), entries[k]];
  if (!number) return text;
  const isLog =
    kind === "score" &&
    number.value < 0 &&
    number.digits > 2 &&
    [1, Math.LN10, Math.LN2].some((base) => couldBe(number, log / base));
  const isShare = kind === "posterior" || kind === "responsibility";
  const isRounded =
    isShare &&
    number.halfUnit > 0 &&
    number.halfUnit <= 0.005 &&
    near(number, x, number.halfUnit) &&
    (number.digits < 2 || number.value === 1);
  const isRaised = power > 1 && number.digits > 1 && x < 1 && couldBe(number, x ** power);
  return isLog || isRounded || isRaised ? x.toExponential(15) : text;
}

/**
 * The right products, if every one that is entered keeps the factor that cancels. If only some did,
 * replacing those would spoil the steps that follow from the others.
 * @type {(cancelled: number, lines: Line[], entries: (string | null)[][]) => (string | null)[][]}
 */
function withoutCancelled(cancelled, lines, entries) {
  const isProduct = (/** @type {number} */ i) => ["term", "score"].includes(lines[i].kind);
  /** @type {(text: string | null, x: number) => boolean} */
  const keepsIt = (text, x) => {
    const number = numberIn(text);
    return !number || (number.digits > 1 ? couldBe : near)(number, x * cancelled);
  };
  const isKept =
    cancelled < 1 &&
    entries.every(
      (line, i) => !isProduct(i) || line.every((text, k) => keepsIt(text, lines[i].entries[k].x)),
    );
  return entries.map((line, i) =>
    line.map((text, k) =>
      isKept && isProduct(i) && numberIn(text) ? lines[i].entries[k].x.toExponential(15) : text,
    ),
  );
}

/** @type {(right: Working, lines: Line[], entries: (string | null)[][]) => (string | null)[][]} */
export function allAsMeant({ factors, cancelled }, lines, entries) {
  const powerOf = (/** @type {Line} */ line) =>
    factors.find(({ label }) => line.label.endsWith(label))?.power ?? 1;
  return withoutCancelled(cancelled, lines, entries).map((line, i) =>
    line.map((text, k) => asMeant(text, lines[i], k, powerOf(lines[i]))),
  );
}

/**
 * A step is right if it is the key's, or follows from the student's own numbers, or from numbers
 * rounded as on paper. `found` has what each of those keys, in that order, finds wrong with it.
 * @type {(found: (Wrong | undefined)[], isDecimal: boolean) => Wrong | undefined}
 */
function faultAmong([plain, own, ...paper], isDecimal) {
  if (!plain || !own) return;
  const hasSlip = (/** @type {Wrong | undefined} */ each) => each?.slips.length;
  const named = [own, plain].find(hasSlip);
  if (named || !isDecimal || own.outcome === "undecided") return named ?? own;
  return paper.includes(undefined) ? undefined : (paper.find(hasSlip) ?? own);
}

/** @param {Slip[]} slips */
export const adviceOn = (slips) =>
  slips.map((slip, n) => {
    const [name, advice] = SLIPS[slip];
    return say(SENTENCES[n ? "another slip" : "slip"], { slip: say(name), advice: say(advice) });
  });

/** @type {(line: Line, k: number) => string} */
const place = ({ label, columns, kind }, k) =>
  columns.length === 1
    ? say("Look at “{line}”.", { line: label })
    : kind === "risk"
      ? say("Look at “{line}” for “{name}”.", { line: label, name: columns[k] })
      : say(SENTENCES.place, { line: label, name: columns[k] });

/** @type {(right: Working, verdict: number | null, isFilled: boolean) => {message: string, slips: Slip[], correct: boolean}} */
function onTheVerdict(right, verdict, isFilled) {
  const { choices, best, lines } = right;
  const told = (/** @type {string} */ message, /** @type {Slip[]} */ slips = []) => {
    return { correct: false, message: paragraph([message, ...adviceOn(slips)]), slips };
  };
  if (choices.length ? best.includes(verdict ?? -1) : isFilled)
    return { ...told(say(OUTCOMES.right)), correct: true };
  const last = lines[lines.length - 1];
  if (choices.length === 0)
    return told(say("Nothing is wrong so far. Go on to “{line}”.", { line: last.label }));
  if (verdict === null) return told(say(SENTENCES["no verdict"]));
  if (lines.filter(({ kind }) => kind === "posterior").length > 1)
    return told(say(SENTENCES["not last likeliest"], { line: last.label }));
  if (last.kind !== "risk") return told(say(SENTENCES["not likeliest"]));
  /** @type {(line: Line | undefined, slip: Slip) => Slip[]} */
  const ifLargest = (line, slip) => {
    const own = line?.entries[line.columns.indexOf(choices[verdict])];
    return own && line.entries.every(({ x }) => x <= own.x) ? [slip] : [];
  };
  return told(say(SENTENCES["not least risk"]), [
    ...ifLargest(last, "largest risk chosen"),
    ...ifLargest(right.last("posterior"), "losses ignored"),
  ]);
}

/**
 * Whether the verdict is the single best in the student's own last line.
 * @type {(own: Working, entered: Manner["entered"], verdict: number) => boolean}
 */
function verdictFollows({ lines }, entered, verdict) {
  const { id, kind, entries } = lines[lines.length - 1];
  const merits = entries.map(
    ({ x }, k) => (kind === "risk" ? -1 : 1) * (entered?.get(id)?.[k] ?? x),
  );
  return merits.every((merit, k) => k === verdict || merit < merits[verdict]);
}

/**
 * Check the steps, which are the asked lines × their columns, and then the verdict.
 * @type {(question: Question, typed: (string | null)[][], verdict: number | null) => Diagnosis}
 */
export function check(question, entries, verdict) {
  const right = worked(question);
  const lines = askedLines(right);
  const typed = allAsMeant(right, lines, entries);
  const numbers = typed.map((line) => line.map(numberIn));
  const entered = new Map(lines.map(({ id }, i) => [id, numbers[i].map((n) => n?.value)]));
  const plain = keyOf(question, lines);
  const manners = [{ entered }, ...ON_PAPER.map((round) => ({ entered, round }))];
  const keys = [plain, ...manners.map((manner) => keyOf(question, lines, manner, plain.ways))];
  const found = keys.map((key) => faults(key, typed));

  /** @type {Wrong[]} */
  const wrong = [];
  const outcomes = typed.map((line, i) =>
    line.map((text, k) => {
      if (!text?.trim()) return null;
      const [number, entry] = [numbers[i][k], lines[i].entries[k]];
      const here = found.map((all) => all.find((each) => each.i === i && each.k === k));
      const doubt = faultAmong(here, number?.approximate ?? false);
      // Three right digits after right steps are right, even if some slip would give them too.
      const isEnough =
        doubt?.outcome === "undecided" &&
        wrong.length === 0 &&
        (number?.digits ?? 0) > 2 &&
        i > 0 &&
        typed[i - 1].every(Boolean);
      const fault = isEnough ? undefined : doubt;
      if (!fault) return here[0] && wrong.some((each) => each.i < i) ? "follows" : "right";
      wrong.push(fault);
      if (!number || fault.slips.length || fault.outcome === "undecided") return fault.outcome;
      if (isCutOff(number, keys[1].lines[i].values[k])) fault.slips = ["digits cut off"];
      else fault.slips = [...(isMiscount(number, entry) ? MISCOUNT : []), ...fault.alone];
      return fault.slips.length ? "slip" : fault.outcome;
    }),
  );
  /** @type {Diagnosis["verdict"]} */
  let judged = verdict === null ? null : right.best.includes(verdict) ? "right" : "wrong";
  if (wrong.length === 0) {
    const last = lines.lastIndexOf(
      right.answers[right.answers.length - 1] ?? lines[lines.length - 1],
    );
    const said = onTheVerdict(right, verdict, outcomes[last]?.includes("right"));
    return { ...said, all: said.slips, outcomes, verdict: judged };
  }
  if (judged === "wrong" && verdictFollows(worked(question, { entered }), entered, verdict ?? -1))
    judged = "follows";

  const fault = wrong.find(({ outcome }) => outcome !== "undecided") ?? wrong[0];
  const { i, k, outcome } = fault;
  const [entry, number] = [lines[i].entries[k], numbers[i][k]];
  const isUnexplained = fault.slips.length === 0 && (outcome === "wrong" || outcome === "close");
  const cause =
    isUnexplained && number && earlierCause(question, lines, keys[1], entered, fault, number);
  if (cause) fault.slips = cause.slips;
  const { slips } = fault;
  const message = paragraph([
    place(lines[i], k),
    cause &&
      say("It would follow from a slip in “{line}” for “{name}”.", {
        line: cause.line.label,
        name: cause.line.columns[cause.k],
      }),
    ...(slips.length || outcome === "slip" ? adviceOn(slips) : [say(OUTCOMES[outcome])]),
    outcome === "wrong" && number && aboutFraction(typed[i][k] ?? "", number, entry),
    (slips.length > 0 || outcome === "wrong") &&
      say(SENTENCES.working, { working: chainInLine(chainOf(entry)) }),
    outcomes.flat().includes("follows") && say("Later steps follow correctly from your number."),
  ]);
  const all = [...new Set(wrong.flatMap((each) => each.slips.slice(0, 1)))];
  return { correct: false, message, slips, all, outcomes, verdict: judged };
}

/** @type {Slip[]} */
const MISCOUNT = ["miscount by one"];
