// Which rows of the table each fraction of the working counts, so that the page can light them.

import { countColumn } from "../engine/read/kinds.js";
import { toNumber } from "../engine/fraction.js";
import { numberIn } from "../engine/read/values.js";

/** @import { Count, Rows } from "../counting/rows.js" */
/** @import { Model } from "../engine/counted/model.js" */
/** @import { Counted } from "../engine/counted/smoothing.js" */
/** @import { Attempt } from "../engine/solve.js" */

/** The page shows a longer table a few rows at a time, and lights none of them. */
export const WHOLE = 40;

/**
 * The label, and then a column for each of the model's attributes. Only categories have values.
 * @type {(attempt: Attempt) => Rows | undefined}
 */
export function rowsOf({ table, roles, model, chosen }) {
  if (!table || !roles || !model || table.size > WHOLE) return;
  /** @type {(position: number, values: string[]) => Rows["columns"][number]} */
  const column = (position, values) => {
    const { name, cells } = table.columns[position];
    return {
      name,
      values,
      cells: cells.map((cell) => (cell === null ? -1 : values.indexOf(cell))),
    };
  };
  const attributes = model.attributes.map((attribute) => {
    if (attribute.kind !== "category") return column(attribute.position, []);
    const own = [chosen?.query[attribute.position] ?? []].flat();
    return column(attribute.position, [...new Set([...attribute.counts.keys(), ...own])]);
  });
  return {
    ids: Array.from({ length: table.size }, (_, i) => String(i + 1)),
    columns: [column(roles.indexOf("label"), model.classes), ...attributes],
    colors: model.classes.map(() => "currentColor"),
    weights: countColumn(table, roles)?.cells.map((cell) => numberIn(cell ?? "0")),
  };
}

/**
 * What a fraction of the working counts. The m-estimate and a word's fraction light no rows.
 * @type {(rows: Rows, model: Model, counted: Counted) => Count | undefined}
 */
export function countIn(
  rows,
  model,
  { of: { k, attribute, value = "" }, added, bottom, total, size },
) {
  const lambda = toNumber(added);
  if (Math.abs(toNumber(bottom) - total - size * lambda) > 1e-9) return;
  if (!attribute) return { given: [], event: [[0, k]], lambda };
  const j = 1 + model.attributes.indexOf(attribute);
  const v = rows.columns[j].values.indexOf(value);
  return attribute.kind === "category" && v >= 0
    ? { given: [[0, k]], event: [[j, v]], lambda }
    : undefined;
}
