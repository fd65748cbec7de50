// A published page holds everything itself: the work, the program and this script. It fetches nothing, since a page
// that is opened from the disk may not. `src/games/store/publishing/page.rs` writes the parts that are read here.

import { compile, type Delivery, PROGRAM, TEMPLATE } from "./delivery.js";
import { element } from "./element.js";
import instantiate from "./solstice.js";

const PARTS: Record<string, string> = { [PROGRAM]: "#program", [TEMPLATE]: "#template" };

/** The share code of the page's work, and the name under which its progress is kept. The site has none. */
export function publishedWork(): { code: string; id: string } | undefined {
  const work = document.getElementById("work");
  return work ? { code: work.textContent, id: work.dataset["id"] ?? "" } : undefined;
}

function bytesIn(selector: string): Uint8Array<ArrayBuffer> {
  const text = atob(element(selector).textContent);
  const bytes = new Uint8Array(text.length);
  // `Uint8Array.from` would first make a list of several million strings.
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

let workerAddress: string | undefined;

export const fromThePage: Delivery = {
  async loadProgram() {
    const program = await compile(new Blob([bytesIn("#program")]).stream());
    await instantiate({ module_or_path: program });
    return program;
  },
  newWorker() {
    workerAddress ??= URL.createObjectURL(new Blob([element("#script").textContent], { type: "text/javascript" }));
    return new Worker(workerAddress);
  },
  // `tools/template.ts` gives the script this name.
  scriptName: () => "solstice-page.js",
  siteFile: (name) => (PARTS[name] === undefined ? undefined : bytesIn(PARTS[name])),
};
