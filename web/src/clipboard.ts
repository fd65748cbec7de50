// The clipboard. A browser allows it only from within a click or a key's event, and a frame of another origin, as on
// itch.io, may not be allowed it at all.

import { element } from "./element.js";

/** Puts `text` on the clipboard, and says whether it got there. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

/** The older way, which still works in such a frame and on a site without HTTPS. */
function copyByCommand(text: string): boolean {
  let wasCopied = false;
  const fill = (event: ClipboardEvent) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
    wasCopied = event.clipboardData !== null;
  };
  document.addEventListener("copy", fill);
  const wasAllowed = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return wasAllowed && wasCopied;
}

/** What the clipboard holds. Where the page may not read it, the user is asked to paste it into a box. */
export async function pastedText(): Promise<string> {
  try {
    return await navigator.clipboard.readText();
  } catch {
    return showTheBox("This browser will not let the game read the clipboard. Paste here:", "");
  }
}

export async function offerToCopyByHand(text: string): Promise<void> {
  await showTheBox("This browser will not let the game copy. Copy it from here:", text);
}

/** Shows a box of text until the user closes it, and returns what it then holds. A frame may be denied `prompt`. */
async function showTheBox(words: string, text: string): Promise<string> {
  const dialog = element<HTMLDialogElement>("#by-hand");
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: text !== "" });
  element("#by-hand label").replaceChildren(words, box);
  // The game listens on the window, and must not take these for its own.
  dialog.onkeydown = dialog.onkeyup = dialog.onpaste = (event: Event) => event.stopPropagation();
  dialog.showModal();
  box.select();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  box.remove();
  return box.value;
}
