// A worker for code that may have come from anyone, in an imported file. Its frame has an origin of
// its own, so it cannot reach the progress or the saved book, and a policy that allows no request.

import { h } from "../../kit/elements.js";

/** @import { Limit, Orders } from "./python.js" */
/** @typedef {{output?: string, limit?: Limit}} News What a worker says during an order. */

const POLICY = "default-src 'none'; script-src blob: 'unsafe-inline' 'unsafe-eval'";
const FRAME = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<script>
onmessage = ({ data, ports: [port, errors] }) => {
  try {
    self.worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
    worker.onerror = ({ message }) => errors.postMessage(String(message));
    worker.postMessage(0, [port]);
  } catch (error) {
    errors.postMessage(String(error));
  }
};
</script>`;

export class Sandbox {
  /** @param {ArrayBuffer} script */
  constructor(script) {
    const [orders, errors] = [new MessageChannel(), new MessageChannel()];
    const onload = () =>
      this.frame.contentWindow?.postMessage(script, "*", [orders.port2, errors.port2]);
    this.frame = h("iframe", { sandbox: "allow-scripts", srcdoc: FRAME, hidden: "", onload });
    this.port = orders.port1;
    this.isOpen = true;
    /** @type {(reason: unknown) => void} Fails the order that is being obeyed. */
    this.reject = () => {};
    errors.port1.onmessage = ({ data }) => this.close(new Error(data));
    document.body.append(this.frame);
  }

  /**
   * One order at a time. If it fails, the sandbox closes.
   * @template {keyof Orders} K
   * @param {K} order
   * @param {Orders[K]} details
   * @param {(news: News) => void} hear
   * @returns {Promise<any>}
   */
  ask(order, details, hear = () => {}) {
    return new Promise((resolve, reject) => {
      this.reject = reject;
      this.port.onmessage = ({ data }) => {
        if (data.failed) this.close(new Error(data.failed));
        else if (!data.done) hear(data);
        else {
          this.port.onmessage = () => {};
          resolve(data.result);
        }
      };
      this.port.postMessage([order, details]);
    });
  }

  /** The browser ends a worker whose frame is gone, whatever it is doing. @param {unknown} reason */
  close(reason) {
    this.isOpen = false;
    this.port.close();
    this.frame.remove();
    this.reject(reason);
  }
}
