// Keys and text. Text comes through an unseen field, which is what raises a phone's keyboard, and what
// lets dead keys and input methods compose.

import { element } from "./element.js";
import type { Page } from "./solstice.js";

/** Adds a listener, after which the game gets a frame. */
export type Listen = <E extends Event = Event>(target: EventTarget, type: string, handle: (event: E) => unknown) => void;

/** The field always holds this, since some keyboards tell of a backspace only by what it takes away. */
const PADDING = "    ";
const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

const field = () => element<HTMLInputElement>("#keyboard");
let known = [...PADDING];

function emptyTheField(): void {
  field().value = PADDING;
  known = [...PADDING];
}

export function noteModifiers(page: Page, event: KeyboardEvent | MouseEvent): void {
  // AltGr, and Option on a Mac, type characters.
  const isTyping = event.getModifierState("AltGraph");
  const [alt, ctrl] = [event.altKey && !isTyping, event.ctrlKey && !isTyping];
  page.modifiers(alt, ctrl, event.shiftKey, IS_APPLE ? event.metaKey : ctrl);
}

/** Gives the field the keyboard at `caret`, or without one takes it away. `isTapped` raises a keyboard that was put away. */
export function followCaret(caret: Float32Array | undefined, isTapped: boolean): void {
  const hasFocus = document.activeElement === field();
  if (hasFocus && (!caret || isTapped)) field().blur();
  if (!caret) return;
  Object.assign(field().style, { left: `${caret[0]}px`, top: `${caret[1]}px` });
  if (hasFocus && !isTapped) return;
  field().focus({ preventScroll: true });
  emptyTheField();
}

export function listenToKeys(page: Page, listen: Listen): void {
  listen<KeyboardEvent>(window, "keydown", (event) => {
    // 229 is any key of a keyboard that composes.
    if (event.isComposing || event.keyCode === 229) return;
    noteModifiers(page, event);
    const isCommand = (IS_APPLE ? event.metaKey : event.ctrlKey) && !event.altKey;
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
    // The paste event follows, with the text. With Shift, C opens the browser's tools.
    if (isCommand && (letter === "V" || (letter === "C" && event.shiftKey))) return;
    if (isCommand && (letter === "C" || letter === "X")) page.copy(letter === "X");
    else if (!page.key(event.key, event.code, true)) return;
    const types = event.target === field() && !isCommand && ([...event.key].length === 1 || event.key === "Dead");
    if (!types) event.preventDefault();
    // A field that was just clicked gets the keyboard only with the next frame, which a slow machine may be long in drawing.
    const isCharacter = [...event.key].length === 1 && !event.ctrlKey && !event.metaKey;
    if (isCharacter && event.target !== field()) page.text(0, event.key);
  });
  listen<KeyboardEvent>(window, "keyup", (event) => {
    noteModifiers(page, event);
    page.key(event.key, event.code, false);
  });
  listen<InputEvent>(field(), "input", (event) => {
    const now = [...field().value];
    const differing = known.findIndex((character, index) => character !== now[index]);
    const kept = differing < 0 ? known.length : differing;
    page.text(known.length - kept, now.slice(kept).join(""));
    known = now;
    if (!event.isComposing && now.length < PADDING.length) emptyTheField();
  });
  listen<ClipboardEvent>(document, "paste", (event) => {
    event.preventDefault();
    page.paste(event.clipboardData?.getData("text") ?? "");
  });
}
