// Put the calculator's parts together, around one sheet.

import { solve } from "../../engine/solve.js";
import { fill, h } from "../../kit/elements.js";
import { EXAMPLES, sheetOf } from "../examples.js";
import { BLANK, accepting } from "../../table-form/sheet.js";
import { answer, remarks } from "./answer.js";
import { asRead } from "./as-read.js";
import { mainSettings, moreSettings } from "../../table-form/conventions.js";
import { notices, storage } from "./notices.js";
import { goTo, named } from "../../table-form/parts.js";
import { picker } from "./picker.js";
import { query } from "./query.js";
import { result } from "./result.js";
import { Session } from "./session.js";
import { sharing } from "./sharing.js";
import { selectLine, source } from "./source.js";

/** @import { Page, Setup } from "../../table-form/parts.js" */

/** @param {HTMLElement} element Its `data-calculator` holds the setup. */
export function mountCalculator(element) {
  /** @type {Setup} */
  const setup = JSON.parse(element.dataset.calculator ?? "");
  /** @type {(() => void)[]} */
  const watchers = [];
  const redraw = () => watchers.forEach((watcher) => watcher());
  const examples = [
    ...setup.examples.map(({ sheet }) => sheet),
    ...EXAMPLES.flatMap((each) => sheetOf(each) ?? []),
  ];
  const session = new Session(
    examples.map((sheet) => ({ ...BLANK, ...sheet })),
    redraw,
  );
  /** @type {Page} */
  const page = {
    data: setup,
    get now() {
      return session.sheet;
    },
    // Feedback is about the sheet as it was checked, so any change ends it.
    set: (changes) => session.change({ ...session.sheet, checked: false, ...changes }),
    watch: (watcher) => watchers.push(watcher),
    derive: (work) => {
      let [from, result] = [page.now, work(page.now)];
      return () => (from === page.now ? result : (result = work((from = page.now))));
    },
    attempt: () => attempt(),
  };
  const attempt = page.derive(solve);

  const root = h("div", { class: "nb-explorer nb-calculator" });
  page.watch(() => root.classList.toggle("nb-folded", session.folded));
  root.addEventListener("click", ({ target }) => {
    const { line, offer, goes } = /** @type {HTMLElement} */ (target).dataset;
    const box = root.querySelector("textarea");
    if (line && box) {
      session.isGridShown = session.folded = false;
      redraw();
      selectLine(box, Number(line));
    }
    if (offer) page.set(accepting(page.now, JSON.parse(offer), attempt().model?.label));
    if (goes) goTo(root.querySelector(`[data-part=${goes}]`));
  });
  fill(root, {}, [
    notices(page, session),
    picker(page, session),
    named("source", source(page, session)),
    answer(page),
    mainSettings(page),
    remarks(page),
    h("div", { class: "nb-folds" }, asRead(page), query(page), moreSettings(page)),
    result(page),
    sharing(page),
    storage(session),
  ]);
  redraw();
  element.replaceChildren(root);
}
