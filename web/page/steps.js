// Do long work in short steps, so that the page can be read and scrolled meanwhile.

/** Let the browser paint and answer the reader. A timer would crawl in a background tab. */
export const pause = () =>
  new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resume;
    port2.postMessage(0);
  });

let jobs = 0;

/**
 * Meanwhile <html> has `data-busy`, which is what `settle` in tools/browser.py waits on.
 * @param {() => Promise<void>} job
 */
export async function busyWith(job) {
  document.documentElement.toggleAttribute("data-busy", ++jobs > 0);
  await job();
  document.documentElement.toggleAttribute("data-busy", --jobs > 0);
}

/** @type {<E extends Element>(elements: E[]) => E[]} */
export const nearestFirst = (elements) =>
  elements
    .map((element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return { element, distance: Math.max(0, top, -bottom) };
    })
    .sort((a, b) => a.distance - b.distance)
    .map(({ element }) => element);
