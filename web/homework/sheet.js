// Keep what a student enters in their sheet, and give it as a file or a text. Nothing here marks an answer.

import { h } from "../kit/elements.js";
import { paragraph, say, sayCount, useCatalogue } from "../kit/language.js";
import { readNumber } from "../kit/typed.js";
import { OUTCOMES } from "../kit/wording.js";
import { Store } from "../progress/store.js";
import { answerFile, answerText } from "./answers.js";

/** @import { Sheet } from "./answers.js" */

/**
 * Why the marker could not read this step, or "" if it could.
 * @param {string} text
 */
function refusal(text) {
  if (!text.trim()) return "";
  const number = readNumber(text);
  if (typeof number === "string") return say(OUTCOMES[number]);
  return number.bound ? say(OUTCOMES.inequality) : "";
}

/** @param {HTMLElement} root */
export function startSheet(root) {
  const { catalogue, ...facts } = JSON.parse(root.dataset.sheet ?? "");
  useCatalogue(catalogue ?? undefined);
  /** @type {Sheet} */
  const sheet = facts;
  const part = (/** @type {string} */ id) =>
    /** @type {HTMLInputElement} */ (root.querySelector(`#${id}`));
  const [name, student, status, copied] = ["name", "student", "status", "text"].map(part);
  const problems = [...root.querySelectorAll(".part")].map((section) => ({
    lines: [...section.querySelectorAll(".boxes tbody tr")].map((row) => [
      ...row.querySelectorAll("input"),
    ]),
    verdict: section.querySelector("select"),
    warning: /** @type {Element} */ (section.querySelector(".warning")),
  }));
  const boxes = problems.flatMap(({ lines, verdict }) => [
    ...lines.flat(),
    ...(verdict ? [verdict] : []),
  ]);
  const fields = [name, student, ...boxes];
  const prints = sheet.problems.map(({ fingerprint }) => fingerprint).join("-");
  // Students of a class list may have the same problems, and must not share what is kept.
  const owner =
    name.defaultValue && `:${encodeURIComponent(student.defaultValue || name.defaultValue)}`;
  const store = new Store(() => localStorage, `sheet:${prints}${owner}`);

  const showUnreadable = () => {
    for (const { lines, warning } of problems) {
      const reasons = lines.flat().map((box) => {
        const why = refusal(box.value);
        box.setAttribute("aria-invalid", String(why !== ""));
        return (
          why &&
          say("{step}: {reason}", { step: box.getAttribute("aria-label") ?? "", reason: why })
        );
      });
      warning.textContent = reasons.find(Boolean) ?? "";
    }
  };
  const showState = () => {
    const lost = say(
      "This browser cannot keep or restore all your answers. Save them as a file before you close this page.",
    );
    part("trouble").textContent = store.trouble ? lost : "";
    // An untouched sheet is printed for paper, with no boxes.
    root.classList.toggle(
      "begun",
      boxes.some(({ value }) => value),
    );
    [status.textContent, copied.value, copied.hidden] = ["", "", true];
  };
  // Somebody else may have used this browser. This tab's history remembers that the reader has said.
  const claim = () => history.replaceState({ isOwn: true }, "");
  if (fields.every((_, i) => !store.get(`box/${i}`))) claim();
  const restore = () => {
    const isOwn = history.state?.isOwn === true;
    root.classList.toggle("asking", !isOwn);
    fields.forEach((field, i) => {
      const given = field.getAttribute("value") ?? "";
      const value = isOwn ? String(store.get(`box/${i}`) ?? given) : given;
      if (field.value !== value) field.value = value;
    });
    showState();
    showUnreadable();
  };

  /** @param {(file: string, text: string) => string | Promise<string>} give It returns what to do next. */
  const handOver = async (give) => {
    if (!name.value.trim()) {
      name.setCustomValidity(say("Enter your name, and then save again."));
      name.reportValidity();
      return;
    }
    const entered = problems.map(({ lines, verdict }) => ({
      steps: lines.map((line) => line.map(({ value }) => value)),
      verdict: verdict?.value ?? "",
    }));
    if (!store.get("browser")) store.set("browser", Math.random().toString(36).slice(2));
    const who = { name: name.value, student: student.value, browser: String(store.get("browser")) };
    const [file, text] = answerFile(sheet, who, entered, new Date());
    const advice = await give(file, text);
    const empty = boxes.filter(({ value }) => !value.trim()).length;
    const unread = problems
      .flatMap(({ lines }) => lines.flat())
      .filter((box) => refusal(box.value));
    status.textContent = paragraph([
      advice,
      empty > 0 && sayCount("{n} box is empty.", "{n} boxes are empty.", empty),
      unread.length > 0 &&
        sayCount(
          "{n} step cannot be read as a number.",
          "{n} steps cannot be read as numbers.",
          unread.length,
        ),
      say("If others use this browser, press “Empty every box” before you leave."),
    ]);
  };
  /** @type {(file: string, text: string) => string} */
  const save = (file, text) => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    h("a", { href, download: file }).click();
    return say(
      "Find {file} in your downloads, and hand it in. If it is not there, copy your answers as a text. If you change an answer, save again.",
      { file },
    );
  };
  /** @type {(file: string, text: string) => Promise<string>} */
  const copy = async (_, text) => {
    [copied.value, copied.hidden] = [answerText(text), false];
    copied.focus();
    copied.setSelectionRange(0, copied.value.length);
    const next = say(
      "Paste all of it where you hand in your work. If you change an answer, copy again.",
    );
    // The browser inside a chat app may have only the older way to copy.
    const isCopied =
      document.execCommand("copy") ||
      (await navigator.clipboard?.writeText(copied.value).then(
        () => true,
        () => false,
      ));
    const state = isCopied
      ? say("Copied.")
      : say("The browser did not allow copying. Copy the selected text yourself.");
    return paragraph([state, next]);
  };
  const emptyAll = () => {
    if (!confirm(say("Remove the name and every answer to this variant from this browser?")))
      return;
    store.clear();
    claim();
    restore();
  };

  fields.forEach((field, i) =>
    field.addEventListener("input", () => {
      store.set(`box/${i}`, field.value);
      name.setCustomValidity("");
      if (field.getAttribute("aria-invalid") === "true") showUnreadable();
      showState();
    }),
  );
  root.addEventListener("change", showUnreadable);
  part("save").addEventListener("click", () => handOver(save));
  part("copy").addEventListener("click", () => handOver(copy));
  for (const id of ["empty", "not-mine"]) part(id).addEventListener("click", emptyAll);
  part("mine").addEventListener("click", () => {
    claim();
    restore();
    name.focus();
  });
  addEventListener("storage", ({ key, newValue }) => {
    if (key && !key.startsWith(store.prefix)) return;
    // The answers were erased in another tab, so the next ones may be somebody else's.
    if (newValue === null) history.replaceState({ isOwn: false }, "");
    restore();
  });
  addEventListener("pageshow", restore);
  restore();
}
