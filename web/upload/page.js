// The state behind the upload's form. Python reads the file and does the calculation. The form
// sends it the choices, and gives the calculator's components the outcome in the shape they know.

import { bytesOf } from "../table-form/files.js";
import { toNumber } from "../engine/fraction.js";
import { rolesOf } from "../engine/read/kinds.js";
import { Fault } from "../engine/remarks.js";
import { readSettings } from "../engine/settings.js";
import { BLANK } from "../table-form/sheet.js";
import { h } from "../kit/elements.js";
import { say } from "../kit/language.js";

/** @import { Guesses } from "../engine/read/kinds.js" */
/** @import { Page as CalculatorPage } from "../table-form/parts.js" */
/** @import { Sheet } from "../table-form/sheet.js" */
/** @import { State } from "../kit/state.js" */

/**
 * The settings, read from their boxes. Priors and losses come with the classes that they follow.
 * @typedef {object} Numbers
 * @property {number} smoothing
 * @property {boolean} smoothPrior
 * @property {number} ddof
 * @property {number[] | null} priors
 * @property {number[][] | null} loss
 * @property {string[]} [classes]
 */
/**
 * @typedef {object} Reading
 * @property {string | null} sheet
 * @property {string | null} encoding
 * @property {boolean | null} header
 * @property {string} missing The words that mean missing, between commas.
 * @property {string | null} decimal
 * @property {number | null} skipTop
 * @property {number | null} skipEnd
 * @property {(string | number)[]} asText The columns that are not to be read as numbers.
 */
/**
 * `numbers` is null while a setting is refused. `serial` counts the changes.
 * @typedef {Sheet & Reading & {numbers: Numbers | null, serial: number}} Choices
 */
/** @typedef {{code: string, message: string, column?: string | number}} Remark */
/**
 * What Python made of the choices. A fault leaves out the parts that depend on its cause.
 * @typedef {object} Outcome
 * @property {string} [file]
 * @property {number} [uploads] How many files have arrived.
 * @property {number} [serial] That of the choices which this answers.
 * @property {string[]} [sheets]
 * @property {Remark[]} [fileRemarks]
 * @property {Remark | null} [fileFault]
 * @property {number} [size] The number of rows. The preview may have fewer.
 * @property {Guesses} [guesses] What each column is until the reader says otherwise.
 * @property {boolean} [header] Whether the columns were found to have names.
 * @property {Remark} [fault]
 * @property {string[]} [classes]
 * @property {number} [row]
 * @property {number} [unlisted] How many rows to classify are not among the predictions here.
 * @property {string[]} [verdict]
 * @property {Remark[]} [remarks]
 * @property {{head: string[], rows: number[], cells: (string | number | null)[][]}} [predictions]
 */
/**
 * @typedef {object} Upload
 * @property {() => Outcome} outcome
 * @property {() => any} attempt The parts of the calculator's `Attempt` that its components read.
 * @property {() => boolean} isBusy Whether Python has yet to answer.
 * @property {(file: File) => Promise<void>} open
 * @property {() => void} download
 */
/** @typedef {Omit<State<{megabytes: number}, Choices>, "derive"> & Upload} Own */
/** @typedef {Own & CalculatorPage} Page */

/** Milliseconds without a change, after which the choices are sent. */
const PAUSE = 250;

/** @type {(sheet: Sheet, classes?: string[]) => {numbers: Numbers | null, fault?: Fault}} */
export function numbersOf(sheet, classes) {
  try {
    const known = classes ? sheet : { ...sheet, usePriors: false, useLosses: false };
    const { lambda, smoothPrior, ddof, priors, loss } = readSettings(
      known,
      [],
      classes ?? [],
      false,
    );
    const numbers = {
      smoothing: toNumber(lambda),
      smoothPrior,
      ddof,
      priors: priors?.map(({ x }) => x) ?? null,
      loss: loss?.matrix.map((row) => row.map(toNumber)) ?? null,
    };
    const followsClasses = sheet.usePriors || sheet.useLosses;
    return { numbers: followsClasses ? { ...numbers, classes: classes ?? [] } : numbers };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    return { numbers: null, fault: error };
  }
}

/** @type {(name: string, bytes: BlobPart) => void} */
function save(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "text/csv;charset=utf-8" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {any} model The widget's. */
export function connect(model) {
  /** @type {(() => void)[]} */
  const watchers = [];
  const redraw = () => watchers.forEach((watcher) => watcher());
  const outcome = () => /** @type {Outcome} */ (model.get("outcome"));
  const megabytes = model.get("megabytes");
  /** @type {number | undefined} */
  let timer;
  /** Tells this display's download from that of the widget's other displays. */
  const ticket = Math.random();
  let uploads = 0;
  /** @type {Fault | undefined} */
  let fault;

  const send = () => {
    clearTimeout(timer);
    timer = undefined;
    model.set("choices", page.now);
    model.save_changes();
  };
  /** @type {Own} */
  const page = {
    data: { megabytes },
    now: { ...BLANK, ...model.get("choices") },
    set: (changes) => {
      const now = { ...page.now, ...changes };
      const read = numbersOf(now, outcome().classes);
      fault = read.fault;
      if (JSON.stringify({ ...now, numbers: read.numbers }) !== JSON.stringify(page.now)) {
        page.now = { ...now, numbers: read.numbers, serial: now.serial + 1 };
        clearTimeout(timer);
        timer = setTimeout(send, PAUSE);
      }
      redraw();
    },
    watch: (watcher) => watchers.push(watcher),
    outcome,
    attempt: () => {
      // A menu must show a choice at once, and not wait for Python's answer.
      const [{ guesses, classes, size = 0 }, { label, kinds, row: picked }] = [outcome(), page.now];
      const table = guesses && (model.get("preview") ?? undefined);
      const roles = table && guesses && rolesOf(table, guesses, label, kinds);
      const row = typeof picked === "number" && picked < size ? picked : outcome().row;
      return {
        uses: ["smoothing", "prior", "variance"],
        statements: [],
        answers: [],
        table,
        roles,
        model: classes && { classes },
        chosen: { row },
        fault,
      };
    },
    isBusy: () => {
      const { uploads: arrived = 0, serial = page.now.serial } = outcome();
      return arrived < uploads || serial < page.now.serial;
    },
    open: async (file) => {
      const buffers = file.size > megabytes * 1e6 ? [] : [await bytesOf(file)];
      try {
        if (timer !== undefined) send();
        model.send({ kind: "file", name: file.name, size: file.size }, undefined, buffers);
      } catch {
        const message = say(
          "The kernel has been restarted or stopped. Run this cell again, and then open the file.",
        );
        throw new Fault("no kernel", message);
      }
      uploads = (outcome().uploads ?? 0) + 1;
      redraw();
    },
    download: () => model.send({ kind: "download", ticket }),
  };

  const follow = () => {
    // Choices that were made here since Python or another display wrote these are not undone.
    const choices = model.get("choices");
    if (timer === undefined && choices.serial >= page.now.serial)
      page.now = { ...BLANK, ...choices };
    page.set({}); // other classes need other priors and losses
  };
  /** @type {(message: {name: string, ticket: number}, buffers: BlobPart[]) => void} */
  const receive = (message, [bytes]) => {
    if (message.ticket === ticket) save(message.name, bytes);
  };
  model.on("change", follow);
  model.on("msg:custom", receive);
  const stop = () => {
    if (timer !== undefined) send();
    model.off("change", follow);
    model.off("msg:custom", receive);
  };
  // The calculator's components ask for its whole page, and use only what this one has too.
  return { page: /** @type {Page} */ (page), follow, stop };
}
