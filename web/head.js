// The build writes this into the head of every page, so that it runs before anything is painted.

import { applyPreferences } from "./page/preferences.js";
import { opensAtTop } from "./page/visit.js";

applyPreferences();
document.documentElement.toggleAttribute("data-lazy", opensAtTop()); // see page/layout.js
