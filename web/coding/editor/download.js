// Load a part of Python from the scripts that tools/book/coding/runtime.py cut it into.

import { h } from "../../kit/elements.js";

/** @import { Bytes } from "../../offline/names.js" */
/** @typedef {Record<string, [script: string, bytes: number][]>} Part Each file's pieces. */
/** @typedef {Record<string, ArrayBuffer>} Files */

const AT_ONCE = 4;
const folder = /** @type {HTMLScriptElement} */ (document.currentScript).src;

/** @type {Map<string, Promise<Uint8Array<ArrayBuffer>>>} So that another try continues. */
const pieces = new Map();

/** @param {string} text */
function decoded(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** @param {string} name */
function piece(name) {
  const found =
    pieces.get(name) ??
    new Promise((resolve, reject) => {
      const end = () => {
        script.remove();
        const text = /** @type {any} */ (script).piece;
        if (text) return resolve(decoded(text));
        pieces.delete(name);
        reject(new Error(name));
      };
      const script = h("script", { src: new URL(name, folder).href, onload: end, onerror: end });
      document.head.append(script);
    });
  pieces.set(name, found);
  return found;
}

/** @param {Part} part */
export const sizeOf = (part) =>
  Object.values(part)
    .flat()
    .reduce((sum, [, bytes]) => sum + bytes, 0);

/**
 * After the signal, or a failure, no further piece is asked for.
 * @type {(part: Part, signal: AbortSignal, report: (bytes: Bytes) => void) => Promise<void>}
 */
export async function download(part, signal, report) {
  const waiting = Object.values(part).flat();
  const bytes = { done: 0, all: sizeOf(part) };
  let failed = false;
  const work = async () => {
    for (let next; !signal.aborted && !failed && (next = waiting.shift());) {
      report(bytes);
      await piece(next[0]).catch((error) => ((failed = true), Promise.reject(error)));
      bytes.done += next[1];
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

/** @type {(part: Part) => Promise<Files>} */
export async function unpack(part) {
  const files = Object.entries(part).map(async ([file, names]) => {
    const packed = new Blob(await Promise.all(names.map(([name]) => piece(name)))).stream();
    const plain = packed.pipeThrough(new DecompressionStream("gzip"));
    return [file, await new Response(plain).arrayBuffer()];
  });
  return Object.fromEntries(await Promise.all(files));
}
