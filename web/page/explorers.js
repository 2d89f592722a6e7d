// Bring a built page's explorers and answer boxes to life.

import { h } from "../kit/elements.js";
import { say } from "../kit/language.js";
import { mount } from "../kit/mount.js";
import { questionView } from "../practice/question.js";
import { recall, rememberer } from "./settings.js";

/** The script of each other view on the page adds it here. See web/build.js. */
export const pageViews = { question: questionView };
Object.assign(window, { nbViews: pageViews });

/**
 * With no kernel, the controls are kept in the element's `data-now`.
 * @param {HTMLElement} element
 */
function mountOne(element) {
  const { explorer = "", state = "" } = element.dataset;
  const { _now, ...setup } = JSON.parse(state);
  const [values, remember] = [recall(element) ?? _now, rememberer(element)];
  element.dataset.now = JSON.stringify(values);
  mount(element, pageViews, explorer, setup, values, (now) => {
    element.dataset.now = JSON.stringify(now);
    remember(now);
  });
}

export const explorersOnPage = () =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll("div[data-explorer]")]);

/**
 * One that fails keeps its still picture, and does not stop the others.
 * @param {HTMLElement} element
 */
export function mountExplorer(element) {
  const still = [...element.childNodes];
  try {
    mountOne(element);
  } catch (error) {
    console.error(error);
    const notice = say("This interactive part could not start in your browser.");
    element.replaceChildren(h("p", { "data-failed": "" }, notice), ...still);
  }
}
