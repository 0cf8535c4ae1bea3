import { expect } from 'vitest';
import { SIMS } from '../../tools/sims.ts';
import { test } from './harness.ts';

// `npm run bench:memory` watches the heap as well, for as long as asked.
for (const sim of SIMS) {
  test(`${sim}: playing over and over leaves no nodes behind`, async ({ open }) => {
    const page = await open(sim);
    const [second, fourth] = await page.locator(`fabric-${sim}`).evaluate(async (player) => {
      const counts = [];
      for (let lap = 1; lap <= 4; lap++) {
        for (let tenth = 0; tenth <= 10; tenth++) {
          player.step = Math.round((tenth / 10) * player.session.lastStep);
          await player.updateComplete;
        }
        let nodes = 0;
        for (const walker = document.createTreeWalker(player.shadowRoot); walker.nextNode();) nodes++;
        if (lap % 2 === 0) counts.push(nodes);
      }
      return counts;
    });
    expect(second).toBeGreaterThan(100);
    expect(fourth).toBe(second);
  });
}
