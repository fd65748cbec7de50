// Puts the compiled parts together as the site, in target/web. It is run from the project's root.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { template } from "./template.js";

const PARTS = "target/web-parts";
const SITE = "target/web";
/** All that is fetched before the first level, gzipped. */
const MOST_BYTES = 4_000_000;
/** Where the site will be hosted, if that is known. Most link previews take only a picture's whole address. */
const ADDRESS = process.env["SOLSTICE_SITE_ADDRESS"] ? new URL(process.env["SOLSTICE_SITE_ADDRESS"].replace(/\/?$/, "/")).href : "";

interface Program {
  initSync(options: { module: Buffer }): void;
  iconPng(side: number): Uint8Array;
}

// A browser imports no package by its name, so this one is put into the script that names it.
const decoder = `${PARTS}/page/xz.js`;
buildSync({ entryPoints: [decoder], outfile: decoder, allowOverwrite: true, bundle: true, minify: true, format: "esm", legalComments: "inline" });

const module = readFileSync(`${PARTS}/bound/solstice_bg.wasm`);
cpSync(`${PARTS}/bound/solstice.js`, `${PARTS}/page/solstice.js`);
const program: Program = await import(pathToFileURL(resolve(`${PARTS}/page/solstice.js`)).href);
program.initSync({ module });

const packed = execFileSync("xz", ["-6", "--check=crc32", "--threads=1"], { input: module, maxBuffer: module.length });
const page = readFileSync("web/index.html", "utf8");
const scripts = readdirSync(`${PARTS}/page`).filter((name) => name !== "bundle.js");
const release = [
  ...scripts.map((name) => [name, readFileSync(`${PARTS}/page/${name}`)] as const),
  ["solstice.wasm.xz", packed] as const,
  ["page.template", template(page, `${PARTS}/page/bundle.js`, program.iconPng(96))] as const,
];
const digest = release.reduce((hash, [, bytes]) => hash.update(bytes), createHash("sha256").update(page)).digest("hex");
const folder = `release-${digest.slice(0, 12)}`;

const site = new Map<string, string | Uint8Array>([
  ["index.html", page.replace("{{folder}}", folder).replace("{{bytes}}", String(packed.length)).replace("{{address}}", () => ADDRESS)],
  ["manifest.webmanifest", readFileSync("web/manifest.webmanifest")],
  ...[192, 512].map((side) => [`icon-${side}.png`, program.iconPng(side)] as const),
  ...release.map(([name, bytes]) => [`${folder}/${name}`, bytes] as const),
]);
const files = [...site.keys()].map((name) => (name === "index.html" ? "./" : name));
const serviceWorker = readFileSync(`${PARTS}/service/service-worker.js`, "utf8");
site.set("service-worker.js", `const RELEASE = ${JSON.stringify({ folder, files })};\n${serviceWorker}`);
// Only link previews fetch this, so it is not kept for use offline.
site.set("preview.jpg", readFileSync("web/preview.jpg"));

rmSync(SITE, { recursive: true, force: true });
for (const [name, bytes] of site) {
  mkdirSync(dirname(`${SITE}/${name}`), { recursive: true });
  writeFileSync(`${SITE}/${name}`, bytes);
}
const total = [...site.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
console.error(`The site is in ${SITE}: ${(total / 1e6).toFixed(2)} MB gzipped, of ${MOST_BYTES / 1e6} at most.`);
if (total > MOST_BYTES) throw new Error("That is past the limit of 4 MB.");
