// The same text as a grid of small boxes, in which no bar or Greek letter has to be typed.

import { cut, isNumber } from "../../engine/read/grid.js";
import { cutOutside } from "../../engine/read/events.js";
import { settingIn } from "../../engine/read/stated.js";
import { piecesOf, sidesOf } from "../../engine/read/statements.js";
import { button } from "../../kit/controls.js";
import { block, h, note } from "../../kit/elements.js";
import { phrase, say } from "../../kit/language.js";
import { UNCORRECTED, named } from "../../table-form/parts.js";

/** @import { Page } from "../../table-form/parts.js" */

/**
 * A line of the text. A statement's cells are what it is of, what is given, and its numbers. A line
 * of a table has any cells, and other text has one.
 * @typedef {{kind: keyof typeof KINDS | "table" | "text", cells: string[]}} Row
 */

const KINDS = {
  P: phrase("chance"),
  p: phrase("density"),
  N: phrase("Gaussian"),
  loss: phrase("loss"),
};
/** A grid of more lines than this is no help. */
const LONGEST = 60;

/** @type {(piece: string) => Row | undefined} */
function statementRow(piece) {
  const [, variable, parameters] = /^([^=~()]+?)\s*~\s*N\((.*)\)$/.exec(piece) ?? [];
  const [left, ...right] = cutOutside(piece, /=/y);
  const [, kind = "N", inside = variable] =
    (right.length && /^(P|p|loss)\s*\((.*)\)$/.exec(left)) || [];
  const [of, given = "", third] = sidesOf(inside ?? "");
  const numbers = variable ? cutOutside(parameters, /,/y) : [right.join(" = ")];
  if (inside === undefined || third !== undefined || numbers.length > 2) return;
  return { kind: /** @type {Row["kind"]} */ (kind), cells: [of, given, ...numbers] };
}

/** @type {(text: string, hasTable: boolean) => Row[]} */
const rowsIn = (text, hasTable) =>
  text.split("\n").flatMap((line) => {
    const pieces = piecesOf(line);
    /** @type {(text: string) => Row} */
    const plain = (text) => ({ kind: "text", cells: [text] });
    if (pieces.length === 0) return [];
    if (statementRow(pieces[0]) || settingIn(pieces[0]))
      return pieces.map((piece) => statementRow(piece) ?? plain(piece));
    const { cells, isSpaced } = cut({ line: 0, text: line });
    const isSure =
      !isSpaced || cells.filter((cell) => !isNumber(cell)).length <= 1 || !cells.some(isNumber);
    const fits =
      hasTable &&
      isSure &&
      cells.length > 1 &&
      !/^\s*[#?]|[~;]/.test(line) &&
      !cells.some((cell) => cell.includes(","));
    return fits ? { kind: "table", cells } : plain(line);
  });

/** @param {Row} row */
function textOf({ kind, cells }) {
  const [of, given, number, spread] = cells.map((cell) => cell.trim());
  if (kind === "table" || kind === "text")
    return cells.some((cell) => cell.trim()) ? cells.join(", ") : "";
  if (!of && !given) return "";
  const inside = given ? `${of} | ${given}` : of;
  return kind === "N"
    ? `${inside} ~ N(${number}, ${spread ?? ""})`
    : `${kind}(${inside}) = ${number || "?"}`;
}

/** @type {(number?: string) => Row} */
const blankRow = (number = "") => ({ kind: "P", cells: ["", "", number] });

/** @type {(page: Page, isShown: () => boolean) => HTMLElement} */
export function grid(page, isShown) {
  const element = h("div", { class: "nb-stack nb-entry" });
  /** @type {Row[]} */
  let rows = [];
  /** @type {string | undefined} The text that the boxes stand for. */
  let shown;
  const write = () =>
    page.set({
      text: (shown = rows
        .map(textOf)
        .filter(Boolean)
        .map((line) => `${line}\n`)
        .join("")),
    });
  /** @type {(row: Row, j: number, label: string, placeholder?: string) => HTMLElement} */
  const box = (row, j, label, placeholder) => {
    const oninput = () => {
      row.cells[j] = input.value;
      write();
    };
    const name = say("{name}, in line {line}", { name: label, line: rows.indexOf(row) + 1 });
    const input = h("input", {
      type: "text",
      value: row.cells[j],
      "aria-label": name,
      placeholder,
      oninput,
      ...UNCORRECTED,
    });
    return input;
  };
  /** @type {(row: Row, i: number) => HTMLElement} */
  const statement = (row, i) => {
    const onchange = () => {
      row.kind = /** @type {Row["kind"]} */ (menu.value);
      write();
      draw(i, "select");
    };
    const options = Object.entries(KINDS).map(([value, name]) => h("option", { value }, say(name)));
    const menu = h(
      "select",
      { "aria-label": say("{name}, in line {line}", { name: say("kind"), line: i + 1 }), onchange },
      options,
    );
    menu.value = row.kind;
    const numbers =
      row.kind === "N"
        ? [
            "μ",
            box(row, 2, say("mean"), say("mean")),
            "σ²",
            box(row, 3, say("variance"), say("variance")),
          ]
        : box(row, 2, say("is"), "?");
    const [of, given] =
      row.kind === "loss" ? [say("action"), say("true class")] : [say("of"), say("given")];
    return block("stated")(
      menu,
      box(row, 0, of, of),
      box(row, 1, given, given),
      h("span", { class: row.kind === "N" ? "nb-pair" : undefined }, numbers),
    );
  };
  /** @type {(label: string, part: string, change: () => number) => HTMLElement} */
  const adder = (label, part, change) =>
    named(
      part,
      button(label, () => draw(change(), "input")),
    );

  /** @type {(focused?: number, control?: string) => void} */
  function draw(focused, control = "") {
    const table = rows.filter(({ kind }) => kind === "table");
    const width = Math.max(0, ...table.map(({ cells }) => cells.length));
    // Names are short of a corner, and other rows of their last numbers.
    for (const { cells } of table)
      cells.splice(
        cells.some(isNumber) ? cells.length : 0,
        0,
        ...Array(width - cells.length).fill(""),
      );
    const lines = rows.map((row, i) => {
      if (row.kind === "text") return block("cells")(box(row, 0, say("text")));
      if (row.kind !== "table") return statement(row, i);
      return block("cells")(row.cells.map((_, j) => box(row, j, say("cell {n}", { n: j + 1 }))));
    });
    const first = rows.findIndex(({ kind }) => kind in KINDS);
    const names = h(
      "div",
      { class: "nb-stated nb-note", "aria-hidden": "true" },
      [say("kind"), say("of"), say("given"), say("is")].map((name) => h("span", {}, name)),
    );
    const end = rows.lastIndexOf(table[table.length - 1]) + 1;
    const buttons = block("buttons")(
      adder(say("Add a statement"), "add statement", () => rows.push(blankRow()) - 1),
      width > 0 &&
        adder(
          say("Add a row"),
          "add row",
          () => (rows.splice(end, 0, { kind: "table", cells: Array(width).fill("") }), end),
        ),
      width > 0 &&
        adder(
          say("Add a column"),
          "add column",
          () => (
            table[0].cells.push(""),
            table.slice(1).forEach(({ cells }) => cells.push("")),
            rows.indexOf(table[0])
          ),
        ),
    );
    const help = say(
      "Leave “given” empty for a prior, and the number empty to ask for it. Write “not” before a name for its opposite, and commas between names.",
    );
    element.replaceChildren(
      h(
        "div",
        { class: "nb-lines" },
        lines.map((line, i) => [i === first && names, line]),
      ),
      buttons,
      note(help),
    );
    if (focused !== undefined)
      /** @type {HTMLElement | null} */ (lines[focused].querySelector(control))?.focus();
  }

  page.watch(() => {
    element.hidden = !isShown();
    if (element.hidden || shown === page.now.text) return;
    shown = page.now.text;
    if (shown.length > 10_000 || shown.trim().split("\n").length > LONGEST)
      return element.replaceChildren(
        note(say("This problem is too long for the grid. Edit it as text.")),
      );
    rows = rowsIn(shown, !["documents", "em"].includes(page.attempt().form ?? ""));
    if (rows.length === 0) rows = [blankRow(), blankRow(), blankRow(), blankRow()];
    draw();
  });
  return named("grid", element);
}
