// The buttons of the top bar, and the one that copies a piece of code.

import { h } from "../kit/elements.js";
import { say } from "../kit/language.js";
import { markWideCode } from "./code.js";
import { layOutWholePage } from "./layout.js";
import { keepingPlace } from "./place.js";
import {
  applyPreferences,
  showTheme,
  switchCode,
  switchTheme,
  systemIsDark,
} from "./preferences.js";
import { loadFigures } from "./print.js";

/** @type {(selector: string, action: (button: HTMLElement) => void) => void} */
export function onClick(selector, action) {
  const button = document.querySelector(selector);
  if (button instanceof HTMLElement) button.addEventListener("click", () => action(button));
}

export function connectSwitches() {
  const bar = document.querySelector(".nb-top");
  if (!bar) return;
  const said = bar.appendChild(h("p", { class: "nb-said", "aria-live": "polite" }));
  const change = (/** @type {() => boolean | void} */ action) => {
    const { dataset } = document.documentElement;
    const code = dataset.code;
    keepingPlace(() => {
      if (action() !== false) return;
      said.textContent = say("This browser does not let the book remember that.");
      setTimeout(() => (said.textContent = ""), 4000);
    });
    if (dataset.code !== code) layOutWholePage(); // the blocks above have other heights now
    announce();
    markWideCode(); // which could not be measured while it was hidden
  };
  const announce = () => {
    const shown = document.documentElement.dataset.code !== "hidden";
    bar.querySelector("[data-switches=code]")?.setAttribute("aria-checked", String(shown));
  };
  announce();
  onClick("[data-switches=code]", () => change(switchCode));
  onClick("[data-switches=theme]", () => change(switchTheme));
  systemIsDark.addEventListener("change", showTheme);
  // A page that Back restores, or one in another tab, has missed the latest choice.
  addEventListener("pageshow", ({ persisted }) => persisted && change(applyPreferences));
  addEventListener("storage", () => change(applyPreferences));
}

export function connectMenu() {
  const menu = document.querySelector(".nb-menu");
  if (!menu) return;
  onClick("[data-loads]", ({ dataset }) =>
    document.head.append(h("script", { src: dataset.loads })),
  );
  onClick("[data-prints]", () => loadFigures().then(() => print()));
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && !target.closest(".nb-menu > summary"))
      menu.removeAttribute("open");
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && menu.removeAttribute("open"));
}

export function offerCopying() {
  for (const code of document.querySelectorAll("article :not(.output) > .highlight > pre")) {
    const button = h("button", { class: "nb-copy", type: "button" }, say("Copy"));
    button.addEventListener("click", () => {
      // Unlike navigator.clipboard, this also works from a classroom's plain http server.
      getSelection()?.selectAllChildren(code);
      if (!document.execCommand("copy")) return;
      getSelection()?.removeAllRanges();
      button.textContent = say("Copied");
      setTimeout(() => (button.textContent = say("Copy")), 1500);
    });
    code.after(button);
  }
}
