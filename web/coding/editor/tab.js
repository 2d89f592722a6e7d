// Tab indents where Python could use more indentation, and Shift+Tab where there is some to remove.
// Anywhere else they move the focus, so a few presses always leave the editor.

import { indentLess, indentMore } from "@codemirror/commands";
import { getIndentUnit } from "@codemirror/language";
import { EditorView, keymap } from "@codemirror/view";

/** @import { EditorState } from "@codemirror/state" */

const depth = (/** @type {string} */ line) => line.search(/\S|$/);

/**
 * The depth of the line at which the selection starts, and the greatest that could be right. There
 * is none if the cursor is past the indentation.
 * @param {EditorState} state
 */
export function indentation(state) {
  const { from, to } = state.selection.main;
  const line = state.doc.lineAt(from);
  if (from > line.from + depth(line.text) && to <= line.to) return undefined;
  const above = state.sliceDoc(0, line.from).trimEnd().split("\n").pop();
  return { now: depth(line.text), most: above ? depth(above) + getIndentUnit(state) : 0 };
}

export function tabKey() {
  /** A reader who is only passing through with Tab must not change the code. */
  let isWorking = false;
  const note = (/** @type {boolean} */ working) => void (isWorking = working);
  /** @type {(view: EditorView) => boolean} */
  const run = (view) => {
    const { now = 0, most = 0 } = indentation(view.state) ?? {};
    return isWorking && now < most && indentMore(view);
  };
  /** @type {(view: EditorView) => boolean} */
  const shift = (view) => isWorking && Boolean(indentation(view.state)?.now) && indentLess(view);
  return [
    EditorView.domEventObservers({
      keydown: ({ key }) => ["Tab", "Shift"].includes(key) || note(key !== "Escape"),
      pointerdown: () => note(true),
      blur: () => note(false),
    }),
    keymap.of([{ key: "Tab", run, shift }]),
  ];
}
