// The editor's work in a page: across a reload, and when storage is full.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { DESKTOP, inProfile, launch, serve, Tab } from "./driver.js";

const [site, browser] = [await serve(), await launch("webgl2")];
const CALM = { ...DESKTOP, reducedMotion: "reduce" } as const;
after(async () => {
  site.close();
  await browser.close();
});

const hasTitle = (tab: Tab, title: string) => tab.page.waitForFunction((wanted) => document.title === wanted, title);

async function placeASun(tab: Tab): Promise<void> {
  await tab.press("Sun brush");
  await tab.press(await tab.cell(2, 3));
}

/** Leaves no room for even one more character. */
function fillTheStorage(): void {
  let filler = "";
  for (let length = 1 << 22; length >= 1; length >>= 1) {
    try {
      for (;;) {
        localStorage.setItem("filler", filler + "x".repeat(length));
        filler += "x".repeat(length);
      }
    } catch {
      // That much no longer fits, so half as much is tried.
    }
  }
}

test("a saved level is open again after a reload, and deleting it with full storage can be undone", () =>
  inProfile(browser, CALM, async (profile) => {
    const tab = await Tab.open(profile, `${site.url}#edit`);
    await placeASun(tab);
    await tab.page.keyboard.press("Control+S");
    await tab.find("Save it");
    await tab.page.keyboard.type("pack");
    await tab.page.keyboard.press("Enter");
    await hasTitle(tab, "Solstice editor: pack");
    await tab.reload();
    await hasTitle(tab, "Solstice editor: pack");

    const levels = () => tab.page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("/levels/")).length);
    await tab.page.evaluate(fillTheStorage);
    await tab.page.keyboard.press("Control+O");
    for (const name of ['Rename or delete "pack"', "Delete the level"]) await tab.press(name);
    await tab.find('Undo: Deleted "pack".');
    assert.equal(await levels(), 0);
    await tab.press('Undo: Deleted "pack".');
    await tab.find("Your levels: pack");
    assert.equal(await levels(), 1);
    assert.deepEqual(tab.complaints, []);
  }));

test("with full storage, Back and a reload ask before unsaved work is lost", () =>
  inProfile(browser, CALM, async (profile) => {
    const tab = await Tab.open(profile, site.url);
    await tab.press("Editor");
    await tab.find("Sun brush");
    await tab.page.evaluate(fillTheStorage);
    await placeASun(tab);
    await hasTitle(tab, "Solstice editor: Untitled (unsaved)");

    await tab.page.evaluate(() => history.back());
    await tab.find("will be lost unless you save it");
    await tab.press("Cancel");
    assert.equal(await tab.page.evaluate(() => location.hash), "#edit");

    const asked = tab.page.waitForEvent("dialog");
    await tab.page.evaluate(() => void setTimeout(() => location.reload()));
    const dialog = await asked;
    assert.equal(dialog.type(), "beforeunload");
    await dialog.dismiss();
    assert.equal(await tab.page.title(), "Solstice editor: Untitled (unsaved)");
  }));
