// The mouse, fingers, the wheel and dropped files.

import { bytesOf } from "./files.js";
import { noteModifiers, type Listen } from "./keyboard.js";
import { type Page, Phase } from "./solstice.js";

/** A wheel's notch is at least half this, and a trackpad's step is less. */
const PIXELS_A_NOTCH = 100;
const LINES_A_NOTCH = 3;
const STROKE_PAUSE_MS = 120;

export function listenToPointers(page: Page, stage: HTMLElement, listen: Listen): void {
  const phases = { pointerdown: Phase.Down, pointermove: Phase.Move, pointerup: Phase.Up, pointercancel: Phase.Gone, pointerleave: Phase.Gone };
  for (const [type, phase] of Object.entries(phases)) {
    listen<PointerEvent>(stage, type, (event) => {
      const { left, top } = stage.getBoundingClientRect();
      const [x, y] = [event.clientX - left, event.clientY - top];
      noteModifiers(page, event);
      if (phase === Phase.Down) stage.setPointerCapture(event.pointerId);
      if (event.pointerType === "touch") {
        if (type !== "pointerleave") page.touch(phase, x, y, event.pointerId);
      } else if (event.button >= 0 && phase !== Phase.Gone) {
        // A second button comes as a move. The DOM numbers the middle and the right one differently in `buttons`.
        const isDown = (event.buttons & ([1, 4, 2][event.button] ?? 0)) !== 0;
        page.mouse(Phase.Move, x, y, 0);
        page.mouse(isDown ? Phase.Down : Phase.Up, x, y, event.button);
      } else {
        page.mouse(phase, x, y, 0);
      }
    });
  }
  listen<TouchEvent>(stage, "touchend", (event) => {
    // Or the mouse events that a browser makes up would take the focus from the keyboard's field.
    if (event.cancelable) event.preventDefault();
  });
  listen<MouseEvent>(stage, "mousedown", (event) => {
    if (event.button > 2) return;
    event.preventDefault();
    window.focus();
  });
  listen(stage, "contextmenu", (event) => event.preventDefault());
  let strokeEndsAt = 0;
  listen<WheelEvent>(stage, "wheel", (event) => {
    event.preventDefault();
    noteModifiers(page, event);
    const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? PIXELS_A_NOTCH : LINES_A_NOTCH;
    const notches = (delta: number) => Math.sign(delta) * Math.round(Math.abs(delta) / notch);
    // A trackpad's stroke begins gently, and stays one however fast it gets.
    const isStroke = notch === PIXELS_A_NOTCH && (notches(event.deltaY) === 0 || event.timeStamp < strokeEndsAt);
    if (isStroke) strokeEndsAt = event.timeStamp + STROKE_PAUSE_MS;
    if (!isStroke && notches(event.deltaY) !== 0) page.wheel(notches(event.deltaX), notches(event.deltaY), true);
    else if (event.ctrlKey) page.zoom(Math.exp(-event.deltaY / PIXELS_A_NOTCH));
    else page.wheel(event.deltaX, event.deltaY, notch === LINES_A_NOTCH);
  });
  listen(window, "dragover", (event) => event.preventDefault());
  listen<DragEvent>(window, "drop", async (event) => {
    event.preventDefault();
    const [file, text] = [event.dataTransfer?.files[0], event.dataTransfer?.getData("text")];
    if (file) page.dropFile(file.name, await bytesOf(file).catch(() => new Uint8Array()));
    else if (text) page.paste(text);
  });
}
