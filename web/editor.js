// The editor, and all that runs its code. web/coding/box.js loads this when a box is touched, and
// tools/book/coding writes `nbEditor` above it, with its messages and the list of Python's pieces.

import { openPanel } from "./coding/editor/panel.js";
import { Python } from "./coding/editor/python.js";
import { useCatalogue } from "./kit/language.js";

/** @import { Box } from "./coding/box.js" */

const { nbEditor } = /** @type {any} */ (window);
const [language] = document.documentElement.lang.split(/[-_]/);
const python = new Python(nbEditor.pieces, language);

useCatalogue(nbEditor.catalogues[language] ?? undefined);
nbEditor.open = (/** @type {Box} */ box) => openPanel(box, python);
