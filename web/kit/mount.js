// How a view comes to life, in a built page and in Jupyter alike.

import { button } from "./controls.js";
import { fill, h } from "./elements.js";
import { fullScreenButton, magnify } from "./enlarge.js";
import { say } from "./language.js";
import { holds } from "./state.js";

/** @import { Child } from "./elements.js" */
/** @import { AnyState, Values } from "./state.js" */

/** @typedef {Record<string, (state: AnyState) => Child>} Views */
/**
 * @typedef {{_data: unknown, _opening: Values, _presets: {label: string, state: Values}[]}} Setup
 */

/** Up to this many pixels wide, a view takes the layout for a phone. */
const NARROW = 400;
/** Controls up to this many pixels high leave a phone room for what scrolls beneath them. */
const PINNABLE = 220;

/**
 * The presets and the reset. A preset looks pressed while the controls stand where it put them.
 * @param {AnyState} state
 * @param {Setup} setup
 * @param {Child} last
 */
function presetRow(state, { _presets, _opening }, last) {
  const presets = _presets.map((preset) => {
    const element = button(preset.label, () => state.set(preset.state));
    state.watch(() => element.setAttribute("aria-pressed", String(holds(state.now, preset.state))));
    return element;
  });
  const reset = button(say("Reset"), () => state.set(_opening));
  reset.className = "nb-reset";
  return h("div", { class: "nb-presets" }, presets, reset, last);
}

/**
 * Build one display of a view. It keeps its own copy of the controls, and reports their changes.
 * @param {HTMLElement} element
 * @param {Views} views
 * @param {string} name
 * @param {Setup} setup
 * @param {Values} values
 * @param {(now: Values) => void} report
 */
export function mount(element, views, name, setup, values, report) {
  /** @type {(() => void)[]} */
  const watchers = [];
  const redraw = () => watchers.forEach((watcher) => watcher());
  const show = (/** @type {Values} */ changes) => {
    state.now = { ...state.now, ...changes };
    redraw();
  };
  /** @type {AnyState} */
  const state = {
    data: setup._data,
    now: values,
    set: (changes) => {
      if (!holds(state.now, changes)) show(changes);
      report(state.now);
    },
    watch: (watcher) => watchers.push(watcher),
    derive: (work) => {
      let [from, result] = [state.now, work(state.now)];
      return () => (from === state.now ? result : (result = work((from = state.now))));
    },
  };
  const root = h("div", { class: "nb-explorer tex2jax_ignore mathjax_ignore", "data-view": name });
  // On a phone `measure` would add this, and lay the view out a second time.
  root.classList.toggle("nb-narrow", matchMedia(`(max-width: ${NARROW}px)`).matches);
  // JupyterLab cancels what Enter does in a box, so we do it ourselves.
  root.addEventListener("keydown", (event) => {
    const { key, target, isComposing } = event;
    if (key !== "Enter" || isComposing || !(target instanceof HTMLInputElement)) return;
    event.preventDefault();
    if (target.form)
      target.form.querySelector("button[type=submit]")?.dispatchEvent(new MouseEvent("click"));
    else if (["number", "text"].includes(target.type)) target.dispatchEvent(new Event("change"));
  });
  const frame = h("div", { class: "nb-frame" }, root);
  frame.classList.toggle("nb-magnified", element.closest("[data-magnified]") !== null);
  const fullScreen = fullScreenButton(frame, () => resize());
  const buttons = Object.keys(values).length > 0 && presetRow(state, setup, fullScreen);
  fill(root, {}, [buttons, views[name](state)]);
  element.replaceChildren(frame);
  redraw();

  // Measuring is slow in a long page, so it is done when a size changes and not in each redraw.
  const pictures = [...root.querySelectorAll("div")].filter((each) => each.dataset.width);
  const controls = /** @type {HTMLElement | null} */ (root.querySelector(".nb-panel"));
  const measure = () => {
    root.classList.toggle("nb-narrow", root.offsetWidth <= NARROW);
    controls?.classList.toggle("nb-pinned", controls.offsetHeight <= PINNABLE);
    const stale = pictures.filter((each) => String(each.clientWidth) !== each.dataset.width);
    for (const each of stale) each.dataset.width = String(each.clientWidth);
    if (stale.length) redraw();
    frame.style.height = `${root.offsetHeight + 1}px`;
  };
  // Only a new size of the frame changes the magnification, so that nothing jumps during a drag.
  let fitted = "";
  const resize = () => {
    if (frame.offsetWidth === 0) return; // hidden
    const room = frame.matches(".nb-magnified") ? `${frame.offsetWidth} ${frame.offsetHeight}` : "";
    if (room && room !== fitted) magnify(frame, root, measure);
    else measure();
    fitted = room;
  };
  resize();
  const observer = new ResizeObserver(() => requestAnimationFrame(resize));
  for (const each of [frame, root, ...pictures]) observer.observe(each);
  return { show, stop: () => observer.disconnect() };
}
