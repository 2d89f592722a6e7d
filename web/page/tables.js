// Mark each table that is wider than the page, for the styles to lay out as cards or to point out.
// Code is measured at the same moments.

import { say } from "../kit/language.js";
import { laidOut, markWideCode } from "./code.js";

/** @type {(table: HTMLTableElement, wide: boolean) => void} */
function setWide(table, wide) {
  table.classList.toggle("too-wide", wide);
  const box = table.parentElement;
  if (!box || !table.matches(".dataframe")) return;
  box.dataset.hint = wide ? say("Scroll sideways for the other columns →") : "";
  if (wide) box.tabIndex = 0;
  else box.removeAttribute("tabindex");
}

/** @param {Element} part */
export function markWideTables(part = document.body) {
  markWideCode(part);
  const tables = /** @type {HTMLTableElement[]} */ (
    laidOut(part, "article table:is(.table, .dataframe)")
  );
  tables.filter((table) => table.matches(".too-wide")).forEach((table) => setWide(table, false));
  const wide = tables.filter(
    (table) => table.offsetWidth > (table.parentElement ?? table).clientWidth + 1,
  );
  for (const table of wide) {
    setWide(table, true);
    if (!table.matches(".table")) continue;
    for (const cell of table.querySelectorAll("td"))
      cell.dataset.head = table.rows[0].cells[cell.cellIndex].textContent;
  }
}
