// The plain HTML that stands in the game's place: while it loads, when it cannot run, and for a report.

import { copyText } from "./clipboard.js";
import { element } from "./element.js";

interface Notice {
  heading: string;
  words: string;
  /** From 0 to 1, or null while it cannot be told. */
  progress?: number | null;
  report?: string;
  choices?: Record<string, () => void>;
}

export function showProgress(share: number | null): void {
  const bar = element<HTMLProgressElement>("progress");
  if (share === null) bar.removeAttribute("value");
  else bar.value = share;
}

export function showNotice({ heading, words, progress, report, choices }: Notice): void {
  const box = element<HTMLTextAreaElement>("#notice textarea");
  const copy = async ({ target }: MouseEvent) => {
    box.select();
    (target as HTMLElement).textContent = (await copyText(box.value)) ? "Copied" : "Refused: copy the text above";
  };
  const button = ([name, onclick]: [string, (event: MouseEvent) => unknown]) => Object.assign(document.createElement("button"), { textContent: name, onclick });
  element("#notice").hidden = false;
  element("h1").textContent = heading;
  element("#notice p").textContent = words;
  element("progress").hidden = progress === undefined;
  showProgress(progress ?? null);
  Object.assign(box, { hidden: !report, value: `${report}\n${navigator.userAgent}\n` });
  element("#choices").replaceChildren(...Object.entries({ ...(report && { "Copy the report": copy }), ...choices }).map(button));
}

export function hideNotice(): void {
  element("#notice").hidden = true;
}

export function wordsOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
