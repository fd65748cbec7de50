// The canvas, and the device that draws on it.

import { wordsOf } from "./notice.js";
import { Canvas, type Page } from "./solstice.js";

/** A device that fails this often, with no good run of frames between, is given up: WebGPU first, then WebGL2. */
const MOST_FAULTS = 3;
const GOOD_RUN_OF_FRAMES = 100;
const RETRY_MS = 250;

export async function hasWebGpu(): Promise<boolean> {
  const { gpu } = navigator as { gpu?: { requestAdapter(): Promise<unknown> } };
  return Boolean(await gpu?.requestAdapter().catch(() => null));
}

export class Graphics {
  private canvas?: HTMLCanvasElement;
  private isWebGpu = false;
  private faults = 0;
  private goodFrames = 0;

  /** `engine` is what the address asks for, if anything. */
  constructor(
    private readonly page: Page,
    private readonly stage: HTMLElement,
    private readonly engine: string | null,
    private readonly onLoss: () => void,
  ) {}

  /** Throws if nothing can draw. */
  async open(): Promise<void> {
    this.isWebGpu = await hasWebGpu();
    if (!this.isWebGpu && this.engine === "gpu") throw new Error("the address asks for the GPU tracer, which needs WebGPU");
    await this.openAnew().catch((error) => (this.giveUpWebGpu() ? this.openAnew() : Promise.reject(error)));
  }

  /** After a fault. Throws once there have been too many. */
  async reopen(fault: string): Promise<void> {
    this.faults = this.goodFrames > GOOD_RUN_OF_FRAMES ? 1 : this.faults + 1;
    this.goodFrames = 0;
    if (this.faults > MOST_FAULTS && !this.giveUpWebGpu()) throw new Error(fault);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS * this.faults ** 2));
    await this.openAnew().catch((error) => this.reopen(wordsOf(error)));
  }

  /** Whether a frame can be drawn. WebGL2's calls give nothing back once it is lost, which the program cannot bear. */
  isLost(): boolean {
    return !this.isWebGpu && Boolean(this.canvas?.getContext("webgl2")?.isContextLost());
  }

  noteGoodFrame(): void {
    this.goodFrames++;
  }

  private giveUpWebGpu(): boolean {
    if (!this.isWebGpu || this.engine === "gpu") return false;
    [this.isWebGpu, this.faults] = [false, 0];
    return true;
  }

  /** On a new canvas, since one keeps its first context for good. */
  private async openAnew(): Promise<void> {
    const canvas = document.createElement("canvas");
    this.page.adopt(await Canvas.open(canvas, this.isWebGpu), this.engine === "cpu");
    canvas.addEventListener("webglcontextlost", this.onLoss);
    this.stage.replaceChildren((this.canvas = canvas));
  }
}
