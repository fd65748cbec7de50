// The Workshop in a page: building across a reload and in two tabs, and a machine that runs from its link.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { type Graphics, inProfile, launch, serve, solstice, Tab } from "./driver.js";

const site = await serve();
after(site.close);

const LAPTOP = { viewport: { width: 1000, height: 640 }, reducedMotion: "reduce" } as const;
const TABLET = { viewport: { width: 768, height: 1024 }, hasTouch: true, isMobile: true, reducedMotion: "reduce" } as const;

async function inBrowser(graphics: Graphics, options: Parameters<typeof inProfile>[1], use: Parameters<typeof inProfile>[2]) {
  const browser = await launch(graphics);
  await inProfile(browser, options, use).finally(() => browser.close());
}

/** The step on show, and the number of the output `sum` in that same frame. */
async function stepAndSum(tab: Tab): Promise<[number, number]> {
  const places = (await tab.page.locator("html").getAttribute("data-places")) ?? "";
  return [Number(/ Step (\d+)$/m.exec(places)?.[1]), Number(/ Output sum: (\d+)$/m.exec(places)?.[1])];
}

for (const [graphics, engine, shape] of [["webgpu", "gpu", LAPTOP], ["webgl2", "cpu", TABLET]] as const) {
  test(`a counter, an adder and a latch run from their link in a fresh profile, with ${graphics}`, () =>
    inBrowser(graphics, shape, async (profile) => {
      const code = solstice(["share", "examples/count-and-add.toml"]).trim();
      const tab = await Tab.open(profile, `${site.url}#${code}`);
      await tab.expect("engine", engine);
      await tab.find("Output latched: lit");
      // The counter is 0 in step 1, and the link sets the other input to 5.
      const [step, sum] = await stepAndSum(tab);
      assert.ok(step > 8);
      assert.equal(sum, (step - 1 + 5) % 16);
      assert.deepEqual(tab.complaints, []);
    }));
}

test("a machine that is half built outlives a reload, and its chip reaches another tab", () =>
  inBrowser("webgl2", LAPTOP, async (profile) => {
    const tab = await Tab.open(profile, `${site.url}#workshop`);
    for (const [brush, column, row] of [["Crystal brush", 24, 20], ["Not brush", 14, 12], ["Sun brush", 4, 5]] as const) {
      await tab.press(brush);
      await tab.press(await tab.cell(column, row));
    }
    await tab.carry(await tab.cell(4, 5), await tab.cell(14, 12));
    await tab.find("Output out: dark");

    await tab.reload();
    await tab.press("Restore it");
    await tab.press("Beam brush");
    await tab.carry(await tab.cell(14, 12), await tab.cell(24, 20));
    await tab.find("Output out: lit");
    await tab.press("Input a");
    await tab.find("Output out: dark");

    await tab.press("Chips");
    await tab.press("Make a chip of the board");
    await tab.find("Make it");
    await tab.page.keyboard.type("inverter");
    await tab.page.keyboard.press("Enter");
    await tab.find("Place inverter");

    const other = await Tab.open(profile, `${site.url}#workshop`);
    await other.press("Chips");
    await other.find("Place inverter");
    assert.deepEqual([...tab.complaints, ...other.complaints], []);
  }));
