// Keeps an unseen element for each thing on show, where a screen reader finds it. An element lasts for as long as its
// thing does, so the reader keeps its place from frame to frame.

import { everythingIn, has, type Thing } from "./outline.js";

export type Field = HTMLInputElement | HTMLTextAreaElement;

export function isField(target: unknown): target is Field {
  return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
}

export class Mirror {
  private readonly elements = new Map<string, HTMLElement>();
  private readonly things = new WeakMap<EventTarget, Thing>();

  constructor(private readonly root: HTMLElement) {}

  /** While the game `isBehind` with its input, a field may hold more than the game knows of, and is left alone. */
  show(things: Thing[], isBehind: boolean): void {
    const keys = new Set(everythingIn(things).flatMap((thing) => [keyOf(thing), keyOf(listOf(thing))]));
    for (const [key, element] of this.elements) {
      if (keys.has(key)) continue;
      element.remove();
      this.elements.delete(key);
    }
    this.fill(this.root, things, isBehind);
  }

  elementOf(thing: Thing): HTMLElement | undefined {
    return this.elements.get(keyOf(thing));
  }

  thingAt(target: EventTarget | null): Thing | undefined {
    return target ? this.things.get(target) : undefined;
  }

  private fill(parent: HTMLElement, things: Thing[], isBehind: boolean): void {
    let next = parent.firstElementChild;
    for (const thing of things.flatMap(withItsNeighbours)) {
      const element = this.elementOf(thing) ?? create(thing);
      this.elements.set(keyOf(thing), element);
      this.things.set(element, thing);
      // Moving an element takes the focus from it, so one that is in its place is left there.
      if (element === next) next = element.nextElementSibling;
      else parent.insertBefore(element, next);
      describe(element, thing, isBehind);
      if (holdsOthers(thing)) this.fill(element, thing.children, isBehind);
    }
  }
}

/** A widget may change its role, as a number does while it is typed, and then needs another kind of element. */
function keyOf(thing: Thing): string {
  return `${thing.id} ${thing.role}`;
}

function holdsOthers(thing: Thing): boolean {
  return ["group", "dialog", "alert"].includes(thing.role);
}

/** A board's description has a line for each piece. That is too long to be heard at once, so it becomes a list. */
function listOf(board: Thing): Thing {
  return { ...board, role: "list", name: "Pieces on the board", flags: [], children: [] };
}

/** A screen reader does not look inside a button or a text, so what such a thing holds is put after it. */
function withItsNeighbours(thing: Thing): Thing[] {
  const list = thing.role === "application" && thing.description !== "" ? [listOf(thing)] : [];
  return holdsOthers(thing) ? [thing] : [thing, ...list, ...thing.children.flatMap(withItsNeighbours)];
}

function create(thing: Thing): HTMLElement {
  const field = has(thing, "multiline") ? "textarea" : "input";
  const element = document.createElement(thing.role === "textbox" ? field : "div");
  // Under 16px, a phone would zoom in on a field.
  element.style.cssText = "position: fixed; overflow: hidden; box-sizing: border-box; font-size: 16px";
  // An alert's words are said by the one live region, which is there before they come.
  if (!["text", "textbox", "alert"].includes(thing.role)) element.setAttribute("role", thing.role);
  // Tab is the game's, which knows the order of its controls.
  if (has(thing, "focusable") || !["text", "group", "list"].includes(thing.role)) element.tabIndex = -1;
  return element;
}

function describe(element: HTMLElement, thing: Thing, isBehind: boolean): void {
  const { role, name, value, description } = thing;
  const [left, top, width, height] = thing.bounds.map((length) => `${length}px`);
  Object.assign(element.style, { left, top, width, height });
  const state = has(thing, "on") ? "true" : has(thing, "off") ? "false" : "";
  const isANumber = role === "slider" || role === "spinbutton";
  const attributes = {
    "aria-label": role === "text" ? "" : name || (role === "dialog" ? (thing.children[0]?.name ?? "") : ""),
    "aria-description": descriptionOf(thing),
    "aria-disabled": has(thing, "disabled") ? "true" : "",
    "aria-pressed": role === "button" ? state : "",
    "aria-checked": role === "checkbox" || role === "radio" ? state || "mixed" : "",
    "aria-valuenow": isANumber ? (/-?[\d.]+/.exec(value)?.[0] ?? "") : "",
    "aria-valuetext": isANumber ? value : "",
  };
  for (const [attribute, wanted] of Object.entries(attributes)) {
    if (wanted === "") element.removeAttribute(attribute);
    else if (element.getAttribute(attribute) !== wanted) element.setAttribute(attribute, wanted);
  }
  if (isField(element)) {
    if (!isBehind && element.value !== value) element.value = value;
  } else if (role === "list") {
    const lines = description.split("\n");
    if (element.textContent !== lines.join("")) element.replaceChildren(...lines.map(listItem));
  } else if (role === "text" && element.textContent !== name) {
    element.textContent = name;
  }
}

function descriptionOf({ role, value, description }: Thing): string {
  if (role === "list") return "";
  if (role === "application") return "The arrow keys explore it.";
  // A button that opens a list has the present choice for its value.
  return role === "button" ? description || value : description;
}

function listItem(line: string): HTMLElement {
  const item = Object.assign(document.createElement("div"), { textContent: line });
  item.setAttribute("role", "listitem");
  return item;
}
