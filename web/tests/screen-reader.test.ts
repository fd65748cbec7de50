// Playing with no picture: by roles and names alone, as a screen reader has them.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import type { BrowserContext, Locator, Page } from "playwright-core";
import { DESKTOP, inProfile, launch, serve, UPRIGHT } from "./driver.js";

const [site, browser] = await Promise.all([serve(), launch("webgl2")]);
after(() => (site.close(), browser.close()));

/** A screen reader presses an element by its default action, and never with the pointer. */
function press(element: Locator): Promise<void> {
  return element.evaluate((it: HTMLElement) => it.click());
}

function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

function hears(page: Page, words: string): Promise<void> {
  return page.getByRole("log").locator("p").filter({ hasText: words }).last().waitFor();
}

function hasTheFocus(element: Locator): Promise<void> {
  return element.and(element.page().locator(":focus")).waitFor();
}

async function open(profile: BrowserContext, address = ""): Promise<Page> {
  const page = await profile.newPage();
  await page.goto(site.url + address);
  await page.locator("html[data-engine]").waitFor();
  assert.deepEqual(await page.getByRole("button").allTextContents(), ["Turn on screen reader support"]);
  await press(button(page, "Turn on screen reader support"));
  return page;
}

test("a level is won by the keyboard and what is said, and a reload keeps the support on and the level's time", () =>
  inProfile(browser, DESKTOP, async (profile) => {
    const page = await open(profile);
    await hasTheFocus(button(page, "Play"));
    await page.keyboard.press("Enter");
    await hasTheFocus(page.getByRole("application", { name: "Board" }));
    const pieces = await page.getByRole("list", { name: "Pieces on the board" }).getByRole("listitem").allTextContents();
    assert.ok(pieces.some((piece) => /^Column 2, row \d: white sun facing north/.test(piece)), pieces.join("\n"));
    assert.ok(pieces.some((piece) => /row 3: .*glyph/.test(piece)), pieces.join("\n"));

    for (const key of ["ArrowUp", "ArrowLeft", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
    await hears(page, "Column 2, row 3: empty. Light passes: white heading north.");
    assert.equal(await button(page, "Mirror").getAttribute("aria-description"), "1 left");
    await press(button(page, "Mirror"));
    await hears(page, "Column 2, row 3: your mirror");
    await page.keyboard.press("Enter");
    await hears(page, 'Solved. The word is "DAWN".');
    await page.locator('html[data-won="true"]').waitFor();

    await page.reload();
    await press(button(page, "Pause"));
    const dialog = page.getByRole("dialog", { name: "Paused" });
    await hasTheFocus(dialog.getByRole("button", { name: "Resume" }));
    assert.equal(await page.getByRole("application").count(), 0, "the dialog hides the page");

    await page.goto(`${site.url}#title`);
    await press(button(page, "Statistics"));
    await page.getByRole("dialog", { name: "Statistics" }).getByText(/First light\. The Cipher 1, won: \d+:\d\d, 1 move/).waitFor();
    const [download] = await Promise.all([page.waitForEvent("download"), press(button(page, "Save as CSV"))]);
    assert.match(await readFile(await download.path(), "utf8"), /\nFirst light,The Cipher 1,3,/);
    await press(button(page, "Turn off screen reader support"));
    assert.equal(await page.getByRole("button").count(), 1);
  }));

test("on a phone the board's keys are buttons", () =>
  inProfile(browser, UPRIGHT, async (profile) => {
    const page = await open(profile, "#level=first-light");
    // The board is turned on its end, and the cursor starts in its middle.
    for (const name of ["Cursor up", "Cursor up", "Cursor up", "Cursor right"]) await press(button(page, name));
    await hears(page, "Column 4, row 2: empty. Light passes");
    await press(button(page, "Mirror"));
    await hears(page, "your mirror");
    await press(button(page, "Place or select"));
    await hears(page, "Solved.");
  }));

test("a field can be read and typed into, its text stays text, and the pointer still works", () =>
  inProfile(browser, { viewport: { width: 1100, height: 640 } }, async (profile) => {
    const page = await open(profile, "#edit");
    const tab = (await button(page, "Level").boundingBox()) ?? assert.fail("the tab has no place");
    await page.mouse.click(tab.x + tab.width / 2, tab.y + tab.height / 2);
    const title = page.getByRole("textbox", { name: "Title" });
    await title.fill("<b>Dusk");
    await page.keyboard.type(" 1é");
    await page.keyboard.press("Tab");
    await hasTheFocus(page.getByRole("textbox", { name: "Author" }));
    // The field now shows what the game holds, and no longer what was typed.
    await page.reload();
    await page.getByText("<b>Dusk 1é").first().waitFor();
    assert.equal(await page.locator("b").count(), 0);
  }));
