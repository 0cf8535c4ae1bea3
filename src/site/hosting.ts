import { origin, workerFrom } from '../player/share/origin.ts';

/** The single file carries each embed script in a block of text. A hosted site has them beside it. */
async function embedScript(sim: string): Promise<string> {
  const carried = document.getElementById(`embed-${sim}`);
  if (carried) return carried.textContent;
  const response = await fetch(`embed/${sim}.js`);
  if (!response.headers.get('content-type')?.includes('javascript'))
    throw new Error(`embed/${sim}.js: run "npm run build"`);
  return response.text();
}

function startWorker(sim: string): Worker {
  if (import.meta.env.MODE === 'single-file')
    return workerFrom(document.getElementById(`embed-${sim}`)!.textContent);
  const workers = import.meta.glob<new () => Worker>('../widgets/*/worker.ts', {
    query: '?worker',
    import: 'default',
    eager: true,
  });
  return new workers[`../widgets/${sim}/worker.ts`]!();
}

async function keepOffline(): Promise<void> {
  await navigator.serviceWorker.register('service-worker.js');
}

export function startHosting(): void {
  origin.site = location.href;
  origin.script = embedScript;
  origin.worker = startWorker;
  // Without a service worker, as in a sandboxed frame, the site only needs its network.
  if (import.meta.env.MODE === 'production')
    addEventListener('load', () => void keepOffline().catch(() => undefined));
}
