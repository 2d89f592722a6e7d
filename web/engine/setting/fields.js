// The fields of a problem file, which differ from student to student: {0.1 to 0.4}, {sunny or rain},
// {p = 80% to 95% step 5%}, and then {p} or {1 - p}. Lecturers' files hold this notation.

import { say } from "../../kit/language.js";
import { readNumber } from "../../kit/typed.js";
import { faultOn } from "../remarks.js";

/** @import { Dice } from "../draw.js" */
/** @import { Place } from "../remarks.js" */

const FIELD = /(\\?)[{｛]([^{}｛｝]*)[}｝]|\\([{｛])/g;
const NAMED = /^(\p{L}[\p{L}\d_]*)\s*=\s*(.+)$/u;
const NAME = /\p{L}[\p{L}\d_]*/gu;
const NUMBER = String.raw`(-?\d{1,9}(?:\.\d{1,9})?|-?\.\d{1,9})\s*(%?)`;
const RANGE = RegExp(
  `^${NUMBER}\\s*(?:to|到|至)\\s*${NUMBER}(?:,?\\s*(?:step|步长)\\s*${NUMBER})?$`,
  "i",
);
const OR = /\s+or\s+|\s*或\s*/i;

/** @param {string} inside */
const plain = (inside) => inside.replace(/[！-～]/g, (wide) => wide.normalize("NFKC")).trim();

/**
 * A value of a range or of a list, if the text is one. A range moves in its last decimal place.
 * @type {(text: string, place: Place, dice: Dice) => string | undefined}
 */
function drawnFrom(text, place, dice) {
  const [, from, unit, to, otherUnit, step, stepUnit] = RANGE.exec(text) ?? [];
  if (!from)
    return OR.test(text) && text.split(OR).every(Boolean) ? dice.pick(text.split(OR)) : undefined;
  const places = Math.max(...[from, to, step ?? ""].map((each) => each.split(".")[1]?.length ?? 0));
  const [low, high, by] = [from, to, step ?? 10 ** -places].map((x) =>
    Math.round(+x * 10 ** places),
  );
  if (
    low >= high ||
    by <= 0 ||
    by > high - low ||
    unit !== otherUnit ||
    (step && stepUnit !== unit)
  )
    throw faultOn(
      "bad range",
      place,
      say(
        "A range goes from a smaller number to a larger one, by a step that fits between them. If one of its numbers has %, all must have it.",
      ),
    );
  return `${(low + by * dice.whole(0, Math.floor((high - low) / by))) / 10 ** places}${unit}`;
}

/**
 * Arithmetic on named values. It is a percentage if they all are.
 * @type {(text: string, values: Map<string, string>) => string | undefined}
 */
function calculated(text, values) {
  const used = (text.match(NAME) ?? []).flatMap((name) => values.get(name) ?? []);
  const number = readNumber(
    text.replace(NAME, (name) => (values.has(name) ? `(${values.get(name)})` : name)),
  );
  if (used.length === 0 || typeof number === "string") return;
  const isShare = used.every((value) => value.endsWith("%"));
  const x = number.value * (isShare ? 100 : 1);
  const bottom = [...Array(1000).keys()].find(
    (d) => d && Math.abs(x * d - Math.round(x * d)) < 1e-9,
  );
  const decimal = +x.toPrecision(10);
  if (bottom && 1e9 % bottom && !isShare) return `${Math.round(x * bottom)}/${bottom}`;
  return `${Math.abs(decimal) < 1e-12 ? 0 : decimal}${isShare ? "%" : ""}`;
}

/**
 * The lines with a value in each field, and the fields that each line has, by name. A field with no
 * name is listed as "". Braces stay if they belong to LaTeX or to a set, or follow a backslash.
 * @type {(lines: Place[], dice: Dice) => (Place & {fields: string[]})[]}
 */
export function filled(lines, dice) {
  /** @type {Map<string, string>} */
  const values = new Map();
  for (const place of lines)
    for (const [, escape, inside = ""] of place.text.matchAll(FIELD)) {
      const [, name, text] = NAMED.exec(plain(inside)) ?? [];
      const value = name && !escape && drawnFrom(text, place, dice);
      if (value && values.has(name))
        throw faultOn("same name", place, say("“{name}” is given twice.", { name }));
      if (value) values.set(name, value);
    }
  return lines.map((place) => {
    /** @type {string[]} */
    const fields = [];
    const text = place.text.replace(FIELD, (whole, escape, inside, lone, at) => {
      if (escape || lone) return whole.slice(1);
      const own = plain(inside);
      const [, name = own, range] = NAMED.exec(own) ?? [];
      const isKept = /(?:\\[a-z]+|\bPr?|[}_^])$/i.test(place.text.slice(0, at));
      const isDrawn = range === undefined || RANGE.test(range) || OR.test(range);
      const value =
        (isDrawn && values.get(name)) || (drawnFrom(own, place, dice) ?? calculated(own, values));
      if (value === undefined && (isKept || /[,，、]/.test(own))) return whole;
      if (value === undefined)
        throw faultOn(
          "bad field",
          { ...place, text: whole },
          say(
            "Write a range as {{0.1 to 0.4}}, a choice as {{a or b}}, and a named one as {{p = 1 to 5}}, which {{p}} then repeats. For a plain brace, put a backslash before it.",
          ),
        );
      fields.push(
        values.has(name) ? name : (own.match(NAME)?.find((each) => values.has(each)) ?? ""),
      );
      return value;
    });
    return { ...place, text, fields };
  });
}
