// Pieces that the parts of the calculator and of the upload use.

import { fill, h, live } from "../kit/elements.js";
import { brief } from "../engine/remarks.js";
import { say } from "../kit/language.js";

/** @import { Child } from "../kit/elements.js" */
/** @import { State } from "../kit/state.js" */
/** @import { Remark } from "../engine/remarks.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Attempt } from "../engine/solve.js" */

/**
 * What Python puts in the page.
 * @typedef {object} Setup
 * @property {{id: string, name: string, sheet: Partial<Sheet>}[]} examples
 * @property {[string, string][]} colors The book's own classes.
 * @property {string[]} cycle
 */
/** @typedef {State<Setup, Sheet> & {attempt: () => Attempt}} Page */

/**
 * Controls that depend on the table. They are built again only when `shape` gives something else,
 * so one that is in use keeps the focus. While it gives undefined, they are hidden.
 * @template Shape
 * @param {Page} page
 * @param {() => Shape | undefined} shape
 * @param {(page: Page, shape: Shape) => Child} build
 */
export function rebuilt(page, shape, build) {
  const element = h("div", { class: "nb-stack" });
  /** @type {(() => void)[]} */
  let watchers = [];
  /** @type {Page} */
  const inner = Object.create(page);
  inner.watch = (watcher) => watchers.push(watcher);
  let built = "";
  page.watch(() => {
    const now = shape();
    element.hidden = now === undefined;
    if (now === undefined) return;
    const key = JSON.stringify(now);
    if (key !== built) {
      const controls = () => [...element.querySelectorAll("input, select, button")];
      const focused = controls().findIndex((each) => each === document.activeElement);
      [built, watchers] = [key, []];
      element.replaceChildren();
      fill(element, {}, [build(inner, now)]);
      /** @type {HTMLElement | undefined} */ (controls()[focused])?.focus({ preventScroll: true });
    }
    watchers.forEach((watcher) => watcher());
  });
  return element;
}

/**
 * Like `live`. But a long working waits for a pause in the typing, and so does a long table's while it
 * is off the screen.
 * @type {(page: Page, build: () => Child, kind?: string) => HTMLElement}
 */
export function unhurried(page, build, kind) {
  let [isSeen, redraw] = [true, () => {}];
  /** @type {number | undefined} */
  let timer;
  const element = live({ ...page, watch: (watcher) => (redraw = watcher) }, build, kind);
  const catchUp = () => {
    if (timer !== undefined) redraw();
    clearTimeout(timer);
    timer = undefined;
  };
  page.watch(() => {
    clearTimeout(timer);
    timer = setTimeout(catchUp, 300);
    const { table, answers } = page.attempt();
    const lines = answers.reduce((all, { working }) => all + working.lines.length, 0);
    const isQuick = lines <= 40 && (isSeen || (table?.size ?? 0) <= 100);
    if (isQuick || page.now.checking) catchUp();
  });
  const observer = new IntersectionObserver((changes) => {
    isSeen = changes[changes.length - 1].isIntersecting;
    if (isSeen) catchUp();
  });
  observer.observe(element);
  addEventListener("beforeprint", catchUp);
  return element;
}

/** @type {<E extends HTMLElement>(page: Page, isShown: () => unknown, element: E) => E} */
export function shownIf(page, isShown, element) {
  page.watch(() => (element.hidden = !isShown()));
  return element;
}

/**
 * Gives an element an identifier that does not depend on its wording.
 * @type {<E extends Element>(part: string, element: E) => E}
 */
export const named = (part, element) => fill(element, { "data-part": part }, []);

/** @type {(heading: string, ...children: Child[]) => HTMLElement} */
export const section = (heading, ...children) =>
  h("div", { class: "nb-stack nb-section" }, h("h2", {}, heading), children);

/** @type {(summary: string, ...children: Child[]) => HTMLDetailsElement} */
export const fold = (summary, ...children) =>
  h(
    "details",
    { class: "nb-fold" },
    h("summary", {}, summary),
    h("div", { class: "nb-stack" }, children),
  );

/**
 * Open the folds around a part of the page, bring it into view, and give the focus to its control.
 * @param {Element | null} part
 */
export function goTo(part) {
  part?.closest("details")?.setAttribute("open", "");
  part?.scrollIntoView({ block: "center" });
  /** @type {HTMLElement | null | undefined} */ (part?.querySelector("input, select"))?.focus({
    preventScroll: true,
  });
}

/**
 * The book's colours for its own classes, as in nbcore/palette.py, and the cycle for any others.
 * @type {(classes: string[], setup: Setup) => {name: string, color: string}[]}
 */
export function coloured(classes, { colors, cycle }) {
  const own = classes.map((name) => colors.find(([known]) => known === name)?.[1]);
  const fits = own.every(Boolean) && new Set(own).size === own.length;
  return classes.map((name, k) => ({
    name: brief(name),
    color: (fits && own[k]) || cycle[k % cycle.length],
  }));
}

/**
 * Marks what only sets the problem. It is left out of print, and of a problem that a link opens.
 * @param {HTMLElement} element
 */
export function editing(element) {
  element.classList.add("nb-editing");
  return element;
}

export const UNCORRECTED = { autocapitalize: "off", autocorrect: "off", spellcheck: "false" };

/**
 * A box whose text is taken at every key, and is never rewritten while it means the same.
 * @type {(page: Page, label: string, get: () => string, set: (text: string) => void) => HTMLInputElement}
 */
export function textInput(page, label, get, set) {
  const oninput = () => set(box.value);
  const box = h("input", { type: "text", "aria-label": label, oninput, ...UNCORRECTED });
  page.watch(() => {
    if (box.value !== get()) box.value = get();
  });
  return box;
}

/** @type {(...same: Parameters<typeof textInput>) => HTMLElement} */
export const textField = (page, label, get, set) =>
  h("label", { class: "nb-field" }, h("span", {}, label), textInput(page, label, get, set));

/** @type {(text: string, data: Record<string, unknown>) => Child} */
const action = (text, data) => [
  " ",
  h("button", { type: "button", class: "nb-reset nb-editing", ...data }, text),
];

/**
 * The page listens for a press on the buttons. It takes up the offer, or selects that line of the text.
 * @type {(remark: Remark) => HTMLElement}
 */
export const remark = (each) =>
  h(
    "div",
    { class: each instanceof Error ? "nb-remark nb-fault" : "nb-remark", "data-code": each.code },
    each.message,
    each.offers?.map((offer) => action(offer.text, { "data-offer": JSON.stringify(offer) })),
    each.line !== undefined &&
      action(say("Go to line {line}", { line: each.line }), { "data-line": each.line }),
  );

/**
 * The fault again, beside the control that causes it.
 * @type {(page: Page, ...codes: string[]) => HTMLElement}
 */
export const faultAt = (page, ...codes) =>
  live(page, () => {
    const { fault } = page.attempt();
    return fault && !fault.line && codes.includes(fault.code) && remark(fault);
  });
