// The size of the game in the page.

/** Keeps the stage clear of a phone's keyboard, and knows its size in the screen's own pixels. */
export class Stage {
  private exact?: ResizeObserverSize;

  constructor(
    readonly element: HTMLElement,
    onChange: () => void,
  ) {
    const observer = new ResizeObserver(([entry]) => {
      this.exact = entry?.devicePixelContentBoxSize?.[0];
      onChange();
    });
    observer.observe(element);
    const watchTheRatio = () => {
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchTheRatio, { once: true });
      onChange();
    };
    watchTheRatio();
    // Safari lays its keyboard over the page, where others shrink that.
    const view = visualViewport;
    view?.addEventListener("resize", () => {
      const isCovered = view.scale === 1 && view.height < innerHeight - 1;
      element.style.height = isCovered ? `${view.height}px` : "";
      if (isCovered) scrollTo(0, 0);
    });
  }

  /** Only the browser knows how it rounds, and it says so a frame late or not at all. */
  pixels(): [number, number] {
    const { width, height } = this.element.getBoundingClientRect();
    const side = (points: number, exact = NaN) => (Math.abs(points * devicePixelRatio - exact) < 1 ? exact : Math.round(points * devicePixelRatio));
    return [side(width, this.exact?.inlineSize), side(height, this.exact?.blockSize)];
  }
}

/** In seconds: the usual time between the next few frames, while there is nothing to draw. */
export async function displayPeriod(): Promise<number> {
  const times: number[] = [];
  const hidden = new Promise<number>((resolve) => setTimeout(resolve, 500, NaN));
  while (times.length < 8) times.push(await Promise.race([new Promise<number>(requestAnimationFrame), hidden]));
  const gaps = times.slice(1).map((time, index) => time - (times[index] ?? NaN));
  const usual = gaps.sort((one, other) => one - other)[3] ?? NaN;
  return usual > 1 && usual < 40 ? usual / 1000 : 1 / 60;
}
