// One box's code in the reader's progress. It has no DOM.

/** @import { Store } from "../progress/store.js" */

export class Draft {
  /**
   * @param {Store} store
   * @param {string} form Such as "exercise/5.5".
   * @param {string} stub The book's own code. It is stored as "", since each language has its own.
   */
  constructor(store, form, stub) {
    this.store = store;
    this.form = form;
    this.id = `${form}/code`;
    this.exercise = form.match(/^exercise\/(.*)/)?.[1];
    this.stub = stub;
    /** What the box shows, and what was stored for it then. */
    this.code = stub;
    this.stored = "";
    this.isUsed = false;
    /** @type {(code: string) => void} Shows code that the reader did not type in this box. */
    this.onReplace = () => {};
  }

  /** The versions that an import or `exchange` set aside. An edit keeps them. */
  get others() {
    return this.store.entry(this.id)?.others ?? [];
  }

  /** Catch up with another tab, an import or Clear. */
  follow() {
    const stored = String(this.store.get(this.id) ?? "");
    if (stored === this.stored) return;
    this.stored = stored;
    this.onReplace((this.code = stored || this.stub));
  }

  /** @param {string} code */
  save(code, others = this.others) {
    [this.code, this.stored, this.isUsed] = [code, code === this.stub ? "" : code, true];
    this.store.set(this.id, this.stored, others);
  }

  /** Show this code, and set the present code aside. @param {string} code */
  exchange(code) {
    const others = new Set([...this.others, this.stored]);
    this.save(
      code,
      [...others].filter((each) => each.trim() && each !== code),
    );
    this.onReplace(code);
  }

  /** @param {string} code */
  discard(code) {
    this.save(
      this.code,
      this.others.filter((each) => each !== code),
    );
  }

  tick() {
    this.store.set(`${this.form}/done`, true);
  }

  /** The reader's code for each exercise, by its number. */
  ofEveryExercise() {
    const entries = [...this.store.entries("exercise/")].filter(([id]) => id.endsWith("/code"));
    return Object.fromEntries(entries.map(([id, { value }]) => [id.split("/")[1], String(value)]));
  }
}
