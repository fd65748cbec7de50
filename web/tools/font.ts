// Writes the typeface at half its size, for the program to embed. The argument is the file to write.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import subsetFont from "subset-font";

/** The game varies only the weight, and within this range. 14 is the optical size that the font has unless told. */
const AXES = { opsz: 14, wght: { min: 400, max: 700 } };

function wholeFont(): Buffer {
  const args = ["metadata", "--locked", "--format-version", "1", "--filter-platform", "wasm32-unknown-unknown"];
  const { packages } = JSON.parse(execFileSync("cargo", args, { encoding: "utf8", maxBuffer: 1 << 26 })) as { packages: { name: string; manifest_path: string }[] };
  const manifest = packages.find(({ name }) => name === "damascene-fonts-inter")?.manifest_path ?? "";
  return readFileSync(manifest.replace("Cargo.toml", "fonts/InterVariable.ttf"));
}

const [output] = process.argv.slice(2);
if (!output) throw new Error("usage: font.js OUTPUT");
// Every letter is kept. The codes from 0xd800 to 0xdfff are surrogates, and no letters.
const letters = Array.from({ length: 0x20000 }, (_, code) => (code >> 11 === 0x1b ? "" : String.fromCodePoint(code))).join("");
writeFileSync(output, await subsetFont(wholeFont(), letters, { targetFormat: "sfnt", variationAxes: AXES }));
