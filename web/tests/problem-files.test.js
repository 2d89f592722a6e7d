// A lecturer's problem files: their notation, their variants, and the calculator's copy of them.

import assert from "node:assert/strict";
import { test } from "node:test";

import { EXAMPLES } from "../calculator/examples.js";
import { fragmentOf } from "../calculator/link.js";
import { problemFile, problemShown, readProblemFile } from "../calculator/problem-file.js";
import { BLANK } from "../table-form/sheet.js";
import { askedLines, check, keyOf } from "../engine/check.js";
import { DRAWN_FORMS, Dice, draw } from "../engine/draw.js";
import { AUTOMATIC } from "../engine/read/reading.js";
import { partsOf } from "../engine/setting/asked.js";
import { filled } from "../engine/setting/fields.js";
import { posed } from "../engine/setting/posed.js";
import { variantsOf } from "../engine/setting/variants.js";
import { waysIn } from "../engine/setting/ways.js";
import { solve } from "../engine/solve.js";

/** " / " starts a line. */
const opened = (file) => variantsOf(readProblemFile(file.replaceAll(" / ", "\n")), false);

function set(variant) {
  const attempt = solve(variant.problem);
  const parts = partsOf(variant.problem, attempt, variant.steps);
  const values = parts.map(({ lines }) => lines.map(({ entries }) => entries.map(({ x }) => x)));
  return { attempt, parts, values, ...posed(variant, attempt, parts) };
}
const first = (file) => set(opened(file).variant("0"));
function several(file, count = 30) {
  const { variant } = opened(file);
  return Array.from({ length: count }, (_, n) => set(variant(`${n}`)));
}

const SPAM = "P(spam) = 0.4 / P(w | spam) = 0.8 / P(w | ham) = 0.1 / P(spam | w) = ?";
const TABLE = "a, b, class / x, u, yes / x, v, yes / y, u, yes / y, v, no / z, v, no / x, u, no";

for (const [text, expected] of [
  ["{1 to 3}", "1|2|3"],
  ["{0.1 to 0.3}", "0.1|0.2|0.3"],
  ["{0.1 to 0.25 step 0.1}", "0.1|0.2"],
  ["{-1 to 1}", "-1|0|1"],
  ["｛80％ 到 90％ 步长 5％｝", "80%|85%|90%"],
  ["{not rain or 1/3}", "1/3|not rain"],
  ["{1 - p} {p = 0.7 or 0.9} {p}", "0.1 0.9 0.9|0.3 0.7 0.7"],
  ["{p = 1/3 or 1/4} {1 - p}", "1/3 2/3|1/4 0.75"],
  ["{p = 5% to 6%} {1 - p}", "5% 95%|6% 94%"],
  ["{m = -3 or 2} {2 * m}", "-3 -6|2 4"],
  ["\\frac{1}{2} x = {1, 2} ω_{1} \\{1 to 2}", "\\frac{1}{2} x = {1, 2} ω_{1} {1 to 2}"],
])
  test(`the fields of ${text}`, () => {
    const dice = new Dice(text);
    const found = Array.from({ length: 60 }, () => filled([{ line: 1, text }], dice)[0].text);
    assert.equal([...new Set(found)].sort().join("|"), expected);
  });

for (const [file, line, words] of [
  [`@points: many / ${SPAM}`, 1, "@points: 7.5"],
  [`@points: 0 / ${SPAM}`, 1, "@points: 7.5"],
  [`${SPAM} / @points: 1 / @points: 2`, 5, "twice"],
  [`# note / @point value: 3 / ${SPAM}`, 2, "@points: 7.5"],
  [`@marks: 3 / ${SPAM}`, 1, "The options are"],
  [`@version: 2 / @colour: red / ${SPAM}`, 1, "newer edition"],
  [`@wording: Mail. / ${SPAM}`, 2, "empty line"],
  [`@steps: posterior, answer / ${SPAM}`, 1, "“answer” is none"],
  [`@steps: risk / ${SPAM}`, 1, "only these steps: prior, conditional, score, posterior, verdict"],
  [`@givens: hidden / ${SPAM}`, 1, "only if a wording"],
  [
    `@givens: hidden / @wording: Mail. /  / ${SPAM.replace("0.8", "{0.7 to 0.9}")}`,
    5,
    "no student would see",
  ],
  [`@wording: It is {q}. /  / ${SPAM}`, 1, "{q}"],
  [`@points: 1 / ${SPAM.replace("0.8", "{0.9 to 0.7}")}`, 3, "smaller number"],
  [`@points: 1 / ${SPAM.replace("0.8", "{70 to 90%}")}`, 3, "all must have it"],
  [SPAM.replace("0.8", "{0.9-0.7}"), 2, "Write a range"],
  [SPAM.replace("0.8", "{2 to 5}"), 2, "Line 2"],
  [SPAM.replace("0.8", "{p = 1 to 2}").replace("0.1", "{p = 1 to 2}"), 3, "twice"],
  [`@wording: It is {0.7 to 0.9}. /  / ${SPAM.replace("0.8", "{0.7 to 0.9}")}`, 1, "only repeat"],
  [`@wording: Find it.  # It is 0.842 /  / ${SPAM}`, 1, "Students would see"],
  [`@wording: Find /  it. #0.842 /  / ${SPAM}`, 2, "Students would see"],
  [`@题干：分类。＃答案是垃圾 /  / ${SPAM}`, 1, "Students would see"],
  ["@remarks: accepted / a: x y / b: y z / ?: x x #surely", 4, "Students would see"],
  [`@rows: 3 / ${SPAM}`, 1, "can be sampled"],
  [`@rows: 6 / ${TABLE}`, 1, "at most 5"],
  [`@points: 1 / ${TABLE} / x, w, ?`, 9, "@remarks: accepted"],
  [`@points: 1 / ${TABLE} / X, u, no / x, u, ?`, 9, "spell them alike"],
  [`@choices: {"smoothing": 1} / ${SPAM}`, 1, "did not write it"],
  [`@choices: {"smothing": "1"} / ${SPAM}`, 1, "did not write it"],
  ["# note / https://example.org/calculator.html#table-2-eJyz", 2, "link is damaged"],
  [TABLE, undefined, "Nothing is asked"],
  ["P(a) = 0.5 / P(x | a) = 0.2 / P(x | b) = 0.2 / P(a | x) = ?", undefined, "tie"],
  ["P(a) = 0.5 / P(x | a) = {p = 0.1 to 0.9} / P(x | b) = {p} / P(a | x) = ?", undefined, "tie"],
])
  test(`a fault names its line: ${file}`, () => {
    assert.throws(
      () => opened(file),
      (fault) =>
        assert.deepEqual(
          [fault.line, fault.message.includes(words)],
          [line, true],
          fault.message,
        ) ?? true,
    );
  });

test("no variant is near a tie, or has a number that hides a slip", () => {
  const file =
    "P(a) = {0.3 to 0.7} / P(x | a) = {0.3 to 0.7} / P(x | b) = {0.3 to 0.7} / P(a | ¬x) = ?";
  const all = several(file, 80).map(({ values: [lines] }) => lines);
  assert.ok(new Set(all.map(String)).size > 30);
  for (const [[prior], conditionals, , [a, b]] of all) {
    assert.notEqual(prior, 0.5); // the other class's prior would give the same
    assert.notDeepEqual(conditionals, [0.5, 0.5]); // and so would a complement that is not taken
    assert.ok(Math.abs(a - b) > 0.025);
  }
});

test("a sample has rows of the table, every class, and a query that is none of them", () => {
  const rows = Array.from(
    { length: 20 },
    (_, i) => `D${i + 1}, ${"xyz"[i % 3]}, "${i % 4 ? "u" : "v, w"}", ${i < 4 ? "no" : "yes"}`,
  );
  const all = several(`@rows: 8 / day, a, b, class / ${rows.join(" / ")} / λ = 2`);
  assert.ok(new Set(all.map(({ shown }) => JSON.stringify(shown))).size > 25);
  for (const {
    shown: [
      {
        table: [head, ...own],
      },
    ],
    attempt,
    requests,
  } of all) {
    const query = own.pop();
    assert.deepEqual([head, own.length, query[3]], [["day", "a", "b", "class"], 8, "?"]);
    assert.ok(
      own.every(
        ([day, a, b, c]) => rows.includes(`${day}, ${a}, "${b}", ${c}`) && day !== query[0],
      ),
    );
    assert.deepEqual([attempt.model.classes, attempt.model.attributes.length], [["no", "yes"], 2]);
    assert.match(requests[0], /λ = 2/);
  }
});

test("a sample of word counts keeps its query, its model and its losses", () => {
  const [, , , , { text }] = EXAMPLES;
  for (const { shown, requests } of several(
    `@rows: 4 / ${text} / model: binarised / loss(pos | neg) = 2; loss(neg | pos) = 1`,
    5,
  )) {
    assert.deepEqual(
      [shown[0].table.length, shown[0].table[5], shown.length],
      [6, ["?", "2", "1", "1"], 2],
    );
    assert.match(requests[0], /binarised.*least risk/);
  }
});

test("the steps choose the lines, and every written question keeps its answer", () => {
  const kinds = (file) =>
    first(file).parts.map(
      ({ lines, hasVerdict }) => `${lines.map(({ kind }) => kind)} ${hasVerdict}`,
    );
  const losses = `${SPAM} / loss(spam | ham) = 3 / loss(ham | spam) = 1`;
  assert.deepEqual(kinds(`@steps: Posteriors / ${SPAM} / P(w) = ?`), [
    "posterior false",
    "score false",
  ]);
  assert.deepEqual(kinds(losses), ["prior,conditional,score,posterior,risk true"]);
  assert.deepEqual(kinds(`＠步骤：风险、判定、决策规则 / ${losses}`), [
    "risk true",
    "threshold,threshold false",
  ]);
  assert.equal(kinds(`${TABLE} / x, u, ? / z, v, ?`).length, 2);
  assert.deepEqual(kinds("P(a) = 0.3 / x | a ~ N(0, 1) / x | b ~ N(2, 1) / P(error) = ?"), [
    "threshold,error,error false",
  ]);
});

const CHAIN = "P(c) = 0.5 / P(r | c) = 0.8 / P(r | ¬c) = 0.3 / P(w | r) = 0.9 / P(w | ¬r) = 0.2";

test("a factor's label has its condition, unless that is the class alone", () => {
  const labels = (question) =>
    first(`${CHAIN} / ${question} = ?`).parts[0].lines.map(({ label }) => label);
  assert.deepEqual(labels("P(r | c, w)"), ["P(r | c)", "w", "score", "posterior"]);
  assert.deepEqual(labels("P(c | r, w)"), ["prior", "r", "P(w | r)", "score", "posterior"]);
});

test("a score may keep the probability of an observed cause, and the sheet says that it cancels", () => {
  const { parts, requests } = first(`${CHAIN} / P(r | c, w) = ?`);
  assert.match(requests[0], /Leave P\(c\) out of the scores/);
  const isRight = (scores) =>
    check(parts[0].question, [["0.8", "0.2"], ["0.9", "0.2"], scores, ["18/19", "1/19"]], 0)
      .correct;
  assert.deepEqual(
    [
      ["0.72", "0.04"],
      ["0.36", "0.02"],
      ["0.18", "0.01"],
      ["0.36", "0.04"],
    ].map(isRight),
    [true, true, false, false],
  );
});

test("a wording goes on in indented lines, and each option starts a paragraph", () => {
  const { shown } = first(
    `@wording: /  Mail /   is spam. / @题干：有些 / \t是垃圾。 / @givens: hidden / ${SPAM}`,
  );
  assert.deepEqual(shown, ["Mail is spam.", "有些是垃圾。"]);
});

test("a sheet shows no note, no complement and nothing that is fitted", () => {
  const said = (file) => JSON.stringify((({ shown, requests }) => [shown, requests])(first(file)));
  assert.doesNotMatch(said("a: x y / b: y z / ?: x x  # surely a"), /surely/);
  assert.doesNotMatch(said(`# It is 0.842 / ${SPAM}`), /0\.842|0\.6|0\.2/);
  assert.doesNotMatch(said(`# It is maybe / ${TABLE} / # so, maybe, yes / x, u, ?`), /maybe/);
  assert.doesNotMatch(said("a: (0,0) (2,0) (2,2) (0,2) / b: (4,4) (6,4) (6,6) (4,6)"), /mean|5/);
  assert.match(said("#, a, class / 1, x, yes / 2, y, no / 3, x, yes / 4, x, ?"), /"#","a","class"/);
});

test("a plain # stays, and a note may follow an option", () => {
  const file = `@points: 5 # was 4 / @wording: #3. The \\# of mails on C#. /  / ＃答案 / ${SPAM} ＃ 0.842`;
  const { points, wording } = opened(file).variant("0");
  assert.deepEqual([points, wording], [5, ["#3. The # of mails on C#."]]);
});

test("a hidden number that the wording lacks is remarked", () => {
  const remarks = (wording, problem = SPAM) =>
    opened(`@givens: hidden / @wording: ${wording} /  / ${problem}`).remarks.map(
      ({ message }) => message,
    );
  assert.deepEqual(remarks("60% is ham, and w is in 4/5 of spam and 0.1 of ham."), []);
  assert.match(remarks("40% is spam, and w is in 80% of it.").join(), /^Line 6 .*numbers: 0\.1\./);
  const normal = "P(ω1) = 0.3 / x | ω1 ~ N(5, 4) / x | ω2 ~ N(8, 9) / P(ω1 | x = 6) = ?";
  assert.deepEqual(remarks("先验为30%，均值为5和8，标准差为2和3。", normal), []);
});

test("the slips that marking leaves out change no step", () => {
  const drawn = Object.keys(DRAWN_FORMS).flatMap((form) =>
    [1, 2, 3, 4].map((n) => draw(form, n).attempt),
  );
  const texts = [
    "x, t, class / 1.5, a b c d, p / 2.5, a a e f, p / 4, b f g h, q / 7, c f h i, q / 3, a f z y, ? / loss(p | q) = 3; loss(q | p) = 1",
    "a: (0,0) (2,1) (2,2) (0,2) / b: (4,4) (6,4) (7,7) (4,6) / P(a | x = (3, 3)) = ?",
  ];
  for (const attempt of [...drawn, ...texts.map((text) => first(text).attempt)])
    for (const { question, working } of attempt.answers) {
      const tried = waysIn(attempt, working);
      assert.deepEqual(
        keyOf(question, askedLines(working)).ways.filter((way) => !tried.includes(way)),
        [],
      );
    }
});

const SAVED = [
  ...EXAMPLES.filter(({ text }) => text).map(({ text }) => ({ text })),
  {
    text: TABLE.replaceAll(" / ", "\n"),
    row: 1,
    smoothing: "1/2",
    usePriors: true,
    priors: [
      ["yes", "0.7"],
      ["no", "0.3"],
    ],
  },
  {
    text: TABLE.replaceAll(" / ", "\n"),
    row: "built",
    built: [
      ["a", "z"],
      ["b", "u"],
    ],
    useLosses: true,
    losses: [["no", "yes", "4"]],
  },
  { text: `${TABLE} / y, u, ?`.replaceAll(" / ", "\n"), reading: { ...AUTOMATIC, dropped: [3] } },
  { text: TABLE.replaceAll(" / ", "\n") },
  { text: "spam:\n@you win {1 to 2}\nwin # cash #now\nham:\nsee @you\n?: win you" },
];
for (const own of SAVED)
  test(`a saved file and a link are the calculator's problem: ${own.text.slice(0, 30)}`, () => {
    const sheet = { ...BLANK, ...own };
    const expected = solve(sheet).answers[0].working.lines.map(({ entries }) =>
      entries.map(({ x }) => x),
    );
    const file = `@wording: More\n  lines.\n${problemFile(sheet)}`;
    const link = `https://example.org/calculator.html${fragmentOf(sheet)}`;
    const links =
      own.row === undefined && own.text.startsWith("a,") && !own.reading
        ? []
        : [link, link.replace(/.{70}/g, "$&\r\n"), `[InternetShortcut]\nURL=${link}\nIconIndex=0`];
    for (const text of [file, `\ufeff${file.replaceAll("\n", "\r\n")}`, ...links])
      assert.deepEqual(
        set(variantsOf(readProblemFile(text), false).variant("0")).values[0],
        expected,
      );
    assert.equal(problemShown(file).text.trim(), sheet.text.trim());
    assert.deepEqual(problemShown(file).reading, sheet.reading);
  });
