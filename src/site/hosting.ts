import { origin } from '../player/share/origin.ts';

/** The single file carries each embed script in a block of text. A hosted site has them beside it. */
async function embedScript(sim: string): Promise<string> {
  const carried = document.getElementById(`embed-${sim}`);
  if (carried) return carried.textContent;
  const response = await fetch(`embed/${sim}.js`);
  if (!response.headers.get('content-type')?.includes('javascript'))
    throw new Error(`embed/${sim}.js: run "npm run build"`);
  return response.text();
}

async function keepOffline(): Promise<void> {
  await navigator.serviceWorker.register('service-worker.js');
}

export function startHosting(): void {
  origin.site = location.href;
  origin.script = embedScript;
  // Without a service worker, as in a sandboxed frame, the site only needs its network.
  if (import.meta.env.MODE === 'production')
    addEventListener('load', () => void keepOffline().catch(() => undefined));
}
