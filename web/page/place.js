// Keep the reader at the same words while the page above them grows or shrinks.

const BLOCKS = "article section > :not(section)";
/** What never disappears, and so can be held in place. */
const STEADY = "article section > :is(h1, h2, h3, p, ul, ol, blockquote, div.math)";

/** @param {Element} element */
export const topOf = (element) => element.getBoundingClientRect().top;

export const firstInView = () =>
  [...document.querySelectorAll(STEADY)].find((each) => topOf(each) > 0);

/**
 * Chrome and Firefox do much of this by themselves. Safari does not.
 * @param {() => void} change
 */
export function keepingPlace(change) {
  const held = scrollY > 0 && firstInView();
  const before = held ? topOf(held) : 0;
  change();
  if (held && Math.abs(topOf(held) - before) >= 1) scrollBy(0, topOf(held) - before);
}

/** What scrolls back to the box that has the focus, or else to the words a third of the way down. */
function presentPlace() {
  const focused = document.activeElement?.closest("article :is(input, textarea, select)");
  const own = focused?.getBoundingClientRect().top ?? -1;
  const isInView = own >= 0 && own < innerHeight;
  const y = isInView ? own : innerHeight / 3;
  const reaches = (/** @type {Element} */ block) => block.getBoundingClientRect().bottom > y;
  const held = isInView ? focused : [...document.querySelectorAll(BLOCKS)].find(reaches);
  if (!held || scrollY === 0) return;
  const before = held.getBoundingClientRect();
  const [share, down] = [(y - before.top) / (before.height || 1), y / innerHeight];
  return () => {
    const { top, height } = held.getBoundingClientRect();
    if (height > 0) scrollBy(0, top + share * height - down * innerHeight);
  };
}

/**
 * Keep the reader's place when the window's width changes. By then the lines have been broken
 * again, so the place is noted beforehand.
 * @param {() => void} adapt
 */
export function whileTurning(adapt) {
  let [width, turns, isTurning, pending] = [innerWidth, 0, false, 0];
  /** @type {(() => void) | undefined} */
  let goBack;
  const note = () => {
    clearTimeout(pending);
    if (!isTurning) pending = setTimeout(() => (goBack = presentPlace()), 100);
  };
  for (const type of ["scroll", "focusin"]) addEventListener(type, note);
  addEventListener("resize", async () => {
    if (width === innerWidth) return; // as when a phone's address bar slides away
    const turn = ++turns;
    [width, isTurning] = [innerWidth, true];
    clearTimeout(pending);
    adapt();
    // An explorer takes a few frames to find its new height.
    for (let frames = 0; frames < 8; frames++) {
      goBack?.();
      await new Promise(requestAnimationFrame);
      if (turn !== turns) return;
    }
    isTurning = false;
  });
}

/** The section or the card that is being read, as "#id". It is empty at the top of a page. */
export function anchorInView() {
  const places = [...document.querySelectorAll("article :is(section[id], .nb-card[id])")];
  const begun = places.filter((each) => {
    const { top, height } = each.getBoundingClientRect();
    return height > 0 && top < innerHeight / 3;
  });
  return begun.length > 1 ? `#${begun[begun.length - 1].id}` : "";
}
