// Fetches the program from the site, and keeps the site for use offline.

import { compile, type Delivery, PROGRAM, TEMPLATE } from "./delivery.js";
import { showProgress } from "./notice.js";
import instantiate from "./solstice.js";

/** The address of a file in the release's folder. */
const inTheRelease = (name: string) => new URL(name, import.meta.url);
/** The files that a page is published from. The game reads files without waiting, so they are held ready. */
const held = new Map<string, Uint8Array>();

/**
 * It is compressed in the build, so that its size does not depend on the host. The format is xz, which takes over a
 * quarter less than gzip. Some hosts, such as itch.io, would also send a gzipped file so that it arrived unpacked.
 */
async function loadProgram(): Promise<WebAssembly.Module> {
  const response = await fetch(inTheRelease(PROGRAM));
  if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
  void keep(response.clone());
  void hold(PROGRAM, response.clone());
  let bytes = 0;
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
    transform(chunk, onward) {
      showProgress((bytes += chunk.length) / Number(document.body.dataset["programBytes"]));
      onward.enqueue(chunk);
    },
  });
  const program = await compile(response.body.pipeThrough(counter));
  await instantiate({ module_or_path: program });
  void hold(TEMPLATE, fetch(inTheRelease(TEMPLATE)));
  return program;
}

async function hold(name: string, asked: Response | Promise<Response>): Promise<void> {
  try {
    const response = await asked;
    if (response.ok) held.set(name, new Uint8Array(await response.arrayBuffer()));
  } catch {
    // Only publishing needs it, and says so if it is missing.
  }
}

/** The service worker finds the program in its cache, and need not fetch it again. */
async function keep(program: Response): Promise<void> {
  try {
    const [cache, address] = [await caches.open(`solstice ${inTheRelease(".")}`), inTheRelease(PROGRAM)];
    if (!(await cache.match(address))) await cache.put(address, program);
    await navigator.serviceWorker.register(inTheRelease("../service-worker.js"));
  } catch {
    // Without a secure address or without storage the game runs all the same, but not offline.
  }
}

export const fromTheSite: Delivery = {
  loadProgram,
  newWorker: () => new Worker(inTheRelease("worker.js"), { type: "module" }),
  scriptName: () => inTheRelease(".").href,
  siteFile: (name) => held.get(name),
};
