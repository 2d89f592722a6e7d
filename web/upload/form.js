// The upload's form: the file, the calculator's own table and settings, and the result.

import { ENCODINGS } from "../table-form/files.js";
import { mainSettings, presets, priorsAndLosses } from "../table-form/conventions.js";
import { named, rebuilt, remark, section, shownIf, textField } from "../table-form/parts.js";
import { understood } from "../table-form/understood.js";
import { Fault, brief } from "../engine/remarks.js";
import { button, checkbox, menu, numberBox } from "../kit/controls.js";
import { block, fields, fill, h, live, note, sentences, stack, table } from "../kit/elements.js";
import { say, sayCount } from "../kit/language.js";
import { fixed, num } from "../kit/numbers.js";

/** @import { Page, Remark } from "./page.js" */

/** @type {(fault?: Remark | null) => HTMLElement | undefined} */
const stopping = (fault) => (fault ? remark(new Fault(fault.code, fault.message)) : undefined);

/**
 * A menu of values, with "automatic" for null.
 * @type {(page: Page, name: "sheet" | "encoding" | "decimal", label: string, values: string[], texts: string[]) => HTMLElement}
 */
function choice(page, name, label, values, texts) {
  const binding = {
    get: () => {
      const i = values.findIndex((value) => value === page.now[name]);
      return i < 0 ? null : i;
    },
    set: (/** @type {number | null} */ i) =>
      page.set({ [name]: i === null ? null : values[i], row: null }),
  };
  return named(name, menu(page, binding, label, texts, say("automatic")));
}

/** @param {Page} page */
function fileButton(page) {
  const refusal = h("div", { class: "nb-stack", role: "alert" });
  const onchange = async () => {
    const file = picker.files?.[0];
    if (!file) return;
    refusal.replaceChildren();
    await page.open(file).catch((fault) => refusal.append(remark(fault)));
    picker.value = ""; // so that the same file can be chosen again, once it is corrected
  };
  const picker = h("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx", hidden: "", onchange });
  const status = live(page, () => {
    const { file } = page.outcome();
    if (page.isBusy()) return say("Working…");
    if (file !== undefined) return say("File: {name}", { name: file });
    return say("Choose a CSV, text or xlsx file of up to {n} MB.", { n: page.data.megabytes });
  });
  const open = button(say("Open a file"), () => picker.click());
  fill(status, { role: "status", "data-part": "file" }, []);
  return [block("buttons")(named("open", open), picker, status), refusal];
}

/** @param {Page} page */
function readingControls(page) {
  const sheets = () => page.outcome().sheets ?? [];
  const sheet = rebuilt(
    page,
    () => (sheets().length > 1 ? sheets() : undefined),
    (inner, names) => choice(/** @type {Page} */ (inner), "sheet", say("sheet"), names, names),
  );
  const texts = Object.values(ENCODINGS).map((name) => say(name));
  const encoding = choice(
    page,
    "encoding",
    say("the file's encoding"),
    Object.keys(ENCODINGS),
    texts,
  );
  const missing = textField(
    page,
    say("words that mean missing, between commas"),
    () => page.now.missing,
    (missing) => page.set({ missing }),
  );
  /** @type {(name: string, label: string) => HTMLElement} */
  const skip = (name, label) => {
    const field = numberBox(page, name, label, { min: 0, max: 1e6, whole: true });
    field.querySelector("input")?.setAttribute("placeholder", say("automatic"));
    return named(name, field);
  };
  const header = {
    get: () => page.now.header ?? page.outcome().header ?? true,
    set: (/** @type {boolean} */ header) => page.set({ header, row: null }),
  };
  return [
    fields(
      sheet,
      shownIf(page, () => sheets().length === 0, encoding),
      h("div", { class: "nb-double" }, named("missing", missing)),
    ),
    fields(
      skip("skipTop", say("lines to skip at the top")),
      skip("skipEnd", say("rows to skip at the end")),
      choice(page, "decimal", say("decimal mark"), [".", ","], ["0.5", "0,5"]),
    ),
    named("header", checkbox(page, header, say("The columns have names"))),
  ];
}

/**
 * A tick box for each column that is read as text, or that could be to settle a remark.
 * @param {Page} page
 */
function textColumns(page) {
  const shape = () => {
    const { fileFault, fileRemarks = [] } = page.outcome();
    const named = [fileFault, ...fileRemarks].flatMap((each) => each?.column ?? []);
    const columns = new Set([...page.now.asText, ...named]);
    return columns.size ? [...columns] : undefined;
  };
  return rebuilt(page, shape, (inner, columns) =>
    columns.map((column) => {
      const others = () => page.now.asText.filter((each) => each !== column);
      const binding = {
        get: () => page.now.asText.includes(column),
        set: (/** @type {boolean} */ on) =>
          page.set({ asText: on ? [...others(), column] : others() }),
      };
      const label = say("The column “{column}” does not hold numbers", {
        column: brief(String(column)),
      });
      return named("asText", checkbox(inner, binding, label));
    }),
  );
}

/** @param {Page} page */
function source(page) {
  const told = live(page, () => {
    const { fileFault, fileRemarks = [] } = page.outcome();
    return [stopping(fileFault), fileRemarks.slice(0, 8).map(remark)];
  });
  const hasFile = () => page.outcome().file !== undefined;
  return section(
    say("Your table"),
    fileButton(page),
    fill(told, { role: "status", "data-part": "fileRemarks" }, []),
    textColumns(page),
    shownIf(page, hasFile, stack(readingControls(page))),
  );
}

/** @param {Page} page */
function columns(page) {
  const shortened = () => {
    const [shown, all = 0] = [page.attempt().table?.size ?? 0, page.outcome().size];
    const message = say("Only the first {shown} rows are shown. All {all} are used.", {
      shown: num(shown),
      all: all.toLocaleString("en"),
    });
    return shown < all && note(message);
  };
  return shownIf(
    page,
    () => page.attempt().table,
    section(say("The table as it was read"), understood(page), live(page, shortened)),
  );
}

/** @param {Page} page */
function settings(page) {
  const element = section(
    say("Settings"),
    mainSettings(page),
    presets(page),
    priorsAndLosses(page),
  );
  return shownIf(page, () => page.attempt().table, element);
}

/** @param {Page} page */
function rowPicker(page) {
  const binding = {
    get: () => (page.attempt().chosen?.row ?? 0) + 1,
    set: (/** @type {number | null} */ row) => page.set({ row: row === null ? null : row - 1 }),
  };
  return rebuilt(
    page,
    () => page.outcome().size,
    (inner, max) =>
      fields(named("row", numberBox(inner, binding, say("row"), { min: 1, max, whole: true }))),
  );
}

/** @param {Page} page */
function predictions(page) {
  const element = live(page, () => {
    const { predictions, row: chosen, unlisted } = page.outcome();
    if (!predictions) return;
    const rows = predictions.rows.map((row, i) => {
      const pick = {
        type: "button",
        "data-row": row,
        "aria-pressed": String(row === chosen),
        "aria-label": say("Classify row {row}", { row: row + 1 }),
      };
      const cells = predictions.cells[i].map((cell) =>
        typeof cell === "number" ? fixed(cell) : (cell ?? "?"),
      );
      return [h("button", pick, String(row + 1)), ...cells];
    });
    const more = sayCount(
      "The download has {n} more row to classify.",
      "The download has {n} more rows to classify.",
      unlisted ?? 0,
    );
    return [table([say("row"), ...predictions.head], rows), Boolean(unlisted) && note(more)];
  });
  element.addEventListener("click", ({ target }) => {
    const { row } = /** @type {HTMLElement} */ (target).dataset;
    if (row !== undefined) page.set({ row: Number(row) });
  });
  return named("predictions", element);
}

/** @param {Page} page */
function result(page) {
  const told = live(page, () => {
    const { fault, verdict, remarks = [] } = page.outcome();
    return [
      stopping(fault),
      verdict && named("verdict", block("verdict")(sentences(...verdict))),
      remarks.slice(0, 8).map(remark),
    ];
  });
  const download = button(say("Download the predictions"), page.download);
  page.watch(() => (download.disabled = page.isBusy()));
  const solved = stack(
    predictions(page),
    block("buttons")(named("download", download)),
    note(
      say(
        "The CSV file has a prediction for every row. A labelled row helped to fit the model, so judge the model by its leave-one-out accuracy, which counts the most probable class.",
      ),
    ),
    h("h2", {}, say("The row to classify")),
    rowPicker(page),
    note(
      say(
        "Type a row's number, or press it in a table above. Its working is below. A change made down there alters only that working.",
      ),
    ),
  );
  return shownIf(
    page,
    () => page.outcome().fault ?? page.outcome().verdict,
    section(
      say("Predictions"),
      fill(told, { role: "status", "data-part": "remarks" }, []),
      shownIf(page, () => page.outcome().predictions, solved),
    ),
  );
}

/** @param {Page} page */
export const form = (page) => [source(page), columns(page), settings(page), result(page)];
