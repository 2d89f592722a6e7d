// Every table that the reader has typed or changed, in the browser's storage, the newest first.
//
// Each save reads the list again, and replaces only the entry that its own tab last wrote. So no tab
// loses another's table, or brings back one that another has erased.

import { recorded } from "./record.js";
import { VERSION, sheetFrom } from "../table-form/sheet.js";

/** @import { Recorded } from "./record.js" */
/** @import { Sheet } from "../table-form/sheet.js" */

export const KEY = "nbcore-calculator";

/** @typedef {"blocked" | "full" | "damaged" | "newer"} Trouble */
/**
 * An entry gets a new `id` at each save. It is `linked` if its problem came from a link.
 * @typedef {{id: string, linked: boolean, sheet: Recorded}} Entry
 */

/** @type {(stored: any) => Entry[]} */
const entriesOfVersion1 = ({ sheet, earlier }) =>
  [sheet, ...earlier].map((each, i) => ({ id: `1-${i}`, linked: false, sheet: each }));

export class Store {
  /** @param {() => Storage} storage Merely asking for it throws where storage is blocked. */
  constructor(storage) {
    this.storage = storage;
    /** @type {Entry[]} */
    this.entries = [];
    /** @type {string | null} What `entries` was read from. */
    this.seen = null;
  }

  /** @returns {Trouble | undefined} */
  load() {
    let text;
    try {
      text = this.storage().getItem(KEY);
    } catch {
      return "blocked";
    }
    if (text === this.seen) return;
    [this.entries, this.seen] = [[], null];
    if (text === null) return;
    try {
      const stored = JSON.parse(text);
      if (stored.version > VERSION) return "newer";
      /** @type {Entry[]} */
      const all = stored.version === 1 ? entriesOfVersion1(stored) : stored.entries;
      this.entries = all.flatMap((entry) => {
        const sheet = sheetFrom(entry?.sheet);
        return sheet ? [{ ...entry, sheet: { ...sheet, read: entry.sheet.read } }] : [];
      });
      if (this.entries.length < all.length) return "damaged";
      this.seen = text;
    } catch {
      return "damaged";
    }
  }

  /**
   * Put the sheet first, in place of the entry `replaced`. If it does not fit, nothing changes.
   * @type {(sheet: Sheet, linked: boolean, replaced?: string) => {id?: string, trouble?: Trouble}}
   */
  save(sheet, linked, replaced) {
    const entry = { id: Math.random().toString(36).slice(2), linked, sheet: recorded(sheet) };
    const copy = JSON.stringify(entry.sheet);
    const stays = (/** @type {Entry} */ { id, sheet: other }) =>
      id !== replaced &&
      other.text.trim() &&
      !(other.text === sheet.text && JSON.stringify(other) === copy);
    const trouble = this.write(() => [entry, ...this.entries.filter(stays)]);
    return { id: trouble ? replaced : entry.id, trouble };
  }

  /**
   * Erase one entry, or all of them.
   * @param {string} [id]
   */
  erase(id) {
    if (id) this.write(() => this.entries.filter((entry) => entry.id !== id));
    else if (this.load() !== "blocked") this.storage().removeItem(KEY);
    this.load();
  }

  /** @type {(changed: () => Entry[]) => Trouble | undefined} */
  write(changed) {
    const trouble = this.load();
    if (trouble === "blocked" || trouble === "newer") return trouble;
    const entries = changed();
    const text = JSON.stringify({ version: VERSION, entries });
    try {
      this.storage().setItem(KEY, text);
    } catch {
      return "full";
    }
    [this.entries, this.seen] = [entries, text];
  }
}
