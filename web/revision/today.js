// Today's revision: the interview cards and the slips that are due.

import { SLIPS } from "../engine/slips.js";
import { button } from "../kit/controls.js";
import { block, h, note, stack, title } from "../kit/elements.js";
import { say, sayCount } from "../kit/language.js";
import { allMistakes, wouldShow } from "../practice/mistakes.js";
import { borrow } from "../progress/interview.js";
import { following, progress, warning } from "../progress/progress.js";
import { allReviews, dayOf } from "../progress/reviews.js";
import { drawnProblem } from "./drawn.js";
import { FORMS, addressOf, lastSeen } from "./problems.js";
import { daysBetween, plan } from "./schedule.js";

/** @import { Mistake } from "../practice/mistakes.js" */

/** How many problems of each form are searched for one in which a slip would show. */
const SEARCHED = 8;

/**
 * The address of an unsolved problem in which the slip could be made again.
 * @param {Mistake} mistake
 */
function problemFor(mistake) {
  const own = FORMS.filter((form) => `drawn ${form}` === mistake.kind);
  for (const form of new Set([...own, ...FORMS])) {
    for (
      let number = lastSeen(form), tried = 0;
      tried < (own.includes(form) ? 5 : 1) * SEARCHED;
      number++
    ) {
      if (progress.get(`problem/drawn ${form}/${number}/done`)) continue;
      if (wouldShow(mistake, drawnProblem(form, number))) return addressOf(form, number);
      tried++;
    }
  }
  return "chapters/13-review.html#endless-practice";
}

/** @param {Mistake} mistake */
function slipLine(mistake) {
  const [name, advice] = SLIPS[mistake.slip ?? "prior left out"];
  const again = button(say("Practise it"), () => (location.href = problemFor(mistake)));
  return h("li", {}, h("strong", {}, say(name)), note(say(advice)), again);
}

/** @param {AbortSignal} leaving It says when the reader goes to another part of the page. */
export function today(leaving) {
  const cards = [...document.querySelectorAll(".nb-card")]
    .map(({ id }) => id.replace("card-", "card/"))
    .sort((a, b) => positionOf(a) - positionOf(b));
  const date = h("input", {
    type: "date",
    "data-part": "exam",
    onchange: () => progress.set("today/exam", date.value),
  });
  const [summary, stage, slips] = [
    h("div", { role: "status", "data-part": "due" }),
    h("div"),
    h("div", { class: "nb-stack" }),
  ];
  /** @type {{id: string, giveBack: () => void} | undefined} */
  let shown;
  let listed = "";
  const putBack = () => {
    shown?.giveBack();
    shown = undefined;
  };
  leaving.addEventListener("abort", putBack);

  const update = () => {
    if (leaving.aborted) return;
    const [day, stored] = [dayOf(Date.now()), `${progress.get("today/exam")}`];
    const exam = /^\d{4}-\d\d-\d\d$/.test(stored) && Date.parse(stored) ? stored : undefined;
    if (document.activeElement !== date) date.value = exam ?? "";
    const mistakes = new Map(
      allMistakes(progress).flatMap((each) =>
        each.slip && each.slip in SLIPS ? [[`slip/${each.slip}`, each]] : [],
      ),
    );
    const { due, next } = plan(
      [...cards, ...mistakes.keys()],
      cards,
      allReviews(progress),
      day,
      exam,
    );
    const dueCards = due.filter((id) => !mistakes.has(id));
    const left = exam ? daysBetween(day, exam) : NaN;
    summary.replaceChildren(
      title(
        say("Due today: cards {cards}, slips {slips}.", {
          cards: dueCards.length,
          slips: due.length - dueCards.length,
        }),
      ),
      note(
        left > 0 &&
          sayCount("Your examination is in {n} day.", "Your examination is in {n} days.", left),
        left === 0 && say("Your examination is today."),
        left < 0 && say("The date of your examination has passed, so it is not used."),
        " ",
        due.length === 0 && next && say("The next is due on {day}.", { day: next }),
      ),
      ...warning(),
    );
    // A card that is not known yet goes to the end of the queue.
    const timeOf = (/** @type {string} */ id) => {
      const time = progress.entry(`${id}/done`)?.time ?? 0;
      return time && dayOf(Math.min(time, Date.now())) === day ? time : 0;
    };
    const [first] = dueCards.sort((a, b) => timeOf(a) - timeOf(b));
    if (shown?.id !== `${first} ${timeOf(first)}`) {
      putBack();
      const card = first && document.getElementById(first.replace("/", "-"));
      if (card) shown = { id: `${first} ${timeOf(first)}`, giveBack: borrow(card, stage) };
    }
    const own = due.flatMap((id) => mistakes.get(id) ?? []);
    if (listed === (listed = own.map(({ slip }) => slip).join())) return;
    slips.replaceChildren(
      ...(own.length ? [title(say("Slips to put right")), h("ul", {}, own.map(slipLine))] : []),
    );
  };
  const about = say(
    "A card that you know comes back later each time. A slip that you made comes back until you solve a problem in which it would show.",
  );
  const field = h(
    "label",
    { class: "nb-field nb-date" },
    h("span", {}, say("date of your examination, if you have one")),
    date,
  );
  return following(stack(summary, stage, slips, block("stack")(field, note(about))), update);
}

/**
 * A card's number, which does not change while it is borrowed.
 * @param {string} id
 */
const positionOf = (id) =>
  parseInt(document.getElementById(id.replace("/", "-"))?.textContent ?? "");
