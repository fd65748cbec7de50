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
