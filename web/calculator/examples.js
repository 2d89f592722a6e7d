// An example of each form of problem, with a small picture of what it gives.

import { phrase, say } from "../kit/language.js";

/** @import { Sheet } from "../table-form/sheet.js" */

/**
 * `picture` is a path in a frame of 48 by 28. `sample` is a line of the notation. The table of
 * examples has no text here, because the page is given the textbooks' tables.
 * @type {{id: string, name: string, sample: string, picture: string, text?: string}[]}
 */
// prettier-ignore
export const EXAMPLES = [
  {
    id: "rows", name: phrase("Examples"), sample: phrase("sunny, weak, no"),
    picture: "M6 2h36v24H6zM6 8h36M6 14h36M6 20h36M18 2v24M30 2v24",
  },
  {
    id: "probabilities", name: phrase("Probabilities"), sample: "P(a | b) = 0.8",
    picture: "M6 14L22 7M6 14L22 21M22 7L42 2M22 7L42 11M22 21L42 17M22 21L42 26",
    text: phrase("P(spam) = 0.4\nP(winner | spam) = 80%\nP(winner | ham) = 1/10\nP(spam | winner) = ?"),
  },
  {
    id: "counts", name: phrase("Counts"), sample: phrase("banana 400 500"),
    picture: "M8 5v18M13 5v18M18 5v18M23 5v18M4 20L27 8M35 5v18M40 5v18",
    text: phrase("fruit, long, sweet, yellow, total\nbanana, 400, 350, 450, 500\norange, 0, 150, 300, 300\nother, 100, 150, 50, 200\nP(banana | long, sweet, yellow) = ?"),
  },
  {
    id: "documents", name: phrase("Documents"), sample: phrase("spam: win cash"),
    picture: "M12 2h17l7 7v17H12zM17 11h10M17 16h14M17 21h14",
    text: phrase("yes: Chinese Beijing Chinese\nyes: Chinese Chinese Shanghai\nyes: Chinese Macao\nno: Tokyo Japan Chinese\n?: Chinese Chinese Chinese Tokyo Japan"),
  },
  {
    id: "words", name: phrase("Word counts"), sample: phrase("pos: 3 0 3"),
    picture: "M11 2H7v24h4M37 2h4v24h-4M15 8h2M23 8h2M31 8h2M15 14h2M31 14h2M23 20h2M31 20h2",
    text: phrase("doc, good, poor, great, class\n1, 3, 0, 3, pos\n2, 0, 1, 2, pos\n3, 1, 3, 0, neg\n4, 1, 5, 2, neg\n5, 0, 2, 0, neg\n6, 2, 1, 1, ?"),
  },
  {
    id: "gaussians", name: phrase("Gaussians"), sample: "N(10, 36)",
    picture: "M2 25C12 25 12 4 17 4S22 25 32 25M14 25C25 25 25 11 31 11S37 25 46 25",
    text: phrase("P(yes) = 0.8\nx | yes ~ N(10, 36)\nx | no ~ N(0, 6²)\nP(yes | x = 4) = ?"),
  },
  {
    id: "losses", name: phrase("Losses"), sample: phrase("loss(a | b) = 6"),
    picture: "M24 4v21M17 25h14M9 9L39 4M9 9L4 19h10zM39 4L34 14h10z",
    text: phrase("P(normal) = 0.9\np(x | normal) = 0.2\np(x | abnormal) = 0.4\nloss(normal | abnormal) = 6\nloss(abnormal | normal) = 1\nP(normal | x) = ?"),
  },
  {
    id: "network", name: phrase("A network"), sample: "P(A | B, E)",
    picture: "M7 6a4 4 0 1 0 8 0a4 4 0 1 0-8 0M33 6a4 4 0 1 0 8 0a4 4 0 1 0-8 0M20 22a4 4 0 1 0 8 0a4 4 0 1 0-8 0M14 9L21 19M34 9L27 19",
    text: phrase("P(burglary) = 0.001\nP(quake) = 0.002\nP(alarm | burglary, quake) = 0.95\nP(alarm | burglary, ¬quake) = 0.94\nP(alarm | ¬burglary, quake) = 0.29\nP(alarm | ¬burglary, ¬quake) = 0.001\nP(John | alarm) = 0.9\nP(John | ¬alarm) = 0.05\nP(Mary | alarm) = 0.7\nP(Mary | ¬alarm) = 0.01\nP(burglary | John, Mary) = ?"),
  },
  {
    id: "em", name: phrase("A start for EM"), sample: "1 1 0 1 0 0",
    picture: "M14 11a11 11 0 0 1 20-3M35 2v7h-7M34 17a11 11 0 0 1-20 3M13 26v-7h7",
    text: phrase("P(B) = 0.46\nP(1 | B) = 0.55\nP(1 | C) = 0.67\ndata: 1 1 0 1 0 0 1 0 1 1\nrounds = 1"),
  },
];

/** @type {(example: (typeof EXAMPLES)[0]) => Partial<Sheet> | undefined} */
export const sheetOf = ({ text }) => (text ? { text: `${say(text)}\n` } : undefined);
