// The stored form of a reader's progress, and how two copies of it are merged. See docs/web.md.

export const VERSION = 1;
const FORMAT = "nbcore-progress";

/** @typedef {string | number | boolean} Value */
/**
 * @typedef {object} Entry
 * @property {Value} value
 * @property {number} time When it was set, in milliseconds since 1970.
 * @property {string[]} [others] What other copies had in the same box, before they were merged.
 */
/** @typedef {"damaged" | "newer"} Fault */

/** @type {(value: unknown) => value is string} */
const isText = (value) => typeof value === "string";

/** @type {(entry: any) => entry is Entry} */
const isEntry = (entry) =>
  (["string", "boolean"].includes(typeof entry?.value) || Number.isFinite(entry?.value)) &&
  Number.isSafeInteger(entry.time) &&
  (entry.others === undefined || (Array.isArray(entry.others) && entry.others.every(isText)));

/** @type {(entry: Entry) => Entry} */
export const bare = ({ value, time, others }) =>
  others?.length ? { value, time, others } : { value, time };

/** @type {(text: string) => Record<string, any> | Fault} */
function versioned(text) {
  try {
    const parsed = JSON.parse(text);
    return parsed.version === VERSION ? parsed : parsed.version > VERSION ? "newer" : "damaged";
  } catch {
    return "damaged";
  }
}

/** @param {Entry} entry */
export const writeEntry = (entry) => JSON.stringify({ version: VERSION, ...entry });

/** @type {(text: string) => Entry | Fault} */
export function readEntry(text) {
  const entry = versioned(text);
  return isText(entry) ? entry : isEntry(entry) ? bare(entry) : "damaged";
}

/** @param {Map<string, Entry>} entries */
export const writeFile = (entries) =>
  JSON.stringify(
    { format: FORMAT, version: VERSION, entries: Object.fromEntries(entries) },
    null,
    1,
  );

/**
 * A file is read whole or not at all.
 * @type {(text: string) => Map<string, Entry> | Fault}
 */
export function readFile(text) {
  const file = versioned(text);
  if (isText(file)) return file;
  if (file.format !== FORMAT || file.entries?.constructor !== Object) return "damaged";
  const entries = Object.entries(file.entries);
  if (!entries.every(([, entry]) => isEntry(entry))) return "damaged";
  return new Map(entries.map(([id, entry]) => [id, bare(entry)]));
}

/**
 * The later of two entries, but never an empty box in place of a filled one. If both are text, the
 * other text is kept too.
 * @type {(ours: Entry, theirs: Entry) => Entry}
 */
export function merged(ours, theirs) {
  const [earlier, later] = theirs.time > ours.time ? [ours, theirs] : [theirs, ours];
  const { value } = later.value === "" ? earlier : later;
  const texts = [ours, theirs].flatMap((entry) => [entry.value, ...(entry.others ?? [])]);
  const others = [...new Set(texts.filter(isText))].filter((text) => text && text !== value);
  return bare({ value, time: later.time, others: others.sort() });
}
