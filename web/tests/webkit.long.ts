// Wins a level in WebKitGTK, the engine of Safari, which needs a display. It is driven through its WebDriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { PATIENCE_MS, placeIn, serve } from "./driver.js";

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Asks again and again until there is an answer. A failure names `what` was waited for. */
async function until<T>(what: string, ask: () => Promise<T | undefined>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const answer = await ask();
    if (answer) return answer;
    await pause(200);
  }
  assert.fail(`waited in vain for ${what}`);
}

test("a mouse wins a level in WebKit, which is still won after a reload", { timeout: 2 * PATIENCE_MS }, async (context) => {
  const [site, port] = [await serve(), await freePort()];
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  let session = "";
  const send = async <T>(method: string, path: string, body?: object): Promise<T> => {
    const request = { method, body: JSON.stringify(body), signal: AbortSignal.timeout(PATIENCE_MS) };
    const response = await fetch(`http://127.0.0.1:${port}${session}${path}`, request).catch((cause) => assert.fail(`${method} ${path}: ${cause}`));
    const { value } = (await response.json()) as { value: T };
    assert.ok(response.ok, JSON.stringify(value));
    return value;
  };
  context.after(async () => {
    try {
      if (session) await send("DELETE", "");
    } finally {
      site.close();
      driver.kill();
    }
  });
  await until("the driver", () => send("GET", "/status").catch(() => undefined));
  session = `/session/${(await send<{ sessionId: string }>("POST", "/session", { capabilities: {} })).sessionId}`;

  const fact = (name: string) => send<string | null>("POST", "/execute/sync", { script: "return document.documentElement.dataset[arguments[0]] ?? null", args: [name] });
  const find = (name: string) => until(name, async () => placeIn((await fact("places")) ?? "", name));
  await send("POST", "/url", { url: `${site.url}?inspect#level=first-light` });
  await find("Table of 9×6");
  // The board slides into its place.
  await pause(2000);
  const [mirror, table] = [await find("Mirror"), await find("Table of 9×6")];
  assert.equal(await fact("won"), "false");

  const side = table.width / 9;
  const move = (x: number, y: number) => [{ type: "pointerMove", x: Math.round(x), y: Math.round(y) }, { type: "pause", duration: 300 }];
  const carry = [move(mirror.x, mirror.y), { type: "pointerDown", button: 0 }, move(table.x, table.y), move(table.left + 1.5 * side, table.top + 2.5 * side), { type: "pointerUp", button: 0 }];
  await send("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions: carry.flat() }] });
  await until("the win", async () => (await fact("won")) === "true");
  await send("POST", "/refresh", {});
  await until("the win after a reload", async () => (await fact("won")) === "true");
});
