// Runs the game: a frame whenever one is due, and what each asks of the page.

import { AddressBar, addressNow } from "./address.js";
import { isCheck } from "./checks.js";
import { onPickedFile } from "./files.js";
import { Graphics } from "./graphics.js";
import { copyText, followCaret, type Listen, listenToKeys, pastedText } from "./keyboard.js";
import { element, hideNotice, showNotice, wordsOf } from "./notice.js";
import { listenToPointers } from "./pointer.js";
import { type Frame, Page } from "./solstice.js";
import { allowSound, followSound, stopSound } from "./sound.js";
import { Stage } from "./stage.js";
import { lookAtLocks } from "./storage.js";

/** A tap takes up to so many frames to open what it asks for. */
const FRAMES_FOR_A_TAP = 4;

export class Game {
  private readonly page: Page;
  private readonly stage: Stage;
  private readonly graphics: Graphics;
  private readonly addressBar = new AddressBar();
  private readonly listeners = new AbortController();
  private isDrawable = false;
  private hasDrawn = false;
  private requested?: number;
  private timer?: number;

  constructor(period: number) {
    const [query, site] = [new URLSearchParams(location.search), location.origin + location.pathname];
    this.page = new Page(site, addressNow(), period, matchMedia("(pointer: coarse)").matches, navigator.userAgent);
    this.stage = new Stage(element("#stage"), () => this.stir());
    this.graphics = new Graphics(this.page, this.stage.element, query.get("engine"), () => this.stir());
    if (query.has("inspect")) this.page.inspect();
  }

  async start(): Promise<void> {
    try {
      await this.graphics.open();
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      const words = "This browser offers neither WebGPU nor WebGL2 in a form that the game can use. Turn on hardware acceleration in its settings, or try a recent Chrome, Firefox or Safari.";
      return showNotice({ heading: "Solstice cannot draw here", words, report: wordsOf(error) });
    }
    this.isDrawable = true;
    this.listen();
    this.stir();
  }

  /** For good, after a crash. */
  stop(): void {
    this.isDrawable = false;
    this.listeners.abort();
    stopSound();
  }

  private listen(): void {
    const { page } = this;
    const listen: Listen = (target, type, handle) => {
      const listener = async (event: Event) => {
        await handle(event as Parameters<typeof handle>[0]);
        this.stir();
      };
      target.addEventListener(type, listener, { passive: false, signal: this.listeners.signal });
    };
    listenToKeys(page, listen);
    listenToPointers(page, this.stage.element, listen, () => this.answerATap());
    onPickedFile((name, bytes) => (page.chooseFile(name, bytes), this.stir()));
    for (const type of ["pointerup", "keydown"]) listen(window, type, allowSound);
    const calm = matchMedia("(prefers-reduced-motion: reduce)");
    page.setCalm(calm.matches);
    listen(calm, "change", () => page.setCalm(calm.matches));
    page.focus(document.hasFocus());
    listen(window, "blur", () => page.focus(false));
    listen(window, "focus", () => (page.focus(true), lookAtLocks()));
    listen(window, "hashchange", () => (isCheck(addressNow()) ? location.reload() : page.go(this.addressBar.take())));
    listen<StorageEvent>(window, "storage", ({ key }) => (key?.endsWith("/progress.toml") ? page.shareProgress() : lookAtLocks()));
    listen(document, "visibilitychange", () => document.hidden && (page.pause(), stopSound()));
  }

  private stir(): void {
    if (!this.isDrawable) return;
    this.page.stir();
    this.requestFrame();
  }

  /** A hidden tab is given none. */
  private requestFrame(): void {
    clearTimeout(this.timer);
    this.requested ??= requestAnimationFrame(() => {
      this.requested = undefined;
      this.draw(false);
    });
  }

  private answerATap(): void {
    for (let frames = 0; frames < FRAMES_FOR_A_TAP && this.draw(true); frames++);
  }

  /** Says whether some input is still waiting. */
  private draw(isTapped: boolean): boolean {
    if (!this.isDrawable) return false;
    if (this.graphics.isLost()) return this.recover("the WebGL2 context was lost");
    const frame = this.page.frame(...this.stage.pixels(), devicePixelRatio, isTapped);
    if (!frame) return (this.requestFrame(), false);
    const { fault, isBehind } = frame;
    if (fault === undefined) this.follow(frame, isTapped);
    frame.free();
    return fault === undefined ? isBehind : this.recover(fault);
  }

  private recover(fault: string): false {
    this.isDrawable = false;
    const giveUp = (error: unknown) => {
      this.stop();
      const choices = { Reload: () => location.reload() };
      showNotice({ heading: "The graphics have stopped", words: "Your progress and your drafts are kept.", report: wordsOf(error), choices });
    };
    const goOn = () => {
      this.isDrawable = !this.listeners.signal.aborted;
      this.stir();
    };
    this.graphics.reopen(fault).then(goOn, giveUp);
    return false;
  }

  private follow(frame: Frame, isTapped: boolean): void {
    const { waitMs, title, copied } = frame;
    this.graphics.noteGoodFrame();
    if (!this.hasDrawn) hideNotice();
    this.hasDrawn = true;
    this.addressBar.show(frame.address);
    if (document.title !== title) document.title = title;
    this.stage.element.style.cursor = frame.cursor;
    tellTheRoot({ engine: frame.engine, won: frame.hasWon?.toString(), places: frame.places });
    followCaret(frame.caret, isTapped);
    followSound();
    if (copied !== undefined) void copyText(copied);
    if (frame.wantsPaste) void pastedText().then((text) => text !== null && (this.page.paste(text), this.stir()));
    if (waitMs === 0) this.requestFrame();
    else if (waitMs !== undefined) this.timer = setTimeout(() => this.requestFrame(), waitMs);
  }
}

/** For tests, and for pages that embed this one. */
function tellTheRoot(facts: Record<string, string | undefined>): void {
  const { dataset } = document.documentElement;
  for (const [name, value] of Object.entries(facts).filter(([name, value]) => dataset[name] !== value)) {
    if (value === undefined) delete dataset[name];
    else dataset[name] = value;
  }
}
