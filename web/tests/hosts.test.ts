// The game on stand-ins for hosts that are less plain than ours. SOLSTICE_SITE names a site other than target/web.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { type Encoder, host } from "../tools/host.js";
import { DESKTOP, inProfile, launch, Tab } from "./driver.js";

const SITE = process.env["SOLSTICE_SITE"] ?? "target/web";
const CALM = { ...DESKTOP, reducedMotion: "reduce" } as const;
const browser = await launch("webgl2");
after(() => browser.close());

/** Serves the site for as long as `use` runs, which is given the port. */
async function whileServed(base: string, encode: Encoder, use: (port: number) => Promise<void>): Promise<void> {
  const server = await host(SITE, base, 0, encode);
  await use((server.address() as AddressInfo).port).finally(() => server.close().closeAllConnections());
}

/** itch.io takes any file that starts as gzip does for an encoded one. */
const likeItch: Encoder = (bytes) => ({ bytes, isGzipped: bytes[0] === 0x1f && bytes[1] === 0x8b });
const gzippingEverything: Encoder = (bytes) => ({ bytes: gzipSync(bytes, { level: 1 }), isGzipped: true });

test("on a host like itch.io it plays, keeps a win and copies a link, in a frame of another origin", () =>
  whileServed("/html/123/", likeItch, (port) =>
    inProfile(browser, { ...CALM, permissions: [] }, async (profile) => {
      // The frame is given no leave to use the clipboard.
      const around = `<body style="margin: 0"><iframe style="border: 0; display: block" width="800" height="500"
        src="http://localhost:${port}/html/123/index.html?inspect"></iframe><textarea></textarea>`;
      const store = createServer((_, response) => response.writeHead(200, { "Content-Type": "text/html" }).end(around));
      await once(store.listen(0, "127.0.0.1").unref(), "listening");
      const outer = `http://127.0.0.1:${(store.address() as AddressInfo).port}/`;
      const tab = await Tab.inAFrameOf(profile, outer);
      await tab.press("Play");
      await tab.winTheFirstLevel();
      await tab.page.keyboard.press("Escape");
      await tab.press("Share this level");
      await tab.find("on the clipboard");
      await tab.page.locator("textarea").press("Control+V");
      assert.match(await tab.page.locator("textarea").inputValue(), /index.html#sol1:/);
      await (await Tab.inAFrameOf(profile, outer)).find("Continue");
    }),
  ));

test("it plays at an address with two slashes on a host that gzips everything, and owns up to a refused copy", () =>
  whileServed("/", gzippingEverything, (port) =>
    inProfile(browser, CALM, async (profile) => {
      await profile.addInitScript(`Clipboard.prototype.writeText = () => Promise.reject(new Error()); document.execCommand = () => false;`);
      const tab = await Tab.open(profile, `http://localhost:${port}//`);
      await tab.press("Play");
      await tab.winTheFirstLevel();
      assert.equal(tab.page.url(), `http://localhost:${port}//?inspect=#level=first-light`);
      for (const name of ["Pause", "Share this level"]) await tab.press(name);
      assert.match(await tab.page.getByLabel("Copy it from here").inputValue(), /#sol1:/);
      await tab.find("refused to copy");
      assert.doesNotMatch((await tab.page.locator("html").getAttribute("data-places")) ?? "", /on the clipboard/);
      await tab.page.keyboard.press("Escape");
      await tab.page.getByRole("dialog").waitFor({ state: "hidden" });
      await tab.find("Resume");
      assert.deepEqual(tab.complaints, []);
    }),
  ));
