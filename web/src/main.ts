// Loads the program, and starts the game or a check.

import { addressNow } from "./address.js";
import { isCheck, runCheck } from "./checks.js";
import { Game } from "./game.js";
import { lastWords } from "./host.js";
import { prepareJobs } from "./jobs.js";
import { showNotice, wordsOf } from "./notice.js";
import { loadProgram } from "./program.js";
import { displayPeriod } from "./stage.js";
import { lookAtLocks } from "./storage.js";

const choices = { Reload: () => location.reload() };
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
  const isOurs = error instanceof Error && error.stack?.includes(new URL(".", import.meta.url).href);
  if (isOurs || lastWords || error instanceof WebAssembly.RuntimeError) crash(wordsOf(error));
}

async function start(): Promise<void> {
  const period = displayPeriod();
  try {
    prepareJobs(await loadProgram(), crash);
  } catch (error) {
    const words = "Check the connection and reload. If that does not help, this browser may be too old for it.";
    return showNotice({ heading: "Solstice could not be loaded", words, report: wordsOf(error), choices });
  }
  addEventListener("error", (event) => crashIfOurs(event.error));
  addEventListener("unhandledrejection", (event) => crashIfOurs(event.reason));
  if (isCheck(addressNow())) return runCheck(addressNow());
  await lookAtLocks();
  game = new Game(await period);
  await game.start();
}

start().catch((error) => crash(wordsOf(error)));
