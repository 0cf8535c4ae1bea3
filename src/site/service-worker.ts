// Keeps the whole site for use offline. A new version takes over once the old one's tabs are closed.

declare const SITE_FILES: string[];
declare const SITE_VERSION: string;

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

// Several copies of the site may share a host, each under its own path.
const prefix = `fabric-playground ${self.registration.scope} `;
const cacheName = prefix + SITE_VERSION;

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll(SITE_FILES.map((file) => new Request(file, { cache: 'no-cache' })));
}

async function activate(): Promise<void> {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all([...outdated.map((name) => caches.delete(name)), self.clients.claim()]);
}

async function respond(request: Request): Promise<Response> {
  const address = request.url.replace(/[?#].*/, '').replace(/\/index\.html$/, '/');
  return (await caches.match(address, { cacheName, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener(
  'fetch',
  (event) => event.request.method === 'GET' && event.respondWith(respond(event.request)),
);

export {};
