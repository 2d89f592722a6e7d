// A sheet as it is kept, in a link or in the store: with how its text was read. A later edition may
// guess otherwise, and must still give the same problem.

import { FORMS } from "../engine/problem.js";
import { KINDS } from "../engine/read/kinds.js";
import { readingFrom } from "../engine/read/reading.js";
import { sheetFrom } from "../table-form/sheet.js";
import { solve } from "../engine/solve.js";

/** @import { Role } from "../engine/read/kinds.js" */
/** @import { Reading } from "../engine/read/reading.js" */
/** @import { Sheet } from "../table-form/sheet.js" */

/** @typedef {Sheet & {read?: {form: Sheet["form"], reading?: Reading, roles?: Role[], row?: number}}} Recorded */

/** @type {(sheet: Sheet) => Recorded} */
export function recorded(sheet) {
  const { form = null, table, roles, chosen, model, fault } = solve(sheet);
  if (fault && !model) return sheet;
  return { ...sheet, read: { form, reading: table?.reading, roles, row: chosen?.row } };
}

/**
 * The sheet in a stored value, or undefined if it holds none. Whatever is guessed otherwise today
 * becomes a choice. The rest stays a guess, so it follows an edit and keeps its remark.
 * @type {(stored: any) => Sheet | undefined}
 */
export function restored(stored) {
  const found = sheetFrom(stored);
  const [reading, { form, roles, row }] = [readingFrom(stored?.read?.reading), stored?.read ?? {}];
  if (!found) return;
  let sheet =
    Object.keys(FORMS).includes(form) && solve(found).form !== form ? { ...found, form } : found;
  if (!reading || !Array.isArray(roles)) return sheet;
  for (const [field, value] of Object.entries(reading)) {
    const today = /** @type {any} */ (solve(sheet).table?.reading)?.[field];
    if (String(today) !== String(value))
      sheet = { ...sheet, reading: { ...sheet.reading, [field]: value } };
  }
  const { table, roles: today = [], model } = solve(sheet);
  if (table && (!model || String(today) !== String(roles))) {
    const names = table.columns.map(({ name }) => name);
    const kinds = names.map((name, j) => /** @type {Sheet["kinds"][0]} */ ([name, roles[j]]));
    const label = names[roles.indexOf("label")] ?? null;
    sheet = { ...sheet, label, kinds: kinds.filter(([, kind]) => KINDS.includes(kind)) };
  }
  const isMoved = Number.isInteger(row) && row >= 0 && solve(sheet).chosen?.row !== row;
  return isMoved ? { ...sheet, row } : sheet;
}
