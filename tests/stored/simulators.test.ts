// What users have stored must open in every later release. Add files here; never edit one.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { decodeState } from '../../src/player/link.ts';
import { Session } from '../../src/player/session.ts';
import { SIMULATORS } from '../../src/widgets/catalogue.ts';

describe.each(SIMULATORS)('format 1 of $sim', ({ sim, widget, lessons }) => {
  const text = (name) => readFileSync(`tests/stored/${sim}/${name}`, 'utf8').trim();
  const data = (name) => JSON.parse(text(`${name}.json`));

  async function opened(state) {
    const session = new Session(await widget());
    await session.open(state, 'en');
    expect(session.error).toBeUndefined();
    return session;
  }

  test('a scenario opens whole, and still measures the same', async () => {
    const { state, run, step } = await opened({ scenario: data('scenario'), step: Infinity });
    const { measures } = data('outcome');
    expect(state.scenario).toEqual(data('scenario'));
    for (const [name, value] of Object.entries(measures))
      expect(run.measure(name, step), name).toEqual(
        typeof value === 'number' ? expect.closeTo(value, 6) : value,
      );
  });

  test('a link opens at its step, with its comparison and its open panel', async () => {
    const { state } = await opened(await decodeState(text('link.txt').split('?')[1]));
    expect(state).toEqual(data('outcome').link);
  });

  test('a lesson opens whole, with the same right answer', async () => {
    const { script } = (await opened({ lesson: data('lesson') })).lesson;
    expect(script.lesson).toEqual(data('lesson'));
    expect(script.verdicts).toEqual(data('outcome').verdicts);
  });

  test('links to its built-in lessons still find them', async () => {
    expect((await lessons()).map(({ id }) => id)).toEqual(expect.arrayContaining(data('outcome').lessons));
  });
});
