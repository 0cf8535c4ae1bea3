// Times each widget in a real browser, from the call until its drawing is laid out and painted.
import { chromium } from 'playwright-core';
import { SIMS } from '../../tools/sims.ts';
import { findBrowser, serveBuild } from '../browser/setup.ts';
import { print, quantile } from './measure.ts';

const LARGEST = {
  medallion: {
    format: 1,
    sim: 'medallion',
    days: 14,
    shop: { salesPerDay: 300, dirty: true },
    stream: { trigger: '1m' },
  },
  delta: {
    format: 1,
    sim: 'delta',
    setup: ['CREATE TABLE t (id INT, name STRING) USING DELTA'],
    steps: [
      ...Array.from({ length: 20 }, (_, batch) => ({
        repeat: 500,
        sql: `INSERT INTO t VALUES (${batch * 500} + {i}, 'a')`,
      })),
      'OPTIMIZE t',
      { wait: '8 days' },
      'VACUUM t',
    ],
  },
  scd: {
    format: 1,
    sim: 'scd',
    key: ['customer'],
    columns: [{ name: 'city' }],
    rival: {},
    loads: [
      { kind: 'full', at: '2026-02-01', generate: { rows: 100_000 } },
      { kind: 'full', at: '2026-03-01', generate: { rows: 100_000, day: 2 } },
      { kind: 'facts', at: '2026-03-20', generate: { rows: 100_000, over: '45d', skew: 2 } },
    ],
  },
  streaming: {
    format: 1,
    sim: 'streaming',
    sources: [{ count: 1_000_000, perSecond: 100, keys: 10, disorder: '10m' }],
    query: { window: { type: 'hopping', size: '5m', hop: '10s' }, byKey: true, delay: '10s' },
  },
  capacity: {
    format: 1,
    sim: 'capacity',
    sku: 'F64',
    duration: '30d',
    jobs: [
      {
        type: 'interactive',
        at: '08:00',
        for: '10h',
        every: '1d',
        perHour: 310,
        cuSeconds: 500,
        spread: 0.9,
      },
      { type: 'background', at: '00:00', every: '6m', duration: '4m', cuSeconds: 9000, spread: 0.5 },
    ],
  },
};

// A string, as the TypeScript runner adds helpers to functions that the page does not have.
const TIMINGS = `async (sim, largest) => {
  const player = document.querySelector('fabric-' + sim);
  const { session } = player;
  const timed = async (act, pauseMs = 80) => {
    // With no pause, as in a drag, the frame before is still being rastered.
    if (pauseMs) await new Promise((done) => setTimeout(done, pauseMs));
    await new Promise(requestAnimationFrame);
    const startMs = performance.now();
    // Begun inside a frame, so the timer fires once that frame is painted.
    const painted = () => new Promise((done) => setTimeout(done));
    const firstFrame = painted();
    act();
    await firstFrame;
    const sliced = session.runner.progress !== undefined;
    while (session.runner.progress !== undefined) await painted();
    // Work that took slices shows its result in the frame after its last one.
    if (sliced) await new Promise(requestAnimationFrame).then(painted);
    return performance.now() - startMs;
  };
  const anyStep = (round) => Math.floor(((round * 0.618) % 1) * session.run.length);
  const times = { step: [], seek: [], edit: [], drag: [], 'largest-seek': [] };
  for (const { id } of await player.widget.lessons()) {
    await session.open({ lesson: id, beat: 99 }, 'en');
    const scenarios = [session.lesson.script.solution, session.state.scenario ?? session.bench.scene.scenario];
    for (let round = 1; round <= 10; round++) {
      times.seek.push(await timed(() => session.seek(anyStep(round))));
      times.step.push(await timed(() => session.seek(session.step + 1)));
      times.edit.push(await timed(() => session.edit(structuredClone(scenarios[round % 2]))));
    }
    for (let round = 1; round <= 10; round++) times.drag.push(await timed(() => session.seek(anyStep(round)), 0));
  }
  if (largest) await session.open({ scenario: largest }, 'en');
  if (session.error) throw session.error;
  for (let round = 1; largest && round <= 40; round++) times['largest-seek'].push(await timed(() => session.seek(anyStep(round))));
  return times;
}`;

const executablePath = findBrowser();
if (executablePath) {
  const [site, browser] = [await serveBuild(), await chromium.launch({ executablePath })];
  for (const sim of SIMS) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.goto(`${site.url}#/${sim}`);
    await page.locator('.stage > *').first().waitFor();
    const times = await page.evaluate(
      `(${TIMINGS})(${JSON.stringify(sim)}, ${JSON.stringify(LARGEST[sim])})`,
    );
    for (const [name, ms] of Object.entries(times)) {
      if (ms.length > 0)
        print(
          `${sim}-widget-${name}-p95`,
          quantile(ms, 0.95) / 1000,
          `median ${quantile(ms, 0.5).toFixed(1)} ms`,
        );
    }
    await page.close();
  }
  await Promise.all([browser.close(), site.close()]);
} else console.warn('Skipping the widget benchmarks, as no browser was found.');
