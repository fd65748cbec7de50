// Makes the typeface half its size, for the download.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import subsetFont from "subset-font";

/** The game varies only the weight, and within this range. 14 is the optical size that the font has unless told. */
const AXES = { opsz: 14, wght: { min: 400, max: 700 } };

function wholeFont(): Buffer {
  const args = ["metadata", "--locked", "--format-version", "1", "--filter-platform", "wasm32-unknown-unknown"];
  const { packages } = JSON.parse(execFileSync("cargo", args, { encoding: "utf8", maxBuffer: 1 << 26 })) as { packages: { name: string; manifest_path: string }[] };
  const manifest = packages.find(({ name }) => name === "damascene-fonts-inter")?.manifest_path ?? "";
  return readFileSync(manifest.replace("Cargo.toml", "fonts/InterVariable.ttf"));
}

/** Overwrites the font that `module` embeds with a smaller one of the same letters, and then zeros, which gzip to nothing. */
export async function trimTheFont(module: Buffer): Promise<void> {
  const whole = wholeFont();
  const start = module.indexOf(whole);
  if (start < 0) throw new Error("the program does not hold the font that was to be trimmed");
  const letters = Array.from({ length: 0x20000 }, (_, code) => (code >> 11 === 0x1b ? "" : String.fromCodePoint(code))).join("");
  const trimmed = await subsetFont(whole, letters, { targetFormat: "sfnt", variationAxes: AXES });
  trimmed.copy(module.fill(0, start, start + whole.length), start);
}
