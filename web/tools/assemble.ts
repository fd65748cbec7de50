// Puts the compiled parts together as the site, in target/web. It is run from the project's root.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { zlibAsync } from "@gfx/zopfli";

const PARTS = "target/web-parts";
const SITE = "target/web";
/** All that is fetched before the first level, gzipped. */
const MOST_BYTES = 4_000_000;

interface Program {
  initSync(options: { module: Buffer }): void;
  iconPng(side: number): Uint8Array;
}

const module = readFileSync(`${PARTS}/bound/solstice_bg.wasm`);
cpSync(`${PARTS}/bound/solstice.js`, `${PARTS}/page/solstice.js`);
const program: Program = await import(pathToFileURL(resolve(`${PARTS}/page/solstice.js`)).href);
program.initSync({ module });

const packed = Buffer.from(await zlibAsync(module, { numiterations: 1 }));
const scripts = readdirSync(`${PARTS}/page`).map((name) => [name, readFileSync(`${PARTS}/page/${name}`)] as const);
const release = [...scripts, ["solstice.wasm.zlib", packed] as const];
const page = readFileSync("web/index.html", "utf8");
const digest = release.reduce((hash, [, bytes]) => hash.update(bytes), createHash("sha256").update(page)).digest("hex");
const folder = `release-${digest.slice(0, 12)}`;

const site = new Map<string, string | Uint8Array>([
  ["index.html", page.replace("{{folder}}", folder).replace("{{bytes}}", String(packed.length))],
  ["manifest.webmanifest", readFileSync("web/manifest.webmanifest")],
  ...[192, 512].map((side) => [`icon-${side}.png`, program.iconPng(side)] as const),
  ...release.map(([name, bytes]) => [`${folder}/${name}`, bytes] as const),
]);
const files = [...site.keys()].map((name) => (name === "index.html" ? "./" : name));
const serviceWorker = readFileSync(`${PARTS}/service/service-worker.js`, "utf8");
site.set("service-worker.js", `const RELEASE = ${JSON.stringify({ folder, files })};\n${serviceWorker}`);

rmSync(SITE, { recursive: true, force: true });
for (const [name, bytes] of site) {
  mkdirSync(dirname(`${SITE}/${name}`), { recursive: true });
  writeFileSync(`${SITE}/${name}`, bytes);
}
const total = [...site.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
console.error(`The site is in ${SITE}: ${(total / 1e6).toFixed(2)} MB gzipped.`);
if (total > MOST_BYTES) throw new Error("That is past the limit of 4 MB.");
