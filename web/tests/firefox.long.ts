// Starts the site in Firefox, which needs a display. A page around ours reads the root element, and tells the server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { PATIENCE_MS, serve } from "./driver.js";

const AROUND = `<iframe src="./#endless" width="800" height="500"></iframe><script>
  setInterval(() => {
    const { dataset } = frames[0].document.documentElement, report = frames[0].document.querySelector("textarea")?.value;
    if (dataset.won || report) fetch("seen?" + new URLSearchParams({ ...dataset, report }));
  }, 500);
</script>`;

test("Firefox draws a level that a worker has made", { timeout: PATIENCE_MS }, async (context) => {
  const folder = mkdtempSync(`${tmpdir()}/solstice-`);
  cpSync("target/web", folder, { recursive: true });
  writeFileSync(`${folder}/around.html`, AROUND);
  mkdirSync(`${folder}/profile`);
  writeFileSync(`${folder}/profile/user.js`, `user_pref("webgl.force-enabled", true);`);
  const site = await serve(folder);
  const firefox = spawn("firefox", ["--no-remote", "--profile", `${folder}/profile`, `${site.url}around.html`], { stdio: "ignore" });
  context.after(async () => {
    site.close();
    firefox.kill();
    await once(firefox, "exit");
    rmSync(folder, { recursive: true, maxRetries: 5 });
  });
  const seen = await new Promise<string>((resolve) => site.server.on("request", ({ url }) => url?.includes("seen?") && resolve(url)));
  assert.match(seen, /engine=(cpu|gpu)&won=false&report=$/);
});
