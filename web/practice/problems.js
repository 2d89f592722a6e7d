// Chapter 13: problems of several kinds, each to be worked step by step.

import { askedLines, keyOf } from "../engine/check.js";
import { drillQuestion, lossOf, rowsOf } from "../engine/drills.js";
import { lossTable } from "../engine/losses.js";
import { memoizeLast } from "../engine/memo.js";
import { steps } from "../engine/report.js";
import { SLIPS } from "../engine/slips.js";
import { worked } from "../engine/working.js";
import { button } from "../kit/controls.js";
import { block, columns, h, note, stack, table, title } from "../kit/elements.js";
import { paragraph, say, sayCount } from "../kit/language.js";
import { stepsForm } from "../kit/steps.js";
import { written } from "../kit/written.js";
import { keep } from "../progress/keep.js";
import { following, progress } from "../progress/progress.js";
import { mistakes, offered, record } from "./mistakes.js";

/** @import { Drill } from "../engine/drills.js" */
/** @import { State } from "../kit/state.js" */
/** @import { Mistake, Problem } from "./mistakes.js" */

/** @typedef {Problem & {number: number, drill: Drill, statement: string}} Listed */
/** @typedef {{id: string, name: string}} Kind */
/**
 * A problem's statement is a list of positions in `sentences`, since most sentences recur.
 * @typedef {{kinds: Kind[], problems: (Drill & {says: number[]})[][], sentences: string[], first: number}} Data
 */

/**
 * Every problem. Its key is worked out only when it is first needed, so that the page opens quickly.
 * @type {(data: Data) => Listed[]}
 */
const listed = ({ kinds, problems, sentences, first }) =>
  kinds.flatMap(({ id: kind }, n) =>
    problems[n].map((drill, i) => {
      const key = memoizeLast(() => {
        const question = drillQuestion(kind, drill);
        return keyOf(question, askedLines(worked(question)));
      });
      return {
        kind,
        drill,
        number: first + i,
        place: `problem/${kind}/${drill.id}`,
        statement: paragraph(drill.says.map((position) => sentences[position])),
        get key() {
          return key();
        },
      };
    }),
  );

/** @param {State<Data, {}>} state */
export function problemsView({ data }) {
  const all = listed(data);
  const ofKind = (/** @type {unknown} */ kind) => all.filter((each) => each.kind === kind);
  const lastSeen = (/** @type {unknown} */ kind) =>
    ofKind(kind).find(({ number }) => number === progress.get(`problems/at/${kind}`)) ??
    ofKind(kind)[0];
  let shown = lastSeen(progress.get("problems/kind")) ?? lastSeen(all[0].kind);

  const page = h("div", { class: "nb-stack", tabindex: -1 });
  const kinds = data.kinds.map(({ id, name }) => button(name, () => go(lastSeen(id))));
  const choice = h("select", {
    "aria-label": say("problem"),
    onchange: () => go(ofKind(shown.kind)[choice.selectedIndex]),
  });
  const draw = () => {
    kinds.forEach((each, n) =>
      each.setAttribute("aria-pressed", String(data.kinds[n].id === shown.kind)),
    );
    page.replaceChildren(...sheet(shown));
  };
  const go = (/** @type {Listed} */ problem) => {
    shown = problem;
    draw();
    progress.set("problems/kind", shown.kind);
    progress.set(`problems/at/${shown.kind}`, shown.number);
  };
  const step = (/** @type {number} */ by) => {
    const problems = ofKind(shown.kind);
    go(problems[(problems.indexOf(shown) + by + problems.length) % problems.length]);
  };
  const offer = (/** @type {Listed} */ problem) => {
    go(problem);
    page.focus({ preventScroll: true });
    choice.scrollIntoView({ block: "center" });
  };
  draw();

  const review = stack();
  const menu = h("label", { class: "nb-field" }, h("span", {}, say("problem")), choice);
  const moves = [
    button(say("Previous problem"), () => step(-1)),
    button(say("Next problem"), () => step(1)),
  ];
  let drawn = "";
  const whole = stack(
    kinds.length > 1 &&
      h("div", { class: "nb-buttons", role: "group", "aria-label": say("kind") }, kinds),
    block("buttons")(menu, moves),
    page,
    review,
  );
  return following(whole, () => {
    const [names, made] = [ofKind(shown.kind).map(nameOf), mistakes(progress)];
    // Typing changes neither, and a button must not be replaced while it is being pressed.
    if (drawn === (drawn = JSON.stringify([shown.place, names, made]))) return;
    choice.replaceChildren(...names.map((name) => h("option", {}, name)));
    choice.selectedIndex = shown.number - data.first;
    review.replaceChildren(...offers(made, all, data.kinds, offer));
  });
}

/** @param {Listed} problem */
const nameOf = ({ number, place }) =>
  progress.get(`${place}/done`)
    ? say("Problem {number}, solved", { number })
    : say("Problem {number}", { number });

/** @type {(made: Mistake[], all: Listed[], kinds: Kind[], go: (to: Listed) => void) => Node[]} */
function offers(made, all, kinds, go) {
  const buttons = made.flatMap((mistake) => {
    const { slip, kind, entries } = mistake;
    const name = slip
      ? SLIPS[slip] && say(SLIPS[slip][0])
      : kinds.find(({ id }) => id === kind)?.name;
    const problem = name && offered(progress, mistake, all);
    if (!problem) return [];
    const label = sayCount("{name} ({n} time)", "{name} ({n} times)", entries.length, { name });
    return [button(label, () => go(problem))];
  });
  if (buttons.length === 0) return [];
  const advice = say(
    "Each button opens a new problem in which you could make the same mistake. Solve it, with its steps, and the button goes away.",
  );
  return [title(say("Practise what you got wrong")), note(advice), block("buttons")(buttons)];
}

/** @param {Listed} problem */
function sheet(problem) {
  const { kind, drill, statement } = problem;
  const [question, [head, ...rows]] = [drillQuestion(kind, drill), rowsOf(drill)];
  const loss = lossOf(drill);
  const numbered = rows.map((row, i) => [String(i + 1), ...row]);
  const solution = h("div", { class: "nb-stack" });
  const reveal = button(say("Show the working"), () =>
    solution.replaceChildren(stack(written(steps({ question, working: worked(question) })))),
  );
  const form = stepsForm(() => question, true, reveal);
  keep(form, problem.place, (diagnosis) =>
    record(progress, problem, diagnosis, diagnosis.hasVerdict),
  );
  return [
    h("div", {}, statement),
    columns(
      stack(table(["", ...head], numbered), loss && written([lossTable(drill.classes, loss)])),
      form,
    ),
    solution,
  ];
}
