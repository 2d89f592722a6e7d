// The controls that say how the text is read: one for each field of a Reading.

import { checkbox, menu, numberBox } from "../../kit/controls.js";
import { block, fields, stack } from "../../kit/elements.js";
import { phrase, say } from "../../kit/language.js";
import { LIMITS } from "../../engine/limits.js";
import { named, shownIf } from "../../table-form/parts.js";

/** @import { Reading } from "../../engine/read/reading.js" */
/** @import { Page } from "../../table-form/parts.js" */

/** @type {Partial<Record<keyof Reading, [label: string, ...choices: [unknown, string][]]>>} */
const MENUS = {
  separator: [
    phrase("between cells"),
    ["tab", phrase("tabs")],
    ["comma", phrase("commas")],
    ["either comma", phrase("commas, Chinese or English")],
    ["list comma", phrase("the Chinese mark 、")],
    ["semicolon", phrase("semicolons")],
    ["pipe", phrase("vertical bars")],
    ["aligned", phrase("aligned, as pandas prints")],
    ["wide gap", phrase("two spaces or more")],
    ["space", phrase("spaces or commas")],
    ["only space", phrase("spaces")],
    ["line", phrase("one cell on each line")],
  ],
  decimal: [
    phrase("decimal mark"),
    [".", phrase("a point: 1,200.5")],
    [",", phrase("a comma: 1.200,5")],
  ],
  units: [phrase("125K and 12 kg are"), [true, phrase("numbers")], [false, phrase("names")]],
  dropped: [phrase("titles, totals and notes"), [[], phrase("as you chose")]],
  plainQuotes: [phrase("an open quotation mark"), [[], phrase("as you chose")]],
};

/** @param {Page} page */
export function readingControls(page) {
  const choose = (/** @type {Partial<Reading>} */ change) =>
    page.set({ reading: { ...page.now.reading, ...change } });
  const settled = () => page.attempt().table?.reading ?? page.now.reading;
  /** A remark offers the other readings. Their menus are shown once there is a choice to undo. */
  const matters = (/** @type {keyof Reading} */ field) =>
    field === "separator" || page.now.reading[field] !== null;
  const menus = Object.entries(MENUS).map(([key, [label, ...choices]]) => {
    const field = /** @type {keyof Reading} */ (key);
    const binding = {
      get: () => {
        const chosen = page.now.reading[field];
        return chosen === null
          ? null
          : Math.max(
              0,
              choices.findIndex(([value]) => value === chosen),
            );
      },
      set: (/** @type {number | null} */ i) =>
        choose({ [field]: i === null ? null : choices[i][0] }),
    };
    const names = choices.map(([, name]) => say(name));
    const control = named(field, menu(page, binding, say(label), names, say("automatic")));
    return shownIf(page, () => matters(field), control);
  });
  const width = numberBox(
    page,
    {
      get: () => settled().width,
      set: (/** @type {number | null} */ width) => choose({ width, separator: "line" }),
    },
    say("number of columns"),
    { min: 1, max: LIMITS.columns, whole: true },
  );
  const box = (/** @type {"header" | "sideways"} */ field, /** @type {string} */ label) => {
    const set = (/** @type {boolean} */ isTicked) => choose({ [field]: isTicked });
    return named(field, checkbox(page, { get: () => settled()[field] ?? true, set }, label));
  };
  const isFolded = () =>
    settled().separator === "line" || page.attempt().fault?.code === "one column";
  return block("options")(
    stack(
      box("header", say("The columns have names")),
      box("sideways", say("The table is on its side")),
    ),
    fields(menus, shownIf(page, isFolded, named("width", width))),
  );
}
