// The worker that runs Python. It can reach no file, so the page sends it every one.
// web/coding/editor/sandbox.js starts it.

/** @import { Job, Limit, Limits, Orders } from "./coding/editor/python.js" */

const SIGINT = 2;
const LIBRARY = "/book";

/** @type {MessagePort} */
let page;
/** @type {any} */
let pyodide;
/** @type {(job: string) => string} */
let runJob;
/** @type {{room: number, deadline: number, limit?: Limit, interrupted?: boolean} | undefined} */
let running;

/** @param {Limit} limit */
function reach(limit) {
  if (running && !running.limit) page.postMessage({ limit: (running.limit = limit) });
}

/**
 * Python reads this often, and raises KeyboardInterrupt, which tells the reader where the code was.
 * It is meant to be shared memory, but that needs headers which a static host does not send.
 */
const interruption = {
  get 0() {
    if (running && performance.now() > running.deadline) reach("time");
    if (!running?.limit || running.interrupted) return 0;
    running.interrupted = true;
    return SIGINT;
  },
  set 0(_) {},
};

function stream() {
  const decoder = new TextDecoder();
  const write = (/** @type {Uint8Array} */ bytes) => {
    if (running && !running.limit) {
      const text = decoder.decode(bytes.slice(), { stream: true });
      page.postMessage({ output: text.slice(0, running.room) });
      if ((running.room -= text.length) < 0) reach("output");
    }
    return bytes.length;
  };
  return { write };
}

/** @param {Blob} blob */
const load = (blob) => import(URL.createObjectURL(new Blob([blob], { type: "text/javascript" })));

/** @type {{[K in keyof Orders]: (details: Orders[K]) => unknown}} */
const orders = {
  async start({ files, language }) {
    const bytes = async (/** @type {string} */ name) => new Blob([files[name]]).arrayBuffer();
    self.fetch = async (address) => new Response(files[String(address).replace(/.*\//, "")]);
    // Pyodide would only log that this browser cannot compile it, and then wait without end.
    const module = await WebAssembly.compile(await bytes("pyodide.asm.wasm"));
    WebAssembly.instantiateStreaming = (_, imports) =>
      WebAssembly.instantiate(module, imports).then(
        (instance) => ({ instance, module }),
        (error) => (fail(error), Promise.reject(error)),
      );
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
      ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => load(new Blob([files[name]]))),
    );
    const env = { PYTHONUNBUFFERED: "1", PYTHONDONTWRITEBYTECODE: "1" };
    pyodide = await loadPyodide({ indexURL: "file:///", createPyodideModule, env });
    pyodide.setStdout(stream());
    pyodide.setStderr(stream());
    pyodide.setInterruptBuffer(interruption);
    pyodide.unpackArchive(await bytes("book.zip"), "zip", { extractDir: LIBRARY });
    pyodide.pyimport("sys").path.append(LIBRARY);
    const runner = pyodide.pyimport("runner");
    runner.start(language);
    runJob = runner.run;
  },

  /** It is imported here, so that the reader's time limit does not include that. */
  addNumpy(files) {
    const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
    pyodide.unpackArchive(files["numpy.tar.xz"], "xztar", { extractDir });
    pyodide.runPython("import importlib; importlib.invalidate_caches(); import numpy");
  },

  run(/** @type {{job: Job, limits: Limits}} */ { job, limits }) {
    running = { room: limits.output, deadline: performance.now() + 1000 * limits.time };
    try {
      return JSON.parse(runJob(JSON.stringify(job)));
    } finally {
      running = undefined;
    }
  },
};

const fail = (/** @type {unknown} */ error) => page.postMessage({ failed: String(error) });

self.onmessage = ({ ports }) => {
  [page] = ports;
  page.onmessage = async ({ data: [order, details] }) => {
    try {
      page.postMessage({ done: true, result: await /** @type {any} */ (orders)[order](details) });
    } catch (error) {
      fail(error);
    }
  };
};
