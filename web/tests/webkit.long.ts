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

/** Asks again and again until there is an answer. The test's own time limit ends it. */
async function until<T>(signal: AbortSignal, ask: () => Promise<T | undefined>): Promise<T> {
  const answer = await ask();
  if (answer) return answer;
  await pause(200, undefined, { signal });
  return until(signal, ask);
}

test("a mouse wins a level in WebKit, which is still won after a reload", { timeout: 2 * PATIENCE_MS }, async (context) => {
  const [site, port, { signal }] = [await serve(), await freePort(), context];
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  let session = "";
  const send = async <T>(method: string, path: string, body?: object): Promise<T> => {
    const response = await fetch(`http://127.0.0.1:${port}${session}${path}`, { method, body: JSON.stringify(body) });
    const { value } = (await response.json()) as { value: T };
    assert.ok(response.ok, JSON.stringify(value));
    return value;
  };
  context.after(async () => {
    if (session) await send("DELETE", "");
    site.close();
    driver.kill();
  });
  await until(signal, () => send("GET", "/status").catch(() => undefined));
  session = `/session/${(await send<{ sessionId: string }>("POST", "/session", { capabilities: {} })).sessionId}`;

  const fact = (name: string) => send<string | null>("POST", "/execute/sync", { script: "return document.documentElement.dataset[arguments[0]] ?? null", args: [name] });
  const find = (name: string) => until(signal, async () => placeIn((await fact("places")) ?? "", name));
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
  await until(signal, async () => (await fact("won")) === "true");
  await send("POST", "/refresh", {});
  await until(signal, async () => (await fact("won")) === "true");
});
