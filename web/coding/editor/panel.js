// Put the editor in the place of a box's plain text, and connect its buttons to Python.

import { button } from "../../kit/controls.js";
import { h, note } from "../../kit/elements.js";
import { say } from "../../kit/language.js";
import { megabytes } from "../../kit/numbers.js";
import { sizeOf } from "./download.js";
import { keyRow } from "./keys.js";
import { Report } from "./report.js";
import { makeView, markLine, MOST_CHARACTERS, replaceAll } from "./view.js";

/** @import { Box } from "../box.js" */
/** @import { Job, Python } from "./python.js" */

/** Python starts to load at the first edit on a page, so that it is ready when Run is pressed. */
let hasAsked = Boolean(/** @type {any} */ (navigator).connection?.saveData);

/** Where the selection's two ends are in the text. @param {HTMLElement} pre */
function selectionIn(pre) {
  const selection = getSelection();
  /** @type {(node: Node | null | undefined, offset?: number) => number} */
  const position = (node, offset = 0) => {
    if (!node || !pre.contains(node)) return 0;
    const range = new Range();
    range.setStart(pre, 0);
    range.setEnd(node, offset);
    return range.toString().length;
  };
  return [
    position(selection?.anchorNode, selection?.anchorOffset),
    position(selection?.focusNode, selection?.focusOffset),
  ];
}

/** @type {(box: Box, python: Python) => {run: () => void}} */
export function openPanel({ draft, pre, run: runButton, status }, python) {
  const report = new Report(status);
  /** @type {{job?: Job} | undefined} What Python is doing for this box. */
  let turn;

  const refused = () =>
    report.refuse(
      say("The editor takes at most {n} characters.", { n: MOST_CHARACTERS.toLocaleString("en") }),
    );

  /** @param {Job} [job] */
  const ask = async (job) => {
    const own = (turn = { job });
    [hasAsked, stop.disabled] = [true, false];
    const outcome = await python.run(job, report);
    if (turn !== own) return;
    turn = undefined;
    if (document.activeElement === stop) runButton.focus();
    stop.disabled = true;
    if (!job && !outcome.ended) return report.clear();
    report.finish(outcome);
    if (outcome.correct === true) draft.tick();
    if (job?.code === draft.code) markLine(view, outcome.line);
    else if (job) report.outdate();
  };

  const run = () => {
    const { code, exercise = "" } = draft;
    if (code.length > MOST_CHARACTERS) return refused();
    if (turn?.job?.code === code) return;
    report.clear();
    markLine(view);
    ask({ id: exercise, code, saved: draft.ofEveryExercise() });
  };

  const edited = (/** @type {string} */ code) => {
    draft.save(code);
    report.outdate();
    if (!hasAsked) ask();
  };

  const attributes = { "aria-label": pre.getAttribute("aria-label") ?? "", tabindex: "0" };
  const view = makeView(draft.code, attributes, { edited, refused, run });
  draft.onReplace = (code) => {
    replaceAll(view, code);
    if (!turn) report.clear();
  };

  const [hadFocus, ends] = [document.activeElement === pre, selectionIn(pre)];
  const holder = /** @type {HTMLElement} */ (pre.parentElement);
  // The box keeps its height until the editor has measured its lines, or the page would jump.
  Object.assign(holder.style, { height: `${holder.offsetHeight}px`, overflow: "clip" });
  requestAnimationFrame(() => requestAnimationFrame(() => holder.removeAttribute("style")));
  holder.prepend(view.dom, keyRow(view));
  const [anchor, head] = ends.map((end) => Math.min(end, view.state.doc.length));
  view.dispatch({ selection: { anchor, head } });
  if (hadFocus) view.focus(); // before the text is removed, or a phone closes its keyboard
  view.scrollDOM.scrollLeft = pre.scrollLeft;
  holder.querySelectorAll("pre, .nb-copy").forEach((each) => each.remove());

  const stop = button(say("Stop"), () => python.stop());
  stop.disabled = true;
  const reset = button(say("Start again"), () => draft.exchange(draft.stub));
  reset.className = "nb-reset";
  runButton.nextElementSibling?.remove();
  runButton.after(stop, reset);
  const keys = say("Ctrl+Enter runs. Tab indents at the start of a line.");
  reset.after(h("div", { class: "nb-note nb-shortcuts" }, keys));
  if (!python.sandbox) {
    const size = megabytes(sizeOf(python.parts.core));
    status.append(note(say("The first run loads Python from this book: {size} MB.", { size })));
  }
  return { run };
}
