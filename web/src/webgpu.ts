// Whether WebGPU is to be used, and hearing of its errors. A worker imports this too.

/** The little that is used here of what a browser with WebGPU offers. */
interface WebGpu {
  requestAdapter(): Promise<unknown>;
}

let isAllowed = true;

export const mayUseWebGpu = () => isAllowed;

/** For the rest of this visit, everything is drawn with WebGL2. */
export function giveUpWebGpu(): void {
  isAllowed = false;
}

/** `navigator.gpu` can exist and still give no adapter. */
export async function hasWebGpu(): Promise<boolean> {
  try {
    return isAllowed && Boolean(await (navigator as { gpu?: WebGpu }).gpu?.requestAdapter());
  } catch {
    return false;
  }
}

/** Safari 26 has this event, but not the `onuncapturederror` property. */
export function listenForGpuErrors(device: EventTarget, tell: (message: string) => void): void {
  device.addEventListener("uncapturederror", (event) => tell((event as Event & { error: Error }).error.message));
}
