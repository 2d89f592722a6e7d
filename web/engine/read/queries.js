// Lines that ask without P(…), such as "? long, sweet" and "x = (1, 1)".

import { eventIn, eventsIn } from "./events.js";
import { respelled } from "./statements.js";

/** @import { Place } from "../remarks.js" */
/** @import { Parts, Statement } from "./statements.js" */

const ASKS =
  "query|test|classify|predict|new (?:e?mail|document|text|sample)|新(?:邮件|样本|文本|文档)|测试|待分类|预测|查询";
const QUERY = RegExp(
  `^[\\s|]*(?:(?:${ASKS})[^:：\\t?？=]{0,12}(?:[:：\\t]\\s*[?？]?|[?？])|[?？])[\\s:：,，|]*`,
  "i",
);
const OBSERVATION =
  /^\s*[^\s=,]+\s*=\s*(?:[([].*[)\]]\S{0,2}|[^\s=,]+)(?:\s*,\s*[^\s=,]+\s*=\s*[^\s=,]+)*\s*$/;

/**
 * What a line asks to have classified, if it is such a line.
 * @type {(text: string) => string | undefined}
 */
export function queryIn(text) {
  const rest = text.replace(QUERY, "");
  return rest === text ? undefined : rest.replace(/\|\s*$/, "").trim();
}

/**
 * The question that such a line asks. It has no event, since it asks for every class.
 * @type {(place: Place, given?: Statement["given"]) => Statement}
 */
export const questionAt = ({ line, text }, given = []) => ({
  line,
  text,
  kind: "question",
  events: [],
  given,
});

/**
 * The statements with a question for each such line, and the lines that are left.
 * @type {(parts: Parts) => {statements: Statement[], lines: Place[]}}
 */
export function withQueries({ statements, lines }) {
  /** @type {Statement[]} */
  const questions = [];
  const left = lines.filter((place) => {
    const text = place.text.length < 2000 ? respelled(place.text) : "";
    const query = queryIn(text) ?? (OBSERVATION.test(text) ? text.trim() : undefined);
    // Several numbers after "x =" are several values to classify.
    const [, name, numbers] =
      /^\s*(\p{L}\w*)\s*=\s*((?:-?[\d.]+[\s,]+)+-?[\d.]+)\s*$/u.exec(text) ?? [];
    for (const x of numbers?.split(/[\s,]+/) ?? [])
      questions.push(questionAt(place, [eventIn(`${name} = ${x}`)]));
    if (query === undefined || numbers) return !numbers;
    const list = query.replace(/^x\s*=\s*\((.*\p{L}.*)\)$/iu, "$1").replace(/[\t|]/g, ",");
    const hasPairs = !list.includes(",") && /=.*=/.test(list);
    const given = hasPairs
      ? list
          .replace(/\s*=\s*/g, "=")
          .split(/\s+/)
          .map(eventIn)
      : eventsIn(list);
    questions.push(questionAt(place, given));
    return false;
  });
  return { statements: [...statements, ...questions].sort((a, b) => a.line - b.line), lines: left };
}
