// A sheet as the fragment of an address. A browser never sends a fragment to the server.

import { deflate, inflate } from "pako";

import { recorded, restored } from "./record.js";
import { NO_WORKING, VERSION } from "../table-form/sheet.js";

/** @import { Sheet } from "../table-form/sheet.js" */

/** Characters in a fragment. This also bounds what a link can unpack to. */
export const LONGEST_LINK = 30_000;

/**
 * The fragment, or undefined if it would be too long. It leaves out the reader's own working.
 * @param {Sheet} sheet
 */
export function fragmentOf(sheet) {
  const bytes = deflate(JSON.stringify({ ...recorded(sheet), ...NO_WORKING }), { level: 6 });
  if (bytes.length > LONGEST_LINK) return;
  const base64 = btoa(String.fromCharCode(...bytes));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  // A chat program may take a last - or _ for punctuation, so a letter ends the link.
  const fragment = `#table-${VERSION}-${data}z`;
  return fragment.length <= LONGEST_LINK ? fragment : undefined;
}

/**
 * The sheet in a fragment, or why there is none. An ordinary anchor gives undefined.
 * @type {(fragment: string) => Sheet | "damaged" | "newer" | undefined}
 */
export function sheetIn(fragment) {
  const [, version, data] = /^#table-(\d+)-?([\w-]*)/.exec(fragment) ?? [];
  if (version === undefined) return;
  if (Number(version) > VERSION) return "newer";
  if (fragment.length > LONGEST_LINK) return "damaged";
  try {
    const binary = atob(data.slice(0, -1).replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (c) => c.charCodeAt(0));
    return restored(JSON.parse(inflate(bytes, { to: "string" }))) ?? "damaged";
  } catch {
    return "damaged"; // zlib's checksum finds a changed character, as well as a lost end
  }
}
