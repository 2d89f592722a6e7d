// Read a number as a student types it. Every character is understood, or the text is refused.
// nbcore/practice/typed.py is the same grammar. Both run tests/cases/typed.json.

/**
 * @typedef {object} Typed
 * @property {number} value
 * @property {number} halfUnit Half a unit of its last digit. A fraction is exact, and has 0.
 * @property {number} digits Its significant digits.
 * @property {boolean} approximate Whether it has a decimal in it, which may have been rounded.
 * @property {string} bound The sign of an inequality, such as the ">" of "p > 0.9".
 */
/** @typedef {"unreadable" | "ambiguous" | "unequal"} Refusal */

const LONGEST = 200;
/** Numbers that differ by less than this, relatively, are the same number. */
export const SAME = 1e-9;
/** A decimal may be this far off, relatively, because the student rounded along the way. */
export const SLACK = 0.002;

/** @type {Record<string, number>} */
const CONSTANTS = { e: Math.E, π: Math.PI };
/** @type {Record<string, (x: number) => number>} */
const FUNCTIONS = { ln: Math.log, log: Math.log, exp: (x) => raised(Math.E, x), "√": Math.sqrt };
/** @type {Record<string, string>} */
const CLOSING = { "(": ")", "[": "]", "{": "}" };
/** @type {Record<string, number>} */
const PARTS = { "%": 100, "‰": 1000 };

/** @type {(from: string, to: string) => (text: string) => string} */
const translator = (from, to) => (text) => [...text].map((c) => to[from.indexOf(c)] ?? c).join("");
// A Chinese keyboard gives 。 、 【 】 《 》 and …… for the keys . / [ ] < > and ^.
const plainSymbols = translator("−–—×✕∗·⋅÷⁄∕、。【】《》⩽⩾~约", "---*****////.[]<>≤≥≈≈");
const lowered = translator("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-");
const SPELLINGS = {
  "**": "^",
  "……": "^",
  "<=": "≤",
  ">=": "≥",
  sqrt: "√",
  根号: "√",
  pi: "π",
  percent: "%",
  "per cent": "%",
  负: "-",
  两: "二",
  " in ": "/",
  " out of ": "/",
};
const ONES = ["", ..."一二三四五六七八九"];
const TENS = ["", "十", ...ONES.slice(2).map((digit) => `${digit}十`)];
/** From 0 to 99. A pinyin keyboard gives 八分之三 for 3/8. Larger numbers are typed in digits. */
const NUMERALS = TENS.flatMap((tens) => ONES.map((ones) => tens + ones || "零"));
const NUMERAL =
  /(^|[ =≈-]|分之)([零一二三四五六七八九十]+)(?:点([零一二三四五六七八九]+))?(?=$|[ =≈]|分之)/g;
/** Words around a number that do not change it. A unit such as kg might, and is refused. */
const BEFORE =
  /^(?:(?:(?:the )?answer(?: is)?|it is|答案?[是为]?|结果[是为]?) ?:? ?)?(?:about|approx(?:imately|\.)?|around|roughly|大?约(?:等于|为|是)|大约|大概是?|等于)? ?/;
const AFTER =
  /(?: ?(?:times|rows|words|people|parameters|nats|个?参数|个?样本|[个次倍种条位封人]))?(?:左右)?$/;

const DECIMAL = String.raw`(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
const FRACTION = /^(\d*) ?([¼-¾⅐-⅞])$/;
const RAISED = /[⁺⁻]?[⁰¹²³⁴-⁹]+/;
const TOKEN = RegExp(`(?:\\d+ ?)?[¼-¾⅐-⅞]|${DECIMAL}|${RAISED.source}|ln|log|exp|[^ ]`, "g");
/** What may stand before the number: "λ =", "P(good | x) ≈", "p >", or the sign alone. */
const OPENING =
  /^(?:(?!ln|log|exp|e\b|π|百分之)[a-zα-ω一-鿿][a-zα-ω一-鿿\d_]* ?(?:\([^()]*\) ?)?)?([=≈<>≤≥])/;

class Refused extends Error {}

/** @type {(why: Refusal) => never} */
const refuse = (why) => {
  throw new Refused(why);
};

/** @type {(number: Typed, target: number, gap?: number) => boolean} */
export const near = (number, target, gap = 0) =>
  Math.abs(number.value - target) <= gap + SAME * Math.abs(target);

/**
 * Whether the number is the target, however roughly it was rounded.
 * @type {(number: Typed, target: number) => boolean}
 */
export const couldBe = (number, target) =>
  near(
    number,
    target,
    number.approximate ? Math.max(number.halfUnit, SLACK * Math.abs(target)) : 0,
  );

/** @type {Map<string, Typed | Refusal>} The diagnosis reads an entry again for each slip. */
const alreadyRead = new Map();

/**
 * A number, a percentage or a little arithmetic. For anything else, why it is refused.
 * @type {(typed: string) => Readonly<Typed> | Refusal}
 */
export function readNumber(typed) {
  const number = alreadyRead.get(typed) ?? Object.freeze(parsed(typed));
  if (alreadyRead.size > 1024) alreadyRead.clear();
  alreadyRead.set(typed, number);
  return number;
}

/** @type {(typed: string) => Typed | Refusal} */
function parsed(typed) {
  try {
    const text = tidied(typed);
    // The same number again, as in "0.6 (60%)" and "1/4 or 0.25". Otherwise brackets multiply.
    const [, first, again] = text.match(/^([^()]*[\d%])(?: or | \(|\((?=.*%))([^()]+)\)?$/) ?? [];
    const restated = first !== again && readNumber(`${first}=${again}`);
    if (typeof restated === "object") return restated;
    const [opening, sign] = text.match(OPENING) ?? ["", ""];
    const sides = text.slice(opening.length).split(/[=≈]/).map(side);
    const [best] = sides.sort((a, b) => +a.approximate - +b.approximate || a.halfUnit - b.halfUnit);
    if (!sides.every((each) => couldBe(each, best.value))) return "unequal";
    return { ...best, bound: sign.replace(/[=≈]/, "") };
  } catch (error) {
    if (error instanceof Refused) return /** @type {Refusal} */ (error.message);
    throw error;
  }
}

/**
 * The text with one spelling for each symbol.
 * @param {string} text
 */
function tidied(text) {
  if (text.length > LONGEST) refuse("unreadable");
  text = text.replace(/[ \t\r\n\xa0\u2009\u202f\u3000]+/g, " ").replace(/^ | $/g, "");
  text = text.replace(/ ?(\.{3}|…+|[.。])$/, ""); // these end a sentence, or cut the digits
  if (/(^|[^\d.])0·\d|^\d+·\d+%?$/.test(text)) refuse("ambiguous"); // a point, or a product?
  text = text.replace(/[！-～]/g, (wide) => wide.normalize("NFKC")).toLowerCase();
  text = plainSymbols(text.replace(BEFORE, "").replace(AFTER, ""));
  if (/[*x] ?10-\d+$/.test(text)) refuse("ambiguous"); // a pasted power, or a difference?
  for (const [spelling, symbol] of Object.entries(SPELLINGS))
    text = text.replaceAll(spelling, symbol);
  return text.replace(NUMERAL, (all, before, whole, decimals = "") => {
    const point = decimals && `.${[...decimals].map((digit) => NUMERALS.indexOf(digit)).join("")}`;
    return NUMERALS.includes(whole) ? before + NUMERALS.indexOf(whole) + point : all;
  });
}

/**
 * One side of an equation.
 * @type {(text: string) => Typed}
 */
function side(text) {
  text = text
    .replace(/[\d.,]*,[\d.,]*/g, withoutCommas)
    .replace(/^ ?(\d+) ?分之 ?(\d+) ?$/, "$2/$1")
    .replace(/^ ?百分之 ?([\d.]+) ?$/, "$1%");
  const tokens = [...text.matchAll(TOKEN)].map(([token]) => (token === "x" ? "*" : token));
  const left = [...tokens].reverse();
  const value = sum(left);
  if (left.length) refuse("unreadable");

  // A decimal has the same digits however it is bracketed, signed or scaled by a power of ten.
  const written = lowered(tokens.map((token) => token.replace(RAISED, "^$&")).join(""));
  const plain = written
    .replace(/[[\](){}]/g, "")
    .match(/^(?:10\^[+-]?\d+\*)?[+-]*(\d*)\.?(\d*)(?:e[+-]?\d+|\*10\^[+-]?\d+)?[%‰]?$/);
  const number = {
    value,
    halfUnit: 0,
    digits: Infinity,
    approximate: text.includes("."),
    bound: "",
  };
  if (!plain || tokens.includes("e")) return number;
  const figures = (plain[1] + plain[2]).replace(/^0+/, "");
  // The value of the last digit. It is no power of ten if brackets stood for a product, as in 2(3).
  const last = figures
    ? Math.log10(Math.abs(value)) - Math.log10(Number(figures))
    : -plain[2].length - 2 * Number(tokens.includes("%"));
  if (!(Math.abs(last - Math.round(last)) <= 1e-9)) return number;
  return {
    ...number,
    halfUnit: Number(`0.5e${Math.round(last)}`),
    digits: figures.length,
    approximate: number.approximate || last < -0.5,
  };
}

/**
 * Commas part thousands, as in this book. One that cannot do so is a decimal point.
 * @param {string} number
 */
function withoutCommas(number) {
  if (/^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(number)) return number.replaceAll(",", "");
  if (/^(0,\d+|\d+,\d{1,2})$/.test(number)) return number.replace(",", ".");
  return refuse("ambiguous");
}

// Arithmetic, by recursive descent. The next token is the last of the list.

/** @type {(tokens: string[], ...symbols: string[]) => boolean} */
const nextIs = (tokens, ...symbols) => symbols.includes(tokens[tokens.length - 1]);

/** @type {(tokens: string[], ...symbols: string[]) => string} */
const take = (tokens, ...symbols) => (nextIs(tokens, ...symbols) && tokens.pop()) || "";

/** @param {string[]} tokens */
const bracketFollows = (tokens) => nextIs(tokens, ...Object.keys(CLOSING));

/**
 * Whether a product goes on with no sign, as in 2π. The e of "2e" is an unfinished 2e3.
 * @param {string[]} tokens
 */
const factorFollows = (tokens) =>
  bracketFollows(tokens) ||
  nextIs(tokens, ...Object.keys(FUNCTIONS), "π") ||
  tokens.slice(-2).join("") === "^e";

/** @type {(tokens: string[]) => number} */
function sum(tokens) {
  let value = product(tokens);
  for (let sign; (sign = take(tokens, "+", "-"));)
    value += product(tokens) * (sign === "+" ? 1 : -1);
  return finite(value);
}

/** @type {(tokens: string[]) => number} */
function product(tokens) {
  let value = power(tokens);
  for (let sign; (sign = take(tokens, "*", "/")) || factorFollows(tokens);) {
    value = finite(sign === "/" ? value / power(tokens) : value * power(tokens));
    if (sign === "/" && factorFollows(tokens)) refuse("ambiguous"); // 1/2π
  }
  return value;
}

/** @type {(tokens: string[]) => number} */
function power(tokens) {
  const sign = take(tokens, "+", "-");
  if (sign) return power(tokens) * (sign === "+" ? 1 : -1);
  let value = atom(tokens) / (PARTS[take(tokens, ...Object.keys(PARTS))] ?? 1);
  if (RAISED.test(tokens[tokens.length - 1] ?? ""))
    return raised(value, Number(lowered(tokens.pop() ?? ""))) / (take(tokens, "%") ? 100 : 1);
  if (take(tokens, "^")) {
    value = raised(value, power(tokens));
    if (factorFollows(tokens) && !bracketFollows(tokens)) refuse("ambiguous"); // e^2π
  }
  return value;
}

/** @type {(tokens: string[]) => number} */
function atom(tokens) {
  const token = tokens.pop() ?? "";
  if (token in CLOSING) {
    const value = sum(tokens);
    return take(tokens, CLOSING[token]) ? value : refuse("unreadable");
  }
  if (token in FUNCTIONS) {
    const bracketed = bracketFollows(tokens);
    const argument = bracketed ? atom(tokens) : power(tokens);
    if (!bracketed && (nextIs(tokens, "*", "/") || factorFollows(tokens))) refuse("ambiguous"); // √2π
    return finite(FUNCTIONS[token](argument));
  }
  if (token in CONSTANTS) return CONSTANTS[token];
  const mixed = token.match(FRACTION);
  if (mixed) {
    const [top, bottom] = mixed[2].normalize("NFKC").split("⁄").map(Number);
    return Number(mixed[1]) + top / bottom;
  }
  if (!RegExp(`^${DECIMAL}$`).test(token)) refuse("unreadable");
  return finite(Number(token), /^[0.]*[1-9]/.test(token));
}

/** @type {(base: number, exponent: number) => number} */
const raised = (base, exponent) => finite(base ** exponent, base !== 0);

/**
 * The value, unless it is undefined, or too large or too small for a float.
 * @type {(value: number, nonzero?: boolean) => number}
 */
const finite = (value, nonzero = false) =>
  !Number.isFinite(value) || (nonzero && value === 0) ? refuse("unreadable") : value;
