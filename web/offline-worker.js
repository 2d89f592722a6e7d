// The service worker of one language's book. tools/book/offline.py writes `nbFiles` above it, so a
// new edition is a new worker. The browser lets it serve only when it has all its files and no page
// of the old edition is open, unless the reader asks for it sooner.

import { registerRoute } from "workbox-routing";

import { Edition } from "./offline/worker/edition.js";
import { Saver } from "./offline/worker/saver.js";

/** @import { Order } from "./offline/names.js" */
/** @import { File } from "./offline/worker/edition.js" */

const worker = /** @type {ServiceWorkerGlobalScope & {nbFiles: File[]}} */ (
  /** @type {unknown} */ (self)
);
const parts = new URLSearchParams(location.search).getAll("with");
const edition = new Edition(
  new URL(worker.registration.scope),
  worker.nbFiles.filter(({ part }) => !part || parts.includes(part)),
);
const saver = new Saver(edition, worker.clients);

worker.addEventListener("install", (event) => event.waitUntil(saver.save(event)));
worker.addEventListener("activate", (event) =>
  event.waitUntil(edition.precache.activate(event).then(() => worker.clients.claim())),
);

/**
 * While one of its pages is open, a removed worker is brought back by the next save, and is neither
 * installed nor activated again.
 * @param {ExtendableEvent} event
 */
async function repair(event) {
  await saver.save(event);
  await worker.clients.claim();
}

worker.addEventListener("message", (event) => {
  const order = /** @type {Order} */ (event.data);
  const obey = async () => {
    if (order === "stop") await saver.stop();
    if (order === "tell") await saver.tell({});
    if (order === "take over") await worker.skipWaiting();
    if (order === "repair") await repair(event).catch(() => {}); // the saver has reported it
    const count = order === "count" ? edition.bytesWithout(await edition.missing()) : undefined;
    event.ports[0]?.postMessage(count);
  };
  event.waitUntil(obey());
});

// Any other request, such as one for another folder of the site, is left to the browser.
registerRoute(
  ({ url }) => edition.fileAt(url),
  async ({ request, event, params }) => {
    // A page that only a newer edition has came from the server, and so must its scripts.
    const { clientId } = /** @type {FetchEvent} */ (event);
    const page = request.mode !== "navigate" && (await worker.clients.get(clientId));
    if (page && page.type === "window" && !edition.fileAt(new URL(page.url))) return fetch(request);
    return edition.respond(/** @type {File} */ (params), request, event);
  },
);
