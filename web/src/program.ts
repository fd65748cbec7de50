// Fetches the program, and keeps the site for use offline.

import { showProgress } from "./notice.js";
import instantiate from "./solstice.js";

const FOLDER = new URL(".", import.meta.url);
/**
 * It is compressed in the build, so that its size does not depend on the host. The format is zlib's and not gzip's: some
 * hosts, such as itch.io, send any gzipped file with `Content-Encoding: gzip`, and it would then arrive unpacked.
 */
const ADDRESS = new URL("solstice.wasm.zlib", FOLDER);

/** Compiles it as it arrives. */
export async function loadProgram(): Promise<WebAssembly.Module> {
  const response = await fetch(ADDRESS);
  if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
  void keep(response.clone());
  let bytes = 0;
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
    transform(chunk, onward) {
      showProgress((bytes += chunk.length) / Number(document.body.dataset["programBytes"]));
      onward.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("deflate"));
  const program = await WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
  await instantiate({ module_or_path: program });
  return program;
}

/** The service worker finds the program in its cache, and need not fetch it again. */
async function keep(program: Response): Promise<void> {
  try {
    const cache = await caches.open(`solstice ${FOLDER}`);
    if (!(await cache.match(ADDRESS))) await cache.put(ADDRESS, program);
    await navigator.serviceWorker.register(new URL("../service-worker.js", FOLDER));
  } catch {
    // Without a secure address or without storage the game runs all the same, but not offline.
  }
}
