// The user's folder, in localStorage, which writes at once and so loses nothing to a closing tab.
//
// The keys are paths under /solstice/, whatever the page's own path is. So all copies of the site on an origin share one
// folder, as two installs do on a desktop, and a host that gives each upload a new path takes nobody's progress away.
// What keeps the copies from harming each other is in src/store/saves.rs and src/store/save_file.rs.
// A published page has a folder of its own, since a browser may give all files on the disk one storage.

/** Locks of this tab, each with the way to let it go, and those that other tabs held when last asked. */
const ownLocks = new Map<string, () => void>();
let othersLocks = new Set<string>();
let hasAskedToPersist = false;
/** What comes before a path in its key. */
let prefix = "";

export function keepApartAs(id: string): void {
  prefix = `/solstice-pages/${id}`;
}

export const isKeyOfASave = (key: string | null) => Boolean(key?.startsWith(`${prefix}/solstice/saves/`));

/** The paths that those of `keys` stand for which are this page's. */
const ownPaths = (keys: string[]) => keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));

/** Throws words for the player. */
function withStorage<T>(use: (storage: Storage) => T): T {
  try {
    return use(localStorage);
  } catch (error) {
    throw error instanceof DOMException && error.name === "QuotaExceededError" ? "its storage is full" : "it refuses storage to this page";
  }
}

export const readStored = (path: string) => withStorage((storage) => storage.getItem(prefix + path) ?? undefined);
export const removeStored = (path: string) => withStorage((storage) => storage.removeItem(prefix + path));

export function writeStored(path: string, text: string): void {
  withStorage((storage) => storage.setItem(prefix + path, text));
  askToPersist();
}

/** A page that is refused storage has nothing stored, and can still export what it holds in memory. */
export function storedPaths(): string[] {
  try {
    return ownPaths(Object.keys(localStorage));
  } catch {
    return [];
  }
}

/** Asks the browser not to clear the storage by itself. Firefox asks the user, so it waits for something to keep. */
function askToPersist(): void {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  // Plain HTTP has no `navigator.storage`.
  navigator.storage?.persist?.().catch(() => undefined);
}

/** Web Locks answer only later, so they are asked whenever another tab may have done something. */
export async function lookAtLocks(): Promise<void> {
  const state = await navigator.locks?.query().catch(() => undefined);
  othersLocks = new Set(ownPaths(state?.held?.map((lock) => lock.name ?? "") ?? []).filter((name) => !ownLocks.has(name)));
}

export function tryLock(path: string): boolean {
  if (ownLocks.has(path) || othersLocks.has(path)) return false;
  const released = new Promise<void>((release) => ownLocks.set(path, release));
  navigator.locks?.request(prefix + path, () => released).catch(() => undefined);
  return true;
}

export function unlock(path: string): void {
  ownLocks.get(path)?.();
  ownLocks.delete(path);
}
