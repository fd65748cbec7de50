// The address bar follows the game, and the game follows it, so that Back, Forward and a reload do what they should.

/** A page that no link leads to, such as a chapter's story. */
const UNNAMED = "here";

export const addressNow = () => location.hash.slice(1);

export class AddressBar {
  private shown = addressNow();

  /** For when the user has changed it. */
  take(): string {
    return (this.shown = addressNow());
  }

  /** One level after another is one step, so that Back leaves them all. */
  show(address: string): void {
    if (address === this.shown) return;
    const isSameStep = this.shown === UNNAMED || [address, this.shown].every((one) => one.startsWith("level=") || one === UNNAMED);
    history[isSameStep ? "replaceState" : "pushState"](null, "", `${location.pathname}${location.search}${address && "#"}${address}`);
    this.shown = address;
  }
}
