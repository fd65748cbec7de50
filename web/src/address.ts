// The address bar follows the game, and the game follows it, so that Back, Forward and a reload do what they should.

/** A page that no link leads to, such as a chapter's story. */
const UNNAMED = "here";

export const addressNow = () => location.hash.slice(1);

export class AddressBar {
  private shown = addressNow();
  /** Whether the address came from the user, and the game has yet to say how it spells it. */
  private isFromTheUser = true;

  /** For when the user has changed it. */
  take(): string {
    this.isFromTheUser = true;
    return (this.shown = addressNow());
  }

  /** One level after another is one step, so that Back leaves them all. So is all that the editor opens. */
  show(address: string): void {
    // The game adds the date to `#daily`. Were that a step of its own, Back would only lead forward again.
    const isRespelled = this.isFromTheUser && /^\W*(daily|bombe)/i.test(this.shown);
    this.isFromTheUser = false;
    if (address === this.shown) return;
    const isInEditor = [address, this.shown].every((one) => one === "edit" || one.startsWith("edit="));
    const isSameStep = isRespelled || isInEditor || this.shown === UNNAMED || [address, this.shown].every((one) => /^(level|engine)=/.test(one) || one === UNNAMED);
    // It is made from the whole address, since a path that starts with `//` would read as another host's name.
    const url = new URL(location.href);
    url.hash = address;
    history[isSameStep ? "replaceState" : "pushState"](null, "", url);
    this.shown = address;
  }
}
