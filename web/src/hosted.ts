// A short link, `#pack=NAME`, names a file that lies beside the site.

import { wordsOf } from "./notice.js";
import type { Page } from "./solstice.js";

/** One byte past the largest pack, so that the game can say that a file is too large. */
const MOST_BYTES = (16 << 20) + 1;
const PATIENCE_MS = 60_000;

async function fetchBeside(file: string): Promise<Uint8Array> {
  const response = await fetch(file, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
  let bytes = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      onward.enqueue(chunk);
      if ((bytes += chunk.length) >= MOST_BYTES) onward.terminate();
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(limit)).arrayBuffer());
}

/** Hands the game the file that `address` names, if it names one that the game lacks. */
export async function fetchWhatIsLinked(page: Page, address: string): Promise<void> {
  const file = page.fileWantedBy(address);
  if (file === undefined) return;
  const fetched = await fetchBeside(file).catch(wordsOf);
  if (typeof fetched === "string") page.missHostedFile(address, fetched);
  else page.takeHostedFile(address, fetched);
}
