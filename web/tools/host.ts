// A static host as plain as any: no compression, and no header but the type.

import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import { extname, join, normalize } from "node:path";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".jpg": "image/jpeg",
  ".js": "text/javascript",
  ".png": "image/png",
  ".webmanifest": "application/manifest+json",
};

/** What a host that is less plain makes of a file, and whether it then says `Content-Encoding: gzip`. */
export type Encoder = (bytes: Buffer) => { bytes: Buffer; isGzipped: boolean };

/** Serves `folder` under `base`, on this machine only. Port 0 takes any that is free. */
export async function host(folder: string, base: string, port: number, encode: Encoder = (bytes) => ({ bytes, isGzipped: false })): Promise<Server> {
  const server = createServer(async (request, response) => {
    const path = normalize(request.url?.split("?")[0] ?? "").replace(/\/$/, "/index.html");
    const bytes = path.startsWith(base) && (await readFile(join(folder, path.slice(base.length))).catch(() => false as const));
    if (!bytes) return response.writeHead(404).end();
    const encoded = encode(bytes);
    if (encoded.isGzipped) response.setHeader("Content-Encoding", "gzip");
    return response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" }).end(encoded.bytes);
  });
  await new Promise<void>((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", resolve));
  return server;
}
