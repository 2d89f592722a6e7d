// CodeMirror, set up for a short program in Python.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import { tabKey } from "./tab.js";

/** @import { StateEffectType } from "@codemirror/state" */

export const MOST_CHARACTERS = 20_000;
/** Pixels of the screen that the top bar and the row of keys may cover. */
const MARGINS = { top: 56, bottom: 96 };

/** The classes of Pygments, so that the book's style colours the editor too. */
const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool], class: "k" },
  { tag: [tags.string, tags.escape], class: "s" },
  { tag: tags.number, class: "mi" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
  { tag: tags.definition(tags.className), class: "nc" },
  { tag: tags.comment, class: "c" },
]);

/** Marks a change that the reader did not type. */
const replacing = Annotation.define();
/** @type {StateEffectType<number>} */
const setFault = StateEffect.define();
const faultyLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const line = effects.find((effect) => effect.is(setFault))?.value;
    if (line === undefined) return docChanged ? Decoration.none : marks;
    if (!(Number.isInteger(line) && line >= 1 && line <= newDoc.lines)) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "nb-faulty" }).range(newDoc.line(line).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** @type {(view: EditorView, line?: number | null) => void} */
export const markLine = (view, line) => view.dispatch({ effects: setFault.of(line ?? 0) });

/** @type {(view: EditorView, code: string) => void} */
export const replaceAll = (view, code) =>
  view.dispatch({
    changes: { from: 0, to: view.state.doc.length, insert: code },
    annotations: replacing.of(true),
  });

/** Python refuses a mix of tabs and spaces, and a web page's no-break space. @param {string} text */
const withPlainSpaces = (text) => text.replaceAll("\t", "    ").replaceAll("\u00a0", " ");

/**
 * A phone's keyboard pastes by typing. If the browser inserts several lines into a long program,
 * CodeMirror can lose a line break elsewhere as it reads them back.
 * @type {(event: InputEvent, view: EditorView) => boolean}
 */
function insertLines({ inputType, data }, view) {
  if (inputType !== "insertText" || !data || data.length < 2 || !data.includes("\n")) return false;
  const how = { scrollIntoView: true, userEvent: "input.paste" };
  view.dispatch(view.state.replaceSelection(withPlainSpaces(data)), how);
  return true;
}

/**
 * @param {string} doc
 * @param {Record<string, string>} attributes
 * @param {{edited: (code: string) => void, refused: () => void, run: () => void}} on
 */
export function makeView(doc, attributes, on) {
  const run = () => (on.run(), true);
  const extensions = [
    pythonLanguage,
    syntaxHighlighting(COLOURS),
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    history(),
    lineNumbers(),
    faultyLine,
    tabKey(),
    keymap.of([
      { key: "Mod-Enter", run },
      { key: "Shift-Enter", run },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of(attributes),
    EditorView.scrollMargins.of(() => MARGINS),
    EditorView.clipboardInputFilter.of(withPlainSpaces),
    EditorView.domEventHandlers({ beforeinput: insertLines }),
    EditorState.transactionFilter.of((change) => {
      const most = Math.max(MOST_CHARACTERS, change.startState.doc.length);
      if (change.newDoc.length <= most || change.annotation(replacing)) return change;
      on.refused();
      return [];
    }),
    EditorView.updateListener.of(({ transactions, state }) => {
      if (transactions.some((each) => each.docChanged && !each.annotation(replacing)))
        on.edited(state.doc.toString());
    }),
  ];
  return new EditorView({ doc, extensions });
}
