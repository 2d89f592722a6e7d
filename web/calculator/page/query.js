// The row to classify: one of the table's, or one that the reader builds.

import { menu } from "../../kit/controls.js";
import { fields, note } from "../../kit/elements.js";
import { say } from "../../kit/language.js";
import { brief } from "../../engine/remarks.js";
import { withItem } from "../../table-form/sheet.js";
import {
  editing,
  faultAt,
  fold,
  named,
  rebuilt,
  shownIf,
  textField,
} from "../../table-form/parts.js";

/** @import { Page } from "../../table-form/parts.js" */

/** A longer menu is slow to build, and to search. */
const LONGEST_MENU = 100;

/** @param {Page} page */
function rowMenu(page) {
  const shape = () => {
    const { table, unlabelled = [], chosen } = page.attempt();
    if (!table || !chosen) return;
    const opening = [...Array(Math.min(table.size, LONGEST_MENU)).keys()];
    const rows = new Set([...unlabelled.slice(0, LONGEST_MENU), ...opening, chosen.row ?? 0]);
    const lacking = new Set(unlabelled);
    return [...rows].map((row) => ({ row, hasLabel: !lacking.has(row) }));
  };
  return rebuilt(page, shape, (inner, rows) => {
    const binding = {
      get: () => {
        const i = rows.findIndex(({ row }) => row === page.attempt().chosen?.row);
        return i < 0 ? null : i;
      },
      set: (/** @type {number | null} */ i) =>
        page.set(
          i === null
            ? { row: "built", built: page.now.built.length ? page.now.built : cellsOf(page) }
            : { row: rows[i].row },
        ),
    };
    const names = rows.map(({ row, hasLabel }) =>
      hasLabel ? say("row {row}", { row: row + 1 }) : say("row {row}, no label", { row: row + 1 }),
    );
    return fields(named("row", menu(inner, binding, say("row"), names, say("your own row"))));
  });
}

/**
 * The cells of the present row, each with its column's name.
 * @type {(page: Page) => [string, string][]}
 */
function cellsOf(page) {
  if (page.now.row === "built") return page.now.built;
  const { table, chosen } = page.attempt();
  return table?.columns.map(({ name }, j) => [name, chosen?.query[j] ?? ""]) ?? [];
}

/** @param {Page} page */
function cellFields(page) {
  const shape = () => {
    const { model, chosen } = page.attempt();
    if (!chosen) return;
    return model?.attributes.map((attribute) => {
      const { name, position } = attribute;
      if (attribute.kind !== "category" || attribute.counts.size > LONGEST_MENU)
        return { name, position };
      const values = new Set([...attribute.counts.keys(), chosen?.query[position] ?? null]);
      return { name, position, values: [...values].filter((value) => value !== null) };
    });
  };
  return rebuilt(page, shape, (inner, attributes) =>
    fields(
      attributes.map(({ name, position, values }) => {
        const get = () => cellsOf(page).find(([column]) => column === name)?.[1] ?? "";
        const set = (/** @type {string} */ text) =>
          page.set({ row: "built", built: withItem(cellsOf(page), [name, text]) });
        if (!values) return named(`cell ${position}`, textField(inner, brief(name), get, set));
        const binding = {
          get: () => {
            const i = values.indexOf(page.attempt().chosen?.query[position] ?? "");
            return i < 0 ? null : i;
          },
          set: (/** @type {number | null} */ i) => set(i === null ? "" : values[i]),
        };
        const field = menu(inner, binding, brief(name), values.map(brief), say("(omitted)"));
        return named(`cell ${position}`, field);
      }),
    ),
  );
}

/** @param {Page} page */
export const query = (page) =>
  shownIf(
    page,
    () => page.attempt().chosen,
    editing(
      fold(
        say("The row to classify"),
        rowMenu(page),
        cellFields(page),
        faultAt(page, "built word"),
        note(
          say(
            "Change a value to build your own row, or press a row's number in the table as it was read.",
          ),
        ),
      ),
    ),
  );
