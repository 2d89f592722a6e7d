// "Check my working". What is entered is kept in the sheet, so a reload or another setting does not lose it.

import { askedLines } from "../../engine/check.js";
import { brief } from "../../engine/remarks.js";
import { verdictOf } from "../../engine/report.js";
import { MOST_BOXES, boxesIn } from "../../engine/setting/asked.js";
import { button, menu } from "../../kit/controls.js";
import { h, live, stack } from "../../kit/elements.js";
import { paragraph, say } from "../../kit/language.js";
import { stepsForm } from "../../kit/steps.js";
import { NO_WORKING, withItem } from "../../table-form/sheet.js";
import { named, rebuilt, remark } from "../../table-form/parts.js";

/** @import { Answer } from "../../engine/solve.js" */
/** @import { Page } from "../../table-form/parts.js" */

/** @type {(answer: Answer) => import("../../engine/remarks.js").Remark | undefined} */
function whyUnchecked(answer) {
  const { choices, best } = answer.working;
  const boxes = boxesIn([{ lines: askedLines(answer.working) }]);
  if (boxes === 0 || (choices.length > 0 && best.length === 0))
    return { code: "all zero", message: verdictOf(answer) };
  if (boxes > MOST_BOXES)
    return {
      code: "too many steps",
      message: say("This question has too many steps to check by hand."),
    };
}

/**
 * Tie a box or a menu of the form to its place in the sheet.
 * @type {(page: Page, control: HTMLInputElement | HTMLSelectElement, get: () => string,
 *   set: (value: string) => void) => void}
 */
function tie(page, control, get, set) {
  control.addEventListener("input", () => control.value !== get() && set(control.value));
  page.watch(() => {
    if (control.value === get()) return;
    control.value = get();
    control.dispatchEvent(new Event("input", { bubbles: true })); // the form then drops its feedback
  });
}

/** @param {Page} page */
export function checker(page) {
  const position = () => Math.min(page.now.question, page.attempt().answers.length - 1);
  const current = () => (page.now.checking ? page.attempt().answers[position()] : undefined);
  const titles = () =>
    current() && page.attempt().answers.length > 1
      ? page.attempt().answers.map(({ question }) => brief(question.title))
      : undefined;
  const binding = {
    get: position,
    set: (/** @type {number} */ question) => page.set({ question, verdict: "" }),
  };
  const chooser = rebuilt(page, titles, (inner, names) =>
    named("question", menu(inner, binding, say("question"), names)),
  );
  const statement = live(page, () => {
    const answer = current();
    const why = answer && whyUnchecked(answer);
    return answer && [h("div", {}, paragraph(answer.question.sentences)), why && remark(why)];
  });
  const shape = () => {
    const answer = current();
    if (!answer || whyUnchecked(answer)) return;
    const prefix = position() ? `question ${position() + 1}: ` : "";
    const places = askedLines(answer.working).flatMap(({ id, label, columns }) =>
      columns.map((name) => [prefix + id, prefix + label, name]),
    );
    return { places, choices: answer.working.choices };
  };
  const steps = rebuilt(page, shape, (inner, { places, choices }) => {
    const clear = button(say("Clear my steps"), () =>
      page.set({ ...NO_WORKING, question: position() }),
    );
    const form = stepsForm(() => /** @type {Answer} */ (current()).question, false, clear);
    form.querySelectorAll("input").forEach((box, n) => {
      const [id, label, name] = places[n];
      // Version 1 of the sheet named a line by its label.
      const under = (/** @type {string} */ line) =>
        page.now.steps.find(([l, c]) => l === line && c === name)?.[2];
      tie(
        inner,
        box,
        () => under(id) ?? under(label) ?? "",
        (text) => page.set({ steps: withItem(page.now.steps, [id, name, text]) }),
      );
    });
    const [select, chosen] = [
      form.querySelector("select"),
      () => (choices.includes(page.now.verdict) ? page.now.verdict : ""),
    ];
    if (select) tie(inner, select, chosen, (verdict) => page.set({ verdict }));
    let wasChecked = false;
    form.addEventListener("nb-checked", () => page.set({ checked: true }));
    inner.watch(() => {
      // Typing hides the feedback by itself, and leaves the marks on the other boxes.
      if (page.now.checked || (wasChecked && !form.contains(document.activeElement)))
        form.dispatchEvent(new CustomEvent("nb-restored", { detail: page.now.checked }));
      wasChecked = page.now.checked;
    });
    return form;
  });
  return stack(chooser, named("result", statement), named("checker", steps));
}
