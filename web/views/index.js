// The views of a notebook, under the names that their Python classes give as `view`.

import { questionView } from "../practice/question.js";
import { areaView } from "./area.js";
import { baseRateView } from "./base-rate.js";
import { bellView } from "./bell.js";
import { boundaryView } from "./boundary.js";
import { classifierView } from "./classifier.js";
import { coinView } from "./coin.js";
import { copiesView } from "./copies.js";
import { densityView } from "./density.js";
import { dependenceView } from "./dependence.js";
import { learningCurvesView } from "./learning-curves.js";
import { matchView } from "./match.js";
import { mixtureView } from "./mixture.js";
import { networkView } from "./network.js";
import { parametersView } from "./parameters.js";
import { posteriorView } from "./posterior.js";
import { riskView } from "./risk.js";
import { smoothingView } from "./smoothing.js";
import { sortingView } from "./sorting.js";
import { textView } from "./text.js";
import { thresholdView } from "./threshold.js";

/** @import { Views } from "../kit/mount.js" */

/** @type {Views} */
export const views = {
  area: areaView,
  baseRate: baseRateView,
  bell: bellView,
  boundary: boundaryView,
  classifier: classifierView,
  coin: coinView,
  copies: copiesView,
  density: densityView,
  dependence: dependenceView,
  learningCurves: learningCurvesView,
  match: matchView,
  mixture: mixtureView,
  network: networkView,
  parameters: parametersView,
  posterior: posteriorView,
  question: questionView,
  risk: riskView,
  smoothing: smoothingView,
  sorting: sortingView,
  text: textView,
  threshold: thresholdView,
};
