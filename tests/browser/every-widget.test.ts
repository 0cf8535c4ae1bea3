import { readFileSync } from 'node:fs';
import { describe, expect } from 'vitest';
import { eventually, expectAccessible, test, textOf } from './harness.ts';
import { monkey } from './monkey.ts';

const widgets = Object.values(
  import.meta.glob('../../src/widgets/*/widget.ts', { eager: true, import: 'widget' }),
);

describe.each(widgets.map((widget) => [widget.about.sim, widget]))('%s', (sim, widget) => {
  for (const [colorScheme, locale] of [
    ['light', 'en-US'],
    ['dark', 'pt-BR'],
  ]) {
    test(`the sandbox, its panels and its table have no axe violation (${colorScheme}, ${locale})`, async ({
      open,
    }) => {
      const page = await open(sim, { colorScheme, locale });
      for (const tab of await page.locator('.notes > .tabs button').all()) {
        await tab.click();
        await expectAccessible(page);
      }
      await page.locator('.player').press('t');
      await page.locator('.twin table').first().waitFor();
      await expectAccessible(page);
    });
  }

  test('it fits 1280 × 720 with no scrolling, and 320 px with none sideways', async ({ open }) => {
    const page = await open(sim, { locale: 'pt-BR' });
    const overflow = () =>
      page.evaluate(() => [
        document.documentElement.scrollWidth - innerWidth,
        document.documentElement.scrollHeight - innerHeight,
      ]);
    expect(await overflow()).toEqual([0, 0]);
    await page.setViewportSize({ width: 320, height: 640 });
    await page.locator('.player.narrow').waitFor();
    await eventually(async () => (await overflow())[0]).toBe(0);
    await expectAccessible(page);
  });

  test('every lesson plays through to its goal', async ({ open }) => {
    const page = await open(sim);
    for (const [index, { id, title, explain }] of (await widget.lessons()).entries()) {
      await page.evaluate((hash) => (location.hash = hash), `#/${sim}?lesson=${id}`);
      await textOf(page, '.lesson h2').toBe(title.en);
      await page.locator('label.option').first().click();
      for (let beat = 0; beat < explain.length + 2; beat++) {
        if (index === 0) await expectAccessible(page);
        await page.locator('.onward button').first().press('Enter');
      }
      await page.locator('.lesson summary').press('Enter');
      await page.getByRole('button', { name: 'Show a solution' }).press('Enter');
      await textOf(page, '.lesson .verdict').toContain('This is one solution.');
    }
  });

  test('a figure that was patched from step to step is the same as one drawn afresh', async ({ open }) => {
    const page = await open(sim);
    await page.evaluate(() => document.fonts.ready);
    const drawings = await page
      .locator('.player')
      .first()
      .evaluate(async (player) => {
        const { host } = player.getRootNode();
        const { session } = host;
        const shapeOf = ({ localName, attributes, children, textContent }) => [
          localName,
          [...attributes].map(({ name, value }) => `${name}=${value}`).sort(),
          children.length ? [...children].map(shapeOf) : textContent.trim(),
        ];
        const pairs = [];
        // Within one task, so that no new measurement of the page comes between the two.
        const drawn = (act) => {
          act();
          host.performUpdate();
          return player.querySelector('.figure');
        };
        for (const shares of [
          [0, 1, 0.5],
          [1, 0.2],
          [0.9, 0],
        ]) {
          const figures = shares.map((share) =>
            drawn(() => session.seek(Math.round(share * session.lastStep))),
          );
          const patched = shapeOf(figures.at(-1));
          drawn(() => session.setUi({ table: 'on' }));
          const fresh = drawn(() => session.setUi({ table: undefined }));
          pairs.push({ patched, fresh: shapeOf(fresh), isNew: fresh !== figures.at(-1) });
        }
        return pairs;
      });
    for (const { patched, fresh, isNew } of drawings) {
      expect(isNew).toBe(true);
      expect(patched).toEqual(fresh);
    }
  });

  // Go further with: SEED=7 MOVES=3000 npx vitest run every-widget -t random
  test(
    'random use breaks nothing, and undo leads back to the start',
    { timeout: 3_600_000 },
    async ({ open }) => {
      const page = await open(sim);
      await monkey(page, Number(process.env.SEED ?? 1), Number(process.env.MOVES ?? 80));
      // A move may open a lesson, which is a new start. Back, not undo, returns from that.
      const { start, end, forgotten } = await page
        .locator('.player')
        .first()
        .evaluate(async (player) => {
          const { session } = player.getRootNode().host;
          const settled = async () => {
            while (session.loading || session.runner.progress !== undefined)
              await new Promise(requestAnimationFrame);
          };
          await settled();
          const edits = session.bench.past.length;
          for (let undone = 0; undone < edits; undone++) {
            session.travel('past');
            await settled();
          }
          const { opening, bench } = session;
          return { start: opening.scene.scenario, end: bench.scene.scenario, forgotten: edits === 200 };
        });
      if (!forgotten) expect(end).toEqual(start);
    },
  );

  test('a lesson can be finished by touch on a phone', async ({ open }) => {
    const [{ id, explain }] = await widget.lessons();
    const page = await open(`${sim}?lesson=${id}`, {
      viewport: { width: 360, height: 740 },
      hasTouch: true,
      isMobile: true,
    });
    await page.locator('label.option').last().tap();
    for (let beat = 0; beat < explain.length + 2; beat++) await page.locator('.onward button').first().tap();
    await page.locator('.lesson summary').tap();
    await page.getByRole('button', { name: 'Show a solution' }).tap();
    await textOf(page, '.lesson .verdict').toContain('This is one solution.');
  });

  test('its embed script runs in a sandboxed srcdoc frame', async ({ open }) => {
    const page = await open();
    const script = readFileSync(`dist/embed/${sim}.js`, 'utf8').replaceAll('</script', '<\\/script');
    await page.setContent('<iframe sandbox="allow-scripts" width="900" height="700"></iframe>');
    await page
      .locator('iframe')
      .evaluate(
        (frame, srcdoc) => (frame.srcdoc = srcdoc),
        `<script>${script}</script><fabric-${sim}></fabric-${sim}>`,
      );
    const frame = page.frameLocator('iframe');
    const before = await frame.locator('.scrubber input').inputValue();
    await frame.getByRole('button', { name: 'Step back' }).click();
    await eventually(() => frame.locator('.scrubber input').inputValue()).toBe(String(before - 1));
    expect(await frame.locator('.figure path').count()).toBeGreaterThan(5);
  });
});
