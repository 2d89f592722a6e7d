// What the sidebar and the front page say of the saved copy, and their buttons.

import { button } from "../kit/controls.js";
import { block, h, note } from "../kit/elements.js";
import { paragraph, phrase, say } from "../kit/language.js";
import { megabytes } from "../kit/numbers.js";
import { isWhole } from "./copy.js";
import { homeScreenOffer, isOnHomeScreen } from "./home-screen.js";

/** @import { Copy, Status } from "./copy.js" */

const FAILURES = {
  interrupted: phrase("The save was interrupted. Check your connection, and try again."),
  full: phrase("This device has no room for the save. Free some space, and try again."),
  mismatch: phrase(
    "The server's files are not all of one edition. It may be in the middle of an update, so try again later.",
  ),
  stopped: phrase("You stopped the save."),
  refused: phrase("This browser does not let the book save itself. A private window may not."),
};

/** Every browser on an iPhone has Safari's engine, and so its rule. */
const isSafari = () => navigator.vendor === "Apple Computer, Inc.";

/** What the reader must be told, if anything. @param {Status} status */
export function headline(status) {
  const { saved, saving, newer, adding, failure } = status;
  if (saving && isWhole(status) && adding) return say("Saving Python…");
  if (newer && adding && !saving) return say("Python is saved. Reload the book to use it offline.");
  if (saving) return isWhole(status) ? say("Saving the latest edition…") : say("Saving the book…");
  if (newer) return say("A new edition is saved.");
  if (failure) {
    const old = isWhole(status) && say("The edition that you saved before still works.");
    return paragraph([say(FAILURES[failure]), old]);
  }
  if (saved && !isWhole(status)) return say("The browser has deleted files of the saved book.");
  return status.removed ? say("The saved book is removed. Your progress is kept.") : "";
}

/** @type {(copy: Copy) => [label: string, action: () => void] | undefined} */
export function nextStep(copy) {
  const { saving, newer, adding, failure } = copy.status;
  if (saving) return [say("Stop"), () => copy.stop()];
  if (newer) return [adding ? say("Reload") : say("Open the new edition"), () => copy.openNewer()];
  if (failure) return [say("Try again"), () => copy.save()];
  return isWhole(copy.status) ? undefined : [say("Save for offline"), () => copy.save()];
}

/** @param {Status} status */
function howLong({ kept }) {
  if (isSafari() && !isOnHomeScreen())
    return say(
      "Safari deletes the saved book and your progress if you do not visit this site for seven days. Export your progress to keep it.",
    );
  return kept
    ? say("This browser has agreed to keep the book and your progress until you remove them.")
    : say(
        "This browser may delete the book and your progress when the device is short of space. Export your progress to keep it.",
      );
}

/** A screen reader repeats a live region whenever it is written. @param {Element} element */
const write = (element, /** @type {string} */ text) =>
  element.textContent === text || (element.textContent = text);

/**
 * Its parts are made once, so that the focus stays on the button while the label changes.
 * @param {Element} place
 * @param {Copy} copy
 * @param {() => void} exportProgress
 * @returns {(status: Status) => void}
 */
export function mountPanel(place, copy, exportProgress) {
  const said = h("div", { role: "status" });
  const bar = h("progress", { "aria-label": say("Saving the book…") });
  const [size, lifetime, summary] = [note(), note(), h("summary")];
  let pressed = place.matches("[data-pressed]");
  const step = button("", () => {
    pressed = true;
    nextStep(copy)?.[1]();
  });
  const discard = button(say("Remove the saved book"), () => copy.remove());
  const remove = button(say("Remove the saved book"), async () => {
    if (!confirm(say("Remove the saved book from this device? Your progress is kept."))) return;
    await copy.remove();
    step.focus();
  });
  const more = { size: megabytes(copy.sizes.python) };
  const box = h("input", { type: "checkbox", onchange: () => copy.choosePython(box.checked) });
  const option = h(
    "label",
    {},
    box,
    say("With Python for the coding exercises: {size} MB more", more),
  );
  const add = button(say("Save Python too: {size} MB", more), () => {
    copy.choosePython(true);
    copy.save();
  });
  const coding = note();
  const row = block("buttons")(step, discard, size, option);
  const fold = h(
    "details",
    { class: "nb-saved", open: place.closest("article") ? "" : undefined },
    summary,
    block("stack")(
      note(say("Every page, search and the calculator now work with no network.")),
      copy.sizes.python > 0 && block("buttons")(coding, add),
      lifetime,
      !isOnHomeScreen() && homeScreenOffer(isSafari()),
      block("buttons")(button(say("Export your progress"), exportProgress), remove),
    ),
  );

  return (status) => {
    const { saved, saving, failure } = status;
    const [label] = nextStep(copy) ?? [];
    const hadFocus = place.contains(document.activeElement);
    if (!said.isConnected) place.replaceChildren(said, bar, row, fold);
    write(said, headline(status));
    said.className = failure && !status.newer ? "nb-refusal" : "";
    bar.hidden = !saving;
    if (saving) Object.assign(bar, { max: saving.all, value: saving.done });
    row.hidden = !label;
    write(step, label ?? "");
    discard.hidden = Boolean(saving || isWhole(status) || !(saved || failure));
    size.hidden = !saving && isWhole(status);
    size.textContent = saving
      ? say("{done} of {all} MB", { done: megabytes(saving.done), all: megabytes(saving.all) })
      : say("The whole book in English: {size} MB", { size: megabytes(copy.sizes.bytes) });
    option.hidden = Boolean(saving || saved || !copy.sizes.python);
    box.checked = Boolean(copy.wantsPython);
    add.hidden = Boolean(status.python || saving || status.newer);
    coding.textContent = status.python
      ? say("Python is saved, so the coding exercises run with no network.")
      : say("The coding exercises need the network, because Python is not saved.");
    coding.hidden = Boolean(status.adding && status.newer);
    fold.hidden = !isWhole(status);
    write(summary, say("Saved for offline: {size} MB", { size: megabytes(saved?.all ?? 0) }));
    write(lifetime, howLong(status));
    if (pressed && !label) [fold.open, pressed] = [true, false];
    if (hadFocus && !label && !fold.contains(document.activeElement)) summary.focus();
    else if (hadFocus && !place.contains(document.activeElement)) step.focus();
  };
}
