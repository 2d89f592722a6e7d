// The numbered problems of chapter 13, which Python draws. A reader's answers are stored by the
// position of their boxes, so the lines here keep the order of those in nbcore/practice/kinds.

import { labelled, say } from "../kit/language.js";
import { writePrior } from "./counted/factors.js";
import { bagIn, columnOf, learn } from "./counted/model.js";
import { countedQuestion, writeCounted } from "./counted/question.js";
import { writePosterior } from "./decision.js";
import { written } from "./formulas.js";
import { ZERO, fraction, fractionFromFloat } from "./fraction.js";
import { WORD_MODELS } from "./problem.js";
import { ofFraction } from "./value.js";

/** @import { Model, Query } from "./counted/model.js" */
/** @import { Settings } from "./settings.js" */
/** @import { Question, Working } from "./working.js" */

/**
 * The table's last column is the label. Its cells are joined by commas, and its rows by semicolons.
 * @typedef {object} Drill
 * @property {string} id
 * @property {string} table
 * @property {string[]} classes
 * @property {(string | number)[]} query
 * @property {number} smoothing
 * @property {number[]} [priors]
 * @property {number[][]} [loss]
 * @property {number} [ddof]
 * @property {"multinomial" | "Bernoulli"} [model] The one whose verdict is asked for.
 * @property {string[]} [vocabulary]
 */

/** @param {Drill} drill */
export const rowsOf = ({ table }) => table.split(";").map((row) => row.split(","));

/** @type {(drill: Drill) => Settings["loss"]} */
export const lossOf = ({ classes, loss }) =>
  loss && { actions: classes, matrix: loss.map((costs) => costs.map((cost) => fraction(cost))) };

/**
 * The scores from the raw frequencies, and then the whole working with smoothing.
 * @type {(working: Working, model: Model, settings: Settings, query: Query) => void}
 */
function writeZero(working, model, settings, query) {
  const { slip } = working;
  /** @type {(own: Settings) => Working["rename"]} */
  const under =
    ({ lambda }) =>
    (line) => {
      const label = say("{line} (λ = {lam})", { line: line.label, lam: written(lambda) });
      return { ...line, id: `${line.id} ${written(lambda)}`, label };
    };
  const raw = { ...settings, lambda: ZERO };
  working.rename = under(raw);
  if (slip === "smoothing not asked for") working.slip = undefined;
  writeCounted(working, model, slip === "smoothed too early" ? settings : raw, query);
  [working.rename, working.slip] = [under(settings), slip];
  const [scores, factors] = writeCounted(working, model, settings, query);
  writePosterior(working, model.classes, scores, "x", factors);
}

/** @type {(working: Working, model: Model, settings: Settings, query: Query) => void} */
function writeBothModels(working, model, settings, query) {
  const prior = writePrior(working, model, settings);
  for (const words of /** @type {const} */ ([
    settings.words === "Bernoulli" ? "multinomial" : "Bernoulli",
    settings.words,
  ])) {
    const name = say(WORD_MODELS[words]);
    working.rename = (line) => ({
      ...line,
      id: `${words} ${line.id}`,
      label: labelled(name, line.label),
      nameOf: (c) => labelled(name, line.nameOf(c)),
    });
    const [scores, factors] = writeCounted(
      working,
      model,
      { ...settings, words },
      query,
      "x",
      prior,
    );
    writePosterior(working, model.classes, scores, "x", factors);
  }
}

/** @type {(kind: string, drill: Drill) => Question} */
export function drillQuestion(kind, drill) {
  const { classes, smoothing, priors, ddof = 0, vocabulary } = drill;
  const [head, ...rows] = rowsOf(drill);
  const columns = head.map((name, j) =>
    columnOf(
      name,
      rows.map((row) => row[j]),
    ),
  );
  const kinds = drill.query.map((cell) =>
    vocabulary ? "text" : typeof cell === "number" ? "number" : "category",
  );
  const model = learn({ columns }, [...kinds, "label"], true, classes);
  /** @type {Query} */
  const query = drill.query.map(String);
  const [first] = model.attributes;
  if (vocabulary && first.kind === "text") {
    /** @type {<T>(map: Map<string, T>) => Map<string, T>} */
    const inOrder = (map) =>
      new Map([...map].sort(([a], [b]) => vocabulary.indexOf(a) - vocabulary.indexOf(b)));
    [first.counts, query[0]] = [inOrder(first.counts), inOrder(bagIn(first, `${query[0]}`))];
  }
  /** @type {Settings} */
  const settings = {
    lambda: fractionFromFloat(smoothing),
    smoothPrior: !vocabulary,
    ddof,
    countUnseen: false,
    words: drill.model ?? "multinomial",
    priors: priors?.map((p) => ofFraction(fractionFromFloat(p))),
    loss: lossOf(drill),
  };
  const question = countedQuestion(model, settings, query, "");
  const write = { zero: writeZero, text: writeBothModels }[kind];
  return write
    ? {
        ...question,
        opening: undefined,
        write: (working) => write(working, model, settings, query),
      }
    : question;
}
