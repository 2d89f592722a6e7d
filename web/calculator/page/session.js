// Where the sheet on the page comes from, and where its changes go.
//
// Every change goes to the store. This entry of the tab's history names the store's entry, so reload
// and Back find it. A problem from a link also keeps the address up to date.

import { edited, isReplaced, isSameProblem, sheetFor } from "../edits.js";
import { fragmentOf, sheetIn } from "../link.js";
import { restored } from "../record.js";
import { VERSION, sheetFrom } from "../../table-form/sheet.js";
import { KEY, Store } from "../store.js";

/** @import { Sheet } from "../../table-form/sheet.js" */
/** @import { Entry, Trouble } from "../store.js" */

/** Milliseconds without a change, after which it is saved. */
const PAUSE = 400;

export class Session {
  /**
   * @param {Sheet[]} examples The first is shown when nothing is stored.
   * @param {() => void} redraw
   */
  constructor(examples, redraw) {
    this.examples = examples;
    this.redraw = redraw;
    this.store = new Store(() => localStorage);
    this.sheet = examples[0];
    /** @type {string | undefined} The entry of the store that the next save replaces. */
    this.id = undefined;
    this.linked = false;
    /** Whether only the problem is shown, without the controls that set it. */
    this.folded = false;
    this.isGridShown = false;
    /** @type {Trouble | undefined} */
    this.trouble = undefined;
    /** @type {"damaged link" | "newer link" | "set aside" | "forgotten" | undefined} */
    this.event = undefined;
    /** @type {number | undefined} */
    this.timer = undefined;
    /** @type {Sheet | undefined} The sheet that was last replaced, for the box's own Undo. */
    this.undone = undefined;
    /** @type {Sheet | undefined} The sheet before the present run of deletions. */
    this.uncut = undefined;

    this.arrive(true);
    addEventListener("popstate", () => {
      this.flush(false);
      this.arrive(false);
      redraw();
    });
    addEventListener("storage", ({ key }) => {
      if (key !== KEY && key !== null) return;
      this.store.load();
      redraw();
    });
    // The reader may be about to copy the address, or to follow a link that holds it.
    for (const event of ["pagehide", "blur", "pointerdown", "click", "visibilitychange"])
      addEventListener(event, () => this.flush(), true);
  }

  /** @param {boolean} isLoading */
  arrive(isLoading) {
    const [state, link] = [history.state, sheetIn(location.hash)];
    const isAnchor = !isLoading && !state && !link && location.hash !== "";
    if (!isAnchor) {
      const sent = typeof link === "object" ? link : undefined;
      this.trouble = this.store.load();
      this.event = typeof link === "string" ? `${link} link` : undefined;
      const { entries } = this.store;
      const entry = sent
        ? entries.find(({ linked, sheet }) => linked && isSameProblem(sheet, sent))
        : entries.find(({ id }) => id === state?.id);
      const unsaved = sheetFrom(state?.sheet);
      const own = entry ?? (sent || unsaved ? undefined : entries.find(({ linked }) => !linked));
      this.linked = sent !== undefined || (own?.linked ?? (unsaved && state.linked)) === true;
      const stored = state?.unsaved ? undefined : restored(own?.sheet);
      this.sheet = stored ?? unsaved ?? sent ?? this.examples[0];
      if (sent) this.sheet = { ...this.sheet, checking: sent.checking };
      this.id = own?.id;
      this.folded = this.linked && this.sheet.checking;
      if (state?.unsaved) this.save();
    }
    this.writeEntry();
  }

  /** The history holds a sheet that the store does not: one that it refused, or an untouched link. */
  writeEntry(address = location.href) {
    const { id, linked } = this;
    const unsaved = Boolean(this.trouble && this.trouble !== "damaged");
    const sheet = unsaved || (linked && !id) ? this.sheet : undefined;
    history.replaceState({ version: VERSION, id, linked, unsaved, sheet }, "", address);
  }

  save() {
    ({ id: this.id, trouble: this.trouble } = this.store.save(this.sheet, this.linked, this.id));
  }

  /** Save a change that is waiting. */
  flush(isSameEntry = true) {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    const before = this.trouble;
    this.save();
    const page = location.pathname + location.search;
    if (isSameEntry)
      this.writeEntry(this.linked ? page + (fragmentOf(this.sheet) ?? "") : undefined);
    if (this.trouble !== before) this.redraw();
  }

  /** @param {Sheet} sheet */
  change(sheet) {
    this.sheet = sheet;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), PAUSE);
    this.redraw();
  }

  /** @param {Sheet} sheet */
  isUntouched = (sheet) =>
    !sheet.text.trim() ||
    (sheet.steps.length === 0 && this.examples.some((example) => isSameProblem(example, sheet)));

  /**
   * Take the box's text, as an edit of this table or as another one.
   * @param {string} text
   */
  type(text) {
    this.uncut = text.length < this.sheet.text.length ? (this.uncut ?? this.sheet) : undefined;
    // A table that was deleted key by key is kept as it was before.
    if (this.uncut && !text.trim()) this.change(this.uncut);
    if (text.trim() && text === this.undone?.text) this.replace(this.undone);
    else if (isReplaced(this.sheet.text, text)) this.start(text);
    else this.change({ ...edited(this.sheet, text), checked: false });
  }

  /**
   * Start another table with this text.
   * @param {string} text
   */
  start(text) {
    const { sheet, linked, examples } = this;
    const isBorrowed = examples.some(
      (e) => !isReplaced(e.text, sheet.text) && e.smoothing === sheet.smoothing,
    );
    this.replace(sheetFor(text, sheet, !linked && !isBorrowed));
    this.undone = sheet;
  }

  /** Back then returns to the link. */
  leaveLink() {
    this.flush();
    if (this.linked || location.hash)
      history.pushState(null, "", location.pathname + location.search);
    this.linked = this.folded = false;
  }

  /**
   * Make this the reader's own sheet. The one before stays in the store, unless nothing was typed in it.
   * @param {Sheet} sheet
   * @param {string} [id] Its entry, if it comes from the store.
   */
  replace(sheet, id) {
    this.leaveLink();
    const isKept = this.id !== undefined && !this.isUntouched(this.sheet);
    if (this.id && !isKept) this.store.erase(this.id);
    if (this.sheet.text.trim()) this.event = isKept ? "set aside" : undefined;
    [this.id, this.uncut, this.undone] = [id, undefined, undefined];
    this.change(sheet);
    this.flush();
    this.redraw();
  }

  /** @param {Entry} entry */
  reopen({ id, sheet }) {
    this.replace({ ...(restored(sheet) ?? sheet), checking: this.sheet.checking }, id);
  }

  keepAsOwn() {
    this.leaveLink();
    this.change(this.sheet);
    this.flush();
  }

  returnToOwn() {
    this.leaveLink();
    this.arrive(false);
    this.redraw();
  }

  /**
   * Erase the stored copy of this table, or of all. The table stays on the page until it is closed.
   * @param {boolean} all
   */
  forget(all) {
    this.flush();
    if (all || this.id) this.store.erase(all ? undefined : this.id);
    [this.event, this.trouble, this.id, this.undone] = [
      "forgotten",
      undefined,
      undefined,
      undefined,
    ];
    this.writeEntry();
    this.redraw();
  }
}
