import assert from "node:assert/strict";
import { test } from "node:test";

import { EditorState } from "@codemirror/state";

import { Draft } from "../coding/draft.js";
import { indentation } from "../coding/editor/tab.js";
import { readFile, writeFile } from "../progress/format.js";
import { Store } from "../progress/store.js";

function newStore() {
  const items = Object.create({
    getItem: (key) => items[key] ?? null,
    setItem: (key, text) => (items[key] = text),
    removeItem: (key) => delete items[key],
  });
  return new Store(() => items, "/");
}

/** A draft, and the list of what its box has been told to show. */
function opened(store, stub = "stub") {
  const [draft, shown] = [new Draft(store, "exercise/5.5", stub), []];
  draft.onReplace = (code) => shown.push(code);
  draft.follow();
  return [draft, shown];
}

test("a box follows another tab and Clear, and not its own typing", () => {
  const store = newStore();
  const [[one, shownInOne], [two, shownInTwo]] = [opened(store), opened(store)];
  one.save("mine");
  [one, two].forEach((each) => each.follow());
  store.clear();
  two.follow();
  assert.deepEqual([shownInOne, shownInTwo], [[], ["mine", "stub"]]);
});

test("a box that the reader empties stays empty until the next visit", () => {
  const store = newStore();
  const [draft, shown] = opened(store);
  draft.save("mine");
  draft.save("");
  draft.follow();
  assert.deepEqual([draft.code, shown, opened(store)[0].code], ["", [], "stub"]);
});

test("starting again sets the code aside, and each language then has its own stub", () => {
  const store = newStore();
  const [draft] = opened(store);
  draft.save("first");
  draft.exchange(draft.stub);
  assert.equal(opened(store, "桩")[0].code, "桩");
  draft.save("second");
  assert.deepEqual(draft.others, ["first"]);
  draft.exchange("first");
  assert.deepEqual([draft.code, draft.others], ["first", ["second"]]);
  draft.discard("second");
  assert.deepEqual([store.get(draft.id), draft.others], ["first", []]);
});

test("an import keeps both versions of the code, also through later edits", () => {
  const [here, there] = [newStore(), newStore()];
  opened(here)[0].save("here");
  opened(there)[0].save("there");
  here.merge(readFile(writeFile(there.entries())));
  const [draft] = opened(here);
  assert.deepEqual([draft.code, ...draft.others].sort(), ["here", "there"]);
  const { others } = draft;
  draft.save("edited");
  assert.deepEqual(draft.others, others);
  assert.deepEqual(draft.ofEveryExercise(), { 5.5: "edited" });
});

test("Tab may indent only in the indentation, and one step past the line above", () => {
  const at = (text) => {
    const [doc, selection] = [text.replace("|", ""), { anchor: text.indexOf("|") }];
    return indentation(EditorState.create({ doc, selection }));
  };
  assert.deepEqual(at("|def f():"), { now: 0, most: 0 });
  assert.deepEqual(at("def f():\n\n|x"), { now: 0, most: 2 }); // CodeMirror's own step is 2
  assert.deepEqual(at("def f():\n  if x:\n  |"), { now: 2, most: 4 });
  assert.equal(at("def f():\n  x|"), undefined);
});
