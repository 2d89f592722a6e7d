// The saved copy of this language's book, as a page sees it and controls it.

import { cacheName, failureKey, withdrawnKey, WORKER } from "./names.js";

/** @import { Bytes, Failure, News, Order } from "./names.js" */

/**
 * @typedef {object} Status
 * @property {Bytes} [saved] How much of the edition that serves is in the cache.
 * @property {Bytes} [saving]
 * @property {boolean} [newer] A new edition is whole, and waits.
 * @property {boolean} [python] The edition that serves was saved with Python.
 * @property {boolean} [adding] The one that is being saved, or waits, adds Python to it.
 * @property {Failure | "refused"} [failure] Why the last save did not finish.
 * @property {boolean} [kept] The browser has promised not to delete the site's storage.
 * @property {boolean} [removed]
 */

export const isWhole = (/** @type {Status} */ { saved }) =>
  Boolean(saved && saved.done === saved.all);

/** A worker's query names the optional parts that it saves. */
const WITH_PYTHON = "?with=python";
/** @param {ServiceWorker | null | undefined} worker */
const hasPython = (worker) => Boolean(worker?.scriptURL.endsWith(WITH_PYTHON));

/** @type {Record<string, Status["failure"]>} */
const FAILURE_OF = {
  SecurityError: "refused",
  NotSupportedError: "refused",
  QuotaExceededError: "full",
};

/** @type {(worker: ServiceWorker, order: Order) => Promise<Bytes | undefined>} */
const ask = (worker, order) =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.addEventListener(
      "statechange",
      () => worker.state === "redundant" && resolve(undefined),
    );
    worker.postMessage(order, [port2]);
  });

/** @type {(worker: ServiceWorker | null | undefined, root: URL) => boolean} */
const belongs = (worker, root) => worker?.scriptURL.split("?")[0] === root.href + WORKER;

/** The newest first. @type {(registration?: ServiceWorkerRegistration) => ServiceWorker[]} */
const workersOf = (registration) =>
  [registration?.installing, registration?.waiting, registration?.active].flatMap((w) => w ?? []);

/**
 * Not `getRegistration`: during the first save of the Chinese book, Chromium answers that with the
 * English book's worker, whose folder is above.
 * @param {URL} root
 */
export async function registrationAt(root) {
  const all = await navigator.serviceWorker.getRegistrations();
  return all.find((each) => belongs(workersOf(each)[0], root));
}

export class Copy {
  /**
   * @param {URL} root
   * @param {{bytes: number, python: number}} sizes Of the edition that this page is from, and of
   *   its Python, which is 0 if the book was built without it.
   * @param {(status: Status) => void} show
   */
  constructor(root, sizes, show) {
    this.root = root;
    this.sizes = sizes;
    /** @type {boolean | undefined} The reader has asked for Python too, or has declined it. */
    this.wantsPython = undefined;
    this.show = show;
    /** @type {Status} */
    this.status = {};
    /** @type {Status["failure"]} One that the cache may have had no room to note. */
    this.heard = undefined;
    /** @type {symbol | undefined} The last press of Save, until a worker takes up the job. */
    this.starting = undefined;
    this.looks = 0;
    this.look = this.look.bind(this);

    const workers = navigator.serviceWorker;
    workers.addEventListener("message", ({ data }) => data?.root === root.href && this.hear(data));
    workers.startMessages();
    // This page must not load its remaining figures and scripts from the edition that took over.
    let served = belongs(workers.controller, root);
    workers.addEventListener("controllerchange", () => {
      if (served && this.status.saved) location.reload();
      served = belongs(workers.controller, root);
    });
    document.addEventListener("visibilitychange", this.look); // another tab may have removed it
  }

  /** What a save would store. */
  get bytes() {
    return this.sizes.bytes + (this.wantsPython || this.status.python ? this.sizes.python : 0);
  }

  /** @param {boolean} wanted */
  choosePython(wanted) {
    this.wantsPython = wanted;
    this.change({ adding: wanted });
  }

  /** @param {Status} changes */
  change(changes) {
    this.show(Object.assign(this.status, changes));
  }

  /** @param {News} news */
  hear({ progress, failure }) {
    this.heard = failure;
    if (!progress) return this.look();
    if (!this.status.saving) this.look();
    this.change({ saving: progress, failure: undefined, removed: false });
  }

  /** Find out how things stand, and look again whenever a worker changes its state. */
  async look() {
    const turn = ++this.looks;
    const registration = await registrationAt(this.root);
    const { installing, waiting, active } = registration ?? {};
    registration?.addEventListener("updatefound", this.look);
    for (const each of workersOf(registration)) each.addEventListener("statechange", this.look);
    const saved = active ? await ask(active, "count") : undefined;
    const note = await caches.match(failureKey(this.root), { cacheName: cacheName(this.root) });
    const noted = await note?.text();
    const kept = await navigator.storage?.persisted?.();
    if (turn !== this.looks) return;
    if (noted?.endsWith(WITH_PYTHON)) this.wantsPython ??= true;
    // An edition that lacks files is not worth keeping. One that was removed can return like that.
    const takesOver = waiting && !isWhole({ saved });
    if (takesOver) waiting.postMessage("take over");
    const withPython = this.starting ? this.wantsPython : hasPython(installing ?? waiting);
    const busy = this.starting || installing || takesOver;
    this.change({
      saved,
      saving: busy ? (this.status.saving ?? { done: 0, all: this.bytes }) : undefined,
      newer: Boolean(waiting && !takesOver),
      python: hasPython(active),
      adding: !hasPython(active) && withPython,
      failure: busy ? undefined : (this.heard ?? /** @type {Failure} */ (noted?.split("?")[0])),
      kept,
    });
  }

  /** Save the book, or continue a save, or fetch a new edition, or replace files that were lost. */
  async save() {
    const press = Symbol();
    [this.starting, this.heard] = [press, undefined];
    this.change({ saving: { done: 0, all: this.bytes }, failure: undefined, removed: false });
    navigator.storage?.persist?.().then(this.look, this.look); // Firefox asks the reader
    try {
      const cache = await caches.open(cacheName(this.root)); // without it, a worker saves nothing
      const known = await registrationAt(this.root);
      const python = this.wantsPython || hasPython(known?.waiting ?? known?.active);
      const address = this.root + WORKER + (python ? WITH_PYTHON : "");
      await cache.delete(withdrawnKey(address));
      const registration = await navigator.serviceWorker.register(address, {
        updateViaCache: "none",
      });
      if (!registration.installing && this.starting === press) await registration.update();
      if (!this.starting) return this.stop(); // the reader stopped it while the server was slow
      if (this.starting !== press) return;
      const { installing, waiting, active } = registration;
      const newest = waiting ?? active;
      if (!installing && newest) await ask(newest, "repair");
    } catch (/** @type {any} */ error) {
      if (this.starting === press) this.heard = FAILURE_OF[error?.name] ?? "interrupted";
    }
    if (this.starting === press) this.starting = undefined;
    await this.look();
  }

  /** Stop downloading, and delete what this save has brought. What was saved before stays. */
  async stop() {
    const isPythonOnItsWay = this.starting && this.status.adding;
    this.starting = undefined;
    const active = (await this.halt())?.active;
    if (!active || (await ask(active, "count"))?.done === 0) return this.erase();
    if (isPythonOnItsWay) {
      const cache = await caches.open(cacheName(this.root));
      await cache.put(withdrawnKey(this.root + WORKER + WITH_PYTHON), new Response());
    }
    await this.look();
  }

  /** It gives the registration, once none of its workers is saving. */
  async halt() {
    const registration = await registrationAt(this.root);
    await Promise.all(workersOf(registration).map((each) => ask(each, "stop")));
    return registration;
  }

  async openNewer() {
    (await registrationAt(this.root))?.waiting?.postMessage("take over");
    // After a forced reload no worker serves this page, so the new one's start would not reload it.
    if (!belongs(navigator.serviceWorker.controller, this.root))
      navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  }

  async remove() {
    await this.erase();
    this.change({ removed: true });
  }

  async erase() {
    const registration = await this.halt();
    const active = registration?.active;
    await registration?.unregister();
    await caches.delete(cacheName(this.root));
    active?.postMessage("tell"); // it lives on while another tab is open
    this.heard = undefined;
    await this.look();
  }
}
