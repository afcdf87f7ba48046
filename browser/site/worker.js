// Keeps one whole version of the site for use offline, and adds the headers that threads need and a plain file host
// does not send. A new version waits until every tab of the old one is closed. The build puts FILES before this: the
// hash of each file, so that a site that is half uploaded is never installed.
/* global FILES, VERSION */
const family = `understudy ${self.registration.scope} `;
const cacheName = family + VERSION;

self.addEventListener("install", (event) => {
  const requests = Object.entries(FILES).map(([name, integrity]) => new Request(name, { integrity, cache: "reload" }));
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(requests)));
});

self.addEventListener("activate", (event) => {
  const older = (name) => name.startsWith(family) && name !== cacheName;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(older).map((name) => caches.delete(name)))));
});

self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const response = (await caches.match(address, { cacheName })) ?? (await fetch(request));
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  // Some hosts do not know this kind of file.
  if (address.endsWith(".wasm")) headers.set("Content-Type", "application/wasm");
  return new Response(response.body, { status: response.status, headers });
}
