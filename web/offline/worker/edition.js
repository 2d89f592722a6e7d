// One edition's files in the cache. Workbox keys each by its hash, so a new edition is stored beside
// the old one, shares the files that did not change, and deletes the others when it takes over.

import { PrecacheController } from "workbox-precaching";

import { cacheName } from "../names.js";

/** @typedef {{url: string, integrity: string, bytes: number, part?: string}} File */

export class Edition {
  /**
   * @param {URL} root
   * @param {File[]} files
   */
  constructor(root, files) {
    this.root = root;
    this.files = files.map((file) => ({ ...file, url: new URL(file.url, root).href }));
    this.byPath = new Map(this.files.map((file) => [new URL(file.url).pathname, file]));
    this.precache = new PrecacheController({ cacheName: cacheName(root) });
    this.precache.addToCacheList(
      this.files.map(({ url, integrity }) => ({ url, revision: integrity })),
    );
  }

  /** The query is ignored, and a host may leave out ".html" or "index.html". @param {URL} url */
  fileAt({ origin, pathname }) {
    if (origin !== this.root.origin) return undefined;
    const ending = pathname.endsWith("/") ? "index.html" : ".html";
    return this.byPath.get(pathname) ?? this.byPath.get(pathname + ending);
  }

  /** @param {File} file */
  keyOf(file) {
    return /** @type {string} */ (this.precache.getCacheKeyForURL(file.url));
  }

  hasCache() {
    return caches.has(cacheName(this.root));
  }

  openCache() {
    return caches.open(cacheName(this.root));
  }

  async missing() {
    if (!(await this.hasCache())) return this.files;
    const stored = new Set((await (await this.openCache()).keys()).map(({ url }) => url));
    return this.files.filter((file) => !stored.has(this.keyOf(file)));
  }

  /** @param {File[]} missing */
  bytesWithout(missing) {
    const sum = (/** @type {File[]} */ files) => files.reduce((n, { bytes }) => n + bytes, 0);
    return { done: sum(this.files) - sum(missing), all: sum(this.files) };
  }

  /**
   * Store a file. The browser refuses one whose hash differs, such as that of another edition.
   * @param {File} file
   * @param {ExtendableEvent} event
   * @param {AbortSignal} signal
   */
  async download(file, event, signal) {
    const { url, integrity } = file;
    const request = new Request(url, { integrity, signal, cache: "reload" });
    const params = { cacheKey: this.keyOf(file), integrity };
    await Promise.all(this.precache.strategy.handleAll({ request, event, params }));
  }

  /**
   * The saved file, or else the server's. That is not stored, since the copy may have been removed.
   * @param {File} file
   * @param {Request} request
   * @param {ExtendableEvent} event
   */
  respond(file, request, event) {
    const params = { cacheKey: this.keyOf(file) };
    return this.precache.strategy.handle({ request, event, params });
  }
}
