// The program comes to a page in one of two ways: as the site's files (`program.ts`), or inside a published page
// (`published.ts`).

import { XzReadableStream } from "./xz.js";

export interface Delivery {
  /** Compiles and starts the program. */
  loadProgram(): Promise<WebAssembly.Module>;
  newWorker(): Worker;
  /** What a stack trace calls the game's own scripts. */
  scriptName(): string;
  /** One of the two files that a page is published from, if it has arrived. */
  siteFile(name: string): Uint8Array | undefined;
}

export const PROGRAM = "solstice.wasm.xz";
export const TEMPLATE = "page.template";

let delivery: Delivery | undefined;

export function deliverBy(chosen: Delivery): void {
  delivery = chosen;
}

export const siteFile = (name: string) => delivery?.siteFile(name);

/** Compiles the program as its packed bytes arrive. */
export function compile(packed: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<WebAssembly.Module> {
  const unpacked = new XzReadableStream(packed);
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}
