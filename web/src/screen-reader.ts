// Lets a screen reader play. A page cannot tell whether one is running, so an unseen button turns this on, and until
// then no frame does any work for it.

import { element } from "./element.js";
import type { Listen } from "./keyboard.js";
import { isField, Mirror } from "./mirror.js";
import { everythingIn, has, readOutline, type Thing } from "./outline.js";
import { Deed, type Frame, type Page } from "./solstice.js";

/** Where the browser keeps the choice. It lies outside the game's folder, so no export has it. */
const CHOICE = "solstice-screen-reader";
const UNSEEN = "position: fixed; left: 0; top: 0; opacity: 0; pointer-events: none";
/** A touch screen has no keys, so the board's are also buttons. Each has a name, and the DOM's name for its key. */
const BOARD_KEYS = {
  "Cursor left": "ArrowLeft",
  "Cursor right": "ArrowRight",
  "Cursor up": "ArrowUp",
  "Cursor down": "ArrowDown",
  "Place or select": " ",
  "Turn clockwise": "e",
  "Turn anticlockwise": "q",
  "Put the piece back": "Delete",
};
/** What was said stays to be read again, up to so many lines. */
const LINES_KEPT = 5;

function make(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export class ScreenReader {
  private readonly toggle = make("button", { tabindex: "-1" });
  private readonly things = make("div", { tabindex: "-1", role: "group" });
  private readonly boardKeys = make("div", { role: "group", "aria-label": "Keys of the board", hidden: "" });
  private readonly speech = make("div", { role: "log", "aria-live": "polite", "aria-label": "What has been said" });
  private readonly content = make("div", {}, this.things, this.boardKeys, this.speech);
  private readonly root = make("section", { "aria-label": "Screen reader support" }, this.toggle, this.content);
  private readonly mirror = new Mirror(this.things);
  private isOn = false;
  /** The outline that the mirror has been brought fully in line with. */
  private shown = "";
  private said: string[] = [];
  /** The element that stood for the game's focus in the last frame. */
  private followed?: HTMLElement;
  private isMovingTheFocus = false;

  /** `answerAtOnce` draws the frames that a press causes, from within its event. */
  constructor(
    private readonly page: Page,
    listen: Listen,
    answerAtOnce: () => void,
  ) {
    this.root.style.cssText = UNSEEN;
    document.body.prepend(this.root);
    listen(this.toggle, "click", () => this.choose(!this.isOn));
    for (const [name, key] of Object.entries(BOARD_KEYS)) {
      const button = this.boardKeys.appendChild(make("button", { tabindex: "-1" }, name));
      listen(button, "click", () => {
        page.releaseFocus();
        for (const isDown of [true, false]) page.key(key, "", isDown);
      });
    }
    listen(this.things, "click", ({ target }) => {
      if (!isField(target)) this.act(target, Deed.Click);
      answerAtOnce();
    });
    listen(this.things, "focusin", ({ target }) => this.isMovingTheFocus || this.act(target, Deed.Focus));
    listen(this.things, "input", ({ target }) => isField(target) && this.act(target, Deed.SetText, target.value));
    // The game listens on the window, and must not also take what an element here does by itself.
    listen<KeyboardEvent>(this.root, "keydown", (event) => isTheElementsKey(event) && event.stopPropagation());
    listen(this.root, "paste", (event) => isField(event.target) && event.stopPropagation());
    this.turn(wasChosen());
  }

  /** Whether the keyboard is in a field of the mirror, where the game's own unseen field must not take it. */
  isTyping(): boolean {
    return isField(document.activeElement) && this.things.contains(document.activeElement);
  }

  follow(frame: Frame): void {
    if (!this.isOn) return;
    const { outline, isBehind } = frame;
    if (outline === undefined || outline === this.shown) return;
    this.shown = isBehind ? "" : outline;
    const top = readOutline(outline);
    const all = everythingIn(top);
    const board = all.find((thing) => thing.role === "application");
    this.things.setAttribute("aria-label", frame.title);
    this.mirror.show(top, isBehind);
    this.boardKeys.hidden = !board || frame.hasWon === undefined;
    this.followTheFocus(all.find((thing) => has(thing, "focused")) ?? board);
    const alerts = everythingIn(all.filter((thing) => thing.role === "alert"));
    this.say([...all.filter((thing) => has(thing, "live")), ...alerts].map((thing) => thing.name));
  }

  /** For good, after a crash, so that the notice is all that there is to read. */
  stop(): void {
    this.root.remove();
  }

  private choose(isOn: boolean): void {
    this.turn(isOn);
    try {
      if (isOn) localStorage.setItem(CHOICE, "on");
      else localStorage.removeItem(CHOICE);
    } catch {
      // Where storage is refused, the choice lasts until the page is closed.
    }
  }

  private turn(isOn: boolean): void {
    this.isOn = isOn;
    this.toggle.textContent = `Turn ${isOn ? "off" : "on"} screen reader support`;
    this.content.hidden = !isOn;
    // The mirror stands for the canvas and for the game's own unseen field.
    for (const replaced of ["#stage", "#keyboard"]) element(replaced).ariaHidden = isOn ? "true" : null;
    this.shown = "";
    this.followed = undefined;
    if (!isOn) this.mirror.show([], false);
    this.page.setOutlined(isOn);
  }

  private act(target: EventTarget | null, deed: Deed, text = ""): void {
    const thing = this.mirror.thingAt(target);
    // A click on the board itself would land wherever the pointer was last.
    if (thing?.role === "application") this.page.releaseFocus();
    else if (thing && thing.role !== "list") this.page.act(BigInt(thing.id), deed, text);
  }

  /** The page's focus moves only when the game's does, so that the user can read around meanwhile. */
  private followTheFocus(thing: Thing | undefined): void {
    const target = (thing && this.mirror.elementOf(thing)) ?? this.things;
    const active = document.activeElement;
    const hasMoved = target !== this.followed;
    this.followed = target;
    const isWorkingTheBoard = thing?.role === "application" && this.boardKeys.contains(active);
    // A page in a frame must not pull the focus out of the page around it.
    if (target === active || isWorkingTheBoard || !document.hasFocus()) return;
    if (!hasMoved && active !== document.body) return;
    this.isMovingTheFocus = true;
    target.focus({ preventScroll: true });
    this.isMovingTheFocus = false;
    if (target instanceof HTMLInputElement) target.select();
  }

  /** Says those of `lines` that were not on show before. */
  private say(lines: string[]): void {
    const news = lines.filter((line) => line !== "" && !this.said.includes(line));
    this.said = lines;
    this.speech.append(...news.map((line) => make("p", {}, line)));
    while (this.speech.childElementCount > LINES_KEPT) this.speech.firstElementChild?.remove();
  }
}

function wasChosen(): boolean {
  try {
    return localStorage.getItem(CHOICE) !== null;
  } catch {
    return false;
  }
}

/** A real button takes the keys that press it. A field takes all but those that leave it, or that save. */
function isTheElementsKey({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!isField(target)) return target instanceof HTMLButtonElement && (key === "Enter" || key === " ");
  const isCommand = ctrlKey || metaKey;
  if (key === "Enter") return target instanceof HTMLTextAreaElement && !isCommand;
  return key !== "Tab" && key !== "Escape" && !(isCommand && key.toLowerCase() === "s");
}
