// Runs the game: a frame whenever one is due, and what each asks of the page.

import { AddressBar, addressNow } from "./address.js";
import { isCheck } from "./checks.js";
import { copyText, offerToCopyByHand, pastedText } from "./clipboard.js";
import { element } from "./element.js";
import { tellTheParentOfAWin } from "./embedding.js";
import { onPickedFile } from "./files.js";
import { type Fault, Graphics } from "./graphics.js";
import { fetchWhatIsLinked } from "./hosted.js";
import { followCaret, type Listen, listenToKeys } from "./keyboard.js";
import { hideNotice, showNotice, wordsOf } from "./notice.js";
import { listenToPointers } from "./pointer.js";
import { ScreenReader } from "./screen-reader.js";
import { type Frame, Page } from "./solstice.js";
import { allowSound, followSound, stopSound } from "./sound.js";
import { Stage } from "./stage.js";
import { isKeyOfASave, lookAtLocks } from "./storage.js";

/** A tap, a click or a key takes up to so many frames to open what it asks for, with the input that is ahead of it. */
const FRAMES_FOR_A_GESTURE = 8;

/** Why a frame is drawn. */
type Occasion = "refresh" | "tap" | "click or key";

export class Game {
  private readonly page: Page;
  private readonly stage: Stage;
  private readonly graphics: Graphics;
  private readonly addressBar = new AddressBar();
  private readonly listeners = new AbortController();
  private screenReader?: ScreenReader;
  private isDrawable = false;
  private hasDrawn = false;
  /** The address whose file is being fetched. Meanwhile the bar keeps it, though the game is still elsewhere. */
  private awaitedAddress?: string;
  private requested?: number;
  private timer?: number;

  /** `work` is the share code of what a published page opens on. */
  constructor(work?: string) {
    const query = new URLSearchParams(location.search);
    // A link to a file on the disk would be of no use to others, and would show them the user's folders.
    const site = location.protocol.startsWith("http") ? `${location.protocol}//${location.host}${location.pathname}` : undefined;
    this.page = new Page(site, work, matchMedia("(pointer: coarse)").matches, navigator.userAgent);
    this.stage = new Stage(element("#stage"), () => this.noteActivity());
    this.graphics = new Graphics(this.page, this.stage.element, query.get("engine"), () => this.noteActivity());
    if (query.has("inspect")) this.page.inspect();
  }

  async start(): Promise<void> {
    const address = addressNow();
    await fetchWhatIsLinked(this.page, address);
    this.page.startAt(address);
    try {
      await this.graphics.open();
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      const words = "This browser offers neither WebGPU nor WebGL2 in a form that the game can use. Turn on hardware acceleration in its settings, or try a recent Chrome, Firefox or Safari.";
      return showNotice({ heading: "Solstice cannot draw here", words, report: wordsOf(error) });
    }
    this.isDrawable = true;
    this.listen();
    this.noteActivity();
  }

  canFallBack(): boolean {
    return this.graphics.canFallBack();
  }

  /** For good, after a crash. */
  stop(): void {
    this.isDrawable = false;
    this.listeners.abort();
    this.screenReader?.stop();
    stopSound();
  }

  private listen(): void {
    const { page } = this;
    const listen: Listen = (target, type, handle) => {
      const listener = async (event: Event) => {
        await handle(event as Parameters<typeof handle>[0]);
        this.noteActivity();
      };
      target.addEventListener(type, listener, { passive: false, signal: this.listeners.signal });
    };
    this.screenReader = new ScreenReader(page, listen, () => this.answerAtOnce("click or key"));
    listenToKeys(page, listen);
    listenToPointers(page, this.stage.element, listen);
    listen<TouchEvent>(this.stage.element, "touchend", ({ touches }) => touches.length === 0 && this.answerAtOnce("tap"));
    listen(this.stage.element, "click", () => this.answerAtOnce("click or key"));
    listen<KeyboardEvent>(window, "keydown", (event) => event.defaultPrevented && !event.repeat && this.answerAtOnce("click or key"));
    onPickedFile((name, bytes) => (page.chooseFile(name, bytes), this.noteActivity()));
    for (const type of ["pointerup", "keydown"]) listen(window, type, allowSound);
    const calm = matchMedia("(prefers-reduced-motion: reduce)");
    page.setCalm(calm.matches);
    listen(calm, "change", () => page.setCalm(calm.matches));
    page.setOnAHomeScreen((navigator as { standalone?: boolean }).standalone);
    listen(window, "beforeunload", (event) => page.wouldLoseWork() && event.preventDefault());
    page.focus(document.hasFocus());
    listen(window, "blur", () => page.focus(false));
    listen(window, "focus", () => (page.focus(true), lookAtLocks()));
    listen(window, "hashchange", () => (isCheck(addressNow()) ? location.reload() : this.followTheAddress()));
    listen<StorageEvent>(window, "storage", ({ key }) => (isKeyOfASave(key) ? page.takeUpOtherSaves() : lookAtLocks()));
    listen(document, "visibilitychange", () => document.hidden && (page.pause(), stopSound()));
  }

  private async followTheAddress(): Promise<void> {
    const address = this.addressBar.take();
    this.awaitedAddress = address;
    await fetchWhatIsLinked(this.page, address);
    if (this.awaitedAddress !== address) return;
    this.awaitedAddress = undefined;
    this.page.go(address);
  }

  private noteActivity(): void {
    if (!this.isDrawable) return;
    this.page.note_activity();
    this.requestFrame();
  }

  /** A hidden tab is given none. */
  private requestFrame(): void {
    clearTimeout(this.timer);
    this.requested ??= requestAnimationFrame(() => {
      this.requested = undefined;
      this.draw("refresh");
    });
  }

  /** Safari opens a picker, writes the clipboard or raises the keyboard only from within the user's own event. */
  private answerAtOnce(occasion: Occasion): void {
    for (let frames = 0; frames < FRAMES_FOR_A_GESTURE && this.draw(occasion); frames++);
  }

  /** Says whether some input is still waiting. */
  private draw(occasion: Occasion): boolean {
    if (!this.isDrawable) return false;
    if (this.graphics.isLost()) return this.recover({ words: "the WebGL2 context was lost", isLoss: true });
    const frame = this.page.frame(...this.stage.pixels(), devicePixelRatio, occasion !== "refresh");
    if (!frame) return (this.requestFrame(), false);
    const { fault, isLoss, isBehind } = frame;
    if (fault === undefined) this.follow(frame, occasion === "tap");
    frame.free();
    return fault === undefined ? isBehind : this.recover({ words: fault, isLoss });
  }

  private recover(fault: Fault): false {
    this.isDrawable = false;
    const giveUp = (error: unknown) => {
      this.stop();
      const choices = { Reload: () => location.reload() };
      showNotice({ heading: "The graphics have stopped", words: "Your progress and your drafts are kept.", report: wordsOf(error), choices });
    };
    const goOn = () => {
      this.isDrawable = !this.listeners.signal.aborted;
      this.noteActivity();
    };
    this.graphics.reopen(fault).then(goOn, giveUp);
    return false;
  }

  private follow(frame: Frame, isTapped: boolean): void {
    const { waitMs, title, copied } = frame;
    this.graphics.noteGoodFrame();
    if (!this.hasDrawn) hideNotice();
    this.hasDrawn = true;
    if (this.awaitedAddress === undefined) this.addressBar.show(frame.address);
    tellTheParentOfAWin(frame);
    if (document.title !== title) document.title = title;
    this.stage.element.style.cursor = frame.cursor;
    tellTheRoot({ engine: frame.engine, won: frame.hasWon?.toString(), places: frame.places });
    this.screenReader?.follow(frame);
    followCaret(this.screenReader?.isTyping() ? undefined : frame.caret, isTapped);
    followSound();
    if (copied !== undefined) void this.copy(copied);
    if (frame.wantsPaste) void pastedText().then((text) => text !== "" && (this.page.paste(text), this.noteActivity()));
    clearTimeout(this.timer);
    if (waitMs === 0) this.requestFrame();
    else if (waitMs !== undefined) this.timer = setTimeout(() => this.requestFrame(), waitMs);
  }

  private async copy(text: string): Promise<void> {
    const wasCopied = await copyText(text);
    this.page.noteCopy(wasCopied);
    this.noteActivity();
    if (!wasCopied) await offerToCopyByHand(text);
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
