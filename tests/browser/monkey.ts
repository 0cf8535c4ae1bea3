import { seededRandom } from '../../sims/core/random.ts';

const KEYS = [
  'ArrowLeft',
  'ArrowRight',
  'ArrowUp',
  'ArrowDown',
  'Shift+ArrowRight',
  'End',
  'Home',
  'Enter',
  'Delete',
  'Tab',
  'Escape',
  't',
  'c',
  'PageDown',
  'Control+z',
  'Control+y',
];
const TYPED = [
  '',
  '0',
  '1',
  '-1',
  '7',
  '0.5',
  '250',
  '1e9',
  '90s',
  '2h',
  '09:30',
  'day 2 00:00',
  '2026-03-02',
  'é<b>"\'',
  '__proto__',
  'NULL',
];
const CONTROLS =
  ':is(button, summary, select, textarea, input:not([type=file]), label.option, g[cursor]):visible';
/** These leave the page, or open a window of the browser's own. */
const AVOIDED = /^(Present|Save|Print|Copy|Export|Download|Pick|Choose|Open a f)/;
const BROKEN = /\bNaN\b|\bundefined\b|\[object |Invalid Date/;

/** Clicks, keys, drags and edits at random. It throws if anything broken shows, naming the moves that led there. */
export async function monkey(page, seed, moves) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const done = [];
  const pointIn = ({ x, y, width, height }) => [x + random() * width, y + random() * height];
  const quickly = { timeout: 1500, force: true };

  async function move() {
    if (random() < 0.25) {
      const key = pick(KEYS);
      done.push(key);
      return page.keyboard.press(key);
    }
    const inDialog = await page.locator('dialog[open]').count();
    if (inDialog && random() < 0.4) return page.keyboard.press('Escape');
    const controls = page.locator(inDialog ? 'dialog[open]' : '.player').locator(CONTROLS);
    const control = controls.nth(Math.floor(random() * (await controls.count())));
    const [tag, type, name, options] = await control.evaluate(
      (node) => [
        node.localName,
        node.type,
        (node.ariaLabel ?? node.textContent).trim().slice(0, 40),
        node.options?.length,
      ],
      undefined,
      quickly,
    );
    done.push(`${tag} ${name}`);
    if (AVOIDED.test(name)) return;
    if (tag === 'select') return control.selectOption({ index: Math.floor(random() * options) }, quickly);
    if (type === 'text' || type === 'search') {
      done.push(pick(TYPED));
      await control.fill(done.at(-1), quickly);
      return page.keyboard.press('Enter');
    }
    if (tag !== 'g' && type !== 'range') return control.click(quickly);
    await page.mouse.move(...pointIn(await control.boundingBox(quickly)));
    await page.mouse.down();
    if (random() < 0.5)
      await page.mouse.move(...pointIn({ x: 0, y: 50, ...page.viewportSize() }), { steps: 2 });
    await page.mouse.up();
  }

  for (let count = 0; count < moves; count++) {
    // A control may be gone by the time it is reached.
    await move().catch(() => undefined);
    const shown = await page
      .locator('.player')
      .first()
      .evaluate((player) => {
        const drawn = [...player.querySelectorAll('.figure *')].flatMap((node) =>
          [...node.attributes].map(({ value }) => value),
        );
        const fault = player.getRootNode().host.session.error;
        return `${player.textContent} ${drawn.join(' ')} ${/^(Type|Range|Reference)Error/.test(fault?.name) ? `undefined: ${fault.stack}` : ''}`;
      });
    const [broken] = new RegExp(`.{0,60}(${BROKEN.source}).{0,300}`, 's').exec(shown) ?? [];
    if (broken) throw new Error(`Seed ${seed} showed "${broken}" after: ${done.slice(-8).join(' → ')}`);
  }
}
