// What a page owes its user, whatever draws it.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { DESKTOP, inProfile, launch, serve, solstice, Tab, UPRIGHT } from "./driver.js";

const [site, browser, scratch] = [await serve(), await launch("webgl2"), mkdtempSync(`${tmpdir()}/solstice-`)];
const FIRST_LEVEL = `${site.url}#level=first-light`;
/** Without fades, fewer frames are needed. */
const CALM = { ...DESKTOP, reducedMotion: "reduce" } as const;
after(async () => {
  site.close();
  rmSync(scratch, { recursive: true });
  await browser.close();
});

test("a level that is made on a phone is proven, typed into and kept, and its link opens anywhere", async () => {
  let link = "";
  await inProfile(browser, { ...UPRIGHT, reducedMotion: "reduce" }, async (profile) => {
    const tab = await Tab.open(profile, `${site.url}#edit`);
    for (const [brush, column] of [["Sun brush", 0], ["Glyph brush", 6]] as const) {
      await tab.press(brush);
      await tab.press(await tab.cell(column, 3));
    }
    for (const name of ["Details and proof", "Proof"]) await tab.press(name);
    await tab.find("The machine works");
    await tab.press("Level");
    await tab.press({ x: 350, y: (await tab.find("Title")).y });
    assert.equal(await tab.page.evaluate(() => document.activeElement?.id), "keyboard");
    await tab.page.keyboard.press("Control+A");
    await tab.page.keyboard.type("Cafs");
    await tab.page.keyboard.press("Backspace");
    await tab.compose(["´"], "é");
    await tab.page.waitForFunction(() => document.title === "Solstice editor: Café (unsaved)");

    await tab.reload();
    for (const name of ["Restore it", "Menus", "Copy a link"]) await tab.press(name);
    link = await tab.copied();
    assert.deepEqual(tab.complaints, []);
  });
  assert.match(solstice(["unshare", `Try ${link}!`]), /title = "Café"/);
  await inProfile(browser, CALM, async (profile) => {
    const tab = await Tab.open(profile, link);
    await tab.expect("won", "true");
    assert.match(await tab.page.title(), /Café/);
    await tab.page.evaluate(() => (location.hash = location.hash.slice(0, -9)));
    await tab.find("damaged or cut short");
  });
});

test("workers make the desktop's daily level and give a hint, and the browser keeps its keys", () =>
  inProfile(browser, { ...CALM, timezoneId: "Pacific/Auckland" }, async (profile) => {
    // There it is Monday already.
    await profile.addInitScript(`Date.now = () => Date.UTC(2027, 5, 20, 23)`);
    const tab = await Tab.open(profile, `${site.url}#daily`);
    await tab.find("Daily, 2027-06-21");
    for (const name of ["Pause", "Share this level"]) await tab.press(name);
    assert.equal(solstice(["unshare", await tab.copied()]), solstice(["generate", "--tier", "4", "--seed", "20270621"]));
    for (const name of ["Resume", "Hint", "Show the hint", "Hint", "Hint", "Hint"]) await tab.press(name);
    await tab.find("like this");
    const isTaken = (keys: KeyboardEventInit[]) => keys.map((key) => !dispatchEvent(new KeyboardEvent("keydown", { ...key, cancelable: true })));
    const keys = [{ key: "F5" }, { key: "r", ctrlKey: true }, { key: "+", ctrlKey: true }, { key: "ArrowLeft", altKey: true }, { key: "z", ctrlKey: true }];
    assert.deepEqual(await tab.page.evaluate(isTaken, keys), [false, false, false, false, true]);
  }));

test("data goes from the desktop to the browser and back, and two tabs keep each other's stars", () =>
  inProfile(browser, CALM, async (profile) => {
    const home = `${scratch}/home`;
    cpSync("tests/levels/format-1.toml", `${home}/levels/mine.toml`);
    cpSync("tests/saves/settings-1.toml", `${home}/saves/settings.toml`);
    writeFileSync(`${home}/saves/progress.toml`, "format = 1\nstars = { over-the-hill = ['won'] }");
    solstice(["export", "-o", `${scratch}/out.solstice`], home);

    const [one, other] = [await Tab.open(profile, FIRST_LEVEL), await Tab.open(profile, site.url)];
    await one.winTheFirstLevel();
    await one.page.close();
    const picker = other.page.waitForEvent("filechooser");
    for (const name of ["Settings", "Import data"]) await other.press(name);
    await (await picker).setFiles(`${scratch}/out.solstice`);
    await other.find("1 new star and 1 new level");
    await other.press("Go on");
    const download = other.page.waitForEvent("download");
    await other.press("Export data");
    assert.match(solstice(["import", await (await download).path()], `${scratch}/third`), /4 new stars and 1 new level/);
  }));

test("a dropped level plays, with sound from the first press, though storage is refused", () =>
  inProfile(browser, CALM, async (profile) => {
    await profile.addInitScript(`
      Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } });
      const start = AudioBufferSourceNode.prototype.start;
      AudioBufferSourceNode.prototype.start = function (when) {
        window.loudest = Math.max(window.loudest ?? 0, ...this.buffer.getChannelData(0));
        start.call(this, when);
      };`);
    const tab = await Tab.open(profile, site.url);
    const drop = (text: string) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "level.toml"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    };
    await tab.page.evaluate(drop, readFileSync("tests/levels/samples/01-first-light.toml", "utf8"));
    assert.equal(await tab.page.evaluate("window.loudest"), undefined);
    await tab.winTheFirstLevel();
    await tab.find("could not be saved in this browser: it refuses storage");
    await tab.page.waitForFunction("window.loudest > 0.02");
  }));

test("it is sharp at an odd ratio, still for those who ask, rests when left, and a crash says so and keeps the work", () =>
  inProfile(browser, { ...CALM, deviceScaleFactor: 1.25 }, async (profile) => {
    const tab = await Tab.open(profile, FIRST_LEVEL);
    assert.deepEqual(await tab.page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => [canvas.width, canvas.height]), [1000, 625]);
    await tab.winTheFirstLevel();
    await tab.press("Pause");
    await tab.press("Settings");
    await tab.find("Reduced motion: On (system)");
    const framesInASecond = `new Promise((resolve) => {
      let [count, request] = [0, requestAnimationFrame];
      window.requestAnimationFrame = (then) => (count++, request(then));
      setTimeout(() => resolve(count), 1000);
    })`;
    await tab.page.evaluate(`dispatchEvent(new Event("blur"))`);
    for (let tries = 0; await tab.page.evaluate(framesInASecond); tries++) assert.ok(tries < 60, "it never came to rest");
    await tab.page.evaluate(`WebGL2RenderingContext.prototype.viewport = () => { throw new Error("a planted fault"); }`);
    await tab.page.mouse.move(5, 5);
    await tab.page.getByText("Solstice has crashed").waitFor();
    await tab.page.getByText("Reload", { exact: true }).click();
    await tab.expect("won", "true");
  }));

test("it fetches little and only from its folder, runs offline, and takes a new release at the next start", () =>
  inProfile(browser, CALM, async (profile) => {
    const folder = `${scratch}/site`;
    cpSync("target/web", folder, { recursive: true });
    const [own, asked, fetched] = [await serve(folder), [] as string[], [] as string[]];
    profile.on("request", (request) => asked.push(request.url()));
    own.server.on("request", (request) => fetched.push(request.url ?? ""));
    const release = readdirSync(folder).find((name) => name.startsWith("release-")) ?? "";
    const isKept = async (name: string) => navigator.serviceWorker.controller && (await caches.match(`${name}/worker.js`));
    const untilKept = async (tab: Tab, name: string) => {
      while (!(await tab.page.evaluate(isKept, name))) await tab.frames(2);
    };
    try {
      const tab = await Tab.open(profile, `${own.url}#level=first-light`);
      await untilKept(tab, release);
      assert.deepEqual([asked.filter((url) => !url.startsWith(own.url)), fetched.filter((url) => url.includes("wasm")).length], [[], 1]);
      await tab.winTheFirstLevel();

      renameSync(`${folder}/${release}`, `${folder}/release-next`);
      for (const file of [`${folder}/index.html`, `${folder}/service-worker.js`]) writeFileSync(file, readFileSync(file, "utf8").replaceAll(release, "release-next"));
      await tab.reload();
      assert.equal(await tab.page.locator("script").getAttribute("src"), "release-next/main.js");
      await untilKept(tab, "release-next");
      await tab.page.waitForFunction(async () => !(await navigator.serviceWorker.ready).installing);
      own.close();
      await tab.reload();
      await tab.expect("won", "true");
      await tab.page.evaluate(() => (location.hash = "endless"));
      await tab.find("Endless 1");
    } finally {
      own.close();
    }
  }));
