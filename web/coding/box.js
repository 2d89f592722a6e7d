// Code that a reader may change, as every chapter has it before it is touched: the saved code, which
// already takes keys, and Run. The editor and Python load only when one of them is used.

import { button } from "../kit/controls.js";
import { block, h, note, patch } from "../kit/elements.js";
import { say } from "../kit/language.js";
import { following, progress, warning } from "../progress/progress.js";
import { Draft } from "./draft.js";

/**
 * @typedef {object} Box What the editor takes over.
 * @property {Draft} draft
 * @property {HTMLElement} pre
 * @property {HTMLButtonElement} run
 * @property {HTMLElement} status
 */

/** @type {Promise<unknown> | undefined} */
let loading;

/** @type {(tag: "link" | "script", attributes: Record<string, string>) => Promise<unknown>} */
const attach = (tag, attributes) =>
  new Promise((onload, onerror) =>
    document.head.append(h(tag, { ...attributes, onload, onerror })),
  );

/** @param {string | null} folder */
const loadEditor = (folder) =>
  (loading ??= Promise.all([
    attach("link", { rel: "stylesheet", href: `${folder}/editor.css` }),
    attach("script", { src: `${folder}/editor.js` }),
  ]));

export function offerEditors() {
  for (const place of document.querySelectorAll("[data-coding]")) offer(place);
}

/** @param {Element} place */
function offer(place) {
  const pre = /** @type {HTMLElement} */ (place.querySelector("pre"));
  const text = () => pre.innerText.replace(/\n$/, "");
  const stub = String(pre.textContent).trimEnd();
  const draft = new Draft(progress, String(place.getAttribute("data-coding")), stub);
  const status = h("div", { class: "nb-stack", role: "status" });
  const [kept, trouble] = [block("stack")(), block("stack")()];
  /** @type {{run: () => void} | undefined} */
  let editor;

  const open = async () => {
    try {
      await loadEditor(place.getAttribute("data-editor"));
      await new Promise((resume) => setTimeout(resume)); // a tap places the cursor after the focus
      editor ??= /** @type {any} */ (window).nbEditor.open({ draft, pre, run, status });
    } catch {
      loading = undefined;
      const message = say(
        "The editor did not load. You can still write here, and your code is saved. To run it, connect to the network. For use offline, save the book with Python.",
      );
      status.replaceChildren(block("refusal")(message));
    }
    return editor;
  };
  const run = button(say("Run"), async () => (editor ?? (await open()))?.run());
  run.className = "nb-main";
  const { exercise } = draft;
  const attributes = {
    contenteditable: "plaintext-only",
    role: "textbox",
    "aria-multiline": "true",
    "aria-label": exercise ? say("Code of exercise {label}", { label: exercise }) : say("Code"),
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
    tabindex: "0",
  };
  for (const [name, value] of Object.entries(attributes)) pre.setAttribute(name, value);
  if (!pre.isContentEditable) pre.contentEditable = "true"; // an older Firefox
  pre.addEventListener("focus", open);
  pre.addEventListener("input", () => draft.save(text()));
  draft.onReplace = (code) => (pre.textContent = `${code}\n`);

  const hint = note(say("Change the code above, and run it here."));
  const panel = block("explorer nb-running")(block("buttons")(run, hint), status, kept, trouble);
  place.querySelector(".nb-use-notebook")?.replaceWith(panel);
  let shown = "";
  following(panel, () => {
    draft.follow();
    patch(trouble, h("div", {}, draft.isUsed && warning()), false);
    if (shown !== (shown = draft.others.join("\0")))
      kept.replaceChildren(...draft.others.map((code) => version(draft, code, run)));
  });
}

/** @type {(draft: Draft, code: string, next: HTMLElement) => HTMLElement} */
function version(draft, code, next) {
  const then = (/** @type {() => unknown} */ action) => () => action() !== false && next.focus();
  const discard = () => confirm(say("Delete this version?")) && draft.discard(code);
  return h(
    "details",
    {},
    h("summary", {}, say("Another version of your code")),
    h("pre", {}, code),
    block("buttons")(
      button(
        say("Use this version"),
        then(() => draft.exchange(code)),
      ),
      button(say("Delete"), then(discard)),
    ),
  );
}
