// Any question of a network: a posterior, a joint or marginal probability, or the chance of error.

import { say, series } from "../../kit/language.js";
import { added, divided, errorOf, writePosterior, writeRisks } from "../decision.js";
import { knownChance } from "../given/chances.js";
import { isNaive, isYesOrNo } from "../given/network.js";
import { checkProducts, combinations, planFor, writeProducts } from "../given/products.js";
import { valueText } from "../given/variables.js";
import { brief, equalPriors, faultOn } from "../remarks.js";
import { STEPS } from "../steps.js";
import { Working } from "../working.js";

/** @import { Network } from "../given/network.js" */
/** @import { Plan } from "../given/products.js" */
/** @import { Fact, Variable } from "../given/variables.js" */
/** @import { Loss } from "../losses.js" */
/** @import { Place } from "../remarks.js" */
/** @import { Block } from "../report.js" */
/** @import { Question } from "../working.js" */

/** @param {Fact[]} facts */
const textOf = (facts) =>
  facts.map(({ text, times }) => (times > 1 ? `${text} × ${times}` : text)).join(", ");

/** @type {(before: string[], after?: string[]) => string} */
function named(before, after = []) {
  const [own, given] = [before, after].map((texts) => texts.filter(Boolean).join(", "));
  return given ? `P(${own} | ${given})` : `P(${own})`;
}

/** A graph of more variables than this cannot be read on a phone. */
const MOST_DRAWN = 16;

/**
 * The graph, the factorisation that it stands for, and what the question sums over.
 * @type {(network: Network, plan: Plan) => Block[]}
 */
function factorisation(network, { nodes, hidden, fixed }) {
  const { variables } = network;
  if (isNaive(network)) return [];
  const namesOf = (/** @type {Iterable<Variable>} */ all) => [...all].map(({ name }) => name);
  const factor = (/** @type {Variable} */ { name, parents }) => named([name], namesOf(parents));
  const unused = variables.filter(
    (each) => !fixed.has(each) && !nodes.some(({ variable }) => variable === each),
  );
  const graph = variables.map((variable) => ({
    name: variable.name,
    parents: variable.parents.map((parent) => variables.indexOf(parent)),
    isObserved:
      fixed.has(variable) || nodes.some((node) => node.variable === variable && node.fact),
  }));
  const texts = [
    `${named(namesOf(variables))} = ${variables.map(factor).join(" ")}`,
    hidden.size &&
      say("Sum over what is not observed: {names}.", { names: series(namesOf(hidden.keys())) }),
    unused.length &&
      say("These sum to 1, and drop out: {names}.", { names: series(namesOf(unused)) }),
  ];
  return [
    STEPS.factorise,
    ...(variables.length <= MOST_DRAWN ? [{ picture: { graph } }] : []),
    ...texts.flatMap((text) => (text ? { text } : [])),
  ];
}

/**
 * What the answer assumes, beyond the statements.
 * @type {(network: Network, plan: Plan) => string[]}
 */
function assumptions(network, { nodes }) {
  const variables = nodes.flatMap(({ variable, power }) =>
    power > 1 ? [variable, variable] : variable,
  );
  const repeated = new Set(variables.filter((variable, i) => variables.indexOf(variable) < i));
  const sentences = [...repeated].map(({ name }) =>
    say(
      "Each mention of “{name}” is a new observation, independent of the others given its causes.",
      {
        name: brief(name),
      },
    ),
  );
  if (network.equal && variables.includes(network.equal)) sentences.push(equalPriors());
  if (isNaive(network) && new Set(variables).size > 2)
    sentences.push(say("The attributes are taken to be independent given the class."));
  const roots = [...new Set(variables)]
    .filter(({ parents }) => !parents.length)
    .map(({ name }) => name);
  if (roots.length > 1)
    sentences.push(
      say("These have no parents, so they are independent: {names}.", { names: series(roots) }),
    );
  return sentences;
}

/**
 * An observed cause needs no prior, because that would cancel. Its facts are set apart.
 * @type {(plan: Plan, evidence: Fact[]) => [plan: Plan, effects: Fact[], causes: Fact[]]}
 */
function withoutCauses(plan, evidence) {
  const isCause = (/** @type {{variable: Variable}} */ { variable }) =>
    plan.fixed.has(variable) &&
    !variable.parents.length &&
    evidence.some((fact) => fact.variable === variable);
  const nodes = plan.nodes.filter((node) => !isCause(node));
  return [{ ...plan, nodes }, evidence.filter((fact) => !isCause(fact)), evidence.filter(isCause)];
}

/**
 * The posterior of each value of the target. `asked` is one of them, or "error".
 * @type {(network: Network, target: Variable, evidence: Fact[], place: Place, asked?: number | "error", loss?: Loss) => Question}
 */
export function posteriorQuestion(network, target, evidence, place, asked, loss) {
  const [plan, effects, causes] = withoutCauses(
    planFor(network, evidence, place, target),
    evidence,
  );
  const [given, classes] = [textOf(evidence), target.values];
  const own = (/** @type {string} */ c) => valueText(target, classes.indexOf(c));
  const event =
    asked === "error"
      ? say("error")
      : asked === undefined
        ? target.isBare
          ? say("class")
          : target.name
        : own(classes[asked]);
  const title = named([event], [given]);
  const cancelled = causes.reduce(
    (product, { variable, at }) => product * (knownChance(network, variable, [], at[0])?.x ?? 1),
    1,
  );
  const names = {
    posterior: (/** @type {string} */ c) => named([own(c)], [given]),
    sum: effects.length ? named([textOf(effects)], [textOf(causes)]) : say("total"),
  };
  return {
    title,
    asked: asked === "error" ? undefined : asked,
    sentences: [
      say("Find {what}.", { what: title }),
      ...(loss ? [say("Then choose the action of least risk.")] : []),
      ...assumptions(network, plan),
      ...(causes.length
        ? [
            say("Leave {factor} out of the scores, because it cancels.", {
              factor: named([textOf(causes)]),
            }),
          ]
        : []),
    ],
    ifAllZero: say("What is observed has the probability 0."),
    opening: () => factorisation(network, plan),
    write: (working) => {
      const { scores, factors } = writeProducts(working, network, plan, (c, more) =>
        named([own(c), ...more, textOf(effects)], [textOf(causes)]),
      );
      working.cancelled = cancelled;
      const posterior = writePosterior(working, classes, scores, given, factors, names);
      // "F" alone would not say what is false.
      if (isYesOrNo(target)) working.choices = classes.map(own);
      if (posterior && loss) writeRisks(working, posterior, loss, given);
      if (!posterior || asked !== "error") return;
      working.addOne("error", title, STEPS.error, errorOf(posterior), "error");
      working.answer();
    },
  };
}

/**
 * P(facts | evidence), as P(facts, evidence) / P(evidence).
 * @type {(network: Network, facts: Fact[], evidence: Fact[], place: Place) => Question}
 */
export function probabilityQuestion(network, facts, evidence, place) {
  const [plan, effects, causes] = withoutCauses(
    planFor(network, [...facts, ...evidence], place),
    evidence,
  );
  const [below] = withoutCauses(planFor(network, evidence, place), evidence);
  const title = named([textOf(facts)], [textOf(evidence)]);
  /** @type {(working: Working, plan: Plan, all: Fact[]) => import("../formulas.js").Entry} */
  const write = (working, own, all) => {
    const prefix = own === plan ? "" : "evidence: ";
    working.rename = (line) => ({ ...line, id: prefix + line.id, label: line.nameOf("") });
    const { scores } = writeProducts(working, network, own, (_, more) =>
      named([...more, textOf(all)], [textOf(causes)]),
    );
    working.rename = (line) => line;
    return scores[0];
  };
  return {
    title,
    sentences: [say("Find {what}.", { what: title }), ...assumptions(network, plan)],
    opening: () => factorisation(network, plan),
    write: (working) => {
      const top = write(working, plan, [...facts, ...effects]);
      if (effects.length) {
        const bottom = write(working, below, effects);
        if (bottom.log === -Infinity && working.isSolution)
          throw faultOn("impossible", place, say("What is observed has the probability 0."));
        const isUndivided = working.slip === "score reported as probability";
        working.addOne("ratio", title, STEPS.posterior, isUndivided ? top : divided(top, bottom));
      }
      working.answer();
    },
  };
}

/**
 * The Bayes error: for each value of the attributes, the scores of the classes that are not chosen.
 * @type {(network: Network, target: Variable, place: Place) => Question}
 */
export function errorQuestion(network, target, place) {
  const attributes = network.variables.filter((each) => each !== target && !each.children.length);
  const open = attributes.find((each) => network.partial.has(each) || !each.values.length);
  if (open) {
    const why = say(
      "That needs the probability of every value of “{name}”. For one observation x, ask for P(error | x).",
      { name: brief(open.name) },
    );
    throw faultOn("no error", place, why);
  }
  checkProducts(
    network.variables.map(({ values }) => values),
    place,
  );
  const plans = combinations(attributes).map((way) => {
    const facts = way.map(([variable, v]) => ({
      variable,
      at: [v],
      text: valueText(variable, v),
      times: 1,
    }));
    return { text: textOf(facts), plan: planFor(network, facts, place, target) };
  });
  const title = named([say("error")]);
  return {
    title,
    sentences: [
      say(
        "Find the chance of error over all observations, if the most probable class is always chosen.",
      ),
      ...assumptions(network, plans[0].plan),
    ],
    write: (working) => {
      const losers = plans.flatMap(({ text, plan }) => {
        const apart = new Working({ slip: working.slip });
        writeProducts(apart, network, plan, () => "");
        const scores = working.add({
          kind: "term",
          id: `term ${text}`,
          label: say("product of all the factors, for {values}", { values: text }),
          step: STEPS.scores,
          columns: target.values,
          entries: apart.last("score")?.entries ?? [],
          nameOf: (c) => named([valueText(target, target.values.indexOf(c)), text]),
        });
        return [...scores].sort((a, b) => b.log - a.log || 0).slice(1);
      });
      working.addOne("error", title, STEPS.error, added(losers), "error");
      working.answer();
    },
  };
}
