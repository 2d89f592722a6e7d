// Write Pyodide's standard library with the modules that every run needs already compiled, which
// more than halves the time in which Python starts. Only Pyodide's own Python can compile for it.
//
// node tools/precompile.mjs OUT.zip

import { writeFileSync } from "node:fs";

import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.runPython(`
import fractions, gettext, pickle, statistics  # for the runner and the reader, beyond Pyodide's own
import importlib.util, marshal, sys, zipfile

library = next(path for path in sys.path if path.endswith(".zip"))
loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
unchecked = importlib.util.MAGIC_NUMBER + bytes([1]) + bytes(11)
with zipfile.ZipFile(library) as old, zipfile.ZipFile("/new.zip", "w") as new:
    for name in old.namelist():
        content, path = old.read(name), f"{library}/{name}"
        if path in loaded:
            name, content = f"{name}c", unchecked + marshal.dumps(compile(content, path, "exec"))
        new.writestr(zipfile.ZipInfo(name), content)  # stored, since the whole is compressed later
`);
writeFileSync(process.argv[2], pyodide.FS.readFile("/new.zip"));
