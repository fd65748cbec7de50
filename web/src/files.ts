// Files from and to the user.

import { element } from "./element.js";

/** One byte past the largest that the game reads, so that it can say that a file is too large. */
const MOST_BYTES = (64 << 20) + 1;

/** With no bytes, nothing was chosen. */
type Receiver = (name: string, bytes?: Uint8Array) => void;

let receivePicked: Receiver = () => {};

export function onPickedFile(receive: Receiver): void {
  receivePicked = receive;
}

export async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
}

/** The input stays in the document, since iOS may collect any other before it has reported. */
export function pickFile(): void {
  const picker = element<HTMLInputElement>("#picker");
  // Or choosing the same file again would be no change.
  picker.value = "";
  picker.onchange = picker.oncancel = async () => {
    const file = picker.files?.[0];
    receivePicked(file?.name ?? "", file && (await bytesOf(file).catch(() => new Uint8Array())));
  };
  picker.click();
}

export function download(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
