// Print the working, or copy it, or copy a link to it, or save its problem as a file.

import { button } from "../../kit/controls.js";
import { block, h, stack } from "../../kit/elements.js";
import { say } from "../../kit/language.js";
import { latex } from "../../engine/write/latex.js";
import { fragmentOf } from "../link.js";
import { markdown } from "../../engine/write/markdown.js";
import { problemFile } from "../problem-file.js";
import { Fault } from "../../engine/remarks.js";
import { report } from "../../engine/report.js";
import { named, shownIf } from "../../table-form/parts.js";

/** @import { Page } from "../../table-form/parts.js" */

/** @param {Page} page */
export function sharing(page) {
  // Some browsers give a page no clipboard, so the text is always shown as well.
  const box = h("textarea", { readonly: "", rows: 4, "aria-label": say("The text to copy") });
  const status = h("div", { role: "status" });
  /** @type {unknown} The sheet that the box speaks of. */
  let copied;
  /** @type {(text: string, message: string) => void} */
  const show = (text, message) => {
    [copied, box.value, box.hidden, status.textContent] = [page.now, text, !text, message];
  };
  page.watch(() => copied !== page.now && show("", ""));

  /** @type {(text: string, advice?: string) => Promise<void>} */
  const copy = async (text, advice = "") => {
    show(text, "");
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = `${say("Copied.")} ${advice}`;
    } catch {
      status.textContent = `${say("The browser did not allow copying. Copy the selected text yourself.")} ${advice}`;
      box.focus();
      box.select();
    }
  };
  /** @type {(part: string, label: string, write: typeof latex) => HTMLElement} */
  const working = (part, label, write) => {
    const element = button(label, () => {
      const attempt = page.attempt();
      if (attempt.fault) return;
      const text = write(report(attempt));
      const advice = say(
        "Compile it with XeLaTeX. In Overleaf, choose that compiler in the settings.",
      );
      copy(text, text.startsWith("% !TEX program = xelatex") ? advice : "");
    });
    return shownIf(page, () => !page.now.checking && !page.attempt().fault, named(part, element));
  };
  /** @type {(part: string, label: string, checking: boolean) => HTMLElement} */
  const link = (part, label, checking) => {
    const element = button(label, () => {
      const fragment = fragmentOf({ ...page.now, checking });
      if (!fragment)
        return show("", say("This problem is too large for a link. Send it as a file instead."));
      const advice = say(
        "This link names a file on your device. Others can open it by pasting it into the calculator's box.",
      );
      copy(location.href.split("#")[0] + fragment, location.protocol === "file:" ? advice : "");
    });
    return named(part, element);
  };
  const save = button(say("Save as a problem file"), () => {
    try {
      const href = URL.createObjectURL(new Blob([problemFile(page.now)], { type: "text/plain" }));
      h("a", { href, download: "problem.txt" }).click();
      show(
        "",
        say(
          "Find problem.txt in your downloads. The notes for lecturers say how to set it as homework.",
        ),
      );
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      show("", error.message);
    }
  });
  const buttons = block("buttons")(
    named(
      "print",
      button(say("Print"), () => print()),
    ),
    working("latex", say("Copy as LaTeX"), latex),
    working("markdown", say("Copy as Markdown"), markdown),
    link("link", say("Copy a link"), false),
    link("problem link", say("Copy a link that hides the answer"), true),
    shownIf(page, () => !page.attempt().fault, named("problem file", save)),
  );
  return named("sharing", stack(buttons, status, named("copied", box)));
}
