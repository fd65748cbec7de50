// Playing, on each kind of graphics, by mouse and by touch.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import type { Browser } from "playwright-core";
import { DESKTOP, inProfile, launch, serve, solstice, Tab, UPRIGHT } from "./driver.js";

const IS_LONG = Boolean(process.env["SOLSTICE_TEST_SCALE"]);
const site = await serve();
after(site.close);

for (const [graphics, engine] of [["webgpu", "gpu"], ["webgl2", "cpu"]] as const) {
  describe(`with ${graphics}`, () => {
    let browser: Browser;
    before(async () => void (browser = await launch(graphics)));
    after(() => browser.close());

    for (const [hand, device] of [["mouse", DESKTOP], ["finger", UPRIGHT]] as const) {
      const skip = !IS_LONG && (graphics === "webgpu") === (hand === "finger") && "the long tests run every pairing";
      test(`a ${hand} wins a level, which is still won after a lost device and after a reload`, { skip }, () =>
        inProfile(browser, device, async (profile) => {
          await profile.addInitScript(`if (window.GPUAdapter) {
            const request = GPUAdapter.prototype.requestDevice;
            GPUAdapter.prototype.requestDevice = async function (wanted) { return (window.device = await request.call(this, wanted)); };
          }`);
          const tab = await Tab.open(profile, site.url);
          await tab.expect("engine", engine);
          await tab.press("Play");
          await tab.winTheFirstLevel();
          assert.match(await tab.page.title(), /First light/);
          assert.deepEqual(await tab.beamsOfTheFirstLevel(), [false, true]);
          assert.deepEqual(tab.complaints, []);

          const canvas = await tab.page.locator("canvas").elementHandle();
          await tab.page.evaluate(`window.device ? device.destroy() : document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext()`);
          await canvas?.waitForElementState("hidden");
          await tab.frames(5);
          await tab.expect("engine", engine);
          assert.deepEqual(await tab.beamsOfTheFirstLevel(), [false, true]);

          await tab.reload();
          await tab.expect("won", "true");
          await tab.page.goBack();
          await tab.find("Continue");
        }));
    }

    test("a pack opens from a link, and is kept with its stars and its place", { skip: !IS_LONG && engine === "gpu" && "it is one of the long tests" }, () =>
      inProfile(browser, DESKTOP, async (profile) => {
        const tab = await Tab.open(profile, `${site.url}#${solstice(["share", "levels/1-cipher"]).trim()}`);
        for (const button of ["Menu", "Keep it", "To the levels", "The Cipher 1"]) await tab.press(button);
        await tab.winTheFirstLevel();
        await tab.find("Solved. The word is \"DAWN\". 1 tool, the proven least.");
        await tab.reload();
        await tab.expect("won", "true");
        const other = await Tab.open(profile, site.url);
        for (const button of ["Your levels", "The Cipher", "The Cipher 1"]) await other.press(button);
        await other.expect("won", "true");
      }));

    test("the frame benchmark gives a report", { skip: !IS_LONG && engine === "cpu" && "it is one of the long tests" }, () =>
      inProfile(browser, DESKTOP, async (profile) => {
        const page = await profile.newPage();
        await page.goto(`${site.url}#bench=160x100`);
        assert.match(await page.locator("textarea:not([hidden])").inputValue(), /drag-160x100: median [\d.]+ ms/);
      }));

    test("the compiled engine gives a report", { skip: (!IS_LONG || engine === "cpu") && "it is one of the long tests" }, () =>
      inProfile(browser, DESKTOP, async (profile) => {
        const page = await profile.newPage();
        await page.goto(`${site.url}#bench=machines`);
        const report = await page.locator("textarea:not([hidden])").inputValue({ timeout: 120_000 });
        assert.match(report, /memory-64x16: [\d,]+ steps a second compiled/);
      }));

    test("the two tracers are compared where there are two", () =>
      inProfile(browser, { viewport: { width: 320, height: 200 } }, async (profile) => {
        const [page, boards] = [await profile.newPage(), IS_LONG ? 500 : 25];
        await page.goto(`${site.url}#verify=${boards}`);
        await page.getByText("Play the game").waitFor({ timeout: 900_000 });
        if (engine === "cpu") return assert.match(await page.locator("#notice").innerText(), /no WebGPU/);
        const report = await page.locator("textarea").inputValue();
        assert.match(report, new RegExp(`Adapter: .*\nParity: No difference .* on ${boards} boards and ${boards / 5} machines`));
        assert.match(report, /Frame times: median [\d.]+ ms[^]*relay, 251 rays; CPU [\d.]+ ms; GPU [\d.]+ ms/);
        assert.equal(await page.locator("html").getAttribute("data-verify"), "equal");
      }));

    test("a picture is drawn in a worker and downloaded", { skip: !IS_LONG && "it is one of the long tests" }, () =>
      inProfile(browser, UPRIGHT, async (profile) => {
        const tab = await Tab.open(profile, `${site.url}#edit=${solstice(["share", "tests/levels/format-1.toml"])}`);
        const download = tab.page.waitForEvent("download");
        for (const name of ["Menus", "Export a picture…", "Download it"]) await tab.press(name);
        const png = Buffer.concat(await (await (await download).createReadStream()).toArray());
        assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.length > 200_000], ["PNG", 1920, true]);
      }));
  });
}

test("with no graphics at all the page says so", async () => {
  const browser = await launch("neither");
  await inProfile(browser, DESKTOP, async (profile) => {
    const page = await profile.newPage();
    await page.goto(site.url);
    await page.getByText("neither WebGPU nor WebGL2").waitFor();
  }).finally(() => browser.close());
});
