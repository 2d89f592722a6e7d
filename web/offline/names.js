// What a page and its service worker agree on.

/** The worker's file. It is in an edition's front folder, which is therefore its scope. */
export const WORKER = "offline-worker.js";

/** A site shares its caches among all its folders, so the name has the folder. @param {URL} root */
export const cacheName = (root) => `nbcore-offline ${root.pathname}`;

/**
 * From the start of a save until it succeeds or is stopped, the cache holds a `Failure` here,
 * followed by the worker's query.
 * @param {URL} root
 */
export const failureKey = (root) => new URL("offline-failure", root).href;

/**
 * The cache holds this if the reader pressed Stop before the worker at that address had arrived.
 * @param {string} address
 */
export const withdrawnKey = (address) => `${address}-withdrawn`;

/** @typedef {"interrupted" | "full" | "mismatch" | "stopped"} Failure */
/** @typedef {{done: number, all: number}} Bytes */
/** @typedef {"count" | "repair" | "stop" | "take over" | "tell"} Order From a page to a worker. */
/**
 * @typedef {{root: string, progress?: Bytes, failure?: Failure}} News From a worker to every page.
 *   With neither `progress` nor `failure`, a save has succeeded or the copy is removed.
 */
