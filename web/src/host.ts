// What the program asks of the page: the other side of `src/platform/browser/host.rs`. A worker imports this too, so
// nothing here touches the document until it is called.

export { siteFile } from "./delivery.js";
export { download, pickFile } from "./files.js";
export { cancelJobs, isBusy, progressOf, queueJob, takeAnswer, tellAnswer, tellProgress } from "./jobs.js";
export { drawLetter } from "./letters.js";
export { readStored, removeStored, storedPaths, tryLock, unlock, writeStored } from "./storage.js";
export { listenForGpuErrors, mayUseWebGpu } from "./webgpu.js";

/** What the program said as it panicked. */
export let lastWords = "";

export function noteCrash(message: string): void {
  lastWords = message;
}

export function warn(line: string): void {
  console.warn(line);
}

export function timeAndOffset(): Float64Array {
  return Float64Array.of(Date.now(), -new Date().getTimezoneOffset());
}

/** By a message, since a timer would wait 4 ms. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = () => resolve(port1.close())));
}
