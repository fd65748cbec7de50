// The user's folder, in localStorage, which writes at once and so loses nothing to a closing tab.

/** Locks of this tab, each with the way to let it go, and those that other tabs held when last asked. */
const ownLocks = new Map<string, () => void>();
let othersLocks = new Set<string>();

/** Throws words for the player. */
function withStorage<T>(use: (storage: Storage) => T): T {
  try {
    return use(localStorage);
  } catch (error) {
    throw error instanceof DOMException && error.name === "QuotaExceededError" ? "its storage is full" : "it refuses storage to this page";
  }
}

export const readStored = (path: string) => withStorage((storage) => storage.getItem(path) ?? undefined);
export const removeStored = (path: string) => withStorage((storage) => storage.removeItem(path));
export const writeStored = (path: string, text: string) => withStorage((storage) => storage.setItem(path, text));
export const storedPaths = () => withStorage((storage) => Object.keys(storage));

/** Web Locks answer only later, so they are asked whenever another tab may have done something. */
export async function lookAtLocks(): Promise<void> {
  const state = await navigator.locks?.query().catch(() => undefined);
  othersLocks = new Set(state?.held?.map((lock) => lock.name ?? "").filter((name) => !ownLocks.has(name)));
}

export function tryLock(path: string): boolean {
  if (ownLocks.has(path) || othersLocks.has(path)) return false;
  const released = new Promise<void>((release) => ownLocks.set(path, release));
  navigator.locks?.request(path, () => released).catch(() => undefined);
  return true;
}

export function unlock(path: string): void {
  ownLocks.get(path)?.();
  ownLocks.delete(path);
}
