// Drives the site in a real Chromium, by the names of what is on show. It is run from the project's root.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import type { AddressInfo } from "node:net";
import { type Browser, type BrowserContext, type BrowserContextOptions, type CDPSession, chromium, type Frame, type Page } from "playwright-core";
import { host } from "../tools/host.js";

export type Point = { x: number; y: number };
export type Graphics = keyof typeof FLAGS;

const FLAGS = {
  webgpu: ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader", "--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-angle=swiftshader"],
  webgl2: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-features=WebGPUService"],
  neither: ["--disable-3d-apis", "--disable-features=WebGPUService"],
};
/** A software adapter compiles its shaders slowly. */
export const PATIENCE_MS = 120_000;
/** Under a name of its own, since the site must work from any folder. */
const BASE = "/some/folder/";
/** How far above itself a finger carries a piece. */
const LIFT = 52;

export const DESKTOP = { viewport: { width: 800, height: 500 } };
export const UPRIGHT = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** Runs the desktop's program, which the tests have built. */
export function solstice(args: string[], home = "target/tmp/web-home"): string {
  return execFileSync("target/debug/solstice", args, { encoding: "utf8", env: { ...process.env, SOLSTICE_HOME: home } });
}

export function launch(graphics: Graphics): Promise<Browser> {
  const executablePath = process.env["SOLSTICE_CHROMIUM"] ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: FLAGS[graphics] });
}

export async function serve(folder = "target/web") {
  const server = await host(folder, BASE, 0);
  const close = () => server.close().closeAllConnections();
  return { server, close, url: `http://localhost:${(server.address() as AddressInfo).port}${BASE}` };
}

/** A fresh profile, which ends with `use`. */
export async function inProfile(browser: Browser, options: BrowserContextOptions, use: (profile: BrowserContext) => Promise<void>) {
  const profile = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  profile.setDefaultTimeout(PATIENCE_MS);
  await use(profile).finally(() => profile.close());
}

/** Among the lines of `data-places`, the last thing whose name is `name` or, with none such, holds it. */
export function placeIn(places: string, name: string) {
  const things = places.split("\n").map((line) => {
    const words = line.split(" ");
    const [left = 0, top = 0, width = 0, height = 0] = words.map(Number);
    return { left, top, width, x: left + width / 2, y: top + height / 2, name: words.slice(4).join(" ") };
  });
  return things.findLast((thing) => thing.name === name) ?? things.findLast((thing) => thing.name.includes(name));
}

export class Tab {
  /** Where the game runs: the page itself, or a frame that fills it. */
  private frame: Frame;
  /** Errors that no one caught, and what the browser said of the page's use of the GPU. */
  readonly complaints: string[] = [];

  private constructor(
    readonly page: Page,
    private readonly devtools: CDPSession,
    private readonly byTouch: boolean,
  ) {
    this.frame = page.mainFrame();
    page.on("pageerror", (error) => this.complaints.push(error.message));
    page.on("console", (line) => /INVALID_|[Vv]alidat|WGSL/.test(line.text()) && this.complaints.push(line.text()));
  }

  private static async at(profile: BrowserContext, url: string): Promise<Tab> {
    const page = await profile.newPage();
    const tab = new Tab(page, await profile.newCDPSession(page), await page.evaluate(() => navigator.maxTouchPoints > 0));
    await page.goto(url);
    return tab;
  }

  /** `link` is the site's, with or without an address. */
  static visit(profile: BrowserContext, link: string): Promise<Tab> {
    const url = new URL(link);
    url.searchParams.set("inspect", "");
    return Tab.at(profile, url.href);
  }

  /** The same, and it waits until the game is drawn. */
  static async open(profile: BrowserContext, link: string): Promise<Tab> {
    const tab = await Tab.visit(profile, link);
    await tab.drawn();
    return tab;
  }

  /** `link` leads to a page that has the game in a frame at its top left. */
  static async inAFrameOf(profile: BrowserContext, link: string): Promise<Tab> {
    const tab = await Tab.at(profile, link);
    tab.frame = tab.frame.childFrames()[0] ?? assert.fail("the page has no frame");
    await tab.drawn();
    return tab;
  }

  async drawn(): Promise<void> {
    await this.frame.locator("html[data-engine], #notice textarea:not([hidden])").first().waitFor();
    assert.equal(await this.frame.locator("#notice").isVisible(), false, await this.frame.locator("#notice textarea").inputValue());
    await this.frames(3);
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.drawn();
  }

  frames(count: number): Promise<void> {
    return this.frame.evaluate(async (count) => {
      while (count-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  async expect(fact: "won" | "engine", value: string): Promise<void> {
    await this.frame.locator(`html[data-${fact}="${value}"]`).waitFor();
  }

  /** Waits for something whose name is `name` or, with none such, holds it. */
  async find(name: string) {
    const placesIfAnyHolds = (name: string) => {
      const places = document.documentElement.dataset["places"] ?? "";
      return places.replace(/^(\S+ ){4}/gm, "").includes(name) && places;
    };
    const places = await this.frame.waitForFunction(placesIfAnyHolds, name).catch(async () => {
      throw new Error(`no ${name} among\n${await this.frame.locator("html").getAttribute("data-places")}`);
    });
    return placeIn(String(await places.jsonValue()), name) ?? assert.fail(`no ${name}`);
  }

  async cell(column: number, row: number): Promise<Point> {
    const table = await this.find("Table of ");
    const side = table.width / parseInt(table.name.slice("Table of ".length));
    return { x: table.left + (column + 0.5) * side, y: table.top + (row + 0.5) * side };
  }

  async fingers(type: "touchStart" | "touchMove" | "touchEnd", touchPoints: Point[]): Promise<void> {
    await this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints: touchPoints.map(({ x, y }, id) => ({ x, y, id })) });
  }

  async press(what: string | Point): Promise<void> {
    const { x, y } = typeof what === "string" ? await this.find(what) : what;
    await (this.byTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    await this.frames(5);
  }

  async carry(from: Point, to: Point): Promise<void> {
    if (this.byTouch) {
      await this.fingers("touchStart", [from]);
      for (const at of [{ x: from.x, y: from.y - 30 }, { x: to.x, y: to.y + LIFT }]) await this.fingers("touchMove", [at]);
      await this.fingers("touchEnd", []);
    } else {
      await this.page.mouse.move(from.x, from.y);
      await this.page.mouse.down();
      await this.page.mouse.move(to.x, to.y, { steps: 2 });
      await this.page.mouse.up();
    }
    await this.frames(5);
  }

  /** An upright screen has the board turned. */
  async winTheFirstLevel(): Promise<void> {
    const isTurned = (await this.find("Table of ")).name.includes("6×9");
    await this.expect("won", "false");
    await this.carry(await this.find("Mirror"), await (isTurned ? this.cell(3, 1) : this.cell(1, 2)));
    await this.expect("won", "true");
  }

  /** Whether the first level's beam shows behind its mirror's cell, and whether it shows past the word. */
  async beamsOfTheFirstLevel(): Promise<boolean[]> {
    const isTurned = (await this.find("Table of ")).name.includes("6×9");
    const cells = await Promise.all(isTurned ? [this.cell(5, 1), this.cell(3, 7)] : [this.cell(1, 0), this.cell(7, 2)]);
    return (await this.coloursAt(cells)).map((colour) => Math.min(...colour) > 170);
  }

  /** As an input method does: drafts, and then the text. */
  async compose(drafts: string[], text: string): Promise<void> {
    for (const draft of drafts) await this.devtools.send("Input.imeSetComposition", { text: draft, selectionStart: draft.length, selectionEnd: draft.length });
    await this.devtools.send("Input.insertText", { text });
  }

  async copied(): Promise<string> {
    await this.find("on the clipboard");
    return this.clipboard();
  }

  clipboard(): Promise<string> {
    return this.page.evaluate<string>("(window.isTestReading = true), navigator.clipboard.readText()");
  }

  /** The colours on the screen at some points, each from 0 to 255. */
  async coloursAt(points: Point[]): Promise<number[][]> {
    const read = async ({ png, points }: { png: number[]; points: Point[] }) => {
      const picture = await createImageBitmap(new Blob([Uint8Array.from(png)]));
      const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      canvas?.drawImage(picture, 0, 0);
      return points.map(({ x, y }) => [...(canvas?.getImageData(x, y, 1, 1).data.slice(0, 3) ?? [])]);
    };
    return this.page.evaluate(read, { png: [...(await this.page.screenshot({ scale: "css" }))], points });
  }
}
