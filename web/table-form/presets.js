// The conventions of two textbooks and two programs, and the ways in which each still differs.

import { phrase } from "../kit/language.js";

/** @import { Sheet } from "./sheet.js" */

/** @type {{id: string, name: string, sets: Partial<Sheet>, about: string}[]} */
export const PRESETS = [
  {
    id: "zhou",
    name: phrase("Zhou, no smoothing"),
    sets: { smoothing: "0", smoothPrior: true, ddof: 1 },
    about: phrase(
      "Zhou's worked example has λ = 0, and variances that divide by n − 1. Its figures are rounded at each step, and some printings have wrong counts: see chapter 6.",
    ),
  },
  {
    id: "zhou-laplace",
    name: phrase("Zhou, Laplacian correction"),
    sets: { smoothing: "1", smoothPrior: true, ddof: 1 },
    about: phrase(
      "Zhou's correction has λ = 1, in the prior too. Variances divide by n − 1, as in the worked example.",
    ),
  },
  {
    id: "li-hang",
    name: phrase("Li Hang, maximum likelihood"),
    sets: { smoothing: "0", smoothPrior: true, ddof: 0 },
    about: phrase(
      "Li Hang's example 4.1 has λ = 0. It has only categories, so make a column such as 1, 2, 3 a category. A variance here divides by n, which is maximum likelihood.",
    ),
  },
  {
    id: "li-hang-bayes",
    name: phrase("Li Hang, Bayesian estimate"),
    sets: { smoothing: "1", smoothPrior: true, ddof: 0 },
    about: phrase(
      "Li Hang's example 4.2 has λ = 1, in the prior too. It has only categories, so make a column such as 1, 2, 3 a category. A variance here divides by n.",
    ),
  },
  {
    id: "scikit-learn",
    name: phrase("scikit-learn"),
    sets: { smoothing: "1", smoothPrior: false, ddof: 0 },
    about: phrase(
      "scikit-learn has λ = 1, does not smooth the prior, and divides variances by n. Unlike this page, it adds 10⁻⁹ of the largest column's variance to every variance, takes one kind of column in a model, and refuses gaps. Its CategoricalNB takes the number of values S to be the largest code plus 1, so code the values as 0, 1, 2 and so on. Its CountVectorizer drops words of one letter, and does not split Chinese.",
    ),
  },
  {
    id: "weka",
    name: phrase("Weka"),
    sets: { smoothing: "1", smoothPrior: true, ddof: 0 },
    about: phrase(
      "Weka's NaiveBayes has λ = 1, in the prior too, and divides variances by n. Categories give the same result if the file declares just the values that occur. Numbers do not: Weka rounds them to the mean gap between a column's values, and takes the area over that gap in place of the density. It takes no column of text.",
    ),
  },
];
