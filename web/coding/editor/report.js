// What a run says: how far the loading is, what the code prints, and how it ended.

import { block, h, note } from "../../kit/elements.js";
import { phrase, say } from "../../kit/language.js";
import { megabytes } from "../../kit/numbers.js";
import { LIMITS } from "./python.js";

/** @import { Bytes } from "../../offline/names.js" */
/** @import { Outcome, PartName } from "./python.js" */

const ENDINGS = {
  stopped: phrase("Stopped. Your code is kept."),
  time: phrase(
    "Stopped after {time} seconds. Look for a loop that never ends, or that repeats the same work many times.",
  ),
  output: phrase("Stopped, because the code printed more than {output} characters."),
  download: phrase(
    "Python did not download. Check your connection, and press Run again. For use offline, save the book with Python.",
  ),
  browser: phrase(
    "This browser is too old for Python, or has WebAssembly turned off. Use a recent Chrome, Edge, Firefox or Safari, or this chapter's notebook.",
  ),
  start: phrase(
    "Python could not start. This browser may be too old, or short of memory. Close other tabs and press Run again, or use a recent browser or this chapter's notebook.",
  ),
  crash: phrase(
    "Python failed, perhaps for lack of memory. Your code is kept, and Run starts Python again.",
  ),
};
/** A wrong result is quoted whole, and may be very long. */
const MOST_QUOTED = 3000;

const cut = (/** @type {string} */ text) =>
  text.length > MOST_QUOTED ? `${text.slice(0, MOST_QUOTED)}…` : text;

export class Report {
  /** @param {HTMLElement} status A live region. The parts that change quickly stay outside it. */
  constructor(status) {
    this.status = status;
    this.bar = h("progress", { "aria-label": say("Download") });
    this.size = note();
    this.loading = h("div", { class: "nb-loading", hidden: "" }, this.bar, this.size);
    const attributes = { tabindex: 0, role: "group", "aria-label": say("Printed output") };
    this.output = h("pre", { class: "nb-printed", hidden: "", ...attributes });
    this.length = 0;
    status.replaceChildren();
    status.before(this.output);
    status.after(this.loading);
  }

  /** @param {string} text */
  tell(text) {
    if (this.status.textContent !== text) this.status.replaceChildren(note(text));
  }

  /** @type {(part: PartName, bytes: Bytes) => void} */
  downloading(part, { done, all }) {
    this.tell(say("Loading {name}…", { name: part === "core" ? "Python" : "numpy" }));
    this.loading.hidden = false;
    Object.assign(this.bar, { max: all, value: done });
    this.size.textContent = say("{done} of {all} MB", {
      done: megabytes(done),
      all: megabytes(all),
    });
  }

  starting() {
    this.tell(say("Starting Python…"));
    this.bar.removeAttribute("value");
    this.size.textContent = "";
    this.loading.hidden = false;
  }

  running() {
    this.clear();
    this.tell(say("Running…"));
  }

  /** @param {string} text */
  printed(text) {
    if (this.length >= LIMITS.output) return;
    const kept = String(text).slice(0, LIMITS.output - this.length);
    this.length += kept.length;
    this.output.hidden = false;
    this.output.append(kept);
  }

  clear() {
    this.length = 0;
    this.output.hidden = this.loading.hidden = true;
    this.output.replaceChildren();
    this.status.replaceChildren();
  }

  /** @param {Outcome} outcome */
  finish({ correct, message = "", notes = [], ended }) {
    const limits = { time: LIMITS.time, output: LIMITS.output.toLocaleString("en") };
    const [text, details] = ended ? [say(ENDINGS[ended], limits), [message]] : [message, []];
    const verdict = h("div", { class: "nb-verdict" }, cut(text || say("The code ran to its end.")));
    if (ended ? ended !== "stopped" : correct != null) verdict.dataset.correct = String(!!correct);
    this.loading.hidden = true;
    const remarks = [...details, ...notes].filter(Boolean).map((each) => note(cut(each)));
    this.status.replaceChildren(verdict, ...remarks);
  }

  /** The result stays, to be read during the correction. But it is no longer this code's verdict. */
  outdate() {
    const verdict = this.status.querySelector("[data-correct]");
    verdict?.removeAttribute("data-correct");
    verdict?.after(note(say("You have changed the code since this run.")));
  }

  /** @param {string} text */
  refuse(text) {
    this.status.replaceChildren(block("refusal")(text));
  }
}
