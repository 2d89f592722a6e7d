// A row of the keys that a phone's keyboard hides or lacks. It stays just above that keyboard.

import { insertBracket } from "@codemirror/autocomplete";
import { indentLess, indentMore, undo } from "@codemirror/commands";

import { h } from "../../kit/elements.js";
import { say } from "../../kit/language.js";

/** @import { EditorView } from "@codemirror/view" */

const SIGNS = '()[]{}:=_",.+-*/>';

/** @param {string} sign */
const typing = (sign) => (/** @type {EditorView} */ view) =>
  view.dispatch(
    insertBracket(view.state, sign) ??
      view.state.update(view.state.replaceSelection(sign), {
        scrollIntoView: true,
        userEvent: "input.type",
      }),
  );

/** @param {EditorView} view */
export function keyRow(view) {
  /** @type {(face: string, action: (view: EditorView) => unknown, name?: string) => HTMLElement} */
  const key = (face, action, name) => {
    const onclick = () => {
      action(view);
      view.focus();
    };
    return h("button", { type: "button", tabindex: -1, "aria-label": name, onclick }, face);
  };
  // If a key took the focus, the phone would close its keyboard.
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  const row = h(
    "div",
    { class: "nb-keys", role: "group", "aria-label": say("Keys for code"), onmousedown },
    key("⇥", indentMore, say("Indent")),
    key("⇤", indentLess, say("Remove indentation")),
    [...SIGNS].map((sign) => key(sign, typing(sign))),
    key("↶", undo, say("Undo")),
  );
  const screen = window.visualViewport;
  const follow = () => {
    const covered = screen ? innerHeight - screen.height - screen.offsetTop : 0;
    row.style.bottom = `${Math.max(0, covered)}px`;
  };
  for (const type of ["resize", "scroll"]) screen?.addEventListener(type, follow);
  follow();
  return row;
}
