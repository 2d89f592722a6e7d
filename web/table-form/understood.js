// A table of examples as it was understood, and the choice of what each column is.

import { menu } from "../kit/controls.js";
import { fields, h } from "../kit/elements.js";
import { phrase, say, shortened } from "../kit/language.js";
import { KINDS } from "../engine/read/kinds.js";
import { WHOLE } from "./lit.js";
import { brief } from "../engine/remarks.js";
import { withItem } from "./sheet.js";
import { editing, named, rebuilt, shownIf, unhurried } from "./parts.js";

/** @import { Role } from "../engine/read/kinds.js" */
/** @import { Page } from "./parts.js" */

/** @type {Record<Role, string>} */
const ROLES = {
  label: phrase("label"),
  category: phrase("category"),
  number: phrase("number"),
  text: phrase("text"),
  count: phrase("count of rows"),
  "left out": phrase("left out"),
};

/** A homework table is shown whole. A longer one is shown a few rows at a time. */
const AT_A_TIME = 20;

/** @type {(page: Page, first: number) => HTMLElement | undefined} */
function grid(page, first) {
  const { table, roles, chosen } = page.attempt();
  if (!table || !roles) return;
  const { columns, size } = table;
  const length = size <= WHOLE ? size : Math.min(AT_A_TIME, size - first);
  const head = columns.map(({ name }, j) =>
    h(
      "th",
      { scope: "col", "data-role": roles[j] },
      brief(name),
      h("small", {}, say(ROLES[roles[j]])),
    ),
  );
  const rows = Array.from({ length }, (_, n) => {
    const i = first + n;
    const isChosen = i === chosen?.row;
    const pick = {
      type: "button",
      tabindex: isChosen || n === 0 ? 0 : -1,
      "data-row": i,
      "aria-pressed": String(isChosen),
      "aria-label": say("Classify row {row}", { row: i + 1 }),
    };
    return h(
      "tr",
      { class: isChosen ? "nb-marked" : undefined },
      h("th", { scope: "row" }, h("button", pick, String(i + 1))),
      columns.map(({ cells }, j) => {
        const text = cells[i] ?? "?";
        const short = text.length > 200 ? shortened(text.slice(0, 400), 200) : text;
        return h("td", { "data-role": roles[j] }, short);
      }),
    );
  });
  const top = h("tr", {}, h("th", { scope: "col" }, say("row")), head);
  return h(
    "table",
    { style: `--nb-columns:${columns.length}` },
    h("thead", {}, top),
    h("tbody", {}, rows),
  );
}

/** @param {Page} page */
function rows(page) {
  let part = 0;
  const size = () => page.attempt().table?.size ?? 0;
  const parts = () => (size() > WHOLE ? Math.ceil(size() / AT_A_TIME) : 1);
  const shown = {
    get: () => Math.min(part, parts() - 1),
    set: (/** @type {number} */ chosen) => {
      part = chosen;
      page.set({});
    },
  };
  const pager = rebuilt(
    page,
    () => (parts() > 1 ? size() : undefined),
    (inner, all) => {
      const ranges = Array.from({ length: parts() }, (_, n) =>
        say("{first} to {last} of {all}", {
          first: n * AT_A_TIME + 1,
          last: Math.min(all, (n + 1) * AT_A_TIME),
          all,
        }),
      );
      return fields(named("pager", menu(inner, shown, say("rows shown"), ranges)));
    },
  );
  const table = unhurried(page, () => grid(page, shown.get() * AT_A_TIME), "table nb-understood");
  table.tabIndex = 0;
  table.addEventListener("click", ({ target }) => {
    const row = /** @type {HTMLElement} */ (target).dataset.row;
    // A stray tap must not change a problem that a link has set.
    if (row !== undefined && !table.closest(".nb-folded")) page.set({ row: Number(row) });
  });
  table.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const buttons = [...table.querySelectorAll("button")];
    const at = buttons.findIndex((each) => each === event.target);
    if (!step || at < 0) return;
    event.preventDefault();
    buttons[at + step]?.focus();
  });
  return [named("understood", table), pager];
}

/** @param {Page} page */
function choices(page) {
  const roles = () => page.attempt().roles ?? [];
  const shape = () => page.attempt().table?.columns.map(({ name }) => name);
  return rebuilt(page, shape, (inner, names) => {
    const label = {
      get: () => roles().indexOf("label"),
      set: (/** @type {number} */ j) => page.set({ label: names[j] }),
    };
    const kinds = names.map((name, j) => {
      const kind = {
        get: () => KINDS.findIndex((each) => each === roles()[j]),
        set: (/** @type {number} */ i) =>
          page.set({
            kinds: withItem(page.now.kinds, [name, KINDS[i]]),
            label: names[label.get()], // or a new guess could move it
          }),
      };
      const options = KINDS.map((each) => say(ROLES[each]));
      const field = named(`kind ${j}`, menu(inner, kind, brief(name), options));
      return shownIf(inner, () => roles()[j] !== "label", field);
    });
    return fields(
      named("label", menu(inner, label, say("label to predict"), names.map(brief))),
      kinds,
    );
  });
}

/** @param {Page} page */
export const understood = (page) => [rows(page), editing(choices(page))];
