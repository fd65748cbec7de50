// The canvas, and the device that draws on it. Whatever goes wrong with WebGPU, the game goes on with WebGL2.

import { wordsOf } from "./notice.js";
import type { Page } from "./solstice.js";
import { giveUpWebGpu, hasWebGpu, mayUseWebGpu } from "./webgpu.js";

/** A device that fails this often, with no good run of frames between, is given up. */
const MOST_FAULTS = 3;
const GOOD_RUN_OF_FRAMES = 100;
const RETRY_MS = 250;
/** How long WebGPU may take to give an adapter, or a device. */
const PATIENCE_MS = 15_000;

/** Why a frame could not be drawn. */
export interface Fault {
  words: string;
  /** A lost device may work when it is opened anew. Any other fault would only come again. */
  isLoss: boolean;
}

export class Graphics {
  private canvas?: HTMLCanvasElement;
  private faults = 0;
  private goodFrames = 0;

  /** `engine` is what the address asks for, if anything. */
  constructor(
    private readonly page: Page,
    private readonly stage: HTMLElement,
    private readonly engine: string | null,
    private readonly onLoss: () => void,
  ) {}

  /** Whether WebGPU is in use or being tried, and WebGL2 may take its place. It may not if the GPU tracer was asked for. */
  canFallBack(): boolean {
    return mayUseWebGpu() && this.engine !== "gpu";
  }

  /** Throws if nothing can draw. */
  async open(): Promise<void> {
    if (!mayUseWebGpu() && this.engine === "gpu") throw new Error("the address asks for the GPU tracer, which needs WebGPU");
    try {
      await this.openAnew();
    } catch (error) {
      if (!this.canFallBack()) throw error;
      this.fallBack(wordsOf(error));
      await this.openAnew();
    }
  }

  /** After a fault. Throws once there have been too many. */
  async reopen({ words, isLoss }: Fault): Promise<void> {
    this.close();
    this.faults = this.goodFrames > GOOD_RUN_OF_FRAMES ? 1 : this.faults + 1;
    this.goodFrames = 0;
    if (this.canFallBack() && (!isLoss || this.faults > MOST_FAULTS)) this.fallBack(words);
    if (this.faults > MOST_FAULTS) throw new Error(words);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS * this.faults ** 2));
    try {
      await this.openAnew();
    } catch (error) {
      // A driver that is being reset has no device to give for a while.
      await this.reopen({ words: wordsOf(error), isLoss: true });
    }
  }

  /** Whether a frame can be drawn. WebGL2's calls give nothing back once it is lost, which the program cannot bear. */
  isLost(): boolean {
    return Boolean(this.canvas?.getContext("webgl2")?.isContextLost());
  }

  noteGoodFrame(): void {
    this.goodFrames++;
  }

  private fallBack(cause: string): void {
    console.warn(`Solstice goes on with WebGL2: ${cause}`);
    giveUpWebGpu();
    this.faults = 0;
  }

  /** Frees the device's memory, which a browser would otherwise keep until it next collects garbage. */
  private close(): void {
    this.page.giveUpTheDevice();
    this.canvas?.removeEventListener("webglcontextlost", this.onLoss);
    this.canvas?.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
    this.canvas = undefined;
  }

  /** On a new canvas, since one keeps its first context for good. */
  private async openAnew(): Promise<void> {
    if (mayUseWebGpu() && !(await inTime(hasWebGpu()))) throw new Error("this browser has no WebGPU");
    const canvas = document.createElement("canvas");
    const opening = this.page.openCanvas(canvas, mayUseWebGpu(), this.engine === "cpu");
    this.page.adopt(await (mayUseWebGpu() ? inTime(opening) : opening));
    canvas.addEventListener("webglcontextlost", this.onLoss);
    this.stage.replaceChildren((this.canvas = canvas));
  }
}

/** Throws if WebGPU takes too long over `asked`. */
function inTime<T>(asked: Promise<T>): Promise<T> {
  const tooLate = new Promise<never>((_, reject) => setTimeout(reject, PATIENCE_MS, new Error("WebGPU gave no answer")));
  return Promise.race([asked, tooLate]);
}
