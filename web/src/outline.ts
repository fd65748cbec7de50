// Reads the outline of a frame, which `src/edges/app/outline.rs` writes.

export type Flag = "focused" | "focusable" | "disabled" | "on" | "off" | "multiline" | "live";

/** One thing on show. */
export interface Thing {
  id: string;
  /** An ARIA role, or "text". */
  role: string;
  name: string;
  value: string;
  description: string;
  flags: string[];
  /** Its left, top, width and height, in pixels of CSS. */
  bounds: number[];
  children: Thing[];
}

export function has(thing: Thing, flag: Flag): boolean {
  return thing.flags.includes(flag);
}

/** The things at the top of the tree. */
export function readOutline(outline: string): Thing[] {
  const top: Thing[] = [];
  // At each depth, the list that the next thing of that depth belongs in.
  const lists = [top];
  for (const record of outline.split("\x1e").slice(0, -1)) {
    const [depth = "", id = "", role = "", name = "", value = "", description = "", flags = "", bounds = ""] = record.split("\x1f");
    const thing: Thing = { id, role, name, value, description, flags: flags.split(" "), bounds: bounds.split(" ").map(Number), children: [] };
    lists[Number(depth)]?.push(thing);
    lists[Number(depth) + 1] = thing.children;
  }
  return top;
}

/** `things` and all that they hold, in the order of reading. */
export function everythingIn(things: Thing[]): Thing[] {
  return things.flatMap((thing) => [thing, ...everythingIn(thing.children)]);
}
