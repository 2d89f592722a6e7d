// A problem that gives probabilities, densities or losses, as statements or in tables.

import { phrase, say } from "../../kit/language.js";
import { asRead, gaussiansInWords } from "../given/as-read.js";
import { chance, gaussianOf, knownChance } from "../given/chances.js";
import { factsOf, isNaive, isYesOrNo, networkOf } from "../given/network.js";
import { withFitted } from "../given/points.js";
import { valueText } from "../given/variables.js";
import { checkQuestions } from "../limits.js";
import { lossFrom, lossTable } from "../losses.js";
import { statementsOfTables } from "../read/chance-tables.js";
import { CLASS } from "../read/grid.js";
import { withQueries } from "../read/queries.js";
import { Fault, brief, equalPriors, everythingObserved, faultOn, listed } from "../remarks.js";
import { classIn, ddofOf } from "../settings.js";
import { boundaryQuestions } from "./gaussians.js";
import { ruleQuestions } from "./losses.js";
import { errorQuestion, posteriorQuestion, probabilityQuestion } from "./network.js";

/** @import { Gaussian } from "../densities.js" */
/** @import { Network } from "../given/network.js" */
/** @import { Fact, Variable } from "../given/variables.js" */
/** @import { Loss } from "../losses.js" */
/** @import { Statement } from "../read/statements.js" */
/** @import { Remark } from "../remarks.js" */
/** @import { Reader } from "../solve.js" */
/** @import { Question } from "../working.js" */

const ERROR = /^(?:error|err|e|mistake|misclassification|错误?|误判)$/i;

/**
 * The variable that the losses are about, or else the one cause of everything else.
 * @type {(network: Network, statements: Statement[]) => Variable | undefined}
 */
function classVariable({ variables, factOf }, statements) {
  const truth = statements.find(({ kind, given }) => kind === "loss" && given.length)?.given[0];
  const roots = variables.filter(({ parents, values }) => !parents.length && values.length);
  return (truth && factOf(truth)?.variable) ?? (roots.length === 1 ? roots[0] : undefined);
}

/**
 * With no question, each other variable is observed, if the statements name just one of its values.
 * @type {(network: Network, target: Variable, statements: Statement[]) => Fact[] | undefined}
 */
function allObserved(network, target, statements) {
  const facts = statements.flatMap((s) =>
    s.kind === "probability" ? factsOf(network, [...s.events, ...s.given], s) : [],
  );
  const others = network.variables.filter((variable) => variable !== target);
  const found = others.map((variable) => facts.filter((fact) => fact.variable === variable));
  const isPlain = found.every((own) => new Set(own.map(({ at }) => at[0])).size === 1);
  return isPlain ? found.map(([fact]) => fact) : undefined;
}

/**
 * What a text with no question asks: for the class of each sample of a list, or else of everything.
 * @type {(network: Network, label: Variable, statements: Statement[], loss?: Loss) => Question[]}
 */
function unasked(network, label, statements, loss) {
  const observed = allObserved(network, label, statements);
  if (!observed || !(observed.length || (loss && label.rows.size))) return [];
  const ask = (/** @type {Fact[]} */ facts) =>
    posteriorQuestion(network, label, facts, statements[0], undefined, loss);
  if (statements.some(({ isSample }) => isSample))
    return checkQuestions(observed.map((fact) => ({ fact, line: statements[0].line }))).map(
      ({ fact }) => ask([fact]),
    );
  // The densities at x1 and x2 may be of two samples, or of two attributes.
  const areNumbered =
    observed.length > 1 && observed.every(({ text }) => /^x\D?[\d₀-₉]+$/i.test(text));
  if (areNumbered && statements.some(({ mayBeDensity }) => mayBeDensity)) throw noQuestion(network);
  return [{ ...ask(observed), remarks: observed.length ? [everythingObserved()] : [] }];
}

/**
 * A value that only a question names gets what the others leave, which a misspelling would get too.
 * @type {(facts: Fact[], statement: Statement) => Remark[]}
 */
const aboutNewValues = (facts, { line }) =>
  facts.flatMap(({ variable, at, text }) => {
    const { isBare, children, rows, values } = variable;
    if (
      isBare ||
      at.length !== 1 ||
      children.length ||
      isYesOrNo(variable) ||
      values[at[0]][0] === "¬"
    )
      return [];
    if ([...rows.values()].some((row) => row[at[0]])) return [];
    const message = say(
      "No statement gives “{name}”, so it gets all the probability that these leave: {values}. If the attribute has other values too, or this one is misspelt, the answer is wrong.",
      {
        name: brief(text),
        values: listed(values.filter((_, v) => v !== at[0])),
      },
    );
    return { code: "new value", message, line };
  });

/** @type {(network: Network, statement: Statement, evidence: Fact[], label?: Variable, loss?: Loss) => Question} */
function questionOf(network, statement, evidence, label, loss) {
  const [first, second] = statement.events;
  const isUnknown = first && !second && !network.factOf(first);
  const isError = isUnknown && ERROR.test(first.text);
  if (!first || isError || (isUnknown && CLASS.test(first.text))) {
    if (!label)
      throw faultOn(
        "no class",
        statement,
        say("No variable is plainly the class. Name it, as in P(a | b) = ?"),
      );
    if (!isError) return posteriorQuestion(network, label, evidence, statement, undefined, loss);
    if (evidence.length) return posteriorQuestion(network, label, evidence, statement, "error");
    return errorQuestion(network, label, statement);
  }
  const facts = factsOf(network, statement.events, statement);
  const [{ variable, at, times }] = facts;
  const isWhole = at.length === variable.values.length;
  const isCause = variable.children.length > 0 || variable === label;
  const isOne =
    facts.length === 1 && times === 1 && at.length > 0 && !network.partial.has(variable);
  if (!isOne || !(isWhole || (at.length === 1 && evidence.length > 0 && isCause)))
    return probabilityQuestion(network, facts, evidence, statement);
  return posteriorQuestion(
    network,
    variable,
    evidence,
    statement,
    isWhole ? undefined : at[0],
    variable === label ? loss : undefined,
  );
}

/**
 * The boundary, if every attribute is Gaussian. Several are independent given the class.
 * @type {(network: Network, label: Variable, statements: Statement[], loss?: Loss) => Question[]}
 */
function boundaryOf(network, label, statements, loss) {
  const { children, values: classes } = label;
  if (!isNaive(network) || !children.length || children.some(({ values }) => values.length))
    return [];
  const zeros = (/** @type {Gaussian[]} */ all) => all.flatMap(({ mean }) => mean.map(() => 0));
  const gaussians = classes.map((_, k) => {
    const own = children.map((child) => gaussianOf(child, [k]));
    const covariance = own.flatMap((each, n) =>
      each.covariance.map((row) => [...zeros(own.slice(0, n)), ...row, ...zeros(own.slice(n + 1))]),
    );
    return { mean: own.flatMap(({ mean }) => mean), covariance };
  });
  const axes = children.flatMap((child) =>
    gaussianOf(child, [0]).mean.map(
      (_, i, { length }) => child.name + (length > 1 ? "₁₂₃"[i] : ""),
    ),
  );
  const queries = statements.flatMap((statement) => {
    const facts = statement.kind === "question" ? factsOf(network, statement.given, statement) : [];
    const x = children.flatMap((child) => facts.find((fact) => fact.variable === child)?.x ?? []);
    return x.length === axes.length ? [x] : [];
  });
  const points = classes.map((_, k) => children[0].rows.get(`${k}`)?.[0]?.points ?? []);
  const priors = classes.map((_, k) => chance(network, label, [], k).x);
  return boundaryQuestions(
    { classes, priors, gaussians, axes, points, queries, loss },
    network.equal && [equalPriors()],
  );
}

/** @type {(network: Network, statements: Statement[], label?: Variable) => Loss | undefined} */
function lossOf(network, statements, label) {
  const first = statements.find(({ kind }) => kind === "loss");
  if (first && !label)
    throw faultOn(
      "no class",
      first,
      say("Name the true class after a bar, as in loss(a | b) = 6."),
    );
  const classes = label?.values ?? [];
  return lossFrom(statements, classes, (event) => {
    const fact = event.index ? undefined : network.factOf(event);
    return fact && fact.variable === label && fact.at.length === 1
      ? fact.at[0]
      : classIn(classes, event);
  });
}

/** @type {(network: Network) => Fault} */
function noQuestion({ variables }) {
  const [cause, effect] = [variables[0], variables[variables.length - 1]];
  const fits = cause?.values.length && effect !== cause && effect.values.length;
  const example = brief(
    `P(${fits ? `${valueText(cause, 0)} | ${valueText(effect, 0)}` : "a | b"}) = ?`,
  );
  return new Fault(
    "no question",
    say("Add a line that asks a question, such as {example}", { example }),
  );
}

/** @type {Reader} */
export function readProbabilities(parts, problem, so) {
  const { statements: typed, lines } = withQueries(parts);
  const [ddof, hasPoints] = [ddofOf(typed, problem), typed.some(({ points }) => points)];
  const all = [...statementsOfTables(lines, typed, problem.classesAt), ...typed];
  const statements = withFitted(
    all.sort((a, b) => a.line - b.line),
    ddof,
  );
  so.uses = hasPoints ? ["variance", "prior"] : [];
  const network = networkOf(statements);
  const label = classVariable(network, statements);
  const [classes, loss] = [label?.values ?? [], lossOf(network, statements, label)];
  const gaussians = gaussiansInWords(network);
  if (loss) so.title = phrase("losses");
  else if (!isNaive(network)) so.title = phrase("a network");
  else if (gaussians.length) so.title = phrase("given Gaussians");
  so.given = () => [...asRead(network), ...(loss ? [lossTable(classes, loss)] : [])];
  so.notes = gaussians.slice(0, 8);
  if (hasPoints)
    so.notes.push(ddof ? say("A covariance divides by n − 1.") : say("A covariance divides by n."));
  if (loss) so.notes.push(say("In loss(a | c), a is the action and c is the true class."));
  so.remarks = [...network.remarks];

  const boundary = label ? boundaryOf(network, label, statements, loss) : [];
  const asked = checkQuestions(statements.filter(({ kind }) => kind === "question"));
  const hasError =
    boundary.length > 0 && (classes.length === 2 || network.variables.length === 2) && !loss;
  /** @type {Question[]} */
  const questions = asked.flatMap((statement) => {
    if (hasError && !statement.given.length && ERROR.test(statement.events[0]?.text)) return [];
    const evidence = factsOf(network, statement.given, statement);
    return {
      ...questionOf(network, statement, evidence, label, loss),
      remarks: aboutNewValues(evidence, statement),
    };
  });
  if (label && asked.length === 0) questions.push(...unasked(network, label, statements, loss));
  const hasPriors = label?.children.length && !network.equal;
  const priors = hasPriors
    ? classes.flatMap((_, k) => knownChance(network, label, [], k) ?? [])
    : undefined;
  questions.push(...ruleQuestions(classes, loss, priors), ...boundary);
  if (questions.length === 0) throw noQuestion(network);
  return questions;
}
