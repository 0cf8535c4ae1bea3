import { execSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { preview } from 'vite';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
const WINDOWS_FOLDERS = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap(
  (name) => process.env[name] ?? [],
);

/** The system's Chrome, Chromium or Edge. CHROME_PATH, if set, is the only place looked in. */
export function findBrowser() {
  const usual = [
    ...(process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name))),
    ...['Google Chrome', 'Chromium', 'Microsoft Edge'].map(
      (app) => `/Applications/${app}.app/Contents/MacOS/${app}`,
    ),
    ...WINDOWS_FOLDERS.flatMap((folder) =>
      ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'].map((path) =>
        join(folder, path),
      ),
    ),
  ];
  return (process.env.CHROME_PATH ? [process.env.CHROME_PATH] : usual).find((path) => existsSync(path));
}

function buildIfStale() {
  const newestMs = (folder) =>
    Math.max(...readdirSync(folder, { recursive: true }).map((file) => statSync(join(folder, file)).mtimeMs));
  const builtMs = statSync('dist/custom-elements.json', { throwIfNoEntry: false })?.mtimeMs ?? 0;
  // Vitest sets NODE_ENV to "test", which would build Lit's development version.
  if (['sims', 'src', 'tools', 'public'].some((folder) => newestMs(folder) > builtMs))
    execSync('npm run -s build -- --ignore-budgets', {
      env: { ...process.env, NODE_ENV: 'production' },
      stdio: ['ignore', 'ignore', 'inherit'],
    });
}

/** Serves the site under a base path, as a static host would. */
export async function serveBuild() {
  buildIfStale();
  const server = await preview({
    base: '/any/base/',
    logLevel: 'warn',
    preview: { host: '127.0.0.1', port: 0 },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

export default async function setup({ provide }) {
  const executablePath = findBrowser();
  buildIfStale();
  if (!executablePath) {
    const advice = 'install Chrome, Chromium or Edge, or set CHROME_PATH';
    if (process.env.REQUIRE_BROWSER) throw new Error(`No browser was found: ${advice}.`);
    return console.warn(`Skipping the browser tests, as no browser was found: ${advice}.`);
  }
  const { url, close } = await serveBuild();
  provide('browser', { executablePath, url });
  return close;
}
