// The working, or in its place the form that checks the reader's own.

import { lightRows } from "../../counting/basket.js";
import { countOf, pointAt } from "../../counting/pointing.js";
import { brief } from "../../engine/remarks.js";
import { lossesOf, steps } from "../../engine/report.js";
import { button } from "../../kit/controls.js";
import { block, h, live } from "../../kit/elements.js";
import { paragraph, say } from "../../kit/language.js";
import { written } from "../../kit/written.js";
import { leaders, stepsOf, waterfall } from "../../model/parts.js";
import { countIn, rowsOf } from "../../table-form/lit.js";
import { answerNames } from "./answer.js";
import { checker } from "./checker.js";
import { coloured, named, section, shownIf, unhurried } from "../../table-form/parts.js";
import { drawn } from "../../kit/pictures.js";

/** @import { Rows } from "../../counting/rows.js" */
/** @import { Working } from "../../engine/working.js" */
/** @import { Child } from "../../kit/elements.js" */
/** @import { Style } from "../../kit/written.js" */
/** @import { Page, Setup } from "../../table-form/parts.js" */

/** A chart of more lines than this cannot be read. */
const MOST_BARS = 60;

/** @type {(working: Working, setup: Setup) => Child} */
function chart({ factors, last }, setup) {
  const scores = last("score");
  if (!scores || !last("posterior") || factors.length < 2 || factors.length > MOST_BARS) return;
  const pair = leaders(scores.entries.map(({ log, relative }) => relative ?? log));
  const evidence = factors.map(({ label, entries, power }) => ({
    label: brief(power === 1 ? label : `${label} × ${power}`),
    entries: entries.map(({ log, relative }) => ({ text: "", log: power * (relative ?? log) })),
  }));
  const classes = coloured(scores.columns, setup);
  return (
    pair.length > 1 &&
    block("stack nb-chart")(
      h("h3", {}, say("What each factor adds to the log odds")),
      waterfall(
        pair.map((k) => classes[k]),
        stepsOf(evidence, pair),
      ),
    )
  );
}

/**
 * The two buttons that choose between the working and the form.
 * @param {Page} page
 */
function modes(page) {
  /** @type {(label: string, checking: boolean) => HTMLElement} */
  const mode = (label, checking) => {
    const element = button(label, () => page.set({ checking }));
    page.watch(() => element.setAttribute("aria-pressed", String(page.now.checking === checking)));
    return named(checking ? "check" : "show", element);
  };
  return block("buttons")(
    mode(say("Show the working"), false),
    mode(say("Check my working"), true),
  );
}

/** @param {Page} page */
export function result(page) {
  /** @type {Rows | undefined} */
  let rows;
  const everyStep = () => {
    const attempt = page.attempt();
    const { answers, model } = attempt;
    if (page.now.checking) return;
    const lit = (rows = rowsOf(attempt));
    if (lit && model) lit.colors = coloured(model.classes, page.data).map(({ color }) => color);
    /** @type {Style} */
    const style = {
      root: "",
      named: answerNames(attempt),
      countOf: lit && model && ((counted) => countIn(lit, model, counted)),
      draw: (picture) => drawn(picture, (names) => coloured(names, page.data)),
    };
    return answers.map((answer, n) => [
      answers.length > 1 &&
        h("h3", { class: "nb-numbered" }, say("Question {round}", { round: n + 1 })),
      h("div", {}, paragraph(answer.question.sentences)),
      written(steps(answer), style),
      chart(answer.working, page.data),
    ]);
  };
  const whole = section(
    say("The working"),
    modes(page),
    live(page, () => written(lossesOf(page.attempt()))),
    named("steps", unhurried(page, everyStep)),
    shownIf(page, () => page.now.checking, checker(page)),
  );
  // There are fractions to point at only while there are rows.
  const shown = () => /** @type {Rows} */ (rows);
  pointAt(whole, shown, (fraction) => {
    const table = whole.parentElement?.querySelector("[data-part=understood] tbody") ?? undefined;
    lightRows(shown(), [...(table?.children ?? [])], [countOf(fraction)]);
    return table;
  });
  return named("working", whole);
}
