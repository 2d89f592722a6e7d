// A lecturer's problem for one student: drawn again until it is no tie, and hides no slip.

import { say } from "../../kit/language.js";
import { keyOf } from "../check.js";
import { COUNTED } from "../diagnosis.js";
import { Dice } from "../draw.js";
import { memoizeLast } from "../memo.js";
import { Fault, faultOn, listed } from "../remarks.js";
import { WAYS } from "../slips.js";
import { solve } from "../solve.js";
import { STEP_NAMES, boxesIn, partsOf, stepsIn } from "./asked.js";
import { filled } from "./fields.js";
import { posed } from "./posed.js";
import { sampled } from "./sample.js";

/** @import { Problem } from "../problem.js" */
/** @import { Place, Remark } from "../remarks.js" */
/** @import { Part, StepName } from "./asked.js" */

/**
 * One student's problem, as plain data. A key stores it.
 * @typedef {{problem: Problem, wording: string[], points: number, steps?: StepName[], hidesGivens: boolean}} Variant
 */
/**
 * A problem file. Its text and its wording may have fields, and `places` has the line of each option.
 * @typedef {Omit<Variant, "wording"> & {wording: Place[], rows?: number, acceptsRemarks: boolean, places: Record<string, Place>}} Source
 */
/** @typedef {{variant: Variant, parts: Part[], remarks: Remark[]}} Draft */

/** These remarks are usually of a typing mistake, which would give the whole class a wrong key. */
// prettier-ignore
const DOUBTS = ["new value", "like values", "unseen value", "prior alone", "one class", "one value", "dash", "unused",
  "mixed decimals", "guessed mark", "guessed label", "like totals", "borrowed", "floored", "constant", "empty class"];
/** A slip shows if it changes a step by this much. Two choices are close within this much of the better. */
const [SHOWS, CLOSE] = [0.005, 0.05];
/** How many draws show what is usual for a file, and how many are tried for a fair one. */
const [PILOTS, TRIES] = [40, 500];

/** @param {Problem} problem */
function solved(problem) {
  const attempt = solve(problem);
  if (attempt.fault) throw attempt.fault;
  return attempt;
}

/**
 * The problem and its wording, with a value in each field.
 * @type {(source: Source, dice: Dice) => {problem: Problem, wording: string[], lines: ReturnType<typeof filled>, told: string[]}}
 */
export function withValues(source, dice) {
  const typed = source.problem.text.split("\n").map((text, i) => ({ line: i + 1, text }));
  const lines = filled([...typed, ...source.wording], dice);
  const wording = lines.splice(typed.length);
  const used = lines.flatMap(({ fields }) => fields);
  const alone = wording.findIndex(({ fields }) =>
    fields.some((name) => !name || !used.includes(name)),
  );
  if (alone >= 0)
    throw faultOn(
      "unused field",
      source.wording[alone],
      say(
        "The wording can only repeat a value of the problem. Name it there, as in {{p = 1 to 5}}, and write {{p}} here.",
      ),
    );
  return {
    problem: { ...source.problem, text: lines.map(({ text }) => text).join("\n") },
    wording: wording.map(({ text }) => text),
    lines,
    told: wording.flatMap(({ fields }) => fields),
  };
}

/** A long table is read once, however many samples are drawn from it. */
const poolOf = memoizeLast((/** @type {string} */ problem) => solve(JSON.parse(problem)));

/** @type {(source: Source, dice: Dice) => Draft} */
function draft(source, dice) {
  const { points, steps, hidesGivens, rows, places } = source;
  const { problem: whole, wording, lines, told } = withValues(source, dice);
  const pool = rows ? poolOf(JSON.stringify(whole)) : solved(whole);
  if (pool.fault && pool.fault.code !== "no question") throw pool.fault;
  const problem = rows ? sampled(whole, pool, rows, places.rows, dice) : whole;
  const attempt = rows ? solved(problem) : pool;
  if (attempt.model?.classes.length !== pool.model?.classes.length)
    throw faultOn("one class", places.rows, say("So small a sample lacks a class."));
  const parts = partsOf(problem, attempt, steps);
  const absent = steps?.filter((name) => !stepsIn(parts).includes(name)) ?? [];
  if (absent.length) {
    const all = stepsIn(
      partsOf(problem, attempt, /** @type {StepName[]} */ (Object.keys(STEP_NAMES))),
    );
    throw faultOn(
      "no such step",
      places.steps,
      say("This problem has only these steps: {steps}.", { steps: all.join(", ") }),
    );
  }
  const asking = attempt.statements
    .filter(({ kind }) => kind === "question")
    .map(({ line }) => line);
  const untold = lines.find(
    ({ line, fields }) =>
      !asking.includes(line) && fields.some((name) => !name || !told.includes(name)),
  );
  if (hidesGivens && !attempt.model && untold)
    throw faultOn(
      "untold",
      untold,
      say(
        "The givens are hidden, so no student would see this value. Name it, as in {{p = 1 to 5}}, and write {{p}} in the wording.",
      ),
    );
  const variant = {
    problem: { ...problem, form: attempt.form ?? null },
    wording,
    points,
    steps,
    hidesGivens,
  };
  posed(variant, attempt, parts);

  const own = parts.flatMap(({ question }) => question.remarks ?? []);
  const remarks = [...pool.remarks, ...(rows ? [] : own)];
  // What a sample brings about is avoided, whatever the file accepts.
  const doubts = [...(source.acceptsRemarks ? [] : remarks), ...(rows ? own : [])];
  const doubt = doubts.find(
    ({ code }) => DOUBTS.includes(code) && !(code === "unseen value" && problem.countUnseen),
  );
  if (doubt) {
    const advice = say("If that is meant, add the line “@remarks: accepted”.");
    throw new Fault(
      doubt.code,
      remarks.includes(doubt) ? `${doubt.message} ${advice}` : doubt.message,
      remarks.includes(doubt) ? doubt.line : places.rows.line,
    );
  }
  const varies = Boolean(rows) || lines.some(({ fields }) => fields.length);
  for (const part of parts) checkDecided(part, varies ? CLOSE : 0);
  const unseen = hidesGivens && !attempt.model ? untoldNumbers(lines, asking, wording) : [];
  return { variant, parts, remarks: [...remarks, ...unseen] };
}

/** @type {(text: string) => {text: string, x: number}[]} The digit of a name such as ω1 is none. */
const numbersIn = (text) =>
  [...text.replace(/[a-zα-ω_]\d+/gi, " ").matchAll(/(\d*\.?\d+)(?:\/(\d+))?\s*([%％]?)/g)].map(
    ([own, top, bottom, percent]) => ({
      text: own.trim(),
      x: +top / +(bottom ?? 1) / (percent ? 100 : 1),
    }),
  );

/**
 * The hidden numbers that the wording seems to lack. It may say "half", so they are no faults.
 * @type {(lines: Place[], asking: number[], wording: string[]) => Remark[]}
 */
function untoldNumbers(lines, asking, wording) {
  const told = numbersIn(wording.join(" ")).flatMap(({ x }) => [x, 1 - x, x * x, x / 100]);
  return lines.flatMap(({ line, text }) => {
    const lacking = numbersIn(
      asking.includes(line) ? "" : text.replace(/[Pp][(（].*?[)）]/g, ""),
    ).filter(({ x }) => !told.some((other) => Math.abs(other - x) < 1e-9));
    if (lacking.length === 0) return [];
    const message = say(
      "Line {line} is hidden, and the wording does not have these numbers: {numbers}. Check that students can find them.",
      { line, numbers: listed(lacking.map(({ text }) => text)) },
    );
    return { code: "untold", message, line };
  });
}

/** @type {(part: Part, margin: number) => void} */
function checkDecided({ working: { best, choices, last }, hasVerdict }, margin) {
  const merits = (last("risk") ?? last("posterior"))?.entries.map(({ x }) => x) ?? [];
  const isClose = (/** @type {number} */ k) =>
    Math.abs(merits[k] - merits[best[0]]) < margin * Math.abs(merits[best[0]]);
  const tied = choices.filter((_, k) => best.includes(k) || isClose(k));
  if (tied.length > 1 && (hasVerdict || margin))
    throw new Fault(
      "tie",
      say("It is a tie, or nearly one, between {names}. Change a number.", { names: listed(tied) }),
    );
}

/**
 * Each slip that plainly changes a kind of line in which it is made, as its place in WAYS and that kind.
 * @type {(part: Part, ways: typeof WAYS) => string[]}
 */
function slipsShown({ question, lines }, ways) {
  const key = keyOf(question, lines, {}, ways);
  return key.ways.flatMap((way, n) => {
    const changes = key.slipped[n].values.map((values, i) =>
      Math.max(0, ...(values ?? []).map((x, k) => Math.abs(x / key.lines[i].values[k] - 1) || 0)),
    );
    const first = changes.findIndex((change) => change > 1e-9);
    return lines
      .filter(({ kind }, i) => changes[i] > SHOWS && (i === first || COUNTED.includes(kind)))
      .map(({ kind }) => `${WAYS.indexOf(way)} ${kind}`);
  });
}

/** @param {string[]} merits */
const waysOf = (merits) => WAYS.filter((_, n) => merits.some((merit) => parseInt(merit) === n));

/**
 * What is good in a variant: each slip that shows, and that no class scores zero.
 * @type {(draft: Draft, ways: typeof WAYS) => string[]}
 */
const merits = ({ parts }, ways) =>
  parts.flatMap((part, n) => {
    const hasZero = part.working.last("score")?.entries.some(({ log }) => log === -Infinity);
    return [...slipsShown(part, ways), ...(hasZero ? [] : ["no zero"])].map(
      (merit) => `${merit} in ${n}`,
    );
  });

/**
 * Check a file, and return what is remarked of it and a function from a seed to a variant.
 *
 * A variant has every merit that most draws have, so no student has a slip hidden by their numbers.
 * @type {(source: Source, isSameSize: boolean) => {remarks: Remark[], varies: boolean, variant: (seed: string) => Variant}}
 */
export function variantsOf(source, isSameSize) {
  /** @type {Fault[]} */
  const faults = [];
  /** @param {Dice} dice */
  const attempted = (dice) => {
    try {
      return draft(source, dice);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      faults.push(error);
    }
  };
  const dice = new Dice("pilots");
  const isFixed =
    !source.rows && withValues(source, dice).lines.every(({ fields }) => !fields.length);
  /** @type {Draft[]} */
  const pilots = [];
  for (let n = 0; n < (isFixed ? 1 : TRIES) && pilots.length < PILOTS; n++)
    pilots.push(...[attempted(dice) ?? []].flat());
  if (pilots.length === 0) throw commonest(faults, ({ code }) => code);

  const sizeOf = (/** @type {Draft} */ { parts }) =>
    `${parts.length} ${isSameSize && boxesIn(parts)}`;
  const size = sizeOf(commonest(pilots, sizeOf));
  const sized = pilots.filter((each) => sizeOf(each) === size);
  // A slip that shows in none of the first few is not usual.
  const possible = isFixed ? [] : waysOf(sized.slice(0, 6).flatMap((each) => merits(each, WAYS)));
  const all = sized.map((each) => ({ ...each, has: merits(each, possible) }));
  const having = (/** @type {string} */ merit, among = all) =>
    among.filter(({ has }) => has.includes(merit));
  const usual = [...new Set(all.flatMap(({ has }) => has))].filter(
    (merit) => 2 * having(merit).length > all.length,
  );
  // Some merits exclude each other, and then the commoner ones are kept.
  let fair = all;
  const needed = usual
    .sort((a, b) => having(b).length - having(a).length)
    .filter(
      (merit) => 8 * having(merit, fair).length >= all.length && (fair = having(merit, fair)),
    );
  const ways = waysOf(needed);

  /** @type {Map<string, boolean>} A narrow range gives the same draws again and again. */
  const known = new Map();
  /** @param {Draft} own */
  const isFair = (own) => {
    const id = own.variant.problem.text;
    if (!known.has(id)) {
      const has = merits(own, ways);
      known.set(id, sizeOf(own) === size && needed.every((merit) => has.includes(merit)));
    }
    return known.get(id);
  };
  return {
    remarks: fair[0].remarks,
    varies: !isFixed,
    variant(seed) {
      if (isFixed) return fair[0].variant;
      const own = new Dice(seed);
      for (let n = 0; n < TRIES; n++) {
        const found = attempted(own);
        if (found && isFair(found)) return found.variant;
      }
      return own.pick(fair).variant;
    },
  };
}

/** @type {<T>(items: T[], keyOf: (item: T) => unknown) => T} The first of the commonest kind. */
export function commonest(items, keyOf) {
  const keys = items.map(keyOf);
  const counts = keys.map((key) => keys.filter((other) => other === key).length);
  return items[counts.indexOf(Math.max(...counts))];
}
