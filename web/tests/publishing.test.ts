// Published pages, short links and embedding. `tests/run` first has the desktop's editor make and publish a pack.

import assert from "node:assert/strict";
import { copyFileSync, cpSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { DESKTOP, inProfile, launch, serve, solstice, Tab } from "./driver.js";

const MADE_IN_THE_EDITOR = "target/tmp/made-in-the-editor.html";
const PACK_TITLE = "Wells </title><script>document.title = 'run'</script>";
const CALM = { ...DESKTOP, reducedMotion: "reduce" } as const;
const OFFLINE = { ...CALM, offline: true };
const folder = mkdtempSync(join(tmpdir(), "solstice-"));
const browser = await launch("webgl2");
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const onTheDisk = (name: string) => pathToFileURL(join(folder, name)).href;
const hashOf = (tab: Tab) => new URL(tab.page.url()).hash;

function publish(work: string, name: string): string {
  solstice(["publish", work, "-o", join(folder, name), "--site", "target/web"]);
  return onTheDisk(name);
}

async function winAWell(tab: Tab): Promise<void> {
  await tab.expect("won", "false");
  await tab.carry(await tab.find("Mirror"), await tab.cell(3, 1));
  await tab.expect("won", "true");
}

test("a pack from the desktop's editor is won from its one file, in a fresh profile with no network", () =>
  inProfile(browser, OFFLINE, async (profile) => {
    copyFileSync(MADE_IN_THE_EDITOR, join(folder, "wells é.html"));
    const fetched = new Set<string>();
    profile.on("request", (request) => /^(blob|data):/.test(request.url()) || fetched.add(request.url().replace(/\?.*/, "")));
    const tab = await Tab.open(profile, onTheDisk("wells é.html"));
    assert.equal(await tab.page.title(), `Solstice: ${PACK_TITLE}`);
    assert.equal(await tab.page.locator("meta[property='og:title']").getAttribute("content"), PACK_TITLE);
    await tab.find("Down <b>the<b> well");
    await tab.press("Play");

    // The page has no solutions, so this hint comes from a search in a worker.
    for (const name of ["Hint", "Show the hint", "Hint", "Hint"]) await tab.press(name);
    await tab.find("like this");
    await winAWell(tab);
    await tab.press("Next level");
    await tab.find("Deeper");
    assert.equal(hashOf(tab), "#level=2");
    await tab.reload();
    await winAWell(tab);
    for (const name of ["Pause", "Share this level"]) await tab.press(name);
    assert.match(await tab.copied(), /^sol1:/, "a link would name the file's folder");
    await tab.press("Title screen");
    await tab.press("Play");
    await tab.find("5 of 6");
    assert.deepEqual([[...fetched], tab.complaints], [[onTheDisk("wells é.html")], []]);
  }));

test("a page takes under 6 MB", () => assert.ok(statSync(MADE_IN_THE_EDITOR).size < 6_000_000, String(statSync(MADE_IN_THE_EDITOR).size)));

test("two pages of one puzzle keep their progress apart, and a machine opens running", () =>
  inProfile(browser, OFFLINE, async (profile) => {
    const level = solstice(["unshare", solstice(["share", "levels/1-cipher/01-first-light.toml"])]);
    writeFileSync(join(folder, "twin.toml"), level.replace("First light", "Its twin"));
    const [first, twin] = [publish("levels/1-cipher/01-first-light.toml", "first.html"), publish(join(folder, "twin.toml"), "twin.html")];
    const tab = await Tab.open(profile, first);
    await tab.winTheFirstLevel();
    await tab.page.goto(`${twin}?inspect`);
    await tab.drawn();
    await tab.winTheFirstLevel();
    await tab.page.goto(`${first}?inspect`);
    await tab.expect("won", "true");
    await tab.page.goto(`${publish("examples/count-and-add.toml", "machine.html")}?inspect`);
    await tab.find("Pause");
    assert.match(await tab.page.title(), /^Solstice workshop: /);
    assert.deepEqual([hashOf(tab), tab.complaints], ["", []]);
  }));

test("the site's editor publishes a page, whose own editor publishes another", () =>
  inProfile(browser, CALM, async (profile) => {
    const site = await serve();
    after(site.close);
    const publishFrom = async (link: string, name: string) => {
      const tab = await Tab.open(profile, `${link}#edit=${solstice(["share", "levels/1-cipher/01-first-light.toml"])}`);
      const download = tab.page.waitForEvent("download");
      for (const button of ["File", "Publish as a page…", "Download it"]) await tab.press(button);
      await (await download).saveAs(join(folder, name));
      await tab.page.close();
      return onTheDisk(name);
    };
    const child = await publishFrom(site.url, "child.html");
    await profile.setOffline(true);
    const tab = await Tab.open(profile, await publishFrom(child, "grandchild.html"));
    assert.match((await tab.page.locator("meta[property='og:image']").getAttribute("content")) ?? "", /^data:image\/png/);
    await tab.winTheFirstLevel();
  }));

test("a short link opens a pack beside the site, and a frame tells its parent of a win", () =>
  inProfile(browser, CALM, async (profile) => {
    const hosted = join(folder, "site");
    cpSync("target/web", hosted, { recursive: true });
    solstice(["pack", "tests/levels/samples", "-o", join(hosted, "Samples.solpack")]);
    const site = await serve(hosted);
    after(site.close);
    const around = `<body style="margin: 0"><script>heard = []; onmessage = ({ data }) => heard.push(data);</script>
      <iframe style="border: 0; display: block" width="800" height="500" src="${site.url}?inspect#level=1&pack=Samples"></iframe>`;
    writeFileSync(join(hosted, "around.html"), around);
    const framed = await Tab.inAFrameOf(profile, `${site.url.replace("localhost", "127.0.0.1")}around.html`);
    await framed.winTheFirstLevel();
    await framed.page.waitForFunction("heard.length > 0");
    assert.deepEqual(await framed.page.evaluate("heard"), [{ type: "solstice-won", title: "First light", levelsWon: 1, levels: 5 }]);
    await framed.page.close();

    const tab = await Tab.open(profile, `${site.url}#pack=missing`);
    await tab.find("the host answered 404");
    await tab.press("Go on");
    await tab.page.evaluate(() => (location.hash = "pack=Samples"));
    for (const name of ["Menu", "Share it"]) await tab.press(name);
    assert.equal(await tab.copied(), `${site.url}#pack=Samples`);
    const picture = await tab.page.locator("meta[property='og:image']").getAttribute("content");
    assert.equal((await profile.request.get(new URL(picture ?? "", site.url).href)).headers()["content-type"], "image/jpeg");
  }));
