// What the page says about links and about the stored problems.

import { button } from "../../kit/controls.js";
import { block, fill, h, live, note, stack } from "../../kit/elements.js";
import { phrase, say } from "../../kit/language.js";
import { named, remark, shownIf } from "../../table-form/parts.js";

/** @import { Page } from "../../table-form/parts.js" */
/** @import { Session } from "./session.js" */

const NOTICES = {
  "damaged link": phrase(
    "This link is damaged, or was cut short when it was sent. Ask for it again. The problem below is not the one in the link.",
  ),
  "newer link": phrase(
    "This link was made by a newer edition of the book. Open it in that edition. The problem below is not the one in the link.",
  ),
  "set aside": phrase("The problem that you had before is kept in the menu “Open…”."),
  forgotten: phrase("Erased. The problem on the page is stored again if you change it."),
  blocked: phrase(
    "This browser does not let the page store your problem, so it will be gone when you close the tab. Copy a link to keep it.",
  ),
  full: phrase(
    "The browser has no room to store this problem, so it will be gone when you close the tab. Keep your own copy, or erase some stored problems.",
  ),
  damaged: phrase(
    "A stored problem was damaged, and could not be read. Your next change removes it.",
  ),
  newer: phrase(
    "The stored problem is from a newer edition of the book. It is left as it is, so the problem below is not stored. Copy a link to keep it.",
  ),
};

/** @type {(page: Page, session: Session) => HTMLElement[]} */
export function notices(page, session) {
  const unfold = () => {
    session.folded = false;
    session.redraw();
    /** @type {HTMLElement | null} */ (document.querySelector("[data-part=text]"))?.focus();
  };
  const banner = h(
    "div",
    { class: "nb-stack nb-remark", "data-part": "linked" },
    h(
      "div",
      {},
      say("This problem came from a link. Your own stored problem has not been touched."),
    ),
    block("buttons")(
      shownIf(page, () => session.folded, named("unfold", button(say("Edit the problem"), unfold))),
      named(
        "own",
        button(say("Go to my own problem"), () => session.returnToOwn()),
      ),
      named(
        "keep",
        button(say("Keep this as mine"), () => session.keepAsOwn()),
      ),
    ),
  );
  const told = live(page, () =>
    [session.event, session.trouble].map(
      (code) => code && remark({ code, message: say(NOTICES[code]) }),
    ),
  );
  return [
    shownIf(page, () => session.linked, banner),
    fill(told, { role: "status", "data-part": "notices" }, []),
  ];
}

/** @param {Session} session */
export function storage(session) {
  const done = h("span", { role: "status" });
  /** @type {(part: string, label: string, question: string, all: boolean) => HTMLElement} */
  const eraser = (part, label, question, all) => {
    const element = button(label, () => {
      if (!confirm(question)) return;
      session.forget(all);
      done.textContent = say("Erased.");
      setTimeout(() => done.replaceChildren(), 5000);
    });
    element.className = "nb-reset";
    return named(part, element);
  };
  const one = eraser(
    "forget one",
    say("Erase this problem"),
    say("Erase the stored copy of this problem?"),
    false,
  );
  const question = say("Erase every problem that this browser has stored for the calculator?");
  const all = eraser("forget", say("Erase the stored problems"), question, true);
  const about = say("Your problem is stored in this browser only. Nothing is sent anywhere.");
  return named("storage", stack(note(about, " ", one, " ", all, " ", done)));
}
