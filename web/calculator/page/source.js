// Where the problem comes from: the box, the grid, the menu, a file, or a link.

import { checkSize } from "../../engine/limits.js";
import { FORMS } from "../../engine/problem.js";
import { Fault } from "../../engine/remarks.js";
import { button, menu } from "../../kit/controls.js";
import { block, fill, h, live, note, stack } from "../../kit/elements.js";
import { say, shortened } from "../../kit/language.js";
import { clamp } from "../../kit/numbers.js";
import { ENCODINGS, textOf } from "../../table-form/files.js";
import { sheetIn } from "../link.js";
import { isProblemFile, problemShown } from "../problem-file.js";
import { BLANK } from "../../table-form/sheet.js";
import { grid } from "./grid.js";
import { UNCORRECTED, editing, named, rebuilt, remark, shownIf } from "../../table-form/parts.js";

/** @import { Page } from "../../table-form/parts.js" */
/** @import { Session } from "./session.js" */

/** A text with more characters than this is read after a pause in the typing, and not at each key. */
const LONG = 300_000;

/** @type {(page: Page, session: Session) => HTMLElement} */
function startMenu(page, session) {
  const opening = (/** @type {string} */ text) =>
    shortened(text.slice(0, 200).trim().replace(/\s+/g, " "), 40);
  const earlier = () =>
    session.store.entries.filter(
      ({ id, sheet }) => id !== session.id && !session.isUntouched(sheet),
    );
  const shape = () => earlier().map(({ sheet }) => opening(sheet.text));
  return rebuilt(page, shape, (_, openings) => {
    const onchange = () => {
      const [i, { length }] = [select.selectedIndex - 1, examples];
      if (i < length) session.replace({ ...session.examples[i], checking: page.now.checking });
      else session.reopen(earlier()[i - length]);
      select.selectedIndex = 0;
    };
    const examples = page.data.examples.map(({ id, name }) => h("option", { value: id }, name));
    const own = openings.map((text, i) => h("option", { value: `earlier ${i}` }, text));
    const select = h(
      "select",
      { "aria-label": say("Open…"), "data-part": "start", onchange },
      h("option", {}, say("Open…")),
      h("optgroup", { label: say("Textbook tables") }, examples),
      own.length > 0 && h("optgroup", { label: say("Your earlier problems") }, own),
    );
    return select;
  });
}

/**
 * The button that opens a file, and the menu of encodings for the file that was last chosen.
 * @type {(page: Page, session: Session, refuse: (fault: Fault) => void) => HTMLElement[]}
 */
function fileControls(page, session, refuse) {
  /** @type {File | undefined} */
  let file;
  /** @type {string | undefined} */
  let opened;
  const open = async () => {
    if (!file) return;
    try {
      const text = await textOf(file, encoding.value);
      checkSize(text);
      if (isProblemFile(text)) return session.replace({ ...BLANK, ...problemShown(text) });
      // The same file in another encoding replaces nothing that is worth keeping.
      if (page.now.text === opened) page.set({ text });
      else session.start(text);
      opened = text;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      refuse(error);
    }
  };
  const encoding = h(
    "select",
    { "data-part": "encoding", onchange: open },
    Object.entries(ENCODINGS).map(([value, name]) => h("option", { value }, say(name))),
  );
  const onchange = () => {
    // Most bytes are valid GBK, so the last file's encoding could misread this one without an error.
    [file, opened, encoding.value] = [picker.files?.[0], undefined, "utf-8"];
    picker.value = "";
    open();
  };
  const picker = h("input", { type: "file", hidden: "", "data-part": "file", onchange });
  const field = h(
    "label",
    { class: "nb-field" },
    h("span", {}, say("the file's encoding")),
    encoding,
  );
  return [
    h(
      "span",
      {},
      button(say("File"), () => picker.click()),
      picker,
    ),
    shownIf(page, () => file, field),
  ];
}

/** @type {(page: Page, session: Session, refuse: (fault: Fault) => void) => HTMLTextAreaElement} */
function tableBox(page, session, refuse) {
  /** @type {number | undefined} */
  let timer;
  /** @type {string | undefined} */
  let shown;
  const take = () => {
    clearTimeout(timer);
    timer = undefined;
    session.type((shown = box.value));
  };
  const oninput = () => {
    if (box.textLength <= LONG) return take();
    clearTimeout(timer);
    timer = setTimeout(take, 300);
  };
  const onpaste = (/** @type {ClipboardEvent} */ event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    // A link names one copy of the book. Pasted here, it opens in this one.
    const fragment = /^(?:https?|file):[^\s#]*(#\S+)$/.exec(text.trim())?.[1];
    if (fragment && sheetIn(fragment)) {
      event.preventDefault();
      session.flush();
      location.hash = fragment;
      return;
    }
    try {
      checkSize(text); // before the browser spends seconds on laying it out
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      event.preventDefault();
      refuse(error);
    }
  };
  const box = h("textarea", {
    "aria-label": say("Your problem"),
    "data-part": "text",
    placeholder: say(
      "P(spam) = 0.4\nP(winner | spam) = 80%\nP(winner | ham) = 1/10\nP(spam | winner) = ?",
    ),
    rows: 9,
    wrap: "off",
    oninput,
    onpaste,
    onblur: () => timer !== undefined && take(),
    ...UNCORRECTED,
  });
  page.watch(() => {
    // Writing the same text back would interrupt a Chinese input method.
    if (shown !== page.now.text) box.value = shown = page.now.text;
    box.style.setProperty("--nb-lines", `${clamp(page.now.text.split("\n", 9).length, 5, 9)}`);
  });
  return box;
}

/** @type {(box: HTMLTextAreaElement, line: number) => void} */
export function selectLine(box, line) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, each) => length + each.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  box.scrollTop = (box.scrollHeight * (line - 0.5)) / lines.length - box.clientHeight / 2;
}

/** @param {HTMLTextAreaElement} box The keys type what a phone's keyboard hides. */
function symbolKeys(box) {
  const keys = ["P(", " | ", ") = ", "?", "¬", " ~ N(", "λ = "].map((text) => {
    const key = button(text.trim(), () => {
      box.focus();
      box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
      box.dispatchEvent(new Event("input"));
    });
    key.addEventListener("pointerdown", (event) => event.preventDefault()); // the keyboard stays up
    return key;
  });
  return h(
    "div",
    { class: "nb-buttons nb-keys", role: "group", "aria-label": say("symbols") },
    keys,
  );
}

/** @param {Page} page It says which form the text was taken for, and can choose another. */
function formMenu(page) {
  const forms = /** @type {(keyof typeof FORMS)[]} */ (Object.keys(FORMS));
  const binding = {
    get: () => (page.now.form ? forms.indexOf(page.now.form) : null),
    set: (/** @type {number | null} */ i) =>
      page.set({ form: i === null ? null : forms[i], classesAt: null }),
  };
  const field = menu(
    page,
    binding,
    say("Read as"),
    forms.map((form) => say(FORMS[form])),
    " ",
  );
  page.watch(() => {
    const { form, title = form && FORMS[form] } = page.attempt();
    const found = title && !page.now.form && say("{form} (recognised)", { form: say(title) });
    /** @type {HTMLElement} */ (field.querySelector("option")).textContent =
      found || say("automatic");
  });
  return named("form", field);
}

/** @type {(page: Page, session: Session) => HTMLElement} */
export function source(page, session) {
  /** @type {{fault: Fault, sheet: unknown} | undefined} A file or a paste that was not taken. */
  let refused;
  const refuse = (/** @type {Fault} */ fault) => {
    refused = { fault, sheet: page.now };
    session.redraw();
  };
  const refusal = live(page, () => {
    if (refused?.sheet !== page.now) return;
    return [remark(refused.fault), note(say("The problem in the box has not changed."))];
  });
  const [openButton, encoding] = fileControls(page, session, refuse);
  const box = tableBox(page, session, refuse);
  const clear = () => {
    session.start("");
    box.focus();
  };
  const toggle = button(say("Grid"), () => {
    session.isGridShown = !session.isGridShown;
    session.redraw();
  });
  page.watch(() => toggle.setAttribute("aria-pressed", String(session.isGridShown)));
  const hasStatements = () => !page.attempt().table && page.attempt().form !== "documents";
  return editing(
    stack(
      block("buttons")(
        startMenu(page, session),
        openButton,
        named("clear", button(say("Clear"), clear)),
        named("use grid", toggle),
      ),
      encoding,
      fill(refusal, { role: "alert", "data-part": "refusal" }, []),
      shownIf(page, () => !session.isGridShown, box),
      shownIf(page, () => !session.isGridShown && hasStatements(), symbolKeys(box)),
      grid(page, () => session.isGridShown),
      formMenu(page),
    ),
  );
}
