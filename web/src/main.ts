// Loads the program, and starts the game or a check.

import { addressNow } from "./address.js";
import { isCheck, runCheck } from "./checks.js";
import { deliverBy } from "./delivery.js";
import { Game } from "./game.js";
import { lastWords } from "./host.js";
import { prepareJobs } from "./jobs.js";
import { showNotice, wordsOf } from "./notice.js";
import { fromTheSite } from "./program.js";
import { fromThePage, publishedWork } from "./published.js";
import { keepApartAs, lookAtLocks } from "./storage.js";
import { giveUpWebGpu } from "./webgpu.js";

const choices = { Reload: () => location.reload() };
const work = publishedWork();
const delivery = work ? fromThePage : fromTheSite;
let game: Game | undefined;
let hasCrashed = false;

/** All work is saved as it changes, so there is nothing to rescue. */
function crash(cause: string): void {
  if (hasCrashed) return;
  hasCrashed = true;
  game?.stop();
  const words = "Your progress is kept, and so is any level that you were editing. Reload to go on.";
  showNotice({ heading: "Solstice has crashed", words, report: lastWords || cause, choices });
}

/** A page also hears of the faults of extensions, which are none of the game's. */
function crashIfOurs(error: unknown): void {
  const isOurs = error instanceof Error && error.stack?.includes(delivery.scriptName());
  if (!isOurs && !lastWords && !(error instanceof WebAssembly.RuntimeError)) return;
  // wgpu lets an exception of WebGPU's pass through the program, or panics over it. Either leaves the program unusable.
  const isOfGraphics = lastWords === "" || /^panicked at \S*wgpu/.test(lastWords);
  if (!hasCrashed && isOfGraphics && game?.canFallBack()) {
    const url = new URL(location.href);
    url.searchParams.set("graphics", "webgl2");
    console.warn(`Solstice starts again with WebGL2: ${lastWords || wordsOf(error)}`);
    location.replace(url);
  }
  crash(wordsOf(error));
}

async function start(): Promise<void> {
  if (new URLSearchParams(location.search).get("graphics")?.toLowerCase() === "webgl2") giveUpWebGpu();
  deliverBy(delivery);
  if (work) keepApartAs(work.id);
  try {
    prepareJobs(await delivery.loadProgram(), delivery.newWorker, crash);
  } catch (error) {
    const words = "Check the connection and reload. If that does not help, this browser may be too old for it.";
    return showNotice({ heading: "Solstice could not be loaded", words, report: wordsOf(error), choices });
  }
  addEventListener("error", (event) => crashIfOurs(event.error));
  addEventListener("unhandledrejection", (event) => crashIfOurs(event.reason));
  if (isCheck(addressNow())) return runCheck(addressNow());
  await lookAtLocks();
  game = new Game(work?.code);
  await game.start();
}

start().catch((error) => (crashIfOurs(error), crash(wordsOf(error))));
