// Bring a built page's explorers and answer boxes to life.

import { h } from "../kit/elements.js";
import { say } from "../kit/language.js";
import { mount } from "../kit/mount.js";
import { questionView } from "../practice/question.js";
import { keepingPlace } from "./place.js";
import { recall, rememberer } from "./settings.js";

/** The script of each other view on the page adds it here. See web/build.js. */
export const pageViews = { question: questionView };
Object.assign(window, { nbViews: pageViews });

const mounted = new WeakSet();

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

/**
 * One that fails keeps its still picture, and does not stop the others.
 * @param {HTMLElement} element
 */
export function mountExplorer(element) {
  if (mounted.has(element)) return;
  mounted.add(element);
  const still = [...element.childNodes];
  try {
    mountOne(element);
  } catch (error) {
    console.error(error);
    const notice = say("This interactive part could not start in your browser.");
    element.replaceChildren(h("p", { "data-failed": "" }, notice), ...still);
  }
}

export const explorersOnPage = () =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll("div[data-explorer]")]);

export const mountEveryExplorer = () => explorersOnPage().forEach(mountExplorer);

/** Mount each explorer when it comes within a screen's height, or before it could be missed. */
export function mountWhenNeeded() {
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((each) => each.isIntersecting)) {
        observer.unobserve(target);
        keepingPlace(() => mountExplorer(/** @type {HTMLElement} */ (target)));
      }
    },
    { rootMargin: "100% 0px" },
  );
  explorersOnPage().forEach((each) => observer.observe(each));
  addEventListener("beforeprint", mountEveryExplorer);
  // Tab would pass over a still picture, and the browser's search would miss an explorer's words.
  const mountForKeys = (/** @type {KeyboardEvent} */ { key, ctrlKey, metaKey }) =>
    (key === "Tab" || (key === "f" && (ctrlKey || metaKey))) && keepingPlace(mountEveryExplorer);
  addEventListener("keydown", mountForKeys, true);
}
