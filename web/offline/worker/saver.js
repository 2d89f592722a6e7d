// Download the files that an edition lacks, and tell the open pages how it goes. Workbox's own
// `install` fetches one file at a time, and a browser allows a worker only a few minutes.

import { failureKey, withdrawnKey } from "../names.js";

/** @import { Failure, News } from "../names.js" */
/** @import { Edition, File } from "./edition.js" */

const AT_ONCE = 6;
/** Milliseconds between two reports of progress. */
const PAUSE = 100;

const isFull = (/** @type {any} */ error) => error?.name === "QuotaExceededError";

export class Saver {
  /**
   * @param {Edition} edition
   * @param {Clients} clients
   */
  constructor(edition, clients) {
    this.edition = edition;
    this.clients = clients;
    this.downloads = new AbortController();
    this.running = Promise.resolve();
  }

  /** It resolves once nothing more will be written. */
  async stop() {
    this.downloads.abort();
    await this.running.catch(() => {});
  }

  /**
   * It rejects unless every file is stored. What arrived is kept, so the next save continues there.
   * @param {ExtendableEvent} event
   */
  save(event) {
    this.downloads = new AbortController();
    return (this.running = this.store(event));
  }

  /** @param {ExtendableEvent} event */
  async store(event) {
    // The reader may have pressed Stop before this script arrived. A first save then has no cache.
    const isWithdrawn = await caches.match(withdrawnKey(location.href));
    if (isWithdrawn || !(await this.edition.hasCache())) throw new Error("The save is not wanted");
    await this.note("interrupted"); // which it is, if the browser is closed before the end
    const wanted = await this.edition.missing();
    // An earlier edition that takes over meanwhile deletes our files, hence the second round.
    const failure =
      (await this.download(wanted, event)) ??
      (await this.download(await this.edition.missing(), event));
    if (failure === "full" || failure === "stopped") {
      // The reader's progress needs the room, or the reader does not want these files.
      const cache = await this.edition.openCache();
      await Promise.all(wanted.map((file) => cache.delete(this.edition.keyOf(file))));
    }
    await this.note(failure === "stopped" ? undefined : failure);
    await this.tell({ failure });
    if (failure) throw new Error(`The book was not saved: ${failure}`);
  }

  /**
   * @param {File[]} files
   * @param {ExtendableEvent} event
   * @returns {Promise<Failure | undefined>}
   */
  async download(files, event) {
    const { signal } = this.downloads;
    const [waiting, progress] = [[...files], this.edition.bytesWithout(files)];
    /** @type {Failure | undefined} */
    let failure;
    let told = 0;
    const work = async () => {
      for (let file; !failure && (file = waiting.shift());) {
        if (Date.now() - told > PAUSE) {
          told = Date.now();
          await this.tell({ progress });
        }
        const store = this.edition.download.bind(this.edition, file, event, signal);
        try {
          await store().catch(store); // a phone's network often drops one request
          progress.done += file.bytes;
        } catch (error) {
          const reason = await this.reasonFor(error, file);
          failure ??= reason;
          this.downloads.abort();
        }
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    return failure;
  }

  /**
   * A wrong hash and a lost connection raise the same error, so ask for the file without its hash.
   * @param {unknown} error
   * @param {File} file
   * @returns {Promise<Failure>}
   */
  async reasonFor(error, file) {
    const { signal } = this.downloads;
    if (isFull(error)) return "full";
    try {
      const response = await fetch(file.url, { signal, cache: "no-store" });
      await response.blob();
      return response.ok || response.status === 404 ? "mismatch" : "interrupted";
    } catch {
      return signal.aborted ? "stopped" : "interrupted";
    }
  }

  /** For the pages that are opened later. @param {Failure | undefined} failure */
  async note(failure) {
    const key = failureKey(this.edition.root);
    try {
      const cache = await this.edition.openCache();
      await (failure ? cache.put(key, new Response(failure + location.search)) : cache.delete(key));
    } catch (error) {
      if (!isFull(error)) throw error;
    }
  }

  /** @param {Omit<News, "root">} news */
  async tell(news) {
    const root = this.edition.root.href;
    for (const page of await this.clients.matchAll({ includeUncontrolled: true }))
      if (this.edition.fileAt(new URL(page.url))) page.postMessage({ root, ...news });
  }
}
