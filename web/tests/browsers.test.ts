// The game in stand-ins for browsers and drivers that these tests cannot run.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { DESKTOP, inProfile, launch, serve, Tab } from "./driver.js";
import { COUNTS_RESOURCES, FAILURES, NO_ERROR_PROPERTY, ONLY_WITHIN_A_GESTURE, REFUSES_UNUSED_OVERRIDES } from "./stand-ins.js";

const [site, browser] = [await serve(), await launch("webgpu")];
const FIRST_LEVEL = "#level=first-light";
const CALM = { ...DESKTOP, reducedMotion: "reduce" } as const;
const IS_LONG = Boolean(process.env["SOLSTICE_TEST_SCALE"]);
after(async () => {
  site.close();
  await browser.close();
});

interface GpuUse {
  devices: number;
  texels: number;
  buffers: number;
  unlabelled: string[];
}

test("under Safari's rules a level is won on the GPU tracer, resizing leaks nothing, and F3 gives a report", () =>
  inProfile(browser, CALM, async (profile) => {
    for (const script of [NO_ERROR_PROPERTY, REFUSES_UNUSED_OVERRIDES, ONLY_WITHIN_A_GESTURE, COUNTS_RESOURCES]) await profile.addInitScript(script);
    const tab = await Tab.open(profile, site.url + FIRST_LEVEL);
    await tab.winTheFirstLevel();
    await tab.expect("engine", "gpu");
    assert.ok(await tab.page.evaluate("overridesChecked > 10"));

    await tab.page.keyboard.press("`");
    await tab.find("agree on every ray");
    await tab.press("Copy the report");
    assert.match(await tab.copied(), /Adapter: .*\nParity: No difference.*\nFrame times: median [\d.]+ ms[^]*CPU [\d.]+ ms; GPU [\d.]+ ms/);

    const before = await tab.page.evaluate<GpuUse>("gpuUse()");
    for (let step = 11; step >= 0; step--) {
      await tab.page.setViewportSize({ width: 800 + 10 * step, height: 500 });
      await tab.frames(3);
    }
    const { devices, texels, buffers, unlabelled } = await tab.page.evaluate<GpuUse>("gpuUse()");
    assert.deepEqual({ devices, buffers, unlabelled }, { devices: 1, buffers: before.buffers, unlabelled: [] });
    assert.ok(texels > 5 * 800 * 500 && texels <= 1.1 * before.texels, `${before.texels} texels became ${texels}`);

    await tab.page.evaluate(`device.dispatchEvent(new GPUUncapturedErrorEvent("uncapturederror", { error: new GPUOutOfMemoryError("full") }))`);
    await tab.expect("engine", "cpu");
    assert.deepEqual(await tab.page.evaluate("gpuUse()"), { devices: 0, texels: 0, buffers: 0, unlabelled: [] });
    await tab.expect("won", "true");
    assert.deepEqual(tab.complaints, []);
  }));

test("an address can ask for WebGL2, and the mouse and the keys open a picker and copy from within their events", () =>
  inProfile(browser, CALM, async (profile) => {
    await profile.addInitScript(ONLY_WITHIN_A_GESTURE);
    const tab = await Tab.open(profile, `${site.url}?graphics=webgl2`);
    await tab.expect("engine", "cpu");
    await tab.press("Settings");
    const picker = tab.page.waitForEvent("filechooser");
    await tab.press("Import data");
    await picker;
    await tab.page.locator("#picker").dispatchEvent("cancel");
    await tab.page.keyboard.press("Escape");
    await tab.page.evaluate((address) => (location.hash = address), FIRST_LEVEL);
    for (const name of ["Pause", "Share this level"]) await tab.press(name);
    const link = await tab.copied();
    assert.match(link, /\/#sol1:/);

    await tab.page.evaluate((address) => (location.hash = address), link.replace(/.*#/, "edit="));
    await tab.find("Sun brush");
    for (const key of ["Control+A", "Control+C"]) await tab.page.keyboard.press(key);
    await tab.frames(3);
    assert.match(await tab.clipboard(), /kind = "sun"/);
  }));

for (const [number, [failure, script]] of Object.entries(FAILURES).entries()) {
  test(`where ${failure}, a level is won with WebGL2`, { skip: !IS_LONG && number > 2 && "it is one of the long tests" }, () =>
    inProfile(browser, CALM, async (profile) => {
      await profile.addInitScript(script);
      const tab = await Tab.visit(profile, site.url + FIRST_LEVEL);
      await tab.expect("engine", "cpu");
      await tab.drawn();
      await tab.winTheFirstLevel();
      assert.deepEqual(await tab.beamsOfTheFirstLevel(), [false, true]);
    }));
}
