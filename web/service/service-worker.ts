// Keeps one whole release for use offline. A release's files lie in a folder named after them and never change, so only
// the page that names that folder has to be asked for anew.

/** `tools/assemble.ts` puts it before this script. */
declare const RELEASE: { folder: string; files: string[] };

const worker = self as unknown as ServiceWorkerGlobalScope;
const scope = worker.registration.scope;
/** The page fills it too, under this name. Other copies of the game may share the host. */
const cacheName = `solstice ${scope}${RELEASE.folder}/`;
/** How long a start waits for a poor connection. */
const PATIENCE_MS = 3000;

async function keepTheRelease(): Promise<void> {
  const cache = await caches.open(cacheName);
  for (const file of RELEASE.files) {
    if (!(await cache.match(file))) await cache.add(new Request(file, { cache: "no-cache" }));
  }
  await worker.skipWaiting();
}

/** The one before stays, for a tab that is still running it and starts another worker. */
async function dropOldReleases(): Promise<void> {
  const isOurs = (name: string) => name.startsWith(`solstice ${scope}release-`) && name !== cacheName;
  await Promise.all((await caches.keys()).filter(isOurs).slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function newestPage(): Promise<Response> {
  const fresh = fetch(scope, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => undefined);
  const page = await fresh;
  return page?.ok && !page.redirected ? page : ((await caches.match(scope, { cacheName })) ?? Response.error());
}

async function kept(request: Request): Promise<Response> {
  return (await caches.match(request, { cacheName })) ?? (await caches.match(request)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepTheRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldReleases()));
worker.addEventListener("fetch", (event) => {
  const path = event.request.url.slice(scope.length).split(/[?#]/)[0] ?? "";
  if (!event.request.url.startsWith(scope)) return;
  if (path === "" || path === "index.html") event.respondWith(newestPage());
  else if (path.startsWith("release-") || RELEASE.files.includes(path)) event.respondWith(kept(event.request));
});
