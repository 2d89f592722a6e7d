// A reader's progress in the browser's storage. Each entry has a key of its own, and is read
// afresh each time, so a tab never writes back an old copy of what another tab has changed.

import { bare, merged, readEntry, writeEntry } from "./format.js";

/** @import { Entry, Fault, Value } from "./format.js" */
/** @typedef {Fault | "blocked" | "full"} Trouble */

/** @type {Trouble[]} */
const WORST_FIRST = ["blocked", "full", "newer", "damaged"];

/**
 * The book's folder, which tells it from another on the same site. An edition in a folder named
 * after its language, such as zh/, is the same book as the one above it.
 * @type {(folder: string, language: string) => string}
 */
export function bookName(folder, language) {
  const own = [language, language.split(/[-_]/)[0]].find((name) => folder.endsWith(`/${name}/`));
  return own ? folder.slice(0, -own.length - 1) : folder;
}

export class Store {
  /**
   * @param {() => Storage} storage Merely asking for it throws where storage is blocked.
   * @param {string} book
   * @param {(wholesale: boolean) => void} changed Called after `set`, and with true after `merge`
   *   or `clear`.
   */
  constructor(storage, book, changed = () => {}) {
    this.storage = storage;
    this.prefix = `nbcore-progress ${book} `; // an address has no spaces
    this.changed = changed;
    /** @type {Map<string, Entry>} What could not be stored. It lasts as long as the page. */
    this.unsaved = new Map();
    /** @type {Map<string, Trouble>} What is wrong with each entry that has been read. */
    this.troubles = new Map();
  }

  /** @returns {Trouble | undefined} The worst thing that is wrong now. */
  get trouble() {
    const found = new Set(this.troubles.values());
    if ([...this.unsaved.keys()].some((id) => this.troubles.get(id) !== "newer")) found.add("full");
    return WORST_FIRST.find((each) => found.has(each));
  }

  /** @type {(id: string) => Value | undefined} */
  get(id) {
    return this.entry(id)?.value;
  }

  /** @type {(id: string, value: Value, others?: string[]) => void} */
  set(id, value, others = []) {
    // A change is later than what it replaces, even if that came from a clock that runs ahead.
    const time = Math.max(Date.now(), (this.entry(id)?.time ?? 0) + 1);
    this.unsaved.set(id, bare({ value, time, others }));
    this.save();
    this.changed(false);
  }

  /** @type {(id: string) => Entry | undefined} */
  entry(id) {
    const stored = this.stored(id);
    return this.unsaved.get(id) ?? (typeof stored === "string" ? undefined : stored);
  }

  /**
   * Every entry whose identifier begins with `start`.
   * @returns {Map<string, Entry>}
   */
  entries(start = "") {
    const ids = new Set([...this.storedIds(), ...this.unsaved.keys()]);
    const found = new Map();
    for (const id of [...ids].filter((each) => each.startsWith(start)).sort()) {
      const entry = this.entry(id);
      if (entry) found.set(id, entry);
    }
    return found;
  }

  /** @param {Map<string, Entry>} entries */
  merge(entries) {
    for (const [id, theirs] of entries) {
      const ours = this.entry(id);
      this.unsaved.set(id, ours ? merged(ours, theirs) : theirs);
    }
    this.save();
    this.changed(true);
  }

  clear() {
    this.troubles.clear();
    for (const id of this.storedIds()) this.storage().removeItem(this.prefix + id);
    this.unsaved.clear();
    this.changed(true);
  }

  /** @private */
  save() {
    for (const [id, entry] of this.unsaved) {
      const stored = this.stored(id);
      if (stored === "blocked" || stored === "newer") continue;
      try {
        this.storage().setItem(this.prefix + id, writeEntry(entry));
        this.unsaved.delete(id);
        this.troubles.delete(id);
      } catch {
        // There is no room. The next change tries again.
      }
    }
  }

  /**
   * @private
   * @param {string} id
   * @returns {Entry | Trouble | undefined}
   */
  stored(id) {
    /** @type {Entry | Trouble | undefined} */
    let entry;
    try {
      const text = this.storage().getItem(this.prefix + id);
      if (text !== null) entry = readEntry(text);
    } catch {
      entry = "blocked";
    }
    if (typeof entry === "string") this.troubles.set(id, entry);
    else this.troubles.delete(id);
    return entry;
  }

  /** @private */
  storedIds() {
    try {
      const ours = Object.keys(this.storage()).filter((key) => key.startsWith(this.prefix));
      return ours.map((key) => key.slice(this.prefix.length));
    } catch {
      this.troubles.set("", "blocked");
      return [];
    }
  }
}
