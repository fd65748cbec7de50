// Makes the template of a published page: `index.html` with its script and icon inside it, and two slots that
// `src/games/store/publishing/page.rs` fills.

import assert from "node:assert/strict";
import { buildSync } from "esbuild";

/** Fails where `String.replace` would quietly do nothing. */
function replaced(text: string, old: RegExp, fresh: string): string {
  assert.match(text, old, "index.html lacks a part that the template replaces");
  return text.replace(old, () => fresh);
}

function bundled(entry: string): string {
  // Only the site's delivery reads `import.meta`, and it is wasm-bindgen that names one module under a key many times.
  const logOverride = { "empty-import-meta": "silent", "duplicate-object-key": "silent" } as const;
  const options = { bundle: true, minify: true, write: false, format: "iife", target: "es2022", logOverride } as const;
  const script = buildSync({ ...options, entryPoints: [entry] }).outputFiles[0]?.text ?? "";
  assert.doesNotMatch(script, /<\/script|<!--/i, "the script would not end where its element does");
  return `${script}//# sourceURL=solstice-page.js\n`;
}

export function template(page: string, entry: string, icon: Uint8Array): string {
  const changes: [RegExp, string][] = [
    [/<title>[^]*<!-- End of what link previews show\. -->/, "{{about}}"],
    [/ *<(link rel="(manifest|apple-touch-icon)"|script type="module").*\n/g, ""],
    [/icon-192\.png/g, `data:image/png;base64,${Buffer.from(icon).toString("base64")}`],
    [/ data-program-bytes="[^"]*"/, ""],
    [/<progress value="0"/, "<progress"],
    [/<\/body>/, `{{data}}<script id="script">${bundled(entry)}</script></body>`],
  ];
  return changes.reduce((text, [old, fresh]) => replaced(text, old, fresh), page);
}
