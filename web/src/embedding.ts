// What the game tells a page that has it in a frame.

import type { Frame } from "./solstice.js";

/** Any parent may hear this, so it holds no word, solution or save. */
export function tellTheParentOfAWin({ wonTitle, wonTally }: Frame): void {
  if (wonTitle === undefined || parent === window) return;
  const [levelsWon, levels] = wonTally ?? [1, 1];
  parent.postMessage({ type: "solstice-won", title: wonTitle, levelsWon, levels }, "*");
}
