// A file's bytes as text, in the encoding that the reader names.

import { phrase, say } from "../kit/language.js";
import { LIMITS, tooLarge } from "../engine/limits.js";
import { Fault, brief } from "../engine/remarks.js";

export const ENCODINGS = {
  "utf-8": phrase("UTF-8"),
  gb18030: phrase("GBK, as Chinese Excel saves"),
  big5: phrase("Big5, traditional Chinese"),
  "utf-16le": phrase("UTF-16, Excel's Unicode text"),
  shift_jis: phrase("Shift-JIS, Japanese"),
  "euc-kr": phrase("CP949, Korean"),
  "windows-1252": phrase("Windows-1252, Western European"),
};

/** No encoding takes more bytes than this for one character of a JavaScript string. */
const WIDEST = 4;

/** @param {File} file */
export const bytesOf = (file) =>
  file.arrayBuffer().catch(() => {
    const name = brief(file.name);
    throw new Fault("unread", say("The browser could not read “{name}”. Open it again.", { name }));
  });

/** @type {(file: File, encoding: string) => Promise<string>} */
export async function textOf(file, encoding) {
  const name = brief(file.name);
  if (/\.(xls[xmb]?|ods|et|numbers)$/i.test(file.name)) {
    const message = say(
      "“{name}” is a workbook. Copy its cells and paste them into the box, or save it as CSV.",
      { name },
    );
    throw new Fault("workbook", message);
  }
  if (file.size > WIDEST * LIMITS.characters) throw tooLarge("characters");
  const bytes = await bytesOf(file);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const message = say(
      "“{name}” is not text in the encoding {encoding}. Choose the file's encoding in the menu, and check that the table reads rightly. Chinese Excel saves GBK.",
      { name, encoding: encoding.toUpperCase() },
    );
    throw new Fault("encoding", message);
  }
}
