// The settings: those that decide most answers, and the rest in a fold.

import { checkbox, menu } from "../kit/controls.js";
import { block, fields, h, live, note, table } from "../kit/elements.js";
import { say } from "../kit/language.js";
import { holds } from "../kit/state.js";
import { SENTENCES } from "../kit/wording.js";
import { ONE, asText } from "../engine/fraction.js";
import { LIMITS } from "../engine/limits.js";
import { PRESETS } from "./presets.js";
import { brief } from "../engine/remarks.js";
import { WORD_MODELS } from "../engine/problem.js";
import { lossName, priorName, typedLoss, typedPrior } from "../engine/settings.js";
import { withItem } from "./sheet.js";
import { editing, faultAt, fold, named, rebuilt, shownIf, textField, textInput } from "./parts.js";

/** @import { Page } from "./parts.js" */

/** @param {Page} page */
function priorBoxes(page) {
  const shape = () => (page.now.usePriors ? page.attempt().model?.classes : undefined);
  return rebuilt(page, shape, (inner, classes) =>
    fields(
      classes.map((name) =>
        textField(
          inner,
          priorName(name),
          () => typedPrior(page.now, name),
          (text) => page.set({ priors: withItem(page.now.priors, [name, text]) }),
        ),
      ),
    ),
  );
}

/** @param {Page} page */
function lossBoxes(page) {
  const shape = () => {
    const classes = page.attempt().model?.classes;
    return page.now.useLosses && classes && classes.length <= LIMITS.losses ? classes : undefined;
  };
  return rebuilt(page, shape, (inner, classes) => {
    /** @type {(truth: string, answer: string) => HTMLElement} */
    const box = (truth, answer) =>
      textInput(
        inner,
        lossName(truth, answer),
        () => typedLoss(page.now, truth, answer),
        (text) => page.set({ losses: withItem(page.now.losses, [truth, answer, text]) }),
      );
    const head = classes.map((name) => say(SENTENCES.say, { name: brief(name) }));
    const rows = classes.map((truth) => [
      say(SENTENCES.truly, { name: brief(truth) }),
      ...classes.map((answer) => box(truth, answer)),
    ]);
    return block("losses")(table(["", ...head], rows));
  });
}

/**
 * Whether the answer depends on the setting, and the text does not state it.
 * @type {(page: Page, ...names: string[]) => boolean}
 */
function isOpen(page, ...names) {
  const attempt = page.attempt();
  const isStated = attempt.statements.some(({ setting }) => names.includes(setting?.[0] ?? ""));
  return attempt.uses.includes(names[0]) && !isStated;
}

/** @param {Page} page */
export function mainSettings(page) {
  /** @type {(name: "smoothing" | "m" | "p", label: string) => HTMLElement} */
  const number = (name, label) =>
    named(
      name,
      textField(
        page,
        label,
        () => page.now[name] ?? asText(page.attempt().settings?.lambda ?? ONE),
        (text) => page.set({ [name]: text }),
      ),
    );
  const models = /** @type {(keyof typeof WORD_MODELS)[]} */ (Object.keys(WORD_MODELS));
  const words = {
    get: () => models.indexOf(page.now.words),
    set: (/** @type {number} */ i) => page.set({ words: models[i] }),
  };
  const smoothPrior = {
    get: () => page.attempt().settings?.smoothPrior ?? page.now.smoothPrior ?? true,
    set: (/** @type {boolean} */ smoothPrior) => page.set({ smoothPrior }),
  };
  const smooths = () => {
    const { lambda, m, priors } = page.attempt().settings ?? {};
    return lambda?.n !== 0n && !m && !priors && isOpen(page, "prior");
  };
  const isM = () => page.now.useM && isOpen(page, "m", "smoothing");
  return editing(
    block("fields nb-main-settings")(
      shownIf(
        page,
        () => !page.now.useM && isOpen(page, "smoothing", "m"),
        number("smoothing", say("smoothing λ")),
      ),
      shownIf(page, isM, number("m", "m")),
      shownIf(page, isM, number("p", say("p, or empty for 1/S"))),
      shownIf(
        page,
        () => isOpen(page, "model"),
        named(
          "words",
          menu(
            page,
            words,
            say("model"),
            models.map((each) => say(WORD_MODELS[each])),
          ),
        ),
      ),
      shownIf(
        page,
        () => isOpen(page, "variance"),
        named("ddof", menu(page, "ddof", say("variance divisor"), ["n", "n − 1"])),
      ),
      shownIf(
        page,
        smooths,
        named("smoothPrior", checkbox(page, smoothPrior, say("Smooth the prior too"))),
      ),
    ),
  );
}

/** @param {Page} page */
export function presets(page) {
  // Some presets set the same things, so the sheet remembers which one was chosen.
  const preset = {
    get: () => {
      const i = PRESETS.findIndex(
        ({ id, sets }) => id === page.now.preset && holds(page.now, sets),
      );
      return i < 0 ? null : i;
    },
    set: (/** @type {number | null} */ i) =>
      page.set(i === null ? { preset: null } : { preset: PRESETS[i].id, ...PRESETS[i].sets }),
  };
  const names = PRESETS.map(({ name }) => say(name));
  const about = () => {
    const i = preset.get();
    return i !== null && note(say(PRESETS[i].about));
  };
  const field = named("preset", menu(page, preset, say("preset"), names, say("none")));
  return [fields(h("div", { class: "nb-double" }, field)), live(page, about)];
}

/** @type {(page: Page, name: string, label: string) => HTMLElement} */
const flag = (page, name, label) => named(name, checkbox(page, name, label));

/** @param {Page} page */
export const priorsAndLosses = (page) => [
  flag(page, "usePriors", say("The priors are given")),
  named("priors", priorBoxes(page)),
  flag(page, "useLosses", say("Use a loss matrix")),
  named("losses", lossBoxes(page)),
  faultAt(page, "setting", "priors' sum", "too many losses"),
];

/** @param {Page} page */
export function moreSettings(page) {
  const cut = {
    get: () =>
      page.attempt().model?.attributes.some((each) => each.kind === "text" && each.isCut) ?? false,
    set: (/** @type {boolean} */ cut) => page.set({ cut }),
  };
  const hasTexts = () =>
    page.attempt().uses.includes("model") &&
    ["rows", "documents"].includes(page.attempt().form ?? "");
  const whole = fold(
    say("More settings"),
    presets(page),
    flag(page, "useM", say("Use the m-estimate in place of λ")),
    flag(page, "countUnseen", say("Count an unseen value as one more value")),
    shownIf(
      page,
      () => page.attempt().uses.includes("model"),
      flag(page, "keepUnknown", say("Give an unknown word a count of 0, and a factor")),
    ),
    shownIf(
      page,
      hasTexts,
      named("cut", checkbox(page, cut, say("Chinese is already cut into words"))),
    ),
    priorsAndLosses(page),
  );
  return shownIf(page, () => page.attempt().model, editing(named("more", whole)));
}
