// What a player keeps across tabs, copies of the site and midnight.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { DESKTOP, inProfile, launch, serve, Tab } from "./driver.js";

const [site, browser] = [await serve(), await launch("webgl2")];
const CALM = { ...DESKTOP, reducedMotion: "reduce" } as const;
after(async () => {
  site.close();
  await browser.close();
});

test("a second tab takes up the first one's board, and the first write asks for lasting storage", () =>
  inProfile(browser, CALM, async (profile) => {
    await profile.addInitScript(`navigator.storage.persist = async () => (window.asked = (window.asked ?? 0) + 1) > 0`);
    const link = `${site.url}#level=first-light.`;
    const [stale, playing] = [await Tab.open(profile, link), await Tab.open(profile, link)];
    await playing.winTheFirstLevel();
    assert.equal(await playing.page.evaluate("window.asked"), 1);
    await stale.page.bringToFront();
    await stale.expect("won", "true");
  }));

test("a machine of the Engine outlasts a reload in the middle, and a second tab takes up its win", () =>
  inProfile(browser, CALM, async (profile) => {
    const link = `${site.url}#engine=nand`;
    const [stale, playing] = [await Tab.open(profile, link), await Tab.open(profile, link)];
    const gate = await playing.cell(8, 5);
    await playing.carry(await playing.find("Nand gate brush"), gate);
    await playing.carry(await playing.cell(1, 3), gate);
    await playing.reload();
    await playing.expect("won", "false");
    await playing.carry(await playing.cell(1, 7), gate);
    await playing.expect("won", "true");
    await stale.page.bringToFront();
    await stale.expect("won", "true");
    await stale.press("Leave the level");
    await stale.page.waitForFunction(() => location.hash === "#engine");
    await stale.find("The Engine: 3 of ");
  }));

test("an upload at a new path finds the progress, and leaves a newer release's save alone", () =>
  inProfile(browser, CALM, async (profile) => {
    const upload = new URL("/another/upload/", site.url).href;
    await profile.route(`${upload}**`, async (route) => {
      await route.fulfill({ response: await route.fetch({ url: route.request().url().replace(upload, site.url) }) });
    });
    const first = await Tab.open(profile, `${site.url}#level=first-light`);
    await first.winTheFirstLevel();
    await first.page.evaluate(() => localStorage.setItem("/solstice/saves/settings.toml", "format = 99"));
    await first.page.close();

    const second = await Tab.open(profile, upload);
    await second.find("newer Solstice");
    await second.press("Go on");
    await second.find("Continue");
    for (const name of ["Settings", "Mute"]) await second.press(name);
    assert.equal(await second.page.evaluate(() => localStorage.getItem("/solstice/saves/settings.toml")), "format = 99");
  }));

test("the daily code's address gains its date in the same step of history, and holds after midnight", () =>
  inProfile(browser, { ...CALM, timezoneId: "UTC" }, async (profile) => {
    await profile.addInitScript(`Date.now = () => Date.UTC(2027, 5, Number(sessionStorage.day ?? 21), 12)`);
    const tab = await Tab.open(profile, site.url);
    const steps = await tab.page.evaluate(() => history.length);
    await tab.page.evaluate(() => (location.hash = "bombe=daily"));
    await tab.page.waitForFunction(() => location.hash === "#bombe=2027-06-21");
    assert.equal(await tab.page.evaluate(() => history.length), steps + 1);
    await tab.press("Assist");
    await tab.page.evaluate(() => sessionStorage.setItem("day", "22"));
    await tab.reload();
    await tab.find("locked");
  }));

test("a copy on an iPhone's home screen says that it starts empty", () =>
  inProfile(browser, CALM, async (profile) => {
    await profile.addInitScript(`navigator.standalone = true`);
    await (await Tab.open(profile, site.url)).find("starts empty");
  }));
