// Plays each widget's default scenario over and over in Chromium, and prints what its page holds after a
// garbage collection. `npm run -s bench:memory -- --minutes 60` is an hour; name simulators to play only those.
// `--fps 2` draws two frames a second with no transitions, which leaves the machine free for other work.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { SIMS } from '../../tools/sims.ts';
import { findBrowser, serveBuild } from '../browser/setup.ts';

const SAMPLES = 12;

const { values, positionals } = parseArgs({
  options: { minutes: { type: 'string', default: '1' }, fps: { type: 'string' } },
  allowPositionals: true,
});
const [minutes, fps] = [Number(values.minutes), values.fps && Number(values.fps)];
if (!(minutes > 0) || (values.fps && !(fps > 0)))
  throw new Error('--minutes and --fps take a number over 0.');
const executablePath = findBrowser();
if (!executablePath) throw new Error('No browser was found: install Chromium, or set CHROME_PATH.');

// Strings, as the TypeScript runner adds helpers to functions that the page does not have.
const SLOW_FRAMES = `
  requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), ${1000 / fps});
  cancelAnimationFrame = (frame) => clearTimeout(frame);`;

const loop = (sim) => `{
  const player = document.querySelector('fabric-${sim}');
  const { session } = player;
  let [steps, laps] = [0, 0];
  player.addEventListener('fabric-step', () => steps++);
  // A slow frame counts as a tenth of a second, so the speed makes up for it.
  session.playback.setSpeed(${fps ? 16 : 1});
  setInterval(() => {
    if (session.playback.playing || window.resting) return;
    if (session.step === session.lastStep) laps++, session.seek(0);
    session.playback.play();
  }, 500);
  // Every sample is of the same picture, so that samples differ only by what has been left behind.
  window.rest = () => {
    window.resting = { step: session.step };
    session.playback.pause();
    session.seek(session.lastStep);
    return { steps, laps };
  };
  window.resume = () => {
    session.seek(window.resting.step);
    window.resting = undefined;
  };
}`;

async function start(browser, url, sim) {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 720 },
    reducedMotion: fps ? 'reduce' : 'no-preference',
    serviceWorkers: 'block',
  });
  page.on('pageerror', (error) => {
    console.error(sim, error);
    process.exitCode = 1;
  });
  await page.goto(`${url}#/${sim}`);
  await page.waitForFunction(`document.querySelector('fabric-${sim}')?.session?.bench !== undefined`);
  if (fps) await page.evaluate(`{${SLOW_FRAMES}}`);
  await page.evaluate(loop(sim));
  return { sim, page, devtools: await page.context().newCDPSession(page) };
}

async function sample({ sim, page, devtools }, minute) {
  const played = await page.evaluate('rest()');
  await sleep(1500);
  await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize } = await devtools.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners: listeners } = await devtools.send('Memory.getDOMCounters');
  await page.evaluate('resume()');
  console.log(
    JSON.stringify({ sim, minute, ...played, heapKb: Math.round(usedSize / 1000), nodes, listeners }),
  );
}

const [site, browser] = [await serveBuild(), await chromium.launch({ executablePath })];
try {
  const players = [];
  for (const sim of positionals.length > 0 ? positionals : SIMS)
    players.push(await start(browser, site.url, sim));
  for (let taken = 0; taken <= SAMPLES; taken++) {
    if (taken > 0) await sleep((minutes * 60_000) / SAMPLES);
    const minute = Number(((minutes * taken) / SAMPLES).toFixed(2));
    await Promise.all(players.map((player) => sample(player, minute)));
  }
} finally {
  await Promise.all([browser.close(), site.close()]);
}
