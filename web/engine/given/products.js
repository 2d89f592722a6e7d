// The probability of some facts in a network: a product of one factor for each variable, summed over
// the values of what is not observed.

import { say } from "../../kit/language.js";
import { num } from "../../kit/numbers.js";
import { LINES } from "../../kit/wording.js";
import { added, multiplied, writeScores } from "../decision.js";
import { densities, jointDensities } from "../densities.js";
import { LIMITS } from "../limits.js";
import { brief, faultOn } from "../remarks.js";
import { STEPS } from "../steps.js";
import { inexact } from "../value.js";
import { Working } from "../working.js";
import { chance, conditional, gaussianOf, statementsOf } from "./chances.js";
import { valueText } from "./variables.js";

/** @import { Factor } from "../decision.js" */
/** @import { Entry } from "../formulas.js" */
/** @import { Place } from "../remarks.js" */
/** @import { Network } from "./network.js" */
/** @import { Fact, Variable } from "./variables.js" */

/** @typedef {Map<Variable, number>} Values */
/**
 * One factor. A variable with no children gives one for each `fact` about it, so it can be observed
 * again, as a second test is.
 * @typedef {{variable: Variable, fact?: Fact, power: number}} Node
 */
/**
 * What to multiply, and what to sum over. There is a column for each value of the `target`.
 * @typedef {{nodes: Node[], fixed: Values, hidden: Map<Variable, number[]>, target?: Variable}} Plan
 */

/** With more products than this, they are not kept as fractions. */
const MOST_EXACT = 256;

/** @type {(lists: unknown[][], place: Place) => void} */
export function checkProducts(lists, place) {
  if (lists.reduce((all, { length }) => all * length, 1) <= LIMITS.products) return;
  const why = say("It needs a sum of more than {limit} products, which is the limit.", {
    limit: num(LIMITS.products),
  });
  throw faultOn("too many products", place, why);
}

/**
 * Only the ancestors of what is named matter, since any other variable sums to 1.
 * @type {(network: Network, facts: Fact[], place: Place, target?: Variable) => Plan}
 */
export function planFor({ variables }, facts, place, target) {
  /** @type {Map<Variable, number[]>} */
  const allowed = new Map(target ? [[target, []]] : []);
  /** @type {Map<string, Node>} */
  const leaves = new Map();
  for (const fact of facts) {
    const { variable, at, x, times } = fact;
    const size = variable.values.length
      ? undefined
      : statementsOf(variable)[0].gaussian?.mean.length;
    if (size !== x?.length) {
      const example = `${brief(variable.name)} = ${size === 1 ? 4 : `(${Array(size).fill(1).join(", ")})`}`;
      throw faultOn(
        "no value",
        place,
        say("Give its value as a plain number, as in {example}.", { example }),
      );
    }
    if (variable.children.length === 0) {
      const key = `${variables.indexOf(variable)} ${at} ${x}`;
      leaves.set(key, { variable, fact, power: times + (leaves.get(key)?.power ?? 0) });
      continue;
    }
    const left = at.filter((v) => allowed.get(variable)?.includes(v) ?? true);
    if (left.length === 0 || times > 1)
      throw faultOn(
        "twice",
        place,
        say("It names “{name}” twice.", { name: brief(variable.name) }),
      );
    allowed.set(variable, left);
  }
  const reached = new Set([
    ...allowed.keys(),
    ...[...leaves.values()].flatMap((n) => n.variable.parents),
  ]);
  for (const { parents } of reached) for (const parent of parents) reached.add(parent);
  const inner = variables.filter((variable) => reached.has(variable));
  const nodes = [...inner.map((variable) => ({ variable, power: 1 })), ...leaves.values()];
  /** @type {Plan} */
  const plan = { nodes, fixed: new Map(), hidden: new Map(), target };
  for (const variable of inner.filter((each) => each !== target)) {
    const values = allowed.get(variable) ?? [...variable.values.keys()];
    if (values.length === 1) plan.fixed.set(variable, values[0]);
    else plan.hidden.set(variable, values);
  }
  checkProducts([...plan.hidden.values(), target?.values ?? [0]], place);
  return plan;
}

/**
 * Every way to give each variable one of its values.
 * @type {(variables: Variable[], allowed?: Map<Variable, number[]>) => [Variable, number][][]}
 */
export const combinations = (variables, allowed) =>
  variables.reduce((ways, variable) => {
    const values = allowed?.get(variable) ?? [...variable.values.keys()];
    return ways.flatMap((way) => values.map((v) => [...way, [variable, v]]));
  }, /** @type {any[][]} */ ([[]]));

/** @type {(node: Node, values: Values) => number[]} */
const parentValues = ({ variable }, values) =>
  variable.parents.map((parent) => values.get(parent) ?? 0);

/**
 * The node's factor, for each of these values of the variables.
 * @type {(working: Working, network: Network, node: Node, cases: Values[], columns: string[]) => Entry[]}
 */
function entriesOf(working, network, node, cases, columns) {
  const { variable, fact } = node;
  if (fact?.x) {
    const gaussians = cases.map((values) => gaussianOf(variable, parentValues(node, values)));
    if (fact.x.length > 1) return jointDensities(working, fact.text, columns, fact.x, gaussians);
    const variances = gaussians.map(({ covariance }) => covariance[0][0]);
    const found = densities(
      working,
      fact.x[0],
      gaussians.map(({ mean }) => mean[0]),
      variances,
    );
    return cases.length > 1 ? found : found.map((entry) => ({ ...entry, relative: undefined }));
  }
  return cases.map((values) => {
    const [given, at] = [parentValues(node, values), fact?.at ?? [values.get(variable) ?? 0]];
    const all = at.map((v) => chance(network, variable, given, v, working.slip));
    return all.length === 1 ? all[0] : added(all);
  });
}

/** @type {(working: Working, network: Network, plan: Plan, node: Node, cases: Values[], columns: string[]) => Factor} */
function writeFactor(working, network, { target }, node, cases, columns) {
  const [{ variable, fact }, { slip, manner }] = [node, working];
  const own = (/** @type {number} */ k) =>
    fact && fact.at.length !== 1
      ? fact.text
      : valueText(variable, fact?.at[0] ?? cases[k].get(variable) ?? 0);
  const nameOf = (/** @type {string} */ c) => {
    const k = columns.indexOf(c);
    return `${fact?.x ? "p" : "P"}(${conditional(variable, parentValues(node, cases[k]), own(k))})`;
  };
  const isTarget = variable === target && !fact;
  const isPrior = isTarget && variable.parents.length === 0;
  const id = isPrior ? "prior" : !target ? nameOf("") : isTarget ? `P(${variable.name})` : own(0);
  const found = entriesOf(working, network, node, cases, columns);
  const isOthers = isPrior && manner.part === "prior" && slip === "the other class's prior";
  // A value alone stands for its probability given the class. Any other condition is written out.
  const parents = variable.parents.map((parent) =>
    parent === target ? parent.name : valueText(parent, cases[0].get(parent) ?? 0),
  );
  const isPlain = !target || fact?.x || (parents.length === 1 && variable.parents[0] === target);
  const name = [isTarget ? variable.name : own(0), parents.join(", ")].filter(Boolean).join(" | ");
  const label = isPrior ? say(LINES.prior) : isPlain ? id : `P(${name})`;
  const entries = working.add({
    kind: isPrior ? "prior" : fact?.x ? "density" : "conditional",
    id,
    label,
    step: fact?.x ? STEPS.densities : STEPS.factors,
    columns,
    entries: isOthers && found.length === 2 ? [found[1], found[0]] : found,
    nameOf,
  });
  return {
    label,
    entries,
    power: slip === "repeated observation used once" ? 1 : node.power,
    isPrior,
  };
}

/**
 * A line for each factor that is the same in every product, one for each product, and their sum.
 * `nameOf` names the probability of a column, with some more events.
 * @type {(working: Working, network: Network, plan: Plan, nameOf: (c: string, more: string[]) => string) => {scores: Entry[], factors: Factor[]}}
 */
export function writeProducts(working, network, plan, nameOf) {
  const [{ nodes, fixed, hidden, target }, { slip }] = [plan, working];
  const columns = target?.values ?? [""];
  /** @type {Values[]} */
  const cases = columns.map((_, k) => new Map(target ? [...fixed, [target, k]] : fixed));
  const varies = (/** @type {Node} */ { variable, fact }) =>
    (!fact && hidden.has(variable)) || variable.parents.some((parent) => hidden.has(parent));
  const written = nodes.map((node) =>
    varies(node) ? undefined : writeFactor(working, network, plan, node, cases, columns),
  );
  const factors = written.filter((each) => each !== undefined);
  if (hidden.size === 0)
    return { scores: writeScores(working, columns, factors, (c) => nameOf(c, [])), factors };

  const ways = combinations([...hidden.keys()], hidden);
  const isExact = ways.length * columns.length <= MOST_EXACT && !slip;
  /** @type {Map<number, Entry>[]} */
  const known = nodes.map(() => new Map());
  /** @type {(n: number, k: number) => Entry} */
  const factorOf = (n, k) => {
    const { variable } = nodes[n];
    let key = cases[k].get(variable) ?? 0;
    for (const parent of variable.parents)
      key = key * parent.values.length + (cases[k].get(parent) ?? 0);
    let entry = written[n]?.entries[k] ?? known[n].get(key);
    if (!entry)
      known[n].set(
        key,
        (entry = entriesOf(new Working({ slip }), network, nodes[n], [cases[k]], [""])[0]),
      );
    return isExact ? entry : inexact(entry);
  };
  const used = [...nodes.keys()].filter((n) => !(written[n]?.isPrior && slip === "prior left out"));
  const powers = used.map((n) => (slip === "repeated observation used once" ? 1 : nodes[n].power));
  const terms = ways.map((way) => {
    for (const values of cases) for (const [variable, v] of way) values.set(variable, v);
    const texts = way.map(([variable, v]) => valueText(variable, v));
    const entries = cases.map((_, k) =>
      multiplied(
        used.map((n) => factorOf(n, k)),
        powers,
      ),
    );
    const label = say("product of all the factors, for {values}", { values: texts.join(", ") });
    const line = { kind: "term", id: `term ${texts}`, label, step: STEPS.terms, columns, entries };
    return working.add({ ...line, nameOf: (c) => nameOf(c, texts) });
  });
  const entries = columns.map((_, k) => {
    const own = terms.map((line) => line[k]);
    return slip === "maximum in place of the sum"
      ? own.reduce((a, b) => (b.log > a.log ? b : a))
      : added(own);
  });
  const line = { kind: "score", id: "score", label: say(LINES.score), step: STEPS.sums, columns };
  return { scores: working.add({ ...line, entries, nameOf: (c) => nameOf(c, []) }), factors: [] };
}
