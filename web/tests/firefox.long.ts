// Starts the game in Firefox, which needs a display. A script of the test's reads the root element, and tells the server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import { PATIENCE_MS, serve, solstice } from "./driver.js";

const A_LEVEL_IS_DRAWN = /engine=(cpu|gpu)&won=false&report=$/;

/** `game` is the expression for the game's window. */
const watcher = (game: string, site: string) => `<script>
  setInterval(() => {
    const { dataset } = ${game}.document.documentElement, report = ${game}.document.querySelector("textarea")?.value;
    if (dataset.won || report) fetch("${site}seen?" + new URLSearchParams({ ...dataset, report }));
  }, 500);
</script>`;

/** Serves a copy of the site, opens the address that `prepare` returns, and gives what the watcher first tells. */
async function seenIn(context: TestContext, prepare: (folder: string, site: string) => string): Promise<string> {
  const folder = mkdtempSync(`${tmpdir()}/solstice-`);
  cpSync("target/web", folder, { recursive: true });
  mkdirSync(`${folder}/profile`);
  writeFileSync(`${folder}/profile/user.js`, `user_pref("webgl.force-enabled", true);`);
  const site = await serve(folder);
  const firefox = spawn("firefox", ["--no-remote", "--profile", `${folder}/profile`, prepare(folder, site.url)], { stdio: "ignore" });
  context.after(async () => {
    site.close();
    firefox.kill();
    await once(firefox, "exit");
    rmSync(folder, { recursive: true, maxRetries: 5 });
  });
  return new Promise((resolve) => site.server.on("request", ({ url }) => url?.includes("seen?") && resolve(url)));
}

test("Firefox draws a level that a worker has made", { timeout: PATIENCE_MS }, async (context) => {
  const seen = await seenIn(context, (folder, site) => {
    writeFileSync(`${folder}/around.html`, `<iframe src="./#endless" width="800" height="500"></iframe>${watcher("frames[0]", site)}`);
    return `${site}around.html`;
  });
  assert.match(seen, A_LEVEL_IS_DRAWN);
});

test("so it does in a published page on the disk", { timeout: PATIENCE_MS }, async (context) => {
  const seen = await seenIn(context, (folder, site) => {
    const page = `${folder}/page.html`;
    solstice(["publish", "tests/levels/samples", "-o", page, "--site", folder]);
    appendFileSync(page, watcher("window", site));
    return `${pathToFileURL(page).href}#endless`;
  });
  assert.match(seen, A_LEVEL_IS_DRAWN);
});
