// The page's one Python: loading it, running a reader's code in it, and stopping that.

import { download, unpack } from "./download.js";
import { Sandbox } from "./sandbox.js";

/** @import { Bytes } from "../../offline/names.js" */
/** @import { Files, Part } from "./download.js" */

/**
 * @typedef {object} Job
 * @property {string} id An exercise's number. Anything else is run and not checked.
 * @property {string} code
 * @property {Record<string, string>} saved The reader's code for each exercise.
 */
/**
 * @typedef {object} Outcome
 * @property {boolean | null} [correct]
 * @property {string} [message]
 * @property {string[]} [notes]
 * @property {number | null} [line] The line of the code that raised an error.
 * @property {string[]} [interrupted] Where the code was when a limit stopped it.
 * @property {"numpy" | null} [needs]
 * @property {Limit | Trouble} [ended] Why the code did not run to its end.
 */
/** @typedef {keyof Limits} Limit */
/** @typedef {"stopped" | "download" | "browser" | "start" | "crash"} Trouble */
/** @typedef {typeof LIMITS} Limits */
/** @typedef {"core" | "numpy"} PartName */
/**
 * @typedef {object} Orders What web/python-worker.js obeys.
 * @property {{files: Files, language: string}} start
 * @property {Files} addNumpy
 * @property {{job: Job, limits: Limits}} run
 */
/**
 * @typedef {object} Listener
 * @property {(part: PartName, bytes: Bytes) => void} downloading
 * @property {() => void} starting
 * @property {() => void} running What was printed before this is void.
 * @property {(text: string) => void} printed
 */

/** Seconds, and printed characters. */
export const LIMITS = { time: 10, output: 20_000 };
/** Seconds for Python to obey an interruption, and for it to start. Then its worker is ended. */
const [GRACE, PATIENCE] = [1, 120];

/** @type {Listener} */
const UNHEARD = { downloading() {}, starting() {}, running() {}, printed() {} };

class Ended extends Error {
  /** @param {Limit | Trouble} why */
  constructor(why, detail = "") {
    super(detail);
    this.why = why;
  }
}

/** @type {(why: Trouble) => (error: unknown) => never} */
const blame = (why) => (error) => {
  throw error instanceof Ended ? error : new Ended(why, why === "download" ? "" : String(error));
};

export class Python {
  /**
   * @param {Record<PartName, Part>} parts
   * @param {string} language
   */
  constructor(parts, language) {
    this.parts = parts;
    this.language = language;
    /** @type {Sandbox | undefined} */
    this.sandbox = undefined;
    /** @type {Promise<unknown>} The loading that is under way. A stop does not undo it. */
    this.installing = Promise.resolve();
    this.isInstalling = false;
    this.turn = new AbortController();
  }

  stop() {
    this.turn.abort();
  }

  /**
   * Stop what is running, and run this. With no job, only get ready.
   * @type {(job: Job | undefined, listener: Listener) => Promise<Outcome>}
   */
  async run(job, listener) {
    this.stop();
    const { signal } = (this.turn = new AbortController());
    /** @type {Promise<Outcome>} */
    const stopped = new Promise((resolve) =>
      signal.addEventListener("abort", () => resolve({ ended: "stopped" })),
    );
    const work = async () => {
      await this.installing;
      if (!this.sandbox?.isOpen) await this.install("core", signal, listener);
      if (!job) return {};
      const outcome = await this.execute(job, signal, listener);
      if (!outcome.needs) return outcome;
      await this.install("numpy", signal, listener);
      return this.execute(job, signal, listener);
    };
    if (this.isInstalling) listener.starting();
    const failed = (/** @type {Ended} */ { why, message }) => ({ ended: why, message });
    /** @type {Outcome} */
    const outcome = await Promise.race([stopped, work().catch(blame("crash")).catch(failed)]);
    // A run that ended its worker starts the next, while the reader corrects the code.
    const isLatest = this.turn.signal === signal && job && outcome.ended !== "start";
    if (isLatest && this.sandbox?.isOpen === false) this.run(undefined, UNHEARD);
    return outcome;
  }

  /**
   * @private
   * @type {(name: PartName, signal: AbortSignal, listener: Listener) => Promise<void>}
   */
  async install(name, signal, listener) {
    if (!("WebAssembly" in window && "DecompressionStream" in window)) throw new Ended("browser");
    const report = (/** @type {Bytes} */ bytes) => listener.downloading(name, bytes);
    await download(this.parts[name], signal, report).catch(blame("download"));
    if (signal.aborted) throw new Ended("stopped");
    listener.starting();
    this.isInstalling = true;
    const work = this.load(name).finally(() => (this.isInstalling = false));
    this.installing = work.catch(() => {});
    await work.catch(blame("start"));
  }

  /**
   * @private
   * @param {PartName} name
   */
  async load(name) {
    const files = await unpack(this.parts[name]);
    if (name === "core") this.sandbox = new Sandbox(files["worker.js"]);
    const sandbox = /** @type {Sandbox} */ (this.sandbox);
    const timer = setTimeout(() => sandbox.close(new Ended("start")), 1000 * PATIENCE);
    const order =
      name === "core"
        ? sandbox.ask("start", { files, language: this.language })
        : sandbox.ask("addNumpy", files);
    await order.finally(() => clearTimeout(timer));
  }

  /**
   * @private
   * @type {(job: Job, signal: AbortSignal, listener: Listener) => Promise<Outcome>}
   */
  async execute(job, signal, listener) {
    if (signal.aborted) throw new Ended("stopped");
    const sandbox = /** @type {Sandbox} */ (this.sandbox);
    /** @type {Limit | undefined} */
    let ended;
    const end = () => sandbox.close(new Ended(ended ?? "time"));
    let timer = setTimeout(end, 1000 * (LIMITS.time + GRACE));
    signal.addEventListener("abort", end);
    listener.running();
    try {
      const outcome = await sandbox.ask("run", { job, limits: LIMITS }, ({ output, limit }) => {
        if (output) listener.printed(output);
        if (!limit || ended) return;
        ended = limit;
        clearTimeout(timer);
        timer = setTimeout(end, 1000 * GRACE);
      });
      return ended ? { ended, line: outcome.line, notes: outcome.interrupted } : outcome;
    } catch (error) {
      throw ended ? new Ended(ended) : error;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
    }
  }
}
