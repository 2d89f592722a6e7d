// The first question of the page: what does the problem give?

import { button } from "../../kit/controls.js";
import { block, h, note, s } from "../../kit/elements.js";
import { say } from "../../kit/language.js";
import { EXAMPLES, sheetOf } from "../examples.js";
import { BLANK } from "../../table-form/sheet.js";
import { editing, fold, named } from "../../table-form/parts.js";

/** @import { Page } from "../../table-form/parts.js" */
/** @import { Session } from "./session.js" */

/** @type {(page: Page, session: Session) => HTMLElement} */
export function picker(page, session) {
  /** @type {(start: () => void) => () => void} */
  const choosing = (start) => () => {
    start();
    whole.open = false;
    whole.scrollIntoView();
    whole.querySelector("summary")?.focus({ preventScroll: true });
  };
  const cards = EXAMPLES.map((example) => {
    const sheet = { ...BLANK, ...(sheetOf(example) ?? session.examples[0]) };
    const onclick = choosing(() => session.replace({ ...sheet, checking: page.now.checking }));
    return h(
      "button",
      { type: "button", "data-form": example.id, onclick },
      s("svg", { viewBox: "0 0 48 28", "aria-hidden": "true" }, s("path", { d: example.picture })),
      h("strong", {}, say(example.name)),
      h("small", {}, say(example.sample)),
    );
  });
  const inProse = choosing(() => {
    session.isGridShown = true;
    session.start("");
  });
  const prose = named("prose", button(say("It is in prose: enter it in a grid"), inProse));
  const whole = fold(
    say("What does your problem give?"),
    block("forms")(cards),
    block("buttons")(prose),
    note(say("Or paste your problem into the box below.")),
  );
  whole.open = !session.id && !session.linked;
  return editing(named("picker", whole));
}
